from collections import Counter

import numpy as np
import pytest

import kmerspace as ks
from kmerspace.features import words
from kmerspace.features.words import GAP_TREATMENTS, WordSettings, make_corpus
from tests.helpers import bases, mutate

COMPLEMENT = str.maketrans("ACGTRY", "TGCAYR")


def one_name(word, strand):
    return word if strand == "given" else min(word, word[::-1].translate(COMPLEMENT))


def counted(locus, **options):
    settings = WordSettings(**options)
    corpus = make_corpus(ks.as_loci([locus])[0], settings)
    names = [one_name(word, settings.strand) for word in corpus.vocabulary()]
    assert len(set(names)) == len(names)
    rows = zip(corpus.taxa, corpus.dense(), strict=True)
    return {t: {n: c for n, c in zip(names, row, strict=True) if c} for t, row in rows}


def naive(locus, k, overlap, gaps, strand, ambiguous):
    rows = [row for own in locus.values() for row in own]
    letters = set("ACGT" + "RY" * (ambiguous == "keep") + "-N" * (gaps == "keep"))
    result = {taxon: Counter() for taxon in locus}
    for taxon, own in locus.items():
        for row in own:
            if gaps == "drop-columns":
                row = "".join(b for at, b in enumerate(row) if all(r[at] != "-" for r in rows))
            row = row.replace("-", "") if gaps == "remove" else row
            for size in k:
                found = [
                    row[at : at + size]
                    for at in range(0, len(row) - size + 1, 1 if overlap else size)
                ]
                result[taxon].update(one_name(w, strand) for w in found if set(w) <= letters)
    return result


@pytest.mark.parametrize("k", [(1,), (3, 4), (15,), (16,), (9, 42)])
@pytest.mark.parametrize("gaps", GAP_TREATMENTS)
def test_counts_equal_the_naive_ones(random, k, gaps):
    root = bases(random, 300)

    def row():
        letters = np.array(list(mutate(random, root, 0.01)))
        letters[random.integers(300, size=4)] = list("-N-R")
        return "".join(letters)

    locus = {"a": [row(), row()], "b": [row()], "c": [row()[::-1].translate(COMPLEMENT)]}
    for overlap in (True, False):
        for strand, ambiguous in (("given", "keep"), ("either", "skip"), ("either", "keep")):
            options = {"overlap": overlap, "gaps": gaps, "strand": strand, "ambiguous": ambiguous}
            assert counted(locus, k=k, **options) == naive(locus, k, **options)


def test_42_mers_that_differ_in_the_first_base_only():
    locus = {"a": "A" + "C" * 41, "b": "G" + "C" * 41}
    assert counted(locus, k=42, strand="given") == {t: {row: 1} for t, row in locus.items()}


def test_the_papers_automatic_k(random):
    for length, k in ((350, 8), (1000, 9), (2000, 9)):
        locus = ks.as_loci([{"a": [bases(random, length)] * 10, "b": bases(random, length)}])[0]
        assert make_corpus(locus, WordSettings(chance=0.01)).ks == (k,)


def test_filter_equals_gensims_and_merging_loses_nothing():
    from gensim.corpora import Dictionary

    rows = ks.simulate.sequences(ks.simulation_tree(7), 400)
    corpus = make_corpus(ks.as_loci([rows])[0], WordSettings(k=6, strand="given"))
    dictionary = Dictionary([[row[at : at + 6] for at in range(395)] for row in rows.values()])
    dictionary.filter_extremes(2, 0.5)
    plain, merged = (corpus.filtered(2, 3, merge=merge) for merge in (False, True))
    assert set(plain.vocabulary()) == set(dictionary.values())
    columns = Counter(map(tuple, plain.dense().T))
    assert dict(zip(map(tuple, merged.dense().T), merged.weights, strict=True)) == columns
    assert len(corpus.filtered(2, 3, 10, merge=False)) == 10


def test_a_large_locus_keeps_the_same_share_of_words_in_all_taxa(random, monkeypatch):
    row = bases(random, 5000)
    monkeypatch.setattr(words, "_MOST_OVERLAPPING", 2501)
    found = counted({"a": row, "b": row[::-1].translate(COMPLEMENT)}, k=20)
    assert found["a"] == found["b"] and 1100 < len(found["a"]) < 1400


def test_resampled_words_keep_their_number_and_are_shared(random):
    rows = {"a": (row := bases(random, 1009)), "b": row}
    corpus = make_corpus(ks.as_loci([rows])[0], WordSettings(k=10)).resampled(random, 1)
    assert corpus.weights.sum() == pytest.approx(1000, abs=5) and 580 < len(corpus) < 680
    assert np.array_equal(*corpus.dense())
