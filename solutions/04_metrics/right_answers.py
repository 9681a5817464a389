"""Model-written right answers to lesson 4, in styles unlike the reference."""

import statistics
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd

from autograder.checks import right_answer


@right_answer("confusion_counts")
def counts_by_counter(y_true, y_pred):
    seen = Counter(zip(y_true, y_pred, strict=True))
    return [seen[1, 1], seen[-1, 1], seen[1, -1], seen[-1, -1]]


@right_answer("confusion_counts")
def counts_by_bincount(y_true, y_pred):
    return np.bincount(2 * (y_pred < 0) + (y_true < 0), minlength=4)


@right_answer("confusion_counts")
def counts_by_products(y_true, y_pred):
    truth, guess = (y_true + 1) / 2, (y_pred + 1) / 2
    return truth @ guess, (1 - truth) @ guess, truth @ (1 - guess), (1 - truth) @ (1 - guess)


@right_answer("accuracy")
def accuracy_by_mean(y_true, y_pred):
    return pd.Series(y_true).eq(y_pred).mean()


@right_answer("accuracy")
def accuracy_by_loop(y_true, y_pred):
    errors = sum(1 for truth, guess in zip(y_true, y_pred, strict=True) if truth != guess)
    return 1 - Fraction(errors, len(y_true))


@right_answer("accuracy")
def accuracy_by_inner_product(y_true, y_pred):
    return (1 + y_true @ y_pred / len(y_true)) / 2


@right_answer("precision")
def precision_by_selection(y_true, y_pred):
    flagged = y_true[y_pred > 0]
    return np.mean(flagged > 0) if flagged.size else 0


@right_answer("precision")
def precision_by_loop(y_true, y_pred):
    flagged = [truth for truth, guess in zip(y_true, y_pred, strict=True) if guess == 1]
    try:
        return flagged.count(1) / len(flagged)
    except ZeroDivisionError:
        return 0.0


@right_answer("precision")
def precision_with_floor(y_true, y_pred):
    return np.count_nonzero(y_true + y_pred == 2) / max(1, np.count_nonzero(y_pred == 1))


@right_answer("recall")
def recall_by_sets(y_true, y_pred):
    real, flagged = set(np.flatnonzero(y_true == 1)), set(np.flatnonzero(y_pred == 1))
    return len(real & flagged) / len(real) if real else 0.0


@right_answer("recall")
def recall_by_mean_label(y_true, y_pred):
    return (y_pred[y_true == 1].mean() + 1) / 2 if 1 in y_true else 0


@right_answer("recall")
def recall_with_nan_mended(y_true, y_pred):
    return np.nan_to_num(np.sum((y_true == 1) & (y_pred == 1)) / np.sum(y_true == 1))


@right_answer("f_measure")
def f_from_counts(y_true, y_pred):
    hits, errors = np.sum(y_true + y_pred == 2), np.sum(y_true != y_pred)
    return hits / (hits + errors / 2) if hits else 0


@right_answer("f_measure")
def f_by_harmonic_mean(y_true, y_pred):
    real, flagged = y_true == 1, y_pred == 1
    if not (real & flagged).any():
        return 0.0
    return statistics.harmonic_mean([float(real[flagged].mean()), float(flagged[real].mean())])


@right_answer("f_measure")
def f_by_sets(y_true, y_pred):
    real, flagged = set(np.flatnonzero(y_true == 1)), set(np.flatnonzero(y_pred == 1))
    return 2 * len(real & flagged) / max(1, len(real) + len(flagged))
