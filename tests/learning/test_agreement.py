import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import fowlkes_mallows_score

import kmerspace as ks


def test_fowlkes_mallows_equals_scikit_learn_and_chance_equals_shuffling(random):
    a = pd.Series(random.choice(4, 80, p=[0.7, 0.1, 0.1, 0.1]))
    b = a.mask(random.random(80) < 0.3, 1)
    row = ks.cluster_agreement({"a": a, "b": b[::-1]}).loc["a / b"]
    assert row["Fowlkes-Mallows"] == pytest.approx(fowlkes_mallows_score(a, b))
    shuffled = [fowlkes_mallows_score(a, random.permutation(b)) for _ in range(200)]
    assert row.chance == pytest.approx(np.mean(shuffled), abs=0.01)


def test_overlaps_by_id_and_by_prefix():
    short = pd.Series({"ACGT": "1", "CCCCA": "2"})
    long = pd.Series({"ACGT": "2", "CCCCAG": "1", "CCCCAT": "1", "GGGGG": "1"})
    for by_prefix, expected in ((False, [[0, 1], [0, 0]]), (True, [[0, 1], [2, 0]])):
        tables = ks.cluster_overlaps({"a": short, "b": long}, by_prefix=by_prefix)
        assert tables["a / b"].to_numpy().tolist() == expected


def test_changes_on_a_tree():
    tree = ks.parse_newick("((a,b),(c,d),(e,f));")
    given = {"clades": "112233", "grade": "121111", "mixed": "121212", "partial": "122"}
    clusterings = {n: pd.Series(dict(zip("abcdef", c, strict=False))) for n, c in given.items()}
    table = ks.cluster_changes(tree, clusterings)
    assert table.changes.tolist() == [2, 1, 3, 1]
    assert table.fewest.tolist() == [2, 1, 1, 1]
    assert table.chance["clades"] > 3


def test_opposite_alleles_are_complementary_and_close():
    counts = pd.DataFrame({"AAAC": [1, 1, 0, 0], "GGGG": [1, 0, 1, 0], "AAAT": [0, 0, 1, 1]})
    table = ks.compare_kmer_clusters(counts, pd.Series(["1", "2", "3"], counts.columns))
    assert table.loc[1].tolist() == ["1 / 3", pytest.approx(-1), 1, 1]
