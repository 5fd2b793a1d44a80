"""The central type: named genomes, each of one contig or several."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from .._core import limits
from .._core.errors import InputError, some
from . import alphabet

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Cds:
    """An annotated coding sequence.

    ``parts`` holds (start, end, strand) in reading order, 0-based and half-open along the
    genome's codes. ``skip`` bases precede the first whole codon.
    """

    name: str
    parts: tuple[tuple[int, int, int], ...]
    skip: int = 0
    table: int | None = None

    def shifted(self, offset: int) -> "Cds":
        return replace(self, parts=tuple((a + offset, b + offset, s) for a, b, s in self.parts))


@dataclass(frozen=True, eq=False, repr=False)
class Genome:
    """One genome. ``str()`` gives its letters, with ``|`` between contigs."""

    id: str
    codes: np.ndarray
    header: str = ""
    cds: tuple[Cds, ...] = ()

    def __post_init__(self) -> None:
        if len(self.codes) > limits.MAX_GENOME_BASES:
            raise InputError(f"{self.id!r} is over the limit of {limits.MAX_GENOME_BASES:,} bases.")
        self.codes.flags.writeable = False  # One array type, so each kernel compiles once.

    @classmethod
    def from_contigs(cls, name: str, contigs: Sequence["Genome"]) -> "Genome":
        pieces, cds, offset = [], [], 0
        for contig in contigs:
            pieces += [contig.codes, np.array([alphabet.BREAK], np.uint8)]
            cds += [gene.shifted(offset) for gene in contig.cds]
            offset += len(contig.codes) + 1
        return cls(name, np.concatenate(pieces[:-1]), cds=tuple(cds))

    @cached_property
    def bounds(self) -> np.ndarray:
        """The start and end of each contig in ``codes``, one row each."""
        if self.codes.max() < alphabet.BREAK:
            return np.array([[0, len(self.codes)]])
        breaks = np.flatnonzero(self.codes == alphabet.BREAK)
        return np.column_stack([np.r_[0, breaks + 1], np.r_[breaks, len(self.codes)]])

    @property
    def contigs(self) -> list[np.ndarray]:
        return [self.codes[start:end] for start, end in self.bounds]

    def reverse_complement(self) -> "Genome":
        size = len(self.codes)
        cds = tuple(
            replace(gene, parts=tuple((size - b, size - a, -s) for a, b, s in gene.parts))
            for gene in self.cds
        )
        return replace(self, codes=alphabet.reverse_complement(self.codes), cds=cds)

    def __reduce__(self) -> tuple[Any, ...]:
        return Genome, (self.id, self.codes, self.header, self.cds)

    def __len__(self) -> int:
        return len(self.codes) - len(self.bounds) + 1

    def __str__(self) -> str:
        return alphabet.decode(self.codes)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Genome)
            and self.id == other.id
            and np.array_equal(self.codes, other.codes)
        )

    def __repr__(self) -> str:
        return f"<Genome {self.id!r}: {len(self):,} bases>"


class Genomes(Sequence[Genome]):
    """Genomes with distinct ids, in order.

    Index by position or id for a ``Genome``; by slice, mask, positions or ids for ``Genomes``.
    ``skipped`` names the files of a folder that were not read.

    >>> genomes = as_genomes({"a": "ACGU", "b": ["AAAA", "CCCC"]})
    >>> genomes.ids, str(genomes[0]), str(genomes["b"])
    (['a', 'b'], 'ACGT', 'AAAA|CCCC')
    """

    def __init__(self, members: Iterable[Genome], skipped: Iterable[str] = ()) -> None:
        self._members = list(members)
        self._positions = {genome.id: at for at, genome in enumerate(self._members)}
        self.skipped = list(skipped)
        if len(self._positions) < len(self._members):
            raise InputError(f"Two genomes share an id: {some(repeated(self.ids))}.")

    @property
    def ids(self) -> list[str]:
        return [genome.id for genome in self._members]

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[Genome]:
        return iter(self._members)

    @overload
    def __getitem__(self, key: int | np.integer | str) -> Genome: ...
    @overload
    def __getitem__(self, key: slice | Iterable[Any]) -> "Genomes": ...
    def __getitem__(self, key: Any) -> "Genome | Genomes":
        if isinstance(key, str):
            if key not in self._positions:
                raise InputError(f"No genome has the id {key!r}. The ids are {some(self.ids)}.")
            return self._members[self._positions[key]]
        if isinstance(key, int | np.integer):
            return self._members[key]
        if isinstance(key, slice):
            return Genomes(self._members[key])
        keys = list(key)
        if keys and isinstance(keys[0], bool | np.bool_):
            return Genomes(genome for genome, keep in zip(self, keys, strict=True) if keep)
        return Genomes(self[one] for one in keys)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Genomes) and self._members == other._members

    def __repr__(self) -> str:
        return f"<Genomes: {len(self):,} genomes, {sum(map(len, self)):,} bases>"

    def summary(self) -> "pd.DataFrame":
        """Length, contigs, G+C share and share of ambiguous letters, per genome."""
        import pandas as pd

        rows = []
        for genome in self:
            plain = np.count_nonzero(genome.codes < 4)
            strong = np.count_nonzero(genome.codes == 1) + np.count_nonzero(genome.codes == 2)
            gc = strong / plain if plain else np.nan
            rows.append((len(genome), len(genome.bounds), gc, 1 - plain / len(genome)))
        columns = ["length", "contigs", "gc", "ambiguous"]
        return pd.DataFrame(rows, pd.Index(self.ids, name="id"), columns)


GenomesLike = Genomes | Mapping[str, Any] | Iterable[Any]


def repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def as_genome(name: str, value: Any) -> Genome:
    """Make a genome of a string, a Biopython or scikit-bio sequence, or a list of contigs."""
    if isinstance(value, Genome):
        return value if value.id == name else replace(value, id=name)
    if isinstance(value, list | tuple) and value:
        return Genome.from_contigs(name, [as_genome(name, contig) for contig in value])
    value = getattr(value, "seq", value)
    if not hasattr(value, "__len__"):
        raise InputError(f"Record {name!r}: expected a sequence, got {value!r}.")
    text = value if isinstance(value, bytes) else str(value)
    if isinstance(text, str) and "|" in text:
        return as_genome(name, text.split("|"))
    try:
        return Genome(name, alphabet.encode(text))
    except alphabet.LetterError as error:
        raise InputError(f"Record {name!r}: {error}.") from None


def as_genomes(genomes: GenomesLike) -> Genomes:
    """Accept ``Genomes``, an ``{id: sequence}`` mapping, or a list of sequences."""
    if isinstance(genomes, Genome):
        genomes = Genomes([genomes])
    elif isinstance(genomes, str | bytes) or not isinstance(genomes, Iterable):
        raise InputError(
            f"Expected genomes or an {{id: sequence}} dict, got {type(genomes).__name__}. "
            "To read a file, call read_genomes(path)."
        )
    elif hasattr(genomes, "items"):
        genomes = Genomes(as_genome(str(name), value) for name, value in genomes.items())
    elif not isinstance(genomes, Genomes):
        values = list(genomes)
        names = [getattr(value, "id", str(at)) for at, value in enumerate(values)]
        if repeated(names):  # A resampled list holds some genomes twice.
            names = [str(at) for at in range(len(values))]
        genomes = Genomes(map(as_genome, names, values))
    if not genomes:
        raise InputError("No genomes were given.")
    return genomes
