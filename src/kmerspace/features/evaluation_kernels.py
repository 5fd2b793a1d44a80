"""The loops of the evaluation tree: cutting genomes into pieces, and growing one subtree."""

import numpy as np
from numba import uint64

from .._core.jit import kernel

_LOG4 = float(np.log(4))


@kernel
def piece_bounds(codes: np.ndarray, spacing: int) -> np.ndarray:
    """Cuts about ``spacing`` apart, with both ends.

    The last 12 letters decide on a cut, so related genomes are cut at the same places, whatever
    has been inserted or trimmed before them.
    """
    shortest = spacing // 4
    cuts = np.zeros(len(codes) // shortest + 2, np.int64)
    threshold = uint64(2**32 // (spacing - shortest))
    count, word = 1, uint64(0)
    for at in range(len(codes)):
        word = word << uint64(2) | uint64(codes[uint64(at)] & 3)
        mixed = ((word & uint64(0xFFFFFF)) + uint64(1)) * uint64(0x9E3779B1) & uint64(0xFFFFFFFF)
        if mixed < threshold and at - cuts[count - 1] >= shortest:
            cuts[count] = at
            count += 1
    cuts[count] = len(codes)
    return cuts[: count + 1]


@kernel
def _score(count: int, k: int, windows: np.ndarray) -> float:
    return np.log(count / windows[k]) + k * _LOG4


@kernel
def grow(
    text: np.ndarray, places: np.ndarray, weights: np.ndarray, windows: np.ndarray, factor: float
) -> tuple[np.ndarray, np.ndarray]:
    """The leaves below one 4-mer, which stands at ``places`` in the text, ``weights`` times each.

    ``windows[k]`` counts the dataset's windows of length k, up to k_max. A node is a range of the
    places, and is split by sorting that range on the next letter. Returns each leaf's (start, end,
    length) in alphabetical order, and the order of the places to which those ranges refer.
    """
    k_max, total = len(windows) - 1, weights.sum()
    order, spare = np.arange(len(places)), np.empty(len(places), np.int64)
    letters = np.empty(len(places), np.uint8)
    leaves, found = np.empty((len(places), 3), np.int64), 0
    sizes, counts, slots = np.zeros(5, np.int64), np.zeros(5, np.int64), np.zeros(5, np.int64)
    stack = [(0, len(places), 4, _score(total, 4, windows))]
    if total < 2 or stack[0][3] <= 0:
        stack.pop()
    while stack:
        start, end, k, score = stack.pop()
        waiting = len(stack)
        if k < k_max:
            sizes[:] = counts[:] = 0
            for at in range(start, end):
                member = uint64(order[uint64(at)])
                letter = letters[uint64(at)] = min(text[uint64(places[member] + k)], 4)
                sizes[uint64(letter)] += 1
                counts[uint64(letter)] += weights[member]
            edge = end
            for letter in range(4, -1, -1):
                slots[letter] = edge = edge - sizes[letter]
                if letter < 4 and counts[letter] > 1:
                    child = _score(counts[letter], k + 1, windows)
                    if child > factor * score:
                        stack.append((edge, edge + sizes[letter], k + 1, child))
            if len(stack) > waiting and sizes[letters[start]] < end - start:
                for at in range(start, end):
                    spare[slots[letters[at]]] = order[at]
                    slots[letters[at]] += 1
                for at in range(start, end):
                    order[at] = spare[at]
        if len(stack) == waiting:
            leaves[found] = start, end, k
            found += 1
    return leaves[:found], order
