import numpy as np
import pytest
from Bio.Seq import translate

import kmerspace as ks
from kmerspace.features.mutations import Mutation, protein_changes
from kmerspace.sequences.alphabet import decode, encode
from kmerspace.sequences.genomes import Cds
from tests.helpers import bases, mutate, reverse_complement


def apply(text, mutations):
    for start, end, new in sorted(mutations, reverse=True):
        text = text[:start] + decode(np.frombuffer(new, np.uint8)) + text[end:]
    return text


def test_substitutions_alone_give_the_true_alignment(random):
    root = bases(random, 600)
    genomes = {f"g{at}": mutate(random, root, 0.04) for at in range(40)}
    alignment = ks.align_to_reference(genomes, root)
    assert alignment.to_dict() == genomes
    assert [apply(root, found) for found in alignment.mutations] == list(genomes.values())


def test_an_indel_is_one_mutation_in_its_leftmost_place(random):
    for _ in range(40):
        root, size = bases(random, 400), random.integers(1, 13)
        deleted, inserted = (
            root[:200] + root[200 + size :],
            root[:200] + bases(random, size) + root[200:],
        )
        (gap,), (extra,) = ks.align_to_reference([deleted, inserted], root).mutations
        assert (apply(root, [gap]), apply(root, [extra])) == (deleted, inserted)
        assert gap.start == min(a for a in range(400) if root[:a] + root[a + size :] == deleted)
        assert gap.end - gap.start == len(extra.bases) == size


def test_an_indel_and_a_substitution_beside_it_stay_two_mutations(random):
    left, right = bases(random, 100), bases(random, 100)
    root, text = left + "CTAAAATGTCTGATAAT" + right, left + "CTAAATGTCTCTAAAT" + right
    alignment = ks.align_to_reference([text], root)
    names = [mutation.name(alignment.reference) for mutation in sorted(alignment.mutations[0])]
    assert names == ["del103", "GAT112CTA"]


def test_strand_contigs_masks_and_overhangs_make_no_mutation(random):
    root = bases(random, 900)
    genomes = {
        "flipped": reverse_complement(root),
        "trimmed": root[40:-25],
        "masked": root[:300] + "N" * 200 + root[500:],
        "tail": root + "A" * 30,
        "contigs": [reverse_complement(root[500:]), root[:450]],
    }
    alignment = ks.align_to_reference(genomes, root)
    assert not any(alignment.mutations)
    assert alignment.to_dict() == {
        "flipped": root,
        "trimmed": "N" * 40 + root[40:-25] + "N" * 25,
        "masked": genomes["masked"],
        "tail": root,
        "contigs": root[:450] + "N" * 50 + root[500:],
    }


def test_far_genomes_are_named_and_left_out(random):
    root = bases(random, 500)
    with pytest.warns(ks.InputWarning, match="left out: 'other', 'blank'"):
        found = ks.align_to_reference(
            {"x": root, "other": bases(random, 500), "blank": "N" * 99}, root
        )
    assert found.ids == ["x"]


def test_the_default_reference_is_central_in_any_order(random):
    root = bases(random, 500)
    genomes = {f"g{at}": mutate(random, root, 0.02) for at in range(8)} | {"root": root}
    for given in (genomes, dict(reversed(genomes.items()))):
        assert ks.align_to_reference(given).reference.id == "root"


def test_a_reference_of_several_contigs_is_refused():
    with pytest.raises(ks.InputError, match="one contig"):
        ks.align_to_reference({"x": ["ACGTAC", "GGCCAT"]})


@pytest.mark.parametrize("strand", [1, -1])
def test_protein_changes_equal_translation(strand, random):
    text = bases(random, 100)
    gene = Cds("P", ((10, 41, strand), (60, 90, strand))[::strand], skip=1)
    reference = ks.Genome("r", encode(text), cds=(gene,))

    def protein(letters):
        spliced = letters[10:41] + letters[60:90]
        return translate((spliced if strand > 0 else reverse_complement(spliced))[1:])

    named = 0
    for at in range(100):
        mutation = Mutation(at, at + 1, bytes([(reference.codes[at] + 1) % 4]))
        old, new = protein(text), protein(apply(text, [mutation]))
        expected = [
            f"P:{a}{n}{b}" for n, (a, b) in enumerate(zip(old, new, strict=True), 1) if a != b
        ]
        changes = protein_changes(mutation, reference, [gene])
        assert [change for change in changes if change[2] != change[-1]] == expected
        named += len(changes)
    assert named == 60


def test_names():
    reference = ks.Genome("r", encode("CCATGGATAAACCCTAA"), cds=(Cds("S", ((2, 17, 1),)),))
    cases = {
        Mutation(6, 7, b"\2"): ("A7G", ["S:D2G"]),
        Mutation(7, 9, b"\1\1"): ("TA8CC", ["S:D2D", "S:K3Q"]),
        Mutation(8, 11, b""): ("del9-11", ["S:deletion at codon 3"]),
        Mutation(8, 9, b""): ("del9", ["S:frameshift at codon 3"]),
        Mutation(8, 8, b"\2\2\2"): ("ins8GGG", ["S:insertion at codon 3"]),
        Mutation(0, 1, b"\3"): ("C1T", []),
    }
    for mutation, expected in cases.items():
        found = mutation.name(reference), protein_changes(mutation, reference, reference.cds)
        assert found == expected
