"""Substitutions per site from homologous columns (Tamura and Nei 1993), in resamplable blocks."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaincinv, logsumexp

from .._core.limits import require_memory
from .._core.parallel import blocks, run_tasks
from ..features.columns import Columns

FEWEST_SITES = 40
_SHAPES = (np.inf, 8, 4, 2.5, 1.7, 1.2, 0.9, 0.7, 0.5, 0.35, 0.25)


@dataclass(frozen=True, eq=False)
class Differences:
    """``counts`` has the shape (pairs, 4, blocks), with pairs in SciPy's condensed order."""

    counts: np.ndarray
    frequencies: np.ndarray

    def pooled(self, weights: np.ndarray) -> np.ndarray:
        """The four counts, (4, pairs), summed over weighted blocks."""
        flat = self.counts.reshape(-1, self.counts.shape[2])
        return (flat @ weights.astype(np.float32)).reshape(-1, 4).T.astype(float)


def count_blocks(columns: Columns, block_of: np.ndarray, n_jobs: int | None) -> Differences:
    """Count the differences of each pair of sequences in each block of columns."""
    from .substitution_kernels import pack_sites

    size, sizes = len(columns.places), np.bincount(block_of, minlength=1)
    starts = np.r_[0, np.cumsum(-(-sizes // 64))]
    pairs = size * (size - 1) // 2
    what = f"Differences among {size:,} sequences"
    require_memory(pairs * (16 * len(sizes) + 200) + 24 * size * starts[-1], what, "Take fewer.")
    slots = np.empty(columns.count, np.int64)
    slots[np.argsort(block_of, kind="stable")] = np.arange(columns.count)
    slots += (64 * starts[:-1] - (np.cumsum(sizes) - sizes))[block_of]
    planes, seen = np.empty((size, 3, starts[-1]), np.uint64), np.ones(4)
    for row, (places, bases) in enumerate(zip(columns.places, columns.bases, strict=True)):
        planes[row] = pack_sites(slots[places], bases, starts[-1])
        seen += np.bincount(bases[:: 1 + len(bases) // 100_000 * 6], minlength=4)
    parts = blocks(((size - row) * (starts[-1] + 8 * len(sizes)) for row in range(size)), 2e7)
    tasks = [(planes[part.start :], part.stop - part.start, starts) for part in parts]
    counts, filled = np.empty((pairs, 4, len(sizes)), np.float32), 0
    for part in run_tasks(_count_rows, tasks, n_jobs, "Counting differences"):
        counts[filled : filled + len(part)] = part
        filled += len(part)
    return Differences(counts, seen / seen.sum())


def _count_rows(planes: np.ndarray, rows: int, starts: np.ndarray) -> np.ndarray:
    from .substitution_kernels import count_differences

    return np.concatenate(
        [count_differences(planes[r], planes[r + 1 :], starts) for r in range(rows)]
    )


def tamura_nei(
    counts: np.ndarray, frequencies: np.ndarray, shape: float, transitions: float = 1
) -> np.ndarray:
    """Distances from (4, pairs) counts, with gamma-distributed rates of this shape.

    ``transitions`` weights that part of the distance; both parts add up along a tree. A distance
    is NaN where a pair shares too few sites. A saturated kind of change is capped.
    """
    a, c, g, t = frequencies
    purines, pyrimidines = a + g, c + t
    k1, k2 = 2 * a * g / purines, 2 * c * t / pyrimidines
    k3 = 2 * purines * pyrimidines - k1 * pyrimidines - k2 * purines
    p1, p2, q = counts[1:] / np.maximum(counts[0], 1)

    def corrected(share: np.ndarray) -> np.ndarray:
        rest = np.maximum(1 - share, 0.05)
        return -np.log(rest) if shape == np.inf else shape * (rest ** (-1 / shape) - 1)

    distances = k1 * corrected(p1 / k1 + q / (2 * purines))
    distances += k2 * corrected(p2 / k2 + q / (2 * pyrimidines))
    across = corrected(q / (2 * purines * pyrimidines))
    transversions = 2 * purines * pyrimidines * across
    distances = transversions + transitions * np.maximum(distances + k3 * across - transversions, 0)
    return np.where(counts[0] >= FEWEST_SITES, distances + 0.0, np.nan)


def estimate_shape(
    columns: Columns, pairs: list[tuple[int, int]], frequencies: np.ndarray
) -> float:
    """The gamma shape of rates over sites, from pairs of sequences whose paths share no branch.

    If rates vary, such pairs differ at the same sites more often than chance allows. The result is
    infinite unless that is clearly so.
    """
    step = 1 + columns.count // 30_000

    def sampled(row: int) -> np.ndarray:
        bases, kept = np.full(columns.count // step + 1, 4), columns.places[row] % step == 0
        bases[columns.places[row][kept] // step] = columns.bases[row][kept]
        return bases

    left, right = (np.array([sampled(pair[side]) for pair in pairs[:100]]) for side in (0, 1))
    known = np.maximum(left, right) < 4
    differs, agrees = (
        (known & (left != right)).astype(float),
        (known & (left == right)).astype(float),
    )
    ceiling = 1 - (frequencies**2).sum()
    share = np.clip(differs.sum(axis=1) / np.maximum(known.sum(axis=1), 1) / ceiling, 1e-9, 0.9)
    scores = []
    for shape in _SHAPES:
        rates, lengths = np.ones(1), -np.log1p(-share)
        if shape < np.inf:
            rates = gammaincinv(shape, (np.arange(16) + 0.5) / 16)
            rates, lengths = rates / rates.mean(), shape * ((1 - share) ** (-1 / shape) - 1)
        chance = -ceiling * np.expm1(-np.outer(rates, lengths))
        sites = np.log(chance) @ differs + np.log1p(-chance) @ agrees
        scores.append(logsumexp(sites, axis=0, b=1 / len(rates)).sum())
    return float(_SHAPES[int(np.argmax(scores))]) if max(scores) > scores[0] + 10 else np.inf


def block_rates(differences: Differences) -> np.ndarray:
    """Each block's rate, relative to the mean, judged on the pairs that share it."""
    sites = differences.counts[:, 0].astype(float)
    changes = differences.counts[:, 1:].sum(axis=1, dtype=float)
    changes = -0.75 * sites * np.log(np.maximum(1 - changes / np.maximum(sites, 1) / 0.75, 0.1))
    rates = np.ones(sites.shape[1])
    for _ in range(20):
        distances = changes.sum(axis=1) / np.maximum(sites @ rates, 1)
        rates = (changes.sum(axis=0) + 1) / (distances @ sites + 1)
        rates /= np.average(rates, weights=sites.sum(axis=0) + 1)
    return rates
