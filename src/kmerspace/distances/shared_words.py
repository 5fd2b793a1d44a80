"""The plain k-mer distance between taxa, on the loci that each pair shares."""

from functools import partial

import numpy as np
from skbio import DistanceMatrix

from .._core import limits
from ..features.words import NoWordsError, WordSettings, automatic_k, make_corpus
from ..sequences.alphabet import GAP
from ..sequences.loci import LociLike, Locus, as_loci, sequences_of
from ..trees.frequency_space import complete


def kmer_distances(
    loci: LociLike, k: int | None = None, *, gaps: str = "remove", n_jobs: int | None = None
) -> DistanceMatrix:
    """``-ln(2 s / (a + b)) / k``, an estimate of substitutions per site as in Mash.

    a and b count the distinct overlapping k-mers of two taxa, on either strand, and s those that
    both have; each is summed over the loci that the two share. A pair with no k-mer in common
    counts as having half of one. The default k is the automatic one for the median locus.

    >>> kmer_distances([{"a": "AACCGA", "b": "AACCGT"}], 3)["a", "b"].round(3).item()
    0.096
    """
    loci = as_loci(loci)
    limits.check_integer("The number of taxa", len(loci.taxa), 2, limits.MAX_TREE_TIPS)
    if k is None:
        lengths = [_length(locus) for locus in loci if locus]
        k = automatic_k(float(np.median(lengths)), WordSettings.chance)
    settings = WordSettings(limits.check_integer("k", k, 1), gaps=gaps)
    places = {taxon: at for at, taxon in enumerate(loci.taxa)}
    shared, sizes = np.zeros((2, len(places), len(places)))
    for taxa, common in loci.map(partial(_common_words, settings=settings), n_jobs, "K-mers"):
        rows = np.array([places[taxon] for taxon in taxa], int)
        shared[rows[:, None], rows] += common
        sizes[rows[:, None], rows] += common.diagonal()[:, None] + common.diagonal()
    if not sizes.any():
        raise NoWordsError(f"No locus has a word of {k} letters. Choose a smaller k.")
    distances = np.log(np.where(sizes, sizes, np.nan) / np.maximum(2 * shared, 1)) / k
    distances = complete(distances, loci.taxa)
    return DistanceMatrix((distances + distances.T) / 2, loci.taxa)


def _length(locus: Locus) -> float:
    return float(np.mean([np.count_nonzero(codes != GAP) for codes in sequences_of(locus)]))


def _common_words(locus: Locus, settings: WordSettings) -> tuple[list[str], np.ndarray]:
    corpus = make_corpus(locus, settings).without_empty()
    corpus = corpus.filtered(1, len(corpus.taxa), merge=True)
    has = (corpus.dense() > 0).astype(float)
    return corpus.taxa, (has * corpus.weights) @ has.T
