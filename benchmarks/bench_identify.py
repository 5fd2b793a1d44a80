"""GenomeClassifier beside DIAMOND, on the same splits of rna-viruses."""

import io

import pandas as pd

import kmerspace as ks
from kmerspace.learning.withheld import Tests, fragments_of, split_queries
from scripts.fit_classifier import is_for_fitting

from .harness import WORK, Row, data_folder, isolated, program, random_genomes, seconds

SPLITS = 5


def _diamond():
    for name in ("queries", "reference"):
        program("getorf", "-auto", "-minsize", 300, "-find", 0, f"{name}.fasta", f"{name}.faa")
    program("diamond", "makedb", "-p", 2, "--in", "reference.faa", "-d", "reference")
    search = ["-q", "queries.faa", "-d", "reference", "-k", 300, "-e", 10, "-o", "hits.tsv"]
    program(
        "diamond",
        "blastp",
        "-p",
        2,
        "--very-sensitive",
        *search,
        "-f",
        6,
        "qseqid",
        "sseqid",
        "bitscore",
    )


def _diamond_calls(data, queries, reference):
    """The family of the best hit that each test allows."""
    text = io.StringIO((WORK / "hits.tsv").read_text())
    hits = pd.read_csv(text, sep="\t", names=["id", "target", "bits"]).sort_values(
        "bits", ascending=False, kind="stable"
    )
    hits[["id", "target"]] = hits[["id", "target"]].map(lambda name: name.rsplit("_", 1)[0])
    by_query = dict(
        iter(hits.assign(at=pd.Index(reference.ids).get_indexer(hits.target)).groupby("id"))
    )
    tests, rows = Tests.of(data.metadata, reference.ids), []
    counted = {test: tests.counted(test) for test in tests.numbers}
    for query in queries.ids:
        own = by_query.get(query)
        for test, mask in zip(tests.numbers, tests(query), strict=True):
            allowed = [] if own is None else own[mask[own["at"]]]
            family, bits = (
                (data.labels[allowed.target.iloc[0]], allowed.bits.iloc[0])
                if len(allowed)
                else (None, 0)
            )
            if counted[test][query]:
                rows.append(("DIAMOND", test, query, family == data.labels[query], -bits))
    return pd.DataFrame(rows, columns=["method", "test", "id", "correct", "novelty"])


def _fit_and_name():
    def work():
        model = ks.GenomeClassifier().fit(
            ks.read_genomes(WORK / "reference.fasta"), ks.read_labels(WORK / "labels.csv")
        )
        model.search(ks.read_genomes(WORK / "queries.fasta"))

    return seconds(work, 1)


def naming_viruses():
    data = ks.datasets.load("rna-viruses")
    calls = [
        ks.withheld_tests(data.genomes, data.metadata, baselines=[], fragments=[], splits=SPLITS)
    ]
    ours = peer = 0
    for split in range(SPLITS):
        queries, reference = split_queries(data.genomes, split)
        ks.write_fasta(queries, WORK / "queries.fasta")
        ks.write_fasta(reference, WORK / "reference.fasta")
        data.labels[reference.ids].to_csv(WORK / "labels.csv")
        peer += seconds(_diamond, 1) / SPLITS
        calls.append(_diamond_calls(data, queries, reference))
        taken, peak = isolated(_fit_and_name)
        ours += taken / SPLITS
    task = "`rna-viruses`, fitting and naming from FASTA in a new process"
    yield Row(task, ours, "`getorf`, `diamond blastp --very-sensitive`", peer, peak)
    calls = pd.concat(calls, ignore_index=True)
    unseen = ~data.labels[calls.id].map(is_for_fitting).to_numpy(bool)
    for title, part in (("All families", calls), ("Families not used for fitting", calls[unseen])):
        yield f"\n{title}, {SPLITS} splits:\n{ks.withheld_scores(part).round(3).to_string()}\n"


def foreign_sequences():
    data = ks.datasets.load("rna-viruses")
    model = ks.GenomeClassifier().fit(data.genomes, data.metadata)
    data_folder("bacteria-substitute")
    cells = ks.datasets.load("bacteria-substitute")
    bacteria = cells.genomes[~cells.labels.map(is_for_fitting).to_numpy(bool)]
    sets = {
        "bacterial chromosomes": bacteria[::5],
        **{
            f"bacterial fragments of {size:,} bases": [
                str(piece) for seed in range(20) for piece in fragments_of(bacteria, size, seed)
            ]
            for size in (1000, 3000, 10_000)
        },
        "mitochondrial genomes": ks.read_genomes(data_folder("mammal-mito") / "sequences.fasta"),
        "random sequences of 5 kb": random_genomes(200, 5000, seed=1),
    }
    for name, genomes in sets.items():
        calls = model.search(genomes)
        sure = (calls.confidence >= 0.9).sum()
        yield f"{len(calls)} {name}: {calls.novel.sum()} flagged, {sure} named with confidence."
