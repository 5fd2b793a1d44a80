"""Mash's hashes (MurmurHash3 x64 128 of the k-mer's letters, seed 42) and its sketch comparison."""

import numpy as np
from numba import uint64

from .._core.jit import kernel

NO_HASH = np.uint64(2**64 - 1)
_C1, _C2 = np.uint64(0x87C37B91114253D5), np.uint64(0x4CF5AD432745937F)
# The letters of four packed bases, the first in the lowest byte.
_LETTERS = np.array(
    [sum(b"ACGT"[four >> 2 * at & 3] << 8 * at for at in range(4)) for four in range(256)],
    np.uint64,
)


@kernel
def _rotate(x: np.uint64, by: int) -> np.uint64:
    return x << uint64(by) | x >> uint64(64 - by)


@kernel
def _finish(h: np.uint64) -> np.uint64:
    h = (h ^ h >> uint64(33)) * uint64(0xFF51AFD7ED558CCD)
    h = (h ^ h >> uint64(33)) * uint64(0xC4CEB9FE1A85EC53)
    return h ^ h >> uint64(33)


@kernel
def _eight_letters(packed: np.uint64, start: int, k: int) -> np.uint64:
    """Letters start .. start + 7 of a k-mer as one word, with zeros past its end."""
    if start >= k:
        return uint64(0)
    bases = packed >> uint64(2 * start)
    word = _LETTERS[bases & uint64(255)] | _LETTERS[bases >> uint64(8) & uint64(255)] << uint64(32)
    return word & NO_HASH >> uint64(8 * max(start + 8 - k, 0))


@kernel
def _murmur(packed: np.uint64, k: int) -> np.uint64:
    h1 = h2 = uint64(42)
    for start in (0, 16):
        is_whole = start + 16 <= k
        h1 ^= _rotate(_eight_letters(packed, start, k) * _C1, 31) * _C2
        if is_whole:
            h1 = (_rotate(h1, 27) + h2) * uint64(5) + uint64(0x52DCE729)
        h2 ^= _rotate(_eight_letters(packed, start + 8, k) * _C2, 33) * _C1
        if is_whole:
            h2 = (_rotate(h2, 31) + h1) * uint64(5) + uint64(0x38495AB5)
    h1 = (h1 ^ uint64(k)) + (h2 ^ uint64(k))
    h2 = (h2 ^ uint64(k)) + h1
    return _finish(h1) + _finish(h2)


@kernel
def small_hashes(codes: np.ndarray, k: int, canonical: bool, share: float) -> np.ndarray:
    """The hashes that lie in the lowest ``share`` of their range, with repeats."""
    kept_bits = NO_HASH if k > 16 else uint64(2**32 - 1)
    ceiling = kept_bits if share >= 1 else uint64(share * kept_bits)
    hashes = np.empty(len(codes) + 1, np.uint64)
    mask, top = NO_HASH >> uint64(64 - 2 * k), uint64(2 * k - 2)
    forward, reverse, run, count = uint64(0), uint64(0), 0, 0
    for base in codes:
        run = run + 1 if base < 4 else 0
        forward = (forward << uint64(2) | uint64(base & 3)) & mask
        reverse = reverse >> uint64(2) | uint64(3 - (base & 3)) << top
        # Packed from its last base, a k-mer is the complement of its reverse complement.
        value = _murmur(~(max(forward, reverse) if canonical else reverse), k) & kept_bits
        hashes[uint64(count)] = value
        count += (run >= k) & (value <= ceiling)
    return hashes[:count]


@kernel
def jaccard(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The shared part of the lowest hashes of each union. Rows ascend, and end in ``NO_HASH``."""
    size = a.shape[1] - 1
    shares = np.empty((len(a), len(b)))
    last = len(b) - 1
    a_sizes, b_sizes = (a != NO_HASH).sum(axis=1), (b != NO_HASH).sum(axis=1)
    for j in range(0, len(b), 4):  # A merge waits on each load, so four run side by side.
        js = (j, min(j + 1, last), min(j + 2, last), min(j + 3, last))
        for i in range(len(a)):
            x0 = x1 = x2 = x3 = y0 = y1 = y2 = y3 = uint64(0)
            for _ in range(size):
                x0, y0 = _advance(a[i, x0], b[js[0], y0], x0, y0)
                x1, y1 = _advance(a[i, x1], b[js[1], y1], x1, y1)
                x2, y2 = _advance(a[i, x2], b[js[2], y2], x2, y2)
                x3, y3 = _advance(a[i, x3], b[js[3], y3], x3, y3)
            for lane, (x, y) in enumerate(((x0, y0), (x1, y1), (x2, y2), (x3, y3))):
                # Once both sketches have ended, each step passes over padding in both.
                padding = max(min(np.int64(x) - a_sizes[i], np.int64(y) - b_sizes[js[lane]]), 0)
                shares[i, js[lane]] = (np.int64(x + y) - size - padding) / (size - padding)
    return shares


@kernel
def _advance(left: np.uint64, right: np.uint64, x: np.uint64, y: np.uint64) -> tuple[int, int]:
    return x + uint64(left <= right), y + uint64(right <= left)
