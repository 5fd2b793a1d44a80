"""Labels and metadata, and how their ids are matched to genomes."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from .._core.errors import InputError, check_choice, some, warn
from .._core.files import PathLike
from .genomes import Genomes
from .tables import column_key, read_table

ID_COLUMNS = (
    *("id", "accession", "accession_(version)", "sequence_id", "seq_id", "sample_id", "sample"),
    *("genome", "individual", "taxon", "strain", "name"),
)

LabelsLike: TypeAlias = pd.Series | Mapping[str, Any] | Iterable[Any]


def read_metadata(path: PathLike, *, required: Iterable[str] = ()) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx table as text, indexed by id.

    The ids are in the column ``id`` (or ``accession``, ``sample`` and the like), or else in the
    first column. Column names are put in lower case, and empty cells become missing values.
    """
    path = Path(path).expanduser()
    required = [column_key(name) for name in required]
    table = read_table(path, [*required, *ID_COLUMNS])
    for name in required:
        check_choice(f"column of {path}:", name, list(table.columns))
    others = [name for name in table.columns if name not in required]
    if not others:
        raise InputError(f"{path} has no column of ids.")
    # A late "name" column describes the record; it holds the ids only when it comes first.
    key = next((name for name in ID_COLUMNS[:-1] if name in others), others[0])
    table = table.drop_duplicates()
    if table.empty:
        raise InputError(f"{path} has a header and no rows.")
    if (blank := table[key] == "").any():
        raise InputError(f"{path}, line {table.index[blank][0]}: the {key!r} cell is empty.")
    if (spans := table.map(lambda cell: "\n" in cell)[[key, *required]].any(axis=1)).any():
        raise InputError(
            f"{path}, line {table.index[spans][0]}: a cell spans lines. Is a quote open?"
        )
    table = table.drop_duplicates([key, *required] if required else None)
    if (twice := table[key].duplicated()).any():
        raise InputError(
            f"{path}, line {table.index[twice][0]}: the id {table[key][twice].iloc[0]!r} "
            "is listed twice, with different values."
        )
    table = table.set_index(key).rename_axis("id")
    return table.mask(table == "")


def read_labels(path: PathLike, column: str = "group") -> pd.Series:
    """Read one column of a table (see ``read_metadata``) as a Series indexed by id."""
    return read_metadata(path, required=[column])[column_key(column)]


def match_labels(labels: Any, genomes: Genomes | Iterable[str], *, complete: bool = True) -> Any:
    """Put labels (or a table of them) in the order of the genomes, indexed by their ids.

    A Series, DataFrame or dict is matched by id, by whole header, or, where that is unambiguous,
    by accession without its version. A list is matched by position. Whatever stays unmatched is
    named in a warning, and a genome without a label gets a missing value. Labels that need
    not be ``complete`` raise no warning.

    >>> match_labels({"NC_1": "cat"}, ["NC_1.2"]).to_dict()
    {'NC_1.2': 'cat'}
    """
    ids = genomes.ids if isinstance(genomes, Genomes) else list(genomes)
    headers = [g.header for g in genomes] if isinstance(genomes, Genomes) else ids
    index = pd.Index(ids, name="id")
    if isinstance(labels, Mapping):
        labels = pd.Series(labels)
    elif not isinstance(labels, pd.Series | pd.DataFrame):
        labels = pd.Series(list(labels))
    if pd.api.types.is_integer_dtype(labels.index) and not set(ids) <= set(map(str, labels.index)):
        if len(labels) != len(ids):
            raise InputError(f"Got {len(labels):,} labels for {len(ids):,} genomes.")
        return labels.set_axis(index)
    labels = labels.set_axis(labels.index.map(str))
    if labels.index.has_duplicates:
        raise InputError(f"Labels repeat the ids {some(labels.index[labels.index.duplicated()])}.")
    keys = _matching_keys(ids, headers, list(labels.index))
    if not any(keys):
        raise InputError(
            f"No label matches a genome. Labels have ids like {some(labels.index, 3)}; "
            f"genomes have ids like {some(ids, 3)}."
        )
    matched = labels.reindex(keys).set_axis(index)
    if not complete:
        return matched
    if (bare := matched.isna() if matched.ndim == 1 else matched.isna().all(axis=1)).any():
        unused = labels.index.difference([key for key in keys if key])
        also = f" Labels without a genome: {some(unused)}." if len(unused) else ""
        warn(f"Genomes without a label: {some(index[bare])}.{also}")
    elif len(unused := labels.index.difference(keys)):
        warn(f"Labels without a genome: {some(unused)}.")
    return matched


def _unversioned(name: str) -> str:
    return re.sub(r"\.\d+$", "", name)


def _matching_keys(ids: list[str], headers: list[str], known: list[str]) -> list[str | None]:
    present = set(known)
    first_words = [header.split()[0] if header else "" for header in headers]
    word_counts = Counter(first_words)
    keys = [
        next((n for n in (name, header, word_counts[word] == 1 and word) if n in present), None)
        for name, header, word in zip(ids, headers, first_words, strict=True)
    ]
    spare = present - set(keys)
    stems = Counter(map(_unversioned, ids))
    spare_stems = Counter(map(_unversioned, spare))
    by_stem = {_unversioned(name): name for name in spare}
    for at, name in enumerate(ids):
        stem = _unversioned(name)
        # "S.1" and "S.2" are different things: one side must lack the version.
        if not keys[at] and stems[stem] == spare_stems[stem] == 1 and stem in (name, by_stem[stem]):
            keys[at] = by_stem[stem]
    return [key or None for key in keys]
