"""A map of a classifier's reference, with queries on it."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from threadpoolctl import threadpool_limits

from .._core.cache import cached
from .spaces import draw_points
from .style import PALETTE, Figure, add_legend, panels, styled

_MOST_NAMED = 25


@cached
def _embed(vectors: np.ndarray) -> np.ndarray:
    if len(vectors) < 50:
        return (
            np.pad(PCA(random_state=0).fit_transform(vectors), ((0, 0), (0, 2)))[:, :2]
            if len(vectors) > 1
            else np.zeros((1, 2))
        )
    # t-SNE amplifies rounding, so it starts from rounded numbers and runs on one thread.
    with threadpool_limits(1):
        reduced = PCA(30, svd_solver="full").fit_transform(vectors).round(4)
        return TSNE(perplexity=20, max_iter=400, angle=0.8, random_state=0).fit_transform(reduced)


@styled
def genome_space(classifier: Any, calls: pd.DataFrame, *, title: str = "Genome space") -> Figure:
    """The reference by t-SNE of composition and layout, and each query on its neighbour.

    ``calls`` is the result of ``classifier.search``. The families called most often are coloured.
    """
    reference, families = classifier.reference_, classifier.labels_.family
    points = _embed(np.hstack([reference.composition, 0.2 * reference.layout]))
    points = pd.DataFrame(points, families.index, ["map axis 1", "map axis 2"])
    shown = families.where(families.isin(calls.family.value_counts().index[: len(PALETTE)]))
    figure, (axis,) = panels(1, 1, (9, 7.5), title)
    draw_points(axis, points, shown)
    for is_novel, marker, label in ((False, "*", "query"), (True, "X", "query flagged as novel")):
        if len(at := points.loc[calls.neighbour[calls.novel == is_novel]]):
            axis.scatter(*at.to_numpy().T, s=110, marker=marker, c="white", ec="black", label=label)
    named = calls.sort_values("confidence", kind="stable").groupby("isolate").neighbour.last()
    if len(named) <= _MOST_NAMED:
        for name, neighbour in named.items():
            axis.annotate(
                name, points.loc[neighbour], (6, 4), textcoords="offset points", fontsize=7
            )
    axis.set(xticks=[], yticks=[])
    axis.legend(loc="upper right")
    add_legend(figure, shown)
    return figure
