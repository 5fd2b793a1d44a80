"""Every method against known trees."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from skbio import TreeNode

from .. import simulate
from .._core.limits import check_integer
from ..distances.registry import distance_matrix
from ..sequences.alphabet import GAP, reverse_complement
from ..sequences.genomes import Genome, Genomes, as_genomes
from ..sequences.loci import Loci
from ..trees.build import build_tree
from ..trees.newick import tip_names
from ..trees.splits import clades, inner_splits, is_inner, unrooted
from .inference import infer_tree
from .topic_tree import topic_tree

MASH_KS = (7, 9, 11, 13, 15, 17, 21)

_BASE: dict[str, Any] = {
    "height": 0.1,
    "length": 5000,
    "indel_rate": 0.02,
    "rate_spread": 0.3,
    "gamma_shape": None,
    "pieces": 1,
}
CONDITIONS: dict[str, dict[str, Any]] = {
    "divergence 0.02": {"height": 0.01},
    "divergence 0.2 (the base)": {},
    "divergence 0.5": {"height": 0.25},
    "divergence 0.8": {"height": 0.4},
    "length 1 kb": {"length": 1000},
    "length 20 kb": {"length": 20_000},
    "no indels": {"indel_rate": 0},
    "indel rate 0.1": {"indel_rate": 0.1},
    "rearranged in 10 pieces": {"pieces": 10},
    "uneven rates of lineages": {"rate_spread": 1.0},
    "uneven rates of sites": {"gamma_shape": 0.5},
}


@dataclass(frozen=True, eq=False)
class KnownTree:
    """Sequences with their true tree, which may be only partly resolved."""

    name: str
    genomes: Genomes
    tree: TreeNode
    loci: Loci | None = None

    @classmethod
    def from_loci(cls, name: str, loci: Loci, tree: TreeNode) -> "KnownTree":
        """Loci without their gaps. Genome methods see each taxon's loci as its contigs."""
        bare = [{t: [c[c != GAP] for c in parts] for t, parts in locus.items()} for locus in loci]
        contigs = {t: [Genome(t, c) for locus in bare for c in locus.get(t, [])] for t in loci.taxa}
        return cls(name, as_genomes(contigs), tree, Loci(bare, loci.names))

    @classmethod
    def from_groups(cls, name: str, genomes: Genomes, labels: pd.Series) -> "KnownTree":
        """All that is known is that each group is a clade."""
        groups = labels.groupby(labels).groups.values()
        branches = [TreeNode(children=[TreeNode(tip) for tip in tips]) for tips in groups]
        return cls(name, genomes[labels.dropna().index], TreeNode(children=branches))


def simulated_trees(replicates: int = 2, *, tips: int = 16, seed: int = 0) -> Iterator[KnownTree]:
    """The ``CONDITIONS``, each changing one thing. Divergence is twice the tree's height."""
    for number, (name, changes) in enumerate(CONDITIONS.items()):
        for replicate in range(check_integer("replicates", replicates, 0)):
            random = np.random.default_rng([seed, number, replicate])
            own, options = int(random.integers(2**31)), _BASE | changes
            shape = {key: options.pop(key) for key in ("height", "rate_spread")}
            tree, pieces = simulate.random_tree(tips, **shape, seed=own), options.pop("pieces")
            genomes = as_genomes(simulate.sequences(tree, **options, seed=own))
            if pieces > 1:
                genomes = Genomes(_rearranged(genome, pieces, random) for genome in genomes)
            yield KnownTree(name, genomes, tree)


def _rearranged(genome: Genome, count: int, random: np.random.Generator) -> Genome:
    pieces = np.split(genome.codes, np.sort(random.integers(len(genome), size=count - 1)))
    turned = [reverse_complement(piece) if random.random() < 0.5 else piece for piece in pieces]
    return Genome(genome.id, np.concatenate([turned[at] for at in random.permutation(count)]))


def missed_splits(tree: TreeNode, truth: TreeNode) -> int:
    """How many inner splits of the true tree another lacks: half of RF if both are binary."""
    names = tip_names(tree)
    return len(inner_splits(truth, names) - inner_splits(tree, names))


def tree_accuracy(
    cases: Iterable[KnownTree], methods: Iterable[str], *, seed: int = 0
) -> pd.DataFrame:
    """True splits missed, with a row per case and a column per method; ``splits`` has their number.

    A method is ``"infer_tree"``, ``"topics"``, ``"mash, best k"`` (which looks at the truth), or a
    distance, joined by NJ. Without loci, the topic model takes each tenth of the genomes as one.
    """
    methods, rows, index = list(methods), [], []
    for case in cases:
        row = {"splits": len(inner_splits(case.tree, case.genomes.ids))}
        for method in methods:
            row[method] = min(missed_splits(tree, case.tree) for tree in _trees(case, method, seed))
        rows.append(row)
        index.append(case.name)
    return pd.DataFrame(rows, pd.Index(index, name="case"))


def _trees(case: KnownTree, method: str, seed: int) -> list[TreeNode]:
    if method == "infer_tree":
        return [infer_tree(case.loci or case.genomes, replicates=0).tree]
    if method == "topics":
        tenths = [
            {g.id: [np.array_split(g.codes, 10)[at]] for g in case.genomes} for at in range(10)
        ]
        return [topic_tree(case.loci or Loci(tenths, map(str, range(10))), seed=seed).tree]
    if method == "mash, best k":
        return [build_tree(distance_matrix(case.genomes, "mash", k=k), "nj") for k in MASH_KS]
    return [build_tree(distance_matrix(case.genomes, method), "nj")]


def calibration(cases: Iterable[KnownTree], *, seed: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
    """``infer_tree`` on simulations: each pair's true and estimated distance, and each split's
    support and truth."""
    pairs, splits = [], {}
    for number, case in enumerate(cases):
        found, names = infer_tree(case.genomes, seed), case.genomes.ids
        truth = case.tree.cophenet().filter(names).condensed_form()
        pairs.append(
            pd.DataFrame(
                {"case": case.name, "true": truth, "estimated": found.distances.condensed_form()}
            )
        )
        true_splits = inner_splits(case.tree, names)
        for node, tips in clades(found.tree, names):
            if is_inner(split := unrooted(tips, len(names)), len(names)):
                splits[number, split] = (case.name, node.support, split in true_splits)
    return pd.concat(pairs, ignore_index=True), pd.DataFrame(
        splits.values(), columns=["case", "support", "true"]
    )
