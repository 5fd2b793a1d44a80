"""Why a k-mer's count differs between genomes: the mutation behind it, and the gene."""

from collections import Counter
from collections.abc import Callable
from functools import cache

import edlib
import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from .._core.errors import InputError
from ..features.frames import FrameRule
from ..features.mutations import Mutation, genes_at, protein_changes
from ..features.reference_alignment import MOST_EDITS, ReferenceAlignment
from ..sequences import alphabet
from .feature_tables import check_table

_COLUMNS = ["copies", "start", "cause", "mutation", "gene", "protein", "carriers", "r"]


def explain_kmers(
    counts: pd.DataFrame, alignment: ReferenceAlignment, *, min_correlation: float = 0.7
) -> pd.DataFrame:
    """Place each k-mer on the reference, and name what best explains its counts.

    The candidates are the mutations that break a copy of the k-mer or help to make one and, at each
    copy, bases that were not sequenced. The one whose presence correlates best with the counts, in
    the direction that it would act, is the cause if it reaches ``min_correlation``. The default
    asks it to explain half of the variance. K-mers are read on the reference's strand.

    Returns
    -------
    A row per k-mer: its ``copies`` in the reference; the ``start`` (from 1) of the copy concerned;
    the ``cause`` (mutation, unsequenced or unexplained); the ``mutation``; its ``gene`` and the
    ``protein`` change; the number of ``carriers``; and the correlation ``r``, which is positive if
    the cause makes the k-mer. Without annotation, genes are the reference's reading frames.
    """
    if not isinstance(alignment, ReferenceAlignment):
        raise InputError("Mutations are named against a reference: see align_to_reference.")
    if not 0 < min_correlation <= 1:
        raise InputError(f"min_correlation must be above 0 and at most 1, not {min_correlation!r}.")
    counts = check_table(counts)
    rows = sorted((name, at) for at, name in enumerate(alignment.ids) if name in counts.index)
    if len(rows) < 2:
        raise InputError("The counts and the alignment share fewer than two genomes.")
    reference, genes = alignment.reference, FrameRule().genes(alignment.reference)
    search = _Search(alignment, [at for _, at in rows], min_correlation - 1e-9)
    protein = cache(lambda mutation: ", ".join(protein_changes(mutation, reference, genes)))
    table = []
    for kmer, values in counts.loc[[name for name, _ in rows]].items():
        word = alphabet.encode(str(kmer)).tobytes()
        copies, sites = search.sites(word)
        start, mutation, carriers, r = search.cause(word, copies, sites, values.to_numpy(float))
        row: dict[str, object] = {"copies": copies, "cause": "unexplained"}
        if start is not None:
            span = mutation[:2] if mutation else (start, start + len(word))
            names = dict.fromkeys(gene.name for gene in genes_at(genes, *span))
            row |= {"start": start + 1, "gene": ", ".join(names) or "non-coding"}
        if carriers:
            row |= {
                "cause": "mutation" if mutation else "unsequenced",
                "carriers": carriers,
                "r": r,
            }
        if mutation:
            row |= {"mutation": mutation.name(reference), "protein": protein(mutation)}
        table.append(row)
    kinds = {"start": "Int64", "carriers": "Int64", "r": float}
    return pd.DataFrame(table, counts.columns, _COLUMNS).astype(kinds).rename_axis("kmer")


def summarize_causes(causes: pd.DataFrame) -> pd.DataFrame:
    """A row per mutation of ``explain_kmers``, with the k-mers that it makes and breaks."""
    named = causes.assign(makes=causes.r > 0, breaks=causes.r < 0).groupby("mutation")
    table = named[["gene", "protein", "carriers"]].first().join(named[["makes", "breaks"]].sum())
    return table.sort_values("carriers", ascending=False, kind="stable")


class _Search:
    """The mutations and the unsequenced stretches of some rows of an alignment."""

    def __init__(self, alignment: ReferenceAlignment, rows: list[int], least: float) -> None:
        self.text, self.least = alignment.reference.codes.tobytes(), least
        self.unread = np.ascontiguousarray(alignment.codes[rows].T == alphabet.UNKNOWN)
        tally = Counter(mutation for row in rows for mutation in alignment.mutations[row])
        self.mutations = sorted(tally)
        self.carriers = np.array([tally[mutation] for mutation in self.mutations], int)
        numbers = {mutation: at for at, mutation in enumerate(self.mutations)}
        cells = [(numbers[m], at) for at, row in enumerate(rows) for m in alignment.mutations[row]]
        places = tuple(np.array(cells, int).reshape(-1, 2).T)
        self.present = csr_array((np.ones(len(cells)), places), (len(numbers), len(rows)))

    def sites(self, word: bytes) -> tuple[int, list[tuple[int, int]]]:
        """The number of exact copies; and their spans, or else those of the nearest matches."""
        found = edlib.align(word, self.text, "HW", "locations", int(MOST_EDITS * len(word)))
        spans = sorted({start: end + 1 for start, end in found["locations"]}.items())
        return len(spans) * (found["editDistance"] == 0), spans

    def cause(
        self, word: bytes, copies: int, sites: list[tuple[int, int]], counts: np.ndarray
    ) -> tuple[int | None, Mutation | None, int, float]:
        """The start of the copy concerned, the mutation if it is one, the carriers and r."""
        best = (sites[0][0] if len(sites) == 1 else None, None, 0, 0.0)
        if not np.ptp(counts):
            return best
        correlate = _correlator(counts)
        found: list[tuple[int | None, Mutation | None, int, float]] = [best]
        strengths = correlate(self.present @ counts, self.carriers)
        for at in np.flatnonzero(np.abs(strengths) >= self.least):
            start = self._acts_at(self.mutations[at], word, copies, sites, strengths[at] > 0)
            if start is not None:
                found.append((start, self.mutations[at], self.carriers[at], strengths[at]))
        for start, end in sites:
            absent = self.unread[start:end].any(axis=0)
            if (r := correlate(absent @ counts, absent.sum())) <= -self.least:
                found.append((start, None, absent.sum(), float(r)))
        return max(found, key=lambda candidate: round(abs(candidate[3]), 9))

    def _acts_at(
        self,
        mutation: Mutation,
        word: bytes,
        copies: int,
        sites: list[tuple[int, int]],
        makes: bool,
    ) -> int | None:
        """Where the mutation makes, or breaks, a copy of the word; None if it does not."""
        start, end, bases = mutation
        left, right = max(start - len(word) + 1, 0), end + len(word) - 1
        before, after = self.text[left:right], self.text[left:start] + bases + self.text[end:right]
        if makes and word in after:
            return left + after.index(word)
        if copies:
            return left + before.index(word) if not makes and word in before else None
        # The word needs several mutations, and any other change under it breaks it.
        return next((a for a, b in sites if a < end and start < b), None)


def _correlator(counts: np.ndarray) -> Callable[[np.ndarray, np.ndarray], np.ndarray]:
    """Pearson's r with traits that are present or absent, from the carriers' sum and number."""
    mean, spread, size = counts.mean(), counts.std(), len(counts)

    def correlate(total: np.ndarray, carriers: np.ndarray) -> np.ndarray:
        return (
            (total - carriers * mean)
            / spread
            / np.sqrt(np.maximum(carriers * (size - carriers), 1))
        )

    return correlate
