"""Genomes seen through their distances: heat maps and ordinations."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgb
from skbio import DistanceMatrix, TreeNode
from skbio.stats.ordination import pcoa

from ..sequences.labels import LabelsLike, match_labels
from .phylograms import for_display
from .style import GREY, Figure, add_legend, group_colours, group_markers, panels, styled
from .tree_layout import lay_out

_MOST_CELLS = 1500


@styled
def heat_map(
    distances: DistanceMatrix,
    tree: TreeNode,
    labels: LabelsLike | None = None,
    *,
    names: pd.Series | None = None,
    title: str = "Distances",
) -> Figure:
    """All distances, in the order of the tree's tips. Past 1,500, tips are sampled evenly."""
    places = lay_out(for_display(tree), {}, len(distances.ids))
    ids = [place.node.name for place in places if not place.children]
    ids = ids[:: -(-len(ids) // _MOST_CELLS)]
    figure, (axis,) = panels(1, 1, (8.5, 7), title)
    image = axis.imshow(distances.filter(ids).data, cmap="cividis_r", interpolation="nearest")
    figure.colorbar(image, label="distance", shrink=0.6)
    shown = {} if names is None else names.dropna().to_dict()
    ticks = [str(shown.get(name, name)) for name in ids] if len(ids) <= 60 else []
    axis.set_yticks(range(len(ticks)), ticks, fontsize=6.5)
    axis.set(xticks=[], xlabel=f"{len(ids):,} genomes, in the order of the tree")
    if labels is not None:
        groups = match_labels(labels, distances.ids)
        group_strip(axis, groups[ids], group_colours(groups))
        add_legend(figure, groups)
    return figure


def group_strip(axis: Any, groups: pd.Series, colours: dict[str, str]) -> None:
    """A band of colours above the columns of a heat map."""
    strip = axis.inset_axes((0, 1.005, 1, 0.025))
    band = [[to_rgb(colours.get(str(group), "white")) for group in groups]]
    strip.imshow(band, aspect="auto", interpolation="nearest")
    strip.set_axis_off()


def principal_coordinates(distances: DistanceMatrix) -> pd.DataFrame:
    """The first two principal coordinates; column names give their shares of the variance."""
    total = np.einsum("ij,ij", distances.data, distances.data) / 2 / len(distances.ids)
    points = np.zeros((len(distances.ids), 2))
    if total:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", RuntimeWarning)  # These distances are not Euclidean.
            method = "eigh" if len(points) <= 2000 else "fsvd"
            points = pcoa(
                distances, method, 2 if method == "eigh" else 10, seed=0
            ).samples.to_numpy()[:, :2]
        points = points * np.sign(points[np.abs(points).argmax(axis=0), [0, 1]])
    shares = np.minimum((points**2).sum(axis=0) / (total or 1), 1)
    columns = [f"PCo{at + 1} ({share:.0%})" for at, share in enumerate(shares)]
    return pd.DataFrame(points, list(distances.ids), columns)


@styled
def ordination(
    distances: DistanceMatrix, labels: LabelsLike | None = None, *, title: str = "Ordination"
) -> Figure:
    """Genomes on their first two principal coordinates."""
    return scatter(principal_coordinates(distances), labels, title=title)


@styled
def scatter(points: pd.DataFrame, labels: LabelsLike | None = None, *, title: str) -> Figure:
    """The first two columns of a table against each other, coloured by group."""
    figure, (axis,) = panels(1, 1, (7.5, 5.5), title)
    groups = pd.Series(None, points.index) if labels is None else match_labels(labels, points.index)
    draw_points(axis, points, groups)
    add_legend(figure, groups)
    return figure


def draw_points(axis: Any, points: pd.DataFrame, groups: pd.Series) -> None:
    colours, markers = group_colours(groups), group_markers(groups)
    size = 30 if len(points) < 300 else 9
    parts = points.groupby(groups.fillna("").astype(str).to_numpy())
    for group, part in sorted(parts, key=lambda pair: (pair[0] != "", -len(pair[1]))):
        style = {"c": colours.get(group, GREY), "marker": markers.get(group, "o")}
        axis.scatter(part.iloc[:, 0], part.iloc[:, 1], s=size, alpha=0.75, lw=0, **style)
    axis.set(xlabel=points.columns[0], ylabel=points.columns[1])
