"""Comparing a tree with another tree, or with known groups."""

from dataclasses import dataclass

import pandas as pd
from skbio import TreeNode

from .._core.errors import InputError, some, warn
from ..sequences.labels import LabelsLike, match_labels
from .newick import tip_names
from .splits import clades, is_inner, split_lengths


@dataclass(frozen=True)
class TreeComparison:
    """How two unrooted trees differ on the tips that they share."""

    rf: int
    """The Robinson-Foulds distance: the number of splits that only one of the trees has."""
    max_rf: int
    """The number of inner splits in both trees together."""
    weighted_rf: float
    """The sum over all splits of the difference in branch length."""
    shared_tips: int
    only_in_a: list[str]
    only_in_b: list[str]

    @property
    def normalized_rf(self) -> float:
        return self.rf / self.max_rf if self.max_rf else 0.0


def compare_trees(a: TreeNode, b: TreeNode) -> TreeComparison:
    """Compare two trees as unrooted. Tips that only one has are pruned, and named in a warning."""
    in_a, in_b = set(tip_names(a)), set(tip_names(b))
    shared, only_a, only_b = sorted(in_a & in_b), sorted(in_a - in_b), sorted(in_b - in_a)
    if only_a or only_b:
        unmatched = (
            f"Only the first tree has {some(only_a) or 'no tip'}; "
            f"only the second has {some(only_b) or 'no tip'}."
        )
        if len(shared) < 4:
            raise InputError(f"The trees share {len(shared)} tips, and 4 are needed. {unmatched}")
        warn(unmatched)
    first, second = split_lengths(a, shared), split_lengths(b, shared)
    inner = [{split for split in one if is_inner(split, len(shared))} for one in (first, second)]
    weighted = sum(abs(first.get(s, 0) - second.get(s, 0)) for s in sorted(first.keys() | second))
    rf, most = len(inner[0] ^ inner[1]), len(inner[0]) + len(inner[1])
    return TreeComparison(rf, most, weighted, len(shared), only_a, only_b)


def clade_table(tree: TreeNode, labels: LabelsLike) -> pd.DataFrame:
    """Which groups are clades, one row per group.

    ``pieces`` is the number of pure clades that the group falls into, and ``intruders`` the number
    of other tips in the smallest clade that holds all of it. If the root has more than two
    children the tree counts as unrooted, and either side of a branch is a clade. Tips without a
    label are ignored.
    """
    groups = match_labels(labels, tip_names(tree)).dropna()
    names = list(groups.index)
    everything = (1 << len(names)) - 1
    sides = {tips for _, tips in clades(tree, names) if tips}
    if len(tree.children) > 2:
        sides |= {everything ^ tips for tips in sides if tips != everything}
    by_size = sorted(sides, key=int.bit_count, reverse=True)
    members: dict[object, int] = {}
    for at, group in enumerate(groups):
        members[group] = members.get(group, 0) | 1 << at
    rows = {}
    for group in sorted(members, key=str):
        tips = left = members[group]
        pieces, smallest = 0, everything
        for side in by_size:
            if side & tips == tips:
                smallest = side
            if side & left == side:
                pieces, left = pieces + 1, left ^ side
        rows[group] = (tips.bit_count(), pieces == 1, pieces, (smallest ^ tips).bit_count())
    columns = ["size", "is_clade", "pieces", "intruders"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("group")
