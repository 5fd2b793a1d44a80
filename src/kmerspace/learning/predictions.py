"""Predictions for held-out genomes, and the scores of Ye et al. (2024, eq. 5)."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn import metrics

from .._core.errors import InputError, check_choice


@dataclass(frozen=True, eq=False)
class Predictions:
    """What models said of genomes that they were not trained on."""

    calls: pd.DataFrame
    """A row per tested genome: ``fold``, ``label``, ``predicted`` and ``correct``."""
    decisions: pd.DataFrame
    """Genomes x classes; a higher value speaks for the class."""
    weights: pd.DataFrame | None = None
    """Features x classes for a linear model: the mean over folds and over the class's rivals."""

    def fold(self, number: int) -> "Predictions":
        chosen = self.calls.fold == number
        return Predictions(self.calls[chosen], self.decisions[chosen])

    def folds(self) -> dict[str, "Predictions"]:
        return {f"fold {number}": self.fold(number) for number in sorted(set(self.calls.fold))}

    def confusion(self) -> pd.DataFrame:
        classes = self.decisions.columns
        table = pd.crosstab(self.calls.label, self.calls.predicted)
        table = table.reindex(index=classes, columns=classes, fill_value=0)
        return table.rename_axis(index="true", columns="predicted")

    def by_class(self) -> pd.DataFrame:
        """The scores of each class against the rest. Recall is the paper's sensitivity.

        AUC is the mean over folds, because the decisions of different models share no scale.
        """
        table = self.confusion()
        right, present, called = np.diag(table), table.sum(axis=1), table.sum()
        auc = [np.mean([metrics.auc(*curve) for curve in self._curves(name)]) for name in table]
        columns = {
            "genomes": present,
            "precision": right / called.clip(lower=1),
            "recall": right / present,
            "specificity": 1 - (called - right) / (present.sum() - present),
            "F1": 2 * right / (present + called),
            "AUC": auc,
        }
        return pd.DataFrame(columns).rename_axis("class")

    def scores(self) -> pd.Series:
        """Accuracy and Matthews' correlation over all calls; the rest are means over classes."""
        means = self.by_class()[["precision", "recall", "F1", "AUC"]].mean().to_dict()
        mcc = metrics.matthews_corrcoef(self.calls.label, self.calls.predicted)
        errors = (~self.calls.correct).sum()
        return pd.Series(
            {"accuracy": self.calls.correct.mean(), **means, "MCC": mcc, "errors": errors}
        )

    def roc(self) -> pd.DataFrame:
        """True against false positive rates: per fold for two classes, else each class's mean."""
        classes, grid = self.decisions.columns, np.linspace(0, 1, 1001)
        rates = {
            c: [np.r_[0, np.interp(grid, *curve)] for curve in self._curves(c)] for c in classes
        }
        if len(classes) == 2:
            table = dict(zip(self.folds(), rates[classes[1]], strict=True))
        else:
            table = {name: np.mean(by_fold, axis=0) for name, by_fold in rates.items()}
        return pd.DataFrame(table, pd.Index(np.r_[0, grid], name="false positive rate"))

    def _curves(self, positive: str) -> list[tuple[np.ndarray, np.ndarray]]:
        return [
            metrics.roc_curve(fold.calls.label == positive, fold.decisions[positive])[:2]
            for fold in self.folds().values()
        ]

    def deciding_features(self, count: int = 12) -> pd.DataFrame:
        """The weights of about ``count`` features: each class's heaviest, taken in turn."""
        if self.weights is None:
            raise InputError("Only a linear model has a weight per feature.")
        ranks = self.weights.abs().rank(ascending=False, method="first").min(axis=1)
        return self.weights.loc[ranks.sort_values(kind="stable").index[:count]]


def score_table(results: Mapping[str, Predictions], *, by_class: bool = False) -> pd.DataFrame:
    """A row of scores per model or, as in the paper's Tables 2 and 3, per model and class."""
    if by_class:
        return pd.concat({name: one.by_class() for name, one in results.items()}, names=["model"])
    table = pd.DataFrame({name: one.scores() for name, one in results.items()}).T
    return table.astype({"errors": int}).rename_axis("model")


def compare_models(results: Mapping[str, Predictions], model: str) -> pd.DataFrame:
    """Set one model against each other one on the same genomes, by McNemar's exact test.

    ``wins`` counts the genomes that only ``model`` gets right, and ``losses`` those that only the
    rival does. The two-sided ``p`` treats genomes as independent.
    """
    check_choice("model", model, results)
    ours, rows = results[model].calls.correct, {}
    for name, rival in results.items():
        if set(rival.calls.index) != set(ours.index):
            raise InputError(f"{model!r} and {name!r} were tested on different genomes.")
        theirs = rival.calls.correct[ours.index]
        wins, losses = int((ours & ~theirs).sum()), int((~ours & theirs).sum())
        p = binomtest(wins, wins + losses).pvalue if wins + losses else 1.0
        rows[name] = {"gain": (wins - losses) / len(ours), "wins": wins, "losses": losses, "p": p}
    return pd.DataFrame.from_dict(rows, orient="index").drop(model).rename_axis("rival")
