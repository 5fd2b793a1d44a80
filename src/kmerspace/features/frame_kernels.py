"""Finding reading frames and counting their codons.

A codon is its number in alphabetical order. A frame is (start, end, strand) along the codes.
"""

import numpy as np
from numba import uint64

from .._core.jit import kernel

AMBIGUOUS = 64
_ATG, _CAT = 14, 19


@kernel
def _mirror(codon: int) -> int:
    return 63 - ((codon & 3) << 4 | codon & 12 | codon >> 4)


@kernel
def codons_at(codes: np.ndarray) -> np.ndarray:
    """The forward codon that starts at each position."""
    codons = np.empty(max(len(codes) - 2, 0), np.uint8)
    for at in range(len(codons)):
        a, b, c = codes[uint64(at)], codes[uint64(at + 1)], codes[uint64(at + 2)]
        codons[uint64(at)] = a << 4 | b << 2 | c if a | b | c < 4 else AMBIGUOUS
    return codons


@kernel
def is_open(codons: np.ndarray, stops: np.ndarray) -> bool:
    """Whether frame 0 has no stop before its last codon."""
    for at in range(0, len(codons) - 3, 3):  # noqa: SIM110 (numba compiles no generator)
        if stops[codons[at]]:
            return False
    return True


@kernel
def _open_frames(
    codons: np.ndarray, stops: np.ndarray, start_codon: int, shortest: int
) -> list[tuple[int, int, int]]:
    """(Unambiguous codons, start, end) of each long frame, in the direction of the array."""
    size = len(codons)
    found = [(0, 0, 0)][:0]
    ends = np.empty(size // 3 + 2, np.int64)
    for phase in range(min(3, size)):
        count = 0
        for at in range(phase, size, 3):  # Without a branch: stops are too irregular to predict.
            ends[uint64(count)] = at
            count += stops[uint64(codons[uint64(at)])]
        ends[count] = size - 1 - (size - 1 - phase) % 3
        start = phase
        for number in range(count + 1):
            last = ends[number]
            if last - start >= 3 * (shortest - 1):
                while number and start <= last and codons[start] != start_codon:
                    start += 3
                clear = 0
                for at in range(start, last + 1, 3):
                    clear += codons[uint64(at)] != AMBIGUOUS
                if clear >= shortest:
                    found.append((clear, start, last + 3))
            start = last + 3
    return found


@kernel
def long_frames(codons: np.ndarray, stops: np.ndarray, shortest: int) -> np.ndarray:
    """Open reading frames on both strands, less those that lie mostly under longer ones."""
    size = len(codons) + 2
    mirrored = np.zeros_like(stops)
    for codon in range(64):
        mirrored[codon] = stops[_mirror(codon)]
    found = [(-n, a, b, 1) for n, a, b in _open_frames(codons, stops, _ATG, shortest)]
    for n, a, b in _open_frames(codons[::-1].copy(), mirrored, _CAT, shortest):
        found.append((-n, size - b, size - a, -1))
    found.sort()
    covered, frames = np.zeros(size, np.uint8), np.empty((len(found), 3), np.int64)
    count = first = 0
    while first < len(found):
        # Frames of one length are judged together, so that neither strand has precedence.
        last, before = first, count
        while last < len(found) and found[last][0] == found[first][0]:
            _, start, end, strand = found[last]
            if 2 * covered[start:end].sum() <= end - start:
                frames[count] = start, end, strand
                count += 1
            last += 1
        for row in range(before, count):
            covered[frames[row, 0] : frames[row, 1]] = 1
        first = last
    return frames[:count]


@kernel
def count_codons(codons: np.ndarray, frames: np.ndarray) -> np.ndarray:
    """Counts of the 64 codons in frames that hold whole codons."""
    counts = np.zeros((2, AMBIGUOUS + 1), np.int64)
    for row in range(len(frames)):
        tally = counts[int(frames[row, 2] < 0)]
        for at in range(frames[row, 0], frames[row, 1] - 2, 3):
            tally[uint64(codons[uint64(at)])] += 1
    for codon in range(64):
        counts[0, codon] += counts[1, _mirror(codon)]
    return counts[0, :64]
