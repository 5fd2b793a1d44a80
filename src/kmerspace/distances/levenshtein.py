"""Edit distances between words."""

from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from skbio import DistanceMatrix

from .._core import limits
from .._core.errors import InputError, some
from ..sequences.genomes import repeated


def levenshtein_distances(kmers: Iterable[str]) -> DistanceMatrix:
    """The fewest substitutions, insertions and deletions that turn one k-mer into another.

    >>> float(levenshtein_distances(["GATTACA", "ATTACAG"])["GATTACA", "ATTACAG"])
    2.0
    """
    kmers = list(kmers)
    limits.check_integer("The number of k-mers", len(kmers), 1)
    if twice := repeated(kmers):
        raise InputError(f"Some k-mers are listed twice: {some(twice)}.")
    what = f"Distances of {len(kmers):,} k-mers"
    limits.require_memory(12 * len(kmers) ** 2, what, "Take fewer k-mers.")
    return DistanceMatrix(cdist(kmers, kmers, scorer=Levenshtein.distance).astype(float), kmers)
