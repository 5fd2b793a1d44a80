"""The LogDet distance between aligned sequences (Lockhart et al. 1994)."""

from collections.abc import Mapping

import numpy as np
from skbio import DistanceMatrix

from .._core import limits
from .._core.errors import InputError
from .._core.parallel import chunks
from ..sequences.aligned import Alignment, as_alignment


def logdet_distances(
    alignment: Alignment | Mapping[str, str], *, paralinear: bool = False
) -> DistanceMatrix:
    """``-ln(det F) / 4 - ln 4``, where F holds the shares of the 16 pairs of bases.

    As in ape's ``dist.dna``, a column with a gap or an ambiguous letter in any sequence is left
    out. All tables F come from one matrix product over the columns that vary.

    Parameters
    ----------
    paralinear
        LogDet puts identical sequences apart unless the four bases are equally frequent. This
        subtracts half of each sequence's distance to itself, which gives Lake's paralinear
        distance. Neighbour joining then finds the same tree, with shorter tip branches.

    Examples
    --------
    >>> float(logdet_distances({"a": "AACCGGTT", "b": "AACCGGTA"})["a", "b"].round(4))
    0.1733
    """
    alignment = as_alignment(alignment)
    count = limits.check_integer("The number of sequences", len(alignment), 1)
    codes = alignment.codes[:, alignment.complete_columns()]
    if not codes.size:
        raise InputError(
            "No column has a base in every sequence. Leave out the partial or masked sequences."
        )
    varies = (codes != codes[0]).any(axis=0)
    size = 24 * count**2 + 40 * count * varies.sum()
    limits.require_memory(size, f"Distances of {count:,} sequences", "Take fewer sequences.")
    constant = np.diag(np.bincount(codes[0, ~varies], minlength=4))
    marks = (codes[:, None, varies] == np.arange(4)[:, None]).astype(float)
    marks = marks.reshape(4 * count, varies.sum())
    determinants = np.empty((count, count))
    for rows in chunks(count, max(2**17 // count, 1)):
        pairs = marks[4 * rows.start : 4 * rows.stop] @ marks.T
        tables = pairs.reshape(-1, 4, count, 4).swapaxes(1, 2) + constant
        determinants[rows] = _determinants(tables)
    if len(bad := np.argwhere(determinants < 0.5)):
        first, second = (alignment.ids[at] for at in bad[0])
        raise InputError(
            f"LogDet is undefined between {first!r} and {second!r}: they are too far apart, or "
            f"the {codes.shape[1]:,} complete columns lack one of the four bases."
        )
    values = np.log(codes.shape[1] / 4) - np.log(determinants) / 4
    values = (values + values.T) / 2
    if paralinear:
        values -= (values.diagonal()[:, None] + values.diagonal()) / 2
    np.fill_diagonal(values, 0)
    return DistanceMatrix(np.maximum(values, 0), alignment.ids)


def _determinants(tables: np.ndarray) -> np.ndarray:
    """Laplace's expansion by 2 x 2 minors, which are exact for whole counts."""

    def minor(row: int, left: int, right: int) -> np.ndarray:
        top, bottom = tables[..., row, :], tables[..., row + 1, :]
        return top[..., left] * bottom[..., right] - top[..., right] * bottom[..., left]

    even = [(0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2), (1, 2, 0, 3), (1, 3, 2, 0), (2, 3, 0, 1)]
    return np.sum([minor(0, a, b) * minor(2, c, d) for a, b, c, d in even], axis=0)
