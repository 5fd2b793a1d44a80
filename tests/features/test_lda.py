import json
import re

import numpy as np
import pytest
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel, LdaModel
from gensim.utils import FakeDict
from scipy.special import digamma

import kmerspace as ks
from kmerspace.features import lda, lda_kernels
from kmerspace.features.words import WordSettings, make_corpus


@pytest.fixture(scope="module")
def corpus():
    locus = ks.simulate.loci(ks.simulation_tree(14), 1, 600)[0]
    return make_corpus(locus, WordSettings(k=8, strand="given")).filtered(2, 7, merge=False)


def fit(corpus, start, alpha):
    strengths = np.array(start, np.float32, order="C")
    arrays = corpus.starts, corpus.words, corpus.counts, corpus.weights
    return lda_kernels.fit(*arrays, strengths, alpha, 0.2, 4, 500, 1e-5), strengths


def test_exp_digamma():
    values = np.geomspace(0.02, 1e9, 500)
    ours = [lda_kernels.exp_digamma(value) for value in values]
    errors = abs(ours / np.exp(digamma(values)) - 1)
    assert errors.max() < 2e-4 and errors[values >= 0.1].max() < 1e-5


@pytest.mark.parametrize("alpha", [0.2, 10.0])
def test_engine_equals_gensim_from_the_same_start(corpus, alpha):
    bags = lda.bags_of_words(corpus)
    model = LdaModel(
        None, 5, FakeDict(len(corpus)), alpha=alpha, eta=0.2, decay=0, passes=4, iterations=500,
        gamma_threshold=1e-5, eval_every=None, random_state=0, dtype=np.float64,
    )  # fmt: skip
    model.sync_state()
    gamma, strengths = fit(corpus, model.state.get_lambda(), alpha)
    model.update(bags)
    np.testing.assert_allclose(strengths, model.state.get_lambda(), atol=0.01)
    np.testing.assert_allclose(gamma, model.inference(bags)[0], atol=0.05)


def test_merged_words_give_the_model_of_the_separate_ones(corpus, random):
    merged = corpus.filtered(2, 7, merge=True)
    columns = np.searchsorted(merged.describe()[2], corpus.describe()[2])
    start = random.gamma(100, 0.01, (5, len(merged)))
    assert len(merged) < len(corpus) / 5
    np.testing.assert_allclose(
        fit(merged, start, 1.0)[0], fit(corpus, start[:, columns], 1.0)[0], atol=0.02
    )


def test_coherence_equals_gensims(corpus, random):
    model = lda.TopicModel(np.empty(0), random.random((3, len(corpus))))
    bags, names = lda.bags_of_words(corpus), corpus.vocabulary()
    dictionary = Dictionary.from_corpus(bags, dict(enumerate(names)))
    tops = [[names[at] for at in np.argsort(-row)[:20]] for row in model.strengths]
    theirs = CoherenceModel(topics=tops, corpus=bags, dictionary=dictionary, coherence="u_mass")
    assert lda.coherence(corpus, model) == pytest.approx(theirs.get_coherence())


@pytest.mark.parametrize("preset", [None, "paper"])
def test_topic_page_shows_the_fitted_model_and_needs_no_network(tmp_path, preset):
    pytest.importorskip("pyLDAvis")
    rows = ks.simulate.sequences(ks.simulation_tree(7), 400)
    ks.write_topic_page({"<b>": rows}, "<b>", tmp_path / "page.html", preset, k=9)
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert not re.search(r"<(script|link)[^>]*(src|href)=", page) and "Topics of &lt;b&gt;" in page
    data = json.loads(re.search(r'new LDAvis\("#topics", (.*)\);</script>', page)[1])
    assert len(data["mdsDat"]["topics"]) == 5
    assert all(any(term in row for row in rows.values()) for term in data["tinfo"]["Term"])
