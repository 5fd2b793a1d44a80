"""The committed runs of ``notebooks/runs.yml``: executing them, and telling which are stale."""

import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from .._core import places
from .._core.cache import source_version
from .._core.errors import InputError, check_choice
from .._core.files import checksum, staged_folder, write_text
from ..datasets.registry import entry
from . import notebooks, record
from .execute import executed, settle

_STAMPS = places.ROOT / ".make"
_LARGEST_COMMITTED = 400_000


@dataclass(frozen=True)
class PublishedRun:
    name: str
    notebook: str
    parameters: dict[str, Any] = field(default_factory=dict)

    @property
    def results(self) -> Path:
        return places.DATA / "results" / self.name

    @property
    def executed_notebook(self) -> Path:
        return places.NOTEBOOKS / "executed" / f"{self.name}.ipynb"

    def values(self) -> dict[str, Any]:
        notebook = json.loads(notebooks.find(self.notebook).read_bytes())
        values = settle(notebook, self.parameters)[1]
        return {name: value for name, value in values.items() if name != "out"}

    def commands_for_data(self) -> list[str]:
        needed = map(entry, record.dataset_names(self.values()))
        return [dataset.command for dataset in needed if not dataset.is_present]

    def fingerprint(self) -> str:
        """A hash of what decides the outputs, which needs no downloaded data."""
        values = self.values()
        files = [notebooks.find(self.notebook), *sorted(places.DATA.glob("*.yml"))]
        for dataset in map(entry, record.dataset_names(values)):
            files += (
                dataset.files if dataset.is_bundled else filter(Path.exists, [dataset.manifest])
            )
        if self.notebook == "overview":
            others = sorted((places.DATA / "results").glob("*/*.csv"))
            small = (path for path in others if path.stat().st_size <= _LARGEST_COMMITTED)
            files += [path for path in small if path.parent != self.results]
        return record.digest([checksum(files), source_version(), values])

    def state(self) -> str:
        if not ((self.results / "run.json").exists() and self.executed_notebook.exists()):
            return "none"
        facts = json.loads((self.results / "run.json").read_text(encoding="utf-8"))
        return "current" if facts["fingerprint"] == self.fingerprint() else "stale"

    def make(self) -> str:
        """Execute the run unless this checkout has done so already, and say what happened."""
        if commands := self.commands_for_data():
            return f"no data; get it with: {' && '.join(commands)}"
        source, stamp = notebooks.find(self.notebook), _STAMPS / f"{self.name}.stamp"
        now = record.digest([self.fingerprint(), record.describe(source, self.values())])
        if stamp.exists() and stamp.read_text() == now and self.state() == "current":
            return "up to date"
        stamp.unlink(missing_ok=True)
        print(f"{self.name}: running", flush=True)
        shown = f"data/results/{self.name}"
        with executed(
            source, self.parameters, _STAMPS / self.name, shown, is_published=True
        ) as stage:
            self._move_into_place(stage, source.name)
        write_text(stamp, now)
        return "done"

    def _move_into_place(self, stage: Path, notebook: str) -> None:
        facts = json.loads((stage / "run.json").read_text(encoding="utf-8"))
        facts["fingerprint"] = self.fingerprint()
        write_text(stage / "run.json", json.dumps(facts, indent=1, ensure_ascii=False) + "\n")
        write_text(self.executed_notebook, (stage / notebook).read_text(encoding="utf-8"))
        (stage / notebook).unlink()
        with staged_folder(places.ROOT / "figures" / self.name) as figures:
            for path in stage.glob("figures/*"):
                shutil.move(path, figures)
        with staged_folder(self.results) as results:
            files = sorted(filter(Path.is_file, stage.iterdir()))
            if large := [path.name for path in files if path.stat().st_size > _LARGEST_COMMITTED]:
                write_text(results / ".gitignore", "".join(f"/{name}\n" for name in large))
            for path in files:
                shutil.move(path, results)


def runs() -> dict[str, PublishedRun]:
    if not places.IS_CHECKOUT:
        raise InputError("The committed runs need a checkout of the repository.")
    listed = yaml.safe_load((places.NOTEBOOKS / "runs.yml").read_text(encoding="utf-8"))
    return {name: PublishedRun(name, **fields) for name, fields in listed.items()}


def find_run(name: str) -> PublishedRun:
    check_choice("run", name, runs())
    return runs()[name]


def status() -> str:
    """The runs whose data is here, then the others with the command that gets their data."""
    here, absent = ["Runs whose data is here:"], ["Runs not done here, for lack of data:"]
    for name, run in runs().items():
        commands = run.commands_for_data()
        line = f"  {name:<34}output: {run.state():<10}{' && '.join(commands)}".rstrip()
        (absent if commands else here).append(line)
    return "\n".join(here + (absent if len(absent) > 1 else []))
