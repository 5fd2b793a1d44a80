"""What holds for the committed notebooks, runs and claims."""

import ast
import functools
import re
import subprocess
import sys

import pytest

import kmerspace as ks
from kmerspace._core import places
from kmerspace.compendium import claims, notebooks, parameters, publish, record
from kmerspace.datasets.registry import entries, entry


@pytest.mark.parametrize("name", notebooks.sources())
def test_a_source_notebook_is_bare_and_uses_exported_names(name):
    notebook = notebooks.read(notebooks.find(name))
    assert parameters.declared(notebook)["out"].default == f"out/{name}"
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    for node in ast.walk(ast.parse("\n".join(cell.source for cell in cells))):
        if isinstance(node, ast.Import | ast.ImportFrom) and "kmerspace" in ast.unparse(node):
            assert ast.unparse(node) == "import kmerspace as ks"
        if isinstance(node, ast.Attribute) and re.fullmatch(r"ks(\.\w+)+", ast.unparse(node)):
            *path, last = ast.unparse(node).split(".")[1:]
            owner = functools.reduce(getattr, path, ks)
            assert last in getattr(owner, "__all__", dir(owner))


def test_executed_notebooks_hold_no_path_or_residue():
    for path in (places.NOTEBOOKS / "executed").glob("*.ipynb"):
        text = re.sub(r'"image/png": ".*', "", path.read_text(encoding="utf-8"))
        assert not re.search(
            r"[\"' ]/(home|root|tmp|Users|var)/|site-packages|it/s|widget-view", text
        )
        assert path.stem in publish.runs()


def test_runs_and_claims_agree():
    for name, run in publish.runs().items():
        values = run.values()
        assert all(entry(dataset) for dataset in record.dataset_names(values))
        assert values.get("claims", "") in ("", name)
    ledger = claims.claims_ledger()
    assert set(ledger.run) <= set(publish.runs())


def test_verdicts(tmp_path, monkeypatch):
    cell = {"claim": "c", "table": "t", "row": "a", "column": "x"}
    listed = [
        cell | {"paper": 0.9},
        cell | {"paper": 0.9, "rule": "near", "bound": 0.1},
        cell | {"minus": ["b", "c"], "rule": "above", "bound": 0},
        cell | {"table": "absent", "paper": 1},
    ]
    groups = {
        d: {"source": "s", "dataset": d, "claims": listed} for d in ("rhinovirus", "rna-viruses")
    }
    monkeypatch.setattr(claims, "listed", lambda: groups)
    (tmp_path / "t.csv").write_text("m,x\na,0.8\nb,0.5\nc,0.7\n")
    found = claims.judge("rhinovirus", tmp_path)
    assert list(found.verdict) == ["not reproduced", "reproduced", "reproduced", "not run"]
    assert found.ours[2] == pytest.approx(0.1)
    assert claims.judge("rna-viruses", tmp_path).verdict[1] == "on substitute data: holds"


def test_bundled_data_is_small_and_manifests_exist():
    assert sum(path.stat().st_size for path in (places.DATA / "bundled").rglob("*.*")) < 12e6
    for dataset in entries().values():
        if dataset.source == "ncbi":
            assert dataset.manifest.exists() or "sha256" in dataset.options
    assert ks.datasets.load("rhinovirus-90").labels.value_counts().to_dict() == {
        "A": 66,
        "B": 23,
        "C": 1,
    }


def test_importing_loads_no_heavy_library():
    code = "import kmerspace, sys; print({'numba', 'numpy', 'skbio'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_telling_what_is_stale_does_not_load_nbformat():
    code = "import sys; from kmerspace.compendium import publish; publish.status()\n"
    code += "sys.exit('nbformat' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
