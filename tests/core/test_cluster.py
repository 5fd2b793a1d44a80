import os

import joblib
import pandas as pd
import pytest

import kmerspace as ks
from kmerspace._core import parallel


def everything(data):
    genomes, loci = data.genomes, ks.datasets.load_loci("gophers").loci
    calls = ks.GenomeClassifier().fit(genomes, data.labels).search(genomes)
    trees = [
        ks.infer_tree(genomes[::2], replicates=20).tree,
        ks.topic_tree(loci.subset(loci.names[:2])).tree,
    ]
    matrices = [ks.distance_matrix(genomes, method).data for method in ("topology", "mash")]
    arrays = [*matrices, ks.spectral_curves(genomes[:4], 2).values]
    return calls, list(map(ks.format_newick, trees)), [array.tobytes() for array in arrays]


def test_worker_processes_give_the_same_results():
    distributed = pytest.importorskip("distributed")
    data = ks.datasets.load("paramyxoviruses")
    expected = everything(data)
    cluster = distributed.LocalCluster(
        host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None
    )
    with cluster, joblib.parallel_config():
        parallel.use_cluster(cluster.scheduler_address)
        try:
            assert os.getpid() not in set(parallel.run_tasks(os.getpid, [()] * 4, None, ""))
            found = everything(data)
        finally:
            distributed.get_client().close()
    pd.testing.assert_frame_equal(found[0], expected[0], check_exact=True)
    assert found[1:] == expected[1:]
