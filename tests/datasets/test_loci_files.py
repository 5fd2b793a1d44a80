import io
import json
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import kmerspace as ks
from kmerspace.datasets import manifests, registry
from kmerspace.datasets.loci_files import loci_manifest
from kmerspace.datasets.web import Client, DownloadError

PHYLIP = b"3 8\nqld01          ACGT-CGT\nqld02          ACGTAC?T\nnsw01          ACGTACGA\n"


@pytest.fixture(autouse=True)
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setenv("KMERSPACE_DATA", str(tmp_path / "raw"))


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            mock.asked.append(self.path)
            self.send_response(200 if self.path in mock.pages else 404)
            self.end_headers()
            self.wfile.write(mock.pages.get(self.path, b""))

        def log_message(self, *_):
            pass

    mock = HTTPServer(("127.0.0.1", 0), Handler)
    mock.pages, mock.asked, mock.url = {}, [], f"http://127.0.0.1:{mock.server_port}"
    threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
    yield mock
    mock.shutdown()
    mock.server_close()


def change(monkeypatch, name, **options):
    found = registry.entry(name)
    monkeypatch.setitem(registry.entries(), name, replace(found, options=found.options | options))


def download(name):
    return ks.datasets.download(name, client=Client(interval=0, first_wait=0, tries=2))


def test_bundled_loci():
    yeast, gophers = map(ks.datasets.load_loci, ["yeast", "gophers"])
    assert len(yeast.loci) == 106 and yeast.loci.taxa == sorted(yeast.reference.subset())
    assert len(gophers.loci.taxa) == 8 and gophers.reference is None
    assert len(ks.datasets.load_loci("gophers", populations="0").loci.taxa) == 26
    with pytest.raises(ks.InputError, match="holds genomes"):
        ks.datasets.load_loci("rhinovirus-90")
    with pytest.raises(ks.InputError, match="is not here"):
        ks.datasets.load_loci("frogs")


def test_treecreepers_resume_after_an_error_page(server, monkeypatch):
    change(monkeypatch, "treecreepers", url=server.url + "/locus{}.txt")
    server.pages = {f"/locus{at}.txt": PHYLIP for at in range(14)} | {"/locus9.txt": b"<html>"}
    with pytest.raises(DownloadError, match="HTML"):
        download("treecreepers")
    assert not registry.entry("treecreepers").is_present
    server.pages["/locus9.txt"], server.asked = PHYLIP, []
    assert download("treecreepers").startswith("14 loci, counted")
    assert server.asked == [f"/locus{at}.txt" for at in range(9, 14)]
    loci = ks.datasets.load_loci("treecreepers").loci
    assert loci.taxa == ["nsw", "qld"] and len(loci[0]["qld"]) == 2


def test_mammals_come_from_the_articles_archive(server, monkeypatch):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for at in range(3):
            archive.writestr(f"cds/gene{at}.phy", PHYLIP)
    files = [{"name": "cds.zip", "download_url": server.url + "/1"}]
    server.pages = {"/article": json.dumps({"files": files}).encode(), "/1": packed.getvalue()}
    change(monkeypatch, "mammals", figshare=server.url + "/article")
    with pytest.raises(ks.InputError, match="holds 3 loci, not 5,162"):
        download("mammals")
    change(monkeypatch, "mammals", loci=3)
    download("mammals")
    assert ks.datasets.load_loci("mammals").loci.names == ["gene0", "gene1", "gene2"]


def test_a_local_copy_is_verified(tmp_path, monkeypatch):
    folder, table = tmp_path / "from" / "frogs", "individual\tpopulation\na\tA\nb\tB\n"
    folder.mkdir(parents=True)
    loci = {"one": {"a": "ACGT", "b": "AC-T"}}
    loci_manifest(ks.as_loci(loci)).to_csv(tmp_path / "manifest.csv")
    monkeypatch.setattr(registry.Entry, "manifest", tmp_path / "manifest.csv")
    change(monkeypatch, "frogs", populations_sha256=manifests.fingerprint(table))
    with zipfile.ZipFile(folder / "loci.zip", "w") as archive:
        archive.writestr("one.fa", ">a\nACGT\n>b\nACGT\n")
    with pytest.raises(ks.InputError, match="not as in the manifest: 'one'"):
        ks.datasets.download("frogs", folder=folder.parent)
    with zipfile.ZipFile(folder / "loci.zip", "w") as archive:
        archive.writestr("one.fa", ">b\nac-t\n>a\nACGT\n")
    with pytest.raises(ks.InputError, match=r"populations\.tsv is missing"):
        ks.datasets.download("frogs", folder=folder.parent)
    (folder / "populations.tsv").write_text(table)
    assert ks.datasets.download("frogs", folder=folder.parent) == "1 loci, verified"
    assert ks.datasets.load_loci("frogs").loci == ks.as_loci({"one": {"A": "ACGT", "B": "AC-T"}})
