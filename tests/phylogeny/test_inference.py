import numpy as np
import pytest
from numpy.testing import assert_allclose
from skbio import DNA
from skbio.sequence.distance import tn93

import kmerspace as ks
from kmerspace.phylogeny.accuracy import missed_splits
from kmerspace.trees.lengths import mean_delta, set_balanced_lengths
from tests.helpers import bases, reverse_complement

TREE = "(((a:.03,b:.08):.04,(c:.05,d:.02):.05):.03,((e:.1,f:.04):.04,g:.12):.02,h:.25);"


@pytest.fixture(scope="module")
def truth():
    return ks.parse_newick(TREE)


@pytest.fixture(scope="module")
def genomes():
    return ks.simulate.sequences(TREE, 20_000, indel_rate=0.02, seed=3)


def test_the_tree_its_distances_and_support(genomes, truth):
    found = ks.infer_tree(genomes, outgroup="h")
    assert ks.compare_trees(found.tree, truth).rf == 0
    expected = truth.cophenet().filter(found.distances.ids).condensed_form()
    assert_allclose(found.distances.condensed_form(), expected, rtol=0.1)
    assert_allclose(
        found.tree.cophenet().filter(found.distances.ids).condensed_form(), expected, rtol=0.1
    )
    assert [node.support for node in found.tree.non_tips() if node.support is not None] == [100] * 5
    assert "h" in [child.name for child in found.tree.children]
    assert (found.unplaced, found.settings["gamma shape"]) == ([], np.inf)


def test_distances_equal_tn93_on_the_true_alignment():
    pair = ks.simulate.sequences("(a:0.05,b:0.05);", 20_000)
    assert ks.infer_tree(pair).distances["a", "b"] == pytest.approx(
        tn93(*map(DNA, pair.values())), rel=0.01
    )


def test_uneven_rates_over_sites_are_noticed():
    found = ks.infer_tree(ks.simulate.sequences(TREE, 20_000, gamma_shape=0.5), replicates=0)
    assert 0.3 < found.settings["gamma shape"] < 1


def test_order_strand_and_workers_change_nothing(genomes):
    other = {
        name: reverse_complement(text) if name < "d" else text
        for name, text in reversed(genomes.items())
    }
    first, second = (
        ks.infer_tree(genomes, n_jobs=1, replicates=20),
        ks.infer_tree(other, replicates=20),
    )
    assert ks.format_newick(first.tree) == ks.format_newick(second.tree)


def test_masked_trimmed_rotated_and_broken_genomes_keep_their_place(genomes, truth):
    a, c, e, g = (genomes[name] for name in "aceg")
    damaged = genomes | {
        "a": a[:5000] + "N" * 2000 + a[7000:],
        "c": c[3000:-3000],
        "e": e[9000:] + e[:9000],
        "g": [g[12_000:], reverse_complement(g[4000:12_000]), g[:4000]],
    }
    found = ks.infer_tree(damaged, replicates=0)
    assert ks.compare_trees(found.tree, truth).rf == 0
    assert found.distances["a", "b"] == pytest.approx(0.11, rel=0.1)


def test_unrelated_sequences_are_named_and_move_nothing(genomes, truth, random):
    strangers = {"x": bases(random, 20_000), "y": bases(random, 9000), "n": "N" * 50, "tiny": "AC"}
    with pytest.warns(ks.InputWarning, match="'n', 'tiny', 'x', 'y'"):
        found = ks.infer_tree(genomes | strangers, replicates=30)
    assert found.unplaced == sorted(strangers)
    assert missed_splits(truth, found.tree.shear(genomes)) == 0
    assert np.isfinite(found.distances.data).all()
    among = [
        n for n in found.tree.non_tips() if n.subset() < set(strangers) and n.count(tips=True) == 2
    ]
    assert all(node.support < 95 for node in among)
    with pytest.warns(ks.InputWarning):
        assert len(ks.infer_tree(strangers).unplaced) == 4


def test_identical_genomes_have_no_length_and_no_support(random):
    found = ks.infer_tree([bases(random, 500)] * 5)
    assert found.tree.total_length() == found.distances.data.max() == 0
    assert not any(node.support for node in found.tree.non_tips())
    with pytest.raises(ks.InputError, match="two or more"):
        ks.infer_tree(["ACGT"])


def test_loci_are_scaled_by_their_rates(truth):
    """Without scaling, a taxon that has only the fast loci would seem far from all others."""
    slow = ks.parse_newick(TREE)
    for node in slow.traverse(include_self=False):
        node.length /= 8
    loci = [ks.simulate.sequences(slow if at % 2 else TREE, 1000, seed=at) for at in range(24)]
    for at, locus in enumerate(loci):
        del locus["a" if at % 2 else "c"]
    found = ks.infer_tree(loci, replicates=0)
    assert ks.compare_trees(found.tree, truth).rf == 0
    assert found.distances["a", "b"] / found.distances["c", "d"] == pytest.approx(
        0.11 / 0.07, rel=0.25
    )


def test_yeast_without_its_gaps():
    data = ks.datasets.load_loci("yeast")
    case = ks.KnownTree.from_loci("yeast", data.loci, data.reference)
    assert ks.tree_accuracy([case], ["infer_tree"]).iloc[0].to_dict() in (
        {"splits": 5, "infer_tree": n} for n in (0, 1)
    )


def test_balanced_lengths_recover_an_additive_tree(truth):
    distances, bare = truth.cophenet(), ks.parse_newick("(((a,b),(c,d)),((e,f),g),h);")
    set_balanced_lengths(bare, distances.data, list(distances.ids))
    assert ks.compare_trees(bare, truth).weighted_rf == pytest.approx(0, abs=1e-12)
    assert mean_delta(distances.data) == pytest.approx(0, abs=1e-9)
