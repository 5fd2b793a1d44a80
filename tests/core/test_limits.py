"""Each stated limit is refused with its cause, in a process that may take only 2 GB."""

import subprocess
import sys

import pytest

CASES = {
    "ks.betti_curves(two, 14)": "GB",
    "ks.spectral_curves(two, 12)": "GB",
    "ks.betti_curves(two, 1, range(10_001))": "10,000",
    "ks.distance_matrix(two, k_max=13)": "GB",
    "ks.distance_matrix(two, 'mash', k=33)": "32",
    "ks.distance_matrix(many(20_000), 'mash')": "GB",
    "ks.distance_matrix(many(100_001))": "100,000",
    "ks.infer_tree(many(5001))": "5,000",
    "ks.infer_tree(many(4000))": "GB",
    "ks.barcode('AC' * 200, 'A', circular=True)": "120",
    "ks.read_genomes(sparse(17 * 10**9))": "16 GB",
    "ks.read_genomes(sparse(3 * 10**9))": "GB of memory",
    "ks.kmer_frequencies(two, 15)": "from 1 to 12",
    "ks.topic_tree([two], k=43)": "42",
    "ks.topic_tree([two], topics=51)": "50",
}

SCRIPT = """
import os, resource, sys
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
import kmerspace as ks

two = {"a": "ACGTTGCA" * 9, "b": "ACGGTGCA" * 9}
many = lambda count: ["ACGTTGCA" * 4] * count

def sparse(size):
    with open("large.fasta", "wb") as handle:
        handle.truncate(size)
    return "large.fasta"

for case in sys.argv[1:]:
    try:
        eval(case)
        print("accepted")
    except ks.InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
def test_refusals_under_a_2_gb_cap(tmp_path):
    command = [sys.executable, "-c", SCRIPT, *CASES]
    messages = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    for (case, cause), message in zip(CASES.items(), messages, strict=True):
        assert cause in message, case
