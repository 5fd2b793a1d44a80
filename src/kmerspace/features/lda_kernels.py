"""Batch variational Bayes for latent Dirichlet allocation (Blei, Ng and Jordan 2003).

The updates are gensim's, in single precision as there. A document's words are gathered into
contiguous rows, one per topic, so that the inner loops run over words and vectorize.
"""

import numpy as np

from .._core.jit import vector_kernel

_F = np.float32
_TINY = _F(1e-30)


@vector_kernel
def exp_digamma(x: float) -> float:
    """exp(digamma(x)) to a relative error of 2e-4 from x = 0.02, and of 1e-5 from 0.1.

    digamma(x) = digamma(x + 3) - 1/x - 1/(x + 1) - 1/(x + 2). The exponential of the sum is a
    Pade approximant raised to the 64th power, so that no library call stops vectorization.
    """
    y = x + 2.5
    large = y + (1 / 24 - 37 / 5760 / (y * y)) / y
    h = (3 * x * x + 6 * x + 2) / (64 * x * (x + 1) * (x + 2))
    shift = (120 - h * (60 - h * (12 - h))) / (120 + h * (60 + h * (12 + h)))
    for _ in range(6):
        shift *= shift
    return large * shift


@vector_kernel
def _expectations(strengths: np.ndarray, weights: np.ndarray, beta: np.ndarray) -> None:
    """exp(E log beta), given the topics' Dirichlet parameters."""
    for topic in range(len(strengths)):
        own, out, total = strengths[topic], beta[topic], 0.0
        for word in range(len(own)):
            total += own[word] * weights[word]
        scale = 1 / exp_digamma(total)
        for word in range(len(own)):
            out[word] = exp_digamma(own[word]) * scale


@vector_kernel
def _ratios(
    rows: np.ndarray, theta: np.ndarray, counts: np.ndarray, size: int, ratios: np.ndarray
) -> None:
    """Each word's count over its probability in the document."""
    for word in range(size):
        ratios[word] = _TINY
    for topic in range(len(theta)):
        share = theta[topic]
        for word in range(size):
            ratios[word] += share * rows[topic, word]
    for word in range(size):
        ratios[word] = counts[word] / ratios[word]


@vector_kernel
def fit(
    starts: np.ndarray,
    words: np.ndarray,
    counts: np.ndarray,
    weights: np.ndarray,
    strengths: np.ndarray,
    alpha: float,
    eta: float,
    passes: int,
    iterations: int,
    tolerance: float,
) -> np.ndarray:
    """Update ``strengths`` (lambda, topics by words) in place, and return gamma."""
    topics, documents = len(strengths), len(starts) - 1
    longest = np.diff(starts).max() + 32
    beta, sums = np.empty_like(strengths), np.empty_like(strengths)
    rows = np.zeros((topics, longest), _F)
    ratios, tokens = np.empty(longest, _F), np.empty(longest, _F)
    gamma, theta = np.ones((documents, topics)), np.empty(topics, _F)
    for done in range(passes + 1):
        _expectations(strengths, weights, beta)
        sums[:] = 0
        for document in range(documents):
            own = words[starts[document] : starts[document + 1]]
            own_counts = counts[starts[document] : starts[document + 1]]
            # Whole vectors are faster than a remainder loop, so words of count 0 fill them up.
            size = (len(own) + 31) // 32 * 32
            tokens[len(own) : size] = 0
            for at in range(len(own)):
                tokens[at] = own_counts[at] * weights[np.uint32(own[at])]
            for topic in range(topics):
                for at in range(len(own)):
                    rows[topic, at] = beta[topic, np.uint32(own[at])]
                gamma[document, topic] = theta[topic] = 1
            for _ in range(iterations):
                _ratios(rows, theta, tokens, size, ratios)
                change = 0.0
                for topic in range(topics):
                    total = _F(0)
                    for at in range(size):
                        total += ratios[at] * rows[topic, at]
                    value = alpha + theta[topic] * total
                    change += abs(value - gamma[document, topic])
                    gamma[document, topic] = value
                for topic in range(topics):
                    theta[topic] = exp_digamma(gamma[document, topic])
                if change < tolerance * topics:
                    break
            if done < passes:
                _ratios(rows, theta, own_counts, len(own), ratios)
                for topic in range(topics):
                    for at in range(len(own)):
                        sums[topic, np.uint32(own[at])] += theta[topic] * ratios[at]
        if done < passes:
            for topic in range(topics):
                for word in range(len(weights)):
                    strengths[topic, word] = eta + sums[topic, word] * beta[topic, word]
    return gamma
