import numpy as np
import pandas as pd
import pytest

import kmerspace as ks
from tests.contml_peer import (
    dense_log_likelihood,
    drifted_frequencies,
    phylip_contml,
    random_problem,
)
from tests.helpers import needs, reference


@pytest.mark.parametrize(
    "case", reference("contml")["cases"], ids=lambda case: str(len(case["taxa"]))
)
def test_equals_phylips_recorded_results(case):
    result = ks.contml([pd.DataFrame(one, case["taxa"]) for one in case["frequencies_by_locus"]])
    comparison = ks.compare_trees(result.tree, ks.parse_newick(case["tree"]))
    assert result.log_likelihood == pytest.approx(case["log_likelihood"], abs=0.01)
    assert comparison.rf == 0 and comparison.weighted_rf < 1e-3


@needs("phylip")
@pytest.mark.parametrize("seed", range(10))
def test_no_worse_than_phylips_tree(seed):
    tables = random_problem(seed, most_taxa=20)
    theirs = dense_log_likelihood(tables, phylip_contml(tables)[1])
    assert ks.contml(tables).log_likelihood >= theirs - 0.01


@pytest.mark.parametrize("taxa", [2, 3, 4, 12])
def test_likelihood_is_the_dense_one_and_no_branch_length_is_better(taxa):
    tables = drifted_frequencies(1, taxa, 4, noise=0.3)
    result = ks.contml(tables)
    assert result.log_likelihood == pytest.approx(dense_log_likelihood(tables, result.tree))
    for node in result.tree.traverse(include_self=False):
        best = node.length
        for node.length in (best * 0.9, best + 1e-4):
            assert dense_log_likelihood(tables, result.tree) <= result.log_likelihood + 1e-5
        node.length = best


def test_order_and_workers_change_nothing():
    tables = drifted_frequencies(2, 15, 6, noise=1)
    turned = [table.iloc[::-1] for table in reversed(tables)]
    first, second = ks.contml(tables, n_jobs=1), ks.contml(turned, n_jobs=2)
    assert ks.format_newick(first.tree) == ks.format_newick(second.tree)


def test_identical_taxa_count_once():
    tables = [
        pd.concat([t, t.loc[["t1"]].rename({"t1": "twin"})]) for t in drifted_frequencies(3, 6, 9)
    ]
    with pytest.warns(ks.InputWarning, match="t1 = twin"):
        result = ks.contml(tables)
    assert result.tree.find("t1").distance(result.tree.find("twin")) == 0
    assert result.tree.count(tips=True) == 7 and abs(result.log_likelihood) < 1000
    with pytest.warns(ks.InputWarning):
        same = ks.contml([pd.DataFrame([[0.2, 0.8]] * 5, list("abcde"))])
    assert same.tree.count(tips=True) == 5 and same.tree.total_length() == 0


def test_a_pair_is_compared_on_the_loci_that_it_shares():
    """Three taxa fit any distances, so each path is what its pair alone gives."""
    tables = drifted_frequencies(4, 3, 60, noise=1)
    lacking = [table.drop(f"t{at % 3 + 1}") for at, table in enumerate(tables)]
    tree = ks.contml(lacking).tree
    for at, (a, b) in enumerate([("t2", "t3"), ("t1", "t3"), ("t1", "t2")]):
        alone = ks.contml(lacking[at::3]).tree.total_length()
        assert tree.find(a).distance(tree.find(b)) == pytest.approx(alone)
    blank = [table.reindex(tables[0].index) for table in lacking]
    assert ks.format_newick(ks.contml(blank).tree) == ks.format_newick(tree)


def test_pairs_that_share_no_locus():
    tables = drifted_frequencies(5, 6, 20)
    with pytest.warns(ks.InputWarning, match="'t1' and 't2', share no"):
        result = ks.contml([t.drop("t1" if at % 2 else "t2") for at, t in enumerate(tables)])
    assert result.tree.count(tips=True) == 6 and np.isfinite(result.log_likelihood)
    with pytest.raises(ks.InputError, match="links 't5', 't6'"):
        ks.contml([tables[0].drop(["t5", "t6"]), tables[1].loc[["t5", "t6"]]])


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([], "number of taxa"),
        (pd.DataFrame([[1, 0]]), "list of tables"),
        ([np.eye(3)], "DataFrame"),
        ([pd.DataFrame([[3, 4], [1, 0]], ["a", "b"])], "'a'.*sum to 1"),
        ([pd.DataFrame([[1, 0], [1, np.nan]], ["a", "b"])], "'b'.*sum to 1"),
        ([pd.DataFrame([[1, 0], [0, 1]], ["a", "a"])], "more than one row"),
        ([pd.DataFrame([["a", 1], ["b", 1]])], "numbers"),
        ([pd.DataFrame([[1], [1]], ["a", "b"])], "two or more alleles"),
    ],
)
def test_bad_frequencies(tables, message):
    with pytest.raises(ks.InputError, match=message):
        ks.contml(tables)
