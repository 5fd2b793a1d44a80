"""Seeded subsets of genomes, which do not depend on the input order."""

import hashlib

import numpy as np

from .._core.limits import check_integer
from .genomes import Genomes, GenomesLike, as_genomes
from .labels import LabelsLike, match_labels


def draw_genomes(
    genomes: GenomesLike, labels: LabelsLike, per_group: int, *, seed: int = 0
) -> Genomes:
    """Draw ``per_group`` genomes at random from each group, or all of a smaller one."""
    genomes = as_genomes(genomes)
    check_integer("per_group", per_group, 1)
    labels = match_labels(labels, genomes).dropna().sort_index()
    shuffled = labels.iloc[np.random.default_rng(seed).permutation(len(labels))]
    chosen = set(shuffled.groupby(shuffled).head(per_group).index)
    return genomes[[name in chosen for name in genomes.ids]]


def drop_duplicates(genomes: GenomesLike) -> Genomes:
    """Of genomes with the same letters, keep the one whose id sorts first."""
    genomes = as_genomes(genomes)
    first: dict[bytes, str] = {}
    for genome in sorted(genomes, key=lambda genome: genome.id):
        first.setdefault(hashlib.sha256(genome.codes.data).digest(), genome.id)
    kept = set(first.values())
    return genomes[[name in kept for name in genomes.ids]]
