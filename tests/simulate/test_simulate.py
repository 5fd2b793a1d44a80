import re
import subprocess

import numpy as np
import pytest
from scipy.linalg import expm

import kmerspace as ks
from tests.helpers import bases, needs, reverse_complement


def letters(row):
    return np.frombuffer(row.encode(), np.uint8)


def test_substitutions_follow_gtr():
    shares = np.array([0.2, 0.3, 0.3, 0.2])
    flow = np.array([[0, 2, 1, 3], [2, 0, 1, 1], [1, 1, 0, 1], [3, 1, 1, 0]]) * shares
    flow = (flow - np.diag(flow.sum(axis=1))) / (shares @ flow.sum(axis=1))
    a, b = map(letters, ks.simulate.sequences("(a:0.2,b:0.3);", 400_000).values())
    pairs = [[np.mean((a == x) & (b == y)) for y in b"ACGT"] for x in b"ACGT"]
    np.testing.assert_allclose(pairs, shares[:, None] * expm(0.5 * flow), atol=0.002)


def test_gamma_rates_give_the_known_share_of_differences():
    model = {"frequencies": [1] * 4, "rates": [1] * 6, "gamma_shape": 0.5}
    a, b = map(letters, ks.simulate.sequences("(a:0.2,b:0.3);", 200_000, **model).values())
    assert np.mean(a != b) == pytest.approx(0.75 * (1 - (1 + 4 / 3) ** -0.5), abs=0.004)


def test_the_alignment_is_the_sequences_with_gaps():
    tree = ks.simulate.random_tree(6, height=0.2)
    plain, aligned = (ks.simulate.sequences(tree, 300, indel_rate=0.3, aligned=a) for a in (0, 1))
    assert {name: row.replace("-", "") for name, row in aligned.items()} == plain
    assert (np.array(list(map(letters, aligned.values()))) != ord("-")).any(axis=0).all()
    assert plain != ks.simulate.sequences(tree, 300, indel_rate=0.3, seed=1)


def statistics(rows):
    a, b = letters(rows["A"]), letters(rows["R"])
    both = (a != ord("-")) & (b != ord("-"))
    runs = len(re.findall("-+", rows["A"]))
    return len(a), np.sum(a != ord("-")), both.sum(), np.sum(a[both] != b[both]), runs


@needs("dawg")
@pytest.mark.parametrize("rate", [0.02, 0.2])
def test_indels_agree_with_dawg(tmp_path, rate):
    tree, count = ks.simulation_tree(7), 400
    (tmp_path / "model.dawg").write_text(
        f'Tree = {ks.format_newick(tree)}Length = 1000\nModel = "GTR"\n'
        "Freqs = {0.2, 0.3, 0.3, 0.2}\nParams = {2.0, 1.0, 3.0, 1.0, 1.0, 1.0}\n"
        f'Lambda = {{{rate}, {rate}}}\nGapModel = "NB"\nGapParams = {{1, {11 / 12}}}\n'
        f'Reps = {count}\nSeed = {{1, 2, 3}}\nGapPlus = false\nFormat = "Fasta"\n'
    )
    command = ["dawg", tmp_path / "model.dawg"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    records = [(n, "".join(row.split())) for n, row in re.findall(r">(\w+)\s([^>]*)", text)]
    theirs = np.array([statistics(dict(records[at : at + 7])) for at in range(0, 7 * count, 7)])
    draws = (
        ks.simulate.sequences(tree, 1000, indel_rate=rate, aligned=True, seed=s)
        for s in range(count)
    )
    ours = np.array(list(map(statistics, draws)))
    errors = np.sqrt((ours.var(axis=0) + theirs.var(axis=0)) / count)
    assert (abs(ours.mean(axis=0) - theirs.mean(axis=0)) < 3.5 * errors).all()


def test_more_loci_extend_fewer():
    few, many = (ks.simulate.loci("(a:1,b:1);", count, 30) for count in (2, 5))
    assert many.subset(few.names) == few


def test_random_trees():
    for spread, is_clock in ((0, True), (0.5, False)):
        tree = ks.simulate.random_tree(30, height=0.3, rate_spread=spread)
        depths = [tip.depth() for tip in tree.tips()]
        assert len(depths) == 30 and np.allclose(depths, 0.3) == is_clock


def test_reads_come_from_both_strands_with_the_stated_errors(random):
    import edlib

    genome = bases(random, 5000)
    clean = ks.simulate.reads({"g": genome}, 200, 500, error_rate=0)["g"]
    assert all(read in genome or reverse_complement(read) in genome for read in clean)
    assert 70 < sum(read in genome for read in clean) < 130
    assert np.mean(list(map(len, clean))) == pytest.approx(500, abs=30)
    noisy = ks.simulate.reads({"g": genome}, 200, 500, error_rate=0.02)["g"]
    strands = f"{genome}|{reverse_complement(genome)}"
    edits = sum(edlib.align(read, strands, "HW")["editDistance"] for read in noisy)
    assert edits / sum(map(len, noisy)) == pytest.approx(0.02, rel=0.1)


@pytest.mark.parametrize(
    ("tree", "options"),
    [
        ("(a,b);", {}),
        ("(a:-1,b:1);", {}),
        ("(a:1,b:1);", {"indel_rate": -1}),
        ("(a:1,b:1);", {"gamma_shape": 0}),
        ("(a:1,b:1);", {"rates": [1, 2]}),
        ("(a:1,b:1);", {"seed": -1}),
    ],
)
def test_bad_models(tree, options):
    with pytest.raises(ks.InputError):
        ks.simulate.sequences(tree, 10, **options)
