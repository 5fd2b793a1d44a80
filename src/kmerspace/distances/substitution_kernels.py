"""Counting differences between sequences whose columns are packed 64 to a word."""

import numpy as np
from numba import uint64

from .._core.jit import kernel


@kernel
def pack_sites(slots: np.ndarray, bases: np.ndarray, words: int) -> np.ndarray:
    """Three rows of bits: has a base; it is C or T; it is G or T."""
    planes = np.zeros((3, words), np.uint64)
    for at, slot in enumerate(slots):
        word, bit = uint64(slot >> 6), uint64(slot & 63)
        planes[0, word] |= uint64(1) << bit
        planes[1, word] |= uint64(bases[at] & 1) << bit
        planes[2, word] |= uint64(bases[at] >> 1) << bit
    return planes


@kernel
def _ones(x: np.uint64) -> np.uint64:
    """LLVM recognizes this as the population count."""
    x -= x >> uint64(1) & uint64(0x5555555555555555)
    x = (x & uint64(0x3333333333333333)) + (x >> uint64(2) & uint64(0x3333333333333333))
    return (x + (x >> uint64(4)) & uint64(0x0F0F0F0F0F0F0F0F)) * uint64(
        0x0101010101010101
    ) >> uint64(56)


@kernel
def count_differences(a: np.ndarray, others: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Shared sites, A-G and C-T transitions, and transversions: (other sequences, 4, blocks)."""
    counts = np.empty((len(others), 4, len(starts) - 1), np.float32)
    for row, b in enumerate(others):
        for block in range(len(starts) - 1):
            sites = purine = pyrimidine = across = uint64(0)
            for at in range(uint64(starts[block]), uint64(starts[block + 1])):
                both, kind = a[0, at] & b[0, at], a[1, at] ^ b[1, at]
                within = both & ~kind & (a[2, at] ^ b[2, at])
                sites += _ones(both)
                purine += _ones(within & ~a[1, at])
                pyrimidine += _ones(within & a[1, at])
                across += _ones(both & kind)
            counts[row, 0, block], counts[row, 1, block] = sites, purine
            counts[row, 2, block], counts[row, 3, block] = pyrimidine, across
    return counts
