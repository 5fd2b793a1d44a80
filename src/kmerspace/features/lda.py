"""Latent Dirichlet allocation of one corpus, by the compiled engine or by gensim."""

from dataclasses import dataclass

import numpy as np

from .words import Corpus

_TOP_WORDS = 20


@dataclass(frozen=True, eq=False)
class TopicModel:
    frequencies: np.ndarray
    """Documents by topics. Each row sums to 1, and no topic is dropped for being rare."""
    strengths: np.ndarray
    """Topics by the corpus's columns: the Dirichlet parameters (lambda) of each word."""


def _model(gamma: np.ndarray, strengths: np.ndarray) -> TopicModel:
    return TopicModel(gamma / gamma.sum(axis=1, keepdims=True, dtype=float), strengths)


def fit_compiled(
    corpus: Corpus,
    topics: int,
    random: np.random.Generator,
    passes: int,
    iterations: int,
    smoothing: float,
) -> TopicModel:
    """Batch variational Bayes with fixed priors, from a random start like gensim's.

    The prior on a document's topics counts as ``smoothing`` times a document's mean number of
    words, and as one word at least. Without it, nearly every document falls wholly into one topic,
    and the frequencies say which taxa are close but not how close.
    """
    from .lda_kernels import fit

    corpus = corpus.per_individual()
    words = corpus.tokens().mean()
    alpha = max(smoothing * words, 1.0) / topics
    strengths = 0.825 + 0.35 * random.random((topics, len(corpus)), np.float32)
    arrays = corpus.starts, corpus.words, corpus.counts, corpus.weights
    gamma = fit(*arrays, strengths, alpha, 1 / topics, passes, iterations, max(1e-6 * words, 1e-3))
    return _model(gamma, strengths)


def bags_of_words(corpus: Corpus) -> list[list[tuple[int, float]]]:
    """The corpus in gensim's form. A column's weight multiplies its counts."""
    counts = corpus.counts * corpus.weights[corpus.words]
    pairs = list(zip(corpus.words.tolist(), counts.tolist(), strict=True))
    return [pairs[a:b] for a, b in zip(corpus.starts, corpus.starts[1:], strict=False)]


def fit_gensim(
    corpus: Corpus, topics: int, random: np.random.Generator, passes: int, iterations: int
) -> TopicModel:
    """gensim's ``LdaModel`` as TopicContml calls it: one chunk, and learned priors."""
    from gensim.models import LdaModel
    from gensim.utils import FakeDict

    bags = bags_of_words(corpus)
    model = LdaModel(
        bags, topics, FakeDict(len(corpus)), chunksize=len(bags), passes=passes,
        iterations=iterations, alpha="auto", eta="auto", eval_every=None,
        random_state=int(random.integers(2**32)),
    )  # fmt: skip
    return _model(model.inference(bags)[0], model.state.get_lambda())


def coherence(corpus: Corpus, model: TopicModel) -> float:
    """The mean ``u_mass`` coherence of the topics, as in gensim.

    For a topic's 20 likeliest words, it is the mean logarithm of the share of the documents with a
    word that also have a less likely one.
    """
    scores = []
    for strengths in model.strengths:
        columns = np.argsort(-strengths, kind="stable")[:_TOP_WORDS]
        copies = corpus.weights[columns].astype(int)
        has = corpus.select(columns, copies).dense() > 0
        has = has[:, np.repeat(np.arange(len(columns)), copies)[:_TOP_WORDS]].astype(float)
        together = has.T @ has / len(has)
        later, earlier = np.tril_indices(len(together), -1)
        ratios = (together[later, earlier] + 1e-12) / together[earlier, earlier]
        scores.append(np.log(ratios).mean() if len(ratios) else 0.0)
    return float(np.mean(scores))
