"""What a genome looks like apart from homology: composition, layout, ends and topology."""

from dataclasses import dataclass

import numpy as np

from .._core.parallel import blocks, run_tasks
from ..sequences import alphabet
from ..sequences.genomes import Genome, Genomes
from .curves import default_radii
from .proteins import Proteins, find_proteins

_END_BASES = 16


@dataclass(frozen=True, eq=False)
class Signatures:
    """One row per genome, read along its coding strand, so that both strands give the same."""

    proteins: list[Proteins]
    turned: np.ndarray
    """Whether the coding strand is the reverse of the one given."""
    known_bases: np.ndarray
    composition: np.ndarray
    """Shares of bases, 2-mers, 3-mers, codons and amino acids."""
    layout: np.ndarray
    """Length, longest protein and untranslated ends."""
    ends: np.ndarray
    """The first bases of each strand. The segments of a virus, and its relatives, share them."""
    curves: np.ndarray
    """Betti curves of 3-mers."""


def measure_signatures(genomes: Genomes, n_jobs: int | None) -> Signatures:
    parts = blocks((len(genome.codes) + 3000 for genome in genomes), 3e6)
    results = run_tasks(_block, [(list(genomes[part]),) for part in parts], n_jobs, "Signatures")
    proteins, *columns = zip(*(row for rows in results for row in rows), strict=True)
    return Signatures(list(proteins), *map(np.array, columns))


def _block(genomes: list[Genome]) -> list[tuple[object, ...]]:
    return [_signature(genome) for genome in genomes]


def _signature(genome: Genome) -> tuple[object, ...]:
    from .betti_kernels import linear_betti
    from .signature_kernels import weighted_codons
    from .window_kernels import count_kmers

    other = genome.reverse_complement()
    proteins = find_proteins(genome)
    lean = (proteins.spans[:, 1] ** 2 * proteins.spans[:, 2]).sum()
    turned = lean < 0 or (lean == 0 and other.codes.tobytes() < genome.codes.tobytes())
    if turned:
        genome, other = other, genome
        proteins = find_proteins(genome)

    def shares(counts: np.ndarray) -> np.ndarray:
        return (counts + 0.5) / (counts + 0.5).sum()

    one, two, three = (shares(count_kmers(genome.codes, k)) for k in (1, 2, 3))
    codons = shares(weighted_codons(genome.codes, other.codes, proteins.spans))
    residues = shares(np.bincount(proteins.residues, minlength=20)[:20])
    odds = np.log(two / np.outer(one, one).ravel())
    composition = np.concatenate([one, odds, np.sqrt(np.concatenate([three, codons, residues]))])

    size = len(genome.codes)
    coding = proteins.spans[proteins.spans[:, 2] > 0] if lean else np.array([[0, 1, 1]])
    longest = coding[:, 1].max()
    first, length, _ = coding[coding[:, 1] >= 0.4 * longest].T
    tail = max(size - (first + 3 * length).max(), 0)
    layout = [*np.log([size, longest, 10 + tail, 30 + first.min()]), min(3 * longest / size, 1)]

    ends = np.full((2, _END_BASES), alphabet.UNKNOWN, np.uint8)
    ends[:, :size] = genome.codes[:_END_BASES], other.codes[:_END_BASES]
    curves = linear_betti(genome.codes, genome.bounds, 3, default_radii(3))
    return proteins, turned, np.count_nonzero(genome.codes < 4), composition, layout, ends, curves
