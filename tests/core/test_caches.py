import os
import subprocess
import sys

import numpy as np

import kmerspace as ks
from kmerspace._core import cache
from kmerspace.distances import registry


def test_a_kernel_compiles_once_and_again_when_its_helper_changes(tmp_path):
    head = "from kmerspace._core.jit import kernel\n"
    (tmp_path / "outer.py").write_text(
        f"{head}from helper import inner\n@kernel\ndef outer():\n    return inner()\n"
    )

    def call(value):
        (tmp_path / "helper.py").write_text(f"{head}@kernel\ndef inner():\n    return {value}\n")
        code = "from outer import outer; print(outer(), len(outer.stats.cache_hits))"
        environment = os.environ | {"KMERSPACE_CACHE": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", code]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert [call(1), call(1), call(2)] == [["1", "0"], ["1", "1"], ["2", "0"]]


def test_results_are_cached_by_content_and_code(tmp_path, monkeypatch):
    computed, real = [], registry.sum_terms
    monkeypatch.setattr(registry, "sum_terms", lambda *given: computed.append(1) or real(*given))
    monkeypatch.setenv("KMERSPACE_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "_active", [])
    cache.enable()
    pair = ["ACGTACGT", "ACGTTTTT"]
    first, again = (ks.distance_matrix(pair, n_jobs=n).data for n in (1, 2))
    assert np.array_equal(first, again)
    assert len(computed) == 1
    ks.distance_matrix([pair[0], "ACGTTTTA"])
    ks.distance_matrix(pair, k=2)
    monkeypatch.setattr(cache, "source_version", lambda: "edited")
    ks.distance_matrix(pair)
    assert len(computed) == 4
