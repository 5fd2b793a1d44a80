"""Loci from files, folders and archives."""

import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import numpy as np
from xopen import xopen

from .._core import limits
from .._core.errors import InputError, some, warn
from .._core.files import PathLike, decode, open_input, read_bytes
from .genomes import Genome, repeated
from .loci import Loci, as_codes, as_loci
from .nexus import parse_nexus
from .phylip import HEADER, parse_phylip
from .populations import Populations, merge_populations
from .read import FASTA_SUFFIXES, file_id, has_suffix, list_files
from .reads import group_reads
from .records import Data, normalize, parse_records

LOCUS_SUFFIXES = FASTA_SUFFIXES | {".aln", ".phy", ".phylip", ".nex", ".nexus", ".nxs", ".txt"}
ARCHIVE_SUFFIXES = {".tar", ".tgz", ".zip"}

_LOOKS_LIKE_LOCUS = re.compile(rb"\s*(>|#NEXUS|\d+[ \t]+\d+)", re.IGNORECASE)


def read_loci(
    path: PathLike | Iterable[PathLike],
    populations: Populations | None = None,
    *,
    reads_per_locus: int | None = None,
) -> Loci:
    """Read loci, aligned or not, from FASTA, PHYLIP or NEXUS, plain or compressed.

    Parameters
    ----------
    path
        A folder, list, tar or zip archive with a file per locus, named after it; or one file. A
        NEXUS file gives a locus per character set, and a PHYLIP file one per alignment.
    populations
        Merges individuals; see ``merge_populations``. The default is a NEXUS file's taxon
        partition, and 0 keeps all individuals apart.
    reads_per_locus
        With this, the files hold raw reads, one file per taxon; see ``group_reads``.

    A taxon may be missing from any locus. In FASTA its name is the first word of the header or,
    where first words collide in some locus, the whole header.
    """
    if reads_per_locus is not None:
        if populations:
            raise InputError("Reads cannot be merged into populations. Join their files instead.")
        return group_reads(path, reads_per_locus)
    files, skipped = list_files(path, LOCUS_SUFFIXES)
    is_folder = isinstance(path, str | os.PathLike) and Path(path).expanduser().is_dir()
    found: list[tuple[str, str, list[Genome]]] = []
    partition: dict[str, str] = {}
    left_out: list[str] = []
    for file in files:
        is_archive = has_suffix(file, ARCHIVE_SUFFIXES)
        contents = _members(file, left_out) if is_archive else [(file, str(file), read_bytes(file))]
        for member, source, data in contents:
            data = normalize(data)
            is_note = has_suffix(member, {".txt"}) and not _LOOKS_LIKE_LOCUS.match(data)
            if is_note and (is_folder or is_archive):
                left_out.append(member.name)
                continue
            for name, records in _parse(data, file_id(member), source, partition):
                found.append((name, source, records))
    if left_out:
        warn(f"Skipped, as they are not files of loci: {some(left_out)}.")
    if not found:
        raise InputError(f"{path} holds no FASTA, PHYLIP or NEXUS file.")
    loci = _named_loci(found, skipped + left_out)
    if loci.absent:
        warn(f"Left out, as they have no bases in any locus: {some(loci.absent)}.")
    if populations is None and partition:
        populations = {name: partition.get(name, name) for name in loci.taxa}
    return as_loci(loci) if populations is None else merge_populations(loci, populations)


def _members(archive: Path, left_out: list[str]) -> Iterator[tuple[Path, str, Data]]:
    """The files of an archive, read in memory: nothing is unpacked onto the disk."""
    total = 0
    try:
        for name, handle in _handles(archive):
            if not has_suffix(Path(name), LOCUS_SUFFIXES):
                left_out.append(Path(name).name)
                continue
            data = bytearray()
            is_packed = Path(name).suffix.lower() not in LOCUS_SUFFIXES
            with xopen(handle, "rb", threads=0) if is_packed else handle as plain:
                while chunk := plain.read(2**24):
                    data += chunk
                    total += len(chunk)
                    limits.check_integer(f"The bytes in {archive}", total, 0, limits.MAX_FILE_BYTES)
                    limits.require_memory(2 * len(data), f"Reading {archive}", "Split the locus.")
            yield Path(name), f"{archive}, {name}", data
    except (
        tarfile.TarError,
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        OSError,
        EOFError,
    ) as error:
        raise InputError(f"{archive} cannot be read as an archive: {error}") from None


def _handles(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as packed:
            yield from ((i.filename, packed.open(i)) for i in packed.infolist() if not i.is_dir())
        return
    with open_input(archive) as stream, tarfile.open(fileobj=stream, mode="r:") as tar:
        for member in tar:
            if member.isfile() and (handle := tar.extractfile(member)):
                yield member.name, handle


def _parse(
    data: Data, stem: str, source: str, partition: dict[str, str]
) -> Iterator[tuple[str, list[Genome]]]:
    head = bytes(data[:2000]).lstrip().decode(errors="replace")
    if head.upper().startswith("#NEXUS"):
        nexus = parse_nexus(decode(data, source), source)
        partition.update(nexus.populations)
        records = _records(nexus.rows, source)
        if not nexus.charsets:
            yield stem, records
            return
        uses = np.bincount(np.concatenate([*nexus.charsets.values()]), None, len(records[0].codes))
        if uses.max() > 1:
            raise InputError(
                f"{source}: the character sets overlap at site {np.argmax(uses > 1) + 1:,}. "
                "Add a charpartition that names the ones that are loci."
            )
        if spare := np.count_nonzero(uses == 0):
            warn(f"{Path(source).name}: {spare:,} sites are in no character set, and are left out.")
        for name, sites in nexus.charsets.items():
            yield name, [Genome(r.id, r.codes[sites], r.header) for r in records]
    elif HEADER.match(head):
        alignments = parse_phylip(decode(data, source), source)
        for number, rows in enumerate(alignments, start=1):
            suffix = f"-{number:0{len(str(len(alignments)))}}" if len(alignments) > 1 else ""
            yield stem + suffix, _records(rows, source)
    elif head.startswith("@"):
        raise InputError(f"{source} is FASTQ. For raw reads, give reads_per_locus.")
    elif b">" not in data:
        cause = "it starts with " + repr(head[:20]) if head else "it is empty"
        raise InputError(f"{source} is not FASTA, PHYLIP or NEXUS: {cause}.")
    else:
        yield stem, parse_records(data, source, keep_gaps=True)


def _records(rows: dict[str, str], source: str) -> list[Genome]:
    return [Genome(n, as_codes(row, f"{source}, record {n!r}"), n) for n, row in rows.items()]


def _named_loci(found: list[tuple[str, str, list[Genome]]], skipped: list[str]) -> Loci:
    """Name the taxa by one rule for all loci, and sort the loci by name."""
    colliding = {word for _, _, records in found for word in repeated(r.id for r in records)}
    found = sorted(found, key=lambda one: one[0])
    members = []
    for _, source, records in found:
        names = [record.header if record.id in colliding else record.id for record in records]
        if twice := repeated(names):
            raise InputError(f"{source}: more than one sequence has the name {some(twice)}.")
        members.append({name: [r.codes] for name, r in zip(names, records, strict=True)})
    return Loci(members, (name for name, _, _ in found), skipped)
