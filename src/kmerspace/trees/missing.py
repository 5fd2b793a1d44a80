"""Filling in the distances that could not be measured, so that a tree can be built."""

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform


def linked_groups(distances: np.ndarray) -> np.ndarray:
    """A number per sequence, shared by those that a chain of measured pairs links."""
    return connected_components(squareform(np.isfinite(distances)), directed=False)[1]


def completed(distances: np.ndarray, random: np.random.Generator | None = None) -> np.ndarray:
    """The square form of condensed distances, with each NaN filled in.

    A pair takes the least, over chains of sequences that link it, of the chain's longest step.
    Unlinked pairs are put far apart; ``random`` shakes those, so that they lend no support.
    """
    matrix = squareform(distances)
    rows, columns = np.nonzero(np.triu(np.isnan(matrix)))
    if not len(rows):
        return matrix
    groups, far = linked_groups(distances), max(1.5 * np.nanmax(matrix), 1)
    shake = np.zeros((len(matrix),) * 2) if random is None else random.uniform(0, 0.2, matrix.shape)
    matrix[rows, columns] = far * (1 + (shake + shake.T)[groups[rows], groups[columns]])
    matrix[columns, rows] = matrix[rows, columns]
    is_linked = groups[rows] == groups[columns]
    rows, columns = rows[is_linked], columns[is_linked]
    for via in matrix if len(rows) else ():
        least = np.minimum(matrix[rows, columns], np.maximum(via[rows], via[columns]))
        matrix[rows, columns] = matrix[columns, rows] = least
    return matrix
