"""Counts of codons and of neighbouring residues, and how alike the ends of genomes are."""

import numpy as np

from .._core.jit import kernel


@kernel
def shares(counts: np.ndarray) -> np.ndarray:
    return (counts + 0.5) / (counts + 0.5).sum()


@kernel
def weighted_counts(
    forward: np.ndarray, reverse: np.ndarray, spans: np.ndarray, classes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Counts of codons, and of the classes (0 to 9, or far below 0) of neighbouring residues.

    A protein under half as long as the longest counts less, as it may be none.
    """
    codons, pairs, place = np.zeros(64), np.zeros(100), 0
    longest = min(spans[:, 1].max(), 2000) if len(spans) else 1
    for first, length, strand in spans:
        codes, weight = forward if strand > 0 else reverse, min(2 * length / longest, 1.0)
        for at in range(first, first + 3 * length, 3):
            if (codes[at] | codes[at + 1] | codes[at + 2]) < 4:
                codons[16 * codes[at] + 4 * codes[at + 1] + codes[at + 2]] += weight
            pair = 10 * classes[place] + classes[place + 1]
            if pair >= 0:
                pairs[pair] += weight
            place += 1
        place += 1
    return codons, pairs


@kernel
def shared_ends(query: np.ndarray, references: np.ndarray) -> np.ndarray:
    """Per reference, the best run at each end (match 1, mismatch -1.5), added up.

    ``query`` has the shape (2, bases), and ``references`` (2, bases, genomes).
    """
    count = references.shape[2]
    total = np.zeros(count, np.float32)
    for end in range(2):
        run, best = np.zeros(count, np.float32), np.zeros(count, np.float32)
        for at, base in enumerate(query[end]):
            match = np.float32(1 if base < 4 else -1.5)
            for genome in range(count):
                run[genome] += match if references[end, at, genome] == base else np.float32(-1.5)
                best[genome] = max(best[genome], run[genome])
        total += best
    return total
