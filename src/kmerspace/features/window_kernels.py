"""Single passes over the k-mer windows of a genome.

``codes`` and ``bounds`` are those of a ``Genome``. Unsigned indices spare numba's test for
negative ones, which is a third of the time of these loops.
"""

import numpy as np
from numba import uint64

from .._core.jit import kernel


@kernel
def window_words(contig: np.ndarray, k: int, circular: bool) -> np.ndarray:
    """The k-mer at each position as a number in alphabetical order, or -1 where there is none."""
    size = len(contig)
    words = np.full(size, -1, np.int32)
    if size < k:
        return words
    word, run, mask = 0, 0, 4**k - 1
    for end in range(size + k - 1 if circular else size):
        base = contig[uint64(end if end < size else end - size)]
        run = run + 1 if base < 4 else 0
        word = (word << 2 | base & 3) & mask
        if run >= k:
            words[uint64(end - k + 1)] = word
    return words


@kernel
def has_window(codes: np.ndarray, k: int) -> bool:
    run = 0
    for base in codes:
        run = run + 1 if base < 4 else 0
        if run >= k:
            return True
    return False


@kernel
def count_kmers(codes: np.ndarray, k: int) -> np.ndarray:
    counts = np.zeros(4**k, np.int64)
    word, run, mask = 0, 0, 4**k - 1
    for base in codes:
        run = run + 1 if base < 4 else 0
        word = (word << 2 | base & 3) & mask
        if run >= k:
            counts[uint64(word)] += 1
    return counts


@kernel
def kmer_positions(
    codes: np.ndarray, bounds: np.ndarray, k: int, circular: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Ascending positions grouped by k-mer, and where each k-mer's group starts."""
    words = np.full(len(codes), -1, np.int32)
    for start, end in bounds:
        words[start:end] = window_words(codes[start:end], k, circular)
    starts = np.zeros(4**k + 2, np.int64)
    for word in words:
        if word >= 0:
            starts[word + 2] += 1
    starts = np.cumsum(starts)
    positions = np.empty(starts[-1], np.int32)
    for position, word in enumerate(words):
        if word >= 0:
            positions[starts[word + 1]] = position
            starts[word + 1] += 1
    return positions, starts[:-1]


@kernel
def contig_end(points: np.ndarray, first: int, bounds: np.ndarray) -> tuple[int, int]:
    """One past the last point on the contig of ``points[first]``, and that contig's length."""
    contig = np.searchsorted(bounds[:, 1], points[first], side="right")
    start, end = bounds[contig]
    return first + np.searchsorted(points[first:], end), end - start
