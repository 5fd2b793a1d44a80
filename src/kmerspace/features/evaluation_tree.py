"""Characteristic k-mers by an evaluation tree (Pechlivanis et al. 2021, Front Genet 12:618170)."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count, pairwise
from numbers import Real

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from .._core import limits
from .._core.errors import InputError, warn
from .._core.parallel import blocks, chunks, run_tasks
from ..sequences import alphabet
from ..sequences.genomes import Genomes, GenomesLike, as_genomes

SHORTEST = 4
_BYTES_PER_LETTER = 16
_ADVICE = "Lower k_max, raise factor, or take fewer genomes."


def characteristic_kmers(
    genomes: GenomesLike, k_max: int, factor: float = 1.0, *, n_jobs: int | None = None
) -> pd.DataFrame:
    """Count, in each genome, the k-mers that are the leaves of the evaluation tree.

    A k-mer scores ``ln(count / windows * 4**k)``, where ``count`` and the number of ``windows`` of
    length k are taken over all genomes; 3-mers score 0. From k = 4 up, an extension of a kept k-mer
    by one base is kept if it occurs more than once and scores above ``factor`` times its parent.
    The leaves are the kept k-mers with no kept extension. Strands are taken as given, and no k-mer
    holds an ambiguous letter or spans two contigs.

    A stretch that several genomes share is examined once, so time grows with the total length plus
    the amount of distinct sequence times the depth to which it survives.

    Parameters
    ----------
    k_max
        The greatest length, 4 or more.
    factor
        The paper has 1; the authors' program defaults to 1.3, which gives fewer and shorter k-mers.

    Returns
    -------
    Genomes x k-mers, the k-mers in alphabetical order; int16 where no count can exceed it.

    Examples
    --------
    >>> characteristic_kmers({"a": "GATTACAT", "b": "GATTACAG"}, 6).to_dict("list")
    {'ATTACA': [1, 1], 'GATTAC': [1, 1], 'TACA': [1, 1], 'TTACA': [1, 1]}
    """
    from .window_kernels import kmer_positions

    genomes = as_genomes(genomes)
    k_max = limits.check_integer("k_max", k_max, SHORTEST)
    if isinstance(factor, bool) or not isinstance(factor, Real) or not 0 <= float(factor) < np.inf:
        raise InputError(f"factor must be a number of 0 or more, not {factor!r}.")
    lengths = np.concatenate([np.diff(genome.bounds).ravel() for genome in genomes])
    k_max = max(min(k_max, int(lengths.max())), SHORTEST)
    windows = _window_totals(lengths, k_max)
    pieces = _distinct_pieces(genomes, k_max)

    places, starts = kmer_positions(pieces.text, np.array([[0, len(pieces.text)]]), SHORTEST, False)
    by_root = np.split(places, starts[1:-1])
    parts = blocks(map(len, by_root), max(len(places) / 16, 2e5))
    shared = (pieces.text, pieces.owners, pieces.copies.sum(axis=0), windows, float(factor))
    tasks = [(by_root[part], *shared) for part in parts]
    grown = list(run_tasks(_grow_subtrees, tasks, n_jobs, "Evaluation tree"))
    kmers = [kmer for names, _ in grown for kmer in names]
    if not kmers:
        warn("No 4-mer is both repeated and over-represented, so no k-mer is characteristic.")
    in_pieces = hstack([table for _, table in grown], format="csr")
    counts = _genome_counts(pieces.copies, in_pieces, max(map(len, genomes)), n_jobs)
    index, columns = pd.Index(genomes.ids, name="id"), pd.Index(kmers, dtype=str, name="kmer")
    return pd.DataFrame(counts, index, columns, copy=False)


def _window_totals(lengths: np.ndarray, k_max: int) -> np.ndarray:
    """For k = 0..k_max, the number of windows; as in the original, ambiguous ones count."""
    at_least = np.bincount(np.minimum(lengths, k_max), minlength=k_max + 1)[::-1].cumsum()
    return (at_least.cumsum()[::-1] + np.maximum(lengths - k_max, 0).sum()).astype(float)


@dataclass(frozen=True)
class _Pieces:
    """The genomes as distinct pieces, each followed by the k_max - 1 letters that come after it."""

    text: np.ndarray
    owners: np.ndarray
    """The piece of each letter of the text, or -1 for a letter that only follows its piece."""
    copies: csr_array
    """Genomes x pieces."""


def _distinct_pieces(genomes: Genomes, k_max: int) -> _Pieces:
    from .evaluation_kernels import piece_bounds

    numbers: dict[bytes, int] = defaultdict(count().__next__)
    overlap, rows = k_max - 1, []
    for genome in genomes:
        cuts = piece_bounds(genome.codes, max(160, 2 * k_max)).tolist()
        letters = genome.codes.tobytes() + bytes([alphabet.BREAK]) * overlap
        rows.append(np.array([numbers[letters[a : b + overlap]] for a, b in pairwise(cuts)]))
    sizes = np.fromiter(map(len, numbers), np.int64)
    what = f"An evaluation tree of {sizes.sum():,} distinct letters"
    if sizes.sum() > limits.MAX_GENOME_BASES:
        raise InputError(f"{what} is over the limit of {limits.MAX_GENOME_BASES:,}. {_ADVICE}")
    limits.require_memory(_BYTES_PER_LETTER * sizes.sum(), what, "Take fewer genomes.")
    marks = np.column_stack([np.arange(len(sizes)), np.full(len(sizes), -1)]).astype(np.int32)
    spans = np.column_stack([sizes - overlap, np.full(len(sizes), overlap)])
    columns, ends = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    copies = csr_array((np.ones(len(columns), np.int32), columns, ends), (len(rows), len(sizes)))
    text = np.frombuffer(b"".join(numbers), np.uint8)
    return _Pieces(text, np.repeat(marks.ravel(), spans.ravel()), copies)


def _grow_subtrees(
    roots: list[np.ndarray],
    text: np.ndarray,
    owners: np.ndarray,
    weights: np.ndarray,
    windows: np.ndarray,
    factor: float,
) -> tuple[list[str], csr_array]:
    """The leaves below some 4-mers, given the places of each, and their counts in each piece."""
    from .evaluation_kernels import grow

    kmers: list[str] = []
    rows, columns = [], []
    for places in roots:
        places = places[owners[places] >= 0]
        pieces = owners[places]
        leaves, order = grow(text, places, weights[pieces].astype(np.int64), windows, factor)
        starts, ends, lengths = leaves.T
        sizes = ends - starts
        members = np.arange(sizes.sum()) + np.repeat(ends - sizes.cumsum(), sizes)
        rows.append(pieces[order[members]])
        columns.append(np.repeat(np.arange(len(leaves), dtype=np.int32) + len(kmers), sizes))
        firsts = places[order[starts]].tolist()
        kmers += [alphabet.decode(text[a : a + k]) for a, k in zip(firsts, lengths, strict=True)]
    cells = np.concatenate(rows), np.concatenate(columns)
    return kmers, csr_array((np.ones(len(cells[0]), np.int32), cells), (len(weights), len(kmers)))


def _genome_counts(
    copies: csr_array, in_pieces: csr_array, longest: int, n_jobs: int | None
) -> np.ndarray:
    rows, columns = copies.shape[0], in_pieces.shape[1]
    bound = min(longest, (copies.sum(axis=0) @ in_pieces).max(initial=0))
    kind = np.dtype(np.int16 if bound < 2**15 else np.int32)
    what = f"Counts of {columns:,} k-mers in {rows:,} genomes"
    limits.require_memory(rows * columns * kind.itemsize, what, _ADVICE)
    counts = np.empty((rows, columns), kind)
    parts = chunks(rows, max(2**21 // max(columns, 1), 1))
    tasks = [(copies[part], in_pieces) for part in parts]
    for part, block in zip(parts, run_tasks(_product, tasks, n_jobs, "Counts"), strict=True):
        counts[part] = block
    return counts


def _product(left: csr_array, right: csr_array) -> np.ndarray:
    return (left @ right).toarray()
