"""Moments of k-mer positions."""

import numpy as np
from numba import uint64

from .._core.jit import kernel


@kernel
def natural_vector(codes: np.ndarray, bounds: np.ndarray, k: int) -> np.ndarray:
    """Per k-mer: its count, its mean position and its scaled spread.

    Positions count from 1 within each contig. They are summed as floats, because their squares
    overflow 64-bit integers by 5 Mb.
    """
    moments = np.zeros((4**k, 3))
    mask = uint64(4**k - 1)
    for start, end in bounds:
        word, run, place = uint64(0), 0, 1.0 - k
        for base in codes[start:end]:
            place += 1
            run = run + 1 if base < 4 else 0
            word = (word << uint64(2) | uint64(base & 3)) & mask
            if run >= k:
                moments[word, 0] += 1
                moments[word, 1] += place
                moments[word, 2] += place * place
    windows = moments[:, 0].sum()
    for kmer in range(4**k):
        count = moments[kmer, 0]
        if count:
            moments[kmer, 1] /= count
            moments[kmer, 2] = (moments[kmer, 2] / count - moments[kmer, 1] ** 2) / windows
    return moments
