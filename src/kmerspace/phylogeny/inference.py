"""``infer_tree``: substitution distances, a minimum-evolution search and bootstrap support."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from skbio import DistanceMatrix, TreeNode

from .._core import limits
from .._core.cache import cached
from .._core.errors import InputError, some, warn
from .._core.parallel import chunks, run_tasks
from ..distances.substitutions import (
    Differences,
    block_rates,
    count_blocks,
    estimate_shape,
    tamura_nei,
)
from ..sequences.genomes import Genomes, GenomesLike, as_genomes
from ..sequences.loci import Loci, LociLike, as_loci
from ..trees.build import build_tree
from ..trees.consensus import add_support
from ..trees.lengths import mean_delta, set_balanced_lengths
from ..trees.missing import completed, linked_groups
from ..trees.newick import format_newick, parse_newick
from ..trees.rooting import root_tree
from .sites import genome_sites, locus_sites

MAX_TAXA = 5000


@dataclass(frozen=True, eq=False)
class InferredTree:
    tree: TreeNode
    """Rooted, with lengths in substitutions per site and ``support`` in percent."""
    distances: DistanceMatrix
    settings: dict[str, Any]
    """What was chosen from the data."""
    unplaced: list[str]
    """Sequences with no homology to the main group. Their long branches mean nothing."""


def infer_tree(
    genomes: GenomesLike | LociLike,
    seed: int = 0,
    *,
    outgroup: str | Iterable[str] | None = None,
    replicates: int = 100,
    n_jobs: int | None = None,
) -> InferredTree:
    """The compendium's most accurate tree, from unaligned genes, genomes, contigs or loci.

    Homologous sites are found from spaced seeds, on either strand and in any order. Distances are
    Tamura and Nei's, with the spread of rates over sites estimated from the data, and each locus
    scaled by its rate. The tree is a balanced minimum-evolution one. Support is the percentage of
    ``replicates`` bootstrap samples, of blocks of sites or of loci, whose tree has the split.

    The root is on the branch to ``outgroup`` or, without one, at the midpoint.
    """
    data = _as_data(genomes)
    given = data.taxa if isinstance(data, Loci) else data.ids
    if len(given) < 2:
        raise InputError(f"A tree needs two or more genomes, and there is only {some(given)}.")
    if len(given) > MAX_TAXA:
        raise InputError(
            f"infer_tree takes up to {MAX_TAXA:,} taxa, not {len(given):,}. Take a subset, or "
            "cluster them with distance_matrix and build_tree (infer=False in the notebook)."
        )
    limits.require_memory(400 * len(given) ** 2, f"A tree of {len(given):,} taxa", "Take fewer.")
    replicates, seed = (
        limits.check_integer("replicates", replicates, 0, 10_000),
        limits.check_integer("seed", seed, 0),
    )
    outgroup = [outgroup] if isinstance(outgroup, str) else list(outgroup or [])
    if unknown := set(outgroup) - set(given):
        raise InputError(f"The outgroup {some(sorted(unknown))} is not among {some(given)}.")
    names = sorted(given)
    data = data if isinstance(data, Loci) else data[names]
    measured, (best, *samples), settings = _estimate(data, names, replicates, seed, n_jobs)

    groups = linked_groups(measured)
    sizes = np.bincount(groups)
    unplaced = [
        n for n, g in zip(names, groups, strict=True) if g != sizes.argmax() or sizes[g] == 1
    ]
    if unplaced:
        warn(f"Too far from the others to place: {some(unplaced)}. Their branches mean nothing.")
    tree = parse_newick(best)
    tree = add_support(tree, map(parse_newick, samples)) if samples else tree
    for tip in tree.tips():
        tip.name = names[int(tip.name)]
    matrix = completed(measured)
    set_balanced_lengths(tree, matrix, names)
    distances = DistanceMatrix(matrix, names).filter(given)
    return InferredTree(root_tree(tree, outgroup), distances, settings, unplaced)


def _as_data(data: Any) -> Genomes | Loci:
    """A list or dict of dicts is loci."""
    members = list(data.values()) if isinstance(data, Mapping) else data
    is_nested = isinstance(members, list | tuple) and members and isinstance(members[0], Mapping)
    return as_loci(data) if is_nested or isinstance(data, Loci) else as_genomes(data)


@dataclass(frozen=True, eq=False)
class _Model:
    differences: Differences
    rates: np.ndarray | None
    shape: float = np.inf
    transitions: float = 1

    def distances(self, weights: np.ndarray) -> np.ndarray:
        """Condensed distances, NaN where unmeasured. A pair is scaled by its shared loci."""
        counts = self.differences.pooled(weights)
        distances = tamura_nei(counts, self.differences.frequencies, self.shape, self.transitions)
        if self.rates is None:
            return distances
        return (
            distances
            * counts[0]
            / np.maximum(self.differences.pooled(weights * self.rates)[0], 1e-9)
        )


@cached
def _estimate(
    data: Genomes | Loci, names: list[str], replicates: int, seed: int, n_jobs: int | None
) -> tuple[np.ndarray, list[str], dict[str, Any]]:
    """Condensed distances; the tree and then its replicates, as Newick; and the settings."""
    sites = locus_sites(data, n_jobs) if isinstance(data, Loci) else genome_sites(data, n_jobs)
    differences = count_blocks(*sites, n_jobs)
    plain = _Model(differences, block_rates(differences) if isinstance(data, Loci) else None)
    whole, order = np.ones(differences.counts.shape[2]), np.arange(len(names))
    rough = _tree(completed(plain.distances(whole)), order)
    model = replace(
        plain, shape=estimate_shape(sites[0], _separate_pairs(rough), differences.frequencies)
    )
    measured = model.distances(whole)
    search = _most_treelike(model, whole) if np.any(measured > 0.1) else model
    trees = [format_newick(_tree(completed(search.distances(whole)), order))]
    tasks = [(search, seed, part) for part in chunks(replicates, 10)]
    trees += [tree for part in run_tasks(_bootstrap, tasks, n_jobs, "Support") for tree in part]
    return (
        measured,
        trees,
        {
            "gamma shape": model.shape,
            "gamma shape in the search": search.shape,
            "weight of transitions in the search": search.transitions,
            "homologous sites": sites[0].count,
            "median sites per pair": int(np.median(differences.pooled(whole)[0])),
            "unmeasured pairs": int(np.isnan(measured).sum()),
            "resampled blocks": len(whole),
            "replicates": replicates,
        },
    )


def _most_treelike(model: _Model, whole: np.ndarray) -> _Model:
    """Transitions saturate and follow base composition, and a gamma correction amplifies noise.

    So the search gives them less weight, or drops it, where that makes distances fit a tree better.
    """
    shapes = dict.fromkeys([model.shape, np.inf])
    options = [replace(model, shape=s, transitions=w) for s in shapes for w in (1, 0.5, 0.25, 0.1)]
    return min(options, key=lambda option: mean_delta(completed(option.distances(whole))))


def _tree(matrix: np.ndarray, order: np.ndarray) -> TreeNode:
    """The tree of rows named by their numbers. Ties fall as ``order`` has them."""
    tree = build_tree(
        DistanceMatrix(matrix, [f"{rank:05}" for rank in order], validate=False), "bme"
    )
    row_of = np.argsort(order)
    for tip in tree.tips():
        tip.name = str(row_of[int(tip.name)])
    return tree


def _separate_pairs(tree: TreeNode) -> list[tuple[int, int]]:
    """Pairs of tips whose paths share no branch."""
    pairs, waiting = [], dict[int, list[int]]()
    for node in tree.postorder():
        tips = [tip for child in node.children for tip in waiting.pop(id(child))]
        tips = tips if node.children else [int(node.name)]
        while len(tips) > 1:
            pairs.append((tips.pop(), tips.pop()))
        waiting[id(node)] = tips
    return pairs


def _bootstrap(model: _Model, seed: int, part: slice) -> list[str]:
    trees, count = [], model.differences.counts.shape[2]
    for replicate in range(part.start, part.stop):
        random = np.random.default_rng([seed, replicate])
        weights = np.bincount(random.integers(count, size=count), minlength=count)
        matrix = completed(model.distances(weights), random)
        tree = _tree(matrix, random.permutation(len(matrix)))
        for node in tree.non_tips():  # A branch of rounding error supports nothing.
            node.length = round(node.length, 10)
        trees.append(format_newick(tree, digits=2))
    return trees
