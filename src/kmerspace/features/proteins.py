"""The proteins that a genome may encode: its long stretches without a stop, in six frames."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..sequences.alphabet import reverse_complement
from ..sequences.genomes import Genome
from .genetic_codes import amino_acids

_SHORTEST_CODONS = 90


@dataclass(frozen=True, eq=False)
class Proteins:
    """Residues end to end, and a row of (first base, codons, strand) for each protein.

    On strand -1, the first base counts along the reverse complement.
    """

    residues: np.ndarray
    spans: np.ndarray
    bases: int

    def locate(self, start: int, end: int, turned: bool = False) -> tuple[int, int, int]:
        """The bases, counted from 1, and the strand of residues that lie within one protein.

        ``turned`` gives them for the reverse complement of the genome that was translated.
        """
        offsets = np.cumsum(self.spans[:, 1] + 1) - self.spans[:, 1] - 1
        at = np.searchsorted(offsets, start, side="right") - 1
        first, _, strand = self.spans[at]
        strand = -strand if turned else strand
        low, high = (int(first + 3 * (place - offsets[at])) for place in (start, end))
        return (low + 1, high, 1) if strand > 0 else (self.bases - high + 1, self.bases - low, -1)


@cache
def _table(code: int) -> np.ndarray:
    from .protein_kernels import AMINO_ACIDS, END

    residues = [END if one == "*" else AMINO_ACIDS.index(one) for one in amino_acids(code)[:64]]
    return np.array(residues, np.uint8)


def find_proteins(genome: Genome) -> Proteins:
    """Translate with the standard code, or with TGA as tryptophan if only that gives long genes.

    Mitoviruses, and the phages of some bacteria, use that code.
    """
    standard = _translate(genome, 1)
    if _long_codons(standard) * 3 > 0.6 * len(genome.codes):
        return standard
    other = _translate(genome, 4)
    gain = other.spans[:, 1].max(initial=0) - 3 * standard.spans[:, 1].max(initial=0)
    return other if gain > 0 and _long_codons(other) * 3 > 0.5 * len(genome.codes) else standard


def _long_codons(proteins: Proteins) -> int:
    return proteins.spans[proteins.spans[:, 1] >= 200, 1].sum()


def _translate(genome: Genome, code: int) -> Proteins:
    from .protein_kernels import mask_repeats, translate_frames, unshadowed

    shortest = int(np.clip(len(genome.codes) // 10, 30, _SHORTEST_CODONS))
    residues, spans = [], []
    for strand, codes in ((1, genome.codes), (-1, reverse_complement(genome.codes))):
        found, places = translate_frames(codes, _table(code), shortest)
        residues.append(found)
        spans.append(np.column_stack([places, np.full(len(places), strand)]))
    places = np.concatenate(spans)
    kept = unshadowed(places, len(genome.codes))
    chosen = np.concatenate(residues)[np.repeat(kept, places[:, 1] + 1)]
    return Proteins(mask_repeats(chosen), places[kept], len(genome.codes))
