"""Sequences in aligned columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .._core.errors import InputError, some
from .._core.files import PathLike, read_bytes
from . import alphabet
from .genomes import Genome
from .records import name_records, parse_records


@dataclass(frozen=True, eq=False, repr=False)
class Alignment:
    """Sequences x columns of letter codes, with gaps."""

    ids: list[str]
    codes: np.ndarray

    def subset(self, ids: Iterable[str]) -> "Alignment":
        ids, rows = list(ids), {name: row for row, name in enumerate(self.ids)}
        if absent := [name for name in ids if name not in rows]:
            raise InputError(f"The alignment lacks {some(absent)}. It has {some(self.ids, 3)}.")
        return Alignment(ids, self.codes[[rows[name] for name in ids]])

    def complete_columns(self) -> np.ndarray:
        """Whether each column has A, C, G or T in every sequence."""
        return self.codes.max(axis=0, initial=0) < 4

    def to_dict(self) -> dict[str, str]:
        return dict(zip(self.ids, map(alphabet.decode, self.codes), strict=True))

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return "<Alignment: {:,} sequences x {:,} columns>".format(*self.codes.shape)


def read_alignment(path: PathLike) -> Alignment:
    """Read aligned FASTA, plain or compressed. Ids are formed as in ``read_genomes``."""
    path = Path(path).expanduser()
    return _stack(name_records(parse_records(read_bytes(path), path, keep_gaps=True), path), path)


def as_alignment(alignment: Alignment | Mapping[str, str]) -> Alignment:
    if isinstance(alignment, Alignment):
        return alignment
    if not isinstance(alignment, Mapping) or not alignment:
        raise InputError(
            "Expected an alignment or an {id: aligned sequence} dict. "
            "See read_alignment and align_to_reference."
        )
    records = []
    for name, text in alignment.items():
        try:
            records.append(Genome(str(name), alphabet.encode(str(text), keep_gaps=True)))
        except alphabet.LetterError as error:
            raise InputError(f"Record {name!r}: {error}.") from None
    return _stack(records, "The input")


def _stack(records: list[Genome], source: object) -> Alignment:
    first = records[0]
    for record in records:
        if len(record.codes) != len(first.codes):
            raise InputError(
                f"{source} is not aligned: {first.id!r} has {len(first.codes):,} columns, "
                f"and {record.id!r} has {len(record.codes):,}."
            )
    return Alignment([record.id for record in records], np.stack([r.codes for r in records]))
