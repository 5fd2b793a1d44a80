"""The k-mer natural vector (Sun et al. 2021)."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ..sequences.genomes import Genome
from .terms import Term, canonical, euclidean, per_genome


def natural_vector(ks: Sequence[int], strand: str) -> list[Term]:
    """Per k-mer: the count c, the mean position mu, and sum((s - mu)**2) / (c n) over n windows.

    Vectors are compared by Euclidean distance for each k, divided by its mean and weighted 2**-k.
    """
    return [Term(per_genome(partial(_vectors, k, strand)), _closest, 2.0**-k) for k in ks]


def _vectors(k: int, strand: str, genome: Genome) -> np.ndarray:
    from .natural_vector_kernels import natural_vector

    genome = canonical(genome, strand)
    strands = [genome, genome.reverse_complement()] if strand == "either" else [genome]
    return np.stack([natural_vector(one.codes, one.bounds, k) for one in strands])


def _closest(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Mean positions move with a genome's length when it is turned, so all pairings differ."""
    strands = a.shape[1]
    pairs = euclidean(a.reshape(len(a) * strands, -1), b.reshape(len(b) * strands, -1))
    return np.minimum.reduce(
        [pairs[i::strands, j::strands] for i in range(strands) for j in range(strands)]
    )
