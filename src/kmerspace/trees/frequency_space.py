"""From allele frequencies to the one matrix that Contml's likelihood depends on."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import pdist, squareform

from .._core import limits
from .._core.errors import InputError, some, warn

MAX_CONTML_TAXA = 2_000

Shares = tuple[list[str], np.ndarray]
"""One locus: its taxa in alphabetical order, and their frequencies."""


def coordinates(frequencies: np.ndarray) -> np.ndarray:
    """PHYLIP's stereographic projection of the square roots of one locus, taxa by alleles.

    With m = sqrt(mean frequency), r = sqrt(frequency) and f = (1 + r.m) / 2, the point is
    r / f + (1 / f - 1) m.
    """
    middle, roots = np.sqrt(frequencies.mean(axis=0)), np.sqrt(frequencies)
    scale = (1 + (roots * middle).sum(axis=1, keepdims=True)) / 2
    return roots / scale + (1 / scale - 1) * middle


def in_fixed_order(loci: Iterable[Shares]) -> list[Shares]:
    """Sort loci by content, so that sums and draws do not depend on the order of the input."""
    return sorted(loci, key=lambda locus: (locus[0], locus[1].tobytes()))


def mean_squares(loci: Sequence[Shares], taxa: Sequence[str]) -> tuple[np.ndarray, int]:
    """Each pair's squared distance per degree of freedom, on the loci that it shares (or NaN).

    The second result is the degrees of freedom of all loci together.
    """
    limits.check_integer("The number of taxa", len(taxa), 2, MAX_CONTML_TAXA)
    places = {taxon: at for at, taxon in enumerate(taxa)}
    squares, shared = np.zeros((2, len(taxa), len(taxa)))
    freedom = 0
    ordered = in_fixed_order(locus for locus in loci if len(locus[0]) > 1)
    for names, group in groupby(ordered, key=lambda locus: locus[0]):
        tables = [values / values.sum(axis=1, keepdims=True) for _, values in group]
        points = np.hstack(list(map(coordinates, tables)))
        rows = np.array([places[name] for name in names])
        squares[rows[:, None], rows] += squareform(pdist(points, "sqeuclidean"))
        shared[rows[:, None], rows] += points.shape[1] - len(tables)
        freedom += points.shape[1] - len(tables)
    with np.errstate(invalid="ignore"):
        return squares / shared, freedom


def complete(distances: np.ndarray, taxa: Sequence[str], *, quiet: bool = False) -> np.ndarray:
    """Replace each NaN by the shortest path through other taxa.

    Taxa that no path reaches are refused or, if ``quiet``, put at the largest distance.
    """
    unknown = np.isnan(distances) & ~np.eye(len(taxa), dtype=bool)
    distances = np.nan_to_num(distances)
    if not unknown.any():
        return distances
    paths = shortest_path(np.where(unknown, 0, distances + 1e-7), directed=False)
    apart = np.isinf(paths[np.isfinite(paths).sum(axis=1).argmax()])
    if not quiet:
        if apart.any():
            names = some(np.array(taxa)[apart])
            raise InputError(f"No usable locus links {names} to the other taxa. Leave them out.")
        first, second = (taxa[at] for at in np.argwhere(unknown)[0])
        warn(
            f"{unknown.sum() // 2:,} pairs of taxa, such as {first!r} and {second!r}, share no "
            "usable locus. Their distances are estimated through other taxa."
        )
    paths[np.isinf(paths)] = distances.max()
    return np.where(unknown, paths, distances)


def embed(squares: np.ndarray) -> np.ndarray:
    """Points with these squared distances (classical scaling).

    Distances from different sets of loci may fit no points; negative eigenvalues are then dropped.
    """
    centred = squares - squares.mean(axis=0)
    values, vectors = np.linalg.eigh((centred.mean(axis=1, keepdims=True) - centred) / 2)
    kept = values > 1e-14 * values[-1]
    return vectors[:, kept] * np.sqrt(values[kept])
