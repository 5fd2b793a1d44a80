import gzip
import shutil
import tarfile

import numpy as np
import pytest
from Bio import AlignIO

import kmerspace as ks
from kmerspace.sequences.loci import as_text

LOCI = {
    "one": {"A-1": "ACGTAC-TACGTAA", "A-2": "ACGTACGTACGTAC", "Bee": "ACGTNCGTRCGTCC"},
    "two": {"A-1": "TTGACCA", "Bee": "TTGAC-A"},
}
NEXUS = """#nexus
[a comment; with [another] inside, and O'nyong]
BEGIN DATA; DIMENSIONS NTAX=3 NCHAR=21;
FORMAT DATATYPE=DNA MISSING=? GAP=- MATCHCHAR=. INTERLEAVE;
MATRIX
A-1   ACGTAC-TAC
A-2   ......G...
'Bee' ACGT?CGT{AG}C

A-1   GTAA TTGACCA
A-2   GTAC ???????
'Bee' GTCC TTGAC-A
; END;
BEGIN SETS; CHARSET one = 1 - 14; charset two = 15-.\\2 16-21\\2; %s END;
"""


def fasta(rows):
    return "".join(f">{name} some words\n{row}\n" for name, row in rows.items())


def phylip(rows, width, step=100, interleaved=False):
    length = len(next(iter(rows.values())))
    starts = range(0, length, step)
    pairs = [(name, start) for name in rows for start in starts]
    pairs.sort(key=lambda pair: pair[1] * interleaved)
    lines = [("" if s else name.ljust(width)) + rows[name][s : s + step] for name, s in pairs]
    return f" {len(rows)} {length}\n" + "\n".join(lines) + "\n"


WRITERS = {
    "fasta": (".fa", fasta),
    "windows": (".fasta", lambda rows: "\ufeff" + fasta(rows).replace("\n", "\r\n")),
    "relaxed": (".phy", lambda rows: phylip(rows, 4)),
    "strict": (".phy", lambda rows: phylip(rows, 10)),
    "topiccontml": (".txt", lambda rows: phylip(rows, 15)),
    "wrapped": (".phy", lambda rows: phylip(rows, 10, 5)),
    "interleaved": (".phylip", lambda rows: phylip(rows, 10, 5, True)),
}


def write(folder, style="fasta"):
    folder.mkdir(exist_ok=True)
    suffix, text = WRITERS[style]
    for name, rows in LOCI.items():
        (folder / f"{name}{suffix}").write_bytes(text(rows).encode())
    return folder


def read(tmp_path, text, *arguments):
    (tmp_path / "x.txt").write_text(text)
    return ks.read_loci(tmp_path / "x.txt", *arguments)


@pytest.mark.parametrize("style", WRITERS)
@pytest.mark.parametrize("packing", ["", "tar", "gztar", "xztar", "zip"])
def test_every_format_gives_the_same_loci(tmp_path, style, packing):
    path = write(tmp_path / "loci", style)
    if packing:
        path = shutil.make_archive(tmp_path / "packed", packing, tmp_path, "loci")
    assert ks.read_loci(path) == ks.as_loci(LOCI)


def test_compressed_members_and_stray_files(tmp_path):
    folder = write(tmp_path / "loci")
    (folder / "two.fa.gz").write_bytes(gzip.compress((folder / "two.fa").read_bytes()))
    (folder / "two.fa").unlink()
    for name in ("README.txt", "._one.fa", "populations.tsv"):
        (folder / name).write_text("not a locus")
    with tarfile.open(tmp_path / "loci.tgz", "w:gz") as archive:
        archive.add(folder, "loci")
    for path in (folder, tmp_path / "loci.tgz"):
        with pytest.warns(ks.InputWarning, match="Skipped"):
            loci = ks.read_loci(path)
        assert loci == ks.as_loci(LOCI)
        assert sorted(loci.skipped) == ["._one.fa", "README.txt", "populations.tsv"]


@pytest.mark.parametrize("style", ["phylip", "phylip-relaxed", "phylip-sequential", "nexus"])
def test_files_that_biopython_writes(tmp_path, style):
    rows = ks.simulate.sequences("(a_1:1,b:1,tenletters:1);", 200, indel_rate=0.02, aligned=True)
    (tmp_path / "x.fa").write_text(fasta(rows))
    AlignIO.convert(tmp_path / "x.fa", "fasta", tmp_path / "x.txt", style, "DNA")
    assert ks.read_loci(tmp_path / "x.txt") == ks.as_loci({"x": rows})


def test_strict_names_may_hold_spaces_and_touch_the_bases(tmp_path):
    loci = read(tmp_path, "2 4\nHomo sap  ACGT\nPan_troglo..-A\n")
    assert as_text(loci[0]) == {"Homo sap": ["ACGT"], "Pan_troglo": ["AC-A"]}


def test_one_phylip_file_of_several_loci(tmp_path):
    loci = read(tmp_path, "\n".join(phylip(rows, 4) for rows in LOCI.values()))
    assert loci == ks.as_loci({"x-1": LOCI["one"], "x-2": LOCI["two"]})


def test_nexus_character_sets(tmp_path):
    assert read(tmp_path, NEXUS % "") == ks.as_loci(LOCI)
    overlapping = "charset third = 3-.\\3; "
    with pytest.raises(ks.InputError, match="overlap at site 3"):
        read(tmp_path, NEXUS % overlapping)
    chosen = overlapping + "charpartition genes = one: one, two: 15-21;"
    assert read(tmp_path, NEXUS % chosen) == ks.as_loci(LOCI)


@pytest.mark.parametrize("members", ["A-1 A-2", "1-2", "A-1-A-2", "A-1 - A-2", "both"])
def test_nexus_taxon_partition(tmp_path, members):
    text = NEXUS % f"taxset both = A-1 2; taxpartition species = A: {members}, B: Bee;"
    assert read(tmp_path, text) == ks.merge_populations(LOCI, 1)
    assert read(tmp_path, text, 0) == ks.as_loci(LOCI)


def test_populations_by_table_mapping_and_prefix(tmp_path):
    folder = write(tmp_path / "loci")
    (tmp_path / "p.csv").write_text("\ufeffMy birds\nSpecies;Individual\nA;A-1\n\nA;A-2\nB;Bee\n")
    for populations in (tmp_path / "p.csv", {"A-1": "A", "A-2": "A", "Bee": "B"}, 1):
        loci = ks.read_loci(folder, populations)
        assert loci.taxa == ["A", "B"]
        assert as_text(loci["one"])["A"] == [LOCI["one"]["A-1"], LOCI["one"]["A-2"]]
    with pytest.raises(ks.InputError, match=r"no population for 'Bee'.*'bee'"):
        ks.read_loci(folder, {"A-1": "A", "A-2": "A", "bee": "B"})


def test_names_that_collide_in_one_locus_stay_whole_in_all(tmp_path):
    (tmp_path / "a.fa").write_text(">Homo sapiens\nACGT\n>Homo erectus\nACGA\n")
    (tmp_path / "b.fa").write_text(">Homo sapiens\nACGT\n>Pan paniscus\nACGA\n")
    assert ks.read_loci(tmp_path).taxa == ["Homo erectus", "Homo sapiens", "Pan"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (">a\nACGT\n>a\nACGA\n", "more than one sequence has the name 'a'"),
        (">a\nMKLEF\n", "protein"),
        ("2 4\na ACGT\nb ACG\n", "'b' has 3 sites"),
        ("3 4\na ACGT\nb ACGA\n", "promises 3 sequences"),
        ("2 4\na ACGT\na ACGA\n", "more than one sequence"),
        (NEXUS[:250], "truncated"),
        (NEXUS % "charset far = 20-30;", "'20-30' is not among the 21 sites"),
        (NEXUS % "taxpartition p = A: A-3;", "'A-3' is not among the 3 taxa"),
        ((NEXUS % "").replace("NCHAR=21", "NCHAR=22"), "'A-1' has 21 sites"),
        ("@r\nACGT\n+\nIIII\n", "reads_per_locus"),
        ("", "empty"),
    ],
)
def test_bad_files_are_named_with_the_cause(tmp_path, text, message):
    with pytest.raises(ks.InputError, match=rf"x\.txt.*{message}"):
        read(tmp_path, text)


def test_truncated_archive(tmp_path):
    for packing in ("gztar", "zip"):
        path = tmp_path / shutil.make_archive(tmp_path / "p", packing, write(tmp_path / "loci"))
        path.write_bytes(path.read_bytes()[:150])
        with pytest.raises(ks.InputError, match="cannot be read"):
            ks.read_loci(path)


@pytest.mark.parametrize("bad", ["loci.fa", [], [{"a": "--"}], {"a": "ACGT"}, [{"a": 5}]])
def test_what_is_not_loci(bad):
    with pytest.raises(ks.InputError):
        ks.as_loci(bad)


def test_summary_and_subset():
    loci = ks.as_loci(LOCI)
    assert loci.summary().loc["one"].tolist() == pytest.approx([3, 3, 14, 1 / 42, 2 / 42])
    assert loci.subset(["two"]).taxa == ["A-1", "Bee"]
    assert loci.is_aligned and not ks.as_loci([{"a": "AC", "b": "ACG"}]).is_aligned


def test_reads_are_grouped_alike_from_any_source(tmp_path):
    reads = {"a": ["ACGT", "GGNA", "TT"], "b": ["CCCC", "AC"]}
    (tmp_path / "a.fq.gz").write_bytes(
        gzip.compress("".join(f"@r\n{r}\n+\n{'@' * len(r)}\n" for r in reads["a"]).encode())
    )
    (tmp_path / "b.fasta").write_bytes(b"\xef\xbb\xbf\r\n>r\r\ncc\r\nCC\r\n>r\r\nAC")
    loci = ks.read_loci(tmp_path, reads_per_locus=2)
    assert list(map(as_text, loci)) == [{"a": ["ACGT|GGNA"], "b": ["CCCC|AC"]}, {"a": ["TT"]}]
    assert loci == ks.group_reads(reads, 2) and loci.reads == {"a": 3, "b": 2}
    (tmp_path / "c.fq").write_text("@r\nACGT\n+\nII\n")
    with pytest.raises(ks.InputError, match=r"c\.fq is malformed"):
        ks.group_reads(tmp_path)


def test_reads_are_streamed(tmp_path):
    import tracemalloc

    (tmp_path / "a.fa").write_text((">r\n" + "ACGT" * 2500 + "\n") * 1000)
    loci = ks.group_reads(tmp_path, 10)
    tracemalloc.start()
    bases = sum(np.count_nonzero(locus["a"][0] < 4) for locus in loci)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert bases == 10**7 and peak < bases / 5
