"""A locus as a corpus: each taxon is a document, and its k-mers are the words."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from .._core import limits
from .._core.errors import InputError, check_choice
from .._core.numbers import check_number
from ..sequences import alphabet
from ..sequences.loci import Locus, is_aligned, sequences_of

MAX_WORD_K = 42
GAP_TREATMENTS = ("remove", "skip-words", "drop-columns", "keep")

_MOST_OVERLAPPING = 4_000_000
_BREAK = np.array([alphabet.BREAK], np.uint8)
_COMPLEMENT = alphabet.reverse_complement(np.arange(len(alphabet.LETTERS), dtype=np.uint8))[
    ::-1
].copy()


class NoWordsError(InputError):
    """No locus has a word that can be used."""


def whole_numbers(name: str, value: object, low: int, high: int) -> tuple[int, ...] | None:
    """One number or several as a sorted tuple, or None for none."""
    several = isinstance(value, Iterable) and not isinstance(value, str)
    given = list(value) if several else [] if value is None else [value]  # type: ignore[call-overload]
    return tuple(sorted({limits.check_integer(name, one, low, high) for one in given})) or None


@dataclass(frozen=True)
class WordSettings:
    """How sequences are cut into words; ``topic_tree`` explains the fields."""

    k: int | tuple[int, ...] | None = None
    chance: float = 0.0001
    overlap: bool = True
    gaps: str = "remove"
    strand: str = "either"
    ambiguous: str = "skip"

    def __post_init__(self) -> None:
        object.__setattr__(self, "k", whole_numbers("k", self.k, 1, MAX_WORD_K))
        check_number("chance", self.chance, 1e-12, 0.5)
        if not isinstance(self.overlap, bool):
            raise InputError(f"overlap must be True or False, not {self.overlap!r}.")
        check_choice("treatment of gaps", self.gaps, GAP_TREATMENTS)
        check_choice("strand", self.strand, ("either", "given"))
        check_choice("treatment of ambiguous letters", self.ambiguous, ("skip", "keep"))


@dataclass(frozen=True, eq=False)
class Corpus:
    """Counts of documents by words, in compressed sparse rows.

    A column stands for ``weights`` words that have the same count in every document, and
    ``firsts`` and ``sizes`` place one of them in ``text``.
    """

    taxa: list[str]
    individuals: np.ndarray
    ks: tuple[int, ...]
    starts: np.ndarray
    words: np.ndarray
    counts: np.ndarray
    weights: np.ndarray
    text: np.ndarray
    firsts: np.ndarray
    sizes: np.ndarray

    def __len__(self) -> int:
        return len(self.weights)

    def vocabulary(self) -> list[str]:
        places = zip(self.firsts.tolist(), self.sizes.tolist(), strict=True)
        return [alphabet.decode(self.text[first : first + size]) for first, size in places]

    def dense(self) -> np.ndarray:
        limits.require_memory(8 * len(self.taxa) * len(self), "The counts", "Split the locus.")
        table = np.zeros((len(self.taxa), len(self)), np.float32)
        table[np.repeat(np.arange(len(self.taxa)), np.diff(self.starts)), self.words] = self.counts
        return table

    def describe(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Per column: the documents that have it, its total count, and a hash of its counts."""
        from .word_kernels import describe_words

        return describe_words(self.starts, self.words, self.counts, len(self))

    def tokens(self) -> np.ndarray:
        """The number of words in each document."""
        running = np.r_[0, np.cumsum(self.counts * self.weights[self.words], dtype=float)]
        return np.diff(running[self.starts])

    def select(self, kept: np.ndarray, weights: np.ndarray) -> "Corpus":
        from .word_kernels import select_words

        starts, words, counts = select_words(self.starts, self.words, self.counts, len(self), kept)
        columns = weights.astype(np.float32), self.text, self.firsts[kept], self.sizes[kept]
        return Corpus(self.taxa, self.individuals, self.ks, starts, words, counts, *columns)

    def filtered(
        self, fewest: int, most: int, limit: int | None = None, *, merge: bool
    ) -> "Corpus":
        """The words in ``fewest`` to ``most`` documents; at most the ``limit`` most widespread.

        ``merge`` gives words of equal counts one column. The k-mers that cover one mutation are
        such words, so that a locus has far fewer columns than words.
        """
        spread, _, patterns = self.describe()
        kept = np.flatnonzero((spread >= fewest) & (spread <= most))
        if limit is not None and len(kept) > limit:
            kept = np.sort(kept[np.argsort(-spread[kept], kind="stable")[:limit]])
        if not merge:
            return self.select(kept, self.weights[kept])
        _, first, group = np.unique(patterns[kept], return_index=True, return_inverse=True)
        return self.select(kept[first], np.bincount(group, self.weights[kept]))

    def resampled(self, random: np.random.Generator, run: int) -> "Corpus":
        """A bootstrap of the words, the same for all documents, drawn ``run`` copies at a time."""
        if not len(self):
            return self
        total = self.weights.sum(dtype=float)
        drawn = random.multinomial(math.ceil(total / run), self.weights.astype(float) / total)
        return self.select(np.flatnonzero(drawn), run * drawn[drawn > 0])

    def without_empty(self) -> "Corpus":
        """Without the documents that have no word."""
        used = np.diff(self.starts) > 0
        taxa = [taxon for taxon, keep in zip(self.taxa, used, strict=True) if keep]
        starts = self.starts[np.r_[True, used]]
        return replace(self, taxa=taxa, individuals=self.individuals[used], starts=starts)

    def per_individual(self) -> "Corpus":
        """With mean counts in each population, so that its size has no weight."""
        if (self.individuals == 1).all():
            return self
        return replace(self, counts=self.counts / np.repeat(self.individuals, np.diff(self.starts)))


def automatic_k(length: float, chance: float = 0.01) -> int:
    """The least k at which a sequence has a given k-mer with at most that chance (Fofanov).

    >>> automatic_k(350), automatic_k(1000)
    (8, 9)
    """
    return max(math.ceil(math.log(max(length, 1) * (1 - chance) / chance, 4)), 1)


def make_corpus(locus: Locus, settings: WordSettings) -> Corpus:
    """Count all words of a locus. No word runs from one sequence into the next.

    Of more than 4 million overlapping words, a share is kept. It is chosen by a hash of the word,
    so that all taxa keep the same ones.
    """
    from .word_kernels import count_words

    if settings.gaps == "drop-columns" and locus:
        if not is_aligned(locus):
            raise InputError(
                "gaps='drop-columns' needs aligned loci, with sequences of one length."
            )
        full = (np.array(sequences_of(locus)) != alphabet.GAP).all(axis=0)
        locus = {taxon: [codes[full] for codes in parts] for taxon, parts in locus.items()}
    elif settings.gaps == "remove":
        locus = {t: [codes[codes != alphabet.GAP] for codes in parts] for t, parts in locus.items()}
    parts = [codes for own in locus.values() for codes in sorted(own, key=np.ndarray.tobytes)]
    text = np.concatenate([piece for codes in parts for piece in (codes, _BREAK)] or [_BREAK])
    bounds = np.cumsum([0] + [sum(map(len, own)) + len(own) for own in locus.values()])
    ks = settings.k or (automatic_k(len(text) / max(len(parts), 1) - 1, settings.chance),)
    assert isinstance(ks, tuple)
    usable = np.arange(len(alphabet.LETTERS)) < (
        alphabet.BREAK if settings.ambiguous == "keep" else 4
    )
    usable[[alphabet.GAP, alphabet.UNKNOWN]] = settings.gaps == "keep"
    words = sum(len(text) // (1 if settings.overlap else k) for k in ks)
    thinning = -(-words // _MOST_OVERLAPPING) if settings.overlap else 1
    limits.require_memory(
        130 * words / thinning + 16 * np.diff(bounds).max(initial=0),
        f"A locus of {len(text):,} bases",
        "Split it, or take fewer reads per locus.",
    )
    starts, columns, counts, firsts, sizes = count_words(
        text, bounds, np.array(ks), settings.overlap, usable, _COMPLEMENT,
        settings.strand == "either", np.uint64((2**64 - 1) // thinning),
    )  # fmt: skip
    weights = np.ones(len(firsts), np.float32)
    members = np.array([len(own) for own in locus.values()], np.float32)
    return Corpus(list(locus), members, ks, starts, columns, counts, weights, text, firsts, sizes)
