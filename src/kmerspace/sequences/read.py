"""Genomes from files and folders, and back to FASTA."""

import os
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from xopen import xopen

from .._core.errors import InputError, check_choice, some, warn
from .._core.files import COMPRESSIONS, PathLike, atomic_path, read_bytes
from . import alphabet
from .genomes import Genome, Genomes, GenomesLike, as_genomes, repeated
from .records import name_records, parse_records, raw_reads_error

FASTA_SUFFIXES = {".fa", ".fas", ".fasta", ".fna", ".ffn", ".fsa", ".fst", ".mfa", ".afa", ".seq"}
SEQUENCE_SUFFIXES = FASTA_SUFFIXES | {".fq", ".fastq", ".gb", ".gbk", ".gbff", ".genbank"}


def read_genomes(path: PathLike | Iterable[PathLike], per: str | None = None) -> Genomes:
    """Read FASTA, FASTQ or GenBank, plain or compressed with gzip, bzip2 or xz.

    Parameters
    ----------
    path
        One file gives a genome per record. A folder or a list of files gives a genome per file,
        named after it, whose records are its contigs.
    per
        ``"record"`` or ``"file"`` overrides that rule.

    A record's id is the first word of its header or, where first words collide, the whole header.
    Case, gaps and line breaks are ignored, and U is read as T.
    """
    files, skipped = list_files(path, SEQUENCE_SUFFIXES)
    is_one_file = isinstance(path, str | os.PathLike) and not Path(path).expanduser().is_dir()
    per = per or ("record" if is_one_file else "file")
    check_choice("value of per", per, ("record", "file"))
    if per == "file" and (twice := repeated(map(file_id, files))):
        clashing = [file.name for file in files if file_id(file) in twice]
        raise InputError(f"The files {some(clashing)} would give two genomes one id.")
    members = []
    for file in files:
        records = parse_records(read_bytes(file), file)
        if _are_reads(records, per):
            raise raw_reads_error(file)
        if per == "record":
            members += records
        elif len(records) == 1:
            members.append(replace(records[0], id=file_id(file)))
        else:
            members.append(Genome.from_contigs(file_id(file), records))
    if per == "record":
        members = name_records(members, some(files) if len(files) > 1 else files[0])
    return Genomes(members, skipped)


def file_id(path: Path) -> str:
    """The name of a file without its format and compression.

    >>> file_id(Path("S.1.fna.gz"))
    'S.1'
    """
    return _uncompressed(path).stem


def _uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path


def has_suffix(path: Path, suffixes: Collection[str]) -> bool:
    return not path.name.startswith(".") and _uncompressed(path).suffix.lower() in suffixes


def list_files(
    path: PathLike | Iterable[PathLike], suffixes: Collection[str]
) -> tuple[list[Path], list[str]]:
    """The files that a path, folder or list stands for, and the names skipped in a folder."""
    if not isinstance(path, str | os.PathLike):
        if not (files := [Path(one).expanduser() for one in path]):
            raise InputError("The list of files is empty.")
        return files, []
    path = Path(path).expanduser()
    if not path.is_dir():
        return [path], []
    entries = sorted(path.iterdir())
    files = [entry for entry in entries if not entry.is_dir() and has_suffix(entry, suffixes)]
    skipped = sorted({entry.name for entry in entries} - {file.name for file in files})
    if not files:
        raise InputError(f"{path} holds no file that ends in {', '.join(sorted(suffixes))}.")
    if skipped:
        warn(f"Skipped in {path.name}, as they are not sequence files: {some(skipped)}.")
    return files, skipped


def _are_reads(records: list[Genome], per: str) -> bool:
    """Reads are many and short or, unlike contigs, cover the same places several times."""
    if len(records) < (100 if per == "file" else 1000):
        return False
    typical = np.median([len(record.codes) for record in records])
    if per == "record":
        return bool(typical <= 151)
    sample = b"".join(record.codes.tobytes() for record in records)[:30_000_000]
    words = re.findall(rb"\x00\x01\x03\x02([\x00-\x03]{20})", sample)
    total = sum(len(record.codes) for record in records)
    is_short = max(len(record.codes) for record in records) <= 1000 and total > 10**6
    return is_short or len(set(words)) < 0.6 * len(words)


def write_fasta(genomes: GenomesLike, path: PathLike) -> None:
    """Write a record per contig; a path that ends in .gz, .bz2 or .xz is compressed."""
    with atomic_path(path) as temporary, xopen(temporary, "wt", threads=0) as handle:
        for genome in as_genomes(genomes):
            contigs = genome.contigs
            for number, contig in enumerate(contigs, start=1):
                name = genome.id if len(contigs) == 1 else f"{genome.id}_contig{number}"
                handle.write(f">{name}\n{alphabet.decode(contig)}\n")
