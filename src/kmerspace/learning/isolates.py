"""One call for the segments of an isolate."""

import numpy as np
import pandas as pd


def call_isolates(calls: pd.DataFrame, isolates: pd.Series) -> pd.DataFrame:
    """Give each isolate the family of its surest segment.

    Segments share their history, so agreeing ones add no confidence. If the surest segment that
    disagrees has the confidence b, confidence a falls to a (1 - b) / (1 - a b).
    """
    groups = isolates.astype(str)
    ranked = calls.assign(name=calls.family.astype(str)).sort_values(
        ["confidence", "name"], ascending=False
    )
    family = ranked.family.groupby(groups).transform("first").reindex(calls.index)
    agrees = calls.family == family
    surest = calls.confidence.groupby(groups).transform("max")
    dissent = calls.confidence.where(~agrees, 0).groupby(groups).transform("max")
    return calls.assign(
        isolate=isolates,
        isolate_family=family,
        isolate_confidence=surest * (1 - dissent) / np.maximum(1 - surest * dissent, 1e-12),
        segments_agree=agrees.groupby(groups).transform("all"),
    )
