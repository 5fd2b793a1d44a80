"""The graph that joins nearby points, and linear algebra on its banded Laplacian L.

Point i is joined to the earlier points ``low[i] .. i - 1`` and, around the origin of a circle, to
``0 .. wrapped[i] - 1``. A factor is stored by rows: row i holds its columns up to i - 1 and ends
at ``rows[i + 1]``. Functions work on the points ``first .. end - 1``, a connected component.
"""

import numpy as np
from numba import uint64

from .._core.jit import kernel, vector_kernel


@kernel
def join_points(points: np.ndarray, radius: int, low: np.ndarray, degree: np.ndarray) -> None:
    """Fill ``low`` and ``degree`` for points on a line."""
    size, near = len(points), 0
    for at in range(size):
        while points[uint64(at)] - points[uint64(near)] > radius:
            degree[uint64(near)] += at - 1 - near
            near += 1
        low[uint64(at)] = near
        degree[uint64(at)] = at - near
    for at in range(near, size):
        degree[at] += size - 1 - at


@kernel
def lay_out_band(first: int, end: int, low: np.ndarray, rows: np.ndarray) -> int:
    """Set ``rows`` for a line, and return the number of entries."""
    rows[first] = 0
    for at in range(first, end):
        rows[at + 1] = rows[at] + at - low[at]
    return rows[end]


@kernel
def factor(
    first: int,
    end: int,
    rows: np.ndarray,
    degree: np.ndarray,
    shift: float,
    band: np.ndarray,
    inverse_pivots: np.ndarray,
    scaled: np.ndarray,
) -> int:
    """Overwrite the entries in ``band`` with the LDL' factor of L - shift I.

    Returns the number of negative pivots, which is the number of eigenvalues below the shift.
    """
    below = 0
    one = uint64(1)
    for row in range(uint64(first), uint64(end)):
        origin = uint64(rows[row + one]) - row
        start = uint64(rows[row]) - origin
        pivot = degree[row] - shift
        for column in range(start, row):
            other = uint64(rows[column + one]) - column
            entry = band[origin + column]
            for inner in range(max(start, uint64(rows[column]) - other), column):
                entry -= scaled[inner] * band[other + inner]
            scaled[column] = entry
            band[origin + column] = multiplier = entry * inverse_pivots[column]
            pivot -= entry * multiplier
        inverse_pivots[row] = 1 / (pivot if pivot != 0 else 1e-20)
        below += pivot < 0
    return below


@kernel
def solve(
    first: int,
    end: int,
    rows: np.ndarray,
    band: np.ndarray,
    inverse_pivots: np.ndarray,
    given: np.ndarray,
    found: np.ndarray,
) -> None:
    """Solve (L - shift I) found = given."""
    one = uint64(1)
    for row in range(uint64(first), uint64(end)):
        origin = uint64(rows[row + one]) - row
        value = given[row]
        for column in range(uint64(rows[row]) - origin, row):
            value -= band[origin + column] * found[column]
        found[row] = value
    for row in range(uint64(first), uint64(end)):
        found[row] *= inverse_pivots[row]
    for back in range(end - first):
        row = uint64(end - 1 - back)
        entry, column, value = uint64(rows[row + one]), row, found[row]
        while entry > uint64(rows[row]):
            entry -= one
            column -= one
            found[column] -= band[entry] * value


@vector_kernel
def dot(first: int, end: int, x: np.ndarray, y: np.ndarray) -> float:
    total = 0.0
    for at in range(uint64(first), uint64(end)):
        total += x[at] * y[at]
    return total


@vector_kernel
def centre(first: int, end: int, x: np.ndarray) -> None:
    """Remove the constant eigenvector from x."""
    total = 0.0
    for at in range(uint64(first), uint64(end)):
        total += x[at]
    mean = total / (end - first)
    for at in range(uint64(first), uint64(end)):
        x[at] -= mean


@kernel
def energy(first: int, end: int, low: np.ndarray, x: np.ndarray) -> float:
    """x'Lx on a line, in one pass.

    It keeps the sum, and the sum of squares, of the differences between a point and its earlier
    neighbours. Differences keep their digits where x'Lx is tiny.
    """
    total, linear, square, near = 0.0, 0.0, 0.0, first
    for at in range(first + 1, end):
        here, count = x[uint64(at)], at - near
        step = here - x[uint64(at - 1)]
        square += step * (2 * linear + count * step)
        linear += count * step
        while near < low[uint64(at)]:
            dropped = here - x[uint64(near)]
            square -= dropped * dropped
            linear -= dropped
            near += 1
        if at & 63 == 0:  # Start afresh, so that rounding cannot build up.
            linear, square = 0.0, 0.0
            for other in range(near, at):
                linear += here - x[other]
                square += (here - x[other]) ** 2
        total += square
    return total
