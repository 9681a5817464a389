"""Model-written right answers for lesson 8, in styles unlike the reference."""

import random
from collections import Counter

import numpy as np
import pandas as pd

from autograder.checks import right_answer


def by_size(y):
    return sorted(([i for i, label in enumerate(y) if label == wanted] for wanted in (1, -1)), key=len)


@right_answer("undersample")
def undersample_by_standard_library(y, seed):
    smaller, larger = by_size(y)
    return sorted(smaller + random.Random(seed).sample(larger, len(smaller)))


@right_answer("undersample")
def undersample_by_global_seed(y, seed):
    np.random.seed(seed)
    order = np.random.permutation(len(y))
    size = min(Counter(y).values())
    return np.concatenate([order[y[order] == label][:size] for label in (-1, 1)])


@right_answer("undersample")
def undersample_by_pandas(y, seed):
    labels = pd.Series(y)
    return labels.groupby(y).sample(min(Counter(y).values()), random_state=seed).index


@right_answer("undersample")
def undersample_by_dropping_in_any_order(y, seed):
    smaller, larger = by_size(y)
    dropped = np.random.RandomState(seed).choice(larger, len(larger) - len(smaller), replace=False)
    return np.random.default_rng().permutation(np.delete(np.arange(len(y)), dropped))


@right_answer("oversample")
def oversample_by_standard_library(y, seed):
    random.seed(seed)
    smaller, larger = by_size(y)
    return list(range(len(y))) + random.choices(smaller, k=len(larger) - len(smaller))


@right_answer("oversample")
def oversample_by_copies_and_remainder(y, seed):
    smaller, larger = by_size(y)
    copies, remainder = divmod(len(larger), len(smaller))
    return larger + smaller * copies + random.Random(seed).sample(smaller, remainder)


@right_answer("oversample")
def oversample_by_cycling(y, seed):
    smaller, larger = by_size(y)
    return np.append(larger, np.resize(np.random.RandomState(seed).permutation(smaller), len(larger)))


@right_answer("oversample")
def oversample_by_pandas(y, seed):
    labels = pd.Series(y)
    rare = labels[y == (1 if y.sum() < 0 else -1)]
    return labels.index.append(rare.sample(abs(y.sum()), replace=True, random_state=seed).index)


@right_answer("class_costs")
def class_costs_by_counter(y, C):
    counts = Counter(y.tolist())
    return [C / 2 * len(y) / counts[label] for label in y]


@right_answer("class_costs")
def class_costs_by_pandas(y, C):
    labels = pd.Series(y)
    return 0.5 * C / labels.map(labels.value_counts(normalize=True))


@right_answer("class_costs")
def class_costs_by_mean_label(y, C):
    return C / (1 + y * y.mean())
