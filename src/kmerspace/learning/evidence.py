"""Everything that a reference says about a query, before it is weighed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .._core.parallel import blocks, run_tasks
from ..distances.terms import count_euclidean, euclidean
from ..features.coding_form import Arrangement
from ..features.homology import ProteinIndex
from ..features.proteins import Proteins, to_index, to_search
from ..features.signatures import Signatures, measure_signatures
from ..sequences.genomes import Genome, Genomes

# Karlin and Altschul's constants for BLOSUM62 with gaps at 11 + length.
_LAMBDA, _K = 0.267, 0.041

Masks = Callable[[str], Sequence[np.ndarray]]
"""For a query's id, one or more masks of the reference genomes that it may see."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """One query against the reference. Arrays have an entry per reference genome."""

    translation: Proteins
    arrangement: Arrangement
    protein_residues: int
    known_bases: int
    allowed: np.ndarray
    hits: np.ndarray
    significance: np.ndarray
    """-ln E of each hit."""
    composition: np.ndarray
    """Squared distance between unit vectors of composition: 0 to 4."""
    layout: np.ndarray
    ends: np.ndarray
    end_composition: np.ndarray
    """Cosine of the ends' composition; 0 if the query looks like a fragment."""
    unlikeness: np.ndarray
    """Composition, layout, ends and topology in one number."""


class Reference:
    """Reference genomes, measured and indexed.

    ``space`` holds the fixed centres and scales of composition and layout. They do not come from
    the reference, so a distance means the same in a reference of ten genomes or of ten thousand.
    """

    def __init__(
        self, genomes: Genomes, space: Mapping[str, np.ndarray], n_jobs: int | None
    ) -> None:
        self.genomes, self.space = genomes, space
        self.signatures = own = measure_signatures(genomes, to_index, n_jobs)
        self.index = ProteinIndex(own.translations, n_jobs)
        # The centre alone moves towards the reference's, as that grows.
        self.centre = (own.composition.sum(axis=0) + 200 * space["centre"]) / (len(genomes) + 200)
        self.composition, self.end_composition, self.layout = self.vectors(own)
        self.curves = _compact(own.curves)
        self.ends = np.ascontiguousarray(own.ends.transpose(1, 2, 0))

    def vectors(self, signatures: Signatures) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        space = self.space
        return (
            _unit(signatures.composition - self.centre, space["whiten"]),
            _unit(signatures.end_composition - space["end_centre"], space["end_whiten"]),
            signatures.layout / space["layout_scale"],
        )

    def map(
        self,
        weigh: Callable[[Evidence], object],
        queries: Genomes,
        masks: Masks | None,
        n_jobs: int | None,
    ) -> Iterator[list]:
        """For each query, ``weigh`` of its evidence under each mask."""
        parts = blocks((len(query.codes) + 4000 for query in queries), 3e5)
        tasks = [(weigh, list(queries[part]), masks) for part in parts]
        for rows in run_tasks(self._block, tasks, n_jobs, "Searching"):
            yield from rows

    def _block(
        self, weigh: Callable[[Evidence], object], queries: list[Genome], masks: Masks | None
    ) -> list[list]:
        from ..features.signature_kernels import shared_ends

        signatures = measure_signatures(Genomes(queries), to_search, 1)
        composition, tips, layout = self.vectors(signatures)
        tips = (1 - euclidean(tips, self.end_composition) ** 2 / 2) * signatures.is_closed[:, None]
        composition = euclidean(composition, self.composition) ** 2
        curves = _compact(signatures.curves)
        kind = np.result_type(curves, self.curves)
        topology = count_euclidean(curves.astype(kind), self.curves.astype(kind, copy=False))
        # Betti numbers grow with length, and their noise with its root.
        topology = np.log(topology / np.exp(signatures.layout[:, :1] / 2) + 0.5)
        layout = euclidean(layout, self.layout) ** 2
        unlikeness = composition - 0.5 * tips + 0.04 * layout + 0.3 * topology
        rows = []
        for at, query in enumerate(queries):
            proteins = signatures.translations[at]
            allowed = masks(query.id) if masks else [np.ones(len(self.genomes), bool)]
            ends = shared_ends(signatures.ends[at], self.ends)
            chance = np.log(
                _K * max(len(proteins.residues), 1) * max(len(self.index.residues), 1e6)
            )
            own = (proteins, signatures.arrangements[at])
            sizes = (signatures.protein_residues[at], signatures.known_bases[at])
            shared = (composition[at], layout[at], ends, tips[at], unlikeness[at] - 0.05 * ends)
            rows.append(
                [
                    weigh(
                        Evidence(
                            *own, *sizes, mask, hits, _LAMBDA * hits["total"] - chance, *shared
                        )
                    )
                    for mask, hits in zip(
                        allowed, self.index.search(proteins, allowed), strict=True
                    )
                ]
            )
        return rows


def _unit(rows: np.ndarray, whiten: np.ndarray) -> np.ndarray:
    # einsum, unlike BLAS, gives a row the same digits whatever rows come with it.
    white = np.einsum("gi,ij->gj", rows, whiten)
    return white / np.sqrt((white**2).sum(axis=1, keepdims=True))


def _compact(curves: np.ndarray) -> np.ndarray:
    return curves.astype(np.int16) if curves.max() < 2**15 else curves
