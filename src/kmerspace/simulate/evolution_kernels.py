"""The evolution of one sequence along a tree.

Every site that ever exists has a column number. ``following`` links the columns in the order of
the true alignment, starting from column 0, which holds no site.
"""

import numpy as np
from numba.typed import List

from .._core.jit import kernel

# Indels of one time step cannot hit each other, so a step may touch only this share of the sites.
_MOST_TOUCHED = 0.01


@kernel
def _choose(random: np.random.Generator, cumulative: np.ndarray) -> int:
    value = random.random()
    return int(value > cumulative[0]) + int(value > cumulative[1]) + int(value > cumulative[2])


@kernel
def _new_column(
    random: np.random.Generator, following: list[int], speeds: list[float], left: int, shape: float
) -> int:
    following.append(following[left])
    following[left] = len(following) - 1
    speeds.append(random.gamma(shape, 1 / shape) if shape else 1.0)
    return following[left]


@kernel
def _indels(
    random: np.random.Generator, size: int, chance: float, mean_length: float
) -> list[tuple[int, int, int]]:
    """One step's events from left to right: the place, sites inserted there and sites deleted."""
    events = [(0, 0, 0)]
    if random.random() < chance * (mean_length - 1):  # A deletion that reaches in from the left.
        events[0] = (0, 0, min(random.geometric(1 / mean_length), size))
    place = events[0][2] + random.exponential() / (2 * chance)
    while place < size + 1:
        site, length = int(place), random.geometric(1 / mean_length)
        is_insertion = random.random() < 0.5
        events.append((site, length, 0) if is_insertion else (site, 0, min(length, size - site)))
        place += events[-1][2] + random.exponential() / (2 * chance)
    events.append((size, 0, 0))
    return events


@kernel
def evolve(
    random: np.random.Generator,
    parents: np.ndarray,
    lengths: np.ndarray,
    size: int,
    shares: np.ndarray,
    jumps: np.ndarray,
    pace: float,
    shape: float,
    indel_rate: float,
    indel_length: float,
) -> tuple[list[np.ndarray], list[np.ndarray], np.ndarray]:
    """The bases and columns of each node, given in preorder, and the links between columns."""
    following, speeds = [0], [0.0]
    bases, columns = np.empty(size, np.uint8), np.empty(size, np.int32)
    for site in range(size):
        bases[site] = _choose(random, shares)
        columns[site] = _new_column(random, following, speeds, site, shape)
    all_bases, all_columns = List([bases]), List([columns])
    for node in range(1, len(parents)):
        bases, columns = all_bases[parents[node]].copy(), all_columns[parents[node]]
        expected = lengths[node] * indel_rate
        steps = int(np.ceil(expected * indel_length / _MOST_TOUCHED))
        for _ in range(steps):
            events = _indels(random, len(bases), expected / steps, indel_length)
            total = len(bases) + sum([added - removed for _, added, removed in events])
            new_bases, new_columns = np.empty(total, np.uint8), np.empty(total, np.int32)
            read = written = 0
            for site, added, removed in events:
                for old in range(read, site):
                    new_bases[written], new_columns[written] = bases[old], columns[old]
                    written += 1
                for _ in range(added):
                    left = new_columns[written - 1] if written else 0
                    new_bases[written] = _choose(random, shares)
                    new_columns[written] = _new_column(random, following, speeds, left, shape)
                    written += 1
                read = site + removed
            bases, columns = new_bases, new_columns
        # Inserted bases are at equilibrium, so substitutions may as well come after all indels.
        wait, time = random.exponential(), pace * lengths[node]
        for site in range(len(bases)):
            wait -= time * speeds[columns[site]]
            while wait < 0:
                bases[site] = _choose(random, jumps[bases[site]])
                wait += random.exponential()
        all_bases.append(bases)
        all_columns.append(columns)
    return all_bases, all_columns, np.array(following)


@kernel
def align(
    bases: list[np.ndarray],
    columns: list[np.ndarray],
    following: np.ndarray,
    tips: np.ndarray,
    gap: int,
) -> np.ndarray:
    """The tips' true alignment, without the columns that no tip has."""
    places = np.zeros(len(following), np.int64)
    for tip in tips:
        for column in columns[tip]:
            places[column] = 1
    link, width = following[0], 0
    while link:
        is_used = int(places[link])
        places[link] = width
        link, width = following[link], width + is_used
    rows = np.full((len(tips), width), gap, np.uint8)
    for row, tip in enumerate(tips):
        own = bases[tip]
        for site, number in enumerate(columns[tip]):
            rows[row, places[number]] = own[site]
    return rows
