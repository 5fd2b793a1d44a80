"""Clusters of genomes and of k-mers, and how they lie in time."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from scipy.cluster.hierarchy import leaves_list
from skbio import TreeNode

from .._core.errors import InputError
from ..distances.levenshtein import levenshtein_distances
from ..learning.components import Components
from ..learning.dendrograms import Dendrogram
from .phylograms import draw_tree, for_display
from .spaces import draw_points, group_strip
from .style import GREY, Figure, add_legend, group_colours, panels, styled
from .tree_layout import lay_out

_MOST_CELLS = 1500


@styled
def clustered_counts(
    counts: pd.DataFrame,
    genomes: Dendrogram,
    kmers: Dendrogram,
    *,
    clusters: int = 4,
    title: str = "Counts of k-mers",
) -> Figure:
    """K-mers x genomes in the order of their dendrograms, each cut into ``clusters``.

    Colour is the count less the k-mer's mean. Past 1,500, rows and columns are sampled evenly.
    """
    figure, axes = panels(
        4, 2, (4.5, 3.1), title, width_ratios=(1, 8), height_ratios=(1, 6)
    )  # fmt: skip
    corner, top, left, axis = axes
    corner.remove()
    across, down = genomes.cut(clusters)[_order(genomes)], kmers.cut(clusters)[_order(kmers)]
    shown = counts.loc[across.index, down.index]
    values = (shown - counts.mean()[down.index]).to_numpy().T
    limit = np.quantile(np.abs(values), 0.99) or 1
    image = axis.imshow(
        values, cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto", interpolation="nearest"
    )
    figure.colorbar(image, ax=axis, label="count less the k-mer's mean", shrink=0.7, extend="both")
    _mark_clusters(axis, across, down)
    axis.set(xlabel=f"{len(genomes.ids):,} genomes")
    _draw_dendrogram(top, genomes, upright=True)
    _draw_dendrogram(left, kmers, upright=False)
    left.set_ylabel(f"{len(kmers.ids):,} k-mers")
    add_legend(figure, [*across, *down], "cluster (genomes and k-mers are numbered apart)")
    return figure


@styled
def levenshtein(
    kmers: Dendrogram, *, clusters: int = 4, title: str = "Distances between k-mers"
) -> Figure:
    """Levenshtein distances between k-mers, in the order of their dendrogram."""
    groups = kmers.cut(clusters)[_order(kmers)]
    figure, (axis,) = panels(1, 1, (7.5, 6.2), title)
    values = levenshtein_distances(groups.index).data
    image = axis.imshow(values, cmap="cividis_r", interpolation="nearest")
    figure.colorbar(image, label="Levenshtein distance", shrink=0.6)
    _mark_clusters(axis, groups, groups)
    axis.set(xlabel=f"{len(kmers.ids):,} k-mers, clustered by their counts")
    add_legend(figure, groups, "cluster of k-mers")
    return figure


@styled
def painted_tree(
    tree: TreeNode, clusterings: Mapping[str, pd.Series], *, title: str, unit: str = "distance"
) -> Figure:
    """A tree with all its tips, and beside it a band of colours for each clustering."""
    places = lay_out(for_display(tree), {}, tree.count(tips=True))
    tips = [place.node.name for place in places if not place.children]
    ratios = (6, 0.7 * len(clusterings))
    figure, (axis, bands) = panels(2, 2, (4.3, 7), title, width_ratios=ratios)
    draw_tree(axis, places, {}, None, 0, unit)
    names = [name for one in clusterings.values() for name in one]
    colours = group_colours(names)
    cells = [_inks(clusterings[name].reindex(tips), colours) for name in clusterings]
    bands.imshow(np.swapaxes(cells, 0, 1), aspect="auto", interpolation="nearest")
    bands.vlines(np.arange(len(cells)) + 0.5, -0.5, len(tips) - 0.5, color="white", lw=5)
    bands.set_xticks(range(len(cells)), list(clusterings), rotation=40, ha="left")
    bands.set(ylim=axis.get_ylim(), yticks=[], frame_on=False)
    bands.xaxis.tick_top()
    add_legend(figure, names, "cluster (numbered by size in each band)")
    return figure


@styled
def components(components: Components, labels: pd.Series | None = None, *, title: str) -> Figure:
    """Genomes on the first two components; those without a label are grey."""
    if len(components.shares) < 2:
        raise InputError("The table has one component only, and this figure needs two.")
    points = components.scores.rename(columns=lambda pc: f"{pc} ({components.shares[pc]:.0%})")
    groups = pd.Series(labels, points.index, dtype=object)
    figure, (axis,) = panels(1, 1, (7.5, 5.5), title)
    draw_points(axis, points, groups)
    add_legend(figure, groups)
    return figure


@styled
def components_by_date(
    components: Components, dates: pd.Series, labels: pd.Series | None = None, *, title: str
) -> Figure:
    """Each component against the dates that are not missing, with its least-squares line."""
    summary = components.summary(dates)
    dates = dates.reindex(components.scores.index).dropna()
    groups = pd.Series(labels, components.scores.index, dtype=object)
    days = (dates - dates.min()) / pd.Timedelta(days=1)
    figure, axes = panels(len(summary), 5, (2.5, 2.4), title)
    for axis, (name, row) in zip(axes, summary.iterrows(), strict=True):
        scores = components.scores[name][dates.index]
        draw_points(axis, pd.concat([dates, scores], axis=1), groups[dates.index])
        for points in axis.collections:
            points.set_sizes([7])
        axis.set(xlabel="", ylabel=f"{name} ({row.share:.0%})")
        if "r" in row:
            ends = np.polyval(np.polyfit(days, scores, 1), [0, days.max()])
            axis.plot([dates.min(), dates.max()], ends, color="black", lw=1)
            axis.set_title(f"r = {row.r:.2f}")
        _date_axis(axis, 5)
    add_legend(figure, groups[dates.index])
    return figure


@styled
def clusters_by_date(clusters: pd.Series, dates: pd.Series, *, title: str) -> Figure:
    """The dates of each cluster's genomes as points, under a box of their quartiles."""
    import seaborn

    table = pd.DataFrame({"cluster": clusters, "date": dates}).dropna().sort_index()
    colours = group_colours(clusters)
    figure, (axis,) = panels(1, 1, (7.5, 1.2 + 0.6 * len(colours)), title)
    seaborn.boxplot(
        table, x="date", y="cluster", order=list(colours), fill=False, color="black", fliersize=0,
        linewidth=1, width=0.7, ax=axis,
    )  # fmt: skip
    rows = table.cluster.astype(str).map({name: at for at, name in enumerate(colours)})
    spread = np.random.default_rng(0).uniform(-0.28, 0.28, len(table))
    inks = _inks(table.cluster, colours)
    axis.scatter(table.date, rows + spread, s=9, c=inks, alpha=0.7, lw=0)
    axis.set(xlabel="collection date", ylabel="cluster of genomes")
    _date_axis(axis, 9)
    return figure


def _date_axis(axis: Any, most_ticks: int) -> None:
    locator = AutoDateLocator(minticks=2, maxticks=most_ticks)
    axis.xaxis.set(major_locator=locator, major_formatter=ConciseDateFormatter(locator))


def _order(dendrogram: Dendrogram) -> list[str]:
    leaves = leaves_list(dendrogram.linkage)
    return [dendrogram.ids[at] for at in leaves[:: -(-len(leaves) // _MOST_CELLS)]]


def _inks(groups: pd.Series, colours: dict[str, str]) -> list[tuple[float, float, float]]:
    return [to_rgb(colours.get(str(group), "white")) for group in groups]


def _mark_clusters(axis: Any, across: pd.Series, down: pd.Series) -> None:
    """Bands of colour above and left of a heat map, and lines between its clusters."""
    colours = group_colours([*across, *down])
    group_strip(axis, across, colours)
    strip = axis.inset_axes((-0.024, 0, 0.02, 1))
    strip.imshow(np.array(_inks(down, colours))[:, None], aspect="auto", interpolation="nearest")
    strip.set_axis_off()
    for groups, line in ((across, axis.axvline), (down, axis.axhline)):
        for edge in np.flatnonzero(groups.to_numpy()[1:] != groups.to_numpy()[:-1]):
            line(edge + 0.5, color="black", lw=0.6)
    axis.set(xticks=[], yticks=[], frame_on=False)


def _draw_dendrogram(axis: Any, dendrogram: Dendrogram, *, upright: bool) -> None:
    """SciPy's own drawing recurses, and fails on the ladders that identical genomes make."""
    count = len(dendrogram.ids)
    places, heights = np.zeros(2 * count - 1), np.r_[np.zeros(count), dendrogram.linkage[:, 2]]
    places[leaves_list(dendrogram.linkage)] = np.arange(count)
    links = []
    for node, (a, b) in enumerate(dendrogram.linkage[:, :2].astype(int), start=count):
        places[node] = (places[a] + places[b]) / 2
        link = np.column_stack([places[[a, a, b, b]], heights[[a, node, node, b]]])
        links.append(link if upright else link[:, ::-1])
    axis.add_collection(LineCollection(links, colors=GREY, linewidths=0.7))
    top = 1.02 * heights.max() or 1
    if upright:
        axis.set(xlim=(-0.5, count - 0.5), ylim=(0, top))
    else:
        axis.set(xlim=(top, 0), ylim=(count - 0.5, -0.5))
    axis.set(xticks=[], yticks=[], frame_on=False)
