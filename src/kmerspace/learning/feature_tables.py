"""The check that every table of features passes."""

import numpy as np
import pandas as pd

from .._core.errors import InputError, some


def check_table(table: pd.DataFrame, *, rows: int = 1, columns: int = 1) -> pd.DataFrame:
    """A table of finite numbers, with distinct ids as text, of at least the given shape."""
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"Expected a DataFrame of genomes x features, got {type(table).__name__}.")
    if len(table) < rows or table.shape[1] < columns:
        raise InputError(
            f"This needs a table of at least {rows} x {columns}, and it has {len(table):,} rows "
            f"and {table.shape[1]:,} columns. Filters may have dropped too much."
        )
    table = table.set_axis(table.index.map(str))
    if table.index.has_duplicates:
        raise InputError(
            f"The table repeats the ids {some(table.index[table.index.duplicated()])}."
        )
    if len(text := table.select_dtypes(exclude=["number", "bool"]).columns):
        raise InputError(f"The columns {some(text)} do not hold numbers.")
    if (bad := ~np.isfinite(table.select_dtypes(exclude="integer").astype(float))).any(axis=None):
        raise InputError(f"Missing or infinite values in {some(table.index[bad.any(axis=1)])}.")
    return table
