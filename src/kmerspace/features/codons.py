"""Relative synonymous codon usage (Sharp and Li 1987), and the counts behind it."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from .._core.errors import some, warn
from .._core.parallel import blocks, run_tasks
from ..sequences.alphabet import kmer_names
from ..sequences.genomes import Genome, Genomes, GenomesLike, as_genomes
from .frames import FrameRule, coding_sequence
from .genetic_codes import synonyms


def rscu(
    genomes: GenomesLike,
    *,
    frame: str = "auto",
    code: int | None = None,
    min_codons: int = 100,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Each codon's count over the mean count of the codons that mean the same.

    The table is genomes x 64 codons, in alphabetical order. The stops are a family of their own,
    the codons of an absent amino acid get 0, and a codon with an ambiguous letter is skipped. Time
    is linear in the length of the genomes.

    Parameters
    ----------
    frame
        ``"annotated"`` reads every CDS of a GenBank record. ``"orfs"`` reads the open reading
        frames of both strands, from ATG or the edge of the contig to a stop or the other edge,
        less those that lie more than half under longer ones. ``"zero"`` reads each contig from its
        first base, whatever is there. ``"auto"`` takes the annotation if there is one; else a
        contig itself if it has no stop before its last codon; else ``"orfs"``.
    code
        NCBI's number of the genetic code. The default is each gene's ``/transl_table``, or 1.
        Where a genome's genes differ in code, counts and family means are each summed over codes.
    min_codons
        The fewest unambiguous codons of an open reading frame, with its stop.

    Examples
    --------
    >>> rscu({"x": "ATGACCAGCAGCAGC"}).loc["x", ["AGC", "ACC", "AGT", "AAA"]].tolist()
    [6.0, 4.0, 0.0, 0.0]
    """
    genomes = as_genomes(genomes)
    counts, means = _usage(genomes, FrameRule(frame, code, min_codons), n_jobs)
    return _table(np.divide(counts, means, out=np.zeros_like(means), where=means > 0), genomes)


def codon_counts(
    genomes: GenomesLike,
    *,
    frame: str = "auto",
    code: int | None = None,
    min_codons: int = 100,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """How often each codon is used: genomes x 64 codons. The options are those of ``rscu``."""
    genomes = as_genomes(genomes)
    return _table(_usage(genomes, FrameRule(frame, code, min_codons), n_jobs)[0], genomes)


def _table(values: np.ndarray, genomes: Genomes) -> pd.DataFrame:
    codons = pd.Index(kmer_names(3), name="codon")
    return pd.DataFrame(values, pd.Index(genomes.ids, name="id"), codons)


def _usage(genomes: Genomes, rule: FrameRule, n_jobs: int | None) -> tuple[np.ndarray, np.ndarray]:
    """Each codon's count, and the mean count of its family."""
    parts = blocks((len(genome.codes) + 2000 for genome in genomes), 4e6)
    results = run_tasks(_block, [(list(genomes[part]), rule) for part in parts], n_jobs, "Codons")
    counts, means = map(np.concatenate, zip(*results, strict=True))
    if (empty := ~counts.any(axis=1)).any():
        warn(
            f"No reading frame was found in {some(np.array(genomes.ids)[empty])}, so every codon "
            "has 0 there. Check the genetic code, or lower min_codons."
        )
    return counts, means


def _block(genomes: list[Genome], rule: FrameRule) -> tuple[np.ndarray, np.ndarray]:
    by_code: dict[int, np.ndarray] = defaultdict(lambda: np.zeros((len(genomes), 64), np.int64))
    for row, genome in enumerate(genomes):
        for code, counts in _counts(genome, rule):
            by_code[code][row] += counts
    means = [
        by_code[code] @ synonyms(code) / synonyms(code).sum(axis=0) for code in sorted(by_code)
    ]
    return np.sum(list(by_code.values()), axis=0), np.sum(means, axis=0)


def _counts(genome: Genome, rule: FrameRule) -> Iterator[tuple[int, np.ndarray]]:
    """The genetic code and codon counts of each gene or contig."""
    from .frame_kernels import codons_at, count_codons

    if rule.uses_annotation(genome):
        for gene in genome.cds:
            bases = coding_sequence(genome.codes, gene)
            whole = np.array([[0, len(bases), 1]])
            yield rule.code_of(genome, gene), count_codons(codons_at(bases), whole)
    else:
        code = rule.code_of(genome)
        for contig in genome.contigs:
            codons = codons_at(contig)
            yield code, count_codons(codons, rule.frames(codons, code))
