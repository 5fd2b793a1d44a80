"""One form of a genome, whatever the order and the strands in which its contigs came."""

from dataclasses import dataclass

import numpy as np

from ..sequences.genomes import Genome
from .proteins import Proteins, find_proteins


@dataclass(frozen=True, eq=False)
class Arrangement:
    """For each contig of the coding form: its start there, its bounds as given, and its turning."""

    starts: np.ndarray
    bounds: np.ndarray
    turned: np.ndarray

    def as_given(self, low: int, high: int, strand: int) -> tuple[int, int, int]:
        """A half-open stretch of the coding form as bases of the input, counted from 1."""
        at = np.searchsorted(self.starts, low, side="right") - 1
        (start, end), low, high = self.bounds[at], low - self.starts[at], high - self.starts[at]
        if self.turned[at]:
            return int(end - high + 1), int(end - low), -strand
        return int(start + low + 1), int(start + high), strand


def coding_form(genome: Genome) -> tuple[Genome, Proteins, Arrangement]:
    """Each contig on its coding strand, the longest first; and the proteins of the whole."""
    contigs, proteins, turned = zip(*map(_coding_strand, genome.contigs), strict=True)
    order = sorted(
        range(len(contigs)), key=lambda at: (-len(contigs[at].codes), contigs[at].codes.tobytes())
    )
    form = Genome.from_contigs(genome.id, [contigs[at] for at in order])
    arrangement = Arrangement(form.bounds[:, 0], genome.bounds[order], np.array(turned)[order])
    return form, proteins[0] if len(order) == 1 else find_proteins(form), arrangement


def _coding_strand(codes: np.ndarray) -> tuple[Genome, Proteins, bool]:
    contig = Genome("", codes)
    proteins = find_proteins(contig)
    if proteins.lean <= 0:
        other = contig.reverse_complement()
        if proteins.lean < 0 or other.codes.tobytes() < codes.tobytes():
            return other, find_proteins(other), True
    return contig, proteins, False
