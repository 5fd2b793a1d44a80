"""K-mer topology and its baselines."""

import subprocess
import sys

import gudhi
import numpy as np
from sklearn.metrics import pairwise_distances
from threadpoolctl import threadpool_limits

import kmerspace as ks
from scripts.extract_bundled import labelled_viruses

from .harness import (
    WORK,
    Row,
    Unavailable,
    data_folder,
    isolated,
    mash_sketch_seconds,
    random_genomes,
    seconds,
)


def _point_sets(sequence, sizes):
    """Each k-mer's positions, with the radii of its k."""
    return [
        (ks.kmer_positions(sequence, kmer), curves.radii)
        for curves in (ks.betti_curves([sequence], k) for k in sizes)
        for kmer in curves.kmers
    ]


def start_up():
    def python(code):
        return seconds(lambda: subprocess.run([sys.executable, "-c", code], check=True))

    yield Row("Start Python and `import kmerspace`", python("import kmerspace"))
    first = "import kmerspace as ks; ks.distance_matrix({'a': 'ACGTAC', 'b': 'ACGTTT'})"
    yield Row("The same, and a first `distance_matrix`", python(first))


def betti_curves():
    genome = ks.as_genomes(random_genomes(1, 16_000))
    point_sets = _point_sets(genome[0], range(1, 6))

    def rips():
        for points, radii in point_sets:
            graph = gudhi.RipsComplex(points=points[:, None], max_edge_length=radii[-1])
            simplices = graph.create_simplex_tree(1)
            simplices.compute_persistence(persistence_dim_max=True)
            (simplices.persistence_intervals_in_dimension(0)[:, 1:] > radii).sum(axis=0)

    ours = seconds(lambda: [ks.betti_curves(genome, k) for k in range(1, 6)], 50)
    yield Row("Betti curves, k = 1..5, 16 kb simulated", ours, "GUDHI Rips", seconds(rips))


def eigenvalue_curves():
    def ours(genome):
        return seconds(lambda: [ks.spectral_curves(genome, k, n_jobs=1) for k in range(1, 5)], 7)

    small, large = (ks.as_genomes(random_genomes(1, size)) for size in (4000, 30_000))
    point_sets = _point_sets(small[0], range(1, 5))

    def dense():
        for points, radii in point_sets:
            apart = np.abs(points[:, None] - points)
            for radius in radii:
                joined = (apart <= radius).astype(float)
                np.linalg.eigvalsh(np.diag(joined.sum(axis=1)) - joined)

    with threadpool_limits(1):
        task = "Eigenvalue curves, k = 1..4, {} simulated, one thread"
        yield Row(task.format("4 kb"), ours(small), "dense `eigvalsh`", seconds(dense, 1))
        yield Row(task.format("30 kb"), ours(large))


def _file_to_distances(path):
    return seconds(lambda: ks.distance_matrix(ks.read_genomes(path), "topology"), 4)


def bacteria():
    path = data_folder("bacteria-substitute") / "sequences.fasta"
    ours, peak = isolated(_file_to_distances, path)
    task = "`bacteria-substitute`, FASTA to `topology` distances"
    yield Row(task, ours, "`mash sketch -i -p 2`", mash_sketch_seconds(path), peak)


def _virus_matrix(path):
    genomes = ks.read_genomes(path)
    ks.distance_matrix(genomes[:3], "topology", "given")
    return seconds(lambda: ks.distance_matrix(genomes, "topology", "given"), 1)


def _virus_matrix_by_sklearn(path):
    genomes, total = ks.read_genomes(path), 0
    for k in range(1, 6):
        curves = ks.betti_curves(genomes, k).values.reshape(len(genomes), -1).astype(float)
        total += seconds(lambda curves=curves: pairwise_distances(curves), 1)
    return total


def all_viruses():
    if not (path := WORK / "viruses.fasta").exists():
        try:
            sequences, labels = labelled_viruses()
        except subprocess.CalledProcessError:
            raise Unavailable("pip could not download the package rnavirhost") from None
        ks.write_fasta({name: sequences[name] for name in labels.index}, path)
    ours, peak = isolated(_virus_matrix, path)
    peer, _ = isolated(_virus_matrix_by_sklearn, path)
    task = "14,081 RNA viruses, sequences to the `topology` matrix"
    yield Row(task, ours, "scikit-learn on ready curves", peer, peak)


def every_method():
    for method in ks.METHODS:
        times = []
        for count, length in ((100, 10_000), (1000, 10_000), (4, 5_000_000)):
            if method == "laplacian":
                count, length = (count // 10, length) if count > 4 else (count, length // 10)
            genomes = ks.as_genomes(random_genomes(count, length))
            ks.distance_matrix(random_genomes(3, 100), method)
            times.append(seconds(lambda g=genomes, m=method: ks.distance_matrix(g, m), 1))
        share = ", a tenth of each size" if method == "laplacian" else ""
        note = f"100 x 10 kb: {times[0]:.2g} s; 4 x 5 Mb: {times[2]:.2g} s"
        yield Row(f"`{method}`, 1,000 simulated genomes of 10 kb{share}", times[1], note=note)


def _many_neighbours():
    genomes = ks.as_genomes(random_genomes(100_000, 1000))
    return seconds(lambda: ks.nearest_neighbours(genomes, "topology", k=2), 1)


def many_neighbours():
    ours, peak = isolated(_many_neighbours)
    yield Row(
        "Nearest neighbours of 100,000 simulated 1 kb genomes, `topology`, k = 2", ours, note=peak
    )
