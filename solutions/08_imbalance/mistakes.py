"""Model-written wrong answers for lesson 8. The first docstring of each label is what the student reads."""

import numpy as np

from autograder.checks import mistake

# Behaves like an unseeded generator from call to call, yet gives the same answer key each time.
RUNNING_GENERATOR = np.random.default_rng(0)


def classes(y):
    return sorted([np.flatnonzero(y == 1), np.flatnonzero(y == -1)], key=len)


def cut_down(y, rng):
    smaller, larger = classes(y)
    return np.append(smaller, rng.choice(larger, len(smaller), replace=False))


def top_up(y, rng):
    smaller, larger = classes(y)
    return np.append(np.arange(len(y)), rng.choice(smaller, len(larger) - len(smaller)))


def own_sizes(y):
    return np.where(y == 1, np.sum(y == 1), np.sum(y == -1))


@mistake("undersample", "labels-not-indices")
def undersample_labels_not_indices(y, seed):
    """These are the labels of the rows. Return the rows' indices, so that the caller can pick from X as well
    as from y."""
    return y[cut_down(y, np.random.default_rng(seed))]


@mistake("undersample", "seed-zero-ignored")
def undersample_seed_zero_ignored(y, seed):
    """A seed of 0 does not repeat. Python counts 0 as false, but it is a seed like any other."""
    return cut_down(y, np.random.default_rng(seed) if seed else RUNNING_GENERATOR)


@mistake("undersample", "not-repeatable")
def undersample_not_repeatable(y, seed):
    """The same seed gives different rows, so the draws do not come from a generator that this call seeded.
    NumPy's global functions, each default_rng and the random module are all seeded separately."""
    return cut_down(y, RUNNING_GENERATOR)


@mistake("undersample", "same-for-every-seed")
def undersample_same_for_every_seed(y, seed):
    """The same rows are chosen whatever the seed. Choose them at random, from the seed that is passed in;
    shuffling them after a fixed choice changes only their order."""
    return cut_down(y, np.random.default_rng(42))


@mistake("undersample", "same-for-every-seed")
def undersample_same_for_every_seed_shuffled(y, seed):
    smaller, larger = classes(y)
    return np.random.default_rng(seed).permutation(np.append(smaller, larger[: len(smaller)]))


@mistake("undersample", "with-replacement")
def undersample_with_replacement(y, seed):
    """Some rows are taken more than once. Keep the smaller class as it is, and draw from the larger without
    replacement, which is not the default of NumPy's choice."""
    smaller, larger = classes(y)
    return np.append(smaller, np.random.default_rng(seed).choice(larger, len(smaller)))


@mistake("undersample", "with-replacement")
def undersample_with_replacement_in_both_classes(y, seed):
    rng = np.random.default_rng(seed)
    return np.concatenate([rng.choice(rows, len(classes(y)[0])) for rows in classes(y)])


@mistake("undersample", "positions-not-rows")
def undersample_positions_not_rows(y, seed):
    """The draws are positions within the larger class, not rows of y. Use them to look up that class's row
    indices."""
    smaller, larger = classes(y)
    return np.append(smaller, np.random.default_rng(seed).choice(len(larger), len(smaller), replace=False))


@mistake("undersample", "draws-from-all-rows")
def undersample_draws_from_all_rows(y, seed):
    """The number of rows is right, but the draws do not keep to one class. Keep the whole smaller class, and
    draw the rest from the larger class's rows only."""
    smaller, larger = classes(y)
    return np.append(smaller, np.random.default_rng(seed).choice(len(y), len(smaller), replace=False))


@mistake("undersample", "draws-from-all-rows")
def undersample_draws_from_all_rows_for_both(y, seed):
    return np.random.default_rng(seed).permutation(len(y))[: 2 * len(classes(y)[0])]


@mistake("undersample", "one-run-of-rows")
def undersample_one_run_of_rows(y, seed):
    """The rows kept are always neighbours within the larger class. Neighbouring rows are often alike, so draw
    each row at random, not just a starting point."""
    smaller, larger = classes(y)
    start = np.random.default_rng(seed).integers(len(larger) - len(smaller) + 1)
    return np.append(smaller, larger[start : start + len(smaller)])


@mistake("undersample", "some-rows-never-drawn")
def undersample_some_rows_never_drawn(y, seed):
    """Some rows of the larger class are never kept, whatever the seed. Draw from the whole class, including
    its first and last rows."""
    smaller, larger = classes(y)
    pool = larger[: max(len(smaller), len(larger) - 1)]
    return np.append(smaller, np.random.default_rng(seed).choice(pool, len(smaller), replace=False))


@mistake("undersample", "assumes-positive-is-smaller")
def undersample_assumes_positive_is_smaller(y, seed):
    """This works only when +1 is the smaller class. Either class may be, so count them first."""
    positive, negative = np.flatnonzero(y == 1), np.flatnonzero(y == -1)
    return np.append(positive, np.random.default_rng(seed).choice(negative, len(positive), replace=False))


@mistake("undersample", "assumes-positive-is-smaller")
def undersample_assumes_positive_is_smaller_by_slice(y, seed):
    positive, negative = np.flatnonzero(y == 1), np.flatnonzero(y == -1)
    return np.append(positive, np.random.default_rng(seed).permutation(negative)[: len(positive)])


@mistake("undersample", "assumes-negative-is-smaller")
def undersample_assumes_negative_is_smaller(y, seed):
    """This works only when −1 is the smaller class. Either class may be, so count them first."""
    positive, negative = np.flatnonzero(y == 1), np.flatnonzero(y == -1)
    return np.append(negative, np.random.default_rng(seed).choice(positive, len(negative), replace=False))


@mistake("undersample", "assumes-negative-is-smaller")
def undersample_assumes_negative_is_smaller_by_slice(y, seed):
    positive, negative = np.flatnonzero(y == 1), np.flatnonzero(y == -1)
    return np.append(negative, np.random.default_rng(seed).permutation(positive)[: len(negative)])


@mistake("undersample", "equal-classes-confused")
def undersample_equal_classes_confused(y, seed):
    """With equal classes, one class is taken as both the smaller and the larger, and the other is lost.
    Choose one class, and let the other be whichever remains."""
    values, counts = np.unique(y, return_counts=True)
    smaller, larger = np.flatnonzero(y == values[counts.argmin()]), np.flatnonzero(y == values[counts.argmax()])
    return np.append(smaller, np.random.default_rng(seed).choice(larger, len(smaller), replace=False))


@mistake("undersample", "smaller-class-left-out")
def undersample_smaller_class_left_out(y, seed):
    """Only rows of the larger class come back. Join the whole smaller class to them."""
    smaller, larger = classes(y)
    return np.random.default_rng(seed).choice(larger, len(smaller), replace=False)


@mistake("undersample", "larger-class-left-out")
def undersample_larger_class_left_out(y, seed):
    """Only the smaller class comes back. Join as many rows of the larger class to it."""
    return classes(y)[0]


@mistake("undersample", "keeps-the-surplus")
def undersample_keeps_the_surplus(y, seed):
    """The number of rows kept from the larger class is the difference between the classes. That is the number
    to drop."""
    smaller, larger = classes(y)
    return np.append(smaller, np.random.default_rng(seed).choice(larger, len(larger) - len(smaller), replace=False))


@mistake("undersample", "nothing-dropped")
def undersample_nothing_dropped(y, seed):
    """The classes keep their original sizes. The larger one has to be cut down to the size of the smaller."""
    return np.random.default_rng(seed).permutation(len(y))


@mistake("undersample", "oversamples")
def undersample_oversamples(y, seed):
    """Both classes end at the size of the larger. Undersampling brings them to the size of the smaller."""
    return top_up(y, np.random.default_rng(seed))


@mistake("undersample", "count-off-by-one")
def undersample_count_off_by_one(y, seed):
    """The larger class ends one row away from the size of the smaller. Check the end of your slice or
    range."""
    smaller, larger = classes(y)
    return np.append(smaller, np.random.default_rng(seed).permutation(larger)[: len(smaller) - 1])


@mistake("undersample", "count-off-by-one")
def undersample_count_off_by_one_above(y, seed):
    smaller, larger = classes(y)
    return np.append(smaller, np.random.default_rng(seed).permutation(larger)[: len(smaller) + 1])


@mistake("undersample", "no-rows")
def undersample_no_rows(y, seed):
    """No rows come back, as happens when one class is looked for under the label 0. The labels are +1 and
    −1."""
    first, second = sorted([np.flatnonzero(y == 0), np.flatnonzero(y == 1)], key=len)
    return np.append(first, np.random.default_rng(seed).choice(second, len(first), replace=False))


@mistake("oversample", "labels-not-indices")
def oversample_labels_not_indices(y, seed):
    """These are the labels of the rows. Return the rows' indices, so that the caller can pick from X as well
    as from y."""
    return y[top_up(y, np.random.default_rng(seed))]


@mistake("oversample", "seed-zero-ignored")
def oversample_seed_zero_ignored(y, seed):
    """A seed of 0 does not repeat. Python counts 0 as false, but it is a seed like any other."""
    return top_up(y, np.random.default_rng(seed) if seed else RUNNING_GENERATOR)


@mistake("oversample", "not-repeatable")
def oversample_not_repeatable(y, seed):
    """The same seed gives different rows, so the draws do not come from a generator that this call seeded.
    NumPy's global functions, each default_rng and the random module are all seeded separately."""
    return top_up(y, RUNNING_GENERATOR)


@mistake("oversample", "same-for-every-seed")
def oversample_same_for_every_seed(y, seed):
    """The same rows are chosen whatever the seed. Choose them at random, from the seed that is passed in;
    shuffling them after a fixed choice changes only their order."""
    return top_up(y, np.random.default_rng(42))


@mistake("oversample", "same-for-every-seed")
def oversample_same_for_every_seed_shuffled(y, seed):
    smaller, larger = classes(y)
    return np.random.default_rng(seed).permutation(np.append(larger, np.resize(smaller, len(larger))))


@mistake("oversample", "originals-lost")
def oversample_originals_lost(y, seed):
    """The classes are equal, but some rows are missing, because a class is redrawn from scratch. Keep every
    row once, and draw only the extra ones."""
    smaller, larger = classes(y)
    return np.append(larger, np.random.default_rng(seed).choice(smaller, len(larger)))


@mistake("oversample", "positions-not-rows")
def oversample_positions_not_rows(y, seed):
    """The repeats are positions within the smaller class, not rows of y. Use them to look up that class's row
    indices."""
    smaller, larger = classes(y)
    return np.append(
        np.arange(len(y)), np.random.default_rng(seed).integers(len(smaller), size=len(larger) - len(smaller))
    )


@mistake("oversample", "repeats-larger-class")
def oversample_repeats_larger_class(y, seed):
    """Rows of the larger class are among the repeats. Draw the repeats from the smaller class's rows only."""
    smaller, larger = classes(y)
    return np.append(np.arange(len(y)), np.random.default_rng(seed).choice(len(y), len(larger) - len(smaller)))


@mistake("oversample", "repeats-larger-class")
def oversample_repeats_larger_class_alone(y, seed):
    smaller, larger = classes(y)
    return np.append(np.arange(len(y)), np.random.default_rng(seed).choice(larger, len(larger) - len(smaller)))


@mistake("oversample", "one-row-repeated")
def oversample_one_row_repeated(y, seed):
    """One row supplies all the repeats. Make a separate draw for each repeat, from a generator that is seeded
    only once."""
    smaller, larger = classes(y)
    return list(range(len(y))) + [
        np.random.default_rng(seed).choice(smaller) for _ in range(len(larger) - len(smaller))
    ]


@mistake("oversample", "some-rows-never-drawn")
def oversample_some_rows_never_drawn(y, seed):
    """Some rows of the smaller class are never repeated, whatever the seed. Draw from the whole class:
    NumPy's upper limit is already left out."""
    smaller, larger = classes(y)
    places = np.random.default_rng(seed).integers(max(1, len(smaller) - 1), size=len(larger) - len(smaller))
    return np.append(np.arange(len(y)), smaller[places])


@mistake("oversample", "assumes-positive-is-smaller")
def oversample_assumes_positive_is_smaller(y, seed):
    """This works only when +1 is the smaller class. Either class may be, so count them first."""
    positive, negative = np.flatnonzero(y == 1), np.flatnonzero(y == -1)
    return np.append(np.arange(len(y)), np.random.default_rng(seed).choice(positive, len(negative) - len(positive)))


@mistake("oversample", "assumes-positive-is-smaller")
def oversample_assumes_positive_is_smaller_adding_none(y, seed):
    positive, negative = np.flatnonzero(y == 1), np.flatnonzero(y == -1)
    return np.append(
        np.arange(len(y)), np.random.default_rng(seed).choice(positive, max(0, len(negative) - len(positive)))
    )


@mistake("oversample", "assumes-positive-is-smaller")
def oversample_assumes_positive_is_smaller_by_gap(y, seed):
    positive, negative = np.flatnonzero(y == 1), np.flatnonzero(y == -1)
    return np.append(
        np.arange(len(y)), np.random.default_rng(seed).choice(positive, abs(len(negative) - len(positive)))
    )


@mistake("oversample", "assumes-negative-is-smaller")
def oversample_assumes_negative_is_smaller(y, seed):
    """This works only when −1 is the smaller class. Either class may be, so count them first."""
    positive, negative = np.flatnonzero(y == 1), np.flatnonzero(y == -1)
    return np.append(np.arange(len(y)), np.random.default_rng(seed).choice(negative, len(positive) - len(negative)))


@mistake("oversample", "assumes-negative-is-smaller")
def oversample_assumes_negative_is_smaller_adding_none(y, seed):
    positive, negative = np.flatnonzero(y == 1), np.flatnonzero(y == -1)
    return np.append(
        np.arange(len(y)), np.random.default_rng(seed).choice(negative, max(0, len(positive) - len(negative)))
    )


@mistake("oversample", "assumes-negative-is-smaller")
def oversample_assumes_negative_is_smaller_by_gap(y, seed):
    positive, negative = np.flatnonzero(y == 1), np.flatnonzero(y == -1)
    return np.append(
        np.arange(len(y)), np.random.default_rng(seed).choice(negative, abs(len(positive) - len(negative)))
    )


@mistake("oversample", "equal-classes-confused")
def oversample_equal_classes_confused(y, seed):
    """With equal classes, one class is taken as both the smaller and the larger, and the other is lost.
    Choose one class, and let the other be whichever remains."""
    values, counts = np.unique(y, return_counts=True)
    smaller, larger = np.flatnonzero(y == values[counts.argmin()]), np.flatnonzero(y == values[counts.argmax()])
    return np.concatenate([larger, smaller, np.random.default_rng(seed).choice(smaller, len(larger) - len(smaller))])


@mistake("oversample", "without-replacement")
def oversample_without_replacement(y, seed):
    """Each row can be repeated only once here, which is not enough when one class is more than twice the
    other. Draw with replacement."""
    smaller, larger = classes(y)
    return np.append(
        np.arange(len(y)), np.random.default_rng(seed).choice(smaller, len(larger) - len(smaller), replace=False)
    )


@mistake("oversample", "without-replacement")
def oversample_without_replacement_by_slice(y, seed):
    smaller, larger = classes(y)
    return np.append(np.arange(len(y)), np.random.default_rng(seed).permutation(smaller)[: len(larger) - len(smaller)])


@mistake("oversample", "too-many-repeats")
def oversample_too_many_repeats(y, seed):
    """This adds as many repeats as the larger class has rows. The smaller class's own rows count too, so add
    only the difference."""
    smaller, larger = classes(y)
    return np.append(np.arange(len(y)), np.random.default_rng(seed).choice(smaller, len(larger)))


@mistake("oversample", "too-many-repeats")
def oversample_too_many_repeats_unless_equal(y, seed):
    smaller, larger = classes(y)
    return np.append(np.arange(len(y)), np.random.default_rng(seed).choice(smaller, len(larger) if y.sum() else 0))


@mistake("oversample", "whole-copies-only")
def oversample_whole_copies_only(y, seed):
    """The smaller class is copied a whole number of times, which makes the classes equal only when its size
    divides the other's. Make up the remainder with random rows."""
    smaller, larger = classes(y)
    return np.append(larger, np.tile(smaller, len(larger) // len(smaller)))


@mistake("oversample", "whole-copies-only")
def oversample_whole_copies_only_rounded_up(y, seed):
    smaller, larger = classes(y)
    return np.append(larger, np.tile(smaller, -(-len(larger) // len(smaller))))


@mistake("oversample", "whole-copies-only")
def oversample_whole_copies_only_rounded(y, seed):
    smaller, larger = classes(y)
    return np.append(larger, np.tile(smaller, round(len(larger) / len(smaller))))


@mistake("oversample", "smaller-class-doubled")
def oversample_smaller_class_doubled(y, seed):
    """The smaller class is doubled, whatever the gap. The number of repeats is the difference between the
    classes' sizes."""
    smaller, larger = classes(y)
    return np.append(np.arange(len(y)), np.random.default_rng(seed).choice(smaller, len(smaller)))


@mistake("oversample", "repeats-only")
def oversample_repeats_only(y, seed):
    """Only the repeats come back. Join them to all the original rows."""
    smaller, larger = classes(y)
    return np.random.default_rng(seed).choice(smaller, len(larger) - len(smaller))


@mistake("oversample", "larger-class-left-out")
def oversample_larger_class_left_out(y, seed):
    """The larger class is missing. The result holds every original row as well as the repeats."""
    smaller, larger = classes(y)
    return np.append(smaller, np.random.default_rng(seed).choice(smaller, len(larger) - len(smaller)))


@mistake("oversample", "smaller-class-left-out")
def oversample_smaller_class_left_out(y, seed):
    """The smaller class has only as many rows as it was short of. It needs its original rows as well as the
    repeats."""
    smaller, larger = classes(y)
    return np.append(larger, np.random.default_rng(seed).choice(smaller, len(larger) - len(smaller)))


@mistake("oversample", "nothing-added")
def oversample_nothing_added(y, seed):
    """The classes keep their original sizes. The smaller one needs repeats, and they must stay in: a set or
    np.unique removes them again."""
    return np.unique(top_up(y, np.random.default_rng(seed)))


@mistake("oversample", "undersamples")
def oversample_undersamples(y, seed):
    """Both classes end at the size of the smaller. Oversampling brings them to the size of the larger."""
    return cut_down(y, np.random.default_rng(seed))


@mistake("oversample", "count-off-by-one")
def oversample_count_off_by_one(y, seed):
    """The smaller class ends one row away from the size of the larger. Check the end of your range or the
    condition of your loop."""
    smaller, larger = classes(y)
    return np.append(np.arange(len(y)), np.random.default_rng(seed).choice(smaller, len(larger) - len(smaller) + 1))


@mistake("oversample", "count-off-by-one")
def oversample_count_off_by_one_below(y, seed):
    smaller, larger = classes(y)
    return np.append(
        np.arange(len(y)), np.random.default_rng(seed).choice(smaller, max(0, len(larger) - len(smaller) - 1))
    )


@mistake("oversample", "empty-list-makes-floats")
def oversample_empty_list_makes_floats(y, seed):
    """With equal classes the indices become floats, as happens when NumPy joins them to an empty list. Give
    the repeats an integer type, even when there are none."""
    smaller, larger = classes(y)
    rng = np.random.default_rng(seed)
    return np.append(np.arange(len(y)), [rng.choice(smaller) for _ in range(len(larger) - len(smaller))])


@mistake("class_costs", "no-two")
def class_costs_no_two(y, C):
    """The costs are twice too large. Each of the two classes gets half of the total C·n, hence the 2 in the
    denominator."""
    return C * len(y) / own_sizes(y)


@mistake("class_costs", "two-on-top")
def class_costs_two_on_top(y, C):
    """The costs are four times too large: this multiplies by 2 where it should divide."""
    return C * len(y) / own_sizes(y) * 2


@mistake("class_costs", "multiplies-by-size")
def class_costs_multiplies_by_size(y, C):
    """This multiplies by the size of the class. Without brackets, Python divides by the 2 alone; the size
    belongs in the denominator too."""
    return C * len(y) / 2 * own_sizes(y)


@mistake("class_costs", "no-cost-factor")
def class_costs_no_cost_factor(y, C):
    """C has no effect here. These are the classes' weights, which still have to be multiplied by C."""
    return len(y) / (2 * own_sizes(y))


@mistake("class_costs", "divides-by-cost")
def class_costs_divides_by_cost(y, C):
    """This divides by C. The weights should be multiplied by it."""
    return len(y) / (2 * own_sizes(y) * C)


@mistake("class_costs", "no-n")
def class_costs_no_n(y, C):
    """The factor n is missing, so the costs shrink as the data grows. With equal classes, each cost should be
    C."""
    return C / (2 * own_sizes(y))


@mistake("class_costs", "no-n")
def class_costs_no_n_nor_two(y, C):
    return C / own_sizes(y)


@mistake("class_costs", "other-class-size")
def class_costs_other_class_size(y, C):
    """Each point is divided by the size of the other class, so the common class costs more. Use the size of
    the point's own class."""
    return C * len(y) / (2 * (len(y) - own_sizes(y)))


@mistake("class_costs", "fraction-inverted")
def class_costs_fraction_inverted(y, C):
    """The cost grows with the size of the class here. The size belongs in the denominator, so that the rare
    class costs more."""
    return C * 2 * own_sizes(y) / len(y)


@mistake("class_costs", "fraction-inverted")
def class_costs_fraction_inverted_without_two(y, C):
    return C * own_sizes(y) / len(y)


@mistake("class_costs", "fraction-inverted")
def class_costs_fraction_inverted_halved(y, C):
    return C * own_sizes(y) / (2 * len(y))


@mistake("class_costs", "ratio-of-classes")
def class_costs_ratio_of_classes(y, C):
    """The classes are in the right proportion, but on another scale. Each class's costs should add up to
    C·n/2, so that the average cost stays C."""
    return C * own_sizes(y).max() / own_sizes(y)


@mistake("class_costs", "ratio-of-classes")
def class_costs_ratio_of_classes_positive_scaled(y, C):
    return np.where(y == 1, C * np.sum(y == -1) / np.sum(y == 1), C)


@mistake("class_costs", "ratio-of-classes")
def class_costs_ratio_of_classes_by_share(y, C):
    return C * (1 - own_sizes(y) / len(y))


@mistake("class_costs", "one-size-for-all")
def class_costs_one_size_for_all(y, C):
    """Every point is divided by the size of the same class. Each needs its own class's size. If you look
    sizes up by label, remember that index −1 means the last entry."""
    return C * len(y) / (2 * np.unique(y, return_counts=True)[1][y])


@mistake("class_costs", "one-size-for-all")
def class_costs_one_size_for_all_negative(y, C):
    return np.full(len(y), C * len(y) / (2 * np.sum(y == -1)))


@mistake("class_costs", "assumes-positive-is-smaller")
def class_costs_assumes_positive_is_smaller(y, C):
    """The higher cost always goes to +1. Either class may be the smaller, so use the size of each point's own
    class."""
    smaller, larger = classes(y)
    return C * len(y) / (2 * np.where(y == 1, len(smaller), len(larger)))


@mistake("class_costs", "same-cost-for-all")
def class_costs_same_cost_for_all(y, C):
    """Every point costs C here, whatever its class. The cost has to depend on the size of the point's
    class."""
    return np.full(len(y), C)


@mistake("class_costs", "one-class-only")
def class_costs_one_class_only(y, C):
    """Only one class's cost is adjusted, and the other stays at C. The formula applies to both, so the larger
    class costs less than C."""
    return np.where(y == 1, C * len(y) / (2 * own_sizes(y)), C)


@mistake("class_costs", "one-class-only")
def class_costs_one_class_only_smaller(y, C):
    return np.maximum(C * len(y) / (2 * own_sizes(y)), C)


@mistake("class_costs", "one-cost-a-class")
def class_costs_one_cost_a_class(y, C):
    """This gives one cost for each class. Return one for each point, in the order of y."""
    return C * len(y) / (2 * np.unique(y, return_counts=True)[1])


@mistake("class_costs", "one-cost-a-class")
def class_costs_one_cost_a_class_as_dict(y, C):
    return {label: C * len(y) / (2 * np.sum(y == label)) for label in (1, -1)}


@mistake("class_costs", "one-cost-a-class")
def class_costs_one_cost_a_class_positive_first(y, C):
    return C * len(y) / (2 * np.sum(y == 1)), C * len(y) / (2 * np.sum(y == -1))


@mistake("class_costs", "grouped-by-class")
def class_costs_grouped_by_class(y, C):
    """The costs are grouped by class. Entry i has to be the cost of point i."""
    return C * len(y) / (2 * own_sizes(np.sort(y)))


@mistake("class_costs", "grouped-by-class")
def class_costs_grouped_by_class_positive_first(y, C):
    return C * len(y) / (2 * own_sizes(np.sort(y)[::-1]))


@mistake("class_costs", "label-zero")
def class_costs_label_zero(y, C):
    """The negative class is not found, as happens when it is looked for under the label 0. The labels are +1
    and −1."""
    return np.where(y == 1, C * len(y) / (2 * own_sizes(y)), 0)


@mistake("class_costs", "label-zero")
def class_costs_label_zero_counted(y, C):
    return C * len(y) / (2 * np.where(y == 1, np.sum(y == 1), np.sum(y == 0)))


@mistake("class_costs", "sum-as-count")
def class_costs_sum_as_count(y, C):
    """The sum of the labels is used as the number of positives. With labels +1 and −1, that sum is the
    difference between the classes."""
    return C * len(y) / (2 * np.where(y == 1, y.sum(), len(y) - y.sum()))


@mistake("class_costs", "integer-truncation")
def class_costs_integer_truncation(y, C):
    """The fractions are cut off. That comes from //, or from storing costs in an integer array, such as one
    made like y or filled with an integer C."""
    return (C * len(y) / (2 * own_sizes(y))).astype(int)


@mistake("class_costs", "integer-truncation")
def class_costs_integer_truncation_of_weights(y, C):
    return C * (len(y) // (2 * own_sizes(y)))


@mistake("class_costs", "integer-truncation")
def class_costs_integer_truncation_for_integer_cost(y, C):
    return (C * len(y) / (2 * own_sizes(y))).astype(type(C))
