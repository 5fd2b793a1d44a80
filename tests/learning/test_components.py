import numpy as np
import pandas as pd
import pytest
from scipy import stats

import kmerspace as ks
from tests.helpers import reference

R = reference("r-values")
POINTS = pd.DataFrame(R["input"]["points"]).rename(index="g{}".format)


def test_equals_prcomp_up_to_sign_in_any_order():
    found = ks.principal_components(POINTS)
    expected = np.reshape(R["pca_scores"], POINTS.shape)
    np.testing.assert_allclose(
        found.scores, expected * np.sign(expected[0] * found.scores.to_numpy()[0])
    )
    np.testing.assert_allclose(found.shares, R["pca_shares"])
    assert ks.principal_components(POINTS[::-1]).scores.loc[POINTS.index].equals(found.scores)


def test_summary_equals_scipy(random):
    found = ks.principal_components(POINTS, 2)
    days = pd.Series(random.integers(300, size=24), POINTS.index)
    dates = (pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D")).mask(days.index == "g0")
    groups = pd.Series(list("abc") * 8, POINTS.index)
    row, scores = found.summary(dates[::-1], groups).loc["PC2"], found.scores.PC2
    assert (row.r, row.p) == pytest.approx(tuple(stats.pearsonr(scores[1:], days[1:])))
    f = stats.f_oneway(*(part for _, part in scores.groupby(groups))).statistic
    assert row["between groups"] == pytest.approx(2 * f / (2 * f + 21))
    assert list(found.summary(dates.mask(days >= 0), None)) == ["share", "cumulative"]


def test_components_stop_at_the_rank_and_constant_columns_are_refused():
    assert list(ks.principal_components(POINTS[:3]).scores) == ["PC1", "PC2"]
    with pytest.raises(ks.InputError, match="'flat' are constant"):
        ks.principal_components(POINTS.assign(flat=1))
