"""Collection dates as databases and spreadsheets write them."""

import calendar
import datetime
import re
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from .._core.errors import InputError, check_choice
from .tables import column_key

_DATE_COLUMNS = ("collection_date", "collectiondate", "sampling_date", "sample_date", "date")
_MISSING = re.compile(r"|[-?]+|n/?a|nan|none|null|unknown|(missing|not |restricted).*|x+(-xx)*")
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(_MONTHS.split(), start=1)
    for spelling in (name, name[:3], name[:4])
}
_TIME = re.compile(r"[t ]\d\d?:\d\d.*")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
_FORMATS = (
    r"(?P<y>\d{4})([-/](?P<m>\d\d?|[a-z]+)([-/](?P<d>\d\d?|xx))?|\.0)?",
    r"(?P<y>\d{4})\.(?P<m>\d\d?)\.(?P<d>\d\d?)",
    r"(?P<y>\d{4})(?P<m>\d\d)(?P<d>\d\d)",
    r"((?P<d>\d\d?)[-/ ])?(?P<m>[a-z]+)[-/ ](?P<y>\d{4})",
    r"(?P<m>[a-z]+) (?P<d>\d\d?),? (?P<y>\d{4})",
    r"(?P<m>\d\d?)[-/](?P<y>\d{4})",
)


def parse_dates(
    dates: pd.Series | Mapping[str, Any] | Iterable[Any], *, day_first: bool | None = None
) -> pd.DataFrame:
    """Parse dates into the columns ``date``, ``precision`` (day, month or year) and ``partial``.

    A partial date stands at the middle of its month or year. Blanks and words such as "missing"
    give a missing date. For dates like ``03/05/2020``, another date of the column must settle the
    order of day and month, or else ``day_first``.

    >>> parse_dates(["2020-03-05", "2020-03", "05-Mar-2020"]).astype(str).to_numpy().tolist()[1:]
    [['2020-03-16', 'month', 'True'], ['2020-03-05', 'day', 'False']]
    """
    given = pd.Series(
        dates if isinstance(dates, pd.Series | Mapping) else list(dates), dtype=object
    )
    texts = ["" if pd.isna(value) else _TIME.sub("", str(value).strip().lower()) for value in given]
    if day_first is None:
        day_first = _settle_order(texts)
    rows = []
    for name, value, text in zip(given.index, given, texts, strict=True):
        try:
            rows.append((None, None) if _MISSING.fullmatch(text) else _parse(text, day_first))
        except ValueError:
            raise InputError(
                f"Record {name!r}: {value!r} is not a date. Write 2020-03-05, 2020-03 or 2020."
            ) from None
    table = pd.DataFrame(rows, given.index, ["date", "precision"])
    table["date"] = table.date.astype("datetime64[s]")
    return table.assign(partial=table.precision.isin(["month", "year"]))


def collection_dates(
    metadata: pd.DataFrame, column: str = "", *, day_first: bool | None = None
) -> pd.DataFrame:
    """``parse_dates`` of a column of metadata.

    If none is named, it is ``date``, ``collection_date`` or the like; without such a column, every
    date is missing.
    """
    names = {column_key(str(name)): name for name in metadata.columns}
    if column:
        check_choice("column of dates", column_key(column), names)
    key = column_key(column) or next((key for key in _DATE_COLUMNS if key in names), "")
    given = metadata[names[key]] if key else pd.Series("", metadata.index)
    return parse_dates(given, day_first=day_first)


def _settle_order(texts: list[str]) -> bool:
    found = [(int(m[1]), int(m[2]), m[0]) for m in map(_YEAR_LAST.fullmatch, texts) if m]
    day_first = next((text for first, second, text in found if first > 12 >= second), None)
    month_first = next((text for first, second, text in found if second > 12 >= first), None)
    if day_first and month_first:
        raise InputError(
            f"The dates mix two orders: {day_first} has the day first, and {month_first} the month."
        )
    unclear = [text for first, second, text in found if first != second]
    if unclear and not (day_first or month_first):
        raise InputError(
            f"{unclear[0]} may have the day or the month first, and no other date settles it. "
            "Write dates as 2020-03-05, or set day_first."
        )
    return bool(day_first)


def _parse(text: str, day_first: bool) -> tuple[datetime.date, str]:
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        return datetime.date(year, *((second, first) if day_first else (first, second))), "day"
    found = next(filter(None, (re.fullmatch(pattern, text) for pattern in _FORMATS)), None)
    if found is None:
        raise ValueError(text)
    parts = {k: v for k, v in found.groupdict().items() if v not in (None, "xx", "00")}
    year = int(parts["y"])
    if "m" not in parts:
        return datetime.date(year, 7, 2), "year"
    month = _MONTH_NUMBERS.get(parts["m"]) or int(parts["m"])
    if "d" not in parts:
        return datetime.date(year, month, (calendar.monthrange(year, month)[1] + 1) // 2), "month"
    return datetime.date(year, month, int(parts["d"])), "day"
