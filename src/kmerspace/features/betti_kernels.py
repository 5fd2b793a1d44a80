"""Betti-0 and neighbour counts of points on a line or a circle.

``reach`` holds the radii as ascending whole numbers: points that far apart, or less, are joined.
"""

import numpy as np
from numba import uint64

from .._core.jit import kernel
from .window_kernels import contig_end, kmer_positions


@kernel
def _gap_bins(reach: np.ndarray, longest: int) -> np.ndarray:
    """For each gap, how many radii it exceeds. The last entry serves all longer gaps."""
    bins = np.full(min(reach[-1], longest) + 2, len(reach), np.uint16)
    start = 0
    for at, radius in enumerate(reach):
        end = min(radius, longest) + 1
        bins[start:end] = at
        start = end
    return bins


@kernel
def _curves_from_histogram(histogram: np.ndarray) -> np.ndarray:
    kmers, radii = histogram.shape[0], histogram.shape[1] - 1
    curves = np.empty((kmers, radii), np.int32)
    for kmer in range(kmers):
        total = 0
        for at in range(radii):
            total += histogram[kmer, uint64(radii - at)]
            curves[kmer, uint64(radii - at - 1)] = total
    return curves


@kernel
def linear_betti(codes: np.ndarray, bounds: np.ndarray, k: int, reach: np.ndarray) -> np.ndarray:
    """Count the gaps longer than each radius; a contig's first point follows an endless gap."""
    bins = _gap_bins(reach, len(codes))
    endless = len(bins) - 1
    histogram = np.zeros((4**k, len(reach) + 1), np.int32)
    previous = np.zeros(4**k, np.int64)
    place, mask = 0, uint64(4**k - 1)
    for start, end in bounds:
        place += endless
        word, run = uint64(0), 0
        for base in codes[start:end]:
            place += 1
            if base > 3:
                run = 0
                continue
            run += 1
            word = (word << uint64(2) | uint64(base)) & mask
            if run >= k:
                histogram[word, bins[uint64(min(place - previous[word], endless))]] += 1
                previous[word] = place
    return _curves_from_histogram(histogram)


@kernel
def circular_betti(codes: np.ndarray, bounds: np.ndarray, k: int, reach: np.ndarray) -> np.ndarray:
    """A circle has the components of the line that results from cutting its longest gap."""
    bins = _gap_bins(reach, len(codes))
    endless = len(bins) - 1
    histogram = np.zeros((4**k, len(reach) + 1), np.int32)
    positions, starts = kmer_positions(codes, bounds, k, True)
    for kmer in range(4**k):
        points = positions[starts[kmer] : starts[kmer + 1]]
        first = 0
        while first < len(points):
            end, length = contig_end(points, first, bounds)
            longest = length - points[end - 1] + points[first]
            for at in range(first + 1, end):
                gap = points[at] - points[at - 1]
                histogram[kmer, bins[min(gap, longest, endless)]] += 1
                longest = max(longest, gap)
            histogram[kmer, -1] += 1
            first = end
    return _curves_from_histogram(histogram)


@kernel
def mean_neighbours(
    points: np.ndarray, bounds: np.ndarray, reach: np.ndarray, circular: bool
) -> np.ndarray:
    """The mean number of other points within each radius of a point."""
    pairs = np.zeros(len(reach))
    first = 0
    while first < len(points):
        end, length = contig_end(points, first, bounds)
        for at, radius in enumerate(reach):
            # Around the origin, a pair is joined if it is at least this far apart on the line.
            around = max(length - radius, radius + 1)
            near, far = first, first
            for point in range(first, end):
                while points[point] - points[near] > radius:
                    near += 1
                while circular and points[point] - points[far] >= around:
                    far += 1
                pairs[at] += point - near + far - first
        first = end
    return 2 * pairs / max(len(points), 1)
