"""A registered dataset, or the reader's own files, ready for analysis."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from .._core import places
from .._core.errors import InputError, check_choice
from .._core.files import PathLike
from ..sequences.genomes import Genomes
from ..sequences.labels import match_labels, read_metadata
from ..sequences.loci import Loci
from ..sequences.populations import Populations
from ..sequences.read import read_genomes
from ..sequences.read_loci import read_loci
from ..sequences.tables import column_key
from .registry import RELATIONS, Entry, entries, entry

if TYPE_CHECKING:
    from skbio import TreeNode


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Genomes with their metadata, and a statement of what they are."""

    name: str
    about: str
    genomes: Genomes
    metadata: pd.DataFrame
    """One row per genome, in their order. It has no columns if no labels were given."""
    column: str = "group"

    @property
    def labels(self) -> pd.Series | None:
        return self.metadata.get(self.column)

    @property
    def tip_names(self) -> pd.Series | None:
        """Readable names for figures, if the metadata has a ``name`` column."""
        return self.metadata.get("name")

    def subset(self, ids: Iterable[str]) -> "Dataset":
        ids = list(ids)
        return replace(self, genomes=self.genomes[ids], metadata=self.metadata.loc[ids])

    def labelled(self, groups: Iterable[str] = (), *, smallest_group: int = 1) -> "Dataset":
        """The genomes that have a label; only those of ``groups``, if any are named."""
        if self.labels is None:
            raise InputError("This analysis needs labels: a table with the columns id and group.")
        labels, groups = self.labels.dropna(), list(groups)
        for group in groups:
            check_choice("group", group, sorted(set(labels)))
        labels = labels[labels.isin(groups)] if groups else labels
        labels = labels[labels.map(labels.value_counts()) >= smallest_group]
        if labels.empty:
            raise InputError(f"No group has {smallest_group} or more genomes.")
        return self.subset(labels.index)

    def __repr__(self) -> str:
        return f"<Dataset {self.name!r}: {len(self.genomes):,} genomes>"


def load(
    dataset: str = "", *, sequences: PathLike = "", labels: PathLike = "", column: str = "group"
) -> Dataset:
    """Load a registered dataset or, if ``sequences`` is given, the reader's own files.

    ``labels`` is a table of ids and groups, and ``column`` names the column of groups.
    """
    column = column_key(column)
    if sequences:
        name, genomes = Path(sequences).resolve().name, read_genomes(sequences)
        about = f"{name}: your own sequences."
        table = read_metadata(labels, required=[column]) if labels else None
    else:
        found = present(dataset, "genomes")
        name, about = dataset, describe(found)
        genomes = read_genomes(next(found.folder.glob("sequences.*")))
        table = read_metadata(next(found.folder.glob("labels.*")))
        if found.source == "derived":
            table = table[table.group == found.options["group"]].drop(columns="group")
            table = table.rename(columns={found.options["column"]: "group"})
            genomes = genomes[table.index]
        table = read_metadata(labels, required=[column]) if labels else table
        check_choice(f"column of {name}:", column, list(table.columns))
    metadata = pd.DataFrame(index=genomes.ids) if table is None else match_labels(table, genomes)
    return Dataset(name, about, genomes, metadata.rename_axis("id"), column)


@dataclass(frozen=True, eq=False)
class LociDataset:
    """Loci, a statement of what they are, and a published topology if there is one."""

    name: str
    about: str
    loci: Loci
    reference: "TreeNode | None" = None


def load_loci(
    dataset: str = "", *, loci: PathLike = "", populations: Populations = ""
) -> LociDataset:
    """Load a registered dataset of loci or, if ``loci`` is given, the reader's own files.

    ``populations`` is as in ``read_loci``, and may be a number written as text. A registered
    dataset has its own by default.
    """
    merging: Populations | None = populations
    if isinstance(populations, str) and (populations.isdecimal() or not populations):
        merging = int(populations) if populations else None
    if loci:
        name = Path(loci).resolve().name
        return LociDataset(name, f"{name}: your own loci.", read_loci(loci, merging))
    found = present(dataset, "loci")
    reference = reference_tree(dataset) if merging is None else None
    if merging is None:
        merging = next(found.folder.glob("populations.*"), found.options.get("prefix"))
    members = read_loci(next(found.folder.glob("loci.*")), merging)
    return LociDataset(dataset, describe(found), members, reference)


def present(name: str, kind: str) -> Entry:
    found = entry(name)
    if found.kind != kind:
        raise InputError(f"The dataset {name!r} holds {found.kind}, and {kind} are needed here.")
    found.require()
    return found


def describe(found: Entry) -> str:
    about = f"{found.name} is {RELATIONS[found.relation]}. {found.description}"
    if (missing := found.folder / "missing.csv").exists():
        about += f" This copy lacks {len(pd.read_csv(missing)):,} records that were not to be had."
    return f"{about} Credit: {found.credit}"


def reference_tree(dataset: str) -> "TreeNode | None":
    """The published tree of a dataset, if the registry has one."""
    from ..trees.newick import read_newick

    name = entry(dataset).tree
    return read_newick(places.DATA / "trees" / name) if name else None


def catalogue() -> pd.DataFrame:
    """Every registered dataset, and whether it is on this computer."""
    rows = {e.name: (e.kind, e.relation, e.is_present, e.description) for e in entries().values()}
    columns = ["kind", "relation", "present", "description"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("dataset")
