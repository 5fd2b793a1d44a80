"""What a genome looks like apart from homology: composition, layout, ends and topology."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .._core.parallel import blocks, run_tasks
from ..sequences import alphabet
from ..sequences.genomes import Genome, Genomes
from .coding_form import Arrangement, coding_form
from .curves import default_radii
from .proteins import Proteins

_END_BASES = 16
_END_STRETCHES = (20, 80)

Translation = Callable[[Genome, Proteins], Proteins]


@dataclass(frozen=True, eq=False)
class Signatures:
    """One row per genome, read from its coding form."""

    translations: list[Proteins]
    arrangements: list[Arrangement]
    protein_residues: np.ndarray
    known_bases: np.ndarray
    composition: np.ndarray
    """Shares of bases, 2-mers, 3-mers, codons, amino acids and their pairs."""
    layout: np.ndarray
    """Length, longest protein and untranslated ends."""
    ends: np.ndarray
    """The first bases of each strand. The segments of a virus, and its relatives, share them."""
    end_composition: np.ndarray
    """Shares of 2-mers in the first 20 and 80 bases of each strand."""
    is_closed: np.ndarray
    """Whether the last long protein has its stop. In a fragment it seldom has."""
    curves: np.ndarray
    """Betti curves of 3-mers."""


def measure_signatures(
    genomes: Genomes, translation: Translation, n_jobs: int | None
) -> Signatures:
    parts = blocks((len(genome.codes) + 3000 for genome in genomes), 3e6)
    tasks = [(list(genomes[part]), translation) for part in parts]
    rows = (row for rows in run_tasks(_block, tasks, n_jobs, "Signatures") for row in rows)
    translations, arrangements, *columns = zip(*rows, strict=True)
    return Signatures(list(translations), list(arrangements), *map(np.array, columns))


def _block(genomes: list[Genome], translation: Translation) -> list[tuple[object, ...]]:
    from .betti_kernels import linear_betti

    rows: list[tuple[object, ...]] = []
    for genome, proteins, arrangement in map(coding_form, genomes):
        codes, other = genome.codes, genome.reverse_complement().codes
        ends = np.full((2, _END_BASES), alphabet.UNKNOWN, np.uint8)
        ends[:, : len(codes)] = codes[:_END_BASES], other[:_END_BASES]
        layout, is_closed = _layout(proteins)
        rows.append(
            (
                translation(genome, proteins),
                arrangement,
                len(proteins.residues),
                np.count_nonzero(codes < 4),
                _composition(codes, other, proteins),
                layout,
                ends,
                _end_composition(codes, other),
                is_closed,
                linear_betti(codes, genome.bounds, 3, default_radii(3)),
            )
        )
    return rows


def _composition(codes: np.ndarray, other: np.ndarray, proteins: Proteins) -> np.ndarray:
    from .protein_kernels import CLASS
    from .signature_kernels import shares, weighted_counts
    from .window_kernels import count_kmers

    one, two, three = (shares(count_kmers(codes, k)) for k in (1, 2, 3))
    counts = [
        *weighted_counts(codes, other, proteins.spans, CLASS[proteins.residues]),
        np.bincount(proteins.residues, minlength=20)[:20],
    ]
    odds = np.log(two / np.outer(one, one).ravel())
    return np.concatenate([one, odds, np.sqrt(np.concatenate([three, *map(shares, counts)]))])


def _end_composition(*strands: np.ndarray) -> np.ndarray:
    from .signature_kernels import shares
    from .window_kernels import count_kmers

    counts = [count_kmers(strand[:size], 2) for size in _END_STRETCHES for strand in strands]
    return np.sqrt(np.concatenate([*map(shares, counts)]))


def _layout(proteins: Proteins) -> tuple[list[float], bool]:
    size, coding = proteins.bases, proteins.spans[proteins.spans[:, 2] > 0]
    coding = coding if len(coding) else np.array([[0, 1, 1]])
    longest = coding[:, 1].max()
    first, length, _ = coding[coding[:, 1] >= 0.4 * longest].T
    tail = max(size - (first + 3 * length).max(), 0)
    lengths = np.log([size, longest, 10 + tail, 30 + first.min()])
    return [*lengths, min(3 * longest / size, 1)], tail >= 3
