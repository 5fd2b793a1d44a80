"""Which reference genomes encode proteins like a query's."""

from collections.abc import Sequence

import numpy as np

from .._core.limits import check_integer, require_memory
from .._core.parallel import run_tasks
from .proteins import Proteins

_ALIGNED = 20

HIT = np.dtype(
    [
        (name, np.int64)
        for name in (
            *("genome", "total", "covered", "identical", "compared", "best"),
            *("query_start", "query_end", "target_start", "target_end"),
        )
    ]
)
"""A query against one reference genome; ``homology_kernels.score_targets`` explains the fields."""


class ProteinIndex:
    """The proteins of reference genomes, indexed by spaced seeds. It takes 18 bytes a residue."""

    def __init__(self, proteins: Sequence[Proteins], n_jobs: int | None = None) -> None:
        from .homology_kernels import BITS
        from .protein_kernels import MARGIN, SEED_COUNT, SHAPES, index_seeds

        self.offsets = MARGIN + np.cumsum([0, *(len(one.residues) for one in proteins)])
        size = check_integer("The number of reference residues", self.offsets[-1], 0, 4 * 10**9)
        require_memory(28 * size, f"An index of {size:,} residues", "Take a smaller reference.")
        self.residues = _with_margins([one.residues for one in proteins])
        self.bits = BITS[self.residues]
        self.starts = np.empty((len(SHAPES), SEED_COUNT + 2), np.uint32)
        self.places = np.empty((len(SHAPES), len(self.residues)), np.uint32)
        tasks = [(self.residues, shape) for shape in range(len(SHAPES))]
        for shape, index in enumerate(run_tasks(index_seeds, tasks, n_jobs, "Indexing")):
            self.starts[shape], self.places[shape] = index

    def search(self, query: Proteins, masks: Sequence[np.ndarray]) -> list[np.ndarray]:
        """For each mask of allowed genomes, the ``HIT``s of the most promising, best first.

        Places count residues within each genome's proteins.
        """
        from .homology_kernels import score_targets, ungapped_matches
        from .protein_kernels import MARGIN

        residues = _with_margins([query.residues])
        matches = ungapped_matches(residues, self.residues, self.bits, self.starts, self.places)
        owners = np.searchsorted(self.offsets, matches[:, 2], side="right") - 1
        order = np.argsort(owners << 32 | (2**31 - matches[:, 0]), kind="stable")
        owners, matches = owners[order], matches[order]
        rough = score_targets(residues, self.residues, owners, matches, False)
        ranked = rough[np.argsort(-rough[:, 1], kind="stable"), 0]
        shortlists = np.zeros((len(masks), len(self.offsets)), bool)
        for shortlist, mask in zip(shortlists, masks, strict=True):
            shortlist[ranked[mask[ranked]][:_ALIGNED]] = True
        chosen = shortlists[:, owners].any(axis=0)
        rows = score_targets(residues, self.residues, owners[chosen], matches[chosen], True)
        rows[:, 6:8] -= MARGIN
        rows[:, 8:10] -= self.offsets[rows[:, :1]]
        hits = rows[np.argsort(-rows[:, 1], kind="stable")].view(HIT).ravel()
        return [hits[shortlist[hits["genome"]]] for shortlist in shortlists]


def _with_margins(parts: list[np.ndarray]) -> np.ndarray:
    from .protein_kernels import END, MARGIN

    margin = np.full(MARGIN, END, np.uint8)
    return np.concatenate([margin, *parts, margin])
