"""Model-written right answers to lesson 2, in styles unlike the reference."""

import math

import numpy as np
import pandas as pd

from autograder.checks import right_answer


def score_of(row, w, b):
    return sum(x * weight for x, weight in zip(row, w, strict=True)) + b


@right_answer("decision_function")
def scores_by_loop(X, w, b):
    return [score_of(row, w, b) for row in X]


@right_answer("decision_function")
def scores_with_column_of_ones(X, w, b):
    return np.column_stack([np.ones(len(X)), X]).dot(np.append(b, w))


@right_answer("decision_function")
def scores_by_pandas(X, w, b):
    return pd.DataFrame(X).dot(w) + b


@right_answer("predict")
def predict_by_loop(X, w, b):
    return tuple(-1 if score_of(row, w, b) < 0 else 1 for row in X)


@right_answer("predict")
def predict_by_arithmetic(X, w, b):
    return 2 * (np.dot(X, w) >= -b) - 1


@right_answer("predict")
def predict_by_mended_sign(X, w, b):
    labels = np.sign(np.einsum("ij,j->i", X, w) + b)
    labels[labels == 0] = 1
    return labels


@right_answer("distance")
def distance_by_loop(X, w, b):
    return [abs(score_of(row, w, b)) / math.hypot(*w) for row in X]


@right_answer("distance")
def distance_by_unit_normal(X, w, b):
    length = np.sqrt(np.sum(w**2))
    return np.abs(X @ (w / length) + b / length)


@right_answer("distance")
def distance_to_projection(X, w, b):
    feet = X - np.outer((X @ w + b) / (w @ w), w)
    return np.linalg.norm(X - feet, axis=1)


@right_answer("margin")
def margin_by_loop(X, y, w, b):
    worst = math.inf
    for row, label in zip(X, y, strict=True):
        worst = min(worst, label * score_of(row, w, b) / math.hypot(*w))
    return worst


@right_answer("margin")
def margin_by_class(X, y, w, b):
    length = np.sqrt(np.dot(w, w))
    signed = X @ (w / length) + b / length
    return min(signed[y == 1].min(), -signed[y == -1].max())


@right_answer("margin")
def margin_from_distances(X, y, w, b):
    scores = X @ w + b
    distances = np.abs(scores) / np.linalg.norm(w)
    wrong = np.where(scores >= 0, 1, -1) != y
    return -distances[wrong].max() if wrong.any() else distances.min()


@right_answer("canonical_form")
def canonical_by_loop(X, y, w, b):
    smallest = min(label * score_of(row, w, b) for row, label in zip(X, y, strict=True))
    return [[weight / smallest for weight in w], b / smallest]


@right_answer("canonical_form")
def canonical_by_absolute_scores(X, y, w, b):
    factor = 1 / np.abs(X.dot(w) + b).min()
    return factor * w, factor * b


@right_answer("canonical_form")
def canonical_through_unit_normal(X, y, w, b):
    length = np.linalg.norm(w)
    w, b = w / length, b / length
    width = np.min(y * (X @ w + b))
    w /= width
    return w, b / width
