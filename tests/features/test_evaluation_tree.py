import math

import numpy as np
import pandas as pd
import pytest

import kmerspace as ks
from kmerspace._core import limits
from tests.helpers import bases, mutate, reference


def slow_trie(genomes, k_max, factor):
    """The paper's procedure: add a level to a trie, score it, prune it."""
    contigs = {name: text.split("|") for name, text in genomes.items()}
    root = {}
    scores = {"": 0.0}
    for k in range(1, k_max + 1):
        windows = [
            (name, contig[at : at + k])
            for name in contigs
            for contig in contigs[name]
            for at in range(len(contig) - k + 1)
        ]
        level = {}
        for name, word in windows:
            if word[:-1] in scores and word[-1] in "ACGT":
                level.setdefault(word, []).append(name)
        for word, names in level.items():
            score = math.log(len(names) * 4**k / len(windows)) if k > 3 else 0.0
            if k <= 3 or (len(names) > 1 and score > factor * scores[word[:-1]]):
                scores[word] = score
                node = root
                for letter in word:
                    node = node.setdefault(letter, {})
                node["names"] = names
    leaves, stack = {}, [("", root)]
    while stack:
        word, node = stack.pop()
        children = [(word + letter, node[letter]) for letter in "ACGT" if letter in node]
        stack += children
        if not children and len(word) >= 4:
            leaves[word] = [node["names"].count(name) for name in genomes]
    return dict(sorted(leaves.items()))


def outbreak(random, count=6, length=700):
    """Relatives with trimmed ends, indels, Ns, poly-A tails, contigs and a duplicate."""
    root, genomes = bases(random, length, [0.3, 0.2, 0.2, 0.3]), {}
    for at in range(count):
        text = mutate(random, root, 0.01)[random.integers(30) :]
        cut = random.integers(100, length - 100)
        insert = random.choice(["", "NNNNN", "|", "R", "ACAC" * 12])
        genomes[f"g{at}"] = text[:cut] + insert + text[cut + 3 :] + "A" * random.integers(40)
    return genomes | {"copy": genomes["g0"], "short": "ACG"}


@pytest.mark.parametrize("case", reference("evaluation-tree")["cases"], ids=["1", "1.3"])
def test_equals_the_original_program_in_any_order(case, random):
    records = list(reference("evaluation-tree")["sequences"].items())
    for _ in range(4):
        counts = ks.characteristic_kmers(dict(records), case["k_max"], case["factor"])
        assert counts.sum().to_dict() == case["total_counts"]
        records = [records[at] for at in random.permutation(len(records))]


@pytest.mark.parametrize(
    ("k_max", "factor"), [(4, 1), (5, 1), (10, 1.3), (33, 1), (80, 1), (80, 1.05), (130, 0.5)]
)
def test_equals_a_slow_trie(k_max, factor):
    genomes = outbreak(np.random.default_rng(k_max))
    counts = ks.characteristic_kmers(genomes, k_max, factor)
    expected = slow_trie(genomes, k_max, factor)
    assert list(counts.columns) == list(expected)
    assert counts.to_dict("list") == expected
    assert list(counts.index) == list(genomes)


@pytest.mark.filterwarnings("ignore::kmerspace.InputWarning")
def test_equals_a_slow_trie_on_tiny_repetitive_input(random):
    for _ in range(25):
        sizes = random.integers(1, 40, random.integers(1, 4))
        genomes = {str(at): bases(random, n, [0.7, 0.3, 0, 0]) for at, n in enumerate(sizes)}
        assert ks.characteristic_kmers(genomes, 50).to_dict("list") == slow_trie(genomes, 50, 1)


def test_order_and_workers_change_nothing(random):
    genomes = {f"g{at}": bases(random, 110_000) for at in range(3)}
    genomes["twin"] = genomes["g0"][:3000]
    one = ks.characteristic_kmers(genomes, 12, n_jobs=1)
    two = ks.characteristic_kmers(dict(reversed(genomes.items())), 12, n_jobs=2)
    pd.testing.assert_frame_equal(one, two.loc[one.index])
    assert one.columns.is_monotonic_increasing
    for kmer in one.columns[::500]:
        assert one[kmer].sum() >= sum(text.count(kmer) for text in genomes.values()) >= 1


def test_counts_are_compact_and_never_overflow(random):
    assert set(ks.characteristic_kmers(outbreak(random), 10).dtypes) == {np.dtype(np.int16)}
    counts = ks.characteristic_kmers({"repeat": "AC" * 70_000}, 42)
    assert counts.iloc[0].to_dict() == {"AC" * 21: 69_980, "CA" * 21: 69_979}


def test_long_kmers_that_differ_in_the_first_base_only_stay_apart(random):
    tail = bases(random, 41)
    genomes = {"a": "A" + tail, "b": "A" + tail, "c": "C" + tail, "d": "C" + tail}
    counts = ks.characteristic_kmers(genomes, 10**9)
    assert counts["A" + tail].tolist() == [1, 1, 0, 0]
    assert counts["C" + tail].tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("text", ["N" * 50, "ACG", "ACGTTGCA"])
def test_no_characteristic_kmer_is_said(text):
    with pytest.warns(ks.InputWarning, match="no k-mer is characteristic"):
        assert ks.characteristic_kmers({"x": text}, 10).shape == (1, 0)


@pytest.mark.parametrize(
    ("k_max", "factor", "message"),
    [
        (3, 1, "k_max"),
        (5.5, 1, "k_max"),
        (9, -1, "factor"),
        (9, np.nan, "factor"),
        (9, "1", "factor"),
    ],
)
def test_bad_options_are_refused(k_max, factor, message):
    with pytest.raises(ks.InputError, match=message):
        ks.characteristic_kmers({"x": "ACGTACGT"}, k_max, factor)


def test_a_request_that_cannot_fit_is_refused(random, monkeypatch):
    monkeypatch.setattr(limits, "_ALWAYS_FITS", 0)
    monkeypatch.setattr(limits, "available_memory", lambda: 1000)
    with pytest.raises(ks.InputError, match="GB of memory"):
        ks.characteristic_kmers(outbreak(random), 80)
