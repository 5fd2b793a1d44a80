"""Nearest neighbours, in blocks, so that neither all features nor all distances are held."""

import zlib
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
import pandas as pd

from .._core.cache import cached
from .._core.limits import available_memory, check_integer, require_memory
from .._core.parallel import chunks
from ..sequences.genomes import Genomes, GenomesLike, as_genomes
from .registry import METHODS, Request, plan
from .terms import Term, sum_terms, term_tiles

_LARGEST_BLOCK = 15_000


@dataclass(frozen=True, eq=False)
class Neighbours:
    """For each genome, the positions of its nearest others and their distances, nearest first.

    Where there is no neighbour, the position is -1 and the distance infinite.
    """

    ids: list[str]
    positions: np.ndarray
    distances: np.ndarray


def nearest_neighbours(
    genomes: GenomesLike,
    method: str = "topology",
    *,
    count: int = 1,
    strand: str = "auto",
    block: int | None = None,
    n_jobs: int | None = None,
    **options: Any,
) -> Neighbours:
    """The ``count`` nearest neighbours of each genome under ``distance_matrix``'s distances.

    At most two blocks of ``block`` genomes are in memory; by default they are as large as fits.
    With several blocks, a first pass finds each term's mean distance. Ties are broken by a hash
    of the id, because files are often sorted by label.
    """
    genomes = as_genomes(genomes)
    count = check_integer("count", count, 1, 10_000)
    request = plan(genomes, method, strand, options, held=min(len(genomes), 100))
    if block is None:
        row = 2 * METHODS[method].bytes_per_kmer * 4 ** request.ks[-1] + 16 * _LARGEST_BLOCK
        block = int(np.clip(available_memory() / 2 / row, 100, _LARGEST_BLOCK))
    block = min(check_integer("block", block, 1), len(genomes))
    measured = np.flatnonzero(request.measurable(genomes))
    order = np.array(sorted(measured, key=lambda at: id_order(genomes[at].id)), int)
    positions, distances = (
        np.full((len(genomes), count), -1),
        np.full((len(genomes), count), np.inf),
    )
    if len(order):
        found, distances[order] = _search(request, genomes[order], count, block, n_jobs)
        positions[order] = np.where(np.isfinite(distances[order]), order[found], -1)
    return Neighbours(genomes.ids, positions, distances)


def id_order(name: str) -> tuple[int, str]:
    """A sort key that depends on the id alone and says nothing about it."""
    return zlib.crc32(name.encode()), name


@cached
def _search(
    request: Request, genomes: Genomes, count: int, block: int, n_jobs: int | None
) -> tuple[np.ndarray, np.ndarray]:
    from .pair_kernels import keep_nearest

    terms, size = request.terms(), len(genomes)
    pairs = _block_pairs(genomes, block)
    means = _means(terms, genomes, block, n_jobs) if len(pairs) > 1 else None
    positions, distances = np.zeros((size, count), int), np.full((size, count), np.inf)
    for rows, columns, a, b in pairs:
        matrix = sum_terms(terms, a, n_jobs, b, means)
        if b:
            keep_nearest(matrix.T, rows.start, positions[columns], distances[columns])
        else:
            np.fill_diagonal(matrix, np.inf)
        keep_nearest(matrix, columns.start, positions[rows], distances[rows])
        del matrix
    return positions, distances


def _block_pairs(
    genomes: Genomes, block: int
) -> list[tuple[slice, slice, Genomes, Genomes | None]]:
    return [
        (rows, columns, genomes[rows], None if rows == columns else genomes[columns])
        for rows, columns in combinations_with_replacement(chunks(len(genomes), block), 2)
    ]


def _means(
    terms: list[Term], genomes: Genomes, block: int, n_jobs: int | None
) -> list[float] | None:
    """Each part's mean distance over all pairs, if the method needs them."""
    if not any(term.weight for term in terms):
        return None
    sums = [
        [sum(tile.sum() for _, tile in tiles) for _, tiles in term_tiles(terms, a, b, n_jobs)]
        for _, _, a, b in _block_pairs(genomes, block)
    ]
    return list(np.sum(sums, axis=0) / max(len(genomes) * (len(genomes) - 1) / 2, 1))


def distances_to(
    queries: GenomesLike,
    reference: GenomesLike,
    method: str = "topology",
    *,
    strand: str = "auto",
    n_jobs: int | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Distances from queries (rows) to a reference (columns).

    Each term is scaled by its mean in the reference, so a row does not depend on the other queries.
    What cannot be measured is at infinity.
    """
    queries, reference = as_genomes(queries), as_genomes(reference)
    request = plan(reference, method, strand, options)
    require_memory(24 * len(queries) * len(reference), "These distances", "Take fewer queries.")
    rows, columns = request.measurable(queries), request.measurable(reference)
    matrix, terms = np.full((len(queries), len(reference)), np.inf), request.terms()
    if rows.any() and columns.any():
        means = _means(terms, reference[columns], _LARGEST_BLOCK, n_jobs)
        matrix[np.ix_(rows, columns)] = sum_terms(
            terms, queries[rows], n_jobs, reference[columns], means
        )
    return pd.DataFrame(matrix, queries.ids, reference.ids)
