"""Sequences from NCBI's E-utilities, which fail in many ways without saying so."""

import os
from collections.abc import Callable, Iterator, Mapping

from .._core.errors import InputError
from .._core.parallel import blocks
from ..sequences.genomes import Genome
from ..sequences.records import parse_records
from .web import Client, DownloadError, RequestError

EFETCH = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/efetch.fcgi"

_BATCH_RECORDS, _BATCH_BASES = 200, 20_000_000
# Isolating one bad accession among 200 takes 9 failed requests in a row at most.
_MOST_FAILURES = 24


def new_client() -> Client:
    """NCBI allows 3 requests a second, or 10 with a key."""
    return Client(interval=0.11 if os.environ.get("NCBI_API_KEY") else 0.34)


def efetch_form(accessions: list[str], rettype: str) -> dict[str, str]:
    form = {"db": "nuccore", "rettype": rettype, "retmode": "text", "tool": "kmerspace"}
    form |= {"id": ",".join(accessions), "email": os.environ.get("NCBI_EMAIL", "")}
    return form | ({"api_key": key} if (key := os.environ.get("NCBI_API_KEY")) else {})


def fetch_records(
    lengths: Mapping[str, int], fault: Callable[[str, Genome], str], client: Client
) -> Iterator[tuple[str, Genome | str]]:
    """Yield each accession with its record, or with the reason why there is none.

    ``lengths`` sizes the batches, and ``fault`` says what is wrong with a record, if anything.
    Whatever a batch fails to deliver is asked for again in halves, down to single accessions.
    """
    accessions = list(lengths)
    costs = (max(length, _BATCH_BASES / _BATCH_RECORDS) for length in lengths.values())
    waiting = [accessions[part] for part in reversed(blocks(costs, _BATCH_BASES))]
    failures = 0
    while waiting:
        batch = waiting.pop()
        try:
            found = client.request(EFETCH, _read_reply, efetch_form(batch, "fasta"))
            reasons, failures = dict.fromkeys(batch, "NCBI did not return it"), 0
        except RequestError as error:
            found, reasons, failures = {}, dict.fromkeys(batch, str(error)), failures + 1
            if failures > _MOST_FAILURES:
                raise DownloadError(f"NCBI failed {failures} requests in a row: {error}") from None
        lacking = []
        for accession in batch:
            if accession in found:
                reasons[accession] = fault(accession, found[accession])
            if reasons[accession]:
                lacking.append(accession)
            else:
                yield accession, found[accession]
        if len(batch) == 1 and lacking:
            yield batch[0], reasons[batch[0]]
        else:
            middle = len(lacking) // 2
            waiting += [half for half in (lacking[middle:], lacking[:middle]) if half]


def _read_reply(body: bytes) -> dict[str, Genome]:
    """Errors arrive with HTTP 200, before or after the records, with their letters spaced out."""
    if not body.strip():
        return {}
    if not body.lstrip().startswith(b">"):
        raise InputError(f"NCBI answered: {' '.join(body[:120].decode(errors='replace').split())}")
    if not body.endswith(b"\n"):
        raise InputError("NCBI's reply was cut short")
    records = parse_records(body, "NCBI's reply")
    return {name: record for record in records for name in (record.id, record.id.split(".")[0])}
