"""Homologous positions of two sequences: spaced seeds, grown in both directions.

Growth is ungapped while that pays, and crosses each break with a short X-drop alignment. The
target holds both strands, end to end. Both sequences begin and end with ``BREAK``. Scores are
log odds, in fifths of a nat.
"""

import numpy as np
from numba import uint64

from .._core.jit import kernel
from ..sequences.alphabet import BREAK
from .extension_kernels import ungapped

_OPEN, _EXTEND = 28, 1
_UNGAPPED_DROP, _BACK_UP, _ENOUGH_GAIN = 30, 12, 100
_MOST_ROWS, _MOST_COLUMNS = 400, 500
_MOST_COPIES, _LEAST_RUN = 8, 45


@kernel
def spaced_seeds(codes: np.ndarray, weight: int, one_in: int) -> np.ndarray:
    """Hash << 32 | position for a sample of seeds. They skip every third base, as codons vary."""
    span, pattern = 0, uint64(0)
    for _ in range(weight):
        span += span % 3 == 2
        pattern |= uint64(3) << uint64(2 * span)
        span += 1
    seeds, count = np.empty(len(codes) + 1, np.uint64), 0
    word, run, most = uint64(0), 0, uint64(2**32 // one_in)
    for at, base in enumerate(codes):
        run = run + 1 if base < 4 else 0
        word = word << uint64(2) | uint64(base & 3)
        key = (word & pattern) * uint64(0x9E3779B97F4A7C15) >> uint64(32)
        seeds[uint64(count)] = key << uint64(32) | uint64(at - span // 2)
        count += (run >= span) & (key < most)
    return seeds[:count]


@kernel
def shared_seeds(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Position in a << 32 | position in b, for sorted seeds that have few copies."""
    pairs, count = np.empty(len(a) + 64, np.uint64), 0
    i = j = 0
    shift, low = uint64(32), uint64(2**32 - 1)
    while i < len(a) and j < len(b):
        x, y = a[uint64(i)] >> shift, b[uint64(j)] >> shift
        if x != y:
            i, j = i + (x < y), j + (y < x)
            continue
        i_end, j_end = i + 1, j + 1
        while i_end < len(a) and a[i_end] >> shift == x:
            i_end += 1
        while j_end < len(b) and b[j_end] >> shift == x:
            j_end += 1
        if max(i_end - i, j_end - j) <= _MOST_COPIES:
            if count + _MOST_COPIES**2 > len(pairs):
                pairs = np.concatenate((pairs, np.empty_like(pairs)))
            for one in range(i, i_end):
                for other in range(j, j_end):
                    pairs[count] = a[one] << shift | b[other] & low
                    count += 1
        i, j = i_end, j_end
    return pairs[:count]


@kernel
def anchors(
    scores: np.ndarray, a: np.ndarray, b: np.ndarray, pairs: np.ndarray, least: int
) -> np.ndarray:
    """Rows of (score, middle in a, middle in b) for ungapped matches; ``pairs`` is sorted."""
    found, count = np.empty((len(pairs), 3), np.int32), 0
    diagonals, reached = np.zeros(2**12, np.int64), np.zeros(2**12, np.int64)
    for pair in pairs:
        i, j = np.int64(pair >> uint64(32)), np.int64(pair & uint64(2**32 - 1))
        slot = uint64((j - i) & (2**12 - 1))
        if diagonals[slot] == j - i and reached[slot] > i:
            continue
        (right, after), (left, before) = (
            ungapped(scores, _UNGAPPED_DROP, a, i, b, j, 1),
            ungapped(scores, _UNGAPPED_DROP, a, i - 1, b, j - 1, -1),
        )
        diagonals[slot], reached[slot] = j - i, i + after
        if left + right >= least:
            middle = (after - before) // 2
            found[count] = left + right, i + middle, j + middle
            count += 1
    return found[:count]


@kernel
def _cross(
    scores: np.ndarray,
    a: np.ndarray,
    i: int,
    b: np.ndarray,
    j: int,
    step: int,
    drop: int,
    work: np.ndarray,
    moves: np.ndarray,
) -> tuple[int, int, int]:
    """X-drop alignment from (i, j) until it is past a break: its score, rows and columns.

    A move's bits 0 and 1 say that a cell's best path ends in a gap down or across, and bits 2 and 3
    that those gaps were open already.
    """
    never = -(10**6)
    above, opened = work[0], work[1]
    width = 0
    while width < _MOST_COLUMNS - 2 and b[uint64(j + width * step)] != BREAK:
        width += 1
    low, high = 0, min(width, (drop - _OPEN) // _EXTEND) + 1
    for column in range(high):
        above[column], opened[column] = (_EXTEND - _OPEN - _EXTEND * column) * (column > 0), never
    best = best_row = best_column = 0
    for row in range(1, _MOST_ROWS):
        base = a[uint64(i + (row - 1) * step)]
        if base == BREAK or low == high or best > _ENOUGH_GAIN + scores[0, 0] * _BACK_UP:
            break
        above[high], opened[high] = never, never
        high = min(high + 1, width + 1)
        diagonal = beside = top = never
        top_column, is_longer = 0, False
        for column in range(low, high):
            at = uint64(column)
            go_on, start = opened[at] - _EXTEND, above[at] - _OPEN
            down, match = (
                max(go_on, start),
                diagonal + scores[base, b[uint64(j + (column - 1) * step)]],
            )
            score = max(match, down)
            moves[row, at] = (
                (down > match) + 2 * (beside > score) + 4 * (go_on > start) + 8 * is_longer
            )
            diagonal, opened[at] = above[at], down
            above[at] = max(score, beside)
            is_longer = beside - _EXTEND > score - _OPEN
            beside = max(beside - _EXTEND, score - _OPEN)
            top_column = column if score > top else top_column
            top = max(top, score)
        if top > best:
            best, best_row, best_column = top, row, top_column
        while beside > best - drop and high <= width:
            above[high], opened[high], moves[row, high] = beside, never, 2 + 8 * is_longer
            beside, high, is_longer = beside - _EXTEND, high + 1, True
        while low < high and above[uint64(low)] < best - drop:
            low += 1
        while low < high and above[uint64(high - 1)] < best - drop:
            high -= 1
    return best, best_row, best_column


@kernel
def _grow(
    scores: np.ndarray, a: np.ndarray, i: int, b: np.ndarray, j: int, step: int, drop: int,
    partner: np.ndarray, work: np.ndarray, moves: np.ndarray,
) -> tuple[int, int]:  # fmt: skip
    """Pair positions from (i, j) in one direction. Returns the score, and where it ends in a."""
    total = 0
    while True:
        length = max(ungapped(scores, _UNGAPPED_DROP, a, i, b, j, step)[1] - _BACK_UP, 0)
        for _ in range(length):
            partner[uint64(i)] = j
            total += scores[a[uint64(i)], b[uint64(j)]]
            i, j = i + step, j + step
        gain, rows, columns = _cross(scores, a, i, b, j, step, drop, work, moves)
        row, column, gap = rows, columns, 0
        while row and column:
            move = moves[row, column]
            gap = gap if gap else (2 if move & 2 else move & 1)
            if gap == 0:
                partner[i + (row - 1) * step] = j + (column - 1) * step
                row, column = row - 1, column - 1
            elif gap == 1:
                row, gap = row - 1, 1 if move & 4 else 0
            else:
                column, gap = column - 1, 2 if move & 8 else 0
        total, i, j = total + gain, i + rows * step, j + columns * step
        if gain <= scores[0, 0] * _BACK_UP:
            return total, i


@kernel
def pair_positions(
    scores: np.ndarray, a: np.ndarray, b: np.ndarray, seeds: np.ndarray, least: int, drop: int
) -> np.ndarray:
    """For each position of a, its homologue in b, or 0. ``seeds`` are anchors, best first.

    Paired positions become ``BREAK`` in a and on both strands of b, so each is paired once.
    """
    partner = np.zeros(len(a), np.int32)
    work, moves = (
        np.empty((2, _MOST_COLUMNS), np.int32),
        np.empty((_MOST_ROWS, _MOST_COLUMNS), np.uint8),
    )
    tried = np.zeros(len(a), np.int32)
    for _, i, j in seeds:
        if a[i] == BREAK or b[j] == BREAK or tried[i] == j:
            continue
        right, end = _grow(scores, a, np.int64(i), b, np.int64(j), 1, drop, partner, work, moves)
        left, before = _grow(scores, a, i - 1, b, j - 1, -1, drop, partner, work, moves)
        for at in range(before + 1, end):
            if left + right < least:
                tried[at], partner[at] = partner[at], 0
            elif partner[at]:
                a[at] = b[partner[at]] = b[len(b) - 1 - partner[at]] = BREAK
    return partner


@kernel
def drop_doubtful(scores: np.ndarray, partner: np.ndarray, a: np.ndarray, b: np.ndarray) -> None:
    """Unpair the ends of each ungapped run, and all of a weak one: their homology is in doubt."""
    start = 0
    for end in range(1, len(partner)):
        if partner[start] and partner[end] == partner[end - 1] + 1:
            continue
        if partner[start]:
            score = 0
            for at in range(start, end):
                score += scores[a[uint64(at)], b[uint64(partner[at])]]
            partner[start] = partner[end - 1] = 0
            if score < _LEAST_RUN:
                partner[start:end] = 0
        start = end


@kernel
def inherit_columns(
    columns: np.ndarray, partner: np.ndarray, theirs: np.ndarray, used: np.ndarray, mark: int
) -> None:
    """Give positions the columns of their partners, each column once. The sign is the strand."""
    size = len(theirs)
    for at, place in enumerate(partner):
        if place and not columns[at]:
            column = theirs[place] if place < size else -theirs[2 * size - 1 - place]
            if column and used[abs(column)] != mark:
                columns[at], used[abs(column)] = column, mark
