import numpy as np
import pytest

import kmerspace as ks
from tests.helpers import reverse_complement

TRUTH = ks.parse_newick("((a:0.01,b:0.01):0.02,(c:0.01,d:0.01):0.02,(e:0.01,f:0.01):0.02);")


def simulated(count=6, **options):
    return [ks.simulate.sequences(TRUTH, 500, seed=seed, **options) for seed in range(count)]


def newick(loci, *arguments, **options):
    return ks.format_newick(ks.topic_tree(loci, *arguments, **options).tree)


@pytest.mark.parametrize("preset", [None, "paper"])
def test_the_tree_is_contmls_of_complete_frequencies(preset):
    result = ks.topic_tree(simulated(), preset, 3)
    assert ks.compare_trees(result.tree, TRUTH).rf == 0
    assert ks.format_newick(ks.contml(result.frequencies, 3).tree) == ks.format_newick(result.tree)
    for table in result.frequencies:
        assert table.shape == (6, 5 * result.settings.restarts) and (table > 0).all(axis=None)
        np.testing.assert_allclose(table.sum(axis=1), 1)
    assert preset is None or min(t.min(axis=None) for t in result.frequencies) < 0.01


@pytest.mark.parametrize("resample", ["sites", "kmers", "loci"])
@pytest.mark.parametrize("preset", [None, "paper"])
def test_only_the_seed_changes_the_result(preset, resample):
    loci = simulated(3, indel_rate=0.05, aligned=True)
    turned = [dict(reversed(locus.items())) for locus in reversed(loci)]
    options = {"bootstrap": 3, "resample": resample}
    first = newick(loci, preset, 1, n_jobs=1, **options)
    assert (
        first
        == newick(turned, preset, 1, n_jobs=2, **options)
        != newick(loci, preset, 2, **options)
    )


def test_workers_change_nothing_across_blocks():
    loci = ks.simulate.loci(ks.simulation_tree(14), 12)
    assert newick(loci, n_jobs=1) == newick(loci, n_jobs=2) == newick(loci, n_jobs=5)


@pytest.mark.parametrize("resample", ["sites", "kmers", "loci"])
def test_support_tells_a_real_branch_from_none(resample):
    truth = "((a:0.02,b:0.02):0.02,c:0.03,d:0.03,e:0.03,f:0.03,g:0.03,h:0.03);"
    result = ks.topic_tree(
        ks.simulate.loci(truth, 8, 400), bootstrap=20, resample=resample, restarts=3
    )
    supports = sorted(node.support for node in result.tree.non_tips())
    assert supports[-1] == 100 and np.mean(supports[:-1]) < 75
    assert len(result.replicates) == 20 and result.consensus.count(tips=True) == 8


def test_what_is_resampled_follows_the_data():
    assert ks.topic_tree(simulated(2), bootstrap=1).resample == "sites"
    assert ks.topic_tree(simulated(2, indel_rate=0.2), bootstrap=1).resample == "kmers"


def test_missing_taxa_a_locus_without_words_and_identical_taxa():
    loci = [locus | {"twin": locus["a"]} for locus in simulated(8)]
    del loci[0]["b"], loci[1]["e"]
    loci += [dict.fromkeys("abc", "ACG"), {"a": "NNNN"}]
    with pytest.warns(ks.InputWarning) as notes:
        result = ks.topic_tree(loci, bootstrap=2)
    assert "2 of 10 loci" in str(notes[0].message) and "a = twin" in str(notes[1].message)
    assert result.skipped == ["8", "9"] and result.tree.count(tips=True) == 7
    assert ks.compare_trees(result.tree.shear(list("abcdef")), TRUTH).rf == 0


def test_treatments_of_missing_taxa():
    loci = simulated()
    del loci[0]["b"]
    assert "b" not in ks.topic_tree(loci).frequencies[0].index
    assert (ks.topic_tree(loci, "paper").frequencies[0].loc["b"] == 0.2).all()
    with pytest.warns(ks.InputWarning, match="lack a locus: 'b'"):
        assert ks.topic_tree(loci, missing="drop").unplaced == ["b"]
    with pytest.warns(ks.InputWarning, match="no usable word: 'short'"):
        assert ks.topic_tree([one | {"short": "ACGT"} for one in loci]).unplaced == ["short"]


def test_strand_and_the_number_of_individuals_do_not_bend_the_tree():
    loci = simulated(20)
    changed = [one | {"a": reverse_complement(one["a"]), "c": [one["c"]] * 12} for one in loci]
    plain, other = ks.topic_tree(loci).tree, ks.topic_tree(changed).tree
    assert ks.compare_trees(plain, other).weighted_rf < 0.15 * plain.total_length()


def test_two_and_three_taxa():
    for names in ("ac", "ace"):
        tree = ks.topic_tree([{name: one[name] for name in names} for one in simulated(2)]).tree
        assert tree.count(tips=True) == len(names) and tree.total_length() > 0


def test_several_k_and_topics_by_coherence():
    result = ks.topic_tree(simulated(), k=[12, 42], topics="u_mass", restarts=2)
    assert set(result.loci.k) == {"12,42"} and result.loci.topics.between(2, 10).all()
    assert [table.shape[1] for table in result.frequencies] == list(2 * result.loci.topics)
    assert ks.compare_trees(result.tree, TRUTH).rf == 0


def test_a_tree_from_reads_and_the_sweep():
    loci = ks.group_reads(ks.simulate.reads(ks.simulate.sequences(TRUTH, 5000), 60, 500), 20)
    assert ks.topic_tree(loci).settings.vocabulary == "shared"
    table = ks.sweep_k(loci, TRUTH, [2, 20])
    assert table.loc[20, "default"] == table.loc[20, "k-mer distance"] == 0
    assert np.isnan(table.loc[2, "default"])


def test_yeast_is_close_to_its_reference():
    data = ks.datasets.load_loci("yeast")
    scores = ks.tree_scores({"topics": ks.topic_tree(data.loci).tree}, data.reference)
    assert scores.rf["topics"] <= 2 and scores.max_rf["topics"] == 10


def test_defaults_succeed_where_the_papers_settings_fail():
    table = ks.topic_accuracy(
        tips=[14], indel_rates=[0.2], gaps=["remove"], loci=[5, 20], replicates=3
    )
    cells = table[table.loci == 20].set_index("method")
    assert cells.close.to_dict() == {"paper": 0, "default": 1, "k-mer distance": 1}
    assert cells.published["paper"] == 0 and cells.published_wrf["paper"] == 3.7
    assert cells.low["default"] == pytest.approx(0.4385, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"preset": "papers"}, "Did you mean 'paper'"),
        ({"topic": 5}, "Did you mean 'topics'"),
        ({"k": 43}, "from 1 to 42"),
        ({"topics": 1}, "from 2 to 50"),
        ({"gaps": "drop-columns"}, "needs aligned loci"),
        ({"bootstrap": 2, "resample": "sites"}, "only in aligned loci"),
        ({"overlap": "no"}, "True or False"),
        ({"k": 1}, "No locus has a usable word"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ks.InputError, match=message):
        ks.topic_tree(simulated(2, indel_rate=0.2), **options)
