"""Model-written right answers for lesson 5, in styles unlike the reference."""

import math

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from autograder.checks import right_answer


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


@right_answer("linear_kernel")
def linear_by_lists(A, B):
    return [[dot(a, b) for b in B.tolist()] for a in A.tolist()]


@right_answer("linear_kernel")
def linear_by_einsum(A, B):
    return np.einsum("id,jd->ij", A, B)


@right_answer("linear_kernel")
def linear_by_pandas(A, B):
    return pd.DataFrame(A).dot(pd.DataFrame(B).T)


@right_answer("polynomial_kernel")
def polynomial_by_loops(A, B, degree, gamma, coef0):
    K = np.zeros((len(A), len(B)))
    for i, a in enumerate(A):
        for j, b in enumerate(B):
            K[i, j] = math.pow(gamma * np.dot(a, b) + coef0, degree)
    return K


@right_answer("polynomial_kernel")
def polynomial_by_repeated_products(A, B, degree, gamma, coef0):
    base = np.inner(gamma * A, B) + coef0
    K = np.ones(base.shape)
    for _ in range(degree):
        K *= base
    return K


@right_answer("polynomial_kernel")
def polynomial_by_binomial_theorem(A, B, degree, gamma, coef0):
    products = gamma * np.inner(A, B)
    return sum(math.comb(degree, p) * products**p * coef0 ** (degree - p) for p in range(degree + 1))


@right_answer("rbf_kernel")
def rbf_by_lists(A, B, gamma):
    return [[math.exp(-gamma * math.dist(a, b) ** 2) for b in B] for a in A]


@right_answer("rbf_kernel")
def rbf_by_expansion(A, B, gamma):
    squared = (A * A).sum(axis=1)[:, None] - 2 * A @ B.T + (B * B).sum(axis=1)
    return np.exp(-gamma * squared)


@right_answer("rbf_kernel")
def rbf_by_scipy(A, B, gamma):
    return np.exp(-gamma * cdist(A, B, "sqeuclidean"))


@right_answer("rbf_kernel")
def rbf_feature_by_feature(A, B, gamma):
    K = np.ones((len(A), len(B)))
    for a, b in zip(A.T, B.T, strict=True):
        K *= np.exp(-gamma * np.subtract.outer(a, b) ** 2)
    return K


@right_answer("sigmoid_kernel")
def sigmoid_by_tuples(A, B, gamma, coef0):
    return tuple(tuple(math.tanh(coef0 + gamma * dot(a, b)) for b in B) for a in A)


@right_answer("sigmoid_kernel")
def sigmoid_by_exponentials(A, B, gamma, coef0):
    z = gamma * np.inner(A, B) + coef0
    return 2 / (1 + np.exp(-2 * z)) - 1


@right_answer("sigmoid_kernel")
def sigmoid_by_pandas(A, B, gamma, coef0):
    return pd.DataFrame(np.inner(A, B)).mul(gamma).add(coef0).map(math.tanh)
