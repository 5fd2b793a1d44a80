import edlib

import kmerspace as ks
from tests.helpers import bases


def test_equals_edlib(random):
    kmers = [bases(random, size) for size in (4, 9, 30, 80, 80, 300)]
    expected = [[edlib.align(a, b)["editDistance"] for a in kmers] for b in kmers]
    assert ks.levenshtein_distances(kmers).data.tolist() == expected
