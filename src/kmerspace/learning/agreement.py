"""How clusterings, and the clusters of one, relate to each other."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd
from sklearn.metrics import pair_confusion_matrix

from .._core.errors import InputError
from ..distances.levenshtein import levenshtein_distances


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
