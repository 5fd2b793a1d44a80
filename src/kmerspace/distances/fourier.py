"""Moments of the Fourier power spectrum (Hoang et al. 2015)."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy import fft

from ..sequences.genomes import Genome
from .terms import Term, canonical, either_strand, euclidean, mirror_kmers, per_genome


def fourier(ks: Sequence[int], strand: str) -> list[Term]:
    """Euclidean distance on M_j = sum(P**j) / (N (L - N))**(j - 1) for j = 1..3 and each base.

    P is the squared magnitude of the DFT of the base's indicator at all frequencies but zero, N
    the base's count and L the length. Both sum(P**j) and N (L - N) are added up over contigs.
    """
    compare = either_strand(euclidean, mirror_kmers(1)) if strand == "either" else euclidean
    return [Term(per_genome(partial(_moments, strand)), compare)]


def _moments(strand: str, genome: Genome) -> np.ndarray:
    sums = np.zeros((4, 3))
    for contig in canonical(genome, strand).contigs:
        # The real transform leaves out the mirror image of each frequency but the middle one.
        copies = np.full(len(contig) // 2, 2.0)
        copies[-1:] -= len(contig) % 2 == 0
        for bases in np.split(np.arange(4), 4 if len(contig) > 10**6 else 1):
            indicator = contig == bases[:, None]
            spectrum = fft.rfft(indicator.astype(float))[:, 1:]
            power = spectrum.real**2 + spectrum.imag**2
            count = indicator.sum(axis=1)
            squares = power * power * copies
            moments = [count * (len(contig) - count), squares.sum(1), (squares * power).sum(1)]
            sums[bases] += np.transpose(moments)
    scale = sums[:, :1] ** np.arange(3)
    return np.divide(sums, scale, out=np.zeros_like(sums), where=scale > 0)
