"""Fit GenomeClassifier's weights, src/kmerspace/learning/weights.npz.

Only queries from half of the families of rna-viruses and of bacteria-substitute are used, so that
the other half can test the result.

Usage: make data DATASET=bacteria-substitute; python -m scripts.fit_classifier
"""

import zlib

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

import kmerspace as ks
from kmerspace.features.proteins import to_search
from kmerspace.features.signatures import measure_signatures
from kmerspace.learning import weighing
from kmerspace.learning.withheld import ORDINARY, Tests, fragments_of

# How much each kind of query counts. Confidence is calibrated for this mixture.
MIXTURE = {ORDINARY: 1, "virus withheld": 1, "genus withheld": 1, "family withheld": 0.04}
MIXTURE |= {"fragment": 0.3, "foreign": 0.5, "absent from few": 0.5}


def is_for_fitting(family: str) -> bool:
    return zlib.crc32(family.encode()) % 2 == 0


def whitening(rows: np.ndarray, kept: int) -> np.ndarray:
    """Standardize, and shrink the directions in which the rows vary most."""
    values, vectors = np.linalg.eigh(np.corrcoef(rows.T))
    return (vectors / np.sqrt(values + 3) / rows.std(axis=0)[:, None])[:, -kept:]


def fit_space(genomes: ks.Genomes) -> dict[str, np.ndarray]:
    signatures = measure_signatures(genomes, to_search, None)
    return {
        "centre": signatures.composition.mean(axis=0),
        "whiten": whitening(signatures.composition, 128),
        "end_centre": signatures.end_composition.mean(axis=0),
        "end_whiten": whitening(signatures.end_composition, 48),
        "layout_scale": signatures.layout.std(axis=0),
    }


def random_sequences(count: int) -> ks.Genomes:
    """Sequences of 300 bases to 100 kb and any composition; every second one is all coding."""
    random, texts = np.random.default_rng(0), []
    codons = [a + b + c for a in "ACGT" for b in "ACGT" for c in "ACGT"]
    for at in range(count):
        shares = random.dirichlet([15] * 4)
        chances = np.einsum("i,j,k->ijk", shares, shares, shares).ravel()
        if at % 2:
            chances *= random.gamma(4, size=64) * ~np.isin(codons, ["TAA", "TAG", "TGA"])
        length = int(100 * 330 ** (random.random() ** 2))
        texts.append("".join(random.choice(codons, length, p=chances / chances.sum())))
    return ks.as_genomes({f"random {at}": text for at, text in enumerate(texts)})


def bacterial_fragments() -> ks.Genomes:
    data = ks.datasets.load("bacteria-substitute")
    genomes = data.genomes[data.labels.map(is_for_fitting).to_numpy(bool)]
    pieces = [
        piece
        for seed in range(1200 // len(genomes))
        for piece in fragments_of(genomes, (400, 800, 1300, 2500)[seed % 4], seed)
    ]
    return ks.as_genomes({f"bacterial {at}": str(piece) for at, piece in enumerate(pieces)})


def gather(model: ks.GenomeClassifier, data: ks.datasets.Dataset, queries: ks.Genomes) -> list:
    """Cases of (kind, query id, evidence), each query against all other genomes."""
    tests = Tests.of(data.metadata, model.reference_.genomes.ids)
    counted, cases = {test: tests.counted(test) for test in tests.numbers}, []

    def search(genomes, masks):
        return zip(
            genomes.ids, model.reference_.map(lambda e: e, genomes, masks, None), strict=True
        )

    for name, found in search(queries, tests):
        cases += [
            (t, name, e) for t, e in zip(tests.numbers, found, strict=True) if counted[t][name]
        ]
    for at, length in enumerate((300, 500, 1000, 3000)):
        pieces = ks.Genomes(fragments_of(queries[at::4], length, 0))
        cases += [
            ("fragment", name, e)
            for name, found in search(pieces, lambda n: tests(n)[:3])
            for e in found
        ]

    def few_families(name):
        """A reader's reference may be small: 2 to 8 families, with the query's and without."""
        random, families = np.random.default_rng(zlib.crc32(name.encode())), model.labels_.family
        own = families == data.labels.get(name)
        others = families[~own].unique()
        chosen = families.isin(random.choice(others, random.integers(1, 8), replace=False))
        return [((chosen | own) & (families.index != name)).to_numpy(), chosen.to_numpy()]

    for name, (present, absent) in search(queries[::3], few_families):
        cases += [("virus withheld", name, present), ("absent from few", name, absent)]
    noise = random_sequences(800)
    for name, found in (
        *search(noise[:400], None),
        *search(noise[400:], few_families),
        *search(bacterial_fragments(), None),
    ):
        cases.append(("foreign", name, found[0]))
    return cases


def fit_choice(tables: list, truth: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """A conditional logit, on the cases whose true class is among the possible ones."""
    usable = [
        at for at, (_, possible) in enumerate(tables) if truth[at] >= 0 and possible[truth[at]]
    ]
    rows = np.concatenate([tables[at][0][tables[at][1]] for at in usable])
    sizes = [tables[at][1].sum() for at in usable]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(usable)), sizes)
    right = weight[usable] @ np.array([tables[at][0][truth[at]] for at in usable])

    def loss(weights):
        scores = rows @ weights
        top = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - top[owner])
        total = np.add.reduceat(odds, starts)
        value = weight[usable] @ (np.log(total) + top) - right @ weights + weights @ weights / 2
        return value, ((weight[usable] / total)[owner] * odds) @ rows - right + weights

    return minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x


def fit_logistic(features: np.ndarray, outcome: np.ndarray, weight: np.ndarray) -> np.ndarray:
    model = LogisticRegression(C=1, fit_intercept=False, solver="newton-cholesky")
    return model.fit(features, outcome, weight).coef_[0]


def main() -> None:
    data = ks.datasets.load("rna-viruses")
    queries = data.genomes[data.labels.map(is_for_fitting).to_numpy(bool)]
    weights = fit_space(queries)
    np.savez(weighing.WEIGHTS_FILE, **weights)
    model = ks.GenomeClassifier().fit(data.genomes, data.metadata)
    kinds, names, evidence = zip(*gather(model, data, queries), strict=True)
    kinds, place = np.array(kinds), model.labels_.index.get_indexer(names)
    # A large family counts as the root of its size, so that the weights suit any family.
    sizes = np.bincount(model.families_.of)[model.families_.of[place]]
    weight = np.array([MIXTURE[kind] for kind in kinds]) * np.where(
        place < 0, 1, np.sqrt(100 / np.maximum(sizes, 20))
    )
    is_named = model.labels_.genus.notna().to_numpy()
    called = None
    for rank, classes in (("family", model.families_), ("genus", model.genera_)):
        truth = np.where(place < 0, -1, classes.of[place])
        tables = [weighing.class_features(one, classes) for one in evidence]
        if called is not None:
            for (_, possible), family in zip(tables, called, strict=True):
                possible &= model.families_.of[classes.starts] == family
        weights[rank] = fit_choice(tables, truth, weight)
        chances = [weighing.probabilities(*table, weights[rank]) for table in tables]
        called = np.array([one.argmax() for one in chances])
        features = np.array(
            [weighing.call_features(e, classes, c) for e, c in zip(evidence, chances, strict=True)]
        )
        if rank == "family":
            is_novel = np.isin(kinds, ["family withheld", "foreign", "absent from few"])
            balanced = weight * np.where(
                kinds == "family withheld", 25, np.where(kinds == "genus withheld", 0.3, 1)
            )
            # Whatever its family, a fragment without a homologue is like nothing in the reference.
            is_bare = [one.significance.max(initial=0) < weighing.HOMOLOGOUS for one in evidence]
            balanced[(kinds == "fragment") & is_bare] = 0
            weights["novelty"] = fit_logistic(features, is_novel, balanced)
        else:  # A query of no named genus says nothing about whether a named one was right.
            weight = weight * is_named[classes.starts[called]] * (is_named[place] | (place < 0))
            weight = weight * np.where(kinds == "genus withheld", 0.3, 1)
        weights[f"{rank}_confidence"] = fit_logistic(features, called == truth, weight)
    np.savez(weighing.WEIGHTS_FILE, **weights)


if __name__ == "__main__":
    main()
