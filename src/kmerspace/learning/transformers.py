"""Codon usage and k-mer frequencies as scikit-learn transformers (Ye et al. 2024).

They take ``Genomes`` or a list of sequences, and learn nothing: a genome's features depend on that
genome alone.
"""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from ..features.codons import rscu
from ..features.composition import check_words, kmer_frequencies
from ..features.frames import FrameRule
from ..sequences.alphabet import kmer_names
from ..sequences.genomes import GenomesLike, as_genomes


class _GenomeTransformer(TransformerMixin, BaseEstimator):
    def fit(self, X: GenomesLike, y: object = None) -> Self:
        """Check the parameters."""
        self._names()
        return self

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        return np.array(self._names(), dtype=object)

    def _names(self) -> list[str]:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = tags.input_tags.two_d_array = False
        tags.input_tags.string = True
        return tags


class RSCU(_GenomeTransformer):
    """The relative synonymous usage of the 64 codons. The options are those of ``rscu``.

    >>> RSCU().fit_transform(["ATGACCAGCAGCAGC"]).shape
    (1, 64)
    """

    def __init__(
        self,
        *,
        frame: str = "auto",
        code: int | None = None,
        min_codons: int = 100,
        n_jobs: int | None = None,
    ) -> None:
        self.frame = frame
        self.code = code
        self.min_codons = min_codons
        self.n_jobs = n_jobs

    def transform(self, X: GenomesLike) -> np.ndarray:
        return rscu(X, **self.get_params()).to_numpy(copy=True)

    def _names(self) -> list[str]:
        FrameRule(self.frame, self.code, self.min_codons)
        return list(kmer_names(3))


class KmerFrequencies(_GenomeTransformer):
    """The frequencies of the 4**k k-mers. The options are those of ``kmer_frequencies``."""

    def __init__(self, k: int = 3, *, strand: str = "given", n_jobs: int | None = None) -> None:
        self.k = k
        self.strand = strand
        self.n_jobs = n_jobs

    def transform(self, X: GenomesLike) -> np.ndarray:
        return kmer_frequencies(X, **self.get_params()).to_numpy(copy=True)

    def _names(self) -> list[str]:
        return list(kmer_names(check_words(self.k, self.strand)))


class KRSCU(_GenomeTransformer):
    """``RSCU`` and then ``KmerFrequencies``, side by side (eq. 6), with the options of both.

    The two parts differ in scale by a factor of 4**k, so put a ``StandardScaler`` before an SVM.

    >>> KRSCU(k=1).get_feature_names_out()[62:66].tolist()
    ['rscu_TTG', 'rscu_TTT', 'kmer_A', 'kmer_C']
    """

    def __init__(
        self,
        k: int = 3,
        *,
        frame: str = "auto",
        code: int | None = None,
        min_codons: int = 100,
        strand: str = "given",
        n_jobs: int | None = None,
    ) -> None:
        self.k = k
        self.frame = frame
        self.code = code
        self.min_codons = min_codons
        self.strand = strand
        self.n_jobs = n_jobs

    def transform(self, X: GenomesLike) -> np.ndarray:
        genomes = as_genomes(X)
        return np.hstack([part.transform(genomes) for part in self._parts().values()])

    def _parts(self) -> dict[str, RSCU | KmerFrequencies]:
        return {
            "rscu": RSCU(
                frame=self.frame, code=self.code, min_codons=self.min_codons, n_jobs=self.n_jobs
            ),
            "kmer": KmerFrequencies(self.k, strand=self.strand, n_jobs=self.n_jobs),
        }

    def _names(self) -> list[str]:
        return [f"{kind}_{name}" for kind, part in self._parts().items() for name in part._names()]
