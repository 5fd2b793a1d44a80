"""The downloader against a loopback mock of E-utilities."""

import hashlib
import threading
import time
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pandas as pd
import pytest

import kmerspace as ks
from kmerspace._core import places
from kmerspace.datasets import manifests, ncbi, registry
from kmerspace.datasets.web import Client, DownloadError
from tests.helpers import bases

SPACED = b"F a i l e d  t o  r e t r i e v e  s e q u e n c e\n"


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.server.forms.append(form)
        ids, records = form["id"][0].split(","), self.server.records
        body = "".join(f">{i} words\n{records[i]}\n\n" for i in ids if i in records).encode()
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "silence":
            time.sleep(0.6)
            return
        status = 400 if set(ids) & self.server.unknown else fault if isinstance(fault, int) else 200
        body = {"error first": SPACED + body, "error last": body + SPACED}.get(fault, body)
        body = {"short": body[:-9], "one dropped": body[body.find(b">", 1) :]}.get(fault, body)
        self.answer(status, body, len(body) + 50 * (fault == "cut"))

    def do_GET(self):
        self.answer(200, self.server.listing, len(self.server.listing))

    def answer(self, status, body, length):
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def service(random, tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Service)
    server.records = {f"X{at}.1": bases(random, 40) for at in range(30)}
    server.forms, server.faults, server.unknown = [], [], set()
    rows = [(name, "g", 40, manifests.fingerprint(text)) for name, text in server.records.items()]
    (tmp_path / "manifests").mkdir()
    table = pd.DataFrame(rows, columns=["id", "group", "length", "sha256"])
    table.to_csv(tmp_path / "manifests" / "toy.csv", index=False)
    monkeypatch.setitem(
        registry.entries(), "toy", replace(registry.entry("rhinovirus"), name="toy")
    )
    monkeypatch.setattr(places, "DATA", tmp_path)
    monkeypatch.setenv("KMERSPACE_DATA", str(tmp_path / "raw"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(ncbi, "EFETCH", f"http://127.0.0.1:{server.server_port}/efetch")
    monkeypatch.setattr(ncbi, "_BATCH_RECORDS", 10)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def download(**options):
    return ks.datasets.download("toy", client=Client(0, 0.4, 0), **options)


def installed():
    return {genome.id: str(genome) for genome in ks.datasets.load("toy").genomes}


@pytest.mark.parametrize(
    "fault", [429, 500, 502, "error first", "error last", "short", "cut", "one dropped", "silence"]
)
def test_passing_faults(service, fault):
    service.faults = [fault, None, fault]
    assert "30 records, verified" in download()
    assert installed() == service.records
    assert len(service.forms) > 3


def test_lasting_faults_are_listed_and_tried_again_later(service):
    whole = dict(service.records)
    service.unknown.add("X3.1")
    del service.records["X14.1"]
    service.records["X25.1"] = "A" * 40
    download()
    reasons = pd.read_csv(registry.entry("toy").folder / "missing.csv", index_col=0).reason
    assert reasons["X3.1"] == "HTTP 400"
    assert "did not return" in reasons["X14.1"]
    assert "sha256" in reasons["X25.1"]
    assert len(installed()) == 27
    assert "lacks 3 records" in ks.datasets.load("toy").about
    service.records, service.unknown, service.forms = whole, set(), []
    download()
    assert [form["id"] for form in service.forms] == [["X3.1,X14.1,X25.1"]]
    assert installed() == whole


def test_an_interruption_installs_nothing_and_resumes(service, monkeypatch):
    read = ncbi._read_reply

    def interrupt_third(body):
        if len(service.forms) == 3:
            raise KeyboardInterrupt
        return read(body)

    monkeypatch.setattr(ncbi, "_read_reply", interrupt_third)
    with pytest.raises(KeyboardInterrupt):
        download()
    with pytest.raises(ks.InputError, match="make data DATASET=toy"):
        installed()
    download()
    assert len(service.forms) == 4
    assert service.forms[3]["id"] == service.forms[2]["id"]
    assert installed() == service.records


@pytest.mark.parametrize("status", [429, 503])
def test_an_outage_ends_the_attempt_and_keeps_the_key_secret(service, monkeypatch, status):
    monkeypatch.setenv("NCBI_API_KEY", "secret")
    monkeypatch.setenv("NCBI_EMAIL", "me@example.org")
    service.faults = [status] * 999
    with pytest.raises(DownloadError, match=str(status)) as caught:
        download()
    assert "secret" not in str(caught.value)
    assert len(service.forms) <= 100
    sent = {name: service.forms[0][name][0] for name in ("tool", "email", "api_key")}
    assert sent == {"tool": "kmerspace", "email": "me@example.org", "api_key": "secret"}


def test_requests_are_spaced_and_back_off(service, monkeypatch):
    waits = []
    monkeypatch.delenv("NCBI_API_KEY", raising=False)
    monkeypatch.setattr("time.sleep", waits.append)
    monkeypatch.setattr("time.monotonic", lambda: 100.0)
    service.faults = [429, 503]
    ks.datasets.download("toy")
    assert waits == pytest.approx([0, 1, 2, 0.34, 0.34])


def test_a_set_defined_by_a_pinned_list(service, monkeypatch):
    service.listing = b"Accession (version),Family\nX1.1,F\nX2.1,G\nX1.1,F\n"
    options = {"list": ncbi.EFETCH, "sha256": "0"}
    monkeypatch.setitem(registry.entries(), "toy", replace(registry.entry("toy"), options=options))
    with pytest.raises(DownloadError, match="checksum"):
        download()
    options["sha256"] = hashlib.sha256(service.listing).hexdigest()
    download()
    assert ks.datasets.load("toy").labels.to_dict() == {"X1.1": "F", "X2.1": "G"}


def test_a_local_folder_is_verified(service, tmp_path):
    path = tmp_path / "copy" / "toy" / "sequences.fasta.xz"
    ks.write_fasta(dict.fromkeys(service.records, "ACGT"), path)
    with pytest.raises(DownloadError, match="length is 4"):
        download(folder=tmp_path / "copy")
    ks.write_fasta(service.records, path)
    download(folder=tmp_path / "copy")
    assert installed() == service.records
    assert not service.forms
