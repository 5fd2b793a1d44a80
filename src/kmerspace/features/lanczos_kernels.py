"""The smallest non-zero eigenvalue of rings and of very wide bands, by Lanczos iteration.

These graphs lack what ``spectral_kernels`` relies on: a ring's eigenvector is not monotone and its
eigenvalue is nearly double, and the band of a long tandem repeat is too wide to factor.
"""

import numpy as np

from .._core.jit import kernel
from .banded_kernels import centre, dot, factor, join_points, solve


@kernel
def is_wide(size: int, entries: int) -> bool:
    """Whether products with L, at O(n) each, are cheaper than one factor, at O(n b^2)."""
    width = entries / size
    return width > 64 and width**3 > 100 * size


@kernel
def _multiply(
    low: np.ndarray, wrapped: np.ndarray, degree: np.ndarray, x: np.ndarray
) -> np.ndarray:
    """-Lx by prefix sums. Each edge acts once on its later end and once on its earlier one."""
    size = len(x)
    sums, steps = np.zeros(size + 1), np.zeros(size + 1)
    for at in range(size):
        sums[at + 1] = sums[at] + x[at]
        steps[low[at]] += x[at]
        steps[at] -= x[at]
        if wrapped[at]:
            steps[0] += x[at]
            steps[wrapped[at]] -= x[at]
    product, later = np.empty(size), 0.0
    for at in range(size):
        later += steps[at]
        product[at] = later + sums[at] - sums[low[at]] + sums[wrapped[at]] - degree[at] * x[at]
    return product


@kernel
def _top_ritz(diagonal: np.ndarray, beside: np.ndarray, steps: int) -> tuple[float, float]:
    """The largest eigenvalue of the Lanczos matrix, by bisection, and a bound on its error."""
    below = diagonal[:steps].max()
    above = below + 2 * beside[: steps + 1].max()
    while above - below > 1e-15 * max(abs(above), abs(below)):
        middle, pivot = (below + above) / 2, 1.0
        for at in range(steps):
            pivot = middle - diagonal[at] - beside[at] ** 2 / pivot
            if pivot <= 0:
                break
        if pivot > 0:
            above = middle
        else:
            below = middle
    entry, after, norm = 1.0, 0.0, 1.0
    for at in range(steps - 1, 0, -1):
        entry, after = ((below - diagonal[at]) * entry - beside[at + 1] * after) / beside[at], entry
        norm += entry * entry
        if norm > 1e100:
            break
    return below, beside[steps] / np.sqrt(norm)


@kernel
def lanczos_eigenvalue(points: np.ndarray, radius: int, length: int) -> float:
    """The eigenvalue of connected points, on a circle of that length or, if it is 0, on a line."""
    size = len(points)
    low, degree = np.empty(size, np.int64), np.empty(size)
    join_points(points, radius, low, degree)
    wrapped, rows, far = np.zeros(size, np.int64), np.zeros(size + 1, np.int64), 0
    for at in range(size):
        while length and far < low[at] and points[at] - points[far] >= length - radius:
            degree[far] += size - at
            far += 1
        wrapped[at] = far
        degree[at] += far
        rows[at + 1] = rows[at] + (at if far else at - low[at])
    if degree.min() == size - 1:
        return float(size)

    # The iteration finds the top of the spectrum of -L if the band is wide, else of inv(L - shift).
    wide = is_wide(size, rows[size])
    shift = -(degree.mean() ** 3) / size**2 / 10
    band, inverse_pivots = np.full(0 if wide else rows[size], -1.0), np.empty(size)
    if not wide:
        for at in range(size):
            if wrapped[at]:
                band[rows[at] + wrapped[at] : rows[at] + low[at]] = 0
        factor(0, size, rows, degree, shift, band, inverse_pivots, np.empty(size))

    index = np.arange(size)
    angle = np.pi * (2 if length else 1) * index / size
    vector = np.cos(angle) + np.sin(angle) * (length > 0) + np.sin(1.0 + index * index) / 10
    centre(0, size, vector)
    vector /= np.sqrt(dot(0, size, vector, vector))
    previous, product = np.zeros(size), np.empty(size)
    most = 4 * size + 20
    diagonal, beside = np.zeros(most), np.zeros(most + 1)
    top, check = 0.0, 4
    for step in range(1, most + 1):
        if wide:
            product = _multiply(low, wrapped, degree, vector)
        else:
            solve(0, size, rows, band, inverse_pivots, vector, product)
        diagonal[step - 1] = along = dot(0, size, product, vector)
        for at in range(size):
            product[at] -= along * vector[at] + beside[step - 1] * previous[at]
        centre(0, size, product)
        beside[step] = np.sqrt(dot(0, size, product, product))
        exhausted = beside[step] <= 1e-11 * abs(diagonal[0])
        if exhausted or step == check:
            top, error = _top_ritz(diagonal, beside, step)
            if exhausted or error < (1e-7 if wide else 1e-9) * abs(top):
                break
            check += 1 + step // 30
        for at in range(size):
            previous[at], vector[at] = vector[at], product[at] / beside[step]
    return -top if wide else 1 / top + shift
