"""K-mer topology on one sequence, step by step."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from ..features.barcodes import barcode, kmer_positions
from ..features.curves import betti_curves, neighbour_curves, spectral_curves
from ..sequences.genomes import Genome
from .style import GREY, PALETTE, Figure, panels, styled


@styled
def filtration(sequence: str, kmer: str, radii: Sequence[float]) -> Figure:
    """The copies of a k-mer along a short sequence, with a bar under each connected component."""
    figure, (axis,) = panels(
        1, 1, (9, 1 + 0.42 * len(radii)), f"Components of {kmer} as the radius grows"
    )
    _draw_filtration(axis, sequence, kmer, radii)
    return figure


def _draw_filtration(axis: Any, sequence: str, kmer: str, radii: Sequence[float]) -> None:
    points = kmer_positions(sequence, kmer)
    for place, letter in enumerate(sequence, start=1):
        style = {"color": PALETTE[0], "weight": "bold"} if place in points else {"color": GREY}
        axis.text(place, -1, letter, ha="center", va="center", **style)
    for row, radius in enumerate(radii):
        parts = (
            np.split(points, np.flatnonzero(np.diff(points) > radius) + 1) if len(points) else []
        )
        for part in parts:
            axis.plot(
                part[[0, -1]] + [-0.1, 0.1],
                [row, row],
                color=PALETTE[4],
                lw=8,
                solid_capstyle="round",
            )
        axis.plot(points, [row] * len(points), "o", color=PALETTE[0], ms=4)
        axis.text(len(sequence) + 1, row, f"Betti-0 = {len(parts)}", va="center", fontsize=8)
    axis.set_yticks(range(len(radii)), [f"r = {radius:g}" for radius in radii])
    axis.set(xlim=(0, len(sequence) + 1), ylim=(len(radii) - 0.4, -1.6), xlabel="position")
    axis.xaxis.set_major_locator(MaxNLocator(integer=True))


def _draw_curve(axis: Any, curves: Any, kmer: str, ylabel: str, **style: Any) -> None:
    axis.plot(curves.of(kmer), drawstyle="steps-post", **style)
    axis.set(xlabel="radius", ylabel=ylabel)


_CURVES = {
    "mean neighbours": neighbour_curves,
    "Betti-0": betti_curves,
    "smallest non-zero eigenvalue": spectral_curves,
}


@styled
def line_and_circle(
    sequence: str | Genome, kmer: str, radii: Sequence[float], *, barcodes: bool = False, title: str
) -> Figure:
    """A k-mer's three curves, and its barcode if asked, on the line and on the circle."""
    columns = 3 + barcodes
    figure, axes = panels(2 * columns, columns, (2.9, 2.6), title, sharex=True)
    for circular, row in enumerate((axes[:columns], axes[columns:])):
        for axis, (name, measure) in zip(row, _CURVES.items(), strict=False):
            _draw_curve(axis, measure([sequence], len(kmer), radii, bool(circular)), kmer, name)
        if barcodes:
            bars = barcode(sequence, kmer, circular=bool(circular)).clip(upper=max(radii))
            for dimension, part in bars.groupby("dimension"):
                style = {"color": PALETTE[int(dimension)], "lw": 2.5, "label": f"Betti-{dimension}"}
                row[3].hlines(part.index, part.birth, part.death, **style)
            row[3].set(xlabel="radius", ylabel="bars", yticks=[])
            row[3].legend(fontsize=7.5, loc="lower right")
        row[0].set_title("Circle" if circular else "Line", loc="left", weight="bold")
    for top, bottom in zip(axes[:3], axes[columns:], strict=False):
        span = (0, max(top.get_ylim()[1], bottom.get_ylim()[1]))
        top.set_ylim(span)
        bottom.set_ylim(span)
    return figure


@styled
def workflow(sequence: str, kmer: str, radii: Sequence[float]) -> Figure:
    """From a short sequence to its topological vector, in four steps."""
    figure = Figure((10.5, 5.6), layout="constrained")
    figure.suptitle("From a sequence to its topological vector")
    axes = figure.subplot_mosaic("aaa;bcd")
    _draw_filtration(axes["a"], sequence, kmer, radii[:: max(len(radii) // 4, 1)])
    axes["a"].set_title(f"1. Find each {kmer}, and join those within a radius r", loc="left")
    points = kmer_positions(sequence, kmer)
    image = axes["b"].imshow(np.abs(points[:, None] - points), cmap="cividis_r")
    figure.colorbar(image, label="bases apart")
    axes["b"].set(xticks=[], yticks=[], xlabel=f"copies of {kmer}", ylabel=f"copies of {kmer}")
    axes["b"].set_title("2. Distances give a graph per radius", loc="left")
    betti = betti_curves([sequence], len(kmer), radii)
    _draw_curve(axes["c"], betti, kmer, "", label="Betti-0")
    _draw_curve(
        axes["c"], spectral_curves([sequence], len(kmer), radii), kmer, "value", label="eigenvalue"
    )
    axes["c"].legend()
    axes["c"].set_title("3. Its Laplacian gives two curves", loc="left")
    figure.colorbar(
        axes["d"].pcolormesh(radii, range(4**betti.k), betti.values[0], cmap="Blues"),
        label="Betti-0",
    )
    axes["d"].set_yticks(range(4**betti.k), betti.kmers, fontsize=8 if betti.k == 1 else 6)
    axes["d"].set(xlabel="radius")
    axes["d"].set_title("4. All k-mers make the vector", loc="left")
    return figure
