"""The nearest-neighbour benchmarks of Hozumi and Wei (2024, section 2.2)."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from .._core.errors import InputError
from .._core.limits import check_integer
from ..distances.neighbours import Neighbours, id_order, nearest_neighbours
from ..distances.registry import METHODS
from ..sequences.genomes import GenomesLike, as_genomes
from ..sequences.labels import LabelsLike, match_labels

SCORES = ["accuracy", "balanced accuracy", "F1", "AUC", "recall", "precision"]

# Enough that five remain outside any test fold, unless the data are contrived.
_LISTED = 60


def leave_one_out(neighbours: Neighbours, labels: LabelsLike) -> pd.DataFrame:
    """Give each genome the label of its nearest neighbour; one row per genome."""
    truth = match_labels(labels, neighbours.ids)
    nearest = neighbours.positions[:, 0]
    calls = pd.DataFrame({"label": truth, "distance": neighbours.distances[:, 0]})
    calls["neighbour"] = np.where(nearest >= 0, truth.index[nearest], None)
    calls["predicted"] = np.where(nearest >= 0, truth.to_numpy()[nearest], None)
    return calls.assign(correct=calls.label == calls.predicted)


def accuracy_by_k(
    genomes: GenomesLike,
    labels: LabelsLike,
    methods: Iterable[str],
    ks: Iterable[int],
    **options: Any,
) -> pd.DataFrame:
    """Leave-one-out 1-NN accuracy with each k alone, for the methods that sum or vary small k."""
    genomes, ks = as_genomes(genomes), list(ks)
    columns = {
        method: {
            k: leave_one_out(
                nearest_neighbours(genomes, method, k=k, **options), labels
            ).correct.mean()
            for k in ks
            if k in METHODS[method].allowed
        }
        for method in methods
        if method not in ("fourier", "mash")
    }
    return pd.DataFrame(columns, pd.Index(ks, name="k"))


def confusions(calls: pd.DataFrame) -> pd.DataFrame:
    """Each pair of a true and a wrongly predicted label, most frequent first."""
    wrong = calls[~calls.correct].fillna({"predicted": "(none)"})
    pairs = wrong.groupby(["label", "predicted"]).size().rename("genomes").reset_index()
    pairs["share of label"] = pairs.genomes / pairs.label.map(calls.label.value_counts())
    return pairs.sort_values("genomes", ascending=False, kind="stable").set_index("label")


def cross_validate_neighbours(
    genomes: GenomesLike,
    labels: LabelsLike,
    method: str,
    *,
    voters: int = 5,
    smallest_group: int = 15,
    folds: int = 5,
    repeats: int = 30,
    seed: int = 0,
    **options: Any,
) -> pd.DataFrame:
    """Stratified cross-validation of a vote among the nearest neighbours; one row per fold.

    Groups with fewer than ``smallest_group`` genomes are left out. All scores but accuracy are
    means over groups, and AUC is one against the rest. A tied vote goes to the first group in
    alphabetical order, as in scikit-learn. ``options`` go to ``nearest_neighbours``.
    """
    genomes = as_genomes(genomes)
    labels = match_labels(labels, genomes).dropna()
    check_integer("smallest_group", smallest_group, check_integer("folds", folds, 2))
    labels = labels[labels.map(labels.value_counts()) >= smallest_group]
    if labels.nunique() < 2:
        raise InputError(f"Cross-validation needs two groups of {smallest_group} or more genomes.")
    labels = labels[sorted(labels.index, key=id_order)]
    truth = np.unique(labels.to_numpy(str), return_inverse=True)[1]
    count = _LISTED * -(-check_integer("voters", voters, 1) // 5)
    listed = nearest_neighbours(genomes[labels.index], method, count=count, **options).positions
    rows = {}
    for repeat in range(check_integer("repeats", repeats, 1)):
        splitter = StratifiedKFold(folds, shuffle=True, random_state=seed + repeat)
        for fold, (_, test) in enumerate(splitter.split(truth, truth)):
            is_training = np.ones(len(truth) + 1, bool)
            is_training[test] = is_training[-1] = False
            usable = is_training[listed[test]]
            row, rank = np.nonzero(usable & (usable.cumsum(axis=1) <= voters))
            votes = np.zeros((len(test), truth.max() + 1), int)
            np.add.at(votes, (row, truth[listed[test[row], rank]]), 1)
            rows[repeat, fold] = vote_scores(truth[test], votes)
    index = pd.MultiIndex.from_tuples(rows, names=["repeat", "fold"])
    return pd.DataFrame(list(rows.values()), index, SCORES)


def vote_scores(truth: np.ndarray, votes: np.ndarray) -> list[float]:
    """The six ``SCORES`` from whole votes per class, as scikit-learn gives them, but faster."""
    classes, levels = votes.shape[1], votes.max() + 1
    predicted = votes.argmax(axis=1)
    right = np.bincount(truth[truth == predicted], minlength=classes)
    present, called = (
        np.bincount(truth, minlength=classes),
        np.bincount(predicted, minlength=classes),
    )
    recall, precision = right / present, right / np.maximum(called, 1)
    cells = np.arange(classes) * levels + votes
    everyone, members = (
        np.bincount(chosen, minlength=classes * levels).reshape(classes, levels)
        for chosen in (cells.ravel(), cells[np.arange(len(truth)), truth])
    )
    others = everyone - members
    outranked = (members * (others.cumsum(axis=1) - others / 2)).sum(axis=1)
    auc = outranked / present / (len(truth) - present)
    f1 = 2 * right / (present + called)
    return [
        right.sum() / len(truth),
        recall.mean(),
        f1.mean(),
        auc.mean(),
        recall.mean(),
        precision.mean(),
    ]
