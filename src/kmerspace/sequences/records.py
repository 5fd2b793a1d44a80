"""The records of one FASTA, FASTQ or GenBank file."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .._core.errors import InputError, some
from .._core.files import decode
from . import alphabet
from .genomes import Cds, Genome, repeated

Data = bytes | bytearray

_BOM = b"\xef\xbb\xbf"
_START = re.compile(rb"^[ \t]*(>|@|LOCUS\s)", re.MULTILINE)
_COMMENT = re.compile(rb"^[;#].*", re.MULTILINE)
_BARE_BASES = re.compile(rb"^[ACGTUNacgtun]{20,}\s*$", re.MULTILINE)


def normalize(data: Data) -> Data:
    """Drop byte-order marks (joined files hold several) and unify line ends."""
    if b"\xef" in data:
        data = data.replace(_BOM, b"")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data


def parse_records(data: Data, source: object, *, keep_gaps: bool = False) -> list[Genome]:
    """One ``Genome`` per record, with the first word of its header as its id."""
    data = normalize(data)
    head = bytes(data[:2000])
    if re.match(rb"\s*<", head):
        raise InputError(f"{source} is an HTML or XML page, not sequences. Download it again.")
    if b"\0" in head:
        raise InputError(f"{source} is not UTF-8 text. Save it as plain FASTA, FASTQ or GenBank.")
    start = _START.search(data)
    if start is None:
        cause = "it is empty" if not head.strip() else "no line starts with '>', '@' or 'LOCUS'"
        raise InputError(f"{source} is not FASTA, FASTQ or GenBank: {cause}.")
    if bare := _BARE_BASES.search(data, 0, start.start()):
        raise InputError(f"{source}, line {_line(data, bare.start())}: bases before any header.")
    if start[1] == b">":
        return list(_fasta(data, start.start(1), source, keep_gaps))
    text = io.StringIO(decode(data[start.start(1) :], source))
    try:
        return list(_fastq(text, source) if start[1] == b"@" else _genbank(text, source))
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{source} is malformed: {error}") from None


def name_records(records: list[Genome], source: object) -> list[Genome]:
    """Where first words collide, the whole header becomes the id."""
    shared = set(repeated(record.id for record in records))
    named = [replace(r, id=r.header) if r.id in shared else r for r in records]
    if twice := repeated(record.id for record in named):
        raise InputError(f"{source}: more than one record has the id {some(twice)}.")
    return named


def _line(data: Data, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1


def _record(header: str, body: str | Data, keep_gaps: bool = False) -> Genome:
    if not header:
        raise alphabet.LetterError("its header has no name", -1)
    return Genome(header.split()[0], alphabet.encode(body, keep_gaps=keep_gaps), header)


def _fasta(data: Data, start: int, source: object, keep_gaps: bool) -> Iterator[Genome]:
    size = len(data)
    while start < size:
        body = data.find(b"\n", start) % (size + 1)
        end = data.find(b">", body) % (size + 1)
        header = decode(data[start + 1 : body], source).strip()
        in_mid_line = end < size and data[data.rfind(b"\n", 0, end) : end].strip()
        bases = data[body : end + 1 if in_mid_line else end]
        if b";" in bases or b"#" in bases:
            bases = _COMMENT.sub(b"", bases)
        try:
            yield _record(header, bases, keep_gaps)
        except alphabet.LetterError as error:
            line = _line(data, body) + bases.count(b"\n", 0, max(error.offset, 0))
            raise InputError(f"{source}, line {line}, record {header!r}: {error}.") from None
        start = end


def _checked(header: str, bases: str, source: object) -> Genome:
    try:
        return _record(header, bases)
    except alphabet.LetterError as error:
        raise InputError(f"{source}, record {header!r}: {error}.") from None


def _fastq(text: io.StringIO, source: object) -> Iterator[Genome]:
    from Bio.SeqIO.QualityIO import FastqGeneralIterator

    qualities: set[str] = set()
    for count, (header, bases, quality) in enumerate(FastqGeneralIterator(text)):
        if len(qualities) < 2:
            qualities.update(quality)
        if count >= 200 and len(qualities) > 1:
            raise raw_reads_error(source)
        yield _checked(header.strip(), bases, source)


def raw_reads_error(source: object) -> InputError:
    return InputError(
        f"{source} looks like raw reads, and genome methods need assembled sequences. "
        "Assemble them, or use the topic-reads notebook, which makes a tree from reads."
    )


def _genbank(text: io.StringIO, source: object) -> Iterator[Genome]:
    from Bio import SeqIO

    content = text.getvalue()
    starts = [found.start() for found in re.finditer(r"^LOCUS\s", content, re.MULTILINE)]
    for start, end in zip(starts, [*starts[1:], len(content)], strict=True):
        entry = content[start:end]
        fault = None
        if not re.search(r"^ORIGIN.*\n\s*\d+\s+\w", entry, re.MULTILINE):
            fault = "it has no bases; download it as 'GenBank (full)'"
        elif not entry.rstrip().endswith("//") or re.search(r"^//LOCUS", entry, re.MULTILINE):
            fault = "it does not end in a line '//', so it is truncated or joined to the next"
        elif odd := re.search(r"[^\0-\x7f]", entry.rpartition("\nORIGIN")[2]):
            fault = f"its bases hold the character {odd[0]!r}"
        if fault:
            line = content.count("\n", 0, start) + 1
            raise InputError(f"{source}, line {line}, record {entry.split()[1]!r}: {fault}.")
        lines = (line.rstrip() + "\n" for line in entry.split("\n") if line.strip())
        record = SeqIO.read(io.StringIO("".join(lines)), "genbank")
        genome = _checked(f"{record.id} {record.description}".strip(), str(record.seq), source)
        yield replace(genome, cds=tuple(_coding_features(record.features)))


def _coding_features(features: list[Any]) -> Iterator[Cds]:
    for feature in features:
        notes = feature.qualifiers
        if (
            feature.type != "CDS"
            or feature.location is None
            or notes.keys() & {"pseudo", "pseudogene"}
        ):
            continue
        parts = feature.location.parts
        if any(part.ref for part in parts):  # Part of it lies on another record.
            continue
        names = notes.get("gene") or notes.get("locus_tag") or notes.get("product") or ["CDS"]
        yield Cds(
            names[0],
            tuple((int(part.start), int(part.end), part.strand or 1) for part in parts),
            int(notes.get("codon_start", [1])[0]) - 1,
            int(notes["transl_table"][0]) if "transl_table" in notes else None,
        )
