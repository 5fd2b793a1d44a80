"""Finding, forking and tidying notebooks."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .._core import places
from .._core.errors import InputError, check_choice
from .._core.files import PathLike, read_text, write_text

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def sources() -> dict[str, Path]:
    return {path.stem: path for path in sorted(places.NOTEBOOKS.glob("*.ipynb"))}


def find(notebook: PathLike) -> Path:
    """A source notebook by name, or any notebook by path."""
    path = Path(notebook).expanduser()
    if path.suffix != ".ipynb":
        check_choice("notebook", str(notebook), sources())
    return path if path.suffix == ".ipynb" else sources()[str(notebook)]


def read(path: Path) -> Any:
    import nbformat  # It takes seconds to load, which a run that is up to date never spends.

    try:
        notebook = nbformat.reads(read_text(path), as_version=4)
    except (nbformat.reader.NotJSONError, nbformat.ValidationError, AttributeError):
        raise InputError(f"{path} is not a Jupyter notebook.") from None
    notebook.metadata.kernelspec = KERNEL
    notebook.nbformat_minor = 5
    for number, cell in enumerate(notebook.cells):
        cell.setdefault("id", f"cell-{number}")
    return notebook


def fork(notebook: PathLike, folder: PathLike) -> Path:
    """Copy a notebook into a folder, never over an existing file."""
    source = find(notebook)
    target = Path(folder).expanduser() / source.name
    if target.exists():
        raise InputError(f"{target} exists already. Rename it, or choose another folder.")
    write_text(target, read_text(source))
    return target


def tidy(notebook: Any, paths: Mapping[str, str]) -> str:
    """An executed notebook as text that is the same on every run and every machine.

    Timings go, cell ids are fixed, and each key of ``paths`` is replaced by its value.
    """
    import nbformat

    longest_first = sorted(paths, key=len, reverse=True)
    pattern = re.compile(r"(?<![\w./-])(" + "|".join(map(re.escape, longest_first)) + r")(?![\w-])")

    def scrub(value: Any) -> Any:
        if isinstance(value, dict):
            return {k: v if k.startswith("image/") else scrub(v) for k, v in value.items()}
        if isinstance(value, list):
            return [scrub(item) for item in value]
        return (
            pattern.sub(lambda found: paths[found[0]], value) if isinstance(value, str) else value
        )

    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": tags} if (tags := cell.metadata.get("tags")) else {}
        if "injected-parameters" in (tags or []):
            cell.source = scrub(cell.source)
        if cell.cell_type == "code":
            widget = "application/vnd.jupyter.widget-view+json"
            cell.outputs = scrub([o for o in cell.outputs if widget not in o.get("data", {})])
    return nbformat.writes(nbformat.from_dict(notebook)) + "\n"
