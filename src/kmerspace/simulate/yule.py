"""Random trees."""

import numpy as np
from skbio import TreeNode

from .._core import limits
from .._core.numbers import check_number


def random_tree(tips: int, *, height: float, rate_spread: float = 0, seed: int = 0) -> TreeNode:
    """A rooted pure-birth (Yule) tree whose tips, ``t1`` and so on, are ``height`` from the root.

    With ``rate_spread``, each branch is multiplied by a log-normal rate of mean 1 whose logarithm
    has that standard deviation, so that the tree has no clock.

    >>> round(random_tree(5, height=0.1).height()[0], 9)
    0.1
    """
    limits.check_integer("tips", tips, 2, limits.MAX_TREE_TIPS)
    check_number("height", height, 0)
    check_number("rate_spread", rate_spread, 0)
    random = np.random.default_rng(limits.check_integer("seed", seed, 0))
    tree, now = TreeNode(), 0.0
    alive, nodes = [(tree, now)], []
    while len(alive) < tips:
        node, born = alive.pop(random.integers(len(alive)))
        node.length = now - born
        children = [TreeNode(), TreeNode()]
        node.extend(children, uncache=False)
        alive += [(child, now) for child in children]
        nodes += children
        now += random.exponential(1 / len(alive))
    for number, (node, born) in zip(random.permutation(tips), alive, strict=True):
        node.name, node.length = f"t{number + 1:0{len(str(tips))}}", now - born
    rates = random.lognormal(-(rate_spread**2) / 2, rate_spread, len(nodes))
    for node, rate in zip(nodes, rates, strict=True):
        node.length = float(node.length * rate * height / now)
    tree.length = None
    return tree
