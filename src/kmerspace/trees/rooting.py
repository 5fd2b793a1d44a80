"""Rooting, with support values kept on their splits."""

from collections.abc import Iterable

from skbio import TreeNode

from .._core.errors import InputError, some
from .newick import tip_names
from .splits import clades, unrooted


def root_tree(tree: TreeNode, outgroup: str | Iterable[str] | None = None) -> TreeNode:
    """A copy of the tree, rooted on the branch to an outgroup or, without one, at its midpoint."""
    names = tip_names(tree)
    count = len(names)
    wanted = [outgroup] if isinstance(outgroup, str) else list(outgroup or [])
    if unknown := set(wanted) - set(names):
        raise InputError(f"The outgroup {some(sorted(unknown))} is not among {some(names)}.")
    tree = tree.copy()
    if count < 3:
        return tree
    splits = [(node, unrooted(tips, count)) for node, tips in clades(tree, names)]
    support = {split: node.support for node, split in splits if node.support is not None}
    if wanted:
        side = unrooted(sum(1 << names.index(name) for name in set(wanted)), count)
        node = next((node for node, split in splits if side and split == side), None)
        if node is None:
            raise InputError(f"No branch of the tree separates {some(wanted)} from the other tips.")
        above: float | bool = True
    else:
        node, above = _midpoint(tree)
    if len(tree.children) != 2 or node.parent is not tree or not wanted:
        tree = tree.root_at(node, above=above, reset=True, branch_attrs=[], inplace=True)
    for node, tips in clades(tree, names):
        node.support = support.get(unrooted(tips, count)) if node.children else None
    return tree


def _midpoint(tree: TreeNode) -> tuple[TreeNode, float | bool]:
    """The node below the middle of the longest path, and how far above it that middle lies."""
    deepest: dict[int, tuple[float, TreeNode]] = {}
    longest, end = 0.0, tree.children[0]
    for node in tree.postorder():
        paths = [(deepest[id(c)][0] + (c.length or 0), deepest[id(c)][1]) for c in node.children]
        paths.sort(key=lambda path: -path[0])
        deepest[id(node)] = paths[0] if paths else (0.0, node)
        if len(paths) > 1 and paths[0][0] + paths[1][0] > longest:
            longest, end = paths[0][0] + paths[1][0], paths[0][1]
    if not longest:
        return next(iter(tree.tips())), True
    left = longest / 2
    while left > (end.length or 0) and end.parent is not tree:
        left, end = left - (end.length or 0), end.parent
    return end, float(min(left, end.length or 0)) or True
