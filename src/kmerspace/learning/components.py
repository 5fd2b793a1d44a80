"""Principal components of a table of features, and what they follow."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from .._core import limits
from .._core.errors import InputError, some
from ..sequences.labels import LabelsLike, match_labels
from .feature_tables import check_table


@dataclass(frozen=True, eq=False)
class Components:
    """``scores`` is genomes x components, and ``loadings`` features x components."""

    scores: pd.DataFrame
    loadings: pd.DataFrame
    shares: pd.Series
    """Each component's share of the whole table's variance."""

    def summary(
        self, dates: pd.Series | None = None, groups: LabelsLike | None = None
    ) -> pd.DataFrame:
        """Each component's share of the variance and, where given, its ties to dates and groups.

        ``r`` is Pearson's correlation with the dates that are not missing; the sign of a component
        is arbitrary. Its ``p`` treats genomes as independent, which relatives are not. ``between
        groups`` is the share of the component's variance that lies between the groups' means.
        """
        table = pd.DataFrame({"share": self.shares, "cumulative": self.shares.cumsum()})
        if dates is not None and (dates := self._matched(dates)).nunique() > 1:
            if not pd.api.types.is_datetime64_any_dtype(dates):
                raise InputError("Expected the date column of parse_dates(...), not text.")
            days = ((dates - dates.min()) / pd.Timedelta(days=1)).to_numpy()
            test = stats.pearsonr(self.scores.loc[dates.index].to_numpy(), days[:, None], axis=0)
            table["r"], table["|r|"], table["p"] = test.statistic, abs(test.statistic), test.pvalue
        if groups is not None and (labels := self._matched(groups)).nunique() > 1:
            scores = self.scores.loc[labels.index]
            table["between groups"] = scores.groupby(labels).transform("mean").var() / scores.var()
        return table

    def _matched(self, values: LabelsLike) -> pd.Series:
        if isinstance(values, pd.Series) and self.scores.index.isin(values.index).all():
            return values[self.scores.index].dropna()
        return match_labels(values, self.scores.index).dropna()


def principal_components(table: pd.DataFrame, count: int = 10) -> Components:
    """The first components of the centred and scaled columns, as by R's ``prcomp(scale.=TRUE)``.

    There are fewer than ``count`` if the table's rank is lower. Each component's largest loading
    is positive.
    """
    table = check_table(table, rows=2)
    limits.check_integer("count", count, 1)
    what = "Components of {:,} genomes x {:,} features".format(*table.shape)
    limits.require_memory(48 * table.size, what, "Take fewer genomes or features.")
    ordered = table.sort_index()
    values = ordered.to_numpy(float)
    if (flat := np.ptp(values, axis=0) == 0).any():
        raise InputError(
            f"The columns {some(table.columns[flat])} are constant, and cannot be scaled. "
            "See near_zero_variance."
        )
    values = stats.zscore(values, ddof=1)
    _, sizes, axes = np.linalg.svd(values, full_matrices=False)
    axes = axes[: min(count, np.count_nonzero(sizes > 1e-9 * sizes[0]))]
    axes *= np.sign(axes[np.arange(len(axes)), np.abs(axes).round(9).argmax(axis=1)])[:, None]
    names = pd.Index([f"PC{at + 1}" for at in range(len(axes))], name="component")
    return Components(
        pd.DataFrame(values @ axes.T, ordered.index, names).loc[table.index],
        pd.DataFrame(axes.T, table.columns, names),
        pd.Series(sizes[: len(axes)] ** 2 / (sizes**2).sum(), names),
    )
