"""Translating open reading frames, and indexing the proteins by seeds.

Residues are 0 to 19 in the order of ``AMINO_ACIDS``. Proteins lie end to end in one array, with
``END`` between them and ``MARGIN`` of it at both ends.
"""

import numpy as np
from numba import uint64

from .._core.jit import kernel

AMINO_ACIDS = "ARNDCQEGHILKMFPSTWYV"
UNKNOWN, END = 20, 21
MARGIN = 32

# Seeds see ten classes of interchangeable residues (Murphy, Wallqvist and Levy 2000).
_CLASSES = ("LVIM", "C", "A", "G", "ST", "P", "FYW", "EDNQ", "KR", "H")
CLASS = np.array(
    [next(at for at, members in enumerate(_CLASSES) if one in members) for one in AMINO_ACIDS]
    + [-(10**7)] * 2
)
SEED_WEIGHT = 6
SEED_COUNT = 10**SEED_WEIGHT
SHAPES = np.array(
    [[0, 1, 2, 3, 5, 6], [0, 1, 3, 6, 8, 9], [0, 2, 3, 7, 10, 11], [0, 1, 4, 5, 7, 12]]
)


@kernel
def translate_frames(
    codes: np.ndarray, table: np.ndarray, shortest: int
) -> tuple[np.ndarray, np.ndarray]:
    """Stretches between stops, in one strand's three frames, with so many known codons or more.

    Returns their residues, each stretch followed by ``END``, and rows of (first base, codons).
    """
    residues = np.empty(len(codes) + 8, np.uint8)
    spans = np.empty((len(codes) // (3 * shortest) * 3 + 3, 2), np.int64)
    size = count = 0
    for frame in range(3):
        first, known = size, 0
        for at in range(frame, len(codes) + 1, 3):
            residue = END
            if at + 2 < len(codes):
                a, b, c = codes[uint64(at)], codes[uint64(at + 1)], codes[uint64(at + 2)]
                if (a | b | c) < 4:
                    residue = table[16 * a + 4 * b + c]
                elif max(a, b, c) < 16:  # Not the break between contigs.
                    residue = UNKNOWN
            if residue != END:
                residues[uint64(size)] = residue
                size += 1
                known += residue != UNKNOWN
            elif known < shortest:
                size, known = first, 0
            else:
                spans[count, 0], spans[count, 1] = at - 3 * (size - first), size - first
                residues[size] = END
                size, count = size + 1, count + 1
                first, known = size, 0
    return residues[:size], spans[:count]


@kernel
def unshadowed(spans: np.ndarray, bases: int) -> np.ndarray:
    """Which rows of (first base, codons, strand) do not lie within a protein twice their length.

    The other frames of a gene have few stops, and would make up a third of all residues.
    """
    longest, kept = np.zeros(bases + 1, np.int32), np.zeros(len(spans), np.bool_)
    for at in np.argsort(-spans[:, 1]):
        first, codons, strand = spans[at]
        first = first if strand > 0 else bases - first - 3 * codons
        below = longest[first : first + 3 * codons]
        kept[at] = codons >= 300 or np.sum(below >= 2 * codons) < 0.7 * len(below)
        for place in range(len(below)):
            below[place] = max(below[place], codons)
    return kept


@kernel
def mask_repeats(residues: np.ndarray) -> np.ndarray:
    """Hide windows of 24 residues that hold few kinds, which match each other without homology."""
    masked, counts, squares = residues.copy(), np.zeros(END + 1, np.int64), 0
    for at, residue in enumerate(residues):
        if residue < UNKNOWN:
            squares += 2 * counts[residue] + 1
            counts[residue] += 1
        if at >= 24 and residues[at - 24] < UNKNOWN:
            counts[residues[at - 24]] -= 1
            squares -= 2 * counts[residues[at - 24]] + 1
        if squares > 120:
            for inner in range(max(at - 23, 0), at + 1):
                masked[inner] = max(masked[inner], UNKNOWN)
    return masked


@kernel
def seeds_of(residues: np.ndarray, shape: int) -> np.ndarray:
    """The seed that starts at each residue; negative where it covers an unknown one or an end."""
    classes = CLASS[residues]
    seeds = np.zeros(len(residues), np.int64)
    for offset in SHAPES[shape]:
        for at in range(uint64(len(residues) - MARGIN)):
            seeds[at] = 10 * seeds[at] + classes[at + uint64(offset)]
    seeds[-MARGIN:] = -1
    return seeds


@kernel
def index_seeds(residues: np.ndarray, shape: int) -> tuple[np.ndarray, np.ndarray]:
    """Where each seed's list starts, and the lists of positions."""
    starts = np.zeros(SEED_COUNT + 2, np.uint32)
    places = np.empty(len(residues), np.uint32)
    for is_filling in (False, True):
        for first in range(0, len(residues), 2**14):
            for at, seed in enumerate(seeds_of(residues[first : first + 2**14 + MARGIN], shape)):
                if seed >= 0 and is_filling:
                    places[starts[uint64(seed + 1)]] = first + at
                    starts[uint64(seed + 1)] += 1
                elif seed >= 0:
                    starts[uint64(seed + 2)] += 1
        if not is_filling:
            for seed in range(SEED_COUNT):
                starts[seed + 2] += starts[seed + 1]
    return starts, places
