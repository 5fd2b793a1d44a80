import numpy as np
import pandas as pd
import pytest

import kmerspace as ks
from tests.helpers import reference


def test_near_zero_variance_equals_caret():
    values = reference("r-values")
    table = ks.near_zero_variance(pd.DataFrame(values["input"]["counts"]))
    for column in table:
        np.testing.assert_allclose(table[column].astype(float), values[column])
    assert table.near_zero.tolist()[-5:] == [True, True, False, True, False]


def test_each_genome_filter_reports_what_it_drops():
    genomes = {
        "ok": "CAAAAAAC",
        "tail": "C" + "A" * 7,
        "both": "N" + "A" * 7,
        "n": "CNC",
        "bare": "CRC",
    }
    metadata = pd.Series("Asia", ["ok", "tail", "both", "n"])
    with pytest.warns(ks.InputWarning, match="'bare'"):
        passed = ks.filter_genomes(genomes, metadata)
    assert passed.kept == ["ok"]
    assert passed.report().to_dict("list") == {
        "fail": [2, 2, 1],
        "dropped": [2, 1, 1],
        "left": [3, 2, 1],
    }
    off = ks.filter_genomes(genomes, most_a=None, most_n=None)
    assert off.kept == list(genomes) and off.report().empty


def test_each_kmer_filter_reports_what_it_drops():
    counts = pd.DataFrame({"A" * 8: [0, 1], "A" * 9: [0, 1], "ACGT": [2, 2]})
    passed = ks.filter_kmers(counts)
    assert passed.kept == ["A" * 8]
    assert passed.report().dropped.tolist() == [1, 1]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (np.eye(2), "Expected a DataFrame"),
        (pd.DataFrame({"x": []}), "0 rows"),
        (pd.DataFrame({"x": ["a"]}), "do not hold numbers"),
        (pd.DataFrame({"x": [1, np.nan]}, ["a", "b"]), "values in 'b'"),
        (pd.DataFrame({"x": [1, 2]}, ["a", "a"]), "repeats the ids"),
    ],
)
def test_bad_tables_are_refused(table, message):
    with pytest.raises(ks.InputError, match=message):
        ks.near_zero_variance(table)
