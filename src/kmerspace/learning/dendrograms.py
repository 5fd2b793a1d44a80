"""Clusters by Ward's method, and clusters cut from a tree."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist
from skbio import DistanceMatrix, TreeNode

from .._core import limits
from ..trees.build import as_distance_matrix
from ..trees.newick import tip_names
from ..trees.rooting import root_tree
from .feature_tables import check_table


@dataclass(frozen=True, eq=False)
class Dendrogram:
    """A hierarchical clustering: SciPy's ``linkage`` matrix over the ``ids``, which are sorted."""

    ids: list[str]
    linkage: np.ndarray

    def cut(self, count: int) -> pd.Series:
        """Each id's cluster, named "1", "2", ... from the largest.

        There are fewer than ``count`` if more could be had only by parting identical rows.
        """
        splits = min(limits.check_integer("count", count, 1) - 1, (self.linkage[:, 2] > 0).sum())
        members = {at: [name] for at, name in enumerate(self.ids)}
        for at, (a, b) in enumerate(self.linkage[: len(self.linkage) - splits, :2].astype(int)):
            smaller, larger = sorted((members.pop(a), members.pop(b)), key=len)
            larger += smaller
            members[len(self.ids) + at] = larger
        return _numbered(members.values())

    def tree(self) -> TreeNode:
        return TreeNode.from_linkage_matrix(self.linkage, self.ids)


def ward_dendrogram(rows: pd.DataFrame | DistanceMatrix) -> Dendrogram:
    """R's ``hclust(method="ward.D")`` on given distances, or on Euclidean ones between rows.

    ``ward.D`` applies Ward's update to distances that are not squared, so it is SciPy's ``ward`` on
    their square roots, with the heights squared. Ids are sorted first, so that ties are broken the
    same way in any input order. Time and memory are quadratic.

    >>> table = pd.DataFrame({"x": [0, 1, 10]}, ["a", "b", "c"])
    >>> ward_dendrogram(table).cut(2).to_dict()
    {'a': '1', 'b': '1', 'c': '2'}
    """
    is_table = not isinstance(rows, DistanceMatrix)
    rows = check_table(rows, rows=2) if is_table else as_distance_matrix(rows)
    ids = sorted(rows.index if is_table else rows.ids)
    limits.check_integer("The number of rows to cluster", len(ids), 2, limits.MAX_MATRIX_GENOMES)
    limits.require_memory(16 * len(ids) ** 2, f"Clustering {len(ids):,} rows", "Take fewer.")
    if is_table:
        distances = pdist(np.ascontiguousarray(rows.loc[ids].to_numpy(float)))
    else:
        distances = rows.filter(ids).condensed_form()
    linkage = hierarchy.linkage(np.sqrt(distances), "ward")
    linkage[:, 2] **= 2
    return Dendrogram(ids, linkage)


def tree_clusters(tree: TreeNode, count: int) -> pd.Series:
    """Cut a tree into clades, like a dendrogram in which a node's height is that over its far tip.

    An unrooted tree is first rooted at its midpoint. Clusters are named as by ``Dendrogram.cut``;
    a node with many children can take their number past ``count``.
    """
    tip_names(tree)
    limits.check_integer("count", count, 1)
    tree = root_tree(tree) if len(tree.children) > 2 else tree
    keys: dict[int, tuple[float, str]] = {}
    for node in tree.postorder():
        below = [(keys[id(c)][0] - (c.length or 0), keys[id(c)][1]) for c in node.children]
        keys[id(node)] = min(below, default=(0.0, node.name))
    clades = [(keys[id(tree)], tree)]
    while len(clades) < count and clades[0][0][0] < 0:
        for child in heapq.heappop(clades)[1].children:
            heapq.heappush(clades, (keys[id(child)], child))
    return _numbered(tip_names(clade) for _, clade in clades)


def _numbered(clusters: Iterable[list[str]]) -> pd.Series:
    ranked = sorted(clusters, key=lambda members: (-len(members), min(members)))
    numbers = {name: str(at) for at, members in enumerate(ranked, start=1) for name in members}
    return pd.Series(numbers, name="cluster").sort_index().rename_axis("id")
