import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import cophenet
from scipy.spatial.distance import pdist
from skbio import DistanceMatrix

import kmerspace as ks
from tests.helpers import reference

R = reference("r-values")
POINTS = pd.DataFrame(R["input"]["points"]).rename(index="g{:02}".format)


def test_equals_ward_d():
    for rows in (POINTS[::-1], DistanceMatrix(pdist(POINTS), list(POINTS.index))):
        found = ks.ward_dendrogram(rows)
        np.testing.assert_allclose(found.linkage[:, 2], R["ward_heights"])
        np.testing.assert_allclose(cophenet(found.linkage), R["ward_cophenetic"])
        assert (pd.factorize(found.cut(4))[0] + 1).tolist() == R["ward_clusters"]
        assert found.cut(4).value_counts().sort_index().is_monotonic_decreasing


def test_ties_do_not_depend_on_order(random):
    table = pd.DataFrame(random.integers(2, size=(60, 4)))
    shuffled = table.sample(frac=1, random_state=1)
    assert ks.ward_dendrogram(table).cut(5).equals(ks.ward_dendrogram(shuffled).cut(5))


def test_identical_rows_are_never_parted():
    table = pd.DataFrame({"x": [0, 0, 0, 5, 5]})
    assert ks.ward_dendrogram(table).cut(4).tolist() == list("11122")


def test_cutting_a_dendrograms_tree_equals_cutting_the_dendrogram():
    found = ks.ward_dendrogram(POINTS)
    for count in (1, 2, 4, 9, 99):
        assert ks.tree_clusters(found.tree(), count).equals(found.cut(count))


def test_an_unrooted_tree_is_cut_from_its_midpoint():
    tree = ks.parse_newick("(a:1,b:1,(c:1,(d:1,e:1):8):1);")
    assert ks.tree_clusters(tree, 2).tolist() == list("11122")
