"""The frequencies of short words."""

import numpy as np
import pandas as pd

from .._core import limits
from .._core.errors import check_choice, some, warn
from .._core.parallel import blocks, run_tasks
from ..sequences.alphabet import kmer_names, mirror_order
from ..sequences.genomes import Genome, GenomesLike, as_genomes

_BYTES_PER_NAME = 150


def kmer_frequencies(
    genomes: GenomesLike, k: int, *, strand: str = "given", n_jobs: int | None = None
) -> pd.DataFrame:
    """Each k-mer's share of a genome's windows: genomes x 4**k k-mers, in alphabetical order.

    Windows overlap. Those with an ambiguous letter, or across two contigs, are left out, so a row
    sums to 1. ``strand="both"`` also counts the reverse complement, and so suits genomes whose
    orientation is unknown.

    Examples
    --------
    >>> kmer_frequencies({"x": "AGCTT"}, 2).loc["x", ["AG", "TT", "AA"]].tolist()
    [0.25, 0.25, 0.0]
    """
    genomes = as_genomes(genomes)
    k = check_words(k, strand, len(genomes))
    parts = blocks((len(genome.codes) + 4**k for genome in genomes), 4e6)
    tasks = [(list(genomes[part]), k, strand) for part in parts]
    values = np.empty((len(genomes), 4**k))
    for part, block in zip(parts, run_tasks(_block, tasks, n_jobs, f"{k}-mers"), strict=True):
        values[part] = block
    ids = pd.Index(genomes.ids, name="id")
    if (empty := ~values.any(axis=1)).any():
        warn(f"No {k} unambiguous bases in a row, so every frequency is 0: {some(ids[empty])}.")
    return pd.DataFrame(values, ids, pd.Index(kmer_names(k), name="kmer"), copy=False)


def check_words(k: int, strand: str, genomes: int = 1) -> int:
    check_choice("strand", strand, ("given", "both"))
    k = limits.check_integer("k", k, 1, limits.MAX_CURVE_K)
    what = f"Frequencies of 4**{k} k-mers in {genomes:,} genomes"
    limits.require_memory(4**k * (8 * genomes + _BYTES_PER_NAME), what, "Lower k.")
    return k


def _block(genomes: list[Genome], k: int, strand: str) -> np.ndarray:
    from .window_kernels import count_kmers

    counts = np.stack([count_kmers(genome.codes, k) for genome in genomes])
    if strand == "both":
        counts = counts + counts[:, mirror_order(k)]
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
