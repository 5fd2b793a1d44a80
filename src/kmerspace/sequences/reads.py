"""Raw reads as pseudo-loci, streamed: only the loci in use are in memory."""

import io
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from .._core.errors import InputError, some
from .._core.files import PathLike, open_input
from .._core.limits import check_integer
from .._core.parallel import run_tasks
from . import alphabet
from .genomes import repeated
from .loci import Loci, Locus, Result, as_codes, sequences_of
from .read import FASTA_SUFFIXES, file_id, list_files

Source = Callable[[], Iterator[np.ndarray]]

_BREAK = np.array([alphabet.BREAK], np.uint8)


class ReadLoci(Loci):
    """Pseudo-loci. Each pass over them reads the sources again."""

    are_reads = True

    def __init__(self, sources: Mapping[str, Source], size: int, skipped: list[str]) -> None:
        self._sources, self._size = dict(sorted(sources.items())), size
        self.reads = {taxon: sum(1 for _ in source()) for taxon, source in self._sources.items()}
        if empty := [taxon for taxon, count in self.reads.items() if not count]:
            raise InputError(f"There are no reads for {some(empty)}.")
        count = -(-max(self.reads.values(), default=0) // size)
        self.names = [f"reads{at + 1:0{len(str(count))}}" for at in range(count)]
        self.taxa, self.absent, self.skipped = list(self._sources), [], skipped

    def __iter__(self) -> Iterator[Locus]:
        streams = {taxon: source() for taxon, source in self._sources.items()}
        for _ in self.names:
            locus = {}
            for taxon, stream in streams.items():
                reads = itertools.islice(stream, self._size)
                if pieces := [piece for read in reads for piece in (read, _BREAK)]:
                    locus[taxon] = [np.concatenate(pieces[:-1])]
            yield locus

    def map(
        self,
        function: Callable[[Locus], Result],
        n_jobs: int | None,
        description: str,
        holds_gil: bool = False,
    ) -> Iterator[Result]:
        """As for ``Loci``, with about 200 million bases in memory at a time, or else one locus."""
        waiting, bases = [], 0
        for left, locus in zip(reversed(range(len(self))), self, strict=True):
            waiting.append((locus,))
            bases += sum(map(len, sequences_of(locus)))
            if bases > 200_000_000 or not left:
                yield from run_tasks(function, waiting, n_jobs, description)
                waiting, bases = [], 0


def group_reads(
    reads: PathLike | Iterable[PathLike] | Mapping[str, Any], per_locus: int = 1000
) -> ReadLoci:
    """Make a pseudo-locus of every ``per_locus`` consecutive reads of each taxon.

    ``reads`` is a folder or list of FASTA or FASTQ files, one per taxon and named after it, or a
    ``{taxon: [read, ...]}`` dict. No word runs from one read into the next. A taxon with fewer
    reads is missing from the last loci. The result's ``reads`` counts them by taxon.

    >>> group_reads({"a": ["AC", "GT", "AA"], "b": ["CC"]}, 2).summary().taxa.tolist()
    [2, 1]
    """
    size = check_integer("The number of reads per locus", per_locus, 1)
    if isinstance(reads, Mapping):
        if single := [taxon for taxon, value in reads.items() if isinstance(value, str | bytes)]:
            raise InputError(f"Expected a list of reads for {some(single)}, got one string.")
        lists = {str(t): [as_codes(read, f"Reads of {t!r}") for read in reads[t]] for t in reads}
        return ReadLoci({taxon: one.__iter__ for taxon, one in lists.items()}, size, [])
    files, skipped = list_files(reads, FASTA_SUFFIXES | {".fq", ".fastq"})
    if twice := repeated(map(file_id, files)):
        raise InputError(f"Several files would give the taxon {some(twice)}. Join them.")
    return ReadLoci({file_id(file): partial(_stream, file) for file in files}, size, skipped)


def _stream(path: Path) -> Iterator[np.ndarray]:
    from Bio.SeqIO.FastaIO import SimpleFastaParser
    from Bio.SeqIO.QualityIO import FastqGeneralIterator

    with open_input(path) as handle:
        text = io.TextIOWrapper(handle, "utf-8-sig")
        try:
            first = next((line for line in text if line.strip() and line[0] not in "#;"), "")
            if first[:1] not in (">", "@"):
                cause = f"it starts with {first[:20]!r}" if first else "it is empty"
                raise InputError(f"{path} is not FASTA or FASTQ: {cause}.")
            parser: Any = SimpleFastaParser if first[0] == ">" else FastqGeneralIterator
            for header, bases, *_ in parser(_Resumed(first, text)):
                yield as_codes(bases, f"{path}, read {header!r}")
        except InputError:
            raise
        except ValueError as error:
            raise InputError(f"{path} is malformed: {error}") from None


class _Resumed(io.TextIOBase):
    """A text stream with its first line put back."""

    def __init__(self, first: str, rest: Iterable[str]) -> None:
        self._lines = itertools.chain([first], rest)

    def read(self, size: int | None = -1) -> str:
        return "" if size == 0 else "".join(self._lines)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return next(self._lines, "")
