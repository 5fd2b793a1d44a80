"""PHYLIP's contml, and seeded problems for it. Tests and benchmarks share them."""

import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import kmerspace as ks


def drifted_frequencies(seed, taxa, loci, alleles=5, noise=0.0):
    """Frequencies whose logarithms drift along a random tree, with more noise at the tips."""
    random = np.random.default_rng(seed)
    tree = ks.simulate.random_tree(taxa, height=0.5, rate_spread=0.5, seed=seed)
    states = {id(tree): np.zeros((loci, alleles))}
    for node in tree.preorder(include_self=False):
        spread = np.sqrt(node.length + noise * node.is_tip())
        states[id(node)] = random.normal(states[id(node.parent)], spread)
    names = [tip.name for tip in tree.tips()]
    shares = np.exp([states[id(tip)] for tip in tree.tips()])
    shares = (shares / shares.sum(axis=2, keepdims=True)).round(8)
    return [pd.DataFrame(shares[:, locus], names) for locus in range(loci)]


def random_problem(seed, most_taxa=40):
    """5 or more taxa and 2 to 20 loci, from clean drift to mostly noise."""
    random = np.random.default_rng([seed, 1])
    sizes = random.integers([5, 2, 2], [most_taxa + 1, 21, 7]).tolist()
    return drifted_frequencies(seed, *sizes, noise=random.choice([0, 0.1, 1]))


def phylip_contml(tables, *, rearrange=True):
    """The log-likelihood and tree of one run, with global rearrangements or without."""
    lines = [f"{len(tables[0])} {len(tables)}", " ".join(str(t.shape[1]) for t in tables)]
    joined = pd.concat([table.iloc[:, :-1] for table in tables], axis=1)
    lines += [f"{n:<10}" + " ".join(map("{:.8f}".format, row)) for n, row in joined.iterrows()]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "infile").write_text("\n".join(lines) + "\n")
        keys = "G\n" * rearrange + "Y\n"
        subprocess.run(
            ["phylip", "contml"], input=keys, text=True, cwd=folder, check=True, capture_output=True
        )
        found = re.search(r"Ln Likelihood = *(\S+)", Path(folder, "outfile").read_text())
        return float(found[1]), ks.read_newick(Path(folder, "outtree"))


def dense_log_likelihood(tables, tree):
    """Felsenstein's restricted likelihood of a tree, straight from its covariance matrix."""
    names, points = list(tables[0].index), []
    for table in tables:
        m, r = np.sqrt(table.to_numpy().mean(axis=0)), np.sqrt(table.to_numpy())
        f = (1 + r @ m)[:, None] / 2
        points.append(r / f + (1 / f - 1) * m)
    z = np.hstack(points)[1:] - np.hstack(points)[0]
    paths = tree.cophenet(names).data
    v = (paths[0, 1:, None] + paths[0, 1:] - paths[1:, 1:]) / 2
    freedom = sum(table.shape[1] - 1 for table in tables)
    return -freedom / 2 * np.linalg.slogdet(v)[1] - np.trace(np.linalg.solve(v, z @ z.T)) / 2
