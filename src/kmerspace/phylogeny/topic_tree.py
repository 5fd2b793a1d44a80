"""Phylogenies from topic frequencies (TopicContml: Khodaei, Edwards and Beerli)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from skbio import TreeNode

from .._core.errors import InputError, check_choice, some, warn
from .._core.limits import check_integer
from .._core.parallel import run_tasks
from ..features.topics import LocusTopics, TopicSettings, locus_topics, topic_settings
from ..features.words import NoWordsError
from ..sequences.loci import Loci, LociLike, as_loci
from ..trees.consensus import add_support, consensus_tree
from ..trees.contml import fit_tree
from ..trees.frequency_space import MAX_CONTML_TAXA, Shares, in_fixed_order
from ..trees.newick import format_newick, parse_newick


@dataclass(frozen=True, eq=False, repr=False)
class TopicTree:
    tree: TreeNode
    """What ``contml`` makes of the frequencies; after a bootstrap, with support in percent."""
    frequencies: list[pd.DataFrame]
    """Taxa by topics for each locus that is used. Restarts add columns, and rows sum to 1."""
    log_likelihood: float
    loci: pd.DataFrame
    """For every locus: its taxa, k, usable words and topics, and whether it is used."""
    settings: TopicSettings
    unplaced: list[str]
    """Taxa that are not in the tree."""
    replicates: list[TreeNode]
    resample: str

    @property
    def skipped(self) -> list[str]:
        """The loci without a usable word."""
        return list(self.loci.index[~self.loci.used])

    @property
    def consensus(self) -> TreeNode | None:
        """The majority-rule consensus of the bootstrap replicates, if there are any."""
        return consensus_tree(self.replicates) if self.replicates else None

    def summary(self) -> dict[str, Any]:
        """The numbers of taxa, loci and restarts, and medians over the loci that are used."""
        used = self.loci[self.loci.used]
        longest = used.k.map(lambda ks: int(ks.split(",")[-1]))
        counts = {
            "taxa": self.tree.count(tips=True),
            "loci": len(used),
            "skipped": len(self.skipped),
        }
        medians = {
            "k": longest.median(),
            "words": used.words.median(),
            "topics": used.topics.median(),
        }
        return counts | medians | {"restarts": self.settings.restarts}

    def __repr__(self) -> str:
        return f"<TopicTree: {self.tree.count(tips=True):,} taxa, {len(self.frequencies):,} loci>"


def topic_tree(
    loci: LociLike,
    preset: str | None = None,
    seed: int = 0,
    *,
    bootstrap: int = 0,
    resample: str = "auto",
    n_jobs: int | None = None,
    **options: Any,
) -> TopicTree:
    """Fit a topic model to the k-mers of each locus, and a Contml tree to the topic frequencies.

    Parameters
    ----------
    preset
        ``"paper"`` gives the paper's settings, in brackets below. Options override either set.
    bootstrap
        The number of replicates.
    resample
        ``"sites"`` of aligned loci, ``"kmers"``, or whole ``"loci"``, which needs no new models.
        ``"auto"`` is sites if the loci are aligned, and k-mers otherwise.
    k, chance
        One word length up to 42, or several. By default, each locus gets the least k at which a
        sequence of its length holds a given word with a ``chance`` of 0.0001 [0.01].
    overlap
        A word at every position [False: at every k-th].
    gaps
        ``"remove"`` them from each sequence, ``"skip-words"`` that hold one, or ``"drop-columns"``
        that do; all three skip words with N. ``"keep"`` takes gaps and N as letters [keep].
    strand, ambiguous
        A word and its reverse complement are one, ``"either"`` [``"given"``]. Words with other
        IUPAC codes are left out, ``"skip"`` [``"keep"``].
    vocabulary
        ``"variable"``: words that some taxon lacks. ``"shared"``: words in two taxa up to a third
        of them (or 16). ``"adaptive"`` is the first up to 16 taxa, and the second for more
        and for reads. [``"paper"``: words in two taxa up to half of them, 100,000 at most.]
    topics
        A number; by default a quarter of the taxa, from 5 to 32 [5]. Of several numbers, or of 2
        to 10 with ``"u_mass"``, each locus takes the one with the best coherence.
    restarts
        Models per locus, which are pooled; by default 600 / loci, from 1 to 16 [1].
    engine, passes, iterations, smoothing
        ``"compiled"`` [``"gensim"``], with 5 passes of at most 10 [100] iterations per document.
        The compiled engine's prior counts as a share ``smoothing`` (0.3) of a document.
    missing
        Compare each pair on the loci that it has, ``"shared"``; give a missing taxon equal
        frequencies [``"uniform"``]; or ``"drop"`` every taxon that lacks a locus.

    Examples
    --------
    >>> import kmerspace as ks
    >>> truth = ks.parse_newick("((a:0.01,b:0.01):0.02,(c:0.01,d:0.01):0.02,e:0.03);")
    >>> ks.compare_trees(topic_tree(ks.simulate.loci(truth, 5)).tree, truth).rf
    0
    """
    loci = as_loci(loci)
    check_integer("The number of taxa", len(loci.taxa), 2, MAX_CONTML_TAXA)
    settings = topic_settings(preset, options).sized(loci)
    check_integer("seed", seed, 0)
    check_integer("bootstrap", bootstrap, 0, 100_000)
    check_choice("way to resample", resample, ("auto", "sites", "kmers", "loci"))
    if bootstrap and resample == "auto":
        resample = "sites" if loci.is_aligned else "kmers"
    elif bootstrap and resample == "sites" and not loci.is_aligned:
        raise InputError("Sites can be resampled only in aligned loci. Use resample='kmers'.")

    fits = fit_loci(loci, settings, seed, n_jobs)
    rows = [(len(f.taxa), ",".join(map(str, f.ks)), f.words, f.topics, f.words > 0) for f in fits]
    columns = ["taxa", "k", "words", "topics", "used"]
    table = pd.DataFrame(rows, pd.Index(loci.names, name="locus"), columns)
    taxa = _placed(loci, fits, settings)
    unplaced = sorted({*loci.taxa, *loci.absent} - set(taxa))
    if len(skipped := table.index[~table.used]):
        warn(f"{len(skipped):,} of {len(loci):,} loci have no usable word: {some(skipped)}.")
    if unplaced:
        cause = "lack a locus" if settings.missing == "drop" else "have no usable word"
        warn(f"Left out of the tree, as they {cause}: {some(unplaced)}.")
    shares = as_shares(fits, taxa, settings)
    best = fit_tree(shares, seed, None, n_jobs)

    data = in_fixed_order(shares) if bootstrap and resample == "loci" else loci
    tasks = [(data, taxa, settings, seed, number + 1, resample) for number in range(bootstrap)]
    is_slow = settings.engine == "gensim" and resample != "loci" and bootstrap * len(loci) > 500
    texts = run_tasks(_replicate, tasks, n_jobs, "Bootstrap", processes=is_slow)
    replicates = list(map(parse_newick, texts))
    tree = add_support(best.tree, replicates) if replicates else best.tree
    frequencies = [
        pd.DataFrame(values, pd.Index(names, name="taxon"), range(1, values.shape[1] + 1))
        for names, values in shares
    ]
    resample = resample if bootstrap else ""
    return TopicTree(
        tree, frequencies, best.log_likelihood, table, settings, unplaced, replicates, resample
    )


def fit_loci(
    loci: Loci, settings: TopicSettings, seed: int, n_jobs: int | None, **resampling: Any
) -> list[LocusTopics]:
    fit = partial(locus_topics, settings=settings, seed=seed, **resampling)
    return list(loci.map(fit, n_jobs, "Topics", holds_gil=settings.engine == "gensim"))


def _placed(loci: Loci, fits: list[LocusTopics], settings: TopicSettings) -> list[str]:
    if not (present := [set(fit.taxa) for fit in fits if fit.words]):
        raise NoWordsError(
            "No locus has a usable word. The sequences may be identical, shorter than k or "
            "unrelated; and the paper's vocabulary needs four taxa or more."
        )
    if settings.missing == "uniform":
        return loci.taxa
    taxa = set.intersection(*present) if settings.missing == "drop" else set.union(*present)
    if len(taxa) < 2:
        raise InputError("Fewer than two taxa have every locus. Use missing='shared'.")
    return sorted(taxa)


def as_shares(
    fits: Sequence[LocusTopics], taxa: list[str], settings: TopicSettings
) -> list[Shares]:
    """The frequencies of the loci that are used, for these taxa."""
    shares, places = [], {taxon: at for at, taxon in enumerate(taxa)}
    for fit in (fit for fit in fits if fit.words):
        names, values = fit.taxa, fit.frequencies
        if not all(kept := [name in places for name in names]):
            names, values = [name for name in names if name in places], values[kept]
        if settings.missing == "uniform":
            filled = np.full((len(taxa), values.shape[1]), 1 / values.shape[1])
            filled[[places[name] for name in names]] = values
            names, values = taxa, filled
        shares.append((names, values))
    return shares


def _replicate(
    data: Any, taxa: list[str], settings: TopicSettings, seed: int, number: int, resample: str
) -> str:
    """One bootstrap tree as Newick, from the loci or, to resample whole loci, their shares."""
    if resample == "loci":
        drawn = np.random.default_rng([seed, number]).integers(len(data), size=len(data))
        shares = [data[at] for at in drawn]
    else:
        fits = [locus_topics(locus, settings, seed, number, resample) for locus in data]
        shares = as_shares(fits, taxa, settings)
    return format_newick(fit_tree(shares, seed + number, 1, 1, taxa).tree)
