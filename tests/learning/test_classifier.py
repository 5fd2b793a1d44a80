import json
import pickle

import numpy as np
import pandas as pd
import pytest
from Bio import Align
from Bio.Seq import Seq
from sklearn.base import clone

import kmerspace as ks
from kmerspace.compendium.command import main
from kmerspace.features import homology_kernels, protein_kernels
from kmerspace.learning.classifier import COLUMNS
from tests.helpers import bases, mutate, reverse_complement

FAMILIES = ["Paramyxoviridae", "Caliciviridae", "Tymoviridae", "Mitoviridae", "Arenaviridae"]


@pytest.fixture(scope="module")
def data():
    return ks.datasets.load("rna-viruses").labelled(FAMILIES)


@pytest.fixture(scope="module")
def queries(data):
    return data.genomes[::12]


@pytest.fixture(scope="module")
def model(data, queries):
    kept = data.subset(data.labels.index.difference(queries.ids))
    return ks.GenomeClassifier().fit(kept.genomes, kept.metadata)


def test_held_out_viruses_are_named_whole_masked_or_trimmed(data, queries, model):
    truth, calls = data.metadata.loc[queries.ids], model.search(queries)
    assert list(calls.family) == list(model.predict(queries)) == list(truth.group)
    assert (calls.confidence > 0.9).mean() > 0.9
    sure = calls.genus_confidence > 0.8
    assert (calls.genus == truth.genus)[sure & truth.genus.notna()].mean() > 0.9
    for damage in (lambda s, n: s[: 4 * n] + "N" * n + s[5 * n :], lambda s, n: s[n:-n]):
        assert list(model.predict([damage(str(g), len(g) // 10) for g in queries])) == list(
            truth.group
        )


def test_strand_and_company_change_nothing(queries, model):
    calls = model.search(queries)
    turned = model.search([genome.reverse_complement() for genome in queries])
    same = ["family", "confidence", "genus", "novelty", "neighbour", "identity", "neighbour_start"]
    pd.testing.assert_frame_equal(calls[same], turned[same], check_exact=True)
    assert (calls.strand != turned.strand).all()
    assert list(calls.query_start + turned.query_end - 1) == [len(genome) for genome in queries]
    pd.testing.assert_frame_equal(
        model.search(queries[3:4])[same], calls[same][3:4], check_exact=True, check_dtype=False
    )


def test_the_matched_region_is_where_the_piece_came_from(model, random):
    source = model.reference_.genomes[
        model.labels_.index[model.labels_.family == "Caliciviridae"][0]
    ]
    piece = str(source)[1200:1800]
    call = model.search([bases(random, 200) + reverse_complement(piece)]).iloc[0]
    assert (call.neighbour, call.strand, call.basis) == (source.id, "opposite", "homology")
    assert call.identity > 0.95
    found = [call.query_start, call.query_end, call.neighbour_start, call.neighbour_end]
    assert found == pytest.approx([201, 800, 1201, 1800], abs=40)


def test_the_order_and_strands_of_contigs_change_nothing(queries, model):
    text = str(queries[0])
    a, b = text[:900], text[900:]
    calls = model.search({"x": [a, b], "y": [reverse_complement(b), a], "z": [b, a]})
    same = ["family", "confidence", "novelty", "neighbour", "identity", "neighbour_start"]
    assert len(calls[same].drop_duplicates()) == 1
    x, y, z = (calls.loc[name] for name in "xyz")
    assert x.query_start - len(a) - 1 == len(b) + 1 - y.query_end == z.query_start
    assert x.strand == z.strand != y.strand


def test_sequences_that_encode_nothing_find_their_relatives(model, random):
    circles = {f"viroid {n}": bases(random, 350) for n in range(6)}
    source = model.reference_.genomes[0]
    tailed = ks.as_genomes({"tailed": str(source) + (tail := bases(random, 400))})
    reference = ks.Genomes([*model.reference_.genomes[1:], *ks.as_genomes(circles), *tailed])
    wider = ks.GenomeClassifier().fit(reference, [*model.labels_.family[1:], *circles, "tailed"])
    turned = [reverse_complement(text[101:] + text[:101]) for text in circles.values()]
    calls = wider.search([mutate(random, text, 0.05) for text in [*turned, tail[50:]]])
    assert list(calls.family) == [*circles, "tailed"]
    assert (calls.basis == "homology").all()


def test_reads_with_frame_shifts_are_named(model, random):
    sources = model.reference_.genomes[::20]
    reads = [
        "".join(base for base in str(genome)[:2000] if random.random() > 0.02) for genome in sources
    ]
    calls = model.search(reads)
    assert list(calls.family) == list(model.labels_.family[sources.ids])
    assert not calls.novel.any()


def test_foreign_and_empty_sequences_are_flagged(model, random):
    yeast = "".join(
        ks.Genome("", locus["Scer"][0]).__str__()
        for locus in list(ks.datasets.load_loci("yeast").loci)[:8]
    )
    with pytest.warns(ks.InputWarning, match="'blank', 'tiny'"):
        calls = model.search(
            {"random": bases(random, 5000), "yeast": yeast, "blank": "N" * 900, "tiny": "A"}
        )
    assert calls.novel.all()
    assert (calls.confidence < 0.5).all()


def test_segments_are_called_together(data, model):
    arena, other = (
        data.labels.index[data.labels == f][:2] for f in ("Arenaviridae", "Tymoviridae")
    )
    calls = model.search(data.genomes[[*arena, *other[:1]]], isolates=["a", "a", "b"])
    assert calls.segments_agree.all()
    mixed = model.search(data.genomes[[*arena, *other[:1]]], isolates=["a"] * 3)
    assert not mixed.segments_agree.any()
    assert mixed.isolate_family.nunique() == 1
    assert mixed.isolate_confidence.iloc[0] < mixed.confidence.max()


def test_saving_adding_and_order(data, queries, tmp_path):
    some, numbers = data.genomes[1::6], pd.Series(pd.factorize(data.labels)[0], data.labels.index)
    whole = ks.GenomeClassifier().fit(some, numbers[some.ids].tolist())
    ks.GenomeClassifier().fit(some[:10:-1], numbers[some.ids[11:]]).save(tmp_path / "model")
    grown = ks.GenomeClassifier.load(tmp_path / "model").add(some[:11], numbers[some.ids[:11]])
    for other in (
        grown,
        pickle.loads(pickle.dumps(whole)),
        clone(whole).fit(some, numbers[some.ids]),
    ):
        pd.testing.assert_frame_equal(other.search(queries), whole.search(queries))
    assert grown.score(queries, numbers[queries.ids]) > 0.8
    with pytest.raises(ks.InputError, match="already holds"):
        grown.add(some[:1], [0])


def test_model_format_1_opens_and_others_are_refused(tmp_path):
    about = {
        "format": "kmerspace GenomeClassifier",
        "ids": ["a", "b"],
        "family": ["F", "G"],
        "genus": ["f", None],
    }
    for version in (1, 2):
        text = np.frombuffer(json.dumps(about | {"version": version}).encode(), np.uint8)
        np.savez(
            tmp_path / f"{version}.npz",
            about=text,
            lengths=[4, 5],
            letters=np.frombuffer(b"ACGTAA|CC", np.uint8),
        )
    assert [*map(str, ks.GenomeClassifier.load(tmp_path / "1.npz").reference_.genomes)] == [
        "ACGT",
        "AA|CC",
    ]
    (tmp_path / "cut.npz").write_bytes((tmp_path / "1.npz").read_bytes()[:300])
    (tmp_path / "pickle.npz").write_bytes(pickle.dumps([1]))
    for name, cause in (("2", "Upgrade"), ("cut", "damaged"), ("pickle", "not a saved")):
        with pytest.raises(ks.InputError, match=cause):
            ks.GenomeClassifier.load(tmp_path / f"{name}.npz")


def test_the_command(data, queries, model, tmp_path):
    model.save(tmp_path / "m.npz")
    ks.write_fasta({"=x": queries[0]}, path := str(tmp_path / "q.fa"))
    assert main(["identify", path, "--out", path]) == 2
    assert (
        main(
            ["identify", path, "--model", str(tmp_path / "m.npz"), "--out", str(tmp_path / "c.tsv")]
        )
        == 0
    )
    calls = pd.read_csv(tmp_path / "c.tsv", sep="\t")
    assert list(calls) == ["id", *COLUMNS]
    assert (calls.id[0], calls.family[0]) == ("'=x", data.labels[queries[0].id])


def test_withheld_relatives_are_really_withheld(data):
    calls = ks.withheld_tests(data.genomes[::2], data.metadata[::2], fragments=[500])
    scores = ks.withheld_scores(calls)
    assert not calls.correct[calls.test == "family withheld"].any()
    genus = calls[calls.test == "genus withheld"]
    assert (genus.genus.to_numpy() != data.metadata.genus[genus.id].to_numpy()).all()
    assert scores.accuracy["classifier", "500 bases"] > scores.accuracy["topology", "500 bases"]
    assert scores["novelty AUC"]["classifier", "family withheld"] > 0.9


def test_translation_equals_biopython(random):
    from kmerspace.features.proteins import _table

    text = bases(random, 3000)
    residues, spans = protein_kernels.translate_frames(
        ks.as_genomes([text])[0].codes, _table(1), 20
    )
    frames = [str(Seq(text[f : f + (3000 - f) // 3 * 3]).translate()) for f in range(3)]
    expected = [piece for frame in frames for piece in frame.split("*") if len(piece) >= 20]
    assert (
        "".join((protein_kernels.AMINO_ACIDS + "X*")[r] for r in residues).split("*")[:-1]
        == expected
    )
    assert [str(Seq(text[at : at + 3 * n]).translate()) for at, n in spans] == expected


def test_gapped_scores_equal_smith_waterman(random):
    aligner = Align.PairwiseAligner("blastp", mode="local")
    for _ in range(20):
        query = np.r_[[17] * 5, random.integers(0, 20, 150)].astype(np.uint8)
        target = np.where(
            (random.random(155) < 0.3) & (query != 17), random.integers(0, 20, 155), query
        )
        target = np.insert(np.delete(target, [50, 51, 52]), 100, [1, 2, 3, 4]).astype(np.uint8)
        a, b = (np.pad(one, 1, constant_values=protein_kernels.END) for one in (query, target))
        score = homology_kernels.gapped(a, 1, b, 1, 1, np.empty((2, 400), np.int32))[0]
        assert score == aligner.score(
            *("".join(protein_kernels.AMINO_ACIDS[r] for r in s) for s in (query, target))
        )
