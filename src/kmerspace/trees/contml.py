"""Restricted maximum likelihood trees from frequencies (Felsenstein 1973, 1981)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components
from skbio import TreeNode

from .._core import limits
from .._core.errors import InputError, some, warn
from .._core.parallel import run_tasks
from ..sequences.genomes import repeated
from .frequency_space import Shares, complete, embed, mean_squares

Found = tuple[float, np.ndarray, np.ndarray]
"""The cost, mates and lengths of a tree; see ``contml_kernels``."""

_IDENTICAL = 1e-12
"""Taxa are one if their squared distance is below this share of the mean."""


@dataclass(frozen=True, eq=False)
class ContmlResult:
    tree: TreeNode
    """Unrooted. Lengths are variances per degree of freedom, as PHYLIP's are."""
    log_likelihood: float
    identical: list[list[str]]
    """Groups of taxa with the same frequencies. Each counts once in the likelihood."""


def contml(
    frequencies: Iterable[pd.DataFrame] | Mapping[str, pd.DataFrame],
    seed: int = 0,
    *,
    starts: int | None = None,
    n_jobs: int | None = None,
) -> ContmlResult:
    """The tree on which Brownian motion best explains the frequencies, as in PHYLIP's Contml.

    With Z the transformed frequencies less one taxon's, and V the tree's covariance from there,
    ``lnL = -df/2 logdet(V) - trace(inv(V) Z Z')/2``. The data enter only through ``Z Z'``, so the
    search does not depend on the number of loci. A round of it costs O(taxa**3).

    Parameters
    ----------
    frequencies
        One table of taxa by alleles per locus, whose rows sum to 1. A table may lack taxa, or hold
        NaN for them: each pair's distance then comes from the loci that it shares, and the
        likelihood is an approximation.
    starts
        Searches from random orders of addition. The default falls from 24 to 1 as taxa increase.

    Examples
    --------
    >>> shares = pd.Series({"a": 0.1, "b": 0.15, "c": 0.8, "d": 0.9})
    >>> tree = contml([pd.DataFrame({"x": shares, "y": 1 - shares})]).tree
    >>> bool(tree.find("a").distance(tree.find("b")) < tree.find("a").distance(tree.find("c")))
    True
    """
    if isinstance(frequencies, pd.DataFrame) or not isinstance(frequencies, Iterable):
        raise InputError("Expected a list of tables, one of taxa by alleles for each locus.")
    named = frequencies.items() if isinstance(frequencies, Mapping) else enumerate(frequencies)
    loci = [_checked(name, table) for name, table in named]
    return fit_tree(loci, seed, starts, n_jobs)


def _checked(name: object, table: pd.DataFrame) -> Shares:
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"Locus {name!r}: expected a DataFrame, got {type(table).__name__}.")
    try:
        values = table.to_numpy(float, na_value=np.nan)
    except (ValueError, TypeError):
        raise InputError(
            f"Locus {name!r}: cells must be numbers, with taxa in the index."
        ) from None
    if values.shape[1] < 2:
        raise InputError(f"Locus {name!r} needs two or more alleles, a column for each.")
    names = list(map(str, table.index.tolist()))
    if twice := repeated(names):
        raise InputError(f"Locus {name!r} has more than one row for {some(twice)}.")
    rows = sorted(np.flatnonzero(~np.isnan(values).all(axis=1)).tolist(), key=names.__getitem__)
    values = np.ascontiguousarray(values[rows])
    is_fine = (values >= 0).all(axis=1) & (abs(values.sum(axis=1) - 1) < 0.02)
    if len(bad := np.flatnonzero(~is_fine)):
        raise InputError(
            f"Locus {name!r}, taxon {names[rows[bad[0]]]!r}: frequencies must be 0 or more and sum "
            f"to 1, and they are {values[bad[0]].round(4).tolist()}."
        )
    return [names[row] for row in rows], values


def fit_tree(
    loci: Sequence[Shares],
    seed: int,
    starts: int | None,
    n_jobs: int | None,
    taxa: Sequence[str] = (),
) -> ContmlResult:
    """``contml`` on checked arrays. ``taxa`` is for replicates, which never warn or fail."""
    quiet = bool(taxa)
    taxa = taxa or sorted({taxon for names, _ in loci for taxon in names})
    squares, freedom = mean_squares(loci, taxa)
    squares = complete(squares, taxa, quiet=quiet)
    count, homes = connected_components(
        squares <= _IDENTICAL * squares.mean() + 1e-28, directed=False
    )
    groups = [[taxa[at] for at in np.flatnonzero(homes == home).tolist()] for home in range(count)]
    identical = [group for group in groups if len(group) > 1]
    if identical and not quiet:
        shown = some(" = ".join(group) for group in identical)
        warn(f"Taxa with the same frequencies are joined by branches of length 0: {shown}.")
    firsts = np.unique(homes, return_index=True)[1]
    squares = squares[firsts[:, None], firsts]
    starts = int(np.clip(30_000 // count**2, 1, 24)) if starts is None else starts
    limits.check_integer("starts", starts, 1)
    limits.check_integer("seed", seed, 0)
    if count == 1:
        return ContmlResult(_tip(groups[0], None), 0.0, identical)
    if count == 2:
        tree = TreeNode(children=[_tip(group, squares[0, 1] / 2) for group in groups])
        return ContmlResult(tree, -freedom / 2 * (np.log(squares[0, 1]) + 1), identical)
    points = embed(squares)
    tasks = [(points, (seed, start)) for start in range(starts)]
    # Starts often end in one tree, and only distinct ones get the costly, closer search.
    rough = {round(found[0], 5): found for found in run_tasks(_start, tasks, n_jobs, "Contml")}
    closer = [(points, *found[1:]) for found in rough.values()]
    finished = run_tasks(_finish, closer, n_jobs, "Contml")
    cost, mates, lengths = min(finished, key=lambda found: round(found[0], 9))
    return ContmlResult(_as_tree(mates, lengths, groups), -freedom / 2 * cost, identical)


def _messages(points: np.ndarray) -> np.ndarray:
    count, width = points.shape
    # Whole vectors are faster than a remainder loop, so coordinates of 0 fill them up.
    messages = np.zeros((6 * count - 6, -(-width // 16) * 16 + 2))
    messages[: 3 * count : 3, :width] = points
    # A trace of variance at each tip keeps every contrast's variance above 0.
    messages[: 3 * count : 3, -2] = 1e-3 * _IDENTICAL * (points**2).sum() / count
    return messages


def _climb(mates: np.ndarray, lengths: np.ndarray, messages: np.ndarray, tries: int) -> Found:
    from .contml_kernels import regraft, smooth

    cost, gain = smooth(mates, lengths, messages, 100, 1e-7, np.inf), np.inf
    while gain > 1e-6:
        before, cost = cost, regraft(mates, lengths, messages, tries)
        gain = before - cost
    return smooth(mates, lengths, messages, 2000, 1e-12, np.inf), mates, lengths


def _start(points: np.ndarray, seed: tuple[int, int]) -> Found:
    from .contml_kernels import add_tips

    order = np.r_[0, 1 + np.random.default_rng(seed).permutation(len(points) - 1)]
    messages = _messages(points)
    mates, lengths = add_tips(messages, order)
    return _climb(mates, lengths, messages, 0)


def _finish(points: np.ndarray, mates: np.ndarray, lengths: np.ndarray) -> Found:
    return _climb(mates.copy(), lengths.copy(), _messages(points), 3)


def _tip(group: list[str], length: float | None) -> TreeNode:
    if len(group) == 1:
        return TreeNode(group[0], length)
    return TreeNode(None, length, children=[TreeNode(name, 0.0) for name in group])


def _as_tree(mates: np.ndarray, lengths: np.ndarray, groups: list[list[str]]) -> TreeNode:
    """Hang the tree from the first tip's neighbour, with children ordered by their first tips."""
    order = [int(mates[half]) for half in range(mates[0] // 3 * 3, mates[0] // 3 * 3 + 3)]
    tops, below = list(order), {}
    for half in order:
        if half // 3 >= len(groups):
            below[half] = [int(mates[half // 3 * 3 + (half + step) % 3]) for step in (1, 2)]
            order += below[half]
    built: dict[int, tuple[int, TreeNode]] = {}

    def parent(halves: list[int], length: float | None) -> tuple[int, TreeNode]:
        children = sorted(built[half] for half in halves)
        return children[0][0], TreeNode(None, length, children=[node for _, node in children])

    for half in reversed(order):
        length = float(lengths[half])
        is_inner = half in below
        built[half] = (
            parent(below[half], length) if is_inner else (half, _tip(groups[half // 3], length))
        )
    return parent(tops, None)[1]
