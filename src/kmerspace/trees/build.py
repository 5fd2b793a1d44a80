"""Trees from distances."""

import numpy as np
import pandas as pd
from skbio import DistanceMatrix, TreeNode
from skbio.tree import bme, nj, nni, upgma

from .._core import limits
from .._core.errors import InputError, check_choice, some

TREE_METHODS = ("upgma", "wpgma", "nj", "bme")


def build_tree(distances: DistanceMatrix | pd.DataFrame, method: str = "nj") -> TreeNode:
    """Build a tree, which does not depend on the order of the rows.

    Parameters
    ----------
    method
        ``"upgma"`` and ``"wpgma"`` give rooted trees with all tips at one depth. WPGMA weights the
        two halves of a cluster equally, whatever their sizes; it is what Biopython, and so the
        k-mer topology paper, calls UPGMA. ``"nj"`` (neighbour joining) and ``"bme"`` (balanced
        minimum evolution with NNI search) give unrooted trees.
    """
    check_choice("tree method", method, TREE_METHODS)
    matrix = as_distance_matrix(distances)
    count = len(matrix.ids)
    if count < 2:
        raise InputError(f"A tree needs two or more genomes, and there is only {some(matrix.ids)}.")
    limits.check_integer("The number of tips", count, 2, limits.MAX_TREE_TIPS)
    limits.require_memory(16 * count**2, f"A tree of {count:,} tips", "Take fewer genomes.")
    order = sorted(range(count), key=matrix.ids.__getitem__)
    values = np.ascontiguousarray(matrix.redundant_form()[np.ix_(order, order)], float)
    matrix = DistanceMatrix(values, sorted(matrix.ids), validate=False)
    if count == 2:
        return TreeNode(children=[TreeNode(name, float(matrix[0, 1]) / 2) for name in matrix.ids])
    if method.endswith("pgma"):
        return upgma(matrix, weighted=method == "wpgma")
    tree = nj(matrix) if method == "nj" or count == 3 else nni(bme(matrix, parallel=False), matrix)
    for node in tree.traverse(include_self=False):
        node.length = max(float(node.length), 0.0)
    tree.length = None
    return tree


def as_distance_matrix(distances: DistanceMatrix | pd.DataFrame) -> DistanceMatrix:
    """Check distances: one that is infinite makes scikit-bio's ``nj`` return a tree of zeros."""
    if isinstance(distances, pd.DataFrame):
        if distances.index.has_duplicates or set(distances.index) != set(distances.columns):
            raise InputError("A table of distances needs the same ids in its rows and columns.")
        values, ids = distances[distances.index].to_numpy(float), list(map(str, distances.index))
    elif isinstance(distances, DistanceMatrix):
        values, ids = distances.redundant_form(), list(distances.ids)
    else:
        raise InputError(f"Expected a DistanceMatrix or DataFrame, got {type(distances).__name__}.")
    if len(bad := np.argwhere(~((values >= 0) & (values < np.inf)))):
        i, j = bad[0]
        raise InputError(
            f"The distance from {ids[i]!r} to {ids[j]!r} is {values[i, j]}; "
            "it must be finite and not negative."
        )
    if isinstance(distances, DistanceMatrix):
        return distances
    if not np.allclose(values, values.T) or values.diagonal().any():
        raise InputError("Distances must be symmetric, with zeros on the diagonal.")
    return DistanceMatrix(np.ascontiguousarray(values + values.T) / 2, ids)
