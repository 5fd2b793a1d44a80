"""Extending a match between two sequences of any alphabet."""

import numpy as np
from numba import uint64

from .._core.jit import kernel


@kernel
def ungapped(
    scores: np.ndarray, drop: int, a: np.ndarray, i: int, b: np.ndarray, j: int, step: int
) -> tuple[int, int]:
    """The best score from (i, j) onwards in one direction, and its length.

    It stops ``drop`` below the best, so both sequences must end in a letter that scores lower.
    """
    best = length = score = taken = 0
    while score > best - drop:
        score += scores[a[uint64(i + taken * step)], b[uint64(j + taken * step)]]
        taken += 1
        length = taken if score > best else length
        best = max(best, score)
    return best, length
