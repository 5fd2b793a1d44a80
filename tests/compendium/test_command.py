import json

import nbformat
import pandas as pd
import pytest

import kmerspace as ks
from kmerspace.compendium.command import main
from tests.helpers import bases, mutate

ODD_IDS = [
    "NC_045512.2",
    "O'nyong",
    "phi2(28)",
    "a:b,c",
    "007",
    "NA",
    "é$\\x$",
    "=1+1",
    "<b>" + "x" * 57,
]


def toy_notebook(path, body):
    cells = [nbformat.v4.new_code_cell('flag: bool = True\nsizes: list[int] = [1]\nout: str = "x"')]
    cells[0].metadata.tags = ["parameters"]
    cells.append(nbformat.v4.new_code_cell(f"from pathlib import Path\n{body}"))
    kernel = {"name": "conda-env-other", "display_name": "Other"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return str(path)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("datset", "x", "Did you mean 'dataset'"),
        ("seed", "1.5", "seed must be int"),
        ("dataset", "rhinovirus-9", "Did you mean 'rhinovirus-90'"),
        ("sequences", "nowhere.fa", "does not exist"),
    ],
)
def test_parameters_are_checked_before_any_work(tmp_path, capsys, name, value, cause):
    assert main(["run", "phylogeny", "-p", name, value, "--out", str(tmp_path / "o")]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "o").exists()


def test_types_braces_and_a_failure_that_loses_nothing(tmp_path, capsys):
    body = "Path(out, f'{len(sizes)}.txt').write_text(repr((flag, sizes)))\n"
    body += "print(out)\nassert not flag"
    out = tmp_path / "run {1}"
    command = ["run", toy_notebook(tmp_path / "my {x}.ipynb", body), "--out", str(out)]
    assert main([*command, "-p", "flag", "false", "-p", "sizes", "3,5"]) == 0
    (out / "mine.txt").write_text("keep")
    assert main([*command, "-p", "sizes", "7,8"]) == 1
    assert "AssertionError" in capsys.readouterr().err
    assert (out / "2.txt").read_text() == "(False, [3, 5])"
    assert str(tmp_path) not in (out / "my {x}.ipynb").read_text()
    assert main([*command, "-p", "flag", "no"]) == 0
    assert sorted(path.name for path in out.glob("*.txt")) == ["1.txt", "mine.txt"]


def test_a_fork_runs_on_the_readers_files(tmp_path, random):
    """Odd names in files saved as on Windows, with a reversed, a masked and an empty genome."""
    ancestors = [bases(random, 1500), bases(random, 1500)]
    genomes = {name: mutate(random, ancestors[at % 2], 0.01) for at, name in enumerate(ODD_IDS)}
    genomes["007"] = str(ks.as_genomes(genomes)["007"].reverse_complement())
    genomes["NA"] = genomes["NA"][:700] + "N" * 20 + genomes["NA"][720:]
    genomes["blank"] = "N" * 50
    fasta = "; mine\n" + "".join(f">{name} words\n{s.lower()} \n\n" for name, s in genomes.items())
    table = "Title\n ID ;Group\n" + "".join(
        f"{name};<i>{at % 2}\n" for at, name in enumerate(ODD_IDS)
    )
    for name, text in (("in.fa", fasta), ("labels.csv", table)):
        (tmp_path / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert main(["fork", "phylogeny", str(tmp_path)]) == 0
    assert main(["fork", "phylogeny", str(tmp_path)]) == 2
    fork, out = str(tmp_path / "phylogeny.ipynb"), tmp_path / "out"
    assert main(["run", fork, "--out", str(tmp_path)]) == 2
    files = [
        "-p",
        "sequences",
        str(tmp_path / "in.fa"),
        "-p",
        "labels",
        str(tmp_path / "labels.csv"),
    ]
    assert main(["run", fork, *files, "--out", str(out)]) == 0

    assert {tip.name for tip in ks.read_newick(out / "tree.nwk").tips()} == set(genomes)
    assert list(ks.read_metadata(out / "genomes.csv").index) == list(genomes)
    assert pd.read_csv(out / "clades.csv").is_clade.all()
    assert "O'nyong\t#" in (out / "tree.itol.txt").read_text(encoding="utf-8")
    assert (out / "figures" / "tree.png").stat().st_size
    assert set(json.loads((out / "run.json").read_text())["input_sha256"]) == {
        "sequences",
        "labels",
    }
    executed = (out / "phylogeny.ipynb").read_text(encoding="utf-8")
    assert "cannot measure 'blank'" in executed
    assert str(tmp_path) not in executed
    outputs = [o for cell in json.loads(executed)["cells"] for o in cell.get("outputs", [])]
    pages = "".join("".join(o.get("data", {}).get("text/html", "")) for o in outputs)
    assert "&lt;i&gt;0" in pages
    assert "<i>" not in pages
