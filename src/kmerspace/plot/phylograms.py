"""Trees, coloured by group."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection, PolyCollection
from skbio import TreeNode

from ..distances.registry import METHODS
from ..sequences.labels import LabelsLike, match_labels
from ..trees.newick import tip_names
from ..trees.rooting import root_tree
from .style import GREY, Figure, add_legend, group_colours, group_markers, panels, styled
from .tree_layout import Place, lay_out

MOST_ROWS = 130


def tip_groups(tree: TreeNode, labels: LabelsLike | None) -> dict[str, str]:
    if labels is None:
        return {}
    return match_labels(labels, tip_names(tree)).dropna().astype(str).to_dict()


def for_display(tree: TreeNode) -> TreeNode:
    """An unrooted tree is drawn from its midpoint."""
    return (
        root_tree(tree) if len(tree.children) > 2 and tree.children[0].length is not None else tree
    )


@styled
def tree(
    tree: TreeNode,
    labels: LabelsLike | None = None,
    *,
    names: pd.Series | None = None,
    title: str = "Tree",
    unit: str = "distance",
) -> Figure:
    """Draw a tree with its support values and a scale bar.

    ``names`` replaces ids at the tips. Past 130 tips, clades are collapsed into triangles that are
    named by their most frequent group. An unrooted tree is drawn from its midpoint.
    """
    groups = tip_groups(tree, labels)
    places = lay_out(for_display(tree), groups, MOST_ROWS)
    rows = sum(not place.children for place in places)
    figure, (axis,) = panels(1, 1, (8.5, 1.4 + rows * (0.17 if rows < 60 else 0.115)), title)
    draw_tree(axis, places, groups, names, 8.5 if rows < 60 else 7, unit)
    add_legend(figure, groups.values())
    return figure


@styled
def tree_panels(
    trees: Mapping[str, TreeNode],
    labels: LabelsLike | None = None,
    *,
    names: pd.Series | None = None,
    title: str = "Trees by method",
) -> Figure:
    """Draw trees of the same tips side by side. Past 60 tips, marks replace the names."""
    first = next(iter(trees.values()))
    groups, tips = tip_groups(first, labels), len(tip_names(first))
    height = 1 + tips * 0.088 if tips <= 60 else 5
    figure, axes = panels(len(trees), 4 if len(trees) in (4, 7, 8) else 3, (3.3, height), title)
    for letter, axis, (name, one) in zip(
        "abcdefghijklmnopqrstuvwxyz", axes, trees.items(), strict=False
    ):
        places = lay_out(for_display(one), groups, 300)
        draw_tree(axis, places, groups, names, 6 if tips <= 60 else 0, "")
        axis.set_title(f"({letter}) {METHODS[name].title if name in METHODS else name}", loc="left")
    add_legend(figure, groups.values())
    return figure


def draw_tree(
    axis: Any,
    places: list[Place],
    groups: dict[str, str],
    names: pd.Series | None,
    font: float,
    unit: str | None,
) -> None:
    """Draw laid-out nodes. A font size of 0 leaves out all text, and a unit of None the scale."""
    colours, markers = group_colours(groups.values()), group_markers(groups.values())
    shown = {} if names is None else names.dropna().to_dict()
    rows, width = [place for place in places if not place.children], places[0].far or 1.0
    lines, inks = [], []
    for place in places:
        for child in place.children:
            lines.append([(place.x, place.y), (place.x, child.y), (child.x, child.y)])
            inks.append(colours.get(child.only_group or "", GREY))
        if font and place.children and place.node.support is not None and place is not places[0]:
            axis.annotate(
                f"{place.node.support:.3g}", (place.x, place.y), (-1.5, 1), ha="right", va="bottom",
                textcoords="offset points", fontsize=font - 1.5, color="#444444", in_layout=False,
            )  # fmt: skip
    axis.add_collection(LineCollection(lines, colors=inks, linewidths=1.1 if font else 0.8))
    marks: dict[str, list[tuple[float, float]]] = {}
    wedges, fills, longest = [], [], 0
    for place in rows:
        group, count = place.groups.most_common(1)[0]
        text, ink = (
            str(shown.get(place.node.name, place.node.name)),
            colours.get(group or "", "#222222"),
        )
        if place.node.children:
            wedges.append(
                [(place.x, place.y), (place.far, place.y - 0.4), (place.far, place.y + 0.4)]
            )
            fills.append(ink)
            share = f"{count:,} of " if count < place.size else ""
            text = f"{group} ({share}{place.size:,})" if group else f"{place.size:,} tips"
        elif group:
            marks.setdefault(group, []).append((place.x, place.y))
            text = f"{group}: {text}" if len(colours) > 12 and font > 6 else text
        if font:
            longest = max(longest, len(text))
            axis.annotate(
                text, (place.far, place.y), (5, 0), textcoords="offset points",
                va="center", fontsize=font, color=ink, in_layout=False,
            )  # fmt: skip
    axis.add_collection(PolyCollection(wedges, facecolors=fills, alpha=0.55, linewidths=0))
    for group, points in marks.items():
        axis.scatter(
            *np.transpose(points), s=9, c=colours[group], marker=markers[group], lw=0, zorder=3
        )
    inches = axis.figure.get_figwidth() / axis.get_gridspec().ncols
    text_share = min((longest * font * 0.66 + 10) / 72 / inches, 0.7)
    bottom = len(rows) + max(1.0, len(rows) / 50)
    axis.set(xlim=(-0.04 * width, width / (1 - text_share)), ylim=(bottom + 0.5, -1))
    axis.set_axis_off()
    if unit is not None and places[0].far and places[1].node.length is not None:
        step = 10 ** np.floor(np.log10(width / 4))
        bar = step * max(m for m in (1, 2, 5) if m * step <= width / 4 * 1.001)
        axis.plot([0, bar], [bottom, bottom], color="black", lw=1.2)
        axis.annotate(f" {bar:g} {unit}", (bar, bottom), va="center", fontsize=7.5)
