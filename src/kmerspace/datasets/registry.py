"""The registry, ``data/datasets.yml``: what each dataset is, and where its files are."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from .._core import places
from .._core.errors import InputError, check_choice

RELATIONS = {
    "paper": "the paper's own dataset",
    "subset": "a subset of the paper's dataset",
    "substitute": "a substitute for the paper's dataset",
    "extra": "a dataset that the papers do not use",
}


@dataclass(frozen=True)
class Entry:
    """One dataset; the head of ``datasets.yml`` explains the fields."""

    name: str
    description: str
    relation: str
    origin: str
    credit: str
    licence: str
    source: str
    kind: str = "genomes"
    tree: str = ""
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        if self.source == "derived":
            return entry(self.options["parent"]).folder
        return (
            places.DATA / "bundled" if self.source == "bundled" else places.raw_data()
        ) / self.name

    @property
    def manifest(self) -> Path:
        return places.DATA / "manifests" / f"{self.name}.csv"

    @property
    def is_bundled(self) -> bool:
        return self.source in ("bundled", "derived")

    @property
    def is_present(self) -> bool:
        return self.folder.is_dir()

    @property
    def files(self) -> list[Path]:
        return sorted(path for path in self.folder.glob("*") if not path.name.startswith("."))

    @property
    def command(self) -> str:
        """The command that gets the data."""
        start = "make data DATASET=" if places.IS_CHECKOUT else "kmerspace data "
        local = " FROM=<folder>" if places.IS_CHECKOUT else " --from <folder>"
        return start + self.name + (local if self.source == "local" else "")

    def require(self) -> None:
        if not self.is_present:
            raise InputError(f"The dataset {self.name!r} is not here. Get it with: {self.command}")


@cache
def entries() -> dict[str, Entry]:
    listed = yaml.safe_load((places.DATA / "datasets.yml").read_text(encoding="utf-8"))
    return {name: Entry(name, **fields) for name, fields in listed.items()}


def entry(name: str) -> Entry:
    check_choice("dataset", name, entries())
    return entries()[name]
