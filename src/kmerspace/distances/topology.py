"""The three distances of Hozumi and Wei (2024), on Betti and eigenvalue curves."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from .._core.limits import require_memory
from ..features.curves import DEFAULT_RADII, betti_blocks, default_radii, spectral_curves
from ..sequences.alphabet import mirror_order
from ..sequences.genomes import Genomes
from .terms import (
    Compare,
    Term,
    canonical,
    count_euclidean,
    either_strand,
    euclidean,
    mirror_kmers,
    rising_weights,
)


def topology(ks: Sequence[int], strand: str, *, circular: bool = False) -> list[Term]:
    """Eq. 31 with b_k = 0: the sum over k of ||beta_i - beta_j|| / (omega_k 2**(K - k)).

    omega_k is the mean of that norm over all pairs.
    """
    return _betti_terms(ks, strand, circular, by_radius=False)


def multiscale(ks: Sequence[int], strand: str, *, circular: bool = False) -> list[Term]:
    """Eq. S6 on Betti numbers: as ``topology``, with a term and a mean for each radius."""
    return _betti_terms(ks, strand, circular, by_radius=True)


def laplacian(ks: Sequence[int], strand: str, *, circular: bool = False) -> list[Term]:
    """``multiscale``, plus for each k one term on the eigenvalue curves (section S1)."""
    return [
        Term(partial(_eigenvalues, k, strand, circular), _oriented(euclidean, k, strand), weight)
        for k, weight in reversed(list(rising_weights(ks)))
    ] + multiscale(ks, strand, circular=circular)


def _oriented(compare: Compare, k: int, strand: str) -> Compare:
    return either_strand(compare, mirror_kmers(k)) if strand == "either" else compare


def _betti_terms(ks: Sequence[int], strand: str, circular: bool, by_radius: bool) -> list[Term]:
    # The largest k comes first, so that a request too large for memory is refused at once.
    return [
        Term(
            partial(_betti, k, strand, circular, by_radius),
            _oriented(count_euclidean, k, strand),
            weight,
        )
        for k, weight in reversed(list(rising_weights(ks)))
    ]


def _betti(
    k: int, strand: str, circular: bool, by_radius: bool, genomes: Genomes, n_jobs: int | None
) -> np.ndarray:
    count = len(genomes)
    what = f"Curves of {count:,} genomes at k={k}"
    require_memory((count + 12) * 4**k * DEFAULT_RADII * 2, what, "Lower k_max.")
    shape = (DEFAULT_RADII, count, 4**k) if by_radius else (1, count, 4**k, DEFAULT_RADII)
    features = np.zeros(shape, np.int16)
    for block, curves in betti_blocks(genomes, k, default_radii(k), circular, n_jobs):
        if strand == "both":
            curves = curves + curves[:, mirror_order(k)]
        if curves[..., 0].max() > np.iinfo(features.dtype).max:
            require_memory(2 * features.nbytes, what, "Lower k_max.")
            features = features.astype(np.int32)
        features[:, block] = np.moveaxis(curves, 2, 0) if by_radius else curves
    return features


def _eigenvalues(
    k: int, strand: str, circular: bool, genomes: Genomes, n_jobs: int | None
) -> np.ndarray:
    spelled = Genomes(canonical(genome, strand) for genome in genomes)
    return spectral_curves(spelled, k, circular=circular, n_jobs=n_jobs).values[None]
