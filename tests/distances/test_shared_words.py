import numpy as np
import pytest

import kmerspace as ks
from tests.helpers import reverse_complement


def test_equals_sets_of_words_on_shared_loci():
    loci = [ks.simulate.sequences("(a:0.02,b:0.05,c:0.1);", 300, seed=seed) for seed in range(3)]
    del loci[0]["a"]

    def words(row):
        return {min(w := row[at : at + 7], reverse_complement(w)) for at in range(294)}

    distances = ks.kmer_distances(loci, 7)
    for x, y in ("ab", "ac", "bc"):
        pairs = [(words(one[x]), words(one[y])) for one in loci if x in one]
        share = sum(2 * len(p & q) for p, q in pairs) / sum(len(p) + len(q) for p, q in pairs)
        assert distances[x, y] == pytest.approx(-np.log(share) / 7)


def test_estimates_substitutions_and_stays_finite():
    distances = ks.kmer_distances(ks.simulate.loci("(a:0.01,b:0.02,c:50);", 50))
    assert distances["a", "b"] == pytest.approx(0.03, rel=0.1)
    assert 0.3 < distances["a", "c"] < np.inf
