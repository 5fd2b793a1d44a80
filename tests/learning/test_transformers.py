import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import kmerspace as ks
from tests.helpers import bases, mutate

TRANSFORMERS = [ks.RSCU(frame="zero", code=2), ks.KmerFrequencies(2), ks.KRSCU(2, min_codons=20)]


@pytest.fixture
def families(random):
    roots = {name: bases(random, 900) for name in "ab"}
    genomes = {
        f"{name}{at}": mutate(random, roots[name], 0.005) for name in roots for at in range(6)
    }
    return ks.as_genomes(genomes), [name[0] for name in genomes]


def test_features_equal_the_functions(families):
    genomes, _ = families
    codons, words = ks.rscu(genomes, min_codons=20), ks.kmer_frequencies(genomes, 2)
    table = ks.KRSCU(2, min_codons=20).set_output(transform="pandas").fit_transform(genomes)
    np.testing.assert_array_equal(table, np.hstack([codons, words]))
    assert list(table) == [*codons.add_prefix("rscu_"), *words.add_prefix("kmer_")]


@pytest.mark.parametrize("transformer", TRANSFORMERS, ids=repr)
def test_clone_pickle_and_every_kind_of_input(transformer, families):
    genomes, _ = families
    expected = transformer.fit_transform(genomes)
    assert expected.shape == (12, len(transformer.get_feature_names_out()))
    texts = list(map(str, genomes))
    for copy in (clone(transformer), pickle.loads(pickle.dumps(transformer))):
        assert copy.get_params() == transformer.get_params()
        for given in (texts, np.array(texts), dict(enumerate(texts)), iter(texts), list(genomes)):
            np.testing.assert_array_equal(copy.transform(given), expected)


@pytest.mark.parametrize("transformer", TRANSFORMERS, ids=repr)
@pytest.mark.parametrize("as_text", [False, True])
def test_pipeline_under_grid_search(transformer, as_text, families):
    genomes, labels = families
    given = list(map(str, genomes)) if as_text else genomes
    pipeline = make_pipeline(transformer, ks.linear_svm())
    option = "k" if hasattr(transformer, "k") else "code"
    grid = {f"{pipeline.steps[0][0]}__{option}": [2, 3]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(given, labels)
    assert search.best_score_ == 1
    assert list(pickle.loads(pickle.dumps(search)).predict(given[::-1])) == labels[::-1]


@pytest.mark.parametrize(
    "transformer", [ks.RSCU(code=99), ks.KmerFrequencies(0), ks.KRSCU(strand="up")]
)
def test_bad_parameters_are_refused_by_fit(transformer):
    with pytest.raises(ks.InputError):
        transformer.fit(["ATGAAA"])
