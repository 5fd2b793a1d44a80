"""How clusterings, and the clusters of one, relate to each other."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd
from skbio import TreeNode
from sklearn.metrics import pair_confusion_matrix

from .._core.errors import InputError
from ..distances.levenshtein import levenshtein_distances
from ..trees.newick import tip_names


def cluster_agreement(clusterings: Mapping[str, pd.Series] | pd.DataFrame) -> pd.DataFrame:
    """Compare each pair of clusterings, on the ids that both have.

    The Fowlkes-Mallows index is ``T / sqrt(P Q)``: P and Q pairs of ids share a cluster in the one
    and in the other, and T pairs in both. ``chance`` is its mean when ids are shuffled, which is
    high if one cluster dominates.

    >>> a, b = pd.Series([1, 1, 2, 2]), pd.Series([1, 1, 1, 2])
    >>> cluster_agreement({"a": a, "b": b}).round(3).iloc[0].to_dict()
    {'ids': 4.0, 'Fowlkes-Mallows': 0.408, 'chance': 0.408}
    """
    rows = {}
    for first, second in combinations(clusterings, 2):
        both = pd.concat([clusterings[first], clusterings[second]], axis=1).dropna().astype(str)
        if len(both) < 2:
            raise InputError(f"The clusterings {first!r} and {second!r} share fewer than two ids.")
        pairs = pair_confusion_matrix(both.iloc[:, 0], both.iloc[:, 1]).astype(float)
        scale = np.sqrt(pairs[1].sum() * pairs[:, 1].sum())
        index = pairs[1, 1] / scale if scale else 0.0
        rows[f"{first} / {second}"] = (len(both), index, scale / pairs.sum())
    names = pd.Index(list(rows), name="clusterings")
    return pd.DataFrame(list(rows.values()), names, ["ids", "Fowlkes-Mallows", "chance"])


def cluster_overlaps(
    clusterings: Mapping[str, pd.Series], *, by_prefix: bool = False
) -> dict[str, pd.DataFrame]:
    """For each pair of clusterings, how many ids each two clusters have in common.

    ``by_prefix`` is for the k-mers of evaluation trees, given from the shallowest tree: a k-mer of
    the later clustering stands for the k-mer of the earlier one with which it begins.
    """
    tables = {}
    for first, second in combinations(clusterings, 2):
        rows, columns = clusterings[first], clusterings[second]
        known = rows.to_dict()
        sizes = sorted(set(map(len, known))) if by_prefix else []
        keys = [next((n[:k] for k in sizes if n[:k] in known), n) for n in columns.index]
        table = pd.crosstab(rows.reindex(keys).to_numpy(), columns.to_numpy())
        table = table.reindex(index=sorted(set(rows)), columns=sorted(set(columns)), fill_value=0)
        tables[f"{first} / {second}"] = table.rename_axis(index=first, columns=second)
    return tables


def compare_kmer_clusters(counts: pd.DataFrame, clusters: pd.Series) -> pd.DataFrame:
    """Each pair of clusters of k-mers, the most complementary first.

    ``r`` correlates their mean counts across the genomes. ``distance`` is the mean Levenshtein
    distance between a k-mer of the one and a k-mer of the other, and rank 1 is the closest pair.
    """
    distances = levenshtein_distances(clusters.index).to_data_frame()
    means = distances.groupby(clusters).mean().T.groupby(clusters).mean()
    profiles = counts[clusters.index].T.groupby(clusters).mean().T.corr()
    rows = [(f"{a} / {b}", profiles[a][b], means[a][b]) for a, b in combinations(means.index, 2)]
    table = pd.DataFrame(rows, columns=["clusters", "r", "distance"])
    table = table.sort_values("r", kind="stable").set_axis(pd.RangeIndex(1, len(rows) + 1))
    return table.assign(rank=table.distance.rank(method="min")).rename_axis("pair")


def cluster_changes(
    tree: TreeNode, clusterings: Mapping[str, pd.Series], *, seed: int = 0
) -> pd.DataFrame:
    """How often the cluster must change along a tree's branches (parsimony); it needs no cut.

    ``fewest`` is for clusters that each form a connected part of the tree, and ``chance`` is the
    mean over 20 shuffles of the tips. A tip without a cluster fits any.
    """
    names, rows = sorted(tip_names(tree)), {}
    for title, clusters in clusterings.items():
        numbers, kinds = pd.factorize(clusters.reindex(names))
        if not len(kinds):
            raise InputError(f"The clustering {title!r} has none of the tree's tips.")
        random = np.random.default_rng(seed)
        states = np.column_stack([numbers, *(random.permutation(numbers) for _ in range(20))])
        misfits = (states[..., None] != np.arange(len(kinds))) & (states[..., None] >= 0)
        tips = dict(zip(names, misfits.astype(int), strict=True))
        costs: dict[int, np.ndarray] = {}
        for node in tree.postorder():
            below = [costs.pop(id(child)) for child in node.children]
            steps = [np.minimum(cost, cost.min(axis=1, keepdims=True) + 1) for cost in below]
            costs[id(node)] = np.sum(steps, axis=0) if below else tips[node.name]
        changes = costs[id(tree)].min(axis=1)
        rows[title] = {
            "changes": changes[0],
            "fewest": len(kinds) - 1,
            "chance": changes[1:].mean(),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("clustering")
