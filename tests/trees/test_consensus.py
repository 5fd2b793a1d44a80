import pytest
from skbio.tree import majority_rule

import kmerspace as ks


def test_rooting_does_not_matter_and_lengths_are_means():
    texts = ["((a:1,b:1):1,(c:1,d:1):2);", "(c:3,(d:1,(a:1,b:1):5):0);", "((a:1,c:2):1,b:1,d:1);"]
    trees = list(map(ks.parse_newick, texts))
    assert ks.format_newick(ks.consensus_tree(trees)) == "(a:1.0,b:1.0,(c:2.0,d:1.0)66.6667:4.0);\n"
    assert ks.format_newick(ks.consensus_tree(trees, 1)) == "(a:1.0,b:1.0,c:2.0,d:1.0);\n"
    supported = ks.add_support(trees[2], trees)
    assert supported.find("a").parent.support == pytest.approx(100 / 3)
    assert trees[2].find("a").parent.support is None


def test_equals_scikit_bio_on_trees_rooted_alike():
    truth = ks.simulate.random_tree(12, height=0.02)
    samples = (ks.simulate.loci(truth, 1, 300, seed=seed) for seed in range(9))
    trees = [ks.build_tree(ks.kmer_distances(loci)) for loci in samples]
    for node in (node for tree in trees for node in tree.traverse()):
        node.length = 1.0
    ours = ks.consensus_tree(trees)
    (theirs,) = majority_rule([ks.root_tree(tree, "t01") for tree in trees])
    comparison = ks.compare_trees(ours, theirs)
    assert comparison.rf == 0 and 2 < comparison.max_rf < 18


def test_a_branch_of_length_zero_supports_nothing():
    star = ks.parse_newick("((a:1,b:1):0,c:1,d:1);")
    assert ks.add_support(star, [star]).find("a").parent.support == 0


def test_trees_of_other_tips_are_refused():
    with pytest.raises(ks.InputError, match="'d', 'e'"):
        ks.consensus_tree(map(ks.parse_newick, ["(a,b,c,d);", "(a,b,c,e);"]))
    with pytest.raises(ks.InputError, match="No trees"):
        ks.consensus_tree([])


def test_random_trees_have_the_exact_distribution_on_five_tips():
    """Of 15 topologies, 1 is the tree itself and 4 are its neighbours."""
    tree = ks.parse_newick("((a,b),(c,(d,e)));")
    found = ks.random_tree_distances(tree, 60_000, n_jobs=1)
    assert (found / 4000).to_dict() == pytest.approx({0: 1, 2: 4, 4: 10}, rel=0.04)
    assert found.equals(ks.random_tree_distances(tree, 60_000, n_jobs=2))
