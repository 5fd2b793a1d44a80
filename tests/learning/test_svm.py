import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import kmerspace as ks
from kmerspace.learning.predictions import Predictions
from tests.helpers import bases


def clouds(random, classes, size=40):
    """Class i is high in feature i. The features differ widely in scale."""
    truth = np.repeat(np.arange(classes), size)
    values = (random.normal(size=(len(truth), 8)) + 2 * np.eye(8)[truth]) * np.geomspace(
        1e-4, 10, 8
    )
    ids = [f"g{at:03}" for at in range(len(truth))]
    return pd.DataFrame(values, ids).add_prefix("f"), pd.Series(np.array(list("abcd"))[truth], ids)


@pytest.mark.parametrize("classes", [2, 4])
def test_equals_scikit_learn_with_scaling_inside_each_fold(classes, random):
    features, labels = clouds(random, classes)
    found = ks.cross_validate(features, labels)
    model, folds = make_pipeline(StandardScaler(), SVC(kernel="linear")), found.calls.fold
    options = {"X": features, "y": labels, "cv": PredefinedSplit(folds)}
    called = cross_val_predict(model, **options)
    decisions = cross_val_predict(model, **options, method="decision_function").reshape(
        len(labels), -1
    )
    assert found.calls.predicted.tolist() == list(called)
    np.testing.assert_allclose(found.decisions.iloc[:, -1], decisions[:, -1])
    assert (pd.crosstab(folds, labels) == 8).all(axis=None)

    scores = found.scores()
    assert scores.accuracy == metrics.accuracy_score(labels, called) < 1
    assert scores["MCC"] == pytest.approx(metrics.matthews_corrcoef(labels, called))
    expected = metrics.precision_recall_fscore_support(labels, called)[:3]
    np.testing.assert_allclose(found.by_class()[["precision", "recall", "F1"]].T, expected)
    np.testing.assert_array_equal(found.confusion(), metrics.confusion_matrix(labels, called))
    last = labels == labels.max()
    specificity = metrics.recall_score(~last, called != labels.max())
    auc = np.mean(
        [metrics.roc_auc_score(last[folds == f], decisions[folds == f, -1]) for f in range(1, 6)]
    )
    assert found.by_class().iloc[-1][["specificity", "AUC"]].tolist() == pytest.approx(
        [specificity, auc]
    )
    areas = np.trapezoid(found.roc(), found.roc().index, axis=0)
    assert areas.mean() == pytest.approx(scores["AUC"], abs=0.002)


@pytest.mark.parametrize("classes", [2, 4])
def test_weights_point_to_the_planted_features(classes, random):
    found = ks.cross_validate(*clouds(random, classes))
    planted = [f"f{at}" for at in range(classes)]
    assert found.weights.idxmax().tolist() == planted
    assert sorted(found.deciding_features(classes).index) == planted


def test_order_and_workers_change_nothing_and_the_seed_does(random):
    features, labels = clouds(random, 3)
    one = ks.cross_validate(features, labels, n_jobs=1)
    two = ks.cross_validate(features[::-1], labels.sample(frac=1, random_state=0), n_jobs=2)
    assert one.calls.equals(two.calls) and one.decisions.equals(two.decisions)
    assert not one.calls.fold.equals(ks.cross_validate(features, labels, seed=1).calls.fold)


def test_the_split_has_the_papers_sizes(random):
    found = ks.hold_out(*clouds(random, 2, 199))
    assert found.calls.label.value_counts().tolist() == [59, 59]
    assert ks.score_table({"x": found}).accuracy["x"] > 0.8


def test_random_labels_score_by_chance(random):
    tables = [pd.DataFrame(random.normal(size=(120, 200))) for _ in range(10)]
    calls = [ks.cross_validate(table, ["a", "b"] * 60).calls.correct for table in tables]
    assert np.mean(calls) == pytest.approx(0.5, abs=0.06)


def test_a_leak_through_n_is_found(random):
    text, labels = bases(random, 100), ["a", "b"] * 30
    leaky = [text + "N" * (random.integers(5) + 20 * (label == "b")) for label in labels]
    assert ks.ambiguity_baseline(leaky, labels).scores().accuracy == 1
    assert ks.ambiguity_baseline([text] * 60, labels).scores().accuracy == 0.5


def test_mcnemar():
    def model(correct):
        return Predictions(pd.DataFrame({"correct": [c == "y" for c in correct]}), pd.DataFrame())

    results = {"a": model("yyyyyynyn"), "b": model("nnnnnnyyn"), "same": model("yyyyyynyn")}
    table = ks.compare_models(results, "a")
    assert table.loc["b"].tolist() == pytest.approx([5 / 9, 6, 1, 2 * 8 / 2**7])
    assert table.p["same"] == 1
    with pytest.raises(ks.InputError, match="different genomes"):
        ks.compare_models(results | {"other": model("y")}, "a")


def test_unfit_labels_are_refused(random):
    features, labels = clouds(random, 2, 6)
    with pytest.raises(ks.InputError, match="two or more groups"):
        ks.cross_validate(features, ["a"] * 12)
    with pytest.raises(ks.InputError, match="'c' have fewer"):
        ks.cross_validate(features, ["c", *labels[1:]])
    with pytest.raises(ks.InputError, match="test_share"):
        ks.hold_out(features, labels, test_share=30)
