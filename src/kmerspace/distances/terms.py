"""Every method is a weighted sum of terms, and each term compares rows of features."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from .._core.parallel import blocks, chunks, run_tasks
from ..sequences import alphabet
from ..sequences.genomes import Genome, Genomes

Compare = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Takes two arrays with a row per genome, and gives the distances between them."""

_TILE_ROWS, _TILE_COLUMNS = 128, 2048


@dataclass(frozen=True)
class Term:
    """One summand of a distance.

    ``describe(genomes, n_jobs)`` gives features of the shape (parts, genomes, ...). Each part is
    compared by itself and, unless ``weight`` is None, divided by its mean and weighted.
    """

    describe: Callable[[Genomes, int | None], np.ndarray]
    compare: Compare
    weight: float | None = None


Tiles = list[tuple[tuple[slice, slice], np.ndarray]]


def term_tiles(
    terms: Sequence[Term], a: Genomes, b: Genomes | None, n_jobs: int | None
) -> Iterator[tuple[Term, Tiles]]:
    """For each part of each term, the distances from a to b, or a's own above the diagonal."""
    width = len(b or a)
    places = [
        (rows, slice(start, min(start + _TILE_COLUMNS, width)))
        for rows in chunks(len(a), _TILE_ROWS)
        for start in range(0 if b else rows.start, width, _TILE_COLUMNS)
    ]
    for term in terms:
        left = term.describe(a, n_jobs)
        right = term.describe(b, n_jobs) if b else left
        if left.dtype != right.dtype:
            left, right = (x.astype(np.result_type(left, right), copy=False) for x in (left, right))
        for x, y in zip(left, right, strict=True):
            tasks = [(term.compare, x[r], y[c], not b and r.start == c.start) for r, c in places]
            tiles = list(
                zip(places, run_tasks(_upper_tile, tasks, n_jobs, "Distances"), strict=True)
            )
            yield term, tiles
            tiles.clear()
        del left, right, x, y, tasks


def sum_terms(
    terms: Sequence[Term],
    a: Genomes,
    n_jobs: int | None,
    b: Genomes | None = None,
    means: Sequence[float] | None = None,
) -> np.ndarray:
    """The distances among a, or from a to b. A part whose mean distance is 0 contributes 0.

    ``means`` holds each part's mean distance in the whole set, where that is more than ``a``.
    """
    total = np.zeros((len(a), len(b or a)))
    pairs = max(len(a) * (len(a) - 1) / 2, 1)
    for part, (term, tiles) in enumerate(term_tiles(terms, a, b, n_jobs)):
        scale = 1.0
        if term.weight is not None:
            mean = means[part] if means else sum(tile.sum() for _, tile in tiles) / pairs
            scale = term.weight / mean if mean else 0.0
        for place, tile in tiles:
            tile *= scale
            total[place] += tile
    if not b:
        for rows in chunks(len(a), _TILE_ROWS):
            total[rows.stop :, rows] = total[rows, rows.stop :].T
            total[rows, rows] += total[rows, rows].T
    return total


def _upper_tile(compare: Compare, a: np.ndarray, b: np.ndarray, on_diagonal: bool) -> np.ndarray:
    tile = compare(a, b)
    return np.triu(tile, 1) if on_diagonal else tile


def either_strand(compare: Compare, mirror: Callable[[np.ndarray], np.ndarray]) -> Compare:
    """Compare in the closer orientation. ``mirror`` must reorder features, and no more."""
    return partial(_closer, compare, mirror)


def _closer(
    compare: Compare, mirror: Callable[[np.ndarray], np.ndarray], a: np.ndarray, b: np.ndarray
) -> np.ndarray:
    both = compare(np.concatenate([a, mirror(a)]), b)
    return np.minimum(both[: len(a)], both[len(a) :])


def mirror_kmers(k: int, axis: int = 1) -> Callable[[np.ndarray], np.ndarray]:
    """What the reverse complement does to features that have an axis of k-mers."""
    return partial(np.take, indices=alphabet.mirror_order(k), axis=axis)


def euclidean(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    from . import pair_kernels

    return pair_kernels.euclidean(a.reshape(len(a), -1), b.reshape(len(b), -1))


def count_euclidean(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Euclidean distances between integer features: exact, and several times faster."""
    from .gram_kernels import count_distances, gram, squared_norms

    a, b = a.reshape(len(a), -1), b.reshape(len(b), -1)
    products = gram(a.astype(np.int16, copy=False), b.astype(np.int16, copy=False))
    return count_distances(a, b, squared_norms(a), squared_norms(b), np.asfortranarray(products))


def per_genome(
    measure: Callable[[Genome], np.ndarray],
) -> Callable[[Genomes, int | None], np.ndarray]:
    """The ``describe`` of a term with one part, from a function of one genome."""

    def describe(genomes: Genomes, n_jobs: int | None) -> np.ndarray:
        parts = blocks((len(genome.codes) + 2000 for genome in genomes), 5e5)
        tasks = [(measure, list(genomes[part])) for part in parts]
        return np.concatenate(list(run_tasks(_measure_block, tasks, n_jobs, "Features")))[None]

    return describe


def _measure_block(measure: Callable[[Genome], np.ndarray], genomes: list[Genome]) -> np.ndarray:
    return np.stack([measure(genome) for genome in genomes])


def canonical(genome: Genome, strand: str) -> Genome:
    """One spelling of all that ``strand`` treats as the same genome.

    Features in floating point round differently on the other strand or with contigs in another
    order. Measured on this spelling, equivalent genomes are at exactly 0.
    """
    contigs = [contig.tobytes() for contig in genome.contigs]
    spelling = sorted(contigs)
    if strand != "given":
        reverse = [alphabet.reverse_complement(contig).tobytes() for contig in genome.contigs]
        spelling = sorted(contigs + reverse) if strand == "both" else min(spelling, sorted(reverse))
    return Genome(genome.id, np.frombuffer(bytes([alphabet.BREAK]).join(spelling), np.uint8))


def rising_weights(ks: Sequence[int]) -> Iterator[tuple[int, float]]:
    """Each k with the weight that eq. 31 gives it: 1 / 2**(K - k)."""
    return ((k, 2.0 ** (k - max(ks))) for k in ks)
