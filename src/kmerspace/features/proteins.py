"""The proteins that a genome may encode: its long stretches without a stop, in six frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ..sequences.alphabet import BREAK, reverse_complement
from ..sequences.genomes import Genome
from .genetic_codes import amino_acids

_SHORTEST_CODONS, _FEWEST_CODONS = 90, 30


@dataclass(frozen=True, eq=False)
class Proteins:
    """Residues end to end, and a row of (first base, codons, strand) for each protein.

    On strand -1, the first base counts along the reverse complement.
    """

    residues: np.ndarray
    spans: np.ndarray
    bases: int

    @classmethod
    def join(cls, parts: Sequence["Proteins"]) -> "Proteins":
        residues = np.concatenate([part.residues for part in parts])
        return cls(residues, np.concatenate([part.spans for part in parts]), parts[0].bases)

    def select(self, kept: np.ndarray) -> "Proteins":
        residues = self.residues[np.repeat(kept, self.spans[:, 1] + 1)]
        return Proteins(residues, self.spans[kept], self.bases)

    def locate(self, start: int, end: int) -> tuple[int, int, int]:
        """The bases, 0-based and half-open, and the strand of residues within one protein."""
        offsets = np.cumsum(self.spans[:, 1] + 1) - self.spans[:, 1] - 1
        at = np.searchsorted(offsets, start, side="right") - 1
        first, _, strand = self.spans[at]
        low, high = (int(first + 3 * (place - offsets[at])) for place in (start, end))
        return (low, high, 1) if strand > 0 else (self.bases - high, self.bases - low, -1)

    @cached_property
    def lean(self) -> int:
        """Positive if the long proteins lie on the forward strand, negative if on the reverse."""
        return int((self.spans[:, 1] ** 2 * self.spans[:, 2]).sum())

    def long_share(self, codons: float = 200) -> float:
        """The share of the bases that proteins of so many codons or more take up."""
        return 3 * self.spans[self.spans[:, 1] >= codons, 1].sum() / self.bases


@cache
def _table(code: int, through_stops: bool = False) -> np.ndarray:
    from .protein_kernels import AMINO_ACIDS, END, UNKNOWN

    stop = UNKNOWN if through_stops else END
    residues = [stop if one == "*" else AMINO_ACIDS.index(one) for one in amino_acids(code)[:64]]
    return np.array(residues, np.uint8)


def find_proteins(genome: Genome) -> Proteins:
    """Translate with the standard code, or with TGA as tryptophan if only that gives long genes.

    Mitoviruses, and the phages of some bacteria, use that code.
    """
    standard = _open_frames(genome, 1)
    if standard.long_share() > 0.6:
        return standard
    other = _open_frames(genome, 4)
    gain = other.spans[:, 1].max(initial=0) - 3 * standard.spans[:, 1].max(initial=0)
    return other if gain > 0 and other.long_share() > 0.5 else standard


def to_index(genome: Genome, proteins: Proteins) -> Proteins:
    """A reference's proteins, and the rest of it in one frame, read through its stops."""
    rest = genome.codes.copy()
    for first, codons, strand in proteins.spans:
        rest[::strand][first : first + 3 * codons] = BREAK
    rest.flags.writeable = False
    frames = _translate(rest, 1, _table(1, True), _FEWEST_CODONS)
    return Proteins.join([proteins, frames.select(frames.spans[:, 0] % 3 == 0)])


def to_search(genome: Genome, proteins: Proteins) -> Proteins:
    """A query's proteins or, if it has few, all six frames read through their stops.

    So a viroid, an untranslated region or a read with frame shifts still finds its relatives.
    """
    if proteins.long_share(min(150, proteins.bases / 5)) > 0.5:
        return proteins
    return _six_frames(genome, _table(1, True), 10)


def _open_frames(genome: Genome, code: int) -> Proteins:
    from .protein_kernels import unshadowed

    shortest = int(np.clip(len(genome.codes) // 10, _FEWEST_CODONS, _SHORTEST_CODONS))
    found = _six_frames(genome, _table(code), shortest)
    return found.select(unshadowed(found.spans, found.bases))


def _six_frames(genome: Genome, table: np.ndarray, shortest: int) -> Proteins:
    strands = ((genome.codes, 1), (reverse_complement(genome.codes), -1))
    return Proteins.join([_translate(*strand, table, shortest) for strand in strands])


def _translate(codes: np.ndarray, strand: int, table: np.ndarray, shortest: int) -> Proteins:
    from .protein_kernels import mask_repeats, translate_frames

    residues, places = translate_frames(codes, table, shortest)
    spans = np.column_stack([places, np.full(len(places), strand)])
    return Proteins(mask_repeats(residues), spans, len(codes))
