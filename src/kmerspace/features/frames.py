"""Where a genome's codons are: in annotated genes, or in the reading frames that it shows."""

from dataclasses import dataclass
from statistics import mode

import numpy as np

from .._core.errors import InputError, check_choice
from .._core.limits import check_integer
from ..sequences import alphabet
from ..sequences.genomes import Cds, Genome
from .genetic_codes import STANDARD, check_code, stop_codons

FRAMES = ("auto", "annotated", "orfs", "zero")


@dataclass(frozen=True)
class FrameRule:
    """How codons are found. ``rscu`` describes the options."""

    frame: str = "auto"
    code: int | None = None
    min_codons: int = 100

    def __post_init__(self) -> None:
        check_choice("frame", self.frame, FRAMES)
        check_integer("min_codons", self.min_codons, 1, 2**31)
        if self.code is not None:
            check_code(self.code)

    def uses_annotation(self, genome: Genome) -> bool:
        if self.frame == "annotated" and not genome.cds:
            raise InputError(
                f"{genome.id!r} has no annotated CDS. Read it from GenBank, or use frame='auto'."
            )
        return self.frame in ("auto", "annotated") and bool(genome.cds)

    def code_of(self, genome: Genome, gene: Cds | None = None) -> int:
        """The caller's code; else the gene's or, outside genes, the genome's usual one."""
        if self.code is not None:
            return int(self.code)
        named = sorted(one.table or STANDARD for one in ([gene] if gene else genome.cds))
        return check_code(mode(named), f" in {genome.id!r}") if named else STANDARD

    def frames(self, codons: np.ndarray, code: int) -> np.ndarray:
        """(Start, end, strand) of each frame of a contig, given its codon at every position."""
        from .frame_kernels import is_open, long_frames

        if self.frame == "zero" or (self.frame == "auto" and is_open(codons, stop_codons(code))):
            return np.array([[0, -(-len(codons) // 3) * 3, 1]])
        return long_frames(codons, stop_codons(code), int(self.min_codons))

    def genes(self, genome: Genome) -> list[Cds]:
        """The annotated genes, or else the frames found, each named by its place."""
        from .frame_kernels import codons_at

        if self.uses_annotation(genome):
            return list(genome.cds)
        found = []
        for offset, end in genome.bounds.tolist():
            frames = self.frames(codons_at(genome.codes[offset:end]), self.code_of(genome))
            found += [(a + offset, b + offset, strand) for a, b, strand in frames.tolist()]
        return [Cds(f"frame {a + 1}-{b}", ((a, b, strand),)) for a, b, strand in sorted(found)]


def coding_positions(gene: Cds) -> np.ndarray:
    """The position in the genome of each base of ``coding_sequence``."""
    positions = np.concatenate([np.arange(a, b)[::strand] for a, b, strand in gene.parts])
    return _whole_codons(positions, gene)


def coding_sequence(codes: np.ndarray, gene: Cds) -> np.ndarray:
    """A gene's whole codons, spliced and in reading order."""
    parts = [
        codes[a:b] if strand > 0 else alphabet.reverse_complement(codes[a:b])
        for a, b, strand in gene.parts
    ]
    return _whole_codons(np.concatenate(parts), gene)


def _whole_codons(values: np.ndarray, gene: Cds) -> np.ndarray:
    values = values[gene.skip :]
    return values[: len(values) // 3 * 3]
