"""The topic frequencies of one locus, and the settings that decide them."""

import zlib
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .._core.errors import check_choice
from .._core.limits import check_integer
from .._core.numbers import check_number
from ..sequences.loci import Loci, Locus, sequences_of
from . import lda
from .words import Corpus, WordSettings, make_corpus, whole_numbers

MAX_TOPICS = 50
_FEW_TAXA = 16


@dataclass(frozen=True)
class TopicSettings(WordSettings):
    """All that decides the frequencies; ``topic_tree`` explains the fields."""

    vocabulary: str = "adaptive"
    topics: int | tuple[int, ...] | None = None
    restarts: int | None = None
    engine: str = "compiled"
    passes: int = 5
    iterations: int = 10
    smoothing: float = 0.3
    missing: str = "shared"

    def __post_init__(self) -> None:
        super().__post_init__()
        topics = range(2, 11) if str(self.topics) == "u_mass" else self.topics
        object.__setattr__(self, "topics", whole_numbers("topics", topics, 2, MAX_TOPICS))
        check_choice("vocabulary", self.vocabulary, ("adaptive", "paper", "variable", "shared"))
        check_choice("engine", self.engine, ("compiled", "gensim"))
        check_choice("treatment of missing taxa", self.missing, ("shared", "uniform", "drop"))
        check_integer("restarts", 1 if self.restarts is None else self.restarts, 1, 1000)
        check_integer("passes", self.passes, 1, 10_000)
        check_integer("iterations", self.iterations, 1, 10_000)
        check_number("smoothing", self.smoothing, 0, 100)

    def sized(self, loci: Loci) -> "TopicSettings":
        """With the choices that depend on the size of the data made.

        A word of one taxon measures its own branch, which keeps long branches apart. Among many
        taxa such words use up the topics, and in reads they mostly show errors and coverage.
        """
        taxa = len(loci.taxa)
        vocabulary = "variable" if taxa <= _FEW_TAXA and not loci.are_reads else "shared"
        return replace(
            self,
            topics=self.topics or int(np.clip(taxa // 4, 5, 32)),
            restarts=self.restarts or min(-(-600 // len(loci)), 16),
            vocabulary=vocabulary if self.vocabulary == "adaptive" else self.vocabulary,
        )


PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "paper": {
        **{"chance": 0.01, "overlap": False, "gaps": "keep", "strand": "given"},
        **{"ambiguous": "keep", "vocabulary": "paper", "topics": 5, "restarts": 1},
        **{"engine": "gensim", "iterations": 100, "missing": "uniform"},
    },
}


def topic_settings(preset: str | None, options: dict[str, Any]) -> TopicSettings:
    """A preset, changed by the options that are not None or an empty list."""
    preset = "default" if preset is None else preset
    check_choice("preset", preset, PRESETS)
    for name in options:
        check_choice("option", name, TopicSettings.__dataclass_fields__)
    given = {name: v for name, v in options.items() if v is not None and np.size(v)}
    return TopicSettings(**PRESETS[preset] | given)


@dataclass(frozen=True, eq=False)
class LocusTopics:
    taxa: list[str]
    frequencies: np.ndarray
    """Taxa by the topics of all restarts, which have equal shares; no columns if it is skipped."""
    ks: tuple[int, ...]
    words: int
    topics: int


def usable_words(corpus: Corpus, settings: TopicSettings, *, merge: bool) -> Corpus:
    """The vocabulary that the model sees. A taxon without any word counts as missing."""
    if settings.vocabulary == "paper":
        return corpus.filtered(2, len(corpus.taxa) // 2, 100_000, merge=merge)
    corpus = corpus.without_empty()
    count = len(corpus.taxa)
    if settings.vocabulary == "variable":
        return corpus.filtered(1, count - 1, merge=merge)
    return corpus.filtered(2, max(count // 3, min(count - 1, _FEW_TAXA)), merge=merge)


def fit_models(corpus: Corpus, settings: TopicSettings, *seed: int) -> list[lda.TopicModel]:
    """One model per restart. The seed depends on the locus's letters, not on its place or name."""
    assert isinstance(settings.topics, tuple) and settings.restarts
    random = np.random.default_rng([*seed, zlib.crc32(corpus.text.data)])

    def fit(topics: int) -> lda.TopicModel:
        arguments = (corpus, topics, random, settings.passes, settings.iterations)
        if settings.engine == "gensim":
            return lda.fit_gensim(*arguments)
        return lda.fit_compiled(*arguments, settings.smoothing)

    models = list(map(fit, settings.topics))
    best = max(models, key=lambda m: lda.coherence(corpus, m)) if len(models) > 1 else models[0]
    return [best] + [fit(len(best.strengths)) for _ in range(settings.restarts - 1)]


def locus_topics(
    locus: Locus, settings: TopicSettings, seed: int, replicate: int = 0, resample: str = ""
) -> LocusTopics:
    """Fit one locus or, with ``resample``, a bootstrap replicate of its sites or k-mers."""
    if resample and locus:
        checks = sorted(zlib.crc32(codes.tobytes()) for codes in sequences_of(locus))
        random = np.random.default_rng([seed, replicate, *checks])
        if resample == "sites":
            length = len(sequences_of(locus)[0])
            sites = random.integers(length, size=length)
            locus = {taxon: [codes[sites] for codes in parts] for taxon, parts in locus.items()}
    corpus = usable_words(
        make_corpus(locus, settings), settings, merge=settings.engine == "compiled"
    )
    if resample == "kmers" and locus:
        # A mutation changes k overlapping words at once, so they are not k observations.
        corpus = corpus.resampled(random, sum(corpus.ks) if settings.overlap else len(corpus.ks))
    if not len(corpus):
        return LocusTopics([], np.empty((0, 0)), corpus.ks, 0, 0)
    models = fit_models(corpus, settings, seed, replicate)
    pooled = np.hstack([model.frequencies for model in models]) / len(models)
    words = int(corpus.weights.sum(dtype=float))
    return LocusTopics(corpus.taxa, pooled, corpus.ks, words, len(models[0].strengths))
