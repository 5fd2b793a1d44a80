"""Several trees against one reference."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

import pandas as pd
from skbio import TreeNode

from .._core.errors import InputError
from ..distances.shared_words import kmer_distances
from ..features.words import MAX_WORD_K, NoWordsError, whole_numbers
from ..sequences.loci import LociLike, as_loci
from ..trees.build import build_tree
from ..trees.compare import compare_trees
from .topic_tree import topic_tree


def tree_scores(trees: Mapping[str, TreeNode], reference: TreeNode) -> pd.DataFrame:
    """Per tree: its Robinson-Foulds distance to the reference, the most possible, and the ratio."""
    results = {name: compare_trees(tree, reference) for name, tree in trees.items()}
    rows = {name: (one.rf, one.max_rf, one.normalized_rf) for name, one in results.items()}
    columns = ["rf", "max_rf", "share"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("tree")


def sweep_k(
    loci: LociLike,
    reference: TreeNode,
    ks: Iterable[int],
    *,
    seed: int = 0,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """The RF distance to the reference, by k, of both topic presets and of the k-mer distance.

    It is NaN where a method finds no usable word.
    """
    loci, rows = as_loci(loci), {}
    if not (lengths := whole_numbers("k", ks, 1, MAX_WORD_K)):
        raise InputError("Give at least one word length.")
    methods = ("default", "k-mer distance", "paper")
    for k in lengths:
        rows[k] = dict.fromkeys(methods, float("nan"))
        for method in methods:
            with suppress(NoWordsError):
                if method == "k-mer distance":
                    tree = build_tree(kmer_distances(loci, k, n_jobs=n_jobs), "nj")
                else:
                    tree = topic_tree(loci, method, seed, k=k, n_jobs=n_jobs).tree
                rows[k][method] = compare_trees(tree, reference).rf
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("k")
