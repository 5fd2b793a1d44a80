"""Translated search: seeds, a bit filter, ungapped extension, then one gapped alignment per target.

Scores are BLOSUM62's, with gaps at 11 + length.
"""

from typing import Any

import numpy as np
from Bio.Align import substitution_matrices
from llvmlite import ir
from numba import types, uint64
from numba.core import cgutils
from numba.extending import intrinsic

from .._core.jit import kernel
from .extension_kernels import ungapped
from .protein_kernels import AMINO_ACIDS, END, SHAPES, UNKNOWN, seeds_of


def _scores() -> np.ndarray:
    blosum = substitution_matrices.load("BLOSUM62")
    table = np.full((32, 32), -1, np.int32)
    table[:UNKNOWN, :UNKNOWN] = [[blosum[a][b] for b in AMINO_ACIDS] for a in AMINO_ACIDS]
    table[END] = table[:, END] = -1000
    return table


SCORES = _scores()

# A byte per residue, annealed so that the number of bits in which two differ follows BLOSUM62:
# 4.0 on average between unrelated residues, and 2.7 between aligned ones.
BITS = np.frombuffer(bytes.fromhex("2f1148c50e40c5db9ca2761176bc0f69fb9cbca2" + "e8e8"), np.uint8)
_WINDOW, _BEFORE, _MOST_BITS = 48, 20, 149

_LEAST_UNGAPPED = 45
_UNGAPPED_DROP, _GAPPED_DROP, _GAP_OPEN, _MOST_ROWS = 20, 45, 12, 300
_COST_OF_A_PIECE = 42
_MOST_PLACES, _AHEAD = 20_000, 3


@intrinsic
def _differing_bits(_context: Any, a: Any, i: Any, b: Any, j: Any) -> Any:
    """The Hamming distance of ``a[i : i + _WINDOW]`` and ``b[j : j + _WINDOW]``, bytes both."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        i64 = ir.IntType(64)
        words = ir.VectorType(i64, _WINDOW // 8)

        def load(which: int) -> Any:
            array = context.make_array(signature.args[which])(context, builder, arguments[which])
            place = builder.gep(array.data, [arguments[which + 1]])
            return builder.load(builder.bitcast(place, words.as_pointer()), align=1)

        def call(name: str, result: Any, value: Any) -> Any:
            kind, name = ir.FunctionType(result, [words]), f"llvm.{name}.v{words.count}i64"
            return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [value])

        return call("vector.reduce.add", i64, call("ctpop", words, builder.xor(load(0), load(2))))

    return types.int64(a, types.int64, b, types.int64), generate


@intrinsic
def _prefetch(_context: Any, array: Any, at: Any) -> Any:
    """Start to load an element of a contiguous array, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        place = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        i32 = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, i32, i32, i32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [place, i32(0), i32(3), i32(1)])
        return context.get_dummy_value()

    return types.none(array, types.int64), generate


@kernel
def ungapped_matches(
    query: np.ndarray, target: np.ndarray, bits: np.ndarray, starts: np.ndarray, places: np.ndarray
) -> np.ndarray:
    """Rows of (score, query start, target start, length)."""
    query_bits = BITS[query]
    found, count = np.empty((1024, 4), np.int64), 0
    # For recent diagonals, how far along the query each has been extended.
    diagonals, reached = np.zeros(2**14, np.int64), np.zeros(2**14, np.int64)
    seeds = [seeds_of(query, shape) for shape in range(len(SHAPES))]
    spans, passed = (
        np.empty((len(query), len(SHAPES), 2), np.uint32),
        np.empty(_MOST_PLACES * len(SHAPES), np.int64),
    )
    for shape in range(len(SHAPES)):  # In a loop of their own, these cache misses overlap.
        for q, seed in enumerate(seeds[shape]):
            spans[q, shape, 0] = starts[shape, uint64(max(seed, 0))]
            spans[q, shape, 1] = starts[shape, uint64(max(seed + 1, 0))]
    for q in range(len(query) - _AHEAD):
        kept = 0
        for shape in range(len(SHAPES)):
            for at in range(spans[q + _AHEAD, shape, 0], spans[q + _AHEAD, shape, 1], 16):
                _prefetch(places, shape * places.shape[1] + at)
            first, end = uint64(spans[q, shape, 0]), uint64(spans[q, shape, 1])
            for at in range(first, min(end, first + uint64(_MOST_PLACES))):
                _prefetch(bits, np.int64(places[shape, at]) - _BEFORE)
                _prefetch(bits, np.int64(places[shape, at]) - _BEFORE + _WINDOW - 1)
                passed[uint64(kept)] = places[shape, at]
                kept += 1
        seen, kept = kept, 0
        for at in range(uint64(seen)):
            passed[uint64(kept)] = t = passed[at]
            kept += _differing_bits(query_bits, q - _BEFORE, bits, t - _BEFORE) <= _MOST_BITS
        for at in range(kept):
            t = passed[at]
            slot = uint64((t - q) & (2**14 - 1))
            if diagonals[slot] == t - q and reached[slot] > q:
                continue
            right, after = ungapped(SCORES, _UNGAPPED_DROP, query, q, target, t, 1)
            left, before = ungapped(SCORES, _UNGAPPED_DROP, query, q - 1, target, t - 1, -1)
            diagonals[slot], reached[slot] = t - q, q + after + 1
            if left + right >= _LEAST_UNGAPPED:
                if count == len(found):
                    found = np.concatenate((found, np.empty_like(found)))
                found[count] = left + right, q - before, t - before, before + after
                count += 1
    return found[:count]


@kernel
def gapped(
    query: np.ndarray, q: int, target: np.ndarray, t: int, step: int, work: np.ndarray
) -> tuple[int, int, int]:
    """X-drop alignment from (q, t) in one direction: its score, and its length in each."""
    never = -(10**6)
    above, opened = work[0], work[1]
    width = 0
    while width < len(above) - 2 and target[uint64(t + width * step)] != END:
        width += 1
    low, high = 0, min(width, _GAPPED_DROP - _GAP_OPEN) + 1
    for column in range(high):
        above[column], opened[column] = (-_GAP_OPEN - column + 1) * (column > 0), never
    best = best_row = best_column = 0
    for row in range(1, _MOST_ROWS + 1):
        residue = query[uint64(q + (row - 1) * step)]
        if residue == END or low == high:
            break
        above[high], opened[high] = never, never
        high = min(high + 1, width + 1)
        diagonal = beside = top = never
        top_column = 0
        for column in range(low, high):
            at = uint64(column)
            down = max(opened[at] - 1, above[at] - _GAP_OPEN)
            score = max(diagonal + SCORES[residue, target[uint64(t + (column - 1) * step)]], down)
            diagonal, opened[at] = above[at], down
            above[at] = max(score, beside)
            beside = max(beside - 1, score - _GAP_OPEN)
            top_column = column if score > top else top_column
            top = max(top, score)
        if top > best:
            best, best_row, best_column = top, row, top_column
        while beside > best - _GAPPED_DROP and high <= width:
            above[high], opened[high] = beside, never
            beside, high = beside - 1, high + 1
        while low < high and above[uint64(low)] < best - _GAPPED_DROP:
            low += 1
        while low < high and above[uint64(high - 1)] < best - _GAPPED_DROP:
            high -= 1
    return best, best_row, best_column


@kernel
def _align(
    query: np.ndarray, target: np.ndarray, match: np.ndarray, work: np.ndarray
) -> tuple[int, ...]:
    """Extend a match with gaps: score, query start and end, target start and end."""
    score, q, t, length = match
    trim = min(length // 2, 40)  # The ends of an ungapped match are often wrong.
    total = 0
    for offset in range(trim, length - trim):
        total += SCORES[query[q + offset], target[t + offset]]
    left, q_left, t_left = gapped(query, q + trim - 1, target, t + trim - 1, -1, work)
    q_end, t_end = q + length - trim, t + length - trim
    right, q_right, t_right = gapped(query, q_end, target, t_end, 1, work)
    if left + total + right <= score:
        return score, q, q + length, t, t + length
    return (
        left + total + right,
        q + trim - q_left,
        q_end + q_right,
        t + trim - t_left,
        t_end + t_right,
    )


@kernel
def score_targets(
    query: np.ndarray, target: np.ndarray, owners: np.ndarray, matches: np.ndarray, with_gaps: bool
) -> np.ndarray:
    """Sum the matches of each target genome, which arrive by genome and then by falling score.

    The best may be aligned with gaps, and the others add what they newly cover of the query. Rows
    are (genome, total, residues covered, identical, compared, best score, query start, query end,
    target start, target end); the last five describe the best match.
    """
    rows, count = np.zeros((len(matches), 10), np.int64), -1
    covered = np.full(len(query), -1, np.int32)
    work = np.empty((2, _MOST_ROWS + 100), np.int32)
    for at in range(len(matches)):
        score, q, t, length = matches[at]
        genome = owners[at]
        is_best = at == 0 or genome != owners[at - 1]
        count += is_best
        if covered[q] == covered[q + length - 1] == genome:
            continue
        row, new, gain, same = rows[count], 0, 0, 0
        for offset in range(length):
            a, b = query[uint64(q + offset)], target[uint64(t + offset)]
            if covered[uint64(q + offset)] != genome and max(a, b) < UNKNOWN:
                new, gain, same = new + 1, gain + SCORES[a, b], same + (a == b)
        if is_best:
            row[5:] = (
                _align(query, target, matches[at], work)
                if with_gaps
                else (score, q, q + length, t, t + length)
            )
            row[:5] = genome, row[5], row[7] - row[6], same, new
            covered[row[6] : row[7]] = genome
        elif gain > _COST_OF_A_PIECE:
            row[1:5] = row[1] + gain - _COST_OF_A_PIECE, row[2] + new, row[3] + same, row[4] + new
            covered[q : q + length] = genome
    return rows[: count + 1]
