import bz2
import gzip
import lzma

import pytest
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord

import kmerspace as ks
from kmerspace._core import limits
from tests.helpers import bases

CLEAN = b">a one\nACGTACGT\n>b\nTTGACA\n"
EXPECTED = ks.as_genomes({"a": "ACGTACGT", "b": "TTGACA"})


def genbank():
    records = [SeqRecord(Seq(str(g)), g.id, annotations={"molecule_type": "DNA"}) for g in EXPECTED]
    return "".join(record.format("genbank") for record in records).encode()


def read(tmp_path, content, name="x.fasta", **options):
    (tmp_path / name).write_bytes(content)
    return ks.read_genomes(tmp_path / name, **options)


SAME = {
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "cr": CLEAN.replace(b"\n", b"\r"),
    "bom": b"\xef\xbb\xbf" + CLEAN,
    "blank lines": b"\n\n" + CLEAN.replace(b"\n", b"\n\n"),
    "comments": b"; made by a > b\n# note\nSome title\n" + CLEAN + b";end\n",
    "lower case, widths, spaces": b"> a one \nacg \ntAC\nGT\n >b\nTTG ACA",
    "rna, aligned": b">a\nAC--GUACGU\n>b\n--UUGACA--\n",
    "gz": gzip.compress(CLEAN),
    "joined gz": gzip.compress(CLEAN[:16]) + gzip.compress(CLEAN[16:]),
    "bz2": bz2.compress(CLEAN),
    "xz": lzma.compress(CLEAN),
    "fastq": b"@a one\nACGTACGT\n+\n@IIIIIII\n@b\nTTGACA\n+\nIIIIII\n\n",
    "genbank": genbank(),
    "genbank crlf": genbank().replace(b"\n", b" \r\n\r\n"),
}


@pytest.mark.parametrize("form", SAME)
def test_forms_give_the_same_genomes(tmp_path, form):
    assert read(tmp_path, SAME[form], "x") == EXPECTED


BAD = {
    r"line 2, record 'a'.*mid-line": b">a\nACGT>b\nACGT\n",
    "more than one record has the id 'a'": b">a\nACGT\n>a\nAC\n",
    "record 'b'.*no bases": b">a\nACGT\n>b\n>c\nAC\n",
    "record 'c'.*no bases": b">a\nACGT\n>c",
    "line 3, record 'p'.*protein": b">p\nACGT\nMKLEF\n",
    "HTML": b"<!DOCTYPE html>\n<html>\n> 404</html>",
    "truncated": gzip.compress(CLEAN * 50)[:-12],
    "empty": b"",
    "before any header": b"ACGT" * 10 + b"\n" + CLEAN,
    "UTF-8": CLEAN.decode().encode("utf-16"),
    "line 1, record 'a'.*no bases": genbank().split(b"ORIGIN")[0]
    + b"CONTIG      join(X:1..8)\n//\n",
    "record 'b'.*truncated": genbank()[:-6],
    "record 'b'.*character 'é'": genbank().replace(b"ttgaca", "ttgéca".encode()),
    "malformed": b"@a\nACGT\n+\nII\n",
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_files_name_the_file_and_cause(tmp_path, cause):
    with pytest.raises(ks.InputError, match=rf"x\.fasta.*{cause}"):
        read(tmp_path, BAD[cause])


def test_folder(tmp_path):
    (tmp_path / "S.1.fna.gz").write_bytes(gzip.compress(CLEAN))
    (tmp_path / "S.2.fna.gz").write_bytes(gzip.compress(b">c\nAAC\n"))
    others = ["._S.1.fna.gz", "S.1.fna.gz.fai", "labels.csv"]
    for name in others:
        (tmp_path / name).write_bytes(b"\0\5")
    with pytest.warns(ks.InputWarning, match="labels.csv"):
        genomes, records = ks.read_genomes(tmp_path), ks.read_genomes(tmp_path, per="record")
    assert genomes == ks.as_genomes({"S.1": ["ACGTACGT", "TTGACA"], "S.2": "AAC"})
    assert genomes.skipped == others
    assert records.ids == ["a", "b", "c"]


def test_colliding_first_words_and_their_labels(tmp_path):
    long = [f"hCoV-19/Hong Kong/{n}/2020" for n in (1, 2)]
    genomes = read(
        tmp_path, "".join(f">{h}\nACGT\n" for h in ["NC_1.1 some words", *long]).encode()
    )
    assert genomes.ids == ["NC_1.1", *long]
    for first in ("NC_1.1 some words", "NC_1.1", "NC_1"):
        labels = {long[1]: "z", first: "x", long[0]: "y"}
        assert list(ks.match_labels(labels, genomes)) == ["x", "y", "z"]


def test_raw_reads_are_refused_and_contigs_are_not(tmp_path, random):
    genome = bases(random, 30_000)
    reads = [genome[at : at + 2000] for at in random.integers(0, 28_000, 300)]
    fasta = "".join(f">r{n}\n{read}\n" for n, read in enumerate(reads))
    fastq = "".join(f"@r{n}\n{read[:100]}\n+\n{'I5' * 50}\n" for n, read in enumerate(reads))
    for text, per in ((fasta, "file"), (fastq, "file"), (fastq, "record")):
        with pytest.raises(ks.InputError, match="topic-reads"):
            read(tmp_path, text.encode(), per=per)
    contigs = "".join(f">c{at}\n{genome[at : at + 200]}\n" for at in range(0, 30_000, 200))
    assert len(read(tmp_path, contigs.encode(), per="file")[0]) == 30_000


def test_limit_applies_after_decompression(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1000)
    with pytest.raises(ks.InputError, match="the limit"):
        read(tmp_path, gzip.compress(b">a\n" + b"A" * 5000))


def test_indexing_and_summary():
    genomes = ks.as_genomes({"a": "ACGTNNNNACGT", "b": ["GG", "CR"], "c": "A"})
    assert genomes[[2, 0]].ids == ["c", "a"]
    assert genomes[1:].ids == genomes[[False, True, True]].ids == ["b", "c"]
    assert genomes.summary().loc["b"].tolist() == [4, 2, 1.0, 0.25]
    assert genomes.summary().ambiguous["a"] == pytest.approx(1 / 3)
