"""What learners get wrong in lesson 4. These slips are model-written."""

from collections import namedtuple

import numpy as np

from autograder.checks import Recipe, Slip, Step

Counts = namedtuple("Counts", "tp fp fn tn")


def masks(y_true, y_pred, negative=-1, join=np.logical_and):
    pairs = [(1, 1), (negative, 1), (1, negative), (negative, negative)]
    return [join(y_true == truth, y_pred == guess) for truth, guess in pairs]


def count(y_true, y_pred, **options):
    return Counts(*(int(mask.sum()) for mask in masks(y_true, y_pred, **options)))


def count_by_products(y_true, y_pred):
    return Counts(y_true @ y_pred, (1 - y_true) @ y_pred, y_true @ (1 - y_pred), (1 - y_true) @ (1 - y_pred))


def ratio(top, bottom):
    return top / bottom if bottom else 0.0


COUNTS = [
    Step("counts", lambda y_true, y_pred: count(y_true, y_pred)),
    Slip(
        "zero-one-labels",
        lambda y_true, y_pred: count(y_true, y_pred, negative=0),
        lambda y_true, y_pred: count(abs(y_true), abs(y_pred)),
        count_by_products,
    ).says(
        "The labels are treated as 1 and 0, or as True and False. The negative label is −1: it does not equal 0, it "
        "counts as true, and it subtracts from a sum. Compare with +1 and −1."
    ),
]

OTHER_CLASS = [
    Slip("wrong-positive-class", lambda y_true, y_pred: count(-y_true, -y_pred)).says(
        "−1 is taken for the positive class, or the counts are in reverse. Positive means +1, and the order is (tp, "
        "fp, fn, tn)."
    ),
]

SHARE = [
    Step("result"),
    Slip("percentage", lambda result: 100 * result, lambda result: round(100 * result, 2)).says(
        "This is a percentage. Return a share between 0 and 1."
    ),
    Slip("rounded", lambda result: round(result, 4)).says(
        "The result is rounded. Return it in full, and round only when you print."
    ),
]

RATIO = [
    Step("result", lambda top, bottom: ratio(top, bottom)),
    Slip("no-zero-guard", lambda top, bottom: top / bottom).says(
        "A denominator of 0 makes the result undefined: NaN, or a division by zero. Test each denominator first, and "
        "take the ratio as 0.0 in that case."
    ),
    Slip("wrong-empty-value", lambda top, bottom: top / bottom if bottom else 1.0).says(
        "When the denominator is 0, the result is not 0. The ratio is undefined there, and this course's convention is "
        "0.0."
    ),
    Slip("none-if-empty", lambda top, bottom: top / bottom if bottom else None).says(
        "When the denominator is 0, the function gives back None. Return 0.0 in that case."
    ),
    Slip("floor-division", lambda top, bottom: int(ratio(top, bottom))).says(
        "The result is cut down to a whole number, as `//` or `int` does. Divide with `/` and keep the fraction."
    ),
    Slip("epsilon", lambda top, bottom: top / (bottom + 1e-5)).says(
        "The result is very slightly too small, as when a small number is added to the denominator. Divide by the "
        "exact value."
    ),
]

# Precision and recall differ only in their `errors`: fp for one and fn for the other.
HITS_AMONG = [
    Step("top", lambda counts: counts.tp),
    Slip("complement", lambda errors: errors).says(
        "The errors are on top, which gives 1 minus the metric. Put tp on top."
    ),
    Slip("all-matches-counted", lambda counts: counts.tp + counts.tn).says(
        "Every right prediction is counted on top, the true negatives too. Count only the true positives."
    ),
    Step("bottom", lambda counts, errors: counts.tp + errors),
    Slip("divided-by-n", lambda counts: sum(counts)).says(
        "You divide by the number of all examples. The true negatives play no part."
    ),
    Slip(
        "wrong-denominator",
        lambda errors: errors,
        lambda counts: counts.tp + counts.tn,
        lambda counts: counts.tp + counts.fp + counts.fn,
    ).says(
        "The denominator is not tp + fp for precision, or tp + fn for recall. Check also the order in which you unpack "
        "the counts."
    ),
    Slip("zero-one-labels", lambda positives: positives.sum()),
    Slip("smoothed", lambda counts, errors: counts.tp + errors + 1).says(
        "1 is added to the denominator, which avoids a division by zero but lowers the other results. Treat a "
        "denominator of 0 separately."
    ),
    *RATIO,
    Slip(
        "no-zero-guard",
        lambda top, bottom, counts, errors: top / bottom if counts.tp + counts.fp + counts.fn - errors else 0.0,
    ),
    Slip("guard-too-wide", lambda top, bottom, errors: top / bottom if errors else 0.0).says(
        "The result is 0 whenever there are no errors, but that is the best case. Only a whole denominator of 0 needs "
        "special care."
    ),
    Slip(
        "missing-brackets",
        lambda top, counts, errors: top / counts.tp + errors,
        lambda top, counts, errors, bottom: top / counts.tp + errors if bottom else 0.0,
    ).says("The division happens before the addition. Put brackets round the denominator."),
    Slip(
        "averaged-over-classes",
        lambda top, bottom, counts: (ratio(top, bottom) + ratio(counts.tn, sum(counts) - bottom)) / 2,
    ).says("This averages the metric over both classes. Return that of the +1 class alone."),
    Slip("accuracy-instead", lambda y_true, y_pred: np.mean(y_true == y_pred)).says(
        "This is accuracy, which counts the true negatives too."
    ),
    *SHARE,
]

CONFUSION_COUNTS = Recipe(
    "confusion_counts",
    *COUNTS,
    *OTHER_CLASS,
    Slip("zero-one-labels", lambda y_true, y_pred: Counts(hits := count(y_true, y_pred).tp, 0, 0, len(y_true) - hits)),
    Slip("masks-not-counted", lambda y_true, y_pred: Counts(*masks(y_true, y_pred))).says(
        "These are arrays that mark the examples of each kind. Count the marks."
    ),
    Slip("length-of-mask", lambda y_true, y_pred: Counts(*map(len, masks(y_true, y_pred)))).says(
        "Every count is n. The length of a True/False array includes the Falses; its sum counts only the Trues."
    ),
    Slip("or-for-and", lambda y_true, y_pred: count(y_true, y_pred, join=np.logical_or)).says(
        "An example is counted when either its label or its prediction fits. Both must fit at once."
    ),
    Slip(
        "array-as-condition",
        lambda y_true, y_pred: count(y_true, y_pred, join=lambda first, second: first and second),
        lambda y_true, y_pred: [np.sum(y_true == truth & y_pred == guess) for guess in (1, -1) for truth in (1, -1)],
    ).says(
        "A whole array is used as one truth value. `and` and `if` do that, and so does `&` between comparisons that "
        "have no brackets. Combine bracketed comparisons with `&`."
    ),
    Slip(
        "example-skipped",
        lambda y_true, y_pred: count(y_true[1:], y_pred[1:]),
        lambda y_true, y_pred: count(y_true[:-1], y_pred[:-1]),
    ).says("The first or last example is not counted. Check where your loop or slice starts and stops."),
    Slip("first-example-only", lambda y_true, y_pred: count(y_true[:1], y_pred[:1])).says(
        "Only the first example is counted. If you use a loop, return after it and not inside it."
    ),
    Step("counts"),
    Slip(
        "all-matches-counted",
        lambda counts: counts._replace(tp=counts.tp + counts.tn),
        lambda counts: counts._replace(tp=counts.tp + counts.tn, tn=0),
    ).says("tp counts every right prediction. A right prediction of −1 is a true negative only."),
    Slip("presence-not-count", lambda counts: np.minimum(counts, 1)).says(
        "No count goes above 1. Add 1 for each example, rather than recording that there is one."
    ),
    Slip("shares-not-counts", lambda counts, y_true: np.divide(counts, len(y_true))).says(
        "These are shares of the examples. Return how many there are of each kind."
    ),
    Step("counts"),
    Slip("fp-fn-swapped", lambda counts: np.take(counts, [0, 2, 1, 3])).says(
        "The second and third counts have changed places. A false positive is predicted +1 but truly −1, and comes "
        "second; a false negative is a missed +1, and comes third."
    ),
    Slip("scikit-learn-order", lambda counts: np.take(counts, [3, 1, 2, 0])).says(
        "The first and last counts have changed places: (tn, fp, fn, tp) is scikit-learn's order. Here the true "
        "positives come first."
    ),
    Slip(
        "wrong-order", lambda counts, order: np.take(counts, order), order=[(0, 3, 1, 2), (0, 1, 3, 2), (0, 3, 2, 1)]
    ).says(
        "The four numbers are not in their places. The order is (tp, fp, fn, tn), where the second letter is the "
        "prediction and the first says whether it was right."
    ),
    Slip(
        "matrix-not-tuple",
        lambda counts, order: np.take(counts, order).reshape(2, 2),
        order=[(0, 1, 2, 3), (0, 2, 1, 3), (3, 1, 2, 0), (3, 2, 1, 0)],
    ).says("This is a 2 × 2 table. Return its four numbers in a flat tuple, (tp, fp, fn, tn)."),
)

ACCURACY = Recipe(
    "accuracy",
    Step("counts", lambda y_true, y_pred: count(y_true, y_pred)),
    Slip("zero-one-labels", lambda y_true, y_pred: count(y_true, y_pred, negative=0), count_by_products).says(
        "The labels are treated as 1 and 0. The negative label is −1, which does not equal 0 and is 2 away from +1."
    ),
    Step("top", lambda counts: counts.tp + counts.tn),
    Slip("error-rate", lambda counts: counts.fp + counts.fn).says(
        "The wrong predictions are counted. Accuracy counts the right ones."
    ),
    Slip("true-negatives-left-out", lambda counts: counts.tp).says(
        "Only the true positives count as right. A true negative is a right prediction too."
    ),
    Slip("wrong-counts", lambda counts: counts.tp + counts.fp, lambda counts: counts.tp + counts.fn).says(
        "The numerator has a count of errors in it. The right predictions are tp and tn; check the order in which you "
        "unpack the counts."
    ),
    Slip("zero-one-labels", lambda y_true, y_pred: len(y_true) - abs(y_true - y_pred).sum()),
    Slip(
        "example-skipped",
        lambda y_true, y_pred: np.sum(y_true[1:] == y_pred[1:]),
        lambda y_true, y_pred: np.sum(y_true[:-1] == y_pred[:-1]),
    ).says("The first or last example is not counted. Check where your loop or slice starts and stops."),
    Step("bottom", lambda counts: sum(counts)),
    Slip("count-not-share", lambda: 1).says("The count is never divided by the number of examples."),
    Slip(
        "wrong-denominator",
        lambda counts: counts.fp + counts.fn,
        lambda counts: sum(counts) - counts.tn,
        lambda counts, more: sum(counts) + more,
        more=[-1, 1],
    ).says(
        "The right predictions are divided by something other than n. Each example counts once, so all four counts "
        "belong in the denominator."
    ),
    Step("result", lambda top, bottom: ratio(top, bottom)),
    Slip("true-negatives-left-out", lambda counts: ratio(counts.tp, sum(counts) - counts.tn)),
    Slip(
        "missing-brackets",
        lambda counts, bottom: counts.tp + counts.tn / bottom,
        lambda top, counts, bottom: top / counts.tp + bottom - counts.tp,
    ).says("The division happens before an addition. Put brackets round each sum."),
    Slip(
        "balanced-accuracy",
        lambda counts: (ratio(counts.tp, counts.tp + counts.fn) + ratio(counts.tn, counts.tn + counts.fp)) / 2,
        lambda y_pred, y_true: np.mean([np.mean(y_pred[y_true == label] == label) for label in np.unique(y_true)]),
    ).says(
        "This averages the two classes' own accuracies, which is called balanced accuracy. Plain accuracy gives each "
        "example the same weight."
    ),
    Slip("precision-instead", lambda counts: ratio(counts.tp, counts.tp + counts.fp)).says(
        "This is precision, which looks only at the predicted positives. Accuracy looks at every example."
    ),
    Slip("recall-instead", lambda counts: ratio(counts.tp, counts.tp + counts.fn)).says(
        "This is recall, which looks only at the real positives. Accuracy looks at every example."
    ),
    Slip("not-averaged", lambda y_true, y_pred: y_true == y_pred).says(
        "This marks each prediction as right or wrong. Return one number, the share that are right."
    ),
    Slip("all-or-nothing", lambda top, bottom: top // bottom).says(
        "The result is 1 if every prediction is right, and 0 otherwise. That comes from comparing the arrays as "
        "wholes, or from `//` or `int`. Return the fraction that are right."
    ),
    Slip("epsilon", lambda top, bottom: top / (bottom + 1e-5)).says(
        "The result is very slightly too small, as when a small number is added to the denominator. Divide by the "
        "exact value."
    ),
    *SHARE,
)

PRECISION = Recipe(
    "precision",
    *COUNTS,
    *OTHER_CLASS,
    Slip("specificity-instead", lambda y_pred, y_true: count(-y_pred, -y_true)).says(
        "This is specificity, the share of the real negatives that are cleared. Precision is about the predicted "
        "positives."
    ),
    Step("positives", lambda y_pred: y_pred),
    Step("errors", lambda counts: counts.fp),
    Slip("recall-instead", lambda counts: counts.fn).says(
        "This is recall: it divides by the real positives. Precision divides by the predicted positives, tp + fp. If "
        "that is what you wrote, check that fp and fn are not swapped."
    ),
    *HITS_AMONG,
)

RECALL = Recipe(
    "recall",
    *COUNTS,
    *OTHER_CLASS,
    Step("positives", lambda y_true: y_true),
    Step("errors", lambda counts: counts.fn),
    Slip("precision-instead", lambda counts: counts.fp).says(
        "This is precision: it divides by the predicted positives. Recall divides by the real positives, tp + fn. If "
        "that is what you wrote, check that fp and fn are not swapped."
    ),
    *HITS_AMONG,
)

F_MEASURE = Recipe(
    "f_measure",
    *COUNTS,
    *OTHER_CLASS,
    Step("p", lambda counts: ratio(counts.tp, counts.tp + counts.fp)),
    Slip("no-zero-guard", lambda counts: counts.tp / (counts.tp + counts.fp)),
    Slip("accuracy-mixed-in", lambda y_true, y_pred: np.mean(y_true == y_pred)).says(
        "Accuracy has taken the place of precision or recall. The F-measure does not depend on the true negatives."
    ),
    Slip("rounded-too-early", lambda counts: round(ratio(counts.tp, counts.tp + counts.fp), 3)).says(
        "The result is near the right one but not equal to it, as when precision and recall are rounded or nudged "
        "before they are combined. Use their exact values."
    ),
    Step("r", lambda counts: ratio(counts.tp, counts.tp + counts.fn)),
    Slip("no-zero-guard", lambda counts: counts.tp / (counts.tp + counts.fn)),
    Slip("accuracy-mixed-in", lambda y_true, y_pred: np.mean(y_true == y_pred)),
    Step("top", lambda p, r: 2 * p * r),
    Slip("factor-two-left-out", lambda p, r: p * r).says(
        "The factor of 2 is missing, so a perfect classifier would get 0.5."
    ),
    Step("bottom", lambda p, r: p + r),
    Slip("division-left-out", lambda: 1).says("The product of precision and recall is never divided by their sum."),
    Slip("denominator-at-least-one", lambda p, r: max(p + r, 1)).says(
        "A denominator below 1 is replaced by 1. That is harmless for counts, but P + R is often a fraction. Only 0 is "
        "special."
    ),
    *RATIO,
    Slip(
        "no-zero-guard",
        lambda top, bottom, counts: top / bottom if counts.tp + counts.fp and counts.tp + counts.fn else 0.0,
        lambda counts: 2 * counts.tp / (2 * counts.tp + counts.fp + counts.fn),
    ),
    Slip("arithmetic-mean", lambda p, r: (p + r) / 2).says(
        "This is the ordinary average of precision and recall, which one good value can carry. The F-measure is their "
        "harmonic mean."
    ),
    Slip("geometric-mean", lambda p, r: np.sqrt(p * r)).says(
        "This is the geometric mean of precision and recall. The F-measure is their harmonic mean."
    ),
    Slip(
        "missing-brackets", lambda top, p, r: top / p + r, lambda top, p, r, bottom: top / p + r if bottom else 0.0
    ).says("The division happens before the addition. Put brackets round P + R."),
    Slip("upside-down", lambda bottom, top: ratio(bottom, top), lambda bottom, p, r: ratio(2 * bottom, p * r)).says(
        "The product and the sum have changed places. The product of P and R goes on top."
    ),
    Slip("true-positives-counted-once", lambda counts: ratio(counts.tp, sum(counts) - counts.tn)).says(
        "This is tp / (tp + fp + fn), the Jaccard index. Written in counts, the F-measure has tp twice, above and "
        "below the line."
    ),
    Slip("true-positives-doubled-on-top-only", lambda counts: ratio(2 * counts.tp, sum(counts) - counts.tn)).says(
        "tp is doubled above the line but not below it, so a perfect classifier would get 2."
    ),
    Slip("one-metric-only", lambda p: p, lambda r: r).says(
        "This equals precision alone or recall alone. The F-measure needs both; check that you have not used one of "
        "them twice."
    ),
    Slip("smaller-of-two", lambda p, r: min(p, r)).says(
        "This is the smaller of precision and recall. The harmonic mean leans towards the smaller, but depends on both."
    ),
    Slip(
        "averaged-over-classes",
        lambda counts: sum(ratio(hits, 2 * hits + counts.fp + counts.fn) for hits in (counts.tp, counts.tn)),
    ).says("This averages the F-measures of both classes. Return that of the +1 class alone."),
    *SHARE,
    common=["zero-one-labels", "wrong-positive-class", "no-zero-guard", "percentage", "rounded"],
)
