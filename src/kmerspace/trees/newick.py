"""Newick in and out, with names intact."""

import io
import re
from pathlib import Path

from skbio import TreeNode
from skbio.io import NewickFormatError

from .._core.errors import InputError, some
from .._core.files import PathLike, read_text, write_text
from ..sequences.genomes import repeated


def parse_newick(text: str, source: object = "The tree") -> TreeNode:
    """Parse one tree. Underscores stay, and a number on an inner node becomes its ``support``.

    >>> [tip.name for tip in parse_newick("(NC_1,'O''nyong');").tips()]
    ['NC_1', "O'nyong"]
    """
    # scikit-bio's tokenizer loses a quote at either end of a name, so quoted names go around it.
    quoted: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        if found[0].startswith("["):
            return ""
        quoted.append(found[0][1:-1].replace("''", "'"))
        return f"\0{len(quoted) - 1}"

    bare = re.sub(r"\[[^\]]*\]|(?<![^\s(),])'(?:[^']|'')*'", set_aside, text).strip()
    if bare.count(";") > 1:
        raise InputError(f"{source} holds {bare.count(';')} trees, and one is expected.")
    if not bare.startswith("("):
        raise InputError(f"{source} is not a Newick tree: it does not start with '('.")
    bare = bare.rstrip(";").replace("'", "\1") + ";"
    try:
        tree = TreeNode.read(io.StringIO(bare), "newick", convert_underscores=False, verify=False)
    except NewickFormatError as error:
        raise InputError(f"{source} is not a Newick tree: {error}") from None
    for node in tree.traverse():
        name = node.name or ""
        node.name = quoted[int(name[1:])] if name.startswith("\0") else name.replace("\1", "'")
        if node.children and re.fullmatch(r"\d+\.?\d*(e-?\d+)?", node.name):
            node.support, node.name = float(node.name), None
        node.name = node.name or None
    tip_names(tree, source)
    return tree


def read_newick(path: PathLike) -> TreeNode:
    """Read the one tree of a Newick file (see ``parse_newick``)."""
    return parse_newick(read_text(Path(path).expanduser()), path)


def format_newick(tree: TreeNode, *, digits: int = 17) -> str:
    """Newick text. Support stands in place of an inner node's name.

    A name is quoted unless every reader takes it as it is; some turn a bare underscore to a space.
    """
    pieces: list[str] = []
    stack: list[TreeNode | str] = [tree]
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            pieces.append(node)
            continue
        label = str(node.name or "")
        if not re.fullmatch(r"[A-Za-z0-9./|-]*", label):
            label = "'" + label.replace("'", "''") + "'"
        if node.children and node.support is not None:
            label = f"{node.support:g}"
        if node.length is not None and node is not tree:
            label += f":{float(f'{node.length:.{digits}g}')!r}"
        if node.children:
            stack.append(")" + label)
            for child in reversed(node.children):
                stack += [child, ","]
            stack[-1] = "("
        else:
            pieces.append(label)
    return "".join(pieces) + ";\n"


def write_newick(tree: TreeNode, path: PathLike, *, digits: int = 17) -> None:
    """Write a tree, with branch lengths to so many significant digits."""
    write_text(Path(path).expanduser(), format_newick(tree, digits=digits))


def tip_names(tree: TreeNode, source: object = "The tree") -> list[str]:
    """The names of the tips, which must be present and distinct."""
    if not isinstance(tree, TreeNode):
        raise InputError(f"Expected a tree, got {type(tree).__name__}. See read_newick(path).")
    names = [tip.name for tip in tree.tips(include_self=True)]
    if None in names:
        raise InputError(f"{source} has a tip without a name.")
    if twice := repeated(names):
        raise InputError(f"{source} has more than one tip named {some(twice)}.")
    return names
