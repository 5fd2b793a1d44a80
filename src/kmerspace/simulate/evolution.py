"""Sequences that evolve along a tree, by substitutions, insertions and deletions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from skbio import TreeNode

from .._core import limits
from .._core.errors import InputError
from .._core.numbers import check_number
from ..sequences import alphabet
from ..sequences.loci import Loci
from ..trees.newick import parse_newick, tip_names


class _Process:
    """A checked tree and model, as the arrays that the kernel takes."""

    def __init__(
        self,
        tree: TreeNode | str,
        length: int,
        *,
        indel_rate: float = 0,
        indel_length: float = 12,
        gamma_shape: float | None = None,
        frequencies: Sequence[float] = (0.2, 0.3, 0.3, 0.2),
        rates: Sequence[float] = (2, 1, 3, 1, 1, 1),
        aligned: bool = False,
    ) -> None:
        tree = parse_newick(tree) if isinstance(tree, str) else tree
        self.names, self.aligned = tip_names(tree), aligned
        nodes = list(tree.preorder())
        places = {id(node): at for at, node in enumerate(nodes)}
        self.tips = np.array([places[id(tip)] for tip in tree.tips(include_self=True)])
        parents = np.array([0] + [places[id(node.parent)] for node in nodes[1:]])
        lengths = [0.0] + [check_number("A branch length", n.length, 0, 100) for n in nodes[1:]]
        length = limits.check_integer("length", length, 1, limits.MAX_GENOME_BASES // 4)
        indel_rate = check_number("indel_rate", indel_rate, 0, 10)
        indel_length = check_number("indel_length", indel_length, 1, 10_000)
        shape = 0.0 if gamma_shape is None else check_number("gamma_shape", gamma_shape, 0.01)
        columns = length * (1 + sum(lengths) * indel_rate * indel_length)
        size = 5 * length * len(nodes) + columns * (32 + aligned * len(self.tips))
        limits.require_memory(size, "The simulation", "Take shorter sequences or fewer tips.")
        model = _jump_chain(frequencies, rates)
        self.arguments = (
            parents,
            np.array(lengths),
            length,
            *model,
            shape,
            indel_rate,
            indel_length,
        )

    def draw(self, *seed: int) -> dict[str, np.ndarray]:
        from .evolution_kernels import align, evolve

        random = np.random.default_rng([limits.check_integer("seed", one, 0) for one in seed])
        bases, columns, following = evolve(random, *self.arguments)
        if self.aligned:
            rows = align(bases, columns, following, self.tips, alphabet.GAP)
        else:
            rows = [bases[tip] for tip in self.tips]
        return dict(zip(self.names, rows, strict=True))


def _jump_chain(
    frequencies: Sequence[float], rates: Sequence[float]
) -> tuple[np.ndarray, np.ndarray, float]:
    """GTR by uniformization: cumulative frequencies and jump chances, and the rate of jumps."""
    if len(frequencies) != 4 or len(rates) != 6:
        raise InputError("Give 4 frequencies (A, C, G, T) and 6 rates (AC, AG, AT, CG, CT, GT).")
    shares = np.array([check_number("A frequency", value, 1e-9) for value in frequencies])
    shares /= shares.sum()
    flow = np.zeros((4, 4))
    flow[np.triu_indices(4, 1)] = [check_number("A rate", value, 1e-9) for value in rates]
    flow = (flow + flow.T) * shares
    flow /= shares @ flow.sum(axis=1)
    pace = flow.sum(axis=1).max()
    jumps = flow / pace + np.diag(1 - flow.sum(axis=1) / pace)
    return shares.cumsum(), jumps.cumsum(axis=1), float(pace)


def sequences(
    tree: TreeNode | str,
    length: int,
    *,
    indel_rate: float = 0,
    gamma_shape: float | None = None,
    aligned: bool = False,
    seed: int = 0,
    **model: Any,
) -> dict[str, str]:
    """Evolve a random root of ``length`` bases along a tree, and return the tips' sequences.

    Parameters
    ----------
    tree
        A tree or Newick text, with branch lengths in substitutions per site.
    indel_rate
        Insertions per substitution, and as many deletions. Their lengths are geometric.
    gamma_shape
        Gives each site a gamma-distributed substitution rate of mean 1.
    aligned
        Return the true alignment. Without its gaps, it is what the same seed gives otherwise.
    model
        ``indel_length``, the mean (12); GTR's ``frequencies`` of A, C, G and T (0.2, 0.3, 0.3,
        0.2) and ``rates`` of AC, AG, AT, CG, CT and GT (2, 1, 3, 1, 1, 1). These defaults are the
        TopicContml paper's.

    Examples
    --------
    >>> tips = sequences("(a:0,b:0,c:1);", 20)
    >>> tips["a"] == tips["b"] != tips["c"]
    True
    """
    process = _Process(
        tree, length, indel_rate=indel_rate, gamma_shape=gamma_shape, aligned=aligned, **model
    )
    return {name: alphabet.decode(codes) for name, codes in process.draw(seed).items()}


def loci(
    tree: TreeNode | str, count: int, length: int = 1000, *, seed: int = 0, **options: Any
) -> Loci:
    """Independent loci on one tree, with the options of ``sequences``.

    A larger ``count`` adds loci to those of a smaller one.
    """
    process = _Process(tree, length, **options)
    count = limits.check_integer("count", count, 1)
    size = count * len(process.tips) * (length + 200)
    limits.require_memory(size, f"{count:,} loci", "Take fewer or shorter loci.")
    draws = (process.draw(seed, at) for at in range(count))
    members = ({name: [codes] for name, codes in tips.items()} for tips in draws)
    return Loci(members, (f"locus{at + 1}" for at in range(count)))
