"""Two trees face to face."""

from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from skbio import TreeNode

from .._core.errors import InputError
from .._core.limits import check_integer
from ..trees.compare import compare_trees
from ..trees.newick import tip_names
from ..trees.rooting import root_tree
from ..trees.splits import clades, inner_splits, is_inner, unrooted
from .style import GREY, PALETTE, Figure, panels, styled

_MOST_TIPS = 500


@styled
def tanglegram(
    left: TreeNode,
    right: TreeNode,
    *,
    names: tuple[str, str] = ("first tree", "second tree"),
    title: str = "Tanglegram",
) -> Figure:
    """Draw the topologies of two trees on their shared tips, and join each tip to itself.

    Branches that only one tree has are coloured. The left tree is rooted as nearly as possible
    like the right one, and branches are turned so that few lines cross.
    """
    comparison = compare_trees(left, right)
    tips = sorted(set(tip_names(left)) & set(tip_names(right)))
    check_integer("The number of tips in a tanglegram", len(tips), 2, _MOST_TIPS)
    left, right = (_topology(tree, tips) for tree in (left, right))
    right = right if len(right.children) == 2 else root_tree(right)
    left = _rooted_like(left, right, tips)
    for _ in range(4):
        _follow(left, right)
        _follow(right, left)
    font, step = (8.5, 0.22) if len(tips) < 40 else (6.5, 0.11)
    title = f"{title} (RF {comparison.rf} of {comparison.max_rf})"
    figure, (axis,) = panels(1, 1, (9.5, 1.2 + step * len(tips)), title)
    margin = min(0.0088 * font * max(map(len, tips)) + 0.12, 2.2)
    edge = 0.6 + margin
    for side, tree, other, name in ((-1, left, right, names[0]), (1, right, left, names[1])):
        _draw(axis, tree, inner_splits(other, tips), tips, side, edge, font)
        axis.text(side * (edge + 4.6) / 2, -1, name, ha="center", va="bottom", fontsize=10)
    rows = [_rows(tree) for tree in (left, right)]
    links = [[(-0.6, rows[0][tip]), (0.6, rows[1][tip])] for tip in tips]
    axis.add_collection(LineCollection(links, colors=PALETTE[0], linewidths=0.7))
    axis.set(xlim=(-4.7, 4.7), ylim=(len(tips), -2))
    axis.set_axis_off()
    handles = [Line2D([], [], color=GREY), Line2D([], [], color=PALETTE[1], lw=2)]
    labels = ["branch of both trees", "branch of this tree only"]
    figure.legend(handles, labels, loc="outside lower center", ncols=2)
    return figure


def _topology(tree: TreeNode, tips: list[str]) -> TreeNode:
    return tree.shear(tips) if tree.count(tips=True) > len(tips) else tree.copy()


def _rooted_like(tree: TreeNode, model: TreeNode, tips: list[str]) -> TreeNode:
    """Root on the branch whose split differs least from the split at the model's root."""
    wanted = next(below for node, below in clades(model, tips) if node is model.children[0])
    sides = [below for node, below in clades(tree, tips) if node is not tree]
    if not sides:
        raise InputError("A tanglegram needs trees with branches.")
    differences = [(side ^ wanted).bit_count() for side in sides]
    best = sides[int(np.argmin([min(count, len(tips) - count) for count in differences]))]
    return root_tree(tree, [tip for at, tip in enumerate(tips) if best >> at & 1])


def _rows(tree: TreeNode) -> dict[str, int]:
    return {tip.name: row for row, tip in enumerate(tree.tips())}


def _follow(tree: TreeNode, other: TreeNode) -> None:
    """Order each node's children by the mean row of their tips in the other tree."""
    rows, below = _rows(other), dict[int, list[int]]()
    for node in list(tree.postorder()):
        node.children.sort(key=lambda child: np.mean(below[id(child)]))
        below[id(node)] = [r for c in node.children for r in below[id(c)]] or [rows[node.name]]


def _draw(
    axis: Any, tree: TreeNode, known: set[int], tips: list[str], side: int, edge: float, font: float
) -> None:
    rows, spots, is_own = _rows(tree), dict[int, tuple[float, float]](), {}
    for node, below in clades(tree, tips):
        children = [spots[id(child)] for child in node.children]
        if children:
            height, middle = max(x for x, _ in children) + 1, (children[0][1] + children[-1][1]) / 2
            spots[id(node)] = (height, middle)
        else:
            spots[id(node)] = (0, rows[node.name])
            align = "left" if side < 0 else "right"
            axis.text(
                side * (edge - 0.05),
                rows[node.name],
                node.name,
                ha=align,
                va="center",
                fontsize=font,
            )
        split = unrooted(below, len(tips))
        is_own[id(node)] = is_inner(split, len(tips)) and split not in known
    scale = (4.6 - edge) / spots[id(tree)][0]
    lines, inks, widths = [], [], []
    for node in tree.preorder(include_self=False):
        (x, y), (top, middle) = spots[id(node)], spots[id(node.parent)]
        x, top = side * (edge + scale * x), side * (edge + scale * top)
        lines += [[(top, middle), (top, y)], [(top, y), (x, y)]]
        inks += [GREY, PALETTE[1] if is_own[id(node)] else GREY]
        widths += [0.9, 2 if is_own[id(node)] else 0.9]
    axis.add_collection(LineCollection(lines, colors=inks, linewidths=widths))
