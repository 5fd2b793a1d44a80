"""Branch lengths for a given topology, and how well distances fit any tree."""

import numpy as np
from skbio import TreeNode


def set_balanced_lengths(tree: TreeNode, matrix: np.ndarray, names: list[str]) -> None:
    """Give an unrooted binary tree Pauplin's (2000) lengths, in place; negative ones become 0.

    The distance between two subtrees is x'Dy, where weights halve at each fork. Each subtree is
    held as the pair (x, Dx), which is the mean of its two parts' pairs.
    """
    rows = {name: at for at, name in enumerate(names)}
    below: dict[int, np.ndarray] = {}
    for node in tree.postorder(include_self=False):
        if node.children:
            below[id(node)] = np.mean([below[id(child)] for child in node.children], axis=0)
        else:
            row = rows[node.name]
            below[id(node)] = np.stack([np.arange(len(names)) == row, matrix[row]])
    above: dict[int, list[np.ndarray]] = {id(tree): []}
    for node in tree.preorder(include_self=False):
        outer = above[id(node.parent)] + [below[id(other)] for other in node.siblings()]
        inner = [below[id(child)] for child in node.children or [node]]
        beyond = np.mean(outer, axis=0)
        within = outer[0][0] @ outer[-1][1] + inner[0][0] @ inner[-1][1]
        length = below[id(node)][0] @ beyond[1] - within / 2
        node.length = float(length / (2 if len(names) == 2 else 1)) if length > 1e-12 else 0.0
        if node.children:
            above[id(node)] = [beyond]


def mean_delta(matrix: np.ndarray) -> float:
    """Holland et al.'s (2002) delta over a fixed sample of quartets: 0 on a tree, at most 1."""
    quartets = np.random.default_rng(0).integers(len(matrix), size=(20_000, 4))
    a, b, c, d = quartets[(np.diff(np.sort(quartets), axis=1) > 0).all(axis=1)].T
    sums = [matrix[a, b] + matrix[c, d], matrix[a, c] + matrix[b, d], matrix[a, d] + matrix[b, c]]
    low, middle, high = np.sort(sums, axis=0)
    return float(np.mean((high - middle + 1e-12) / (high - low + 1e-12))) if len(a) else 0.0
