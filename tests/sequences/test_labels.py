import pandas as pd
import pytest

import kmerspace as ks
from kmerspace.sequences.tables import write_table

EXPECTED = {"007": "NA", "NA": "é b", "a:b,c": "1"}
FORMS = [
    'id,group\n007,NA\nNA,é b\n"a:b,c",1\n',
    "\ufeff ID ; Group \r\n007;NA\r\n;\r\n\r\nNA ; é b\r\na:b,c;1",
    "My samples, by group\n\nnote\tGROUP\tAccession\nx\tNA\t007\n\té b\tNA\n\t1\ta:b,c\n",
    'isolate,name,group,,\n007,n,NA,,\nNA,n,é b,,\n"a:b,c",n,1,,\n007,n,NA,,\n',
]


def read(tmp_path, text, **options):
    (tmp_path / "labels.csv").write_text(text, encoding="utf-8", newline="")
    return ks.read_labels(tmp_path / "labels.csv", **options)


@pytest.mark.parametrize("text", FORMS)
def test_forms(tmp_path, text):
    assert read(tmp_path, text).to_dict() == EXPECTED


def test_spreadsheet(tmp_path):
    rows = [["Title", None], ["Id", "Group"], ["007", "NA"], ["NA", "é b"], ["a:b,c", 1]]
    pd.DataFrame(rows).to_excel(tmp_path / "labels.xlsx", header=False, index=False)
    assert ks.read_labels(tmp_path / "labels.xlsx").to_dict() == EXPECTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,grup\na,x\n", "Did you mean 'grup'"),
        ("a,x\nb,y\n", "header row"),
        ("id,group\na,x\na,y\n", "line 3.*twice"),
        ("id,group\na,x,y\n", "line 2.*more cells"),
        ('id,group\na,"x\nb,y\n', "quote"),
        ("id,group\n,x\n", "line 2.*empty"),
    ],
)
def test_bad_tables(tmp_path, text, cause):
    with pytest.raises(ks.InputError, match=cause):
        read(tmp_path, text)


def test_versions_match_only_when_unambiguous():
    with pytest.warns(
        ks.InputWarning, match=r"without a label: 'B\.1', 'B\.2', 'S\.1'.*'B', 'S\.2'"
    ):
        matched = ks.match_labels(
            {"A": 1, "B": 2, "S.2": 3, "C.4": 4}, ["A.1", "B.1", "B.2", "S.1", "C"]
        )
    assert matched.dropna().to_dict() == {"A.1": 1, "C": 4}
    with pytest.raises(ks.InputError, match="No label matches"):
        ks.match_labels({"x": 1}, ["y"])


def test_formulas_stay_text(tmp_path):
    labels = pd.Series({"=1+1": "@x", "-5": "-a", "b": "<b>"}, name="group").rename_axis("id")
    write_table(labels.to_frame(), tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text() == "id,group\n'=1+1,'@x\n-5,'-a\nb,<b>\n"
    assert ks.read_labels(tmp_path / "t.csv").to_dict() == labels.to_dict()
