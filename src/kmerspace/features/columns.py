"""Homologous sites of many sequences, from a few anchored comparisons each.

Sequences join one by one, the closest first. Each takes the columns of its homologous positions in
a few that have joined, so the work grows with their number and not with its square. Order and
strand do not matter: rearranged, rotated and broken-up genomes are fine.
"""

from dataclasses import dataclass

import numpy as np

from .._core.limits import require_memory
from .._core.parallel import blocks, run_tasks
from ..sequences.alphabet import BREAK, reverse_complement

_LARGE = 500_000
_EDGE = np.array([BREAK], np.uint8)


@dataclass(frozen=True, eq=False)
class Columns:
    """For each sequence, the columns in which it has a base, and those bases (0 to 3)."""

    places: list[np.ndarray]
    bases: list[np.ndarray]
    count: int


def seed_weight(length: float) -> int:
    """The fewest bases that keep chance matches rarer than the positions of a sequence."""
    return int(np.clip(np.ceil(np.log(2 * length) / np.log(4)) + (length > 50_000) * 2, 7, 14))


def find_columns(sequences: list[np.ndarray], guide: np.ndarray, n_jobs: int | None) -> Columns:
    """Columns that two or more sequences share. ``guide`` holds rough distances between them."""
    from .anchor_kernels import inherit_columns

    total = sum(map(len, sequences))
    advice = "Take fewer genomes."
    require_memory(
        12 * total + 200 * max(map(len, sequences)), f"Comparing {total:,} bases", advice
    )
    padded = [np.concatenate([_EDGE, codes, _EDGE]) for codes in sequences]
    plan = _joining_order(guide, np.array([np.count_nonzero(codes < 4) for codes in sequences]))
    work = [
        (padded[at], [(padded[other], guide[at, other]) for other in others]) for at, others in plan
    ]
    tasks = [(work[part],) for part in blocks((len(codes) for codes, _ in work), 2e5)]
    results = (
        one for block in run_tasks(_pair_block, tasks, n_jobs, "Finding homology") for one in block
    )
    columns, used, count = (
        [np.empty(0, np.int32)] * len(padded),
        np.full(total + 1, -1, np.int32),
        1,
    )
    for (at, others), partners in zip(plan, results, strict=True):
        own = columns[at] = np.zeros(len(padded[at]), np.int32)
        for other, partner in zip(others, partners, strict=False):
            inherit_columns(own, partner, columns[other], used, at)
        new = np.flatnonzero((own == 0) & (padded[at] < BREAK))
        own[new] = np.arange(count, count + len(new))
        count += len(new)
    is_shared = used[:count] >= 0
    renumbered = np.cumsum(is_shared, dtype=np.int32) - 1
    places, bases = [], []
    for at, codes in enumerate(padded):
        kept = is_shared[np.abs(columns[at])] & (codes < 4)
        own, columns[at] = columns[at][kept], columns[at][:0].copy()
        places.append(renumbered[np.abs(own)])
        bases.append(codes[kept] ^ (own < 0) * np.uint8(3))
    return Columns(places, bases, int(is_shared.sum()))


def _joining_order(guide: np.ndarray, sizes: np.ndarray) -> list[tuple[int, list[int]]]:
    """Each sequence with its partners: the nearest that has joined, the first, the next nearest.

    The first is central and among the most complete, so that few sites are absent from it.
    """
    complete = np.flatnonzero(sizes >= 0.98 * np.quantile(sizes, 0.75))
    first = int(complete[guide[complete].sum(axis=1).argmin()])
    joined, apart, plan = [first], guide[first].copy(), [(first, list[int]())]
    for _ in range(len(guide) - 1):
        apart[joined] = np.inf
        at = int(apart.argmin())
        nearest = [joined[rank] for rank in np.argsort(guide[at, joined], kind="stable")[:4]]
        partners = list(dict.fromkeys([nearest[0], first, *nearest[1:]]))
        plan.append((at, partners[: 2 if sizes[at] > _LARGE else 4]))
        joined.append(at)
        apart = np.minimum(apart, guide[at])
    return plan


def _scores(distance: float) -> np.ndarray:
    """Log odds of homology at about this distance, if half of the differences are transitions."""
    differing = np.clip(1.5 * distance, 0.06, 0.36)
    same, transition, transversion = np.round(
        5 * np.log(4 * np.array([1 - differing, differing / 2, differing / 4]))
    )
    scores = np.full((32, 32), -2, np.int32)
    scores[:4, :4] = np.array([same, transversion, transition, transversion])[
        np.arange(4)[:, None] ^ np.arange(4)
    ]
    scores[BREAK] = scores[:, BREAK] = -10_000
    return scores


def _pair_block(
    work: list[tuple[np.ndarray, list[tuple[np.ndarray, float]]]],
) -> list[list[np.ndarray]]:
    return [_pair(codes, others) for codes, others in work]


def _pair(codes: np.ndarray, others: list[tuple[np.ndarray, float]]) -> list[np.ndarray]:
    """Pair a sequence with each other in turn, as long as a stretch of it is left unpaired."""
    from .anchor_kernels import anchors, drop_doubtful, pair_positions, shared_seeds, spaced_seeds

    left, partners, is_alone = codes.copy(), [], True
    for other, distance in others:
        scores = _scores(distance)
        longest = max(len(codes), len(other))
        weight, one_in = seed_weight(longest), 6 if longest > _LARGE else 1
        own = np.sort(spaced_seeds(left, weight, one_in))
        if len(own) < 10:
            break
        target = np.concatenate([other, reverse_complement(other)])
        pairs = np.sort(shared_seeds(own, np.sort(spaced_seeds(target, weight, one_in))))
        # Unrelated sequences of these lengths seldom reach this score.
        least = int((np.log(float(len(codes)) * len(target)) + 2) * 5)
        found = anchors(
            scores, left, target, pairs, least // 2 if longest > _LARGE else 2 * least // 5
        )
        found = found[np.argsort(-found[:, 0], kind="stable")]
        partner = pair_positions(
            scores, left, target.copy(), found, least, 50 if longest > _LARGE else 120
        )
        drop_doubtful(scores, partner, codes, target)
        if np.count_nonzero(partner) < min(150, len(codes) / 3, len(other) / 3) and is_alone:
            partner[:], left = 0, codes.copy()  # So little, and nothing else, may be chance.
        is_alone &= not partner.any()
        partners.append(partner)
    return partners
