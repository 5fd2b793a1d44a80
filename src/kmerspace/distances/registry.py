"""The registry of distance methods, and the one call that runs them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core import limits
from .._core.cache import cached
from .._core.errors import InputError, check_choice, some, warn
from ..sequences.genomes import Genomes, GenomesLike, as_genomes
from . import fourier, frequency, mash, natural_vector, topology
from .terms import Term, sum_terms

if TYPE_CHECKING:
    from skbio import DistanceMatrix


@dataclass(frozen=True)
class Method:
    """``terms(ks, strand, **options)`` builds the method. ``ks`` is its default range of k."""

    title: str
    terms: Callable[..., list[Term]]
    ks: range
    allowed: range = range(1, limits.MAX_CURVE_K + 1)
    bytes_per_kmer: int = 100
    """About how much memory a genome's features take, for each of the 4**k k-mers."""


METHODS = {
    "topology": Method("K-mer topology", topology.topology, range(1, 6)),
    "multiscale": Method("Multiscale topology", topology.multiscale, range(1, 5)),
    "laplacian": Method("Persistent Laplacian", topology.laplacian, range(1, 5)),
    "natural-vector": Method("Natural vector", natural_vector.natural_vector, range(1, 6)),
    "ffp-js": Method("FFP Jensen-Shannon", frequency.ffp_js, range(3, 4)),
    "ffp-kl": Method("FFP Kullback-Leibler", frequency.ffp_kl, range(3, 4)),
    "markov": Method("Markov k-string", frequency.markov, range(3, 4), range(3, 13)),
    "fourier": Method("Fourier spectrum", fourier.fourier, range(1, 2), range(1, 2)),
    "mash": Method("Mash", mash.mash, range(21, 22), range(1, 33), 0),
}

STRANDS = ("auto", "either", "both", "given")


@dataclass(frozen=True)
class Request:
    """A method with checked settings."""

    method: str
    ks: range
    strand: str
    options: dict[str, Any]

    def terms(self) -> list[Term]:
        return METHODS[self.method].terms(self.ks, self.strand, **self.options)

    def measurable(self, genomes: Genomes) -> np.ndarray:
        """Which genomes have a k-mer at every k. A warning names the others."""
        from ..features.window_kernels import has_window

        measured = np.array([has_window(genome.codes, self.ks[-1]) for genome in genomes])
        if not measured.all():
            warn(
                f"{self.method} cannot measure {some(genomes[~measured].ids)}: no {self.ks[-1]} "
                "unambiguous bases in a row. They count as far from all other genomes."
            )
        return measured


def distance_matrix(
    genomes: GenomesLike,
    method: str = "topology",
    strand: str = "auto",
    *,
    n_jobs: int | None = None,
    **options: Any,
) -> "DistanceMatrix":
    """Distances between all genomes.

    Parameters
    ----------
    method
        A key of ``METHODS``.
    strand
        ``"either"`` takes each term of a pair's distance in its closer orientation. ``"both"``
        measures both strands together, so that the orientation of each contig is irrelevant.
        ``"auto"`` is ``"either"``, or ``"both"`` if any genome has several contigs. ``"given"``
        takes the strand in the file, as the paper does.
    options
        ``k_min`` and ``k_max``, or ``k`` alone, and the method's own: ``circular`` (the three
        topological methods), ``pseudocount`` (``ffp-kl``), ``sketch_size`` (``mash``).

    A genome without k unambiguous bases in a row cannot be measured. A warning names it, and it is
    put as far from all others as the farthest measured pair.

    Examples
    --------
    >>> distances = distance_matrix({"a": "AACGTTTAGC", "b": "GCTAAACGTT", "c": "ACCGTGTAGC"})
    >>> float(distances["a", "b"]), bool(distances["a", "c"] > 0)
    (0.0, True)
    """
    genomes = as_genomes(genomes)
    count = limits.check_integer(
        "The number of genomes", len(genomes), 1, limits.MAX_MATRIX_GENOMES
    )
    limits.require_memory(13 * count**2, f"Distances of {count:,} genomes", "Take fewer genomes.")
    request = plan(genomes, method, strand, options)
    measured = request.measurable(genomes)
    if measured.all():
        matrix = _matrix(request, genomes, n_jobs)
    else:
        inner = _matrix(request, genomes[measured], n_jobs) if measured.any() else np.zeros((0, 0))
        matrix = np.full((count, count), inner.max(initial=0) or 1.0)
        matrix[np.ix_(measured, measured)] = inner
        np.fill_diagonal(matrix, 0)

    from skbio import DistanceMatrix

    return DistanceMatrix(matrix, genomes.ids, validate=False)


@cached
def _matrix(request: Request, genomes: Genomes, n_jobs: int | None) -> np.ndarray:
    return sum_terms(request.terms(), genomes, n_jobs)


def plan(
    genomes: Genomes, method: str, strand: str, options: dict[str, Any], held: int | None = None
) -> Request:
    """Check a request, and fill in its defaults. ``held`` genomes' features must fit in memory."""
    check_choice("method", method, METHODS)
    check_choice("strand", strand, STRANDS)
    entry = METHODS[method]
    own = list(inspect.signature(entry.terms).parameters)[2:]
    for name in options:
        check_choice(f"option of {method}:", name, ["k", "k_min", "k_max", *own])
    ks = _range_of_k(method, options, held or len(genomes))
    if strand == "auto":
        strand = "both" if any(len(genome.bounds) > 1 for genome in genomes) else "either"
    return Request(method, ks, strand, {name: options[name] for name in own if name in options})


def _range_of_k(method: str, options: dict[str, Any], count: int) -> range:
    entry = METHODS[method]
    given = {
        name: limits.check_integer(name, options[name], 1, 1000)
        for name in ("k", "k_min", "k_max")
        if options.get(name) is not None
    }
    if "k" in given and len(given) > 1:
        raise InputError("Give k alone, or k_min and k_max.")
    high = given.get("k") or given.get("k_max", entry.ks[-1])
    low = given.get("k") or given.get("k_min", entry.ks[0] if len(entry.ks) > 1 else high)
    if low > high:
        raise InputError(f"k_min is {low}, which is above k_max, {high}.")
    if len(entry.ks) == 1 and low < high:
        raise InputError(f"{method} takes one k, not the range {low} to {high}.")
    size = entry.bytes_per_kmer * (count + 2) * 4 ** min(high, 40)
    limits.require_memory(size, f"{method} of {count:,} genomes at k={high}", "Lower k.")
    for k in (low, high):
        limits.check_integer(f"k of {method}", k, entry.allowed[0], entry.allowed[-1])
    return range(low, high + 1)
