"""From evidence to a call: a score for each label, then the chance that the best is right.

The weights are fitted by ``scripts/fit_classifier.py``, and name no family.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from .evidence import Evidence

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

HOMOLOGOUS = -np.log(1e-3)
"""A match with this -ln E counts as homology."""


@cache
def fitted_weights() -> dict[str, np.ndarray]:
    with np.load(WEIGHTS_FILE) as stored:
        return dict(stored)


@dataclass(frozen=True, eq=False)
class Classes:
    """The labels of one rank, in a reference that is sorted by them."""

    of: np.ndarray
    """Each genome's class."""
    starts: np.ndarray

    @classmethod
    def from_keys(cls, keys: list[object]) -> "Classes":
        is_first = np.array([at == 0 or key != keys[at - 1] for at, key in enumerate(keys)])
        return cls(np.cumsum(is_first) - 1, np.flatnonzero(is_first))


def class_features(evidence: Evidence, classes: Classes) -> tuple[np.ndarray, np.ndarray]:
    """A row of features per class, and which classes have an allowed genome."""
    starts, count = classes.starts, len(classes.starts)
    hidden = np.where(evidence.allowed, 0, 50.0)
    sizes = np.add.reduceat(evidence.allowed, starts, dtype=int)
    unlike = np.minimum(evidence.unlikeness, 20) + hidden
    nearest = np.minimum.reduceat(unlike, starts)
    crowd = np.log(np.add.reduceat(np.exp(6 * (nearest[classes.of] - unlike)), starts))

    owners, totals = classes.of[evidence.hits["genome"]], evidence.hits["total"]
    best, total = np.zeros(count), np.zeros(count)
    np.maximum.at(best, owners, evidence.significance + 2)
    np.maximum.at(total, owners, totals)
    trust = 1 - np.exp(-best.max() / 15)
    relative = total / max(total.max(), 1)
    votes = np.bincount(owners, (totals / max(total.max(), 1)) ** 4, count)

    def mean(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values * evidence.allowed, starts) / np.maximum(sizes, 1)

    overall = [
        -mean(evidence.composition),
        np.log(mean(np.exp(-2 * unlike)) + 1e-6),
        np.log(mean(np.exp(-evidence.layout / 2)) + 1e-3),
        np.log(mean(np.exp(-evidence.layout * 2)) + 1e-2),
        mean(evidence.ends) / 10,
        mean(evidence.end_composition),
        np.log(mean(np.exp(6 * evidence.end_composition)) + 1e-3),
        np.log(mean(np.exp(evidence.ends / 2)) + 1e-3),
        np.log(np.maximum(sizes, 1)),
    ]
    columns = [
        *(column * (1 - trust) for column in overall),
        np.log1p(best / 4),
        np.minimum(best, 15) / 15,
        trust * relative,
        trust * relative**8,
        trust * np.log1p(votes),
        -nearest * (1 - trust),
        -nearest * trust,
        crowd * (1 - trust),
        -np.minimum.reduceat(evidence.composition + hidden, starts),
        np.maximum.reduceat(evidence.ends - hidden, starts) / 10 * (1 - trust),
        np.log(np.maximum(sizes, 1)),
    ]
    return np.array(columns).T, sizes > 0


def probabilities(features: np.ndarray, possible: np.ndarray, weights: np.ndarray) -> np.ndarray:
    scores = np.where(possible, (features * weights).sum(axis=1), -np.inf)
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def members_of(evidence: Evidence, classes: Classes, chosen: int) -> tuple[np.ndarray, np.ndarray]:
    """A class's hits, as positions in the list of hits, and its genomes, likest first."""
    members = np.flatnonzero((classes.of == chosen) & evidence.allowed)
    hits = np.flatnonzero(classes.of[evidence.hits["genome"]] == chosen)
    return hits, members[np.argsort(evidence.unlikeness[members], kind="stable")]


def call_features(evidence: Evidence, classes: Classes, chances: np.ndarray) -> np.ndarray:
    """What bears on whether the likeliest class is right, and on whether any is."""
    chosen = int(chances.argmax())
    hits, members = members_of(evidence, classes, chosen)
    significance = identity = cover = density = second = 0.0
    size = max(evidence.protein_residues, evidence.translation.bases / 6)
    if len(hits) and evidence.significance[hits[0]] > 0:
        hit, significance = evidence.hits[hits[0]], evidence.significance[hits[0]]
        trust = 1 - np.exp(-significance / 15)
        identity = trust * hit["identical"] / max(hit["compared"], 1)
        cover, density = trust * min(hit["covered"] / size, 1), trust * hit["total"] / size
        second = np.mean(evidence.significance[hits] > significance / 2) * trust
    top = np.clip(chances[chosen], 1e-4, 1 - 1e-4)
    unlike, bare = min(evidence.unlikeness[members[0]], 4), np.exp(-significance / 15)
    rivals = np.log(min(int(np.count_nonzero(chances)), 80))
    return np.array([
        1, np.log(top / (1 - top)), top, np.log1p(significance / 4), bare, identity, cover,
        np.log(min(density, 2) + 0.02), min(density, 1), second, unlike, unlike * bare,
        evidence.composition[members].min(), evidence.ends[members].max() / 10,
        evidence.end_composition[members].max() * bare, evidence.ends[members].max() / 10 * bare,
        evidence.layout[members].min().clip(max=4) * bare,
        rivals, rivals * bare, np.log(np.clip(evidence.translation.bases, 300, 30_000) / 3000),
    ])  # fmt: skip


def logistic(features: np.ndarray, weights: np.ndarray) -> float:
    return float(1 / (1 + np.exp(-(features * weights).sum())))
