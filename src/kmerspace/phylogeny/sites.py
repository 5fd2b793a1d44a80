"""The homologous sites of genomes or loci, and the blocks in which they are resampled."""

import numpy as np

from .._core.parallel import blocks, run_tasks
from ..distances.mash import mash
from ..distances.terms import canonical, sum_terms
from ..features.columns import Columns, find_columns, seed_weight
from ..sequences.alphabet import GAP
from ..sequences.genomes import Genome, Genomes
from ..sequences.loci import Loci, Locus

_FEWEST_LOCI = 20


def _block_count(taxa: int) -> int:
    """As many blocks as keep the counts of all pairs near 500 MB."""
    return int(np.clip(6e7 / taxa**2, 32, 256))


def _spread(columns: int, taxa: int) -> np.ndarray:
    """Deal runs of columns to blocks. Neighbours stay together, as their errors do."""
    count = _block_count(taxa)
    return (np.arange(columns) // max(columns // (4 * count), 1) % count).astype(np.uint16)


def _columns(genomes: Genomes, n_jobs: int | None) -> Columns:
    genomes = Genomes(map(_one_spelling, genomes))
    k = seed_weight(np.median([len(genome.codes) for genome in genomes])) + 3
    guide = sum_terms(mash([k], "either"), genomes, n_jobs)
    return find_columns([genome.codes for genome in genomes], np.nan_to_num(guide, nan=1), n_jobs)


def _one_spelling(genome: Genome) -> Genome:
    """The same whatever the order and orientation of the contigs."""
    contigs = [canonical(Genome("", contig), "either") for contig in genome.contigs]
    return canonical(Genome.from_contigs(genome.id, contigs), "given")


def genome_sites(genomes: Genomes, n_jobs: int | None) -> tuple[Columns, np.ndarray]:
    columns = _columns(genomes, n_jobs)
    return columns, _spread(columns.count, len(genomes))


def locus_sites(loci: Loci, n_jobs: int | None) -> tuple[Columns, np.ndarray]:
    """Columns of all loci, by taxon. With 20 loci or more, whole loci are resampled."""
    members = [
        locus for _, locus in sorted(zip(loci.names, loci, strict=True), key=lambda pair: pair[0])
    ]
    costs = (sum(len(parts[0]) + 2000 for parts in locus.values()) for locus in members)
    tasks = [(members[part], loci.taxa) for part in blocks(costs, 1e6)]
    matrices = [one for block in run_tasks(_locus_block, tasks, n_jobs, "Loci") for one in block]
    widths = np.array([matrix.shape[1] for matrix in matrices])
    rows = np.concatenate(matrices, axis=1)
    places = [np.flatnonzero(row < 4).astype(np.int32) for row in rows]
    columns = Columns(places, [row[row < 4] for row in rows], rows.shape[1])
    count = _block_count(len(rows))
    if len(members) >= _FEWEST_LOCI:
        return columns, np.repeat(np.arange(len(members)) % (4 * count), widths).astype(np.uint16)
    # Each locus is cut into blocks of its own, so that each block has one rate.
    shares = np.maximum(widths * count // max(widths.sum(), 1), 1)
    cuts = zip(widths, shares, np.cumsum(shares) - shares, strict=True)
    return columns, np.concatenate([first + np.arange(w) * n // max(w, 1) for w, n, first in cuts])


def _locus_block(loci: list[Locus], taxa: list[str]) -> list[np.ndarray]:
    return [_locus_matrix(locus, taxa) for locus in loci]


def _locus_matrix(locus: Locus, taxa: list[str]) -> np.ndarray:
    """Taxa by columns, with 4 for no base. Several individuals give their most frequent base."""
    owners = [taxa.index(taxon) for taxon, parts in locus.items() for _ in parts]
    if len(locus) < 2:
        return np.empty((len(taxa), 0), np.uint8)
    sequences = (codes[codes != GAP] for parts in locus.values() for codes in parts)
    columns = _columns(Genomes(Genome(str(at), codes) for at, codes in enumerate(sequences)), 1)
    votes = np.zeros((4, len(taxa), columns.count), np.int16)
    for owner, places, bases in zip(owners, columns.places, columns.bases, strict=True):
        votes[bases, owner, places] += 1
    is_top = votes == votes.max(axis=0)
    is_clear = is_top.sum(axis=0, dtype=np.uint8) == 1
    return np.where(
        is_clear, is_top[1] + np.uint8(2) * is_top[2] + np.uint8(3) * is_top[3], np.uint8(4)
    )
