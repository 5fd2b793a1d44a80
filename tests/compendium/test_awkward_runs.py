"""Awkward inputs, through the notebooks' parameters."""

import gzip
import json
import subprocess
import sys

import pandas as pd
import pytest

import kmerspace as ks
from kmerspace.compendium.command import main
from tests.helpers import bases, mutate, reverse_complement


def run(notebook, out, **parameters):
    pairs = [part for name, value in parameters.items() for part in ("-p", name, str(value))]
    return main(["run", notebook, *pairs, "--out", str(out)])


@pytest.mark.parametrize("count", [2, 5])
def test_identical_genomes_give_a_tree_of_no_length(tmp_path, random, count):
    ks.write_fasta([bases(random, 400)] * count, tmp_path / "in.fa.xz")
    assert run("phylogeny", tmp_path / "o", sequences=tmp_path / "in.fa.xz") == 0
    tree = ks.read_newick(tmp_path / "o" / "tree.nwk")
    assert (tree.count(tips=True), tree.total_length()) == (count, 0)


@pytest.mark.parametrize(
    ("text", "cause"), [(">a\nACGTACGT\n", "two or more"), (">a\nACGT>b\nACGT\n", "line 2")]
)
def test_bad_input_is_named(tmp_path, capsys, text, cause):
    (tmp_path / "in.fa").write_text(text)
    assert run("phylogeny", tmp_path / "o", sequences=tmp_path / "in.fa") == 1
    assert cause in capsys.readouterr().err


def test_a_folder_of_contigs_with_a_spreadsheet_of_labels(tmp_path, random):
    (folder := tmp_path / "in").mkdir()
    ancestors, rows = (
        [bases(random, 3000), bases(random, 3000)],
        [["Samples", None], ["Sample", "Kind"]],
    )
    for number in range(6):
        text = mutate(random, ancestors[number % 2], 0.02)
        cut = 500 + 300 * number
        fasta = f">c2\n{reverse_complement(text[cut:])}\n>c1\n{text[:cut]}\n"
        (folder / f"S.{number}.fna.gz").write_bytes(gzip.compress(fasta.encode()))
        rows.append([f"S.{number}", number % 2])
    pd.DataFrame(rows).to_excel(folder / "labels.xlsx", header=False, index=False)
    options = {"sequences": folder, "labels": folder / "labels.xlsx", "column": "kind"}
    assert run("phylogeny", tmp_path / "p", **options) == 0
    shares = pd.read_csv(tmp_path / "p" / "methods.csv", index_col=0).share
    assert list(shares[["infer_tree", "topology", "mash"]]) == [1] * 3
    assert run("classification", tmp_path / "c", **options, methods="topology,mash") == 0
    assert list(pd.read_csv(tmp_path / "c" / "nearest-neighbour.csv").accuracy) == [1] * 3
    del options["column"]
    pd.DataFrame([["id", "group"], *rows[2:]]).to_csv(
        table := tmp_path / "l.csv", header=False, index=False
    )
    assert run("identify", tmp_path / "i", sequences=folder, labels=table, queries=folder) == 0
    assert list(pd.read_csv(tmp_path / "i" / "calls.csv").family) == [0, 1] * 3


def test_concurrent_runs_into_one_folder_leave_one_whole_run(tmp_path):
    code = "import sys; from kmerspace.compendium.command import main; sys.exit(main())"
    command = [
        sys.executable,
        "-c",
        code,
        "run",
        "phylogeny",
        "--out",
        tmp_path,
        "-p",
        "per_group",
        "1",
    ]
    runs = [subprocess.Popen([*command, "-p", "methods", method]) for method in ("markov", "mash")]
    assert [one.wait() for one in runs] == [0, 0]
    facts = json.loads((tmp_path / "run.json").read_text())
    (method,) = facts["parameters"]["methods"]
    assert {p.name for p in tmp_path.glob("tree-m*.nwk")} == {f"tree-{method}.nwk"}
    assert all((tmp_path / name).exists() for name in facts["outputs"])
