"""The smallest non-zero Laplacian eigenvalue of points joined within each radius.

It is the least algebraic connectivity among the graph's components. On a line each component is a
proper interval graph, whose Fiedler vector is monotone (Atkins, Boman and Hendrickson 1998). No
other eigenvector can be, since two monotone vectors with mean zero are never orthogonal. So
Rayleigh quotient iteration, started from the previous radius's vector, is certified by that shape.
"""

import numpy as np
from numba import uint64

from .._core.jit import kernel, vector_kernel
from .banded_kernels import centre, dot, energy, factor, join_points, lay_out_band, solve
from .lanczos_kernels import is_wide, lanczos_eigenvalue
from .window_kernels import contig_end

# The eigenvalue's relative error is about the square of this relative residual.
_RESIDUAL = 2e-6


@vector_kernel
def _rescale(first: int, end: int, source: np.ndarray, scale: float, target: np.ndarray) -> None:
    for at in range(uint64(first), uint64(end)):
        target[at] = source[at] * scale


@vector_kernel
def _variation(first: int, end: int, x: np.ndarray) -> float:
    total = 0.0
    for at in range(uint64(first), uint64(end - 1)):
        total += abs(x[at + uint64(1)] - x[at])
    return total


@kernel
def _start_vector(
    first: int, end: int, low: np.ndarray, degree: np.ndarray, x: np.ndarray
) -> float:
    """Fill x with a rising guess, and return a lower bound on the eigenvalue.

    With c edges across a cut, a monotone vector has at least the energy that it has on a path
    with those weights, whose eigenvalue is at least 1 / trace(pinv(L)).
    """
    size, cut, trace = end - first, 0.0, 0.0
    x[first] = 0.0
    for at in range(first, end - 1):
        cut += degree[at] - 2 * (at - low[at])
        slope = (at + 1.0 - first) * (end - 1 - at) / cut
        trace += slope
        x[at + 1] = x[at] + slope / np.sqrt(cut)
    return size / trace


@kernel
def _connectivity(
    first: int,
    end: int,
    best: float,
    floor: float,
    low: np.ndarray,
    degree: np.ndarray,
    rows: np.ndarray,
    band: np.ndarray,
    x: np.ndarray,
    z: np.ndarray,
    pivots: np.ndarray,
) -> float:
    """A component's eigenvalue, with its vector in x, or infinity if it exceeds ``best``."""
    centre(first, end, x)
    _rescale(first, end, x, 1 / np.sqrt(dot(first, end, x, x)), x)
    ceiling = energy(first, end, low, x)
    shift = min(ceiling * 0.9930517, best)
    while ceiling - floor > 1e-12 * ceiling:
        band[: rows[end]] = -1.0
        if factor(first, end, rows, degree, shift, band, pivots, z) <= 1:
            if shift >= best:
                return np.inf
            floor = shift
        else:
            ceiling = min(ceiling, shift)
        residual = np.inf
        while True:
            solve(first, end, rows, band, pivots, x, z)
            centre(first, end, z)
            inverse_square = 1 / dot(first, end, z, z)
            offset = dot(first, end, x, z) * inverse_square
            _rescale(first, end, z, np.sqrt(inverse_square), x)
            before, residual = residual, np.sqrt(max(inverse_square - offset * offset, 0.0))
            converged = residual < _RESIDUAL * (shift + offset)
            if converged or not residual < 0.2 * before:
                break
        if converged and _variation(first, end, x) < 1.001 * abs(x[end - 1] - x[first]):
            return energy(first, end, low, x)
        ceiling = min(ceiling, (shift + offset) * 1.000001)
        shift += offset - 0.1370713 * residual
        if not floor < shift < ceiling - 1e-4 * (ceiling - floor):
            shift = floor + 0.5183077 * (ceiling - floor)
            _start_vector(first, end, low, degree, x)
            centre(first, end, x)
            _rescale(first, end, x, 1 / np.sqrt(dot(first, end, x, x)), x)
    return ceiling


@kernel
def _line_curve(points: np.ndarray, reach: np.ndarray, curve: np.ndarray) -> None:
    """Lower ``curve`` to the eigenvalue of these points at each radius."""
    size = len(points)
    low, rows = np.empty(size + 1, np.int64), np.empty(size + 1, np.int64)
    degree, x, z, pivots = np.empty(size), np.empty(size), np.empty(size), np.empty(size)
    starts = np.empty(size + 1, np.int64)
    warm_until = np.zeros(size, np.int64)  # Where the component ends whose vector is in x.
    band = np.empty(16 * size)
    edges, best = 0, np.inf
    for at, radius in enumerate(reach):
        join_points(points, radius, low, degree)
        count, longest, before, edges = 0, 0, edges, 0
        for point in range(size):
            starts[count] = point
            count += low[point] == point
            edges += point - low[point]
        starts[count] = size
        if edges > before:
            best = np.inf
            for part in range(count):
                if starts[part + 1] - starts[part] > starts[longest + 1] - starts[longest]:
                    longest = part
            for turn in range(count):
                part = longest if turn == 0 else (0 if turn == longest else turn)
                first, end = starts[part], starts[part + 1]
                members = end - first
                if members == 1 or best * members**2 < 8:  # A path has the least eigenvalue.
                    continue
                if low[end - 1] == first:
                    best = min(best, members)
                    continue
                floor = 0.0
                if turn or warm_until[first] != end:
                    is_warm = warm_until[first] == end
                    floor = _start_vector(first, end, low, degree, z if is_warm else x)
                    if floor >= best:
                        continue
                entries = lay_out_band(first, end, low, rows)
                if is_wide(members, entries):
                    best = min(best, lanczos_eigenvalue(points[first:end], radius, 0))
                    warm_until[first] = 0
                    continue
                if entries > len(band):
                    band = np.empty(2 * entries)
                found = _connectivity(
                    first, end, best, floor, low, degree, rows, band, x, z, pivots
                )
                warm_until[first] = end
                best = min(best, found)
        curve[at] = min(curve[at], best)


@kernel
def eigenvalue_curve(
    points: np.ndarray, bounds: np.ndarray, reach: np.ndarray, circular: bool
) -> np.ndarray:
    """The curve of one k-mer's positions over all contigs; 0 where the graph has no edge."""
    curve = np.full(len(reach), np.inf)
    first = 0
    while first < len(points):
        end, length = contig_end(points, first, bounds)
        part, lines = points[first:end].astype(np.int64), len(reach)
        if circular:
            # Below its longest gap, a circle is the line that results from cutting there.
            gaps = np.diff(np.append(part, part[0] + length))
            cut = gaps.argmax() + 1
            part = np.concatenate((part[cut:], part[:cut] + length))
            lines = np.searchsorted(reach, gaps.max()) if len(part) > 1 else lines
            for at in range(lines, len(reach)):
                curve[at] = min(curve[at], lanczos_eigenvalue(part, reach[at], length))
        if len(part) > 1:
            _line_curve(part, reach[:lines], curve)
        first = end
    curve[np.isinf(curve)] = 0
    return curve


@kernel
def eigenvalue_curves(
    positions: np.ndarray, starts: np.ndarray, bounds: np.ndarray, reach: np.ndarray, circular: bool
) -> np.ndarray:
    curves = np.empty((len(starts) - 1, len(reach)))
    for kmer in range(len(curves)):
        curves[kmer] = eigenvalue_curve(
            positions[starts[kmer] : starts[kmer + 1]], bounds, reach, circular
        )
    return curves
