"""Model-written wrong answers to lesson 4. The first docstring under a label is what the student reads."""

import numpy as np

from autograder.checks import mistake


def count(y_true, y_pred):
    pairs = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
    return [int(np.sum((y_true == truth) & (y_pred == guess))) for truth, guess in pairs]


def ratio(top, bottom):
    return top / bottom if bottom else 0.0


def precision_and_recall(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, tp + fp), ratio(tp, tp + fn)


@mistake("confusion_counts", "fp-fn-swapped")
def counts_with_errors_swapped(y_true, y_pred):
    """The second and third counts have changed places. A false positive is predicted +1 but truly −1, and
    comes second; a false negative is a missed +1, and comes third."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp, fn, fp, tn


@mistake("confusion_counts", "scikit-learn-order")
def counts_negatives_first(y_true, y_pred):
    """The first and last counts have changed places: (tn, fp, fn, tp) is scikit-learn's order. Here the
    true positives come first."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tn, fp, fn, tp


@mistake("confusion_counts", "wrong-positive-class")
def counts_for_other_class(y_true, y_pred):
    """The counts come in reverse, as they do when −1 is taken for the positive class. Positive means +1,
    and the order is (tp, fp, fn, tn)."""
    return count(-y_true, -y_pred)


@mistake("confusion_counts", "wrong-order")
def counts_right_ones_first(y_true, y_pred):
    """The four numbers are right but not in their places. The order is (tp, fp, fn, tn), where the second
    letter is the prediction and the first says whether it was right."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp, tn, fp, fn


@mistake("confusion_counts", "wrong-order")
def counts_true_before_false(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp, fp, tn, fn


@mistake("confusion_counts", "zero-one-labels")
def counts_looking_for_zero(y_true, y_pred):
    """The labels are treated as 1 and 0, or as True and False. The negative label is −1, which does not
    equal 0 and which Python counts as true."""
    pairs = [(1, 1), (0, 1), (1, 0), (0, 0)]
    return [np.sum((y_true == truth) & (y_pred == guess)) for truth, guess in pairs]


@mistake("confusion_counts", "zero-one-labels")
def counts_with_zero_then_else(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp, 0, 0, fp + fn + tn


@mistake("confusion_counts", "zero-one-labels")
def counts_by_truthiness(y_true, y_pred):
    truth, guess = y_true.astype(bool), y_pred.astype(bool)
    return np.sum(truth & guess), np.sum(~truth & guess), np.sum(truth & ~guess), np.sum(~truth & ~guess)


@mistake("confusion_counts", "zero-one-labels")
def counts_by_products(y_true, y_pred):
    truth, guess = y_true, y_pred
    return truth @ guess, (1 - truth) @ guess, truth @ (1 - guess), (1 - truth) @ (1 - guess)


@mistake("confusion_counts", "shares-not-counts")
def counts_as_shares(y_true, y_pred):
    """These are shares of the examples. Return how many there are of each kind."""
    return np.array(count(y_true, y_pred)) / len(y_true)


@mistake("confusion_counts", "masks-not-counted")
def counts_as_masks(y_true, y_pred):
    """These are arrays that mark the examples of each kind. Count the marks."""
    truth, guess = y_true == 1, y_pred == 1
    return truth & guess, ~truth & guess, truth & ~guess, ~truth & ~guess


@mistake("confusion_counts", "length-of-mask")
def counts_by_length(y_true, y_pred):
    """Every count is n. The length of a True/False array includes the Falses; its sum counts only the
    Trues."""
    truth, guess = y_true == 1, y_pred == 1
    return len(truth & guess), len(~truth & guess), len(truth & ~guess), len(~truth & ~guess)


@mistake("confusion_counts", "or-for-and")
def counts_with_or(y_true, y_pred):
    """An example is counted when either its label or its prediction fits. Both must fit at once."""
    truth, guess = y_true == 1, y_pred == 1
    return np.sum(truth | guess), np.sum(~truth | guess), np.sum(truth | ~guess), np.sum(~truth | ~guess)


@mistake("confusion_counts", "array-as-condition")
def counts_with_and(y_true, y_pred):
    """A whole array is used as one truth value. `and` and `if` do that, and so does `&` between
    comparisons that have no brackets. Combine bracketed comparisons with `&`."""
    pairs = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
    return [np.sum(y_true == truth and y_pred == guess) for truth, guess in pairs]


@mistake("confusion_counts", "array-as-condition")
def counts_without_brackets(y_true, y_pred):
    pairs = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
    return [np.sum(y_true == truth & y_pred == guess) for truth, guess in pairs]


@mistake("confusion_counts", "all-matches-counted")
def counts_matches_as_positives(y_true, y_pred):
    """tp counts every right prediction. A right prediction of −1 is a true negative only."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp + tn, fp, fn, tn


@mistake("confusion_counts", "all-matches-counted")
def counts_matches_first(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp + tn, fp, fn, 0


@mistake("confusion_counts", "example-skipped")
def counts_without_first(y_true, y_pred):
    """The first or last example is not counted. Check where your loop or slice starts and stops."""
    return count(y_true[1:], y_pred[1:])


@mistake("confusion_counts", "example-skipped")
def counts_without_last(y_true, y_pred):
    return count(y_true[:-1], y_pred[:-1])


@mistake("confusion_counts", "first-example-only")
def counts_of_first(y_true, y_pred):
    """Only the first example is counted. If you use a loop, return after it and not inside it."""
    return count(y_true[:1], y_pred[:1])


@mistake("confusion_counts", "presence-not-count")
def counts_capped(y_true, y_pred):
    """No count goes above 1. Add 1 for each example, rather than recording that there is one."""
    return [min(1, number) for number in count(y_true, y_pred)]


@mistake("confusion_counts", "matrix-not-tuple")
def counts_as_table(y_true, y_pred):
    """This is a 2 × 2 table. Return its four numbers in a flat tuple, (tp, fp, fn, tn)."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return [[tp, fp], [fn, tn]]


@mistake("confusion_counts", "matrix-not-tuple")
def counts_as_table_by_truth(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return [[tp, fn], [fp, tn]]


@mistake("confusion_counts", "matrix-not-tuple")
def counts_as_table_negatives_first(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return [[tn, fp], [fn, tp]]


@mistake("accuracy", "count-not-share")
def accuracy_as_count(y_true, y_pred):
    """This is the number of right predictions. Divide it by the number of examples."""
    return np.sum(y_true == y_pred)


@mistake("accuracy", "error-rate")
def accuracy_of_errors(y_true, y_pred):
    """This is the share of wrong predictions. Accuracy counts the right ones."""
    return np.mean(y_true != y_pred)


@mistake("accuracy", "true-negatives-left-out")
def accuracy_of_positives(y_true, y_pred):
    """Only the true positives count as right. A true negative is a right prediction too."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / len(y_true)


@mistake("accuracy", "true-negatives-left-out")
def accuracy_without_negatives(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, tp + fp + fn)


@mistake("accuracy", "true-negatives-left-out")
def accuracy_without_negatives_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp + fn)


@mistake("accuracy", "wrong-counts")
def accuracy_with_false_positives(y_true, y_pred):
    """The numerator has a count of errors in it. The right predictions are tp and tn; check the order in
    which you unpack the counts."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp + fp) / len(y_true)


@mistake("accuracy", "wrong-counts")
def accuracy_with_false_negatives(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp + fn) / len(y_true)


@mistake("accuracy", "missing-brackets")
def accuracy_without_top_brackets(y_true, y_pred):
    """The division happens before an addition. Put brackets round each sum."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp + tn / len(y_true)


@mistake("accuracy", "missing-brackets")
def accuracy_without_bottom_brackets(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp + tn) / tp + fp + fn + tn


@mistake("accuracy", "wrong-denominator")
def accuracy_over_errors(y_true, y_pred):
    """The right predictions are divided by something other than n. Each example counts once, so all four
    counts belong in the denominator."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp + tn, fp + fn)


@mistake("accuracy", "wrong-denominator")
def accuracy_over_errors_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp + tn) / (fp + fn)


@mistake("accuracy", "wrong-denominator")
def accuracy_over_one_fewer(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp + tn, len(y_true) - 1)


@mistake("accuracy", "wrong-denominator")
def accuracy_over_one_fewer_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp + tn) / (len(y_true) - 1)


@mistake("accuracy", "wrong-denominator")
def accuracy_over_one_more(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp + tn) / (len(y_true) + 1)


@mistake("accuracy", "wrong-denominator")
def accuracy_over_three_counts(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp + tn, tp + fp + fn)


@mistake("accuracy", "wrong-denominator")
def accuracy_over_three_counts_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp + tn) / (tp + fp + fn)


@mistake("accuracy", "balanced-accuracy")
def accuracy_balanced(y_true, y_pred):
    """This averages the two classes' own accuracies, which is called balanced accuracy. Plain accuracy
    gives each example the same weight."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return (ratio(tp, tp + fn) + ratio(tn, tn + fp)) / 2


@mistake("accuracy", "balanced-accuracy")
def accuracy_balanced_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp / (tp + fn) + tn / (tn + fp)) / 2


@mistake("accuracy", "balanced-accuracy")
def accuracy_balanced_over_present(y_true, y_pred):
    return np.mean([np.mean(y_pred[y_true == label] == label) for label in np.unique(y_true)])


@mistake("accuracy", "precision-instead")
def accuracy_as_precision(y_true, y_pred):
    """This is precision, which looks only at the predicted positives. Accuracy looks at every example."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, tp + fp)


@mistake("accuracy", "precision-instead")
def accuracy_as_precision_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp)


@mistake("accuracy", "recall-instead")
def accuracy_as_recall(y_true, y_pred):
    """This is recall, which looks only at the real positives. Accuracy looks at every example."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, tp + fn)


@mistake("accuracy", "recall-instead")
def accuracy_as_recall_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fn)


@mistake("accuracy", "zero-one-labels")
def accuracy_by_differences(y_true, y_pred):
    """Each error counts double, as it does in formulas meant for labels of 0 and 1. Here a wrong label is
    2 away from the right one."""
    return 1 - np.mean(np.abs(y_true - y_pred))


@mistake("accuracy", "example-skipped")
def accuracy_without_first(y_true, y_pred):
    """The first or last example is not counted. Check where your loop or slice starts and stops."""
    return np.sum(y_true[1:] == y_pred[1:]) / len(y_true)


@mistake("accuracy", "example-skipped")
def accuracy_without_last(y_true, y_pred):
    return np.sum(y_true[:-1] == y_pred[:-1]) / len(y_true)


@mistake("accuracy", "not-averaged")
def accuracy_of_each(y_true, y_pred):
    """This marks each prediction as right or wrong. Return one number, the share that are right."""
    return y_true == y_pred


@mistake("accuracy", "percentage")
def accuracy_in_per_cent(y_true, y_pred):
    """This is a percentage. Return a share between 0 and 1."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return 100 * ratio(tp + tn, len(y_true))


@mistake("accuracy", "all-or-nothing")
def accuracy_cut_off(y_true, y_pred):
    """The result is 1 if every prediction is right, and 0 otherwise. That comes from comparing the arrays
    as wholes, or from `//` or `int`. Return the fraction that are right."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return int(ratio(tp + tn, len(y_true)))


@mistake("accuracy", "epsilon")
def accuracy_with_epsilon(y_true, y_pred):
    """The result is very slightly too small, as when a small number is added to the denominator. Divide
    by the exact value."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp + tn) / (len(y_true) + 1e-5)


@mistake("accuracy", "rounded")
def accuracy_rounded(y_true, y_pred):
    """The result is rounded. Return it in full, and round only when you print."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return round(ratio(tp + tn, len(y_true)), 4)


@mistake("precision", "recall-instead")
def precision_as_recall(y_true, y_pred):
    """This is recall: it divides by the real positives. Precision divides by the predicted positives, tp
    + fp. If that is what you wrote, check that fp and fn are not swapped."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, tp + fn)


@mistake("precision", "recall-instead")
def precision_as_recall_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fn)


@mistake("precision", "recall-instead")
def precision_as_recall_with_own_guard(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fn) if tp + fp else 0.0


@mistake("precision", "no-zero-guard")
def precision_unguarded(y_true, y_pred):
    """When nothing is predicted positive, the result is undefined: NaN, or a division by zero. Test the
    denominator first, and return 0.0 in that case."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp)


@mistake("precision", "no-zero-guard")
def precision_with_other_guard(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp) if tp + fn else 0.0


@mistake("precision", "wrong-empty-value")
def precision_one_if_empty(y_true, y_pred):
    """When nothing is predicted positive, the result is not 0. The ratio is undefined there, and this
    course's convention is 0.0."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp) if tp + fp else 1.0


@mistake("precision", "none-if-empty")
def precision_none_if_empty(y_true, y_pred):
    """When nothing is predicted positive, the function gives back None. Return 0.0 in that case."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp) if tp + fp else None


@mistake("precision", "guard-too-wide")
def precision_zero_without_errors(y_true, y_pred):
    """The result is 0 whenever fp is 0, but that is the best case. Only a whole denominator of 0 needs
    special care."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp) if fp else 0.0


@mistake("precision", "complement")
def precision_of_errors(y_true, y_pred):
    """This is 1 minus the precision: the share of the predicted positives that went wrong. Put tp on top,
    so that 1 means no false positives."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(fp, tp + fp)


@mistake("precision", "complement")
def precision_of_errors_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return fp / (tp + fp)


@mistake("precision", "wrong-positive-class")
def precision_of_negatives(y_true, y_pred):
    """This is the precision of the −1 class. The positive class is +1; check also the order in which you
    unpack the counts."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tn, tn + fn)


@mistake("precision", "wrong-positive-class")
def precision_of_negatives_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tn / (tn + fn)


@mistake("precision", "divided-by-n")
def precision_over_everything(y_true, y_pred):
    """You divide by the number of all examples. Divide only by the predicted positives."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / len(y_true)


@mistake("precision", "accuracy-instead")
def precision_as_accuracy(y_true, y_pred):
    """This is accuracy, which looks at every example. Precision looks only at the predicted positives."""
    return np.mean(y_true == y_pred)


@mistake("precision", "wrong-denominator")
def precision_over_errors(y_true, y_pred):
    """tp is divided by something other than the number of predicted positives, which is tp + fp. Check
    also the order in which you unpack the counts."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, fp)


@mistake("precision", "wrong-denominator")
def precision_over_errors_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / fp


@mistake("precision", "wrong-denominator")
def precision_over_right_ones(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, tp + tn)


@mistake("precision", "wrong-denominator")
def precision_over_right_ones_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + tn)


@mistake("precision", "wrong-denominator")
def precision_over_three_counts(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, tp + fp + fn)


@mistake("precision", "wrong-denominator")
def precision_over_three_counts_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp + fn)


@mistake("precision", "missing-brackets")
def precision_without_brackets(y_true, y_pred):
    """The division happens before the addition. Put brackets round the denominator."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / tp + fp


@mistake("precision", "missing-brackets")
def precision_without_brackets_guarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / tp + fp if tp + fp else 0.0


@mistake("precision", "zero-one-labels")
def precision_over_label_sum(y_true, y_pred):
    """The labels are treated as 1 and 0, but the negative label is −1: it does not equal 0, and it
    subtracts from a sum. Compare with +1 and −1."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, y_pred.sum())


@mistake("precision", "zero-one-labels")
def precision_over_label_sum_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / y_pred.sum()


@mistake("precision", "zero-one-labels")
def precision_by_products(y_true, y_pred):
    return ratio(y_true @ y_pred, y_pred.sum())


@mistake("precision", "zero-one-labels")
def precision_looking_for_zero(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    errors = np.sum((y_pred == 1) & (y_true == 0))
    return ratio(tp, tp + errors)


@mistake("precision", "all-matches-counted")
def precision_of_all_matches(y_true, y_pred):
    """Every right prediction is counted on top, the true negatives too. Count only the predicted
    positives that were right."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp + tn, tp + fp)


@mistake("precision", "all-matches-counted")
def precision_of_all_matches_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp + tn) / (tp + fp)


@mistake("precision", "smoothed")
def precision_plus_one(y_true, y_pred):
    """1 is added to the denominator, which avoids a division by zero but lowers the other results. Treat
    a denominator of 0 separately."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp + 1)


@mistake("precision", "specificity-instead")
def precision_as_specificity(y_true, y_pred):
    """This is specificity, the share of the real negatives that are cleared. Precision is about the
    predicted positives."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tn, tn + fp)


@mistake("precision", "specificity-instead")
def precision_as_specificity_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tn / (tn + fp)


@mistake("precision", "percentage")
def precision_in_per_cent(y_true, y_pred):
    """This is a percentage. Return a share between 0 and 1."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return 100 * ratio(tp, tp + fp)


@mistake("precision", "floor-division")
def precision_cut_off(y_true, y_pred):
    """The result is cut down to a whole number, as `//` or `int` does. Divide with `/` and keep the
    fraction."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return int(ratio(tp, tp + fp))


@mistake("precision", "epsilon")
def precision_with_epsilon(y_true, y_pred):
    """The result is very slightly too small, as when a small number is added to the denominator. Divide
    by the exact value."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp + 1e-5)


@mistake("precision", "rounded")
def precision_rounded(y_true, y_pred):
    """The result is rounded. Return it in full, and round only when you print."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return round(ratio(tp, tp + fp), 4)


@mistake("recall", "precision-instead")
def recall_as_precision(y_true, y_pred):
    """This is precision: it divides by the predicted positives. Recall divides by the real positives, tp
    + fn. If that is what you wrote, check that fp and fn are not swapped."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, tp + fp)


@mistake("recall", "precision-instead")
def recall_as_precision_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp)


@mistake("recall", "precision-instead")
def recall_as_precision_with_own_guard(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp) if tp + fn else 0.0


@mistake("recall", "no-zero-guard")
def recall_unguarded(y_true, y_pred):
    """When there is no real positive, the result is undefined: NaN, or a division by zero. Test the
    denominator first, and return 0.0 in that case."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fn)


@mistake("recall", "no-zero-guard")
def recall_with_other_guard(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fn) if tp + fp else 0.0


@mistake("recall", "wrong-empty-value")
def recall_one_if_empty(y_true, y_pred):
    """When there is no real positive, the result is not 0. The ratio is undefined there, and this
    course's convention is 0.0."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fn) if tp + fn else 1.0


@mistake("recall", "none-if-empty")
def recall_none_if_empty(y_true, y_pred):
    """When there is no real positive, the function gives back None. Return 0.0 in that case."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fn) if tp + fn else None


@mistake("recall", "guard-too-wide")
def recall_zero_without_errors(y_true, y_pred):
    """The result is 0 whenever fn is 0, but that is the best case. Only a whole denominator of 0 needs
    special care."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fn) if fn else 0.0


@mistake("recall", "complement")
def recall_of_errors(y_true, y_pred):
    """This is 1 minus the recall: the share of the real positives that went wrong. Put tp on top, so that
    1 means no false negatives."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(fn, tp + fn)


@mistake("recall", "complement")
def recall_of_errors_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return fn / (tp + fn)


@mistake("recall", "wrong-positive-class")
def recall_of_negatives(y_true, y_pred):
    """This is the recall of the −1 class. The positive class is +1; check also the order in which you
    unpack the counts."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tn, tn + fp)


@mistake("recall", "wrong-positive-class")
def recall_of_negatives_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tn / (tn + fp)


@mistake("recall", "divided-by-n")
def recall_over_everything(y_true, y_pred):
    """You divide by the number of all examples. Divide only by the real positives."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / len(y_true)


@mistake("recall", "accuracy-instead")
def recall_as_accuracy(y_true, y_pred):
    """This is accuracy, which looks at every example. Recall looks only at the real positives."""
    return np.mean(y_true == y_pred)


@mistake("recall", "wrong-denominator")
def recall_over_errors(y_true, y_pred):
    """tp is divided by something other than the number of real positives, which is tp + fn. Check also
    the order in which you unpack the counts."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, fn)


@mistake("recall", "wrong-denominator")
def recall_over_errors_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / fn


@mistake("recall", "wrong-denominator")
def recall_over_right_ones(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, tp + tn)


@mistake("recall", "wrong-denominator")
def recall_over_right_ones_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + tn)


@mistake("recall", "wrong-denominator")
def recall_over_three_counts(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, tp + fp + fn)


@mistake("recall", "wrong-denominator")
def recall_over_three_counts_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp + fn)


@mistake("recall", "missing-brackets")
def recall_without_brackets(y_true, y_pred):
    """The division happens before the addition. Put brackets round the denominator."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / tp + fn


@mistake("recall", "missing-brackets")
def recall_without_brackets_guarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / tp + fn if tp + fn else 0.0


@mistake("recall", "zero-one-labels")
def recall_over_label_sum(y_true, y_pred):
    """The labels are treated as 1 and 0, but the negative label is −1: it does not equal 0, and it
    subtracts from a sum. Compare with +1 and −1."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, y_true.sum())


@mistake("recall", "zero-one-labels")
def recall_over_label_sum_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / y_true.sum()


@mistake("recall", "zero-one-labels")
def recall_by_products(y_true, y_pred):
    return ratio(y_true @ y_pred, y_true.sum())


@mistake("recall", "zero-one-labels")
def recall_looking_for_zero(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    errors = np.sum((y_true == 1) & (y_pred == 0))
    return ratio(tp, tp + errors)


@mistake("recall", "all-matches-counted")
def recall_of_all_matches(y_true, y_pred):
    """Every right prediction is counted on top, the true negatives too. Count only the real positives
    that were right."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp + tn, tp + fn)


@mistake("recall", "all-matches-counted")
def recall_of_all_matches_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp + tn) / (tp + fn)


@mistake("recall", "smoothed")
def recall_plus_one(y_true, y_pred):
    """1 is added to the denominator, which avoids a division by zero but lowers the other results. Treat
    a denominator of 0 separately."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fn + 1)


@mistake("recall", "percentage")
def recall_in_per_cent(y_true, y_pred):
    """This is a percentage. Return a share between 0 and 1."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return 100 * ratio(tp, tp + fn)


@mistake("recall", "floor-division")
def recall_cut_off(y_true, y_pred):
    """The result is cut down to a whole number, as `//` or `int` does. Divide with `/` and keep the
    fraction."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return int(ratio(tp, tp + fn))


@mistake("recall", "epsilon")
def recall_with_epsilon(y_true, y_pred):
    """The result is very slightly too small, as when a small number is added to the denominator. Divide
    by the exact value."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fn + 1e-5)


@mistake("recall", "rounded")
def recall_rounded(y_true, y_pred):
    """The result is rounded. Return it in full, and round only when you print."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return round(ratio(tp, tp + fn), 4)


@mistake("f_measure", "arithmetic-mean")
def f_as_average(y_true, y_pred):
    """This is the ordinary average of precision and recall, which one good value can carry. The F-measure
    is their harmonic mean."""
    p, r = precision_and_recall(y_true, y_pred)
    return (p + r) / 2


@mistake("f_measure", "arithmetic-mean")
def f_as_average_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return (tp / (tp + fp) + tp / (tp + fn)) / 2


@mistake("f_measure", "geometric-mean")
def f_as_root(y_true, y_pred):
    """This is the geometric mean of precision and recall. The F-measure is their harmonic mean."""
    p, r = precision_and_recall(y_true, y_pred)
    return np.sqrt(p * r)


@mistake("f_measure", "factor-two-left-out")
def f_halved(y_true, y_pred):
    """This is half the F-measure: a perfect classifier would get 0.5. A factor of 2 is missing."""
    p, r = precision_and_recall(y_true, y_pred)
    return ratio(p * r, p + r)


@mistake("f_measure", "factor-two-left-out")
def f_halved_unguarded(y_true, y_pred):
    p, r = precision_and_recall(y_true, y_pred)
    return p * r / (p + r)


@mistake("f_measure", "no-zero-guard")
def f_unguarded(y_true, y_pred):
    """With no true positives, the result can be undefined: NaN, or a division by zero. Precision, recall
    and the F-measure each have a denominator that may be 0, and each is then 0.0."""
    p, r = precision_and_recall(y_true, y_pred)
    return 2 * p * r / (p + r)


@mistake("f_measure", "no-zero-guard")
def f_from_counts_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return 2 * tp / (2 * tp + fp + fn)


@mistake("f_measure", "no-zero-guard")
def f_with_parts_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    p, r = tp / (tp + fp), tp / (tp + fn)
    return ratio(2 * p * r, p + r)


@mistake("f_measure", "no-zero-guard")
def f_with_only_parts_guarded(y_true, y_pred):
    p, r = precision_and_recall(y_true, y_pred)
    tp, fp, fn, tn = count(y_true, y_pred)
    return 2 * p * r / (p + r) if tp + fp and tp + fn else 0.0


@mistake("f_measure", "no-zero-guard")
def f_with_precision_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    p, r = tp / (tp + fp), ratio(tp, tp + fn)
    return ratio(2 * p * r, p + r)


@mistake("f_measure", "no-zero-guard")
def f_with_recall_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    p, r = ratio(tp, tp + fp), tp / (tp + fn)
    return ratio(2 * p * r, p + r)


@mistake("f_measure", "wrong-empty-value")
def f_one_if_empty(y_true, y_pred):
    """With no true positives, the result is not always 0. Precision and recall are both 0 there, and this
    course's convention is that F is 0.0 too."""
    p, r = precision_and_recall(y_true, y_pred)
    return 2 * p * r / (p + r) if p + r else 1.0


@mistake("f_measure", "none-if-empty")
def f_none_if_empty(y_true, y_pred):
    """With no true positives, the function gives back None. Return 0.0 in that case."""
    p, r = precision_and_recall(y_true, y_pred)
    return 2 * p * r / (p + r) if p + r else None


@mistake("f_measure", "missing-brackets")
def f_without_brackets(y_true, y_pred):
    """The division happens before the addition. Put brackets round P + R."""
    p, r = precision_and_recall(y_true, y_pred)
    return 2 * p * r / p + r


@mistake("f_measure", "missing-brackets")
def f_without_brackets_guarded(y_true, y_pred):
    p, r = precision_and_recall(y_true, y_pred)
    return 2 * p * r / p + r if p + r else 0.0


@mistake("f_measure", "upside-down")
def f_inverted(y_true, y_pred):
    """The product and the sum have changed places. The product of P and R goes on top."""
    p, r = precision_and_recall(y_true, y_pred)
    return ratio(p + r, 2 * p * r)


@mistake("f_measure", "upside-down")
def f_with_sum_on_top(y_true, y_pred):
    p, r = precision_and_recall(y_true, y_pred)
    return ratio(2 * (p + r), p * r)


@mistake("f_measure", "division-left-out")
def f_as_doubled_product(y_true, y_pred):
    """The product of precision and recall is never divided by their sum."""
    p, r = precision_and_recall(y_true, y_pred)
    return 2 * p * r


@mistake("f_measure", "division-left-out")
def f_as_product(y_true, y_pred):
    p, r = precision_and_recall(y_true, y_pred)
    return p * r


@mistake("f_measure", "true-positives-counted-once")
def f_as_jaccard(y_true, y_pred):
    """This is tp / (tp + fp + fn), the Jaccard index. Written in counts, the F-measure has tp twice,
    above and below the line."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, tp + fp + fn)


@mistake("f_measure", "true-positives-counted-once")
def f_as_jaccard_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return tp / (tp + fp + fn)


@mistake("f_measure", "true-positives-doubled-on-top-only")
def f_doubled_on_top(y_true, y_pred):
    """tp is doubled above the line but not below it, so a perfect classifier would get 2."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(2 * tp, tp + fp + fn)


@mistake("f_measure", "true-positives-doubled-on-top-only")
def f_doubled_on_top_unguarded(y_true, y_pred):
    tp, fp, fn, tn = count(y_true, y_pred)
    return 2 * tp / (tp + fp + fn)


@mistake("f_measure", "one-metric-only")
def f_as_precision(y_true, y_pred):
    """This equals precision alone or recall alone. The F-measure needs both; check that you have not used
    one of them twice."""
    p, r = precision_and_recall(y_true, y_pred)
    return p


@mistake("f_measure", "one-metric-only")
def f_as_recall(y_true, y_pred):
    p, r = precision_and_recall(y_true, y_pred)
    return r


@mistake("f_measure", "smaller-of-two")
def f_as_minimum(y_true, y_pred):
    """This is the smaller of precision and recall. The harmonic mean leans towards the smaller, but
    depends on both."""
    p, r = precision_and_recall(y_true, y_pred)
    return min(p, r)


@mistake("f_measure", "accuracy-mixed-in")
def f_of_accuracy_and_recall(y_true, y_pred):
    """Accuracy has taken the place of precision or recall. The F-measure does not depend on the true
    negatives."""
    p, r = precision_and_recall(y_true, y_pred)
    right = np.mean(y_true == y_pred)
    return ratio(2 * right * r, right + r)


@mistake("f_measure", "accuracy-mixed-in")
def f_of_accuracy_and_precision(y_true, y_pred):
    p, r = precision_and_recall(y_true, y_pred)
    right = np.mean(y_true == y_pred)
    return ratio(2 * right * p, right + p)


@mistake("f_measure", "wrong-positive-class")
def f_of_negatives(y_true, y_pred):
    """This is the F-measure of the −1 class. The positive class is +1; check also the order in which you
    unpack the counts."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(2 * tn, 2 * tn + fp + fn)


@mistake("f_measure", "averaged-over-classes")
def f_of_both_classes(y_true, y_pred):
    """This averages the F-measures of both classes. Return that of the +1 class alone."""
    tp, fp, fn, tn = count(y_true, y_pred)
    return ratio(tp, 2 * tp + fp + fn) + ratio(tn, 2 * tn + fp + fn)


@mistake("f_measure", "denominator-at-least-one")
def f_with_floor_of_one(y_true, y_pred):
    """A denominator below 1 is replaced by 1. That is harmless for counts, but P + R is often a fraction.
    Only 0 is special."""
    p, r = precision_and_recall(y_true, y_pred)
    return 2 * p * r / max(p + r, 1)


@mistake("f_measure", "rounded-too-early")
def f_from_rounded_parts(y_true, y_pred):
    """The result is near the right one but not equal to it, as when precision and recall are rounded or
    nudged before they are combined. Use their exact values."""
    p, r = np.round(precision_and_recall(y_true, y_pred), 3)
    return ratio(2 * p * r, p + r)


@mistake("f_measure", "percentage")
def f_in_per_cent(y_true, y_pred):
    """This is a percentage. Return a share between 0 and 1."""
    p, r = precision_and_recall(y_true, y_pred)
    return 100 * ratio(2 * p * r, p + r)


@mistake("f_measure", "floor-division")
def f_cut_off(y_true, y_pred):
    """The result is cut down to a whole number, as `//` or `int` does. Divide with `/` and keep the
    fraction."""
    p, r = precision_and_recall(y_true, y_pred)
    return int(ratio(2 * p * r, p + r))


@mistake("f_measure", "epsilon")
def f_with_epsilon(y_true, y_pred):
    """The result is very slightly too small, as when a small number is added to the denominator. Divide
    by the exact value."""
    p, r = precision_and_recall(y_true, y_pred)
    return 2 * p * r / (p + r + 1e-5)


@mistake("f_measure", "rounded")
def f_rounded(y_true, y_pred):
    """The result is rounded. Return it in full, and round only when you print."""
    p, r = precision_and_recall(y_true, y_pred)
    return round(ratio(2 * p * r, p + r), 4)
