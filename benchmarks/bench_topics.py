"""Topic-model phylogenies: speed beside gensim and PHYLIP, and the slow checks of accuracy."""

import shutil
import time
import warnings

import numpy as np

import kmerspace as ks
from kmerspace.features import lda
from kmerspace.features.topics import topic_settings, usable_words
from kmerspace.features.words import make_corpus
from tests.contml_peer import (
    dense_log_likelihood,
    drifted_frequencies,
    phylip_contml,
    random_problem,
)

from .harness import Row, Unavailable, data_folder, isolated, seconds


def _timed(work, *arguments, **options):
    start = time.perf_counter()
    return work(*arguments, **options), time.perf_counter() - start


def _need_phylip():
    if not shutil.which("phylip"):
        raise Unavailable("the program phylip is not installed")


def lda_fit():
    """Both engines get the same words, 5 topics, and 5 passes of at most 100 iterations."""
    settings, random = topic_settings("paper", {}), np.random.default_rng(0)
    for tips, count in ((14, 20), (90, 5)):
        tree = ks.simulation_tree(14) if tips == 14 else ks.simulate.random_tree(90, height=0.1)
        loci = ks.simulate.loci(tree, count, indel_rate=0.02, aligned=True)
        corpora = [usable_words(make_corpus(one, settings), settings, merge=False) for one in loci]

        def ours(corpora=corpora):
            for corpus in corpora:
                lda.fit_compiled(corpus.filtered(0, 10**6, merge=True), 5, random, 5, 100, 0)

        def theirs(corpora=corpora):
            for corpus in corpora:
                lda.fit_gensim(corpus, 5, random, 5, 100)

        task = f"One LDA fit, a simulated locus of {tips} taxa"
        note = "the paper's words; gensim also learns its priors"
        yield Row(task, seconds(ours, 5) / count, "gensim", seconds(theirs, 2) / count, note)


def contml_speed():
    _need_phylip()
    tables = drifted_frequencies(0, 90, 200)
    (_, tree), theirs = _timed(phylip_contml, tables, rearrange=False)
    gain = ks.contml(tables).log_likelihood - dense_log_likelihood(tables, tree)
    note = f"one thread; PHYLIP once, without global rearrangements; lnL {gain:+.2f} on its tree's"
    ours = seconds(lambda: ks.contml(tables, n_jobs=1))
    yield Row("Contml, 90 taxa and 200 simulated loci", ours, "phylip contml", theirs, note)


def contml_likelihood():
    """PHYLIP prints a likelihood that its own tree may not have, so both are compared."""
    _need_phylip()
    rows = []
    for tables in map(random_problem, range(50)):
        (printed, tree), theirs = _timed(phylip_contml, tables)
        result, ours = _timed(ks.contml, tables, n_jobs=1)
        exact = dense_log_likelihood(tables, tree)
        rows.append((ours, theirs, result.log_likelihood - exact, result.log_likelihood - printed))
    ours, theirs, on_exact, on_printed = np.transpose(rows)
    note = (
        f"lnL is over 0.01 below that of PHYLIP's tree in {sum(on_exact < -0.01)} (least "
        f"{on_exact.min():+.4f}) and above it in {sum(on_exact > 0.01)}; below PHYLIP's printed "
        f"value in {sum(on_printed < -0.01)}; that value overstates its own tree's in "
        f"{sum(on_exact - on_printed > 0.01)}, by up to {max(on_exact - on_printed):.1f}"
    )
    task = "Contml, 50 random problems of 5 to 40 taxa"
    yield Row(task, ours.sum(), "phylip contml, global", theirs.sum(), note)


def _many_loci():
    tree = ks.simulate.random_tree(90, height=0.1, rate_spread=0.3)
    loci, simulating = _timed(ks.simulate.loci, tree, 5162, indel_rate=0.02)
    result, took = _timed(ks.topic_tree, loci)
    return took, simulating, ks.compare_trees(result.tree, tree).rf


def many_loci():
    (took, simulating, rf), peak = isolated(_many_loci)
    note = f"{peak}; RF {rf} of 174; simulating took another {simulating:.0f} s"
    yield Row("topic_tree, 5,162 simulated loci of 90 taxa and 1,000 bases", took, note=note)


def simulated_accuracy():
    cell = {"tips": [14], "indel_rates": [0.2], "gaps": ["remove"], "loci": [20]}
    table, took = _timed(ks.topic_accuracy, **cell, methods=["default"], replicates=100)
    note = "{close:.0%} within RF 2 (95%: {low:.0%} to {high:.0%}), mean RF {rf:.2f}"
    task = "100 simulations: 14 tips, indel rate 0.2, gaps removed, 20 loci"
    yield Row(task, took, note=note.format(**table.iloc[0]))


def real_accuracy():
    """The defaults were chosen on the first, third, fifth... locus of each dataset."""
    warnings.simplefilter("ignore", ks.InputWarning)
    for name, seeds in (("yeast", 20), ("mammals-orthomam", 2)):
        data_folder(name)
        data = ks.datasets.load_loci(name)
        unseen = data.loci.subset(data.loci.names[1::2])
        for part, loci in (("all loci", data.loci), ("the half not used to choose", unseen)):
            runs = [_timed(ks.topic_tree, loci, seed=seed) for seed in range(seeds)]
            found = [ks.compare_trees(result.tree, data.reference).rf for result, _ in runs]
            plain = ks.compare_trees(ks.build_tree(ks.kmer_distances(loci)), data.reference)
            counts = ", ".join(f"{rf} ({found.count(rf)}x)" for rf in sorted(set(found)))
            note = f"RF of {plain.max_rf} over {seeds} seeds: {counts}; k-mer distance {plain.rf}"
            yield Row(f"topic_tree, {name}, {part}", min(took for _, took in runs), note=note)


def other_trees():
    """Random trees without a clock, which played no part in the choice of the defaults."""
    warnings.simplefilter("ignore", ks.InputWarning)
    for tips, height, lacking in ((10, 0.02, 0.2), (20, 0.05, 0), (40, 0.15, 0.2)):
        found, took = [], 0
        for seed in range(4):
            tree = ks.simulate.random_tree(tips, height=height, rate_spread=0.4, seed=seed)
            whole = ks.simulate.loci(tree, 10, indel_rate=0.1, gamma_shape=1, seed=seed)
            random = np.random.default_rng(seed)
            loci = [{t: v for t, v in one.items() if random.random() >= lacking} for one in whole]
            result, spent = _timed(ks.topic_tree, loci)
            others = ks.topic_tree(loci, "paper").tree, ks.build_tree(ks.kmer_distances(loci))
            found.append([ks.compare_trees(one, tree).rf for one in (result.tree, *others)])
            took += spent / 4
        note = "mean RF of 4: {:g}; paper's settings {:g}; k-mer distance {:g}"
        task = f"topic_tree, 10 simulated loci, {tips} tips, height {height}, {lacking:.0%} missing"
        yield Row(task, took, note=note.format(*np.mean(found, axis=0)))
