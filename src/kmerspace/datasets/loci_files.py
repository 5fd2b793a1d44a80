"""Installing datasets of loci, from a local folder or from fixed addresses."""

import io
import json
import tarfile
from pathlib import Path

import pandas as pd

from .._core.errors import InputError, some
from .._core.files import atomic_path
from ..sequences.loci import Loci, as_text
from ..sequences.populations import merge_populations
from ..sequences.read import has_suffix
from ..sequences.read_loci import ARCHIVE_SUFFIXES, read_loci
from . import manifests
from .registry import Entry
from .web import Client


def loci_manifest(loci: Loci) -> pd.DataFrame:
    """Per locus, the number of sequences and a checksum of their names and letters."""
    rows = [(str(len(one)), manifests.fingerprint(json.dumps(as_text(one)))) for one in loci]
    return pd.DataFrame(rows, pd.Index(loci.names, name="locus"), ["sequences", "sha256"])


def install_loci(
    found: Entry, local: Path | None, client: Client, stage: Path, partial: Path
) -> str:
    """Verify the loci, and store them as FASTA files in one archive."""
    folder = local or _fetch(found, client, partial)
    archives = [path for path in sorted(folder.iterdir()) if has_suffix(path, ARCHIVE_SUFFIXES)]
    loci = read_loci(archives or folder, 0)
    if found.manifest.exists():
        ours, expected = loci_manifest(loci), manifests.read_manifest(found.manifest)
        ours, expected = ours.align(expected)
        if len(wrong := ours.index[(ours != expected).any(axis=1)]):
            raise InputError(f"{folder}: missing, or not as in the manifest: {some(wrong)}.")
        report = "verified"
    elif len(loci) != found.options["loci"]:
        raise InputError(f"{folder} holds {len(loci):,} loci, not {found.options['loci']:,}.")
    else:
        report = "counted; there are no checksums to verify"
    if expected_table := found.options.get("populations_sha256"):
        table = folder / "populations.tsv"
        if not table.is_file() or manifests.fingerprint(table.read_text("utf-8")) != expected_table:
            raise InputError(f"{table} is missing, or does not have the expected checksum.")
        merge_populations(loci, table)
        (stage / table.name).write_bytes(table.read_bytes())
    with tarfile.open(stage / "loci.tar", "w") as archive:
        for name, locus in zip(loci.names, loci, strict=True):
            text = "".join(f">{taxon}\n{row}\n" for taxon, (row,) in as_text(locus).items())
            member = tarfile.TarInfo(f"{name}.fasta")
            member.size = len(data := text.encode())
            archive.addfile(member, io.BytesIO(data))
    return f"{len(loci):,} loci, {report}"


def _fetch(found: Entry, client: Client, partial: Path) -> Path:
    """Each file is stored once it parses, so that a later call can resume."""
    if "figshare" in found.options:
        addresses = client.request(found.options["figshare"], _figshare_files)
    else:
        urls = [found.options["url"].format(at) for at in range(found.options["loci"])]
        addresses = {url.rsplit("/")[-1]: url for url in urls}
    for name, url in addresses.items():
        if not (path := partial / name).exists():

            def store(body: bytes, path: Path = path) -> None:
                with atomic_path(path) as temporary:
                    temporary.write_bytes(body)
                try:
                    read_loci(path, 0)
                except InputError:
                    path.unlink()
                    raise

            client.request(url, store)
    return partial


def _figshare_files(body: bytes) -> dict[str, str]:
    try:
        files = {
            Path(file["name"]).name: file["download_url"] for file in json.loads(body)["files"]
        }
    except (ValueError, KeyError, TypeError):
        raise InputError("figshare's reply is not a list of files") from None
    if not (archives := {n: u for n, u in files.items() if has_suffix(Path(n), ARCHIVE_SUFFIXES)}):
        raise InputError("the figshare article holds no archive")
    return archives
