"""Differences from a reference, and their names in bases and in amino acids."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..sequences import alphabet
from ..sequences.genomes import Cds, Genome
from .frames import FrameRule, coding_positions, coding_sequence
from .genetic_codes import amino_acids


class Mutation(NamedTuple):
    """The letter codes ``bases`` take the place of the reference's ``[start:end]``."""

    start: int
    end: int
    bases: bytes

    @classmethod
    def between(cls, reference: bytes, start: int, end: int, bases: bytes) -> "Mutation":
        """The shortest, leftmost way to write a change, so that equal changes compare equal."""
        while bases and start < end and bases[-1] == reference[end - 1]:
            bases, end = bases[:-1], end - 1
        while bases and start < end and bases[0] == reference[start]:
            bases, start = bases[1:], start + 1
        if bool(bases) != (start < end):
            while start and reference[start - 1] == (bases[-1] if bases else reference[end - 1]):
                bases = bases[-1:] + bases[:-1]
                start, end = start - 1, end - 1
        return cls(start, end, bases)

    def name(self, reference: Genome) -> str:
        """Such as ``A23403G``, ``del21765-21770`` or ``ins22204GAGCCAGAA``; positions from 1."""
        old = alphabet.decode(reference.codes[self.start : self.end])
        new = alphabet.decode(np.frombuffer(self.bases, np.uint8))
        if old and new:
            return f"{old}{self.start + 1}{new}"
        if new:
            return f"ins{self.start}{new}"
        return f"del{self.end}" if len(old) == 1 else f"del{self.start + 1}-{self.end}"


def genes_at(genes: Iterable[Cds], start: int, end: int) -> list[Cds]:
    """The genes that overlap a span. An empty span, between two bases, must be inside."""
    return [gene for gene in genes if any(a < end and start < b for a, b, _ in gene.parts)]


def protein_changes(mutation: Mutation, reference: Genome, genes: Iterable[Cds]) -> list[str]:
    """What a mutation alone does to each gene, such as ``S:D614G``; ``F924F`` is silent."""
    changes = []
    for gene in genes_at(genes, mutation.start, mutation.end):
        positions = coding_positions(gene)
        start, end = mutation.start, max(mutation.end, mutation.start + 1)
        codons = np.unique(np.flatnonzero((positions >= start) & (positions < end)) // 3)
        growth = len(mutation.bases) - (mutation.end - mutation.start)
        if not len(codons):
            continue
        if growth:
            kind = "frameshift" if growth % 3 else "insertion" if growth > 0 else "deletion"
            changes.append(f"{gene.name}:{kind} at codon {codons[0] + 1}")
            continue
        mutant = reference.codes.copy()
        mutant[start:end] = np.frombuffer(mutation.bases, np.uint8)
        code = FrameRule().code_of(reference, gene)
        old, new = (_translate(coding_sequence(c, gene), code) for c in (reference.codes, mutant))
        changes += [f"{gene.name}:{old[at]}{at + 1}{new[at]}" for at in codons]
    return list(dict.fromkeys(changes))


def _translate(bases: np.ndarray, code: int) -> np.ndarray:
    from .frame_kernels import codons_at

    return np.array(list(amino_acids(code)))[codons_at(bases)[::3]]
