"""Persistence barcodes of one k-mer, through GUDHI."""

import numpy as np
import pandas as pd

from .._core.errors import InputError
from .._core.limits import MAX_CURVE_K, check_integer
from ..sequences.genomes import Genome, as_genome

# GUDHI builds every simplex, up to tetrahedra for Betti-2.
_MOST_POINTS = {0: 3000, 1: 400, 2: 120}


def kmer_positions(sequence: str | Genome, kmer: str, *, circular: bool = False) -> np.ndarray:
    """Where a k-mer starts in a sequence, counted from 1 as in the paper.

    >>> kmer_positions("CGCATGCGCGACC", "CG").tolist()
    [1, 7, 9]
    """
    from .window_kernels import window_words

    genome, word = as_genome("sequence", sequence), as_genome("k-mer", kmer).codes
    k = check_integer("The length of the k-mer", len(word), 1, MAX_CURVE_K)
    if word.max() > 3:
        raise InputError(f"A k-mer has the letters A, C, G and T only; got {kmer!r}.")
    if len(genome.bounds) > 1:
        raise InputError(f"Expected one contig, got {len(genome.bounds)}.")
    number = word @ 4 ** np.arange(k)[::-1]
    return np.flatnonzero(window_words(genome.codes, k, bool(circular)) == number) + 1


def position_distances(
    sequence: str | Genome, kmer: str, *, circular: bool = False
) -> pd.DataFrame:
    """Distances between the positions of a k-mer (eq. 19, or eq. 26 on a circle)."""
    points = kmer_positions(sequence, kmer, circular=circular)
    check_integer(f"The number of copies of {kmer}", len(points), 0, _MOST_POINTS[0])
    apart = np.abs(points[:, None] - points)
    if circular:
        apart = np.minimum(apart, len(as_genome("sequence", sequence)) - apart)
    return pd.DataFrame(apart, points, points)


def barcode(
    sequence: str | Genome, kmer: str, *, circular: bool = False, max_dimension: int | None = None
) -> pd.DataFrame:
    """The Vietoris-Rips barcode of a k-mer's positions: dimension, birth and death of each bar.

    A line has components only (dimension 0). A circle also has a loop (1) and cavities (2), and
    ``max_dimension`` is 2 there by default. The cost is the number of positions to the power
    ``max_dimension + 2``, so they are limited to 3,000, 400 and 120.

    >>> barcode("CAACAAAC", "C").death.tolist()
    [3.0, 4.0, inf]
    """
    import gudhi

    top = 2 * bool(circular) if max_dimension is None else max_dimension
    top = check_integer("max_dimension", top, 0, 2)
    apart = position_distances(sequence, kmer, circular=circular).to_numpy(float)
    if len(apart) > _MOST_POINTS[top]:
        raise InputError(
            f"{kmer} occurs {len(apart):,} times, and the limit for dimension {top} is "
            f"{_MOST_POINTS[top]}. Lower max_dimension, or take a longer k-mer."
        )
    simplices = gudhi.RipsComplex(distance_matrix=apart).create_simplex_tree(top + 1)
    found = simplices.persistence(homology_coeff_field=2, persistence_dim_max=True)
    bars = sorted((dimension, *span) for dimension, span in found if dimension <= top)
    return pd.DataFrame(bars, columns=["dimension", "birth", "death"])


def betti_numbers(bars: pd.DataFrame, radii: np.ndarray) -> pd.DataFrame:
    """How many bars of each dimension are alive at each radius."""
    alive = [((bars.birth <= r) & (r < bars.death)).groupby(bars.dimension).sum() for r in radii]
    return pd.DataFrame(alive, pd.Index(radii, name="radius"))
