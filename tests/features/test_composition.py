from collections import Counter

import pytest

import kmerspace as ks
from tests.helpers import bases, reverse_complement


@pytest.mark.parametrize("k", [1, 3, 6])
def test_equals_counting_in_python(k, random):
    text = bases(random, 200) + "NR" + bases(random, 100) + "|" + bases(random, 50)
    words = [text[at : at + k] for at in range(len(text) - k + 1)]
    counts = Counter(word for word in words if set(word) <= set("ACGT"))
    row = ks.kmer_frequencies({"x": text}, k).loc["x"]
    assert len(row) == 4**k and row.index.is_monotonic_increasing
    assert row[row > 0].to_dict() == {word: n / counts.total() for word, n in counts.items()}


def test_both_strands_ignore_orientation(random):
    text = bases(random, 300)
    genomes = {"a": text, "b": reverse_complement(text)}
    both, given = (ks.kmer_frequencies(genomes, 3, strand=s) for s in ("both", "given"))
    assert both.loc["a"].equals(both.loc["b"])
    assert both.loc["a"].tolist() == pytest.approx(given.mean().tolist())


def test_a_genome_without_a_window_is_named():
    with pytest.warns(ks.InputWarning, match="'short'"):
        assert ks.kmer_frequencies({"short": "AC", "x": "ACG"}, 3).sum(axis=1).tolist() == [0, 1]


@pytest.mark.parametrize("k", [0, 2.5, 20])
def test_bad_k_is_refused(k):
    with pytest.raises(ks.InputError, match="k must be"):
        ks.kmer_frequencies({"x": "ACGT"}, k)
