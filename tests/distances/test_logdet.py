import numpy as np
import pytest

import kmerspace as ks
from tests.helpers import bases, reference

R = reference("r-values")
ALIGNMENT = R["input"]["alignment"]


def test_equals_ape():
    np.testing.assert_allclose(ks.logdet_distances(ALIGNMENT).condensed_form(), R["logdet"], 1e-10)
    paralinear = ks.logdet_distances(ALIGNMENT, paralinear=True)
    np.testing.assert_allclose(paralinear.condensed_form(), R["paralinear"], 1e-10)


def test_the_tree_equals_apes_and_paralinear_keeps_its_shape():
    tree = ks.build_tree(ks.logdet_distances(ALIGNMENT), "nj")
    paths = tree.cophenet().filter(list(ALIGNMENT)).condensed_form()
    np.testing.assert_allclose(paths, R["nj_paths"], 1e-8)
    other = ks.build_tree(ks.logdet_distances(ALIGNMENT, paralinear=True), "nj")
    assert ks.compare_trees(tree, other).normalized_rf == 0


def test_identical_sequences(random):
    twins = dict.fromkeys("ab", bases(random, 500, [0.4, 0.1, 0.1, 0.4]))
    assert ks.logdet_distances(twins)["a", "b"] > 0.1
    assert ks.logdet_distances(twins, paralinear=True)["a", "b"] == 0


@pytest.mark.parametrize(
    ("alignment", "message"),
    [
        ({"a": "ACGT", "b": "CAGT"}, "undefined between 'a' and 'b'"),
        ({"a": "AC--", "b": "NNGT"}, "No column"),
        ({"a": "ACGT", "b": "ACG"}, "not aligned"),
        (["ACGT"], "Expected an alignment"),
    ],
)
def test_what_cannot_be_measured_is_refused(alignment, message):
    with pytest.raises(ks.InputError, match=message):
        ks.logdet_distances(alignment)
