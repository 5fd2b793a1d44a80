"""Files for the tools that readers use next: PHYLIP and iTOL."""

import re
from collections.abc import Mapping

import pandas as pd
from skbio import DistanceMatrix

from .._core.errors import InputError, some
from .._core.files import PathLike, write_text
from ..sequences.genomes import repeated
from .build import as_distance_matrix


def write_phylip(
    distances: DistanceMatrix, path: PathLike, *, strict: bool = False
) -> dict[str, str]:
    """Write a square PHYLIP distance matrix, and return the name that each id has in it.

    Names are whole, with ``_`` for white space, as FastME, RapidNJ and SplitsTree take them.
    PHYLIP's own programs read ten characters and no punctuation of Newick, so ``strict`` numbers
    the ids that break this rule.
    """
    matrix = as_distance_matrix(distances)
    names = {name: re.sub(r"\s", "_", name) for name in matrix.ids}
    if strict:
        fits = re.compile(r"(?!T\d{9})[\w./|-]{1,10}", re.ASCII).fullmatch
        names = {name: name if fits(name) else f"T{at + 1:09}" for at, name in enumerate(names)}
    if twice := repeated(names.values()):
        raise InputError(f"Without their spaces, several ids are {some(twice)}. Use strict=True.")
    lines = [
        f"{name:<10} " + " ".join(map("{:.9f}".format, row))
        for name, row in zip(names.values(), matrix.data.tolist(), strict=True)
    ]
    write_text(path, "\n".join([f"{len(names):>5}", *lines, ""]))
    return names


def write_itol(labels: pd.Series, colours: Mapping[str, str], path: PathLike) -> None:
    """Write an iTOL colour strip of groups, to drop on the Newick file's tree."""

    def row(*cells: object) -> str:
        return "\t".join(re.sub(r"[\t\r\n]", " ", str(cell)) for cell in cells)

    lines = [
        "DATASET_COLORSTRIP",
        "SEPARATOR TAB",
        row("DATASET_LABEL", "group"),
        row("COLOR", "#000000"),
        row("COLOR_BRANCHES", 1),
        row("LEGEND_TITLE", "group"),
        row("LEGEND_SHAPES", *[1] * len(colours)),
        row("LEGEND_COLORS", *colours.values()),
        row("LEGEND_LABELS", *colours),
        "DATA",
        *(row(name, colours[str(group)], group) for name, group in labels.dropna().items()),
    ]
    write_text(path, "\n".join([*lines, ""]))
