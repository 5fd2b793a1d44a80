"""Long reads of known genomes."""

import zlib

import numpy as np

from .._core import limits
from .._core.numbers import check_number
from ..sequences import alphabet
from ..sequences.genomes import GenomesLike, as_genomes


def reads(
    genomes: GenomesLike,
    count: int,
    length: int = 10_000,
    *,
    error_rate: float = 0.002,
    seed: int = 0,
) -> dict[str, list[str]]:
    """Draw ``count`` reads of each genome, from uniform places on both strands.

    Lengths are gamma-distributed with mean ``length`` and a quarter of it as standard deviation,
    and no longer than the contig. Errors are substitutions, insertions and deletions of one base
    in equal shares; the default rate is of the order of PacBio HiFi's.
    """
    genomes = as_genomes(genomes)
    limits.check_integer("count", count, 1)
    limits.check_integer("length", length, 1)
    limits.check_integer("seed", seed, 0)
    check_number("error_rate", error_rate, 0, 0.5)
    limits.require_memory(len(genomes) * count * length, "The reads", "Take fewer or shorter ones.")
    result = {}
    for genome in genomes:
        random = np.random.default_rng([seed, zlib.crc32(genome.id.encode())])
        contigs = genome.contigs
        sizes = np.array([len(contig) for contig in contigs])
        chosen = random.choice(len(contigs), count, p=sizes / sizes.sum())
        result[genome.id] = [_read(random, contigs[at], length, error_rate) for at in chosen]
    return result


def _read(random: np.random.Generator, contig: np.ndarray, length: int, error_rate: float) -> str:
    size = min(max(round(random.gamma(16, length / 16)), 1), len(contig))
    start = random.integers(len(contig) - size + 1)
    codes = contig[start : start + size].copy()
    places = random.choice(size, random.binomial(size, error_rate), replace=False)
    changed, doubled, dropped = (
        places[kind] for kind in random.integers(3, size=len(places)) == np.c_[:3]
    )
    codes[changed] = (codes[changed] + random.integers(1, 4, len(changed))) % 4
    copies = np.ones(size, np.int64)
    copies[doubled], copies[dropped] = 2, 0
    codes = np.repeat(codes, copies)
    codes[copies.cumsum()[doubled] - 1] = random.integers(4, size=len(doubled))
    return alphabet.decode(alphabet.reverse_complement(codes) if random.random() < 0.5 else codes)
