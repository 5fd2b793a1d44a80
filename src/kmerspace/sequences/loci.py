"""Multilocus data: for each locus, the sequences of the taxa that have it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from .._core.errors import InputError, check_choice, some
from .._core.parallel import blocks, run_tasks
from . import alphabet
from .genomes import Genome, repeated

if TYPE_CHECKING:
    import pandas as pd

Result = TypeVar("Result")
Locus = dict[str, list[np.ndarray]]
"""Taxon to its sequences as alphabet codes, gaps kept; several where individuals are merged."""


class Loci:
    """Named loci. Iterating gives each locus, with its taxa in alphabetical order.

    A sequence without one A, C, G or T counts as missing. ``taxa`` lists the taxa that have any
    locus, ``absent`` those that are named and have none, and ``skipped`` the files not read.

    >>> loci = as_loci([{"b": "AC-T", "a": "ACGT"}, {"a": "GG", "b": "??"}])
    >>> loci.taxa, [list(locus) for locus in loci]
    (['a', 'b'], [['a', 'b'], ['a']])
    """

    are_reads = False

    def __init__(
        self, members: Iterable[Locus], names: Iterable[str], skipped: Iterable[str] = ()
    ) -> None:
        members = list(members)
        self._members = [_present(locus) for locus in members]
        self.names, self.skipped = list(names), list(skipped)
        self.taxa = sorted(set().union(*self._members))
        self.absent = sorted(set().union(*members) - set(self.taxa))
        if twice := repeated(self.names):
            raise InputError(f"Two loci share a name: {some(twice)}.")

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[Locus]:
        return iter(self._members)

    def __getitem__(self, key: int | str) -> Locus:
        """One locus, by position or name."""
        if isinstance(key, str):
            check_choice("locus", key, self.names)
            key = self.names.index(key)
        position = range(len(self))[key]
        return next(locus for at, locus in enumerate(self) if at == position)

    def subset(self, names: Iterable[str]) -> "Loci":
        """The loci of these names, in their present order."""
        wanted = set(names)
        if unknown := wanted - set(self.names):
            raise InputError(f"No locus is named {some(sorted(unknown))}.")
        kept = {name: one for name, one in zip(self.names, self, strict=True) if name in wanted}
        subset = Loci(kept.values(), kept)
        subset.are_reads = self.are_reads
        return subset

    def map(
        self,
        function: Callable[[Locus], Result],
        n_jobs: int | None,
        description: str,
        holds_gil: bool = False,
    ) -> Iterator[Result]:
        """Yield ``function(locus)`` for each locus, computed in parallel."""
        members = self._members
        parts = blocks((sum(map(len, sequences_of(locus))) for locus in members), 50_000)
        tasks = [(function, members[part]) for part in parts]
        processes = holds_gil and len(tasks) > 50  # Starting them takes seconds.
        results = run_tasks(_map_block, tasks, n_jobs, description, processes=processes)
        return chain.from_iterable(results)

    @property
    def is_aligned(self) -> bool:
        """Whether the sequences of each locus have one length."""
        return not self.are_reads and all(map(is_aligned, self))

    def summary(self) -> "pd.DataFrame":
        """Per locus: taxa, sequences, mean length, and the shares of gaps and ambiguous letters."""
        import pandas as pd

        rows = []
        for locus in self:
            parts = sequences_of(locus)
            counts = np.zeros(len(alphabet.LETTERS))
            for codes in parts:
                counts += np.bincount(codes, minlength=len(counts))
            total = counts[: alphabet.BREAK].sum()
            shares = np.array([counts[alphabet.GAP], counts[4 : alphabet.GAP].sum()]) / (total or 1)
            rows.append((len(locus), len(parts), total / (len(parts) or 1), *shares))
        columns = ["taxa", "sequences", "length", "gaps", "ambiguous"]
        return pd.DataFrame(rows, pd.Index(self.names, name="locus"), columns)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Loci)
            and self.names == other.names
            and all(as_text(a) == as_text(b) for a, b in zip(self, other, strict=True))
        )

    def __repr__(self) -> str:
        return f"<Loci: {len(self):,} loci of {len(self.taxa):,} taxa>"


LociLike = Loci | Iterable[Mapping[str, Any]] | Mapping[str, Mapping[str, Any]]


def _map_block(function: Callable[[Locus], Result], loci: list[Locus]) -> list[Result]:
    return [function(locus) for locus in loci]


def sequences_of(locus: Locus) -> list[np.ndarray]:
    return [codes for parts in locus.values() for codes in parts]


def is_aligned(locus: Locus) -> bool:
    return len(set(map(len, sequences_of(locus)))) <= 1


def as_text(locus: Locus) -> dict[str, list[str]]:
    return {taxon: list(map(alphabet.decode, parts)) for taxon, parts in locus.items()}


def _present(locus: Locus) -> Locus:
    kept = {
        taxon: [codes for codes in locus[taxon] if len(codes) and (codes[0] < 4 or codes.min() < 4)]
        for taxon in sorted(locus)
    }
    return {taxon: parts for taxon, parts in kept.items() if parts}


def as_loci(loci: LociLike) -> Loci:
    """Accept ``Loci``, a list of ``{taxon: sequence}`` dicts, or a dict of such dicts by name.

    A taxon may have a list of sequences, one for each individual.
    """
    if not isinstance(loci, Loci):
        if isinstance(loci, str | bytes) or not isinstance(loci, Iterable):
            raise InputError(
                f"Expected loci or a list of {{taxon: sequence}} dicts, got {type(loci).__name__}. "
                "To read files, call read_loci(path)."
            )
        named = list(loci.items() if isinstance(loci, Mapping) else enumerate(loci))
        loci = Loci((_as_locus(*pair) for pair in named), (str(name) for name, _ in named))
    if not loci.taxa:
        raise InputError("No loci with any bases were given.")
    return loci


def _as_locus(name: object, locus: Any) -> Locus:
    if not hasattr(locus, "items"):
        raise InputError(
            f"Locus {name!r}: expected a {{taxon: sequence}} dict, got {type(locus).__name__}. "
            "Put a single locus in a list."
        )
    return {
        str(taxon): [
            as_codes(one, f"Locus {name!r}, taxon {taxon!r}")
            for one in (value if isinstance(value, list | tuple) else [value])
        ]
        for taxon, value in locus.items()
    }


def as_codes(value: Any, where: str) -> np.ndarray:
    """Encode one sequence with its gaps. Codes pass through, and an empty sequence stays empty."""
    if isinstance(value, Genome):
        return value.codes
    if isinstance(value, np.ndarray):
        if value.dtype != np.uint8 or value.ndim != 1 or value.max(initial=0) > alphabet.BREAK:
            raise InputError(f"{where}: expected a sequence, got an array of other numbers.")
        return value
    value = getattr(value, "seq", value)
    if not hasattr(value, "__len__"):
        raise InputError(f"{where}: expected a sequence, got {value!r}.")
    if not len(value):
        return np.empty(0, np.uint8)
    try:
        return alphabet.encode(value if isinstance(value, bytes) else str(value), keep_gaps=True)
    except alphabet.LetterError as error:
        raise InputError(f"{where}: {error}.") from None
