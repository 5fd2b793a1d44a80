"""One look for all figures, and one colour for each group and method."""

import functools
import io
from collections.abc import Callable, Iterable
from itertools import cycle
from typing import Any, ParamSpec

import matplotlib
import matplotlib.figure
import numpy as np
import pandas as pd
from matplotlib.lines import Line2D
from PIL import Image

from ..distances.registry import METHODS

Arguments = ParamSpec("Arguments")

# Okabe and Ito's colours, then Paul Tol's muted ones: both sets are safe for colour-blind readers.
PALETTE = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"),
    *("#332288", "#882255", "#999933", "#000000", "#44AA99", "#AA4499"),
)
MARKERS = "os^DvP*X<>"
GREY = "#777777"
MOST_IN_LEGEND = 24

_STYLE: Any = {
    "axes.prop_cycle": f"cycler(color={PALETTE})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "figure.titlesize": 12,
    "font.size": 9,
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "text.parse_math": False,
}


class Figure(matplotlib.figure.Figure):
    """A figure that keeps its style when it is saved, and shows itself in a notebook."""

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        with matplotlib.rc_context(_STYLE):
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> bytes:
        return png_bytes(self)


def png_bytes(figure: matplotlib.figure.Figure) -> bytes:
    """A PNG of 256 colours, which is a third of the size of a full one."""
    full, small = io.BytesIO(), io.BytesIO()
    figure.savefig(full, format="png", dpi=130, pil_kwargs={"compress_level": 0})
    image = Image.open(full).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(small, "png")
    return small.getvalue()


def styled(function: Callable[Arguments, Figure]) -> Callable[Arguments, Figure]:
    @functools.wraps(function)
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Figure:
        with matplotlib.rc_context(_STYLE):
            return function(*args, **kwargs)

    return wrapper


def panels(
    count: int, columns: int, size: tuple[float, float], title: str, **options: Any
) -> tuple[Figure, list[Any]]:
    """A titled figure with ``count`` panels, each of ``size`` inches."""
    columns = min(columns, count)
    rows = -(-count // columns)
    figure = Figure((size[0] * columns, size[1] * rows + 0.4), layout="constrained")
    figure.suptitle(title, wrap=True)
    axes = list(np.ravel(figure.subplots(rows, columns, **options)))
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def _ordered(groups: Iterable[object]) -> list[str]:
    return sorted({str(group) for group in groups if not pd.isna(group)})


def group_colours(groups: Iterable[object]) -> dict[str, str]:
    """A colour for each group, by alphabetical order. Past twelve groups, colours repeat."""
    return dict(zip(_ordered(groups), cycle(PALETTE)))


def group_markers(groups: Iterable[object]) -> dict[str, str]:
    """A marker for each group, which tells apart the groups that share a colour."""
    names = _ordered(groups)
    return {name: MARKERS[at // len(PALETTE) % len(MARKERS)] for at, name in enumerate(names)}


def series_colours(names: Iterable[object]) -> dict[object, str]:
    """Colours for the lines or bars of a chart; a registered method always has the same."""
    names = list(names)
    fixed = dict(zip(METHODS, cycle(PALETTE)))
    taken = {fixed[name] for name in fixed if name in names}
    spare = [colour for colour in PALETTE if colour not in fixed.values()] if taken else []
    free = cycle(
        spare + [colour for colour in PALETTE if colour not in taken | set(spare)] or [GREY]
    )
    return {name: fixed.get(str(name)) or next(free) for name in names}


def add_legend(figure: Figure, groups: Iterable[object], title: str | None = None) -> None:
    groups = list(groups)
    colours, markers = group_colours(groups), group_markers(groups)
    if 0 < len(colours) <= MOST_IN_LEGEND:
        handles = [Line2D([], [], color=colours[g], marker=markers[g], ls="") for g in colours]
        longest = max(map(len, colours))
        columns = max(int(figure.get_figwidth() / (0.6 + 0.075 * longest)), 1)
        figure.legend(
            handles, list(colours), loc="outside lower center", ncols=columns, title=title
        )
