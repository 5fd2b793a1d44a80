"""Several trees against one reference."""

from collections.abc import Mapping

import pandas as pd
from skbio import TreeNode

from ..trees.compare import compare_trees


def tree_scores(trees: Mapping[str, TreeNode], reference: TreeNode) -> pd.DataFrame:
    """Per tree: its Robinson-Foulds distance to the reference, the most possible, and the ratio."""
    results = {name: compare_trees(tree, reference) for name, tree in trees.items()}
    rows = {name: (one.rf, one.max_rf, one.normalized_rf) for name, one in results.items()}
    columns = ["rf", "max_rf", "share"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("tree")
