"""What a linear classifier has learnt."""

import numpy as np
import pandas as pd

from .style import Figure, add_legend, group_colours, panels, styled


@styled
def weights(table: pd.DataFrame, *, title: str) -> Figure:
    """Signed weights, features x classes: as bars for two classes, and else as coloured cells."""
    rows, classes = table.shape
    width = 7 if classes == 2 else min(max(3 + 0.45 * classes, 7), 20)
    figure, (axis,) = panels(1, 1, (width, 1.6 + 0.25 * rows), title)
    if classes == 2:
        colours, values = group_colours(table.columns), table.iloc[:, 1]
        axis.barh(range(rows), values, color=[colours[str(n)] for n in table.idxmax(axis=1)])
        axis.axvline(0, color="black", lw=0.8)
        axis.set(xlabel="weight", ylim=(rows - 0.5, -0.5))
        add_legend(figure, table.columns, "a high value speaks for")
    else:
        limit = np.abs(table.to_numpy()).max() or 1
        image = axis.imshow(table, cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto")
        figure.colorbar(image, label="weight for the class", shrink=0.8)
        slanted = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
        axis.set_xticks(range(classes), map(str, table.columns), **slanted)
    axis.set_yticks(range(rows), map(str, table.index))
    return figure
