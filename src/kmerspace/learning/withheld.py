"""Harder tests of naming: relatives withheld from the reference, and fragments as queries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from .._core.cache import cached
from .._core.limits import check_integer
from ..distances.neighbours import distances_to, id_order
from ..sequences.genomes import Genome, Genomes, GenomesLike, as_genomes
from ..sequences.labels import match_labels
from .classifier import GenomeClassifier

ORDINARY = "nothing withheld"
_WITHHELD = {"virus withheld": "name", "genus withheld": "genus", "family withheld": "group"}


@dataclass(frozen=True)
class Tests:
    """Which reference genomes each test hides from a query.

    The table has the column ``group`` and, optionally, ``genus`` and ``name`` (of the virus).
    """

    table: pd.DataFrame
    numbers: dict[str, dict[str, int]]
    references: dict[str, np.ndarray]

    @classmethod
    def of(cls, table: pd.DataFrame, reference_ids: Sequence[str]) -> "Tests":
        keys = {ORDINARY: table.index.to_series()}
        keys |= {test: table[column] for test, column in _WITHHELD.items() if column in table}
        numbers = {test: pd.Series(pd.factorize(key)[0], table.index) for test, key in keys.items()}
        references = {test: one[list(reference_ids)].to_numpy() for test, one in numbers.items()}
        return cls(table, {test: one.to_dict() for test, one in numbers.items()}, references)

    def __call__(self, query: str) -> list[np.ndarray]:
        masks = [
            (others != self.numbers[test][query]) | (others < 0)
            for test, others in self.references.items()
        ]
        return [mask if mask.any() else ~mask for mask in masks]

    def counted(self, test: str) -> pd.Series:
        """The genus test counts queries with a named genus whose family has another."""
        if test != "genus withheld":
            return pd.Series(True, self.table.index)
        return self.table.genus.notna() & (
            self.table.groupby("group").genus.transform("nunique") > 1
        )


_Batch = tuple[Genomes, list[str], Tests | None]
"""Queries, the names of their tests, and what those hide."""


def split_queries(genomes: Genomes, seed: int) -> tuple[Genomes, Genomes]:
    """A random quarter as queries, and the rest as the reference."""
    shuffled = np.random.default_rng(seed).permutation(sorted(genomes.ids, key=id_order)).tolist()
    count = max(len(genomes) // 4, 1)
    return genomes[shuffled[:count]], genomes[shuffled[count:]]


def fragments_of(genomes: Genomes, length: int, seed: int) -> list[Genome]:
    """A random stretch of each genome that is longer than ``length``."""
    random, pieces = np.random.default_rng([seed, length]), []
    for genome in genomes:
        contig = max(genome.contigs, key=len)
        if len(contig) > length:
            start = random.integers(len(contig) - length + 1)
            pieces.append(replace(genome, codes=contig[start : start + length], cds=()))
    return pieces


def classifier_leave_one_out(
    genomes: GenomesLike, labels: pd.Series, *, n_jobs: int | None = None
) -> pd.DataFrame:
    """As ``leave_one_out``, with ``GenomeClassifier`` in place of the nearest neighbour."""
    genomes = as_genomes(genomes)
    truth = match_labels(labels, genomes).dropna()
    calls = _leave_one_out(genomes[truth.index], truth.tolist(), n_jobs).set_axis(truth.index)
    return calls.assign(label=truth, correct=calls.predicted == truth)


@cached
def _leave_one_out(genomes: Genomes, labels: list[Any], n_jobs: int | None) -> pd.DataFrame:
    model = GenomeClassifier(n_jobs=n_jobs).fit(genomes, labels)
    ids = model.labels_.index
    rows = [
        row
        for (row,) in model.calls(genomes, lambda name: [np.arange(len(ids)) != ids.get_loc(name)])
    ]
    return pd.DataFrame(rows)[["family", "confidence", "neighbour"]].rename(
        columns={"family": "predicted"}
    )


def withheld_tests(
    genomes: GenomesLike,
    labels: pd.DataFrame,
    *,
    baselines: Iterable[str] = ("topology",),
    fragments: Iterable[int] = (500, 1000, 3000),
    splits: int = 1,
    seed: int = 0,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Name a random quarter of the genomes from the rest; a row per split, method, test and query.

    ``labels`` has the column ``group``. With ``genus`` and ``name`` (of the virus, shared by its
    segments), those are withheld in turn too. ``baselines`` are distances, used as 1-NN.
    """
    genomes = as_genomes(genomes)
    table = match_labels(labels, genomes).filter(_WITHHELD.values()).dropna(subset="group")
    check_integer("The number of labelled genomes", len(table), 2)
    sizes = [check_integer("A fragment's length", size, 30) for size in fragments]
    parts = {
        split: _one_split(
            genomes[table.index], table.to_dict(), list(baselines), sizes, seed + split, n_jobs
        )
        for split in range(check_integer("splits", splits, 1))
    }
    return pd.concat(parts, names=["split", None]).reset_index("split").reset_index(drop=True)


@cached
def _one_split(
    genomes: Genomes,
    columns: dict[str, Any],
    baselines: list[str],
    sizes: list[int],
    seed: int,
    n_jobs: int | None,
) -> pd.DataFrame:
    table = pd.DataFrame(columns)
    queries, reference = split_queries(genomes, seed)
    model = GenomeClassifier(n_jobs=n_jobs).fit(reference, table.loc[reference.ids])
    tests = Tests.of(table, model.reference_.genomes.ids)
    batches: list[_Batch] = [(queries, list(tests.numbers), tests)]
    for size in sizes:
        if pieces := fragments_of(queries, size, seed):
            batches.append((Genomes(pieces), [f"{size:,} bases"], None))
    rows = [
        {"method": "classifier", "test": test, "id": name} | call
        for batch, names, masks in batches
        for name, calls in zip(batch.ids, model.calls(batch, masks), strict=True)
        for test, call in zip(names, calls, strict=True)
    ]
    for method in baselines:
        rows += _nearest_calls(method, batches, model, n_jobs)
    kept = [
        "method",
        "test",
        "id",
        "family",
        "confidence",
        "genus",
        "genus_confidence",
        "novelty",
        "basis",
    ]
    calls = pd.DataFrame(rows, columns=kept)
    calls["correct"] = calls.family.to_numpy() == table.group[calls.id].to_numpy()
    if "genus" in table:
        counted = tests.counted("genus withheld")[calls.id].to_numpy()
        calls = calls[counted | (calls.test != "genus withheld")]
    return calls


def _nearest_calls(
    method: str, batches: list[_Batch], model: GenomeClassifier, n_jobs: int | None
) -> Iterator[dict[str, Any]]:
    """The same tests for a distance's nearest neighbour, whose distance stands for novelty."""
    queries = {
        str(at): query for at, query in enumerate(q for batch, _, _ in batches for q in batch)
    }
    rows = iter(distances_to(queries, model.reference_.genomes, method, n_jobs=n_jobs).to_numpy())
    families = model.labels_.family.to_numpy()
    for batch, tests, masks in batches:
        for name, apart in zip(batch.ids, rows, strict=False):
            options = [np.where(mask, apart, np.inf) for mask in masks(name)] if masks else [apart]
            for test, allowed in zip(tests, options, strict=True):
                call = {"family": families[allowed.argmin()], "novelty": allowed.min()}
                yield {"method": method, "test": test, "id": name} | call


def withheld_scores(calls: pd.DataFrame, *, sure: float = 0.9) -> pd.DataFrame:
    """Per method and test: accuracy, the share of answers that are ``sure``, and their accuracy.

    With the family withheld no answer is right; ``novelty AUC`` says how well those queries are
    told from ordinary ones.
    """
    rows = {}
    for (method, test), part in calls.groupby(["method", "test"], sort=False):
        row = {
            "queries": len(part),
            "errors": (~part.correct).sum(),
            "accuracy": part.correct.mean(),
        }
        if part.confidence.notna().any():
            is_sure = part.confidence >= sure
            row |= {"sure": is_sure.mean(), "accuracy when sure": part.correct[is_sure].mean()}
        if test == "family withheld":
            both = calls[(calls.method == method) & calls.test.isin([ORDINARY, test])]
            row["novelty AUC"] = roc_auc_score(both.test == test, both.novelty)
        rows[method, test] = row
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(["method", "test"])
