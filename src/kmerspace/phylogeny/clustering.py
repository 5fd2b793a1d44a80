"""How well each distance method gathers known groups into clades."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
from skbio import DistanceMatrix, TreeNode

from .._core.errors import InputError, check_choice
from .._core.limits import check_integer
from ..distances.registry import METHODS, distance_matrix, plan
from ..sequences.genomes import GenomesLike, as_genomes
from ..sequences.labels import LabelsLike, match_labels
from ..sequences.sampling import draw_genomes
from ..trees.build import build_tree
from ..trees.compare import clade_table

Settings = Mapping[str, Mapping[str, Any]]


def method_distances(
    genomes: GenomesLike,
    methods: Iterable[str],
    *,
    strand: str = "auto",
    settings: Settings | None = None,
    n_jobs: int | None = None,
) -> dict[str, DistanceMatrix]:
    """A distance matrix per method. ``settings`` holds options by method; all are checked first."""
    genomes, settings = as_genomes(genomes), settings or {}
    for method in settings:
        check_choice("method in settings:", method, METHODS)
    options = {method: dict(settings.get(method, {})) for method in methods}
    if not options:
        raise InputError(f"Name at least one method: {', '.join(METHODS)}.")
    for method in options:
        plan(genomes, method, strand, options[method])
    return {m: distance_matrix(genomes, m, strand, n_jobs=n_jobs, **options[m]) for m in options}


def clade_scores(trees: Mapping[str, TreeNode], labels: LabelsLike) -> pd.DataFrame:
    """Per tree: how many groups of two or more are clades, and which are not."""
    rows = {}
    for name, tree in trees.items():
        table = clade_table(tree, labels).query("size > 1")
        broken = ", ".join(map(str, table.index[~table.is_clade]))
        rows[name] = (len(table), table.is_clade.sum(), table.is_clade.mean(), broken)
    columns = ["groups", "clades", "share", "not clades"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("method")


def repeat_draws(
    genomes: GenomesLike,
    labels: LabelsLike,
    methods: Iterable[str],
    *,
    per_group: int,
    draws: int,
    tree_method: str = "upgma",
    seed: int = 0,
    **options: Any,
) -> pd.DataFrame:
    """The share of groups that are clades, by method, in seeded draws of ``per_group`` genomes."""
    genomes, methods = as_genomes(genomes), list(methods)
    labels = match_labels(labels, genomes)
    rows = []
    for draw in range(check_integer("draws", draws, 1)):
        drawn = draw_genomes(genomes, labels, per_group, seed=seed + draw)
        distances = method_distances(drawn, methods, **options)
        trees = {name: build_tree(matrix, tree_method) for name, matrix in distances.items()}
        rows.append(clade_scores(trees, labels[drawn.ids]).share.rename(draw))
    return pd.DataFrame(rows).rename_axis("draw")
