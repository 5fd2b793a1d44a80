"""Codon counts of proteins, and how alike the ends of genomes are."""

import numpy as np

from .._core.jit import kernel


@kernel
def weighted_codons(forward: np.ndarray, reverse: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """Codon counts. A protein under half as long as the longest counts less, as it may be none."""
    counts = np.zeros(64)
    for first, codons, strand in spans:
        codes = forward if strand > 0 else reverse
        weight = min(2 * codons / min(spans[:, 1].max(), 2000), 1.0)
        for at in range(first, first + 3 * codons, 3):
            if (codes[at] | codes[at + 1] | codes[at + 2]) < 4:
                counts[16 * codes[at] + 4 * codes[at + 1] + codes[at + 2]] += weight
    return counts


@kernel
def shared_ends(query: np.ndarray, references: np.ndarray) -> np.ndarray:
    """Per reference, the best run at each end (match 1, mismatch -1.5), added up.

    ``query`` has the shape (2, bases), and ``references`` (2, bases, genomes).
    """
    count = references.shape[2]
    total = np.zeros(count, np.float32)
    for end in range(2):
        run, best = np.zeros(count, np.float32), np.zeros(count, np.float32)
        for at, base in enumerate(query[end]):
            match = np.float32(1 if base < 4 else -1.5)
            for genome in range(count):
                run[genome] += match if references[end, at, genome] == base else np.float32(-1.5)
                best[genome] = max(best[genome], run[genome])
        total += best
    return total
