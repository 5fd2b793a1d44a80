"""Merging individuals into populations or species."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from .._core.errors import InputError, some, warn
from .._core.files import PathLike
from .._core.limits import check_integer
from .labels import ID_COLUMNS, read_labels
from .loci import Loci, LociLike, Locus, as_loci
from .tables import read_table

Populations: TypeAlias = PathLike | Mapping[str, str] | pd.Series | int

_COLUMNS = ("population", "species", "group")


def merge_populations(loci: LociLike, populations: Populations) -> Loci:
    """Gather the sequences of each population under its name.

    ``populations`` is a mapping from individual to population; a table with the columns
    ``individual`` and ``population`` (or ``species``, or ``group``); or a number of letters, so
    that names which start alike are merged. 0 merges nothing.

    >>> merge_populations([{"ab1": "AC", "ab2": "AG", "cd1": "AT"}], 2).taxa
    ['ab', 'cd']
    """
    loci = as_loci(loci)
    homes = _homes(loci, populations)
    members = []
    for locus in loci:
        merged: Locus = {}
        for individual, parts in locus.items():
            merged.setdefault(homes[individual], []).extend(parts)
        members.append(merged)
    return Loci(members, loci.names, loci.skipped)


def _homes(loci: Loci, populations: Populations) -> dict[str, str]:
    source = "The table of populations"
    if isinstance(populations, str | os.PathLike):
        source, path = str(populations), Path(populations).expanduser()
        columns = read_table(path, [*_COLUMNS, *ID_COLUMNS]).columns
        populations = read_labels(path, next((c for c in _COLUMNS if c in columns), _COLUMNS[0]))
    if not isinstance(populations, Mapping | pd.Series):
        letters = check_integer("populations, as a number of letters,", populations, 0)
        return {name: name[: letters or None] for name in loci.taxa}
    homes = {str(name): str(home) for name, home in populations.items() if not pd.isna(home)}
    unused = sorted(set(homes) - {*loci.taxa, *loci.absent})
    if homeless := [name for name in loci.taxa if name not in homes]:
        also = f" It lists {some(unused)}, which no locus has." if unused else ""
        raise InputError(f"{source} gives no population for {some(homeless)}.{also}")
    if unused:
        warn(f"Individuals with a population and no sequence: {some(unused)}.")
    return homes
