"""Getting a dataset, from the network or a local folder, verified and installed atomically."""

import hashlib
import io
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd
from filelock import FileLock
from tqdm.auto import tqdm

from .._core import places
from .._core.errors import InputError, some
from .._core.files import PathLike, staged_folder
from ..sequences.genomes import Genome
from ..sequences.read import SEQUENCE_SUFFIXES, has_suffix, read_genomes, write_fasta
from ..sequences.records import parse_records
from . import manifests, ncbi
from .loci_files import install_loci
from .registry import Entry, entry
from .web import Client, DownloadError

_MOST_MISSING = 0.1


def download(name: str, *, folder: PathLike | None = None, client: Client | None = None) -> str:
    """Install a dataset and say what was done. An interrupted download resumes.

    With ``folder``, files come from ``folder/name`` and the network is not used. Records that
    cannot be had, or that differ from the manifest, are left out and listed in ``missing.csv``;
    if that is over a tenth of them, nothing is installed.
    """
    found = entry(name)
    if found.is_bundled:
        return "bundled"
    places.raw_data().mkdir(parents=True, exist_ok=True)
    local = None if folder is None else Path(folder).expanduser() / name
    if local and not local.parent.is_dir():
        raise InputError(f"{folder} is not a folder.")
    with FileLock(places.raw_data() / f".{name}.lock"):
        if found.is_present and not (found.folder / "missing.csv").exists():
            return "already here"
        if local and not local.is_dir():
            return "not in that folder"
        if found.source == "local" and not local:
            return f"has no download; see docs/datasets.md, then run: {found.command}"
        with staged_folder(found.folder) as stage:
            report = _INSTALLERS[found.source](found, local, client or ncbi.new_client(), stage)
        shutil.rmtree(_partial(found), ignore_errors=True)
    return report


def _partial(found: Entry) -> Path:
    return places.raw_data() / ".partial" / found.name


def _sequence_files(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*")) if has_suffix(path, SEQUENCE_SUFFIXES)]


def _install_genomes(found: Entry, local: Path | None, client: Client, stage: Path) -> str:
    manifest = _manifest(found, local, client)
    rows = manifest.to_dict("index")
    files = _sequence_files(local) if local else _sequence_files(found.folder)
    have = {genome.id: genome for genome in read_genomes(files, per="record")} if files else {}
    faults = {
        name: manifests.fault(row, have[name]) if name in have else "it is not in the folder"
        for name, row in rows.items()
    }
    if not local:
        wanted = {name: row for name, row in rows.items() if faults[name]}
        for name, result in _fetch(wanted, _partial(found), client):
            faults[name] = result if isinstance(result, str) else ""
            if isinstance(result, Genome):
                have[name] = replace(result, id=name)
    missing = pd.Series({name: why for name, why in faults.items() if why}, name="reason")
    if len(missing) > _MOST_MISSING * len(rows):
        raise DownloadError(
            f"{len(missing):,} of {len(rows):,} records are missing or wrong: "
            f"{some(missing.index)}. For the first: {missing.iloc[0]}."
        )
    manifest = manifest.drop(index=missing.index)
    write_fasta([have[name] for name in manifest.index], stage / "sequences.fasta")
    manifest.drop(columns=manifests.CHECK_COLUMNS, errors="ignore").to_csv(stage / "labels.csv")
    if missing.empty:
        return f"{len(manifest):,} records, verified"
    missing.rename_axis("id").to_csv(stage / "missing.csv")
    return f"{len(manifest):,} records; missing.csv lists {some(missing.index)}"


def _fetch(
    rows: dict[str, dict[str, str]], partial: Path, client: Client
) -> Iterator[tuple[str, Genome | str]]:
    """Records from NCBI. Each is stored as it arrives, so that a later call can resume."""
    lengths = {}
    for name, row in rows.items():
        if (stored := partial / f"{name}.fasta").exists():
            yield name, read_genomes(stored)[0]
        else:
            lengths[name] = int(row.get("length") or 0)
    results = ncbi.fetch_records(
        lengths, lambda n, record: manifests.fault(rows[n], record), client
    )
    for name, result in tqdm(results, partial.name, len(lengths), leave=False, delay=1):
        if isinstance(result, Genome):
            write_fasta([result], partial / f"{name}.fasta")
        yield name, result


def _manifest(found: Entry, local: Path | None, client: Client) -> pd.DataFrame:
    if "list" not in found.options:
        return manifests.read_manifest(found.manifest)
    # The four NCBI sets are defined by their authors' lists, pinned here by checksum.
    url = found.options["list"]

    def read(body: bytes) -> pd.DataFrame:
        if hashlib.sha256(body).hexdigest() != found.options["sha256"]:
            raise InputError(f"{url.rsplit('/')[-1]} does not have the expected checksum")
        table = manifests.read_manifest(io.BytesIO(body)).rename_axis("id")
        return table.loc[~table.index.duplicated(), ["Family"]].set_axis(["group"], axis=1)

    if local and (copy := next(local.parent.glob(f"*/{url.rsplit('/')[-1]}"), None)):
        return read(copy.read_bytes())
    if local:
        raise InputError(f"{local} also needs the list {url.rsplit('/')[-1]}.")
    return client.request(url, read)


def _install_genbank(found: Entry, local: Path | None, client: Client, stage: Path) -> str:
    """One annotated record, kept as GenBank."""
    manifest = manifests.read_manifest(found.manifest)
    name = manifest.index[0]

    def read(body: bytes) -> bytes:
        record = parse_records(body, name)[0]
        if why := manifests.fault(manifest.loc[name], record) or (
            not record.cds and "it has no CDS"
        ):
            raise InputError(f"{name}: {why}")
        return body

    if local:
        body = read(b"".join(path.read_bytes() for path in _sequence_files(local)))
    else:
        body = client.request(ncbi.EFETCH, read, ncbi.efetch_form([name], "gbwithparts"))
    (stage / "sequences.gb").write_bytes(body)
    manifest[["group"]].to_csv(stage / "labels.csv")
    return "1 annotated record, verified"


def _install_loci(found: Entry, local: Path | None, client: Client, stage: Path) -> str:
    return install_loci(found, local, client, stage, _partial(found))


_INSTALLERS = {
    "ncbi": _install_genomes,
    "genbank": _install_genbank,
    "local": _install_loci,
    "web": _install_loci,
}
