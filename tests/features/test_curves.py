import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import kmerspace as ks
from tests.helpers import bases, reference


def awkward(random):
    """Random stretches, tandem repeats, runs of N and skewed composition; sometimes very short."""
    makers = [
        lambda: bases(random, random.integers(1, 60)),
        lambda: bases(random, random.integers(1, 4)) * random.integers(1, 30),
        lambda: "N" * random.integers(1, 20),
        lambda: bases(random, 30, [0.7, 0.1, 0.1, 0.1]),
        lambda: bases(random, 1),
    ]
    return "".join(makers[at]() for at in random.integers(0, 5, random.integers(1, 6)))


def slow_curves(contigs, k, radii, circular):
    """Betti-0, eigenvalue and neighbours from each dense Laplacian."""
    found = np.zeros((3, 4**k, len(radii)))
    for row, kmer in enumerate(map("".join, itertools.product("ACGT", repeat=k))):
        points = [
            (number, at, len(contig))
            for number, contig in enumerate(contigs)
            for at in range(len(contig))
            if len(contig) >= k and (contig * (1 + circular))[at : at + k] == kmer
        ]
        if not points:
            continue
        contig, place, length = np.transpose(points)
        apart = np.abs(place[:, None] - place)
        apart = np.minimum(apart, length - apart) if circular else apart
        for column, radius in enumerate(radii):
            joined = (
                (apart <= radius) & (contig[:, None] == contig) & ~np.eye(len(place), dtype=bool)
            )
            spectrum = np.linalg.eigvalsh(np.diag(joined.sum(axis=1)) - joined)
            zeros = np.sum(spectrum < 1e-9)
            found[:, row, column] = zeros, np.append(spectrum, 0)[zeros], joined.sum() / len(place)
    return found


def check(contigs, k, radii, circular):
    betti, eigenvalues, neighbours = slow_curves(contigs, k, radii, circular)
    arguments = ({"x": contigs}, k, radii, circular)
    assert_array_equal(ks.betti_curves(*arguments).values[0], betti)
    assert_allclose(ks.spectral_curves(*arguments).values[0], eigenvalues, rtol=1e-8)
    assert_allclose(ks.neighbour_curves(*arguments).values[0], neighbours)


def test_the_authors_values():
    fixture = reference("topology")
    for case in fixture["cases"]:
        arguments = ({"x": fixture["sequence"]}, case["k"], case["radii"])
        assert_array_equal(ks.betti_curves(*arguments).values[0], case["betti"])
        expected = case["smallest_nonzero_eigenvalue"]
        assert_allclose(ks.spectral_curves(*arguments).values[0], expected, rtol=1e-8)


@pytest.mark.parametrize("circular", [False, True])
def test_against_dense_laplacians(random, circular):
    for _ in range(120):
        contigs = [awkward(random) for _ in range(random.choice([1, 1, 3]))]
        radii = [*random.uniform(0, random.choice([8, 40, 200]), 7), -1, np.inf]
        check(contigs, int(random.integers(1, 4)), radii, circular)


@pytest.mark.parametrize("circular", [False, True])
def test_long_components_and_wide_bands(random, circular):
    check([bases(random, 1500)], 1, [3, 9, 15, 30, 49], circular)
    check(["AC" * 400 + bases(random, 50)], 2, [2, 150, 260, 700], circular)


def test_a_long_repeat_has_the_eigenvalue_of_a_path():
    genome = {"x": "AC" * 70_000}
    assert ks.betti_curves(genome, 2, [1, 2]).of("AC").x.tolist() == [70_000, 1]
    exact = 4 * np.sin(np.pi / 140_000) ** 2
    assert ks.spectral_curves(genome, 2, [2]).of("AC").x.iloc[0] == pytest.approx(
        exact, rel=1e-8, abs=0
    )


@pytest.mark.parametrize("circular", [False, True])
def test_against_gudhi(random, circular):
    for _ in range(15):
        sequence, radii = awkward(random) + "AC", np.arange(30)
        curves = ks.betti_curves([sequence], 2, radii, circular)
        bars = ks.barcode(sequence, "AC", circular=circular, max_dimension=0)
        assert_array_equal(ks.betti_numbers(bars, radii)[0], curves.of("AC")["0"])


def test_six_points_on_a_circle_make_a_loop_and_then_a_sphere():
    numbers = ks.betti_numbers(ks.barcode("CA" * 6, "C", circular=True), np.array([1, 2, 4, 6]))
    assert numbers.to_numpy().tolist() == [[6, 0, 0], [1, 1, 0], [1, 0, 1], [1, 0, 0]]


def test_rotation_changes_nothing_on_a_circle(random):
    sequence = bases(random, 700)
    for measure in (ks.betti_curves, ks.spectral_curves):
        first, turned = measure(
            [sequence, sequence[123:] + sequence[:123]], 2, circular=True
        ).values
        assert_allclose(first, turned, rtol=1e-8)


def test_a_long_genome_is_shared_out_without_changing_its_curves(random):
    genome = {"x": bases(random, 120_000)}
    one, two = (ks.spectral_curves(genome, 2, [40], n_jobs=n).values for n in (1, 2))
    assert_array_equal(one, two)
    gaps = np.diff(ks.kmer_positions(genome["x"], "GT"))
    assert ks.betti_curves(genome, 2, [40]).of("GT").x.iloc[0] == 1 + np.sum(gaps > 40)


@pytest.mark.parametrize(
    ("k", "radii", "cause"),
    [
        (14, None, "GB.*Lower k|from 1 to 12"),
        (0, None, "whole"),
        (2.5, None, "whole"),
        (1, [], "radii"),
        (1, [np.nan], "NaN"),
    ],
)
def test_refusals(k, radii, cause):
    with pytest.raises(ks.InputError, match=cause):
        ks.betti_curves(["ACGT"], k, radii)
