"""Random topologies, reduced to hashes of their splits."""

import numpy as np

from .._core.jit import kernel


@kernel
def shared_splits(
    random: np.random.Generator, marks: np.ndarray, known: np.ndarray, count: int
) -> np.ndarray:
    """For each of ``count`` uniform random trees, how many of its inner splits are ``known``.

    The trees hang from a tip that has no mark. A split's hash is the XOR of the marks below it,
    and ``known`` is sorted.
    """
    tips, shared = len(marks), np.zeros(count, np.int64)
    parents, hashes = np.empty(2 * tips - 1, np.int64), np.empty(2 * tips - 1, np.uint64)
    for tree in range(count):
        # Tip t is node 2t, and node 2t - 1 is made when that tip joins a random branch.
        parents[0], hashes[0] = -1, marks[0]
        for tip in range(1, tips):
            sister, node = int(random.random() * (2 * tip - 1)), 2 * tip - 1
            parents[node], hashes[node], hashes[node + 1] = (
                parents[sister],
                hashes[sister],
                marks[tip],
            )
            parents[sister] = parents[node + 1] = node
            while node >= 0:
                hashes[node] ^= marks[tip]
                node = parents[node]
        for node in range(1, 2 * tips - 1, 2):
            at = np.searchsorted(known, hashes[node])
            shared[tree] += at < len(known) and known[at] == hashes[node]
    return shared
