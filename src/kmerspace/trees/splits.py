"""A tree as its splits: each branch divides the tips in two, held as the bits of an integer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from skbio import TreeNode


def clades(tree: TreeNode, names: Sequence[str]) -> Iterator[tuple[TreeNode, int]]:
    """Each node, children first, with the tips below it. Tips outside ``names`` are ignored."""
    bits = {name: 1 << at for at, name in enumerate(names)}
    below: dict[int, int] = {}
    for node in tree.postorder():
        tips = (
            sum(below.pop(id(child)) for child in node.children)
            if node.children
            else bits.get(node.name, 0)
        )
        below[id(node)] = tips
        yield node, tips


def unrooted(tips: int, count: int) -> int:
    """The side of a split that lacks the first tip, so that the root's place is irrelevant."""
    return tips ^ ((1 << count) - 1) if tips & 1 else tips


def split_lengths(tree: TreeNode, names: Sequence[str]) -> dict[int, float]:
    """The length of every split of the tree, pruned to ``names``."""
    lengths: dict[int, float] = defaultdict(float)
    for node, tips in clades(tree, names):
        if split := unrooted(tips, len(names)):
            lengths[split] += node.length or 0.0
    return dict(lengths)


def is_inner(split: int, count: int) -> bool:
    return 1 < split.bit_count() < count - 1


def inner_splits(tree: TreeNode, names: Sequence[str]) -> set[int]:
    return {split for split in split_lengths(tree, names) if is_inner(split, len(names))}
