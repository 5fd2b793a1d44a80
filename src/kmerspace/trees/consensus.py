"""What a sample of trees agrees on: support values and the majority-rule consensus.

Trees count as unrooted. A branch of length 0 is an arbitrary resolution, and supports nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from skbio import TreeNode

from .._core.errors import InputError, some
from .._core.numbers import check_number
from .newick import tip_names
from .splits import clades, is_inner, split_lengths, unrooted


def _tally(trees: Iterable[TreeNode], names: Sequence[str]) -> tuple[dict[int, list[float]], int]:
    """The lengths that each split has in the trees that hold it, and the number of trees."""
    found: dict[int, list[float]] = defaultdict(list)
    count = 0
    for count, tree in enumerate(trees, start=1):
        if odd := set(tip_names(tree)) ^ set(names):
            raise InputError(
                f"Tree {count} differs from the others in the tips {some(sorted(odd))}."
            )
        has_lengths = any(node.length is not None for node in tree.traverse(include_self=False))
        for split, length in split_lengths(tree, names).items():
            if length > 0 or not has_lengths or not is_inner(split, len(names)):
                found[split].append(length)
    if not count:
        raise InputError("No trees were given.")
    return found, count


def add_support(tree: TreeNode, replicates: Iterable[TreeNode]) -> TreeNode:
    """A copy of the tree whose inner nodes have the percentage of replicates with their split."""
    names = tip_names(tree)
    found, count = _tally(replicates, names)
    tree = tree.copy()
    for node, tips in clades(tree, names):
        split = unrooted(tips, len(names))
        node.support = 100 * len(found[split]) / count if is_inner(split, len(names)) else None
    return tree


def consensus_tree(trees: Iterable[TreeNode], threshold: float = 0.5) -> TreeNode:
    """The tree of the splits that more than ``threshold`` of the trees have, or all of them.

    Support is in percent, and a branch has its mean length in the trees that hold it.

    >>> from kmerspace import format_newick, parse_newick
    >>> texts = ["((a,b),(c,d));", "(a,(b,(c,d)));", "((a,c),b,d);", "(a,b,(c,d));"]
    >>> format_newick(consensus_tree(map(parse_newick, texts)))
    '(a,b,(c,d)75);\\n'
    """
    check_number("threshold", threshold, 0.5, 1)
    trees = list(trees)
    names = sorted(tip_names(trees[0])) if trees else []
    found, count = _tally(trees, names)
    if len(names) < 3:
        return trees[0].copy()
    has_lengths = any(map(any, found.values()))

    def node(split: int, name: str | None, children: list[TreeNode]) -> TreeNode:
        length = sum(sorted(found[split])) / len(found[split]) if has_lengths else None
        support = 100 * len(found[split]) / count if children else None
        return TreeNode(name, length, support, children=children)

    tops = {1 << at: node(unrooted(1 << at, len(names)), name, []) for at, name in enumerate(names)}
    common = (s for s, seen in found.items() if len(seen) > threshold * count or len(seen) == count)
    for split in sorted((s for s in common if is_inner(s, len(names))), key=int.bit_count):
        tops[split] = node(split, None, [tops.pop(top) for top in sorted(tops) if top & split])
    return TreeNode(children=[tops[top] for top in sorted(tops)])
