import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier

import kmerspace as ks
from kmerspace.distances.neighbours import id_order
from tests.helpers import bases


def test_cross_validation_equals_scikit_learn(random):
    ids = sorted((f"g{at}" for at in range(90)), key=id_order)
    truth = random.integers(0, 4, 90)
    genomes = {
        i: bases(random, 200, np.roll([0.3, 0.25, 0.25, 0.2], t))
        for i, t in zip(ids, truth, strict=True)
    }
    ours = ks.cross_validate_neighbours(genomes, truth, "topology", repeats=1, smallest_group=5)
    matrix = ks.distance_matrix(genomes).data
    for fold, (train, test) in enumerate(
        StratifiedKFold(5, shuffle=True, random_state=0).split(truth, truth)
    ):
        model = KNeighborsClassifier(5, metric="precomputed").fit(
            matrix[train][:, train], truth[train]
        )
        shares = model.predict_proba(matrix[test][:, train])
        pair = truth[test], shares.argmax(axis=1)
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(
            *pair, average="macro", zero_division=0
        )
        auc = metrics.roc_auc_score(truth[test], shares, multi_class="ovr")
        expected = [
            metrics.accuracy_score(*pair),
            metrics.balanced_accuracy_score(*pair),
            f1,
            auc,
            recall,
            precision,
        ]
        assert ours.iloc[fold].tolist() == pytest.approx(expected)


def test_ties_do_not_leak_the_file_order(random):
    unrelated = {f"g{at}": bases(random, 60) for at in range(20)}
    labels = pd.Series(["x"] * 10 + ["y"] * 10, list(unrelated))
    forward, backward = (
        ks.leave_one_out(ks.nearest_neighbours(genomes, "mash"), labels).sort_index()
        for genomes in (unrelated, dict(reversed(unrelated.items())))
    )
    assert forward.equals(backward)
    assert ks.confusions(forward).genomes.sum() == (~forward.correct).sum() > 0
