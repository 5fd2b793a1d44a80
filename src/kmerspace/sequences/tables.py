"""Tables of text as people save them: CSV, TSV or a spreadsheet."""

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from .._core.errors import InputError, some
from .._core.files import PathLike, atomic_path, read_text

Rows = list[list[str]]

_FORMULA = r"(?=[=@\t\r]|[+-](?![\d.]*$))"
_GUARD = re.compile(f"^'{_FORMULA}")


def write_table(table: pd.DataFrame, path: PathLike, *, separator: str = ",") -> None:
    """Write a table with its index, numbers to six significant digits.

    Text that a spreadsheet would run as a formula gets a leading apostrophe, which ``read_table``
    removes.
    """

    def guard(cell: object) -> object:
        return re.sub(f"^{_FORMULA}", "'", cell) if isinstance(cell, str) else cell

    table = table.rename(index=guard, columns=guard)
    for at in np.flatnonzero(~table.dtypes.map(pd.api.types.is_numeric_dtype).to_numpy(bool)):
        table.isetitem(at, table.iloc[:, at].map(guard))
    with atomic_path(path) as temporary:
        table.to_csv(temporary, sep=separator, float_format="%.6g", lineterminator="\n")


def column_key(name: str) -> str:
    """
    >>> column_key(" Collection  Date ")
    'collection_date'
    """
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def read_table(path: Path, expected: Collection[str]) -> pd.DataFrame:
    """Read cells as trimmed text, under the header row that holds an expected column name.

    Column names pass through ``column_key``, and the index holds line numbers.
    """
    readings = [_sheet_rows(path)] if path.suffix.lower() == ".xlsx" else _text_readings(path)
    best: tuple[int, int, Rows] = (0, 0, [])
    for rows in readings:
        for at, row in enumerate(rows[:50]):
            keys = {column_key(cell) for cell in row if cell}
            score = len(keys & set(expected)) if len(keys) > 1 else 0
            if score > best[0]:
                best = (score, at, rows)
    score, at, rows = best
    if not score:
        first = next((row for row in readings[0] if any(row)), [])
        raise InputError(
            f"{path} needs a header row of two or more columns, with one named "
            f"{some(expected, 3)}. Its first row is: {some(first) or 'empty'}."
        )
    header = [column_key(cell) for cell in rows[at]]
    body = {}
    for line, row in enumerate(rows[at + 1 :], start=at + 2):
        if any(row[len(header) :]):
            raise InputError(
                f"{path}, line {line}: more cells than the header's {len(header)}. "
                "Put quotes around values that hold the separator."
            )
        is_note = row and row[0].startswith(("#", "```")) and not any(row[1:])
        if any(row) and row != rows[at] and not is_note:
            body[line] = (row + [""] * len(header))[: len(header)]
    table = pd.DataFrame(list(body.values()), list(body), header, dtype=object)
    table = table.loc[:, [bool(name) or table.iloc[:, at].any() for at, name in enumerate(header)]]
    if twice := set(table.columns[table.columns.duplicated()]) & set(expected):
        raise InputError(f"{path} has more than one column named {some(twice)}.")
    return table.loc[:, ~table.columns.duplicated()]


def _text_readings(path: Path) -> list[Rows]:
    text = read_text(path)
    readings, faults = [], []
    for separator in ",\t;|":
        if separator != "," and separator not in text:
            continue
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        try:
            readings.append([[_GUARD.sub("", cell.strip()) for cell in row] for row in reader])
        except csv.Error as error:
            faults.append(f"{path}, line {reader.line_num}: {error}. Is a quote left open?")
    if not readings:
        raise InputError(faults[0])
    return readings


def _sheet_rows(path: Path) -> Rows:
    try:
        sheet = pd.read_excel(
            path, header=None, dtype=object, keep_default_na=False, engine="openpyxl"
        )
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} cannot be read as a spreadsheet: {error}") from None
    return [
        [str(cell.date() if isinstance(cell, datetime.datetime) else cell).strip() for cell in row]
        for row in sheet.itertuples(index=False)
    ]
