"""The Mash distance (Ondov et al. 2016), with the hashes of the ``mash`` program."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from .._core.limits import check_integer
from ..sequences.genomes import Genome
from .terms import Term, per_genome


def mash(ks: Sequence[int], strand: str, *, sketch_size: int = 1000) -> list[Term]:
    """-ln(2 j / (1 + j)) / k, at most 1, where j is the Jaccard index of the MinHash sketches.

    A k-mer and its reverse complement are one, unless ``strand="given"`` (``mash -n``).
    """
    size = check_integer("sketch_size", sketch_size, 1, 10**6)
    sketch = partial(_sketch, ks[0], strand != "given", size)
    return [Term(per_genome(sketch), partial(_distance, ks[0]))]


def _sketch(k: int, canonical: bool, size: int, genome: Genome) -> np.ndarray:
    from .mash_kernels import NO_HASH, small_hashes

    share = 1.3 * (size + 20) / len(genome.codes)
    while True:
        hashes = np.sort(small_hashes(genome.codes, k, canonical, share))
        hashes = hashes[np.r_[True, hashes[1:] != hashes[:-1]][: len(hashes)]][:size]
        if len(hashes) == size or share >= 1:
            return np.concatenate([hashes, np.full(size + 1 - len(hashes), NO_HASH)])
        share *= 8


def _distance(k: int, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    from .mash_kernels import jaccard

    shared = jaccard(a, b)
    with np.errstate(divide="ignore"):
        return np.minimum(np.log((1 + shared) / (2 * shared)) / k, 1)
