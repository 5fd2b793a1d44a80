"""Topological curves of k-mer positions (Hozumi and Wei 2024, arXiv:2412.20202).

The places of one k-mer in a genome are points on a line, or on a circle. Points at most r apart
are joined, and a curve follows some property of that graph as r grows.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .._core import limits
from .._core.errors import InputError
from .._core.parallel import blocks, run_tasks
from ..sequences.alphabet import kmer_names
from ..sequences.genomes import Genome, Genomes, GenomesLike, as_genomes

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_RADII = 50
_SECONDS_PER_POINT_AND_RADIUS = 1e-7


@dataclass(frozen=True, eq=False)
class Curves:
    """One curve per genome and k-mer: ``values`` has the shape (genomes, 4**k, radii)."""

    values: np.ndarray
    ids: list[str]
    k: int
    radii: np.ndarray

    @property
    def kmers(self) -> list[str]:
        """The k-mers, in alphabetical order."""
        return list(kmer_names(self.k))

    def of(self, kmer: str) -> "pd.DataFrame":
        """The curves of one k-mer, as a table of radii by genomes."""
        import pandas as pd

        if kmer.upper() not in kmer_names(self.k):
            raise InputError(f"Expected {self.k} letters of A, C, G and T, got {kmer!r}.")
        values = self.values[:, kmer_names(self.k).index(kmer.upper())].T
        return pd.DataFrame(values, pd.Index(self.radii, name="radius"), self.ids)

    def __repr__(self) -> str:
        return "<Curves: {:,} genomes x {:,} k-mers x {:,} radii>".format(*self.values.shape)


def betti_curves(
    genomes: GenomesLike,
    k: int,
    radii: ArrayLike | None = None,
    circular: bool = False,
    *,
    n_jobs: int | None = None,
) -> Curves:
    """Betti-0, the number of connected components, for each k-mer and radius.

    On a line it is 1 plus the number of gaps longer than r, so one pass over the genome gives all
    curves. An absent k-mer has 0. Windows with an ambiguous letter are skipped and keep their
    place, and contigs are never joined.

    Parameters
    ----------
    radii
        Any real numbers. The default is the authors': ``j * 4**(k - 1)`` for j = 0..49.
    circular
        Join the ends of each contig (eq. 26). K-mers then run across the origin, so a rotation
        changes nothing.

    Examples
    --------
    >>> betti_curves({"x": "CGCATGCGCGACC"}, 1, radii=[0, 1, 2, 3, 4]).of("C")["x"].tolist()
    [6, 5, 3, 2, 1]
    """
    genomes, radii, reach, order = _prepare(genomes, k, radii, np.int32)
    values = np.empty((len(genomes), 4**k, len(radii)), np.int32)
    for block, curves in betti_blocks(genomes, k, reach, circular, n_jobs):
        values[block] = curves if order is None else curves[..., order]
    return Curves(values, genomes.ids, k, radii)


def spectral_curves(
    genomes: GenomesLike,
    k: int,
    radii: ArrayLike | None = None,
    circular: bool = False,
    *,
    n_jobs: int | None = None,
) -> Curves:
    """The smallest non-zero eigenvalue of the graph Laplacian, for each k-mer and radius.

    It is 0 where the graph has no edge. The options are those of ``betti_curves``. Time is linear
    in the length of the genome, and the relative error is below 1e-8.

    Examples
    --------
    >>> spectral_curves({"x": "CACAC"}, 1, radii=[1, 2, 4]).of("C")["x"].round(9).tolist()
    [0.0, 1.0, 3.0]
    """
    genomes, radii, reach, order = _prepare(genomes, k, radii, np.float64)
    seconds = sum(map(len, genomes)) * len(reach) * _SECONDS_PER_POINT_AND_RADIUS
    if seconds > 60:
        print(f"Eigenvalues for k={k}: about {seconds / 60:,.0f} core-minutes.", file=sys.stderr)
    # A long genome is shared out by k-mer, so that each task is short and an interrupt is quick.
    tasks = []
    for block in blocks(map(len, genomes), 20_000):
        size = sum(map(len, genomes[block]))
        shares = blocks([size / 4**k] * 4**k, 100_000) if size > 100_000 else [slice(0, 4**k)]
        tasks += [(block, kmers) for kmers in shares]
    work = [(list(genomes[block]), k, kmers, reach, circular) for block, kmers in tasks]
    values = np.empty((len(genomes), 4**k, len(radii)))
    results = run_tasks(_spectral_block, work, n_jobs, f"Eigenvalues, k={k}")
    for (block, kmers), curves in zip(tasks, results, strict=True):
        values[block, kmers] = curves if order is None else curves[..., order]
    return Curves(values, genomes.ids, k, radii)


def neighbour_curves(
    genomes: GenomesLike,
    k: int,
    radii: ArrayLike | None = None,
    circular: bool = False,
    *,
    n_jobs: int | None = None,
) -> Curves:
    """The mean number of other copies of a k-mer within each radius of a copy (section 3.2).

    The options are those of ``betti_curves``.

    Examples
    --------
    >>> neighbour_curves({"x": "CACCAAC"}, 1, radii=[1, 3]).of("C")["x"].tolist()
    [0.5, 2.0]
    """
    genomes, radii, reach, order = _prepare(genomes, k, radii, np.float64)
    tasks = [(genome, k, reach, circular) for genome in genomes]
    values = np.stack(list(run_tasks(_neighbours, tasks, n_jobs, f"Neighbours, k={k}")))
    return Curves(values if order is None else values[..., order], genomes.ids, k, radii)


def default_radii(k: int) -> np.ndarray:
    return np.arange(DEFAULT_RADII) * 4 ** (k - 1)


def betti_blocks(
    genomes: Genomes, k: int, reach: np.ndarray, circular: bool, n_jobs: int | None
) -> Iterator[tuple[slice, np.ndarray]]:
    """Betti curves a block of genomes at a time, for callers that store them compactly."""
    parts = blocks((len(genome.codes) + 4**k * len(reach) for genome in genomes), 4e6)
    tasks = [(list(genomes[part]), k, reach, circular) for part in parts]
    return zip(parts, run_tasks(_betti_block, tasks, n_jobs, f"Betti curves, k={k}"), strict=True)


def _prepare(
    genomes: GenomesLike, k: int, radii: ArrayLike | None, dtype: type
) -> tuple[Genomes, np.ndarray, np.ndarray, np.ndarray | None]:
    """Check a request. Kernels take ascending whole radii; ``order`` restores the caller's."""
    genomes = as_genomes(genomes)
    k = limits.check_integer("k", k, 1, 31)
    if radii is None:
        reach = given = default_radii(k)
        order = None
    else:
        given = _check_radii(radii)
        whole = np.clip(given, 0, limits.MAX_GENOME_BASES).astype(np.int64)
        reach, order = np.unique(whole, return_inverse=True)
    size = (len(genomes) + 3) * 4**k * len(given) * np.dtype(dtype).itemsize
    what = f"Curves of {len(genomes):,} genomes x 4**{k} k-mers x {len(given):,} radii"
    limits.require_memory(size, what, "Lower k, or take fewer genomes or radii.")
    limits.check_integer("k", k, 1, limits.MAX_CURVE_K)
    return genomes, given, reach, order


def _check_radii(radii: ArrayLike) -> np.ndarray:
    try:
        values = np.atleast_1d(np.asarray(radii, dtype=float))
    except (TypeError, ValueError):
        raise InputError(f"radii must be numbers, not {radii!r}.") from None
    limits.check_integer("The number of radii", values.size, 1, limits.MAX_RADII)
    if values.ndim != 1 or np.isnan(values).any():
        raise InputError("radii must be a flat list of numbers, none of them NaN.")
    return values


def _betti_block(genomes: list[Genome], k: int, reach: np.ndarray, circular: bool) -> np.ndarray:
    from .betti_kernels import circular_betti, linear_betti

    betti = circular_betti if circular else linear_betti
    return np.stack([betti(genome.codes, genome.bounds, k, reach) for genome in genomes])


def _spectral_block(
    genomes: list[Genome], k: int, kmers: slice, reach: np.ndarray, circular: bool
) -> np.ndarray:
    from .spectral_kernels import eigenvalue_curves
    from .window_kernels import kmer_positions

    curves = []
    for genome in genomes:
        positions, starts = kmer_positions(genome.codes, genome.bounds, k, bool(circular))
        starts = starts[kmers.start : kmers.stop + 1]
        curves.append(eigenvalue_curves(positions, starts, genome.bounds, reach, bool(circular)))
    return np.stack(curves)


def _neighbours(genome: Genome, k: int, reach: np.ndarray, circular: bool) -> np.ndarray:
    from .betti_kernels import mean_neighbours
    from .window_kernels import kmer_positions

    positions, starts = kmer_positions(genome.codes, genome.bounds, k, bool(circular))
    groups = np.split(positions, starts[1:-1])
    return np.stack([mean_neighbours(p, genome.bounds, reach, bool(circular)) for p in groups])
