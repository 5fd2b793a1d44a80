import subprocess
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from Bio import SeqIO
from Bio.Data.CodonTable import unambiguous_dna_by_id
from Bio.Seq import Seq
from Bio.SeqFeature import SeqFeature, SimpleLocation
from Bio.SeqRecord import SeqRecord

import kmerspace as ks
from tests.helpers import bases, needs, reference, reverse_complement

STOPS = ("TAA", "TAG", "TGA")


def triplets(text):
    return [text[at : at + 3] for at in range(0, len(text) - 2, 3)]


def used(table):
    return {codon: count for codon, count in table.iloc[0].items() if count}


def gene(random, codons):
    return "ATG" + "".join(c for c in triplets(bases(random, 3 * codons)) if c not in STOPS) + "TAA"


def slow_orfs(text, shortest):
    found = []
    for strand, side in ((1, text), (-1, reverse_complement(text))):
        for phase in range(3):
            codons, start = triplets(side[phase:]), 0
            for at, codon in enumerate(codons):
                if start is None and codon == "ATG":
                    start = at
                if codon in STOPS or at == len(codons) - 1:
                    clear = (
                        [] if start is None else [c for c in codons[start : at + 1] if "N" not in c]
                    )
                    if len(clear) >= shortest:
                        span = range(phase + 3 * start, phase + 3 * at + 3)
                        found.append(
                            (clear, {p if strand > 0 else len(text) - 1 - p for p in span})
                        )
                    start = None
    kept = []
    for codons, places in sorted(found, key=lambda orf: -len(orf[0])):
        covered = set().union(*(p for c, p in kept if len(c) > len(codons)))
        if len(places & covered) <= len(places) / 2:
            kept.append((codons, places))
    return Counter(codon for codons, _ in kept for codon in codons)


def test_worked_example():
    table = ks.rscu({"x": "ATGACCAGCAGCAGC"})
    assert table.shape == (1, 64)
    assert used(table) == {"ATG": 1, "ACC": 4, "AGC": 6}
    assert used(ks.rscu({"x": "ATGACCAGCAGCAGC"}, code=2)) == {"ATG": 2, "ACC": 4, "AGC": 6}
    assert used(ks.rscu({"x": "ATGACCAGCAGCAGC"}, code=5))["AGC"] == 8


def test_equals_seqinr():
    values = reference("r-values")
    np.testing.assert_allclose(ks.rscu(values["input"]["genes"]).to_numpy().ravel(), values["rscu"])


@needs("cusp")
def test_equals_emboss_cusp(random, tmp_path):
    text = gene(random, 500)
    (tmp_path / "gene.fa").write_text(f">x\n{text}\n")
    command = ["cusp", "-auto", "-stdout", tmp_path / "gene.fa"]
    lines = subprocess.check_output(command, text=True).splitlines()
    rows = [line.split() for line in lines if line and not line.startswith("#")]
    family = Counter(row[1] for row in rows)
    assert ks.codon_counts({"x": text}).iloc[0].to_dict() == {r[0]: int(r[4]) for r in rows}
    expected = {row[0]: float(row[2]) * family[row[1]] for row in rows}
    assert ks.rscu({"x": text}).iloc[0].to_dict() == pytest.approx(expected, abs=0.004)


@pytest.mark.parametrize("code", sorted(unambiguous_dna_by_id))
def test_every_genetic_code_follows_the_definition(code, random):
    text = bases(random, 452)
    table, counts = ks.rscu({"x": text}, frame="zero", code=code), Counter(triplets(text))
    meaning = unambiguous_dna_by_id[code].forward_table.get
    for codon, value in table.iloc[0].items():
        family = [counts[other] for other in table if meaning(other) == meaning(codon)]
        assert value == pytest.approx(counts[codon] / np.mean(family) if any(family) else 0)


def test_open_reading_frames_equal_a_slow_search(random):
    for _ in range(30):
        text = bases(random, random.integers(300, 900), [0.2, 0.3, 0.3, 0.2])
        text = text[:150] + "N" * random.integers(60) + text[150:]
        assert used(ks.codon_counts({"x": text}, frame="orfs", min_codons=20)) == slow_orfs(
            text, 20
        )


def test_genes_are_found_whatever_the_start_strand_or_contig_order(random):
    genes, wall = [gene(random, 400), gene(random, 250)], "TTAATTAATTAATTAA"
    left, right = wall + genes[0] + wall, wall + reverse_complement(genes[1]) + wall
    forms = {
        "plain": left + right,
        "trimmed": (left + right)[1:],
        "flipped": reverse_complement(left + right),
        "contigs": [reverse_complement(right), left],
        "genes": genes,
    }
    for name, form in forms.items():
        assert used(ks.codon_counts({name: form})) == Counter(triplets("".join(genes))), name
    shifted = ks.rscu(forms, frame="zero")
    assert not np.allclose(shifted.loc["plain"], shifted.loc["trimmed"])


def test_ambiguous_codons_and_leftover_bases_are_skipped_in_frame():
    assert used(ks.codon_counts({"x": "augNCCAGCARCAGCAG"})) == {"ATG": 1, "AGC": 2}


def annotated(path, text, *genes):
    features = [SeqFeature(place, "CDS", qualifiers=notes) for place, notes in genes]
    record = SeqRecord(Seq(text), "x", "x", features=features, annotations={"molecule_type": "DNA"})
    SeqIO.write(record, path / "x.gb", "genbank")
    return ks.read_genomes(path / "x.gb")


@pytest.mark.parametrize(
    ("place", "start"),
    [
        (SimpleLocation(10, 100, 1), 1),
        (SimpleLocation(10, 102, 1), 2),
        (SimpleLocation(10, 102, -1), 3),
        (SimpleLocation(10, 50, 1) + SimpleLocation(81, 130, 1), 1),
        (SimpleLocation(81, 130, -1) + SimpleLocation(10, 50, -1), 2),
        (SimpleLocation(10, 50, 1) + SimpleLocation(49, 130, 1), 1),
    ],
    ids=["plain", "codon_start", "complement", "join", "complement-join", "slippage"],
)
def test_annotation_sets_the_frame(place, start, random, tmp_path):
    text = bases(random, 150)
    genomes = annotated(tmp_path, text, (place, {"codon_start": [start]}))
    expected = Counter(triplets(place.extract(text)[start - 1 :]))
    assert used(ks.codon_counts(genomes)) == expected
    assert used(ks.codon_counts([genomes[0].reverse_complement()], frame="annotated")) == expected
    assert used(ks.codon_counts(genomes, frame="zero")) == Counter(triplets(text))


def test_annotation_sets_the_code_unless_the_caller_does(tmp_path):
    mitochondrial = (SimpleLocation(0, 9, 1), {"transl_table": [2]})
    genomes = annotated(tmp_path, "ATGTGATGATGG", mitochondrial)
    assert used(ks.rscu(genomes)) == {"ATG": 2, "TGA": 2}
    assert used(ks.rscu(genomes, code=1)) == {"ATG": 1, "TGA": 3}
    mixed = annotated(tmp_path, "ATGTGATGATGG", mitochondrial, (SimpleLocation(9, 12, 1), {}))
    assert used(ks.rscu(mixed)) == {"ATG": 2, "TGA": 2, "TGG": 0.5}


def test_a_genome_without_codons_is_named():
    with pytest.warns(ks.InputWarning, match="'masked', 'tiny', 'stops'"):
        table = ks.rscu({"masked": "N" * 400, "tiny": "A", "stops": "TTAA" * 9, "fine": "ATG"})
    assert table.sum(axis=1).tolist() == [0, 0, 0, 1]


def test_order_and_workers_change_nothing(random):
    text = bases(random, 12_000)
    genomes = {f"g{at}": text[at : at + 9000] for at in range(800)}
    one, two = ks.rscu(genomes, n_jobs=1), ks.rscu(dict(reversed(genomes.items())), n_jobs=2)
    pd.testing.assert_frame_equal(one, two.loc[one.index], check_exact=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"code": 7}, "genetic code 7"),
        ({"frame": "orf"}, "Did you mean 'orfs'"),
        ({"frame": "annotated"}, "'x' has no annotated CDS"),
        ({"min_codons": 0}, "min_codons"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ks.InputError, match=message):
        ks.rscu({"x": "ATGAAA"}, **options)
