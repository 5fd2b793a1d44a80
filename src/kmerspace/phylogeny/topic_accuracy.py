"""The TopicContml paper's simulation study (its Tables 1 and 2), with our defaults beside it."""

from collections.abc import Iterable
from itertools import product

import pandas as pd
from scipy import stats
from skbio import TreeNode

from .. import simulate
from .._core import places
from .._core.cache import cached
from .._core.errors import InputError, check_choice
from .._core.limits import check_integer
from .._core.numbers import check_number
from .._core.parallel import run_tasks
from ..distances.shared_words import kmer_distances
from ..features.topics import LocusTopics, TopicSettings, topic_settings
from ..features.words import GAP_TREATMENTS
from ..sequences.loci import Loci
from ..trees.build import build_tree
from ..trees.compare import compare_trees
from ..trees.contml import fit_tree
from ..trees.newick import read_newick
from .topic_tree import as_shares, fit_loci

_METHODS = ("paper", "default", "k-mer distance")
_CELL = ["tips", "indel_rate", "gaps", "loci"]


def simulation_tree(tips: int) -> TreeNode:
    """The paper's tree of 7 or of 14 tips (its Figure 2)."""
    check_choice("number of tips:", str(tips), ("7", "14"))
    return read_newick(places.DATA / "trees" / f"topic-simulation-{tips}.nwk")


def topic_accuracy(
    *,
    tips: Iterable[int] = (7, 14),
    indel_rates: Iterable[float] = (0.02, 0.2),
    gaps: Iterable[str] = ("keep", "remove", "skip-words"),
    loci: Iterable[int] = (2, 5, 20),
    methods: Iterable[str] = _METHODS,
    replicates: int = 20,
    seed: int = 0,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Simulate loci of 1,000 bases on the paper's trees, and score each method in each cell.

    All methods and treatments of gaps see the same data, and the cells with fewer loci the first
    of them. ``close`` is the share of trees within RF 2 of the truth, between ``low`` and ``high``
    (Wilson's 95% interval). ``wrf`` is the mean weighted RF distance, give or take ``wrf_error``
    (95%). ``published`` and ``published_wrf`` are the paper's figures for its settings.
    """
    tips, indel_rates = sorted(set(tips)), sorted(set(indel_rates))
    gaps, methods = list(dict.fromkeys(gaps)), list(dict.fromkeys(methods))
    counts = sorted({check_integer("A number of loci", count, 1) for count in loci})
    if not (tips and indel_rates and gaps and methods and counts):
        raise InputError(
            "Give at least one tree, indel rate, treatment, method and number of loci."
        )
    for size, rate, treatment, method in product(tips, indel_rates, gaps, methods):
        simulation_tree(size)
        check_number("An indel rate", rate, 0, 10)
        check_choice("treatment of gaps", treatment, GAP_TREATMENTS)
        check_choice("method", method, _METHODS)
    first = check_integer("seed", seed, 0)
    seeds = range(first, first + check_integer("replicates", replicates, 1))
    trials = _trials(list(product(tips, indel_rates, seeds)), gaps, counts, methods, n_jobs)
    table = trials.groupby([*_CELL, "method"], sort=False).apply(_scores).reset_index()
    published = pd.read_csv(places.DATA / "published" / "topic-simulation.csv")
    table = table.merge(published.assign(method="paper"), "left", [*_CELL, "method"])
    names = "{} tips, indels {:g}, {}, {} loci: {}"
    cells = [names.format(*row) for row in table[[*_CELL, "method"]].itertuples(index=False)]
    return table.set_axis(pd.Index(cells, name="cell"))


def _scores(trials: pd.DataFrame) -> pd.Series:
    count, close = len(trials), int((trials.rf <= 2).sum())
    low, high = stats.binomtest(close, count).proportion_ci(method="wilson")
    error = stats.t.ppf(0.975, count - 1) * trials.wrf.sem()
    scores = {"close": close / count, "low": low, "high": high, "rf": trials.rf.mean()}
    return pd.Series(scores | {"wrf": trials.wrf.mean(), "wrf_error": error})


@cached
def _trials(
    datasets: list[tuple[int, float, int]],
    gaps: list[str],
    counts: list[int],
    methods: list[str],
    n_jobs: int | None,
) -> pd.DataFrame:
    tasks = [(*dataset, gaps, counts, methods) for dataset in datasets]
    is_long = len(tasks) * len(gaps) * counts[-1] > 500
    parts = run_tasks(_trial, tasks, n_jobs, "Simulations", processes=is_long)
    rows = [row for part in parts for row in part]
    return pd.DataFrame(rows, columns=[*_CELL, "method", "rf", "wrf"])


def _trial(
    tips: int, rate: float, seed: int, gaps: list[str], counts: list[int], methods: list[str]
) -> list[tuple[object, ...]]:
    truth = simulation_tree(tips)
    loci = simulate.loci(truth, counts[-1], indel_rate=rate, aligned=True, seed=seed)
    rows: list[tuple[object, ...]] = []
    for treatment, method in product(gaps, methods):
        for count, tree in _trees(loci, treatment, method, counts, seed).items():
            result = compare_trees(tree, truth)
            rows.append((tips, rate, treatment, count, method, result.rf, result.weighted_rf))
    return rows


def _trees(loci: Loci, gaps: str, method: str, counts: list[int], seed: int) -> dict[int, TreeNode]:
    """The tree of the first loci, for each count. Counts with the same settings share models."""
    fits: dict[TopicSettings, list[LocusTopics]] = {}
    trees = {}
    for count in reversed(counts):
        first = loci.subset(loci.names[:count])
        if method == "k-mer distance":
            trees[count] = build_tree(kmer_distances(first, gaps=gaps, n_jobs=1), "nj")
            continue
        settings = topic_settings(method, {"gaps": gaps}).sized(first)
        if settings not in fits:
            fits[settings] = fit_loci(first, settings, seed, 1)
        shares = as_shares(fits[settings][:count], loci.taxa, settings)
        trees[count] = fit_tree(shares, seed, None, 1, loci.taxa).tree
    return dict(sorted(trees.items()))
