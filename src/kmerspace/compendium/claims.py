"""The papers' claims, ``data/claims.yml``, judged against saved tables."""

import operator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from .._core import places
from .._core.errors import InputError, check_choice
from ..datasets.registry import entry

_RULES = {"at least": operator.ge, "at most": operator.le, "above": operator.gt}


def listed() -> dict[str, dict[str, Any]]:
    return yaml.safe_load((places.DATA / "claims.yml").read_text(encoding="utf-8"))


def judge(run: str, results: Path) -> pd.DataFrame:
    """One row per claim of a run: the paper's figure, ours, the dataset and a verdict."""
    check_choice("set of claims", run, listed())
    group = listed()[run]
    relation = group.get("relation") or entry(group["dataset"]).relation
    rows = []
    for claim in group["claims"]:
        ours = _measure(claim, results)
        rule, paper = claim.get("rule", "at least"), claim.get("paper", np.nan)
        if rule == "near":
            test, holds = f"within {claim['bound']:g}", abs(ours - paper) <= claim["bound"] + 1e-9
        else:
            bound = claim.get("bound", paper)
            test, holds = f"{rule} {bound:g}", _RULES[rule](ours, bound)
        if np.isnan(ours):
            verdict, test = "not run", ""
        elif relation in ("paper", "simulated"):
            verdict = "reproduced" if holds else "not reproduced"
        else:
            verdict = f"on substitute data: {'holds' if holds else 'does not hold'}"
        dataset = f"{group['dataset']} ({relation})"
        rows.append((group["source"], run, claim["claim"], paper, ours, test, dataset, verdict))
    return pd.DataFrame(
        rows, columns=["source", "run", "claim", "paper", "ours", "test", "dataset", "verdict"]
    )


def _measure(claim: dict[str, Any], results: Path) -> float:
    """The claim's cell (or the best of several), less the best of the rows in ``minus``."""
    path = results / f"{claim.get('table')}.csv"
    if not path.exists():
        return np.nan
    column = pd.read_csv(path, index_col=0).rename(index=str)[claim["column"]]
    best = column[list(map(str, np.atleast_1d(claim["row"])))].max()
    return float(best - (column[list(map(str, claim["minus"]))].max() if "minus" in claim else 0))


def claims_ledger() -> pd.DataFrame:
    """Every claim, judged against the committed results."""
    tables = [judge(run, places.DATA / "results" / run) for run in listed()]
    return pd.concat(tables, ignore_index=True)


def saved_result(run: str, table: str) -> pd.DataFrame:
    """A table of a committed run."""
    path = places.DATA / "results" / run / f"{table}.csv"
    if not path.exists():
        raise InputError(f"The run {run!r} has no table {table!r}. In a checkout: make {run}")
    return pd.read_csv(path, index_col=0)
