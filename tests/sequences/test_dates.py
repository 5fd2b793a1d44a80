import datetime

import pandas as pd
import pytest

import kmerspace as ks


@pytest.mark.parametrize(
    "text",
    [
        *("2020-03-05", "2020/3/5", "20200305", "05-Mar-2020", "5 March 2020", "Mar 5, 2020"),
        *(" 2020-03-05T10:00:00Z", "2020-03-05 00:00:00", datetime.date(2020, 3, 5)),
    ],
)
def test_full_dates(text):
    assert ks.parse_dates([text]).iloc[0].tolist() == [pd.Timestamp("2020-03-05"), "day", False]


@pytest.mark.parametrize(
    ("text", "date", "precision"),
    [
        *(
            (text, "2020-03-16", "month")
            for text in ("2020-03", "Mar-2020", "2020-03-XX", "3/2020")
        ),
        *((text, "2020-07-02", "year") for text in ("2020", "2020-XX-XX", 2020, 2020.0)),
        ("1347", "1347-07-02", "year"),
    ],
)
def test_partial_dates_are_marked(text, date, precision):
    assert ks.parse_dates([text]).iloc[0].tolist() == [pd.Timestamp(date), precision, True]


def test_missing_dates_stay_missing_under_their_ids():
    table = ks.parse_dates({"a": None, "b": "", "c": "not collected", "d": "?", "e": "NA"})
    assert list(table.index) == list("abcde")
    assert table.date.isna().all() and not table.partial.any()


def test_the_column_or_the_caller_settles_day_and_month():
    assert ks.parse_dates(["03/05/2020", "25/05/2020"]).date[0].month == 5
    assert ks.parse_dates(["03/05/2020", "05/25/2020"]).date[0].month == 3
    assert ks.parse_dates(["03/05/2020"], day_first=True).date[0].month == 5
    assert ks.parse_dates(["05/05/2020"]).date[0] == pd.Timestamp("2020-05-05")
    with pytest.raises(ks.InputError, match="03/05/2020 may have the day or the month first"):
        ks.parse_dates(["03/05/2020", "2020-05-25"])
    with pytest.raises(ks.InputError, match="mix two orders"):
        ks.parse_dates(["25/05/2020", "05/25/2020"])


@pytest.mark.parametrize(
    "text", ["2020-02-30", "2020-13", "spring 2020", "43895", "3/5/20", "2020.5"]
)
def test_what_is_no_date_is_refused_by_record(text):
    with pytest.raises(ks.InputError, match=r"Record 'b'.* is not a date"):
        ks.parse_dates({"a": "2020-01-01", "b": text})


def test_the_column_of_dates_is_found_or_named():
    table = pd.DataFrame({"Release Date": ["2021"], "Collection-Date": ["2020"]}, ["a"])
    assert ks.collection_dates(table).date["a"].year == 2020
    assert ks.collection_dates(table, "release date").date["a"].year == 2021
    assert ks.collection_dates(table[["Release Date"]]).date.isna().tolist() == [True]
    with pytest.raises(ks.InputError, match="Did you mean 'release_date'"):
        ks.collection_dates(table, "relase_date")
