"""infer_tree beside andi, and on SARS-CoV-2 variants."""

import numpy as np
import pandas as pd

import kmerspace as ks
from kmerspace.phylogeny.accuracy import missed_splits

from .harness import WORK, Row, data_folder, isolated, program, seconds

VARIANTS = ["Alpha", "Beta", "Gamma", "Delta", "Lambda", "Mu", "Omicron"]


def _infer(path, count=None):
    genomes = ks.read_genomes(path)
    ks.infer_tree(ks.simulate.sequences("(a:0.1,b:0.1,c:0.1);", 500), replicates=1)
    return seconds(
        lambda: ks.infer_tree(
            genomes[:: len(genomes) // count][:count] if count else ks.read_genomes(path)
        ),
        1,
    )


def bacterial_tree():
    path = data_folder("bacteria-substitute") / "sequences.fasta"
    ours, peak = isolated(_infer, path)
    peer = seconds(lambda: program("andi", "-t", 2, path, check=False), 1)
    yield Row(
        "`bacteria-substitute`, FASTA to a tree with support",
        ours,
        "`andi -t 2`, distances only",
        peer,
        peak,
    )


def viral_tree():
    ours, peak = isolated(_infer, data_folder("sars-cov-2-variants") / "sequences.fasta", 1000)
    yield Row("1,000 of `sars-cov-2-variants`, a tree with support", ours, note=peak)


def against_andi():
    yeast, rows = ks.datasets.load_loci("yeast"), []
    cases = [*ks.simulated_trees(), ks.KnownTree.from_loci("yeast", yeast.loci, yeast.reference)]
    for case in cases:
        ks.write_fasta({g.id: str(g).replace("|", "N") for g in case.genomes}, WORK / "case.fasta")
        lines = [
            line.split() for line in program("andi", "case.fasta", check=False).splitlines()[1:]
        ]
        table = pd.DataFrame(
            [line[1:] for line in lines], case.genomes.ids, case.genomes.ids
        ).astype(float)
        if np.isfinite(table.to_numpy()).all():
            ours = ks.tree_accuracy([case], ["infer_tree"]).infer_tree.iloc[0]
            rows.append((ours, missed_splits(ks.build_tree(table, "nj"), case.tree)))
    ours, peer = np.transpose(rows)
    yield (
        f"\nandi answers {len(rows)} of {len(cases)} cases. Splits missed there: infer_tree "
        f"{ours.sum()}, andi {peer.sum()}. andi misses fewer in {(peer < ours).sum()} cases.\n"
    )


def variant_draws():
    data_folder("sars-cov-2-variants")
    data, perfect = ks.datasets.load("sars-cov-2-variants").labelled(VARIANTS), 0
    for draw in range(20):
        genomes = ks.draw_genomes(data.genomes, data.labels, 6, seed=draw)
        found, labels = ks.infer_tree(genomes, replicates=0), data.labels[genomes.ids]
        perfect += (
            is_perfect := missed_splits(
                found.tree, ks.KnownTree.from_groups("", genomes, labels).tree
            )
            == 0
        )
        if not is_perfect:
            table = found.distances.to_data_frame().mask(np.eye(len(genomes), dtype=bool))
            nearest = table.T.groupby(labels).median().idxmin()
            strays = {
                name: f"{labels[name]}, nearest to {nearest[name]}"
                for name in labels.index[nearest != labels]
            }
            pieces = ks.clade_table(found.tree, labels).pieces.to_dict()
            yield f"Draw {draw} fails. Pieces: {pieces}. Stray genomes: {strays}."
    yield f"\nEvery variant is a clade in {perfect} of 20 draws of 7 variants x 6 genomes.\n"
