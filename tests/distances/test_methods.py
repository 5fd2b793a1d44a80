import itertools
import subprocess

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist, jensenshannon
from scipy.stats import entropy

import kmerspace as ks
from kmerspace.distances import terms
from tests.helpers import bases, mutate, needs, reverse_complement

every_method = pytest.mark.parametrize("method", ks.METHODS)


@pytest.fixture
def genomes(random):
    first = bases(random, 600)
    return {
        "a": first,
        "b": mutate(random, first, 0.03),
        "c": reverse_complement(mutate(random, first[:500], 0.05)),
        "d": bases(random, 301, [0.5, 0.3, 0.2, 0]),
        "e": first[:100] + "NNRNN" + bases(random, 200),
    }


def places(sequence, k):
    found = {"".join(word): [] for word in itertools.product("ACGT", repeat=k)}
    for at in range(len(sequence)):
        found.get(sequence[at : at + k], []).append(at + 1)
    return found


def shares(sequence, k, pseudocount=0):
    counts = {word: len(found) + pseudocount for word, found in places(sequence, k).items()}
    return {word: count / sum(counts.values()) for word, count in counts.items()}


def natural(sequence, k):
    found = places(sequence, k).values()
    windows = sum(map(len, found))
    return [(len(p), np.mean(p), np.var(p) / windows) if p else (0, 0, 0) for p in found]


def markov(sequence):
    one, two, three = (shares(sequence, k) for k in (1, 2, 3))
    expected = {w: two[w[:2]] * two[w[1:]] / (one[w[1]] or 1) for w in three}
    return [three[w] / expected[w] - 1 if expected[w] else 0 for w in three]


def fourier(sequence):
    moments = []
    for base in "ACGT":
        indicator = np.array(list(sequence)) == base
        power = np.abs(np.fft.fft(indicator)[1:]) ** 2
        scale = float(indicator.sum() * (~indicator).sum())
        assert power.sum() == pytest.approx(scale)
        moments += [np.sum(power**j) / scale ** (j - 1) if scale else 0 for j in (1, 2, 3)]
    return moments


def betti(k, radius=slice(None)):
    return lambda sequence: ks.betti_curves([sequence], k).values[0, :, radius]


def norm(x, y):
    return np.linalg.norm(x - y)


MULTISCALE = [(betti(k, r), norm, 2.0 ** (k - 4)) for k in range(1, 5) for r in range(50)]
SLOW = {
    "topology": [(betti(k), norm, 2.0 ** (k - 5)) for k in range(1, 6)],
    "multiscale": MULTISCALE,
    "laplacian": MULTISCALE
    + [
        (lambda s, k=k: ks.spectral_curves([s], k).values, norm, 2.0 ** (k - 4))
        for k in range(1, 5)
    ],
    "natural-vector": [(lambda s, k=k: natural(s, k), norm, 2.0**-k) for k in range(1, 6)],
    "ffp-js": [
        (lambda s: [*shares(s, 3).values()], lambda p, q: jensenshannon(p, q, 2) ** 2, None)
    ],
    "ffp-kl": [
        (
            lambda s: [*shares(s, 3, 0.5).values()],
            lambda p, q: (entropy(p, q, 2) + entropy(q, p, 2)) / 2,
            None,
        )
    ],
    "markov": [(markov, norm, None)],
    "fourier": [(fourier, norm, None)],
}


@pytest.mark.parametrize("strand", ["given", "either"])
@pytest.mark.parametrize("method", SLOW)
def test_against_the_definitions(genomes, method, strand):
    expected = np.zeros((5, 5))
    for describe, compare, weight in SLOW[method]:
        forms = [[s] if strand == "given" else [s, reverse_complement(s)] for s in genomes.values()]
        rows = [[np.ravel(describe(s)).astype(float) for s in form] for form in forms]
        part = np.array([[min(compare(x, y) for x in a for y in b) for b in rows] for a in rows])
        expected += part if weight is None else weight * part / (part.sum() / 20 or 1)
    assert_allclose(ks.distance_matrix(genomes, method, strand).data, expected, rtol=1e-7)


def test_both_sums_the_strands(genomes):
    rows = [(betti(2)(s) + betti(2)(reverse_complement(s))).ravel() for s in genomes.values()]
    expected = cdist(rows, rows)
    found = ks.distance_matrix(genomes, "topology", "both", k=2).data
    assert_allclose(found, expected / (expected.sum() / 20))


@needs("mash")
@pytest.mark.parametrize(
    ("k", "size", "strand"),
    [(21, 1000, "auto"), (21, 100, "auto"), (9, 200, "auto"), (16, 90, "given"), (32, 150, "auto")],
)
def test_mash_equals_the_program(genomes, tmp_path, k, size, strand):
    ks.write_fasta(genomes, path := tmp_path / "x.fasta")
    flags = ["-k", str(k), "-s", str(size), *["-n"] * (strand == "given")]
    command = ["mash", "dist", "-i", *flags, path, path]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    ours = ks.distance_matrix(genomes, "mash", strand, k=k, sketch_size=size)
    assert len(lines) == 25
    for a, b, distance, *_ in map(str.split, lines):
        assert ours[a, b] == pytest.approx(float(distance), rel=1e-5)


@every_method
def test_equivalent_genomes_are_at_exactly_zero(genomes, method):
    a, d, e = genomes["a"], genomes["d"], genomes["e"].replace("R", "N")
    same = {"copy": a.lower().replace("t", "u"), "turned": reverse_complement(a)}
    distances = ks.distance_matrix(genomes | same, method)
    assert distances["a", "copy"] == distances["a", "turned"] == 0
    assert distances["a", "b"] > 0
    contigs = {"x": [a, d, e], "y": [e, reverse_complement(a), d], "joined": a + d + e}
    distances = ks.distance_matrix(
        contigs, method, **({"sketch_size": 5000} if method == "mash" else {})
    )
    assert distances["x", "y"] == 0 < distances["x", "joined"]


@pytest.mark.parametrize("method", [method for method in ks.METHODS if method != "mash"])
def test_one_substitution_in_30_kb_is_resolved(random, method):
    genome = bases(random, 30_000)
    trio = [genome, genome[:9000] + mutate(random, genome[9000], 1) + genome[9001:], "ACGGT" * 99]
    distances = ks.distance_matrix(trio, method)
    assert 0 < distances["0", "1"] < distances["0", "2"]


@every_method
def test_order_and_workers_change_nothing(genomes, method, monkeypatch):
    expected = ks.distance_matrix(genomes, method, n_jobs=1)
    backwards = ks.distance_matrix(dict(reversed(genomes.items())), method)
    assert_allclose(backwards.filter(expected.ids).data, expected.data, rtol=1e-12)
    if method not in ("multiscale", "laplacian"):
        monkeypatch.setattr(terms, "_TILE_ROWS", 2)
        monkeypatch.setattr(terms, "_TILE_COLUMNS", 3)
        one, two = (ks.distance_matrix(genomes, method, n_jobs=n).data for n in (1, 2))
        assert_array_equal(one, two)
        assert_allclose(one, expected.data, rtol=1e-12)


@every_method
def test_what_cannot_be_measured_is_named_and_far(genomes, method):
    with pytest.warns(ks.InputWarning, match="'n1', 'n2'"):
        distances = ks.distance_matrix(genomes | {"n1": "N" * 99, "n2": "NN"}, method)
    assert distances["n1", "n2"] == distances["n1", "a"] == distances.data.max() < np.inf
    assert_array_equal(distances.data[:5, :5], ks.distance_matrix(genomes, method).data)


@pytest.mark.parametrize(("top", "dtype"), [(9, np.int16), (30_000, np.int16), (10**6, np.int32)])
def test_integer_distances_are_exact_at_any_size(random, top, dtype):
    rows = random.integers(0, 9, (11, 4200 + 13))
    rows[::3, :40] = random.integers(0, top, (4, 40))
    found = terms.count_euclidean(rows[:5].astype(dtype), rows.astype(dtype))
    assert_array_equal(found, np.sqrt(((rows[:5, None] - rows) ** 2).sum(axis=2)))


def test_large_genomes_do_not_overflow():
    from kmerspace.distances.natural_vector_kernels import natural_vector

    genome = ks.as_genomes(["A" * 5_000_000])[0]
    moments = natural_vector(genome.codes, genome.bounds, 1)[0]
    assert_allclose(moments, [5e6, (5e6 + 1) / 2, (5e6**2 - 1) / 12 / 5e6], rtol=1e-9)
    pair = ["AC" * 70_000, "AAC" * 40_000]
    expected = norm(*(np.array(fourier(sequence)) for sequence in pair))
    assert ks.distance_matrix(pair, "fourier", "given")[0, 1] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("method", "options", "cause"),
    [
        ("topolgy", {}, "Did you mean 'topology'"),
        ("topology", {"kmax": 3}, "Did you mean 'k_max'"),
        ("topology", {"k": 3, "k_max": 4}, "k alone"),
        ("topology", {"k_max": 20}, "GB"),
        ("topology", {"strand": "plus"}, "strand"),
        ("markov", {"k": 2}, "from 3"),
        ("mash", {"k_min": 9, "k_max": 12}, "one k"),
    ],
)
def test_refusals(genomes, method, options, cause):
    with pytest.raises(ks.InputError, match=cause):
        ks.distance_matrix(genomes, method, **options)


@pytest.mark.parametrize("block", [None, 2])
@pytest.mark.parametrize("method", ["topology", "multiscale", "ffp-js"])
def test_neighbours_in_blocks_equal_the_matrix(genomes, method, block):
    matrix = ks.distance_matrix(genomes, method).data + np.diag([np.inf] * 5)
    found = ks.nearest_neighbours(genomes, method, count=3, block=block)
    assert_array_equal(found.positions, matrix.argsort(axis=1)[:, :3])
    assert_allclose(found.distances, np.sort(matrix, axis=1)[:, :3])
