"""How far random trees are from a given one."""

import numpy as np
import pandas as pd
from skbio import TreeNode

from .._core.limits import check_integer
from .._core.parallel import chunks, run_tasks
from .newick import tip_names
from .splits import inner_splits


def random_tree_distances(
    tree: TreeNode, count: int = 100_000, *, seed: int = 0, n_jobs: int | None = None
) -> pd.Series:
    """How many of ``count`` random trees lie at each Robinson-Foulds distance from ``tree``.

    Every unrooted binary topology of the tips is equally likely.

    >>> from kmerspace import parse_newick
    >>> (random_tree_distances(parse_newick("((a,b),c,d);")) / 100_000).round(1).to_dict()
    {0: 0.3, 2: 0.7}
    """
    names = sorted(tip_names(tree))
    check_integer("The number of tips", len(names), 3)
    random = np.random.default_rng(check_integer("seed", seed, 0))
    marks = random.integers(2**64, size=len(names) - 1, dtype=np.uint64)
    sides = (
        [split >> at & 1 == 1 for at in range(1, len(names))] for split in inner_splits(tree, names)
    )
    known = np.sort(np.array([np.bitwise_xor.reduce(marks[side]) for side in sides], np.uint64))
    parts = chunks(check_integer("count", count, 1, 10**8), 10_000)
    tasks = [(marks, known, part, seed) for part in parts]
    shared = np.concatenate(list(run_tasks(_block, tasks, n_jobs, "Random trees")))
    distances = pd.Series(len(known) + len(names) - 3 - 2 * shared)
    return distances.value_counts().sort_index().rename("trees").rename_axis("rf")


def _block(marks: np.ndarray, known: np.ndarray, part: slice, seed: int) -> np.ndarray:
    from .null_kernels import shared_splits

    random = np.random.default_rng([seed, part.start, 1])
    return shared_splits(random, marks, known, part.stop - part.start)
