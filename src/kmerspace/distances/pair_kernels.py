"""Distances between every row of one array and every row of another.

All are computed from differences, so equal rows are at exactly 0.
"""

import numpy as np

from .._core.jit import kernel, vector_kernel


@vector_kernel
def euclidean(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    distances = np.empty((len(a), len(b)))
    last = len(b) - 1
    for j in range(0, len(b), 4):  # Four rows of b for each pass over a row of a.
        j1, j2, j3 = min(j + 1, last), min(j + 2, last), min(j + 3, last)
        for i in range(len(a)):
            s0, s1, s2, s3 = 0.0, 0.0, 0.0, 0.0
            for at in range(a.shape[1]):
                s0 += (a[i, at] - b[j, at]) ** 2
                s1 += (a[i, at] - b[j1, at]) ** 2
                s2 += (a[i, at] - b[j2, at]) ** 2
                s3 += (a[i, at] - b[j3, at]) ** 2
            distances[i, j], distances[i, j1], distances[i, j2], distances[i, j3] = s0, s1, s2, s3
    return np.sqrt(distances)


@vector_kernel
def kullback_leibler(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The mean of both directions. Each row holds frequencies, then their logarithms."""
    distances = np.empty((len(a), len(b)))
    for j in range(len(b)):
        for i in range(len(a)):
            total = 0.0
            for at in range(a.shape[2]):
                total += (a[i, 0, at] - b[j, 0, at]) * (a[i, 1, at] - b[j, 1, at])
            distances[i, j] = total / 2
    return distances


@vector_kernel
def _log2(x: float) -> float:
    """log2 of a positive number to 1e-15, in arithmetic that vectorizes, as libm's does not."""
    bits = np.float64(x).view(np.int64)
    exponent = (bits - 0x3FE6A09E667F3BCD) >> 52  # Leaves a mantissa within a factor sqrt(2) of 1.
    mantissa = np.int64(bits - (exponent << 52)).view(np.float64)
    t = (mantissa - 1) / (mantissa + 1)
    u = t * t
    series = 1 / 9 + u * (1 / 11 + u * (1 / 13 + u * (1 / 15 + u / 17)))
    series = 1 + u * (1 / 3 + u * (1 / 5 + u * (1 / 7 + u * series)))
    return np.int32(exponent) + 2.8853900817779268 * t * series


@vector_kernel
def jensen_shannon(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """In bits. Each row holds frequencies, then their log2 (0 for a frequency of 0)."""
    distances = np.empty((len(a), len(b)))
    for j in range(len(b)):
        for i in range(len(a)):
            total = 0.0
            for at in range(a.shape[2]):
                p, q = a[i, 0, at], b[j, 0, at]
                middle = _log2((p + q) / 2)
                total += (p * (a[i, 1, at] - middle) + q * (b[j, 1, at] - middle)) * (p != q)
            distances[i, j] = max(total / 2, 0.0)
    return distances


@kernel
def keep_nearest(
    matrix: np.ndarray, offset: int, positions: np.ndarray, distances: np.ndarray
) -> None:
    """Merge each row of a matrix into that row's ascending list. Earlier entries win ties."""
    last = distances.shape[1] - 1
    for row in range(len(matrix)):
        for column in range(matrix.shape[1]):
            value = matrix[row, column]
            if value < distances[row, last]:
                at = last
                while at and distances[row, at - 1] > value:
                    distances[row, at], positions[row, at] = (
                        distances[row, at - 1],
                        positions[row, at - 1],
                    )
                    at -= 1
                distances[row, at], positions[row, at] = value, offset + column
