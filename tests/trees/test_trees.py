import io
import subprocess

import numpy as np
import pandas as pd
import pytest
from Bio import Phylo
from scipy.spatial.distance import pdist, squareform
from skbio import DistanceMatrix

import kmerspace as ks
from tests.helpers import needs

NAMES = [
    "NC_045512.2",
    "O'nyong",
    "phi2(28)",
    "a:b,c",
    "007",
    "NA",
    "é ü",
    "x" * 60,
    "'q'",
    "[a];$b$",
]
every_method = pytest.mark.parametrize("method", ["upgma", "wpgma", "nj", "bme"])


def random_distances(random, names):
    return DistanceMatrix(squareform(pdist(random.random((len(names), 4)))), names)


def test_upgma_and_wpgma_differ_at_the_root():
    distances = DistanceMatrix(squareform([2.0, 4, 6, 4, 6, 12]), list("ABCD"))
    for method, join in (("upgma", 8), ("wpgma", 9)):
        tree = ks.build_tree(distances, method)
        assert tree.find("A").distance(tree.find("D")) == join


@pytest.mark.parametrize("method", ["nj", "bme"])
def test_additive_distances_give_their_tree(method):
    truth = ks.parse_newick("((a:1,b:4):1,(c:2,(d:1,e:6):2):1,f:3);")
    found = ks.compare_trees(ks.build_tree(truth.cophenet(), method), truth)
    assert (found.rf, found.weighted_rf) == (0, pytest.approx(0, abs=1e-9))


@every_method
def test_small_and_degenerate_sets(method):
    with pytest.raises(ks.InputError, match="two or more"):
        ks.build_tree(ks.distance_matrix(["ACGTAC"]), method)
    for count in (2, 3, 5):
        tree = ks.build_tree(ks.distance_matrix(["ACGTAC"] * count), method)
        assert (tree.count(tips=True), tree.total_length()) == (count, 0)
        assert ks.root_tree(tree).count(tips=True) == count
    with pytest.raises(ks.InputError, match="'0' to '1' is inf"):
        ks.build_tree(pd.DataFrame(squareform([np.inf, 1, 1])), method)


@every_method
def test_input_order_changes_nothing_even_with_ties(random, method):
    distances = DistanceMatrix(squareform(random.integers(1, 3, 45).astype(float)), NAMES)
    trees = (ks.build_tree(d, method) for d in (distances, distances.filter(NAMES[::-1])))
    assert len(set(map(ks.format_newick, trees))) == 1


def test_names_lengths_and_support_survive(random, tmp_path):
    tree = ks.build_tree(random_distances(random, NAMES), "nj")
    tree.find("007").length = 1e-7
    next(tree.non_tips()).support = 95
    ks.write_newick(tree, tmp_path / "t.nwk")
    again = ks.read_newick(tmp_path / "t.nwk")
    assert [(n.name, n.length, n.support) for n in again.traverse()] == [
        (n.name, n.length, n.support) for n in tree.traverse()
    ]
    plain = ks.build_tree(random_distances(random, NAMES[:8]), "nj")
    other = Phylo.read(io.StringIO(ks.format_newick(plain)), "newick")
    assert {tip.name for tip in other.get_terminals()} == set(NAMES[:8])


@pytest.mark.parametrize("text", ["((a,b),c;", "(a,a,b);", "(a,b);(a,b);", ">a\nACGT", "(a:x,b);"])
def test_bad_newick(text):
    with pytest.raises(ks.InputError):
        ks.parse_newick(text)


def test_comparison_is_unrooted_and_names_unmatched_tips(random):
    a, b = ks.parse_newick("((N_1,b),(c,(d,e)));"), ks.parse_newick("(N_1,(b,(c,(d,e))));")
    assert ks.compare_trees(a, b).rf == 0
    with pytest.warns(ks.InputWarning, match="'z'"):
        found = ks.compare_trees(a, ks.parse_newick("((N_1,c),z,(b,(d,e)));"))
    assert (found.rf, found.max_rf, found.only_in_b) == (2, 4, ["z"])
    with pytest.raises(ks.InputError, match="share 0 tips"):
        ks.compare_trees(a, ks.parse_newick("((p,q),(r,s));"))
    for _ in range(10):
        a, b = (ks.build_tree(random_distances(random, NAMES), "nj") for _ in range(2))
        assert ks.compare_trees(a, b).rf == a.compare_rfd(b, rooted=False)
        assert ks.compare_trees(a, b).weighted_rf == pytest.approx(a.compare_wrfd(b, rooted=False))


def test_clade_table():
    labels = {"a1": "A", "a2": "A", "b1": "B", "b2": "B", "c": "C"}
    rooted = ks.clade_table(ks.parse_newick("(a1,(a2,(c,(b1,b2))));"), labels)
    assert rooted.loc["A"].tolist() == [2, False, 2, 3]
    assert rooted.is_clade.tolist() == [False, True, True]
    assert ks.clade_table(ks.parse_newick("(a1,a2,(c,(b1,b2)));"), labels).is_clade.all()


def test_rooting_keeps_support_on_its_split():
    tree = ks.parse_newick("((a:1,b:1)90:1,c:1,((d:1,e:9)70:1,f:1)80:1);")
    rooted = ks.root_tree(tree, "d")
    assert {"".join(sorted(n.subset())): n.support for n in rooted.non_tips() if n.support} == {
        "ab": 90, "abc": 80, "abcf": 70,
    }  # fmt: skip
    middle = ks.root_tree(tree)
    assert middle.find("e").depth() == middle.find("a").depth() == 6.5
    assert ks.compare_trees(tree, middle).weighted_rf == 0
    with pytest.raises(ks.InputError, match="No branch"):
        ks.root_tree(tree, ["a", "d"])


@needs("phylip")
def test_phylip_reads_the_strict_matrix(random, tmp_path):
    distances = random_distances(random, NAMES)
    names = ks.write_phylip(distances, tmp_path / "infile", strict=True)
    subprocess.run(
        ["phylip", "neighbor"], input=b"Y\n", cwd=tmp_path, capture_output=True, check=True
    )
    ours = ks.build_tree(DistanceMatrix(distances.data, list(names.values())), "nj")
    assert ks.compare_trees(ks.read_newick(tmp_path / "outtree"), ours).rf == 0
