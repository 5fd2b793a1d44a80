"""NEXUS matrices with their character sets and taxon partition.

Biopython's reader takes the taxon ``A-1`` in a set for a range, so the sets are parsed here.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .._core.errors import InputError, some
from .phylip import fill_matches

_QUOTED = r"'(?:[^']|'')*'"
_WORD = re.compile(rf"{_QUOTED}|[^\s,:=]+|[,:=]")
_STATES = {"AG": "R", "CT": "Y", "CG": "S", "AT": "W", "GT": "K", "AC": "M"}
_STATES |= {"CGT": "B", "AGT": "D", "ACT": "H", "ACG": "V"}


@dataclass(frozen=True)
class Nexus:
    rows: dict[str, str]
    charsets: dict[str, np.ndarray]
    """The columns of each locus, counted from 0."""
    populations: dict[str, str]
    """Individual to population, from the first taxon partition."""


def parse_nexus(text: str, source: object) -> Nexus:
    """Read the one matrix of a file. A ``charpartition`` chooses among the character sets."""
    commands: dict[str, list[str]] = {}
    for command in _commands(text, source):
        if found := re.match(r"\s*(\w+)", command):
            commands.setdefault(found[1].lower(), []).append(command[found.end() :])
    if (count := len(commands.get("matrix", []))) != 1:
        raise InputError(f"{source} holds {count} NEXUS matrices, and one is expected.")
    rows = _matrix(commands, source)
    length = len(next(iter(rows.values())))
    sites = _Sets([], length, source)
    charsets = sites.define(commands.get("charset", []))
    if partitions := commands.get("charpartition"):
        charsets = sites.partition(partitions[0])
    taxa = _Sets(list(rows), len(rows), source)
    taxa.define(commands.get("taxset", []))
    groups = taxa.partition(commands["taxpartition"][0]) if "taxpartition" in commands else {}
    return Nexus(rows, charsets, {taxa.names[at]: g for g, ats in groups.items() for at in ats})


def _commands(text: str, source: object) -> Iterator[str]:
    """The commands without their comments, which may be nested."""
    pieces, depth, start = [], 0, 0
    marks, brackets = re.compile(rf"(?<!\w){_QUOTED}|[\[;]"), re.compile(r"[\[\]]")
    text = text.lstrip()[len("#NEXUS") :]
    while found := (brackets if depth else marks).search(text, start):
        if not depth:
            pieces.append(text[start : found.end() if found[0][0] == "'" else found.start()])
        depth += (found[0] == "[") - (found[0] == "]")
        start = found.end()
        if found[0] == ";":
            yield "".join(pieces)
            pieces = []
    if depth or ("".join(pieces) + text[start:]).strip():
        raise InputError(f"{source} ends within a NEXUS command or comment; it may be truncated.")


def _unquoted(word: str) -> str:
    return word[1:-1].replace("''", "'") if re.fullmatch(_QUOTED, word) else word


def _matrix(commands: dict[str, list[str]], source: object) -> dict[str, str]:
    settings = " ".join(commands.get("dimensions", []) + commands.get("format", []))
    pairs = re.findall(r"(\w+)(?:\s*=\s*(\"[^\"]*\"|\S+))?", settings)
    options = {key.lower(): value.strip("\"'") for key, value in pairs}
    if options.get("datatype", "dna").lower() not in ("dna", "rna", "nucleotide"):
        raise InputError(f"{source} holds {options['datatype']} data, and DNA or RNA is needed.")
    if "transpose" in options or not options.get("nchar", "").isdigit():
        raise InputError(f"{source}: the matrix needs a row per taxon, and 'dimensions nchar='.")
    length, interleaved = int(options["nchar"]), options.get("interleave", "no").lower() != "no"
    rows: dict[str, str] = {}
    name = None
    for line in filter(None, map(str.strip, commands["matrix"][0].split("\n"))):
        if interleaved or name is None or len(rows[name]) >= length:
            word = re.findall(rf"^(?:{_QUOTED}|\S+)", line)[0]
            name, line = _unquoted(word), line[len(word) :]
            if name in rows and not interleaved:
                raise InputError(f"{source}: more than one sequence has the name {name!r}.")
        rows[name] = rows.get(name, "") + re.sub(r"[{(](.*?)[})]", _code, "".join(line.split()))
    if odd := [name for name, row in rows.items() if len(row) != length]:
        raise InputError(f"{source}: {odd[0]!r} has {len(rows[odd[0]]):,} sites, not {length:,}.")
    if not rows or options.get("ntax", str(len(rows))) != str(len(rows)):
        raise InputError(f"{source} has {len(rows)} sequences, and ntax={options.get('ntax')}.")
    marks = {
        ord(options[key][0]): to for key, to in (("missing", "?"), ("gap", "-")) if options.get(key)
    }
    rows = {name: row.translate(marks) for name, row in rows.items()}
    return fill_matches(rows, options.get("matchchar") or ".")


def _code(states: re.Match[str]) -> str:
    letters = "".join(sorted(set(states[1].upper().replace("U", "T")) - {","}))
    return letters if len(letters) == 1 else _STATES.get(letters, "N")


class _Sets:
    """Lists of sites or taxa: names, numbers, ranges such as ``1-.\\3``, and earlier sets."""

    def __init__(self, names: list[str], size: int, source: object) -> None:
        self.names, self.size, self.source = names, size, source
        self.known = {self._key(name): [at] for at, name in enumerate(names)}

    @staticmethod
    def _key(word: str) -> str:
        return _unquoted(word).replace(" ", "_").lower()

    def define(self, commands: list[str]) -> dict[str, np.ndarray]:
        sets = {}
        for command in commands:
            name, words = self._assignment(command)
            sets[name] = self._members(words)
            self.known.setdefault(self._key(name), sets[name].tolist())
        return sets

    def partition(self, command: str) -> dict[str, np.ndarray]:
        parts: list[list[str]] = [[]]
        for word in self._assignment(command)[1]:
            parts.append([]) if word == "," else parts[-1].append(word)
        if odd := [" ".join(part) for part in parts if part and part[1:2] != [":"]]:
            raise InputError(f"{self.source}: expected 'name: members', got {some(odd, 1)}.")
        names = [_unquoted(part[0]) for part in parts if part]
        members = [part[2:] for part in parts if part]
        if len(set(names)) < len(names):  # IQ-TREE puts a model in the place of the name.
            names = [_unquoted(" ".join(words)) for words in members]
        return dict(zip(names, map(self._members, members), strict=True))

    def _assignment(self, command: str) -> tuple[str, list[str]]:
        words = [word for word in _WORD.findall(command) if word != "*"]
        if "=" not in words[1:]:
            raise InputError(f"{self.source}: expected 'name = members', got {command.strip()!r}.")
        return _unquoted(words[0]), words[words.index("=") + 1 :]

    def _members(self, words: list[str]) -> np.ndarray:
        joined: list[str] = []
        for word in (word for word in words if word != ","):
            if joined and (word[0] in "-\\" or joined[-1][-1] in "-\\"):
                joined[-1] += word
            else:
                joined.append(word)
        return np.unique([at for word in joined for at in self._span(word)]).astype(np.int64)

    def _span(self, word: str) -> list[int] | range:
        if self._key(word) in self.known and not (word.isdigit() and not self.names):
            return self.known[self._key(word)]
        span, _, step = word.partition("\\")
        cuts = [(span, span)] + [(span[:i], span[i + 1 :]) for i, c in enumerate(span) if c == "-"]
        for first, last in (map(self._place, ends) for ends in cuts):
            if 0 <= first <= last < self.size and re.fullmatch(r"([1-9]\d*)?", step):
                return range(first, last + 1, int(step or 1))
        kind = "taxa" if self.names else "sites"
        raise InputError(f"{self.source}: {word!r} is not among the {self.size:,} {kind}.")

    def _place(self, word: str) -> int:
        if word == "." or word.isdecimal():
            return (self.size if word == "." else int(word)) - 1
        return self.known.get(self._key(word), [-1])[0]
