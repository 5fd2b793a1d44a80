"""Linear support vector machines on a table of features, tested on held-out genomes."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from .._core.errors import InputError, some
from .._core.limits import check_integer
from .._core.parallel import run_tasks
from ..sequences.genomes import GenomesLike, as_genomes
from ..sequences.labels import LabelsLike, match_labels
from .feature_tables import check_table
from .predictions import Predictions


def linear_svm(*, scale: bool = True, cost: float = 1.0) -> Pipeline:
    """A linear SVM, one class against one, after standardizing each feature on the training data.

    ``cost`` is the SVM's C. Without scaling, frequencies that differ in the fourth decimal place
    cannot pay for a margin, and the SVM hardly learns.
    """
    if not (isinstance(cost, int | float) and 0 < cost < np.inf):
        raise InputError(f"cost must be a number above 0, not {cost!r}.")
    return make_pipeline(*[StandardScaler()] * bool(scale), SVC(kernel="linear", C=cost))


def cross_validate(
    features: pd.DataFrame,
    labels: LabelsLike,
    model: Any = None,
    *,
    folds: int = 5,
    seed: int = 0,
    n_jobs: int | None = None,
) -> Predictions:
    """Predict each genome by a model that was trained, scaling included, on the other folds.

    Folds are stratified, and depend only on the ids, the labels and the seed. ``model`` is any
    scikit-learn classifier; the default is ``linear_svm()``. Call ``drop_duplicates`` on the
    genomes first: a copy in the training folds gives the answer away.
    """
    features, truth = _prepare(features, labels, check_integer("folds", folds, 2), seed)
    tests = [
        test
        for _, test in StratifiedKFold(folds, shuffle=True, random_state=seed).split(truth, truth)
    ]
    return _evaluate(features, truth, model, tests, n_jobs)


def hold_out(
    features: pd.DataFrame,
    labels: LabelsLike,
    model: Any = None,
    *,
    test_share: float = 0.3,
    seed: int = 0,
) -> Predictions:
    """Like ``cross_validate``, with one split that tests a share of each class, rounded down."""
    if not 0 < test_share < 1:
        raise InputError(f"test_share must be between 0 and 1, not {test_share!r}.")
    features, truth = _prepare(features, labels, 2, seed)
    random, test = np.random.default_rng(seed), []
    for name in np.unique(truth):
        members = random.permutation(np.flatnonzero(truth == name))
        test += list(members[: np.clip(int(test_share * len(members) + 1e-9), 1, len(members) - 1)])
    return _evaluate(features, truth, model, [np.sort(test)], 1)


def ambiguity_baseline(
    genomes: GenomesLike, labels: LabelsLike, *, folds: int = 5, seed: int = 0
) -> Predictions:
    """Cross-validate a small decision tree that sees only how many letters are ambiguous.

    That number tells of the sequencing and not of the organism, so accuracy above chance means that
    labels are tied to laboratories or protocols.
    """
    genomes = as_genomes(genomes)
    summary = genomes.summary()
    amounts = (summary.ambiguous * summary.length).round().to_frame("ambiguous letters")
    model = DecisionTreeClassifier(min_samples_leaf=10, random_state=0)
    return cross_validate(amounts, match_labels(labels, genomes), model, folds=folds, seed=seed)


def _prepare(
    features: pd.DataFrame, labels: LabelsLike, smallest: int, seed: int
) -> tuple[pd.DataFrame, np.ndarray]:
    check_integer("seed", seed, 0, 2**32 - 1)
    features = check_table(features)
    truth = match_labels(labels, features.index).dropna().astype(str).sort_index()
    sizes = truth.value_counts()
    if len(sizes) < 2:
        raise InputError(
            f"A classifier needs two or more groups, and got only {some(sizes.index)}."
        )
    if len(small := sizes.index[sizes < smallest]):
        raise InputError(f"Each group needs {smallest} or more genomes; {some(small)} have fewer.")
    return features.loc[truth.index], truth.to_numpy(str)


def _evaluate(
    features: pd.DataFrame, truth: np.ndarray, model: Any, tests: list[Any], n_jobs: int | None
) -> Predictions:
    model = linear_svm() if model is None else model
    classes, numbers = np.unique(truth, return_inverse=True)
    values = features.to_numpy(float)
    tasks = [(clone(model), values, numbers, test) for test in tests]
    called, decisions, weights = zip(*run_tasks(_fold, tasks, n_jobs, "Folds"), strict=True)
    tested = np.concatenate(tests)
    columns = {
        "fold": np.repeat(np.arange(len(tests)) + 1, list(map(len, tests))),
        "label": truth[tested],
        "predicted": classes[np.concatenate(called)],
    }
    calls = pd.DataFrame(columns, features.index[tested]).sort_index()
    names = pd.Index(classes, name="class")
    return Predictions(
        calls.assign(correct=calls.label == calls.predicted),
        pd.DataFrame(np.concatenate(decisions), features.index[tested], names).sort_index(),
        None
        if weights[0] is None
        else pd.DataFrame(np.mean(weights, axis=0).T, features.columns.rename("feature"), names),
    )


def _fold(
    model: Any, values: np.ndarray, truth: np.ndarray, test: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
    model.fit(np.delete(values, test, axis=0), np.delete(truth, test))
    decide = getattr(model, "decision_function", None) or model.predict_proba
    decisions = decide(values[test])
    if decisions.ndim == 1:
        decisions = np.column_stack([-decisions, decisions])
    return model.predict(values[test]), decisions, _class_weights(model, values.shape[1])


def _class_weights(model: Any, features: int) -> np.ndarray | None:
    """Classes x features, positive where a feature speaks for the class."""
    *before, last = [step for _, step in model.steps] if isinstance(model, Pipeline) else [model]
    weights = getattr(last, "coef_", None)
    if weights is None or not all(isinstance(step, StandardScaler) for step in before):
        return None
    count = len(last.classes_)
    if count == 2:
        return np.vstack([-weights, weights])
    if not hasattr(last, "support_vectors_"):
        return weights
    by_class = np.zeros((count, features))
    for row, (first, second) in zip(weights, combinations(range(count), 2), strict=True):
        by_class[first] += row
        by_class[second] -= row
    return by_class / (count - 1)
