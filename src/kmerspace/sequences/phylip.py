"""PHYLIP alignments: strict or relaxed names, sequential or interleaved, one or several."""

import re

from .._core.errors import InputError, some
from .genomes import repeated

Rows = list[tuple[str, str]]

HEADER = re.compile(r"^[ \t]*(\d+)[ \t]+(\d+)(?:[ \t]+[ISis])?[ \t]*$", re.MULTILINE)
# A name ends at white space (relaxed), or fills 10 columns (strict) or 15 (TopicContml's).
_NAME_WIDTHS = (None, 10, 15)
_LETTERS = re.compile(r"[ACGTUNRYSWKMBDHVX?.-]*", re.IGNORECASE)


def parse_phylip(text: str, source: object) -> list[dict[str, str]]:
    """The alignments of a file. The layout is the one that gives the sizes in the header.

    >>> parse_phylip("2 4\\nHomo sap  AC\\nPan       ..\\n\\nGT\\n-T", "x")
    [{'Homo sap': 'ACGT', 'Pan': 'AC-T'}]
    """
    _, *parts = HEADER.split(text)
    return [
        _alignment(int(count), int(length), body, source)
        for count, length, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def _alignment(count: int, length: int, body: str, source: object) -> dict[str, str]:
    lines = [line for line in body.split("\n") if line.strip()]
    readings = [
        rows
        for width in _NAME_WIDTHS
        for rows in (_interleaved(lines, count, width), _sequential(lines, length, width))
    ]
    fitting = [
        rows for rows in readings if len(rows) == count and {len(s) for _, s in rows} == {length}
    ]
    if not fitting:
        rows = max(readings, key=lambda rows: sum(len(s) == length for _, s in rows))
        odd = next((f"{n!r} has {len(s):,} sites" for n, s in rows if len(s) != length), None)
        raise InputError(
            f"{source}: the PHYLIP header promises {count:,} sequences of {length:,} sites, and "
            f"{odd or f'{len(rows):,} follow'}."
        )
    rows = next((r for r in fitting if all(_LETTERS.fullmatch(s) for _, s in r)), fitting[0])
    if twice := repeated(name for name, _ in rows):
        raise InputError(f"{source}: more than one sequence has the name {some(twice)}.")
    return fill_matches(dict(rows), ".")


def _named(line: str, width: int | None) -> tuple[str, str]:
    if width is None:
        name, *rest = line.split()
        return name, "".join(rest)
    return line[:width].strip(), "".join(line[width:].split())


def _interleaved(lines: list[str], count: int, width: int | None) -> Rows:
    rows = []
    for at, line in enumerate(lines[:count]):
        name, start = _named(line, width)
        later = lines[at + count :: count]
        if all(more.startswith(name + " ") for more in later):  # Some programs repeat the names.
            later = [more[len(name) :] for more in later]
        rows.append((name, start + "".join("".join(later).split())))
    return rows


def _sequential(lines: list[str], length: int, width: int | None) -> Rows:
    rows: Rows = []
    for line in lines:
        if rows and len(rows[-1][1]) < length:
            rows[-1] = (rows[-1][0], rows[-1][1] + "".join(line.split()))
        else:
            rows.append(_named(line, width))
    return rows


def fill_matches(rows: dict[str, str], mark: str) -> dict[str, str]:
    """Replace the mark that means "as in the first sequence"."""
    first = next(iter(rows.values()))
    return {
        name: "".join(a if b == mark else b for a, b in zip(first, row, strict=True))
        if mark in row
        else row
        for name, row in rows.items()
    }
