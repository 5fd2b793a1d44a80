"""Baselines on k-mer counts: feature frequency profiles, and the Markov k-string method."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from .._core.errors import InputError
from ..sequences.alphabet import mirror_order
from ..sequences.genomes import Genome
from .terms import Compare, Term, either_strand, euclidean, mirror_kmers, per_genome


def ffp_js(ks: Sequence[int], strand: str) -> list[Term]:
    """Jensen-Shannon divergence of k-mer frequencies in bits, with no root (Sims et al. 2009)."""
    return _term(partial(_profile, ks[0], strand, 0.0), _jensen_shannon, ks[0], strand)


def ffp_kl(ks: Sequence[int], strand: str, *, pseudocount: float = 0.5) -> list[Term]:
    """Kullback-Leibler divergence of k-mer frequencies in bits, averaged over both directions.

    One direction alone would depend on the input order. ``pseudocount`` is added to every count.
    """
    if not (isinstance(pseudocount, int | float) and 0 < pseudocount < np.inf):
        raise InputError(f"pseudocount must be a number above 0, not {pseudocount!r}.")
    return _term(partial(_profile, ks[0], strand, pseudocount), _kullback_leibler, ks[0], strand)


def markov(ks: Sequence[int], strand: str) -> list[Term]:
    """Euclidean distance on p / p0 - 1 (Qi et al. 2004).

    p0(w) = p(w[:-1]) p(w[1:]) / p(w[1:-1]) is the frequency that shorter words predict. The value
    is 0 where p0 is.
    """
    return _term(partial(_surprise, ks[0], strand), euclidean, ks[0], strand)


def _term(measure: partial, compare: Compare, k: int, strand: str) -> list[Term]:
    if strand == "either":
        compare = either_strand(compare, mirror_kmers(k, axis=-1))
    return [Term(per_genome(measure), compare)]


def _frequencies(genome: Genome, k: int, strand: str, pseudocount: float = 0.0) -> np.ndarray:
    from ..features.window_kernels import count_kmers

    counts = count_kmers(genome.codes, k)
    if strand == "both":
        counts = counts + counts[mirror_order(k)]
    return (counts + pseudocount) / (counts.sum() + pseudocount * 4**k)


def _profile(k: int, strand: str, pseudocount: float, genome: Genome) -> np.ndarray:
    shares = _frequencies(genome, k, strand, pseudocount)
    return np.stack([shares, np.log2(np.where(shares > 0, shares, 1))])


def _surprise(k: int, strand: str, genome: Genome) -> np.ndarray:
    whole, part, core = (_frequencies(genome, size, strand) for size in (k, k - 1, k - 2))
    ends = part.reshape(4, -1, 1) * part.reshape(1, -1, 4)
    seen = whole.reshape(4, -1, 4) * core[:, None]
    return np.divide(seen, ends, out=np.ones_like(seen), where=ends > 0).ravel() - 1


def _jensen_shannon(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    from .pair_kernels import jensen_shannon

    return jensen_shannon(a, b)


def _kullback_leibler(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    from .pair_kernels import kullback_leibler

    return kullback_leibler(a, b)
