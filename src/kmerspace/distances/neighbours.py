"""Nearest neighbours, in blocks, so that neither all features nor all distances are held."""

import zlib
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from .._core.cache import cached
from .._core.limits import available_memory, check_integer
from .._core.parallel import chunks
from ..sequences.genomes import Genomes, GenomesLike, as_genomes
from .registry import METHODS, Request, plan
from .terms import sum_terms, term_tiles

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
    pairs = [
        (rows, columns, genomes[rows], None if rows == columns else genomes[columns])
        for rows, columns in combinations_with_replacement(chunks(size, block), 2)
    ]
    means = None
    if len(pairs) > 1 and any(term.weight for term in terms):
        sums = [
            [sum(tile.sum() for _, tile in tiles) for _, tiles in term_tiles(terms, a, b, n_jobs)]
            for _, _, a, b in pairs
        ]
        means = list(np.sum(sums, axis=0) / (size * (size - 1) / 2))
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
