import pandas as pd
import pytest
from Bio.Seq import translate

import kmerspace as ks
from kmerspace.sequences.alphabet import encode
from kmerspace.sequences.genomes import Cds
from tests.helpers import bases


@pytest.fixture
def planted(random):
    """24 genomes with a substitution, a deletion and a trimmed end in independent halves."""
    root = bases(random, 399) + "GAT" + bases(random, 297) + "ACCCGGGT" + bases(random, 300)
    genomes = {}
    for at in range(24):
        text = root[:700] + root[706:] if at & 1 else root
        text = text[:400] + "G" + text[401:] if at & 2 else text
        genomes[f"g{at}"] = text[60:] if at & 4 else text
    return ks.Genome("ref", encode(root), cds=(Cds("S", ((300, 600, 1),)),)), genomes


def test_every_discriminating_kmer_gets_its_planted_cause(planted):
    reference, genomes = planted
    counts = ks.characteristic_kmers(genomes, 30)
    counts = counts[ks.filter_kmers(counts).kept]
    causes = ks.explain_kmers(counts, ks.align_to_reference(genomes, reference))
    assert set(causes.cause) == {"mutation", "unsequenced"}
    assert causes.r.abs().tolist() == pytest.approx([1] * len(causes))
    assert ((causes.r > 0) == (causes.copies == 0)).all()
    assert (causes.start[causes.cause == "unsequenced"] <= 60).all()
    for kmer, start in causes.start[causes.copies == 1].items():
        assert str(reference).index(kmer) + 1 == start
    summary = ks.summarize_causes(causes)
    assert translate(str(reference)[300:600])[33] == "D"
    assert summary[["gene", "protein", "carriers"]].T.to_dict("list") == {
        "A401G": ["S", "S:D34G", 12],
        "del701-706": ["non-coding", "", 12],
    }


def test_a_short_kmer_is_traced_to_the_one_copy_that_changes(planted):
    reference, genomes = planted
    kmer = str(reference)[399:403]
    plain = {name: text for name, text in genomes.items() if len(text) == len(reference)}
    counts = pd.DataFrame({kmer: {name: text.count(kmer) for name, text in plain.items()}})
    row = ks.explain_kmers(counts, ks.align_to_reference(genomes, reference)).loc[kmer]
    assert row.copies > 1
    assert (row.start, row.mutation, row.r) == (400, "A401G", pytest.approx(-1))


def test_a_correlated_mutation_elsewhere_is_not_the_cause(planted):
    reference, genomes = planted
    follows = [at & 2 for at in range(24)]
    counts = pd.DataFrame({str(reference)[150:180]: follows, "AC" * 20: follows}, list(genomes))
    causes = ks.explain_kmers(counts, ks.align_to_reference(genomes, reference))
    assert causes.cause.tolist() == ["unexplained"] * 2
    assert causes.start.tolist() == [151, pd.NA]
    assert ks.summarize_causes(causes).empty
