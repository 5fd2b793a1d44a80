"""Tables of scores as lines, bars and grids."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator, NullLocator

from .style import MARKERS, Figure, panels, series_colours, styled

Tables: TypeAlias = pd.DataFrame | Mapping[str, pd.DataFrame]


def _named(tables: Tables) -> Mapping[str, pd.DataFrame]:
    return {"": tables} if isinstance(tables, pd.DataFrame) else tables


def _shared_legend(figure: Figure, axes: list[Any]) -> None:
    entries: dict[str, Any] = {}
    for axis in axes:
        handles, names = axis.get_legend_handles_labels()
        entries.update(zip(names, handles, strict=True))
    if len(entries) > 1:
        columns = max(int(figure.get_figwidth() / (0.7 + 0.07 * max(map(len, entries)))), 1)
        figure.legend(
            list(entries.values()), list(entries), loc="outside lower center", ncols=columns
        )


@styled
def lines(
    tables: Tables,
    *,
    title: str,
    ylabel: str,
    columns: int = 3,
    bands: Mapping[str, tuple[pd.DataFrame, pd.DataFrame]] | None = None,
    levels: Mapping[str, float] | None = None,
    log_x: bool = False,
    share_y: bool = False,
) -> Figure:
    """A line per column against the index, and a panel per table.

    ``bands`` holds the lower and upper ends of intervals for each panel, and ``levels`` named
    horizontal lines.
    """
    tables = _named(tables)
    size = (7, 4) if len(tables) == 1 else (3.3, 2.9) if len(tables) <= 9 else (2.6, 2)
    figure, axes = panels(len(tables), columns, size, title, sharey=share_y)
    colours = series_colours(dict.fromkeys(name for table in tables.values() for name in table))
    markers = dict(zip(colours, cycle(MARKERS)))
    for at, (axis, (name, table)) in enumerate(zip(axes, tables.items(), strict=True)):
        for column in table:
            marker = markers[column] if len(table) <= 15 else ""
            axis.plot(
                table[column].dropna(),
                color=colours[column],
                marker=marker,
                ms=4,
                label=str(column),
            )
            if bands:
                low, high = (end[column] for end in bands[name])
                axis.fill_between(table.index, low, high, color=colours[column], alpha=0.15, lw=0)
        for label, level in (levels or {}).items():
            axis.axhline(level, color="black", ls=":", label=label)
        if log_x:
            axis.set_xscale("log")
            axis.set_xticks(table.index, [f"{value:g}" for value in table.index])
            axis.xaxis.set_minor_locator(NullLocator())
        elif pd.api.types.is_integer_dtype(table.index):
            axis.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        axis.set(title=name, xlabel=table.index.name, ylabel="" if at % columns else ylabel)
    _shared_legend(figure, axes)
    return figure


@styled
def bars(
    table: pd.DataFrame, *, title: str, ylabel: str, errors: pd.DataFrame | None = None
) -> Figure:
    """A cluster of bars per row, and a colour per column."""
    figure, (axis,) = panels(1, 1, (min(max(3 + 0.22 * table.size, 7), 12), 4), title)
    width = 0.8 / table.shape[1]
    for at, (column, colour) in enumerate(series_colours(table.columns).items()):
        places = np.arange(len(table)) - 0.4 + (at + 0.5) * width
        spread = None if errors is None else errors[column]
        drawn = axis.bar(
            places, table[column], width * 0.92, yerr=spread, color=colour, label=str(column)
        )
        crowded = table.size > 14
        axis.bar_label(drawn, fmt="%.3g", fontsize=7, padding=2, rotation=90 * crowded)
    slanted = {"rotation": 25, "ha": "right"} if sum(len(str(x)) for x in table.index) > 90 else {}
    axis.set_xticks(range(len(table)), map(str, table.index), **slanted)
    axis.set(ylabel=ylabel, xlabel=table.index.name)
    axis.margins(y=0.13)
    _shared_legend(figure, [axis])
    return figure


@styled
def grid(tables: Tables, *, title: str, label: str, columns: int = 3, digits: int = 2) -> Figure:
    """Tables as coloured cells on one scale, with their values; for confusion matrices too."""
    tables = _named(tables)
    rows, width = next(iter(tables.values())).shape
    margin = 0.065 * max(len(str(name)) for table in tables.values() for name in table.index)
    cell = 0.5 if len(tables) == 1 and width <= 14 else 0.33
    size = (
        max(1.2 + margin + cell * width, 6 / min(len(tables), columns)),
        1.2 + 0.3 * rows + margin / 3,
    )
    figure, axes = panels(len(tables), columns, size, title)
    top = max(np.nanmax(table.to_numpy(float)) for table in tables.values()) or 1
    for axis, (name, table) in zip(axes, tables.items(), strict=True):
        values = table.to_numpy(float)
        image = axis.imshow(values, cmap="Blues", vmin=0, vmax=top, aspect="auto")
        if values.size <= 900:
            for (row, column), value in np.ndenumerate(values):
                text = "-" if np.isnan(value) else f"{value:.{digits}f}"
                ink = "white" if value > 0.6 * top else "black" if value else "#999999"
                axis.text(column, row, text, ha="center", va="center", fontsize=7.5, color=ink)
        axis.set_xticks(
            range(table.shape[1]),
            map(str, table.columns),
            rotation=40,
            ha="right",
            rotation_mode="anchor",
        )
        axis.set_yticks(range(table.shape[0]), map(str, table.index))
        axis.set(title=name, xlabel=table.columns.name, ylabel=table.index.name)
    figure.colorbar(image, ax=axes, label=label, shrink=0.8)
    return figure
