"""The ``kmerspace`` command."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from .._core.errors import InputError
from ..datasets.registry import entries


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda text, *_: print(f"kmerspace: {text}", file=sys.stderr)
            return options.action(options) or 0
    except (InputError, RuntimeError, OSError) as error:
        print(f"kmerspace: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        print("kmerspace: interrupted. Earlier outputs are as they were.", file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("kmerspace", description="Alignment-free genome comparison.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(action: object, name: str, text: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=text, description=text)
        command.set_defaults(action=action)
        return command

    run = add(_run, "run", "Execute a notebook.")
    run.add_argument("notebook", help="a name, such as phylogeny, or the path of an .ipynb file")
    run.add_argument(
        "-p", "--parameter", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"),
        help="set a parameter; a list is written a,b,c",
    )  # fmt: skip
    run.add_argument("--out", metavar="DIR", help="the output folder (default: out/NOTEBOOK)")

    fork = add(_fork, "fork", "Copy a source notebook for editing.")
    fork.add_argument("notebook")
    fork.add_argument("folder", metavar="DIR")

    identify = add(_identify, "identify", "Name sequences against a reference.")
    identify.add_argument("queries", metavar="QUERIES", help="a sequence file, or a folder of them")
    identify.add_argument("--out", required=True, metavar="FILE", help="the TSV file to write")
    identify.add_argument("--model", metavar="FILE", help="default: the bundled RNA viruses")
    identify.add_argument("--isolates", metavar="FILE", help="a table with columns id and isolate")

    data = add(_data, "data", "Download and verify datasets.")
    data.add_argument("datasets", nargs="*", metavar="DATASET", help="default: all")
    data.add_argument(
        "--from", dest="folder", help="take them from FOLDER/DATASET, not the network"
    )

    publish = add(_publish, "publish", "Execute a run of runs.yml into the committed places.")
    publish.add_argument("run")
    add(_status, "status", "Say which committed runs are stale, and which lack data.")
    return parser


def _run(options: argparse.Namespace) -> None:
    from .execute import run_notebook

    print(f"Outputs are in {run_notebook(options.notebook, dict(options.parameter), options.out)}")


def _fork(options: argparse.Namespace) -> None:
    from .notebooks import fork

    print(fork(options.notebook, options.folder))


def _identify(options: argparse.Namespace) -> None:
    from ..datasets.loading import load
    from ..learning.classifier import GenomeClassifier
    from ..sequences.labels import read_labels
    from ..sequences.read import read_genomes
    from ..sequences.tables import write_table

    out = Path(options.out).expanduser()
    for given in filter(None, (options.queries, options.model, options.isolates)):
        if out.resolve() == Path(given).expanduser().resolve():
            raise InputError(f"--out would replace the input {given}.")
    queries = read_genomes(options.queries)
    isolates = read_labels(options.isolates, "isolate") if options.isolates else None
    if options.model:
        model = GenomeClassifier.load(options.model)
    else:
        print("The bundled reference holds RNA viruses only.", file=sys.stderr)
        data = load("rna-viruses")
        model = GenomeClassifier().fit(data.genomes, data.metadata)
    write_table(model.search(queries, isolates=isolates), out, separator="\t")


def _data(options: argparse.Namespace) -> int:
    from ..datasets.install import download
    from ..datasets.web import DownloadError

    failed = False
    for name in options.datasets or [e.name for e in entries().values() if not e.is_bundled]:
        try:
            print(f"{name}: {download(name, folder=options.folder)}", flush=True)
            failed |= bool(options.datasets) and not entries()[name].is_present
        except (DownloadError, InputError) as error:
            print(f"{name}: failed. {error}", file=sys.stderr, flush=True)
            failed = True
    return int(failed)


def _publish(options: argparse.Namespace) -> None:
    from .publish import find_run

    print(f"{options.run}: {find_run(options.run).make()}")


def _status(options: argparse.Namespace) -> None:
    from .publish import status

    print(status())
