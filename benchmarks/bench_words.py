"""Characteristic k-mers and KRSCU features, from the FASTA file, beside ``mash sketch``."""

import kmerspace as ks

from .harness import Row, data_folder, isolated, mash_sketch_seconds, seconds


def _evaluation_tree(path, k_max):
    return seconds(lambda: ks.characteristic_kmers(ks.read_genomes(path), k_max, n_jobs=2), 2)


def _krscu(path):
    return seconds(lambda: ks.KRSCU(n_jobs=2).fit_transform(ks.read_genomes(path)), 2)


def close_genomes():
    path = next(data_folder("sars-cov-2-variants").glob("sequences.*"))
    peer = "mash sketch -i -p 2", mash_sketch_seconds(path)
    time, peak = isolated(_evaluation_tree, path, 80)
    task = "Read sars-cov-2-variants and find characteristic k-mers, k up to 80"
    yield Row(task, time, *peer, peak)
    time, peak = isolated(_krscu, path)
    yield Row("Read sars-cov-2-variants and compute KRSCU", time, *peer, peak)


def distant_genomes():
    """Unrelated genomes share no pieces, which is the evaluation tree's worst case."""
    path = next(data_folder("rna-viruses").glob("sequences.*"))
    time, peak = isolated(_evaluation_tree, path, 10)
    yield Row("Read rna-viruses and find characteristic k-mers, k up to 10", time, note=peak)


def reference_alignment():
    genomes = ks.read_genomes(next(data_folder("sars-cov-2-early").glob("sequences.*")))[:200]
    reference = ks.read_genomes(next(data_folder("sars-cov-2-reference").glob("sequences.*")))[0]
    time = seconds(lambda: ks.align_to_reference(genomes, reference, n_jobs=2), 2)
    yield Row("Align 200 genomes of sars-cov-2-early to the reference", time)
