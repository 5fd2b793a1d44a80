"""Executing a notebook through papermill, with checked parameters and outputs that land whole."""

import json
import logging
import os
import re
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from .._core import places
from .._core.errors import InputError
from .._core.files import PathLike, write_text
from ..datasets.registry import entry
from . import notebooks, parameters, record


class NotebookError(RuntimeError):
    """A cell failed."""


def run_notebook(notebook: PathLike, given: Mapping[str, Any], out: PathLike | None = None) -> Path:
    """Execute a notebook and return the folder of its outputs, which a failure leaves as it was."""
    source = notebooks.find(notebook)
    given = dict(given)
    named = given.pop("out", None)
    out = Path(out or named or Path("out", source.stem)).expanduser()
    if (out / source.name).resolve() == source.resolve():
        raise InputError(f"The executed notebook would replace {source}. Choose another --out.")
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file, and the outputs need a folder.")
    with executed(source, given, out, str(out)) as stage, FileLock(out / ".lock"):
        _remove_earlier_outputs(out)
        for path in sorted(filter(Path.is_file, stage.rglob("*"))):
            (target := out / path.relative_to(stage)).parent.mkdir(parents=True, exist_ok=True)
            path.replace(target)
    return out


def _remove_earlier_outputs(out: Path) -> None:
    """Remove what an earlier run wrote here, unless it has been edited, so that two never mix."""
    try:
        earlier = dict(json.loads((out / "run.json").read_text(encoding="utf-8"))["outputs"])
    except (OSError, ValueError, KeyError, TypeError):
        return
    for name, digest in record.outputs(out, earlier).items():
        if digest == earlier[name]:
            (out / name).unlink()


def settle(
    notebook: Mapping[str, Any], given: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The given parameters, checked, and the values of all parameters."""
    declared = parameters.declared(notebook)
    checked = parameters.check(given, declared)
    return checked, {name: parameter.default for name, parameter in declared.items()} | checked


@contextmanager
def executed(
    source: Path,
    given: Mapping[str, Any],
    scratch: Path,
    shown_out: str,
    *,
    is_published: bool = False,
) -> Iterator[Path]:
    """Yield a temporary folder inside ``scratch`` that holds all outputs and ``run.json``."""
    checked, values = settle(notebooks.read(source), given)
    for name, path in record.given_files(values).items():
        if not path.exists():
            raise InputError(f"The parameter {name} names {path}, which does not exist.")
    for name in record.dataset_names(values):
        entry(name).require()
    values.pop("out", None)
    facts = record.describe(source, values)
    paths = {str(Path.home()): "~", str(Path.cwd()): ".", sys.prefix: "<environment>"}
    paths |= {str(places.PACKAGE): "kmerspace"}
    for name, value in values.items():
        if isinstance(value, str) and Path(value).is_absolute():
            paths[value] = facts["parameters"][name] = Path(value).name
    paths.pop("/", None)
    scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".staging-", dir=scratch) as folder:
        stage = Path(folder).resolve()
        paths[str(stage)] = Path(shown_out).name if Path(shown_out).is_absolute() else shown_out
        if "out" in parameters.declared(notebooks.read(source)):
            checked["out"] = str(stage)
        notebook, failure = _papermill(source, checked, is_published)
        if failure:
            write_text(
                kept := scratch / f"{source.stem}.failed.ipynb", notebooks.tidy(notebook, paths)
            )
            raise NotebookError(f"{failure}\nThe notebook as far as it ran is {kept}.")
        (scratch / f"{source.stem}.failed.ipynb").unlink(missing_ok=True)
        write_text(stage / source.name, notebooks.tidy(notebook, paths))
        if not is_published:
            written = (path.relative_to(stage).as_posix() for path in sorted(stage.rglob("*")))
            facts["outputs"] = record.outputs(stage, written)
        write_text(stage / "run.json", json.dumps(facts, indent=1, ensure_ascii=False) + "\n")
        yield stage


def _papermill(source: Path, values: dict[str, Any], is_published: bool) -> tuple[Any, str]:
    import papermill
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager

    logging.getLogger("papermill").setLevel(logging.ERROR)
    # papermill reads braces in a path as a template, so its files go where there are none.
    with tempfile.TemporaryDirectory() as folder:

        class OwnKernel(AsyncKernelManager):
            """This very Python, on sockets that parallel runs cannot contend for."""

            def __init__(self, **options: Any) -> None:
                if os.name == "posix":
                    options |= {"transport": "ipc", "ip": f"{folder}/kernel"}
                super().__init__(**options, kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))

            async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
                switches = {"KMERSPACE_PROGRESS": "0"}
                switches |= {"KMERSPACE_RESULT_CACHE": "0"} if is_published else {}
                await super().start_kernel(**options, env=os.environ | switches)

        result = Path(folder, "executed.ipynb")
        try:
            papermill.execute_notebook(
                notebooks.read(source),
                result,
                values,
                kernel_name="python3",
                progress_bar=sys.stderr.isatty(),
                request_save_on_cell_execute=False,
                autosave_cell_every=0,
                stderr_file=sys.stderr,
                extra_arguments=["--IPKernelApp.log_level=CRITICAL"],
                kernel_manager_class=OwnKernel,
            )
        except papermill.PapermillExecutionError as error:
            cause = re.sub(r"^InputError: ", "", f"{error.ename}: {error.evalue}")
            return notebooks.read(result), cause
        return notebooks.read(result), ""
