"""Exact Euclidean distances between rows of counts.

Products of 16-bit integers are exact, where floats cancel on near-identical genomes, and
processors multiply and add four times as many of them per instruction as they do doubles.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen
from numba.extending import intrinsic

from .._core.jit import kernel, vector_kernel

# A 4 x 4 tile of sums needs the 32 vector registers of AVX-512; other processors have 16.
_IS_WIDE = "+avx512bw" in codegen.get_host_cpu_features()
_LANES, _ROWS, _COLUMNS = (32, 4, 4) if _IS_WIDE else (16, 4, 2)
_CHUNK = 4096


@intrinsic
def _tile(_context: Any, a: Any, b: Any, row: Any, column: Any, start: Any, steps: Any) -> Any:
    """Products of some rows of a with some rows of b, modulo 2**32, over ``steps`` vectors.

    This is portable LLVM, in the form that becomes one multiply-add instruction per vector. numba
    does not find that form from a plain loop. Rows past the end repeat the last one.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        i32, i64 = ir.IntType(32), ir.IntType(64)
        narrow, wide = ir.VectorType(ir.IntType(16), _LANES), ir.VectorType(i32, _LANES)
        half = ir.VectorType(i32, _LANES // 2)
        even, odd = (half([i32(at) for at in range(first, _LANES, 2)]) for first in (0, 1))

        def row_pointers(which: int, count: int) -> list[Any]:
            array = context.make_array(signature.args[which])(context, builder, arguments[which])
            height, width = cgutils.unpack_tuple(builder, array.shape)
            last, pointers = builder.sub(height, i64(1)), []
            for offset in range(count):
                at = builder.add(arguments[2 + which], i64(offset))
                at = builder.select(builder.icmp_signed("<", at, last), at, last)
                place = builder.add(builder.mul(at, width), arguments[4])
                pointers.append(builder.gep(array.data, [place]))
            return pointers

        def load(pointer: Any, step: Any) -> Any:
            place = builder.gep(pointer, [builder.mul(step, i64(_LANES))])
            vector = builder.load(builder.bitcast(place, narrow.as_pointer()), align=2)
            return builder.sext(vector, wide)

        left, right = row_pointers(0, _ROWS), row_pointers(1, _COLUMNS)
        sums = [cgutils.alloca_once_value(builder, half(None)) for _ in range(_ROWS * _COLUMNS)]
        with cgutils.for_range(builder, arguments[5]) as loop:
            xs, ys = ([load(pointer, loop.index) for pointer in side] for side in (left, right))
            for total, (x, y) in zip(sums, ((x, y) for x in xs for y in ys), strict=True):
                product = builder.mul(x, y)
                pairs = (builder.shuffle_vector(product, product, mask) for mask in (even, odd))
                builder.store(builder.add(builder.load(total), builder.add(*pairs)), total)
        reduce = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(i32, [half]), f"llvm.vector.reduce.add.v{half.count}i32"
        )
        totals = [builder.call(reduce, [builder.load(total)]) for total in sums]
        return context.make_tuple(builder, signature.return_type, totals)

    result = types.UniTuple(types.int32, _ROWS * _COLUMNS)
    return result(a, b, types.int64, types.int64, types.int64, types.int64), generate


@kernel
def gram(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """``a @ b.T`` modulo 2**32, for C-contiguous int16 rows."""
    products = np.zeros((len(b) + _COLUMNS, len(a) + _ROWS), np.int32)
    whole = a.shape[1] // _LANES * _LANES
    for start in range(0, whole, _CHUNK):
        steps = min(_CHUNK, whole - start) // _LANES
        for column in range(0, len(b), _COLUMNS):
            for row in range(0, len(a), _ROWS):
                tile = _tile(a, b, row, column, start, steps)
                for j in range(_COLUMNS):
                    for i in range(_ROWS):
                        products[np.uint64(column + j), np.uint64(row + i)] += tile[
                            i * _COLUMNS + j
                        ]
    for at in range(whole, a.shape[1]):
        entries = a[:, at].copy()
        for column in range(len(b)):
            entry = b[column, at]
            for row in range(len(a)):
                products[column, row] += entries[row] * entry
    return products[: len(b), : len(a)].T


@vector_kernel
def squared_norms(rows: np.ndarray) -> np.ndarray:
    norms = np.zeros(len(rows))
    for row in range(len(rows)):
        total = 0.0
        for at in range(rows.shape[1]):
            total += float(rows[row, at]) ** 2
        norms[row] = total
    return norms


@vector_kernel
def count_distances(
    a: np.ndarray, b: np.ndarray, a_norms: np.ndarray, b_norms: np.ndarray, products: np.ndarray
) -> np.ndarray:
    """Distances from ``products``, or from differences where those may have overflowed."""
    distances = np.empty((len(a), len(b)))
    for j in range(len(b)):
        for i in range(len(a)):
            if max(a_norms[i], b_norms[j]) < (2.0**31 if a.itemsize == 2 else 2.0**30):
                total = a_norms[i] + b_norms[j] - 2.0 * products[i, j]
            else:
                total = 0.0
                for at in range(a.shape[1]):
                    total += (float(a[i, at]) - float(b[j, at])) ** 2
            distances[i, j] = np.sqrt(total)
    return distances
