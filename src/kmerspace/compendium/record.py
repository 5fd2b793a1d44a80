"""What a run depends on: its parameters, inputs, code and library versions."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from .._core.cache import source_version
from .._core.files import checksum
from ..datasets.registry import entry

_LIBRARIES = (
    *("kmerspace", "numpy", "scipy", "numba", "pandas", "scikit-bio", "scikit-learn"),
    *("biopython", "gensim", "gudhi", "matplotlib"),
)
FILE_PARAMETERS = (
    *("sequences", "labels", "loci", "populations", "reads", "queries"),
    *("alignment", "annotation", "true_tree", "model", "isolates"),
)


def given_files(values: Mapping[str, Any]) -> dict[str, Path]:
    """The reader's own files and folders, by parameter."""
    named = {name: values.get(name) for name in FILE_PARAMETERS}
    return {name: Path(v).expanduser() for name, v in named.items() if v and isinstance(v, str)}


def dataset_names(values: Mapping[str, Any]) -> list[str]:
    """The registered datasets that a run reads. The reader's files replace ``dataset``."""
    replaced = given_files(values).keys() & {"sequences", "loci", "reads"}
    names: list[str] = []
    for name, value in values.items():
        if (
            name.endswith(("dataset", "datasets"))
            and value
            and not (replaced and name == "dataset")
        ):
            names += [value] if isinstance(value, str) else value
    return names


def describe(notebook: Path, values: Mapping[str, Any]) -> dict[str, Any]:
    """The content of ``run.json``."""
    inputs = {f"dataset {name}": checksum(entry(name).files) for name in dataset_names(values)}
    for name, path in given_files(values).items():
        inputs[name] = checksum(
            sorted(filter(Path.is_file, path.iterdir())) if path.is_dir() else [path]
        )
    return {
        "notebook": notebook.name,
        "parameters": dict(values),
        "input_sha256": inputs,
        "code": {"notebook": checksum([notebook])[:16], "package": source_version()},
        "versions": {name: metadata.version(name) for name in _LIBRARIES},
    }


def outputs(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """Checksums of those of the named files that are in the folder."""
    root = folder.resolve()
    inside = (name for name in names if (root / name).resolve().is_relative_to(root))
    return {name: checksum([root / name])[:16] for name in inside if (root / name).is_file()}


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
