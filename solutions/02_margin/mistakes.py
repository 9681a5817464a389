"""Model-written wrong answers to lesson 2. The first docstring under a label is what the student reads."""

import numpy as np

from autograder.checks import mistake


@mistake("decision_function", "bias-left-out")
def scores_without_bias(X, w, b):
    """These scores are x·w alone. Without b, every boundary would have to pass through the origin."""
    return X @ w


@mistake("decision_function", "bias-subtracted")
def scores_minus_bias(X, w, b):
    """These scores are x·w − b. Some books write it that way, but in this course b is added."""
    return X @ w - b


@mistake("decision_function", "bias-per-feature")
def scores_with_bias_inside_sum(X, w, b):
    """b is counted once for each feature. Finish the sum over the features first, then add b once."""
    return np.sum(X * w + b, axis=1)


@mistake("decision_function", "bias-added-to-weights")
def scores_with_bias_in_weights(X, w, b):
    """These scores are x·(w + b). b is added to the finished inner product, not to the weights."""
    return X @ (w + b)


@mistake("decision_function", "bias-multiplied")
def scores_times_bias(X, w, b):
    """The inner product is multiplied by b. The bias shifts every score by the same amount, so it is
    added."""
    return X @ w * b


@mistake("decision_function", "elementwise-product")
def scores_not_summed(X, w, b):
    """X and w are multiplied entry by entry, and the products are never added up. An inner product sums
    them, which leaves one number for each row."""
    return X * w + b


@mistake("decision_function", "wrong-axis")
def scores_summed_down_columns(X, w, b):
    """The sum runs down the columns, over the points. A point is a row, so sum along each row."""
    return np.sum(X * w, axis=0) + b


@mistake("decision_function", "transposed-product")
def scores_with_operands_swapped(X, w, b):
    """w is paired with the columns of X, which only fits when X is square. Each point is a row of X, and
    it is the row that has as many entries as w."""
    return w @ X + b


@mistake("decision_function", "summed-over-rows")
def scores_summed_over_everything(X, w, b):
    """All the rows are added into one number. Each row needs its own score, so sum over the features only."""
    return np.sum(X * w) + b


@mistake("decision_function", "summed-over-rows")
def scores_totalled(X, w, b):
    return np.sum(X @ w + b)


@mistake("decision_function", "mean-not-sum")
def scores_averaged(X, w, b):
    """The products are averaged over the features. An inner product is their sum."""
    return np.mean(X * w, axis=1) + b


@mistake("decision_function", "column-result")
def scores_as_column(X, w, b):
    """The numbers are right, but they form a column of shape (n, 1). Return a flat array of shape (n,):
    a column times the labels would silently broadcast to an n × n table."""
    return X @ w.reshape(-1, 1) + b


@mistake("decision_function", "labels-not-scores")
def scores_reduced_to_signs(X, w, b):
    """Only the sign of each score is returned. Return the score itself: later steps need its size."""
    return np.sign(X @ w + b)


@mistake("decision_function", "labels-not-scores")
def scores_reduced_to_labels(X, w, b):
    return np.where(X @ w + b >= 0, 1, -1)


@mistake("decision_function", "absolute-value")
def scores_without_sign(X, w, b):
    """The scores have lost their signs. The sign is what tells the two sides of the boundary apart."""
    return np.abs(X @ w + b)


@mistake("decision_function", "divided-by-norm")
def scores_normalised(X, w, b):
    """The scores are divided by ‖w‖. That makes a signed distance; the score uses w as it is given."""
    return (X @ w + b) / np.linalg.norm(w)


@mistake("decision_function", "two-features-only")
def scores_of_two_columns(X, w, b):
    """Only the first two features are used. X may have any number of columns."""
    return X[:, 0] * w[0] + X[:, 1] * w[1] + b


@mistake("decision_function", "two-features-only")
def scores_of_sliced_columns(X, w, b):
    return X[:, :2] @ w[:2] + b


@mistake("decision_function", "first-row-only")
def score_of_first_row(X, w, b):
    """Only the first row's score comes back. If you use a loop, return after it and not inside it."""
    return X[0] @ w + b


@mistake("decision_function", "first-row-only")
def list_with_first_score(X, w, b):
    return [X[0] @ w + b]


@mistake("decision_function", "sum-not-reset")
def scores_carried_over(X, w, b):
    """Each score includes the products of all the rows before it. Start the sum afresh for every row."""
    return np.cumsum(X @ w) + b


@mistake("decision_function", "last-feature-only")
def scores_overwritten(X, w, b):
    """Only the last feature counts. Each product has to be added to the sum so far, not replace it."""
    return X[:, -1] * w[-1] + b


@mistake("decision_function", "integer-truncation")
def scores_in_integer_array(X, w, b):
    """The scores lose their fractions. An array of integers, such as one made to be like an integer X,
    cuts off whatever is stored in it. Keep the scores in floats."""
    return (X @ w + b).astype(X.dtype)


@mistake("decision_function", "integer-truncation")
def scores_cast_to_int(X, w, b):
    return (X @ w + b).astype(int)


@mistake("decision_function", "weights-truncated")
def scores_with_integer_weights(X, w, b):
    """w loses its fractions when X holds integers. Use w as it is given; NumPy can multiply integers by
    floats."""
    return X @ w.astype(X.dtype) + b


@mistake("decision_function", "single-row-squeezed")
def scores_squeezed(X, w, b):
    """With one row, a bare number comes back, as `squeeze` would leave it. Return shape (n,) for every n."""
    return np.squeeze(X @ w + b)


@mistake("decision_function", "rounded")
def scores_rounded(X, w, b):
    """The scores are rounded. Return them in full, and round only when you print."""
    return np.round(X @ w + b, 4)


@mistake("predict", "sign-of-zero")
def predict_by_sign(X, w, b):
    """A point on the boundary gets 0, as `np.sign` would give it. 0 is not a class: a score of 0 counts
    as +1."""
    return np.sign(X @ w + b)


@mistake("predict", "strict-inequality")
def predict_strictly(X, w, b):
    """A point exactly on the boundary gets −1. The rule is f ≥ 0, so a score of 0 counts as +1."""
    return np.where(X @ w + b > 0, 1, -1)


@mistake("predict", "zero-one-labels")
def predict_zero_or_one(X, w, b):
    """The negative class comes back as 0 or False. SVM labels are +1 and −1, so that multiplying by a label
    can flip a sign."""
    return X @ w + b >= 0


@mistake("predict", "zero-one-labels")
def predict_zero_or_one_strictly(X, w, b):
    return X @ w + b > 0


@mistake("predict", "labels-swapped")
def predict_swapped(X, w, b):
    """The two classes are swapped. The side that w points to, where scores are positive, is +1."""
    return np.where(X @ w + b >= 0, -1, 1)


@mistake("predict", "labels-swapped")
def predict_with_comparison_reversed(X, w, b):
    return np.where(X @ w + b <= 0, 1, -1)


@mistake("predict", "scores-not-labels")
def predict_scores(X, w, b):
    """These are the scores. Turn each one into a label, +1 or −1."""
    return X @ w + b


@mistake("predict", "wrong-threshold")
def predict_from_one_half(X, w, b):
    """The classes change at a score other than 0. A score is not a probability, and ±1 marks the edges of
    the margin: the boundary itself is at f = 0."""
    return np.where(X @ w + b >= 0.5, 1, -1)


@mistake("predict", "wrong-threshold")
def predict_above_one_half(X, w, b):
    return np.where(X @ w + b > 0.5, 1, -1)


@mistake("predict", "wrong-threshold")
def predict_from_one(X, w, b):
    return np.where(X @ w + b >= 1, 1, -1)


@mistake("predict", "bias-left-out")
def predict_without_bias(X, w, b):
    """These labels follow the sign of x·w alone. The score includes b."""
    return np.where(X @ w >= 0, 1, -1)


@mistake("predict", "bias-subtracted")
def predict_with_bias_as_threshold(X, w, b):
    """These labels follow x·w − b, which is the same as comparing x·w with b. The score is x·w + b."""
    return np.where(X @ w >= b, 1, -1)


@mistake("predict", "bias-left-out")
def predict_by_sign_without_bias(X, w, b):
    return np.sign(X @ w)


@mistake("predict", "bias-subtracted")
def predict_by_sign_minus_bias(X, w, b):
    return np.sign(X @ w - b)


@mistake("predict", "one-label-for-all")
def predict_with_one_if(X, w, b):
    """One decision is made for the whole array, as a plain `if` would. Each row needs its own label."""
    return 1 if X @ w + b >= 0 else -1


@mistake("predict", "one-label-for-all")
def predict_if_all(X, w, b):
    return 1 if np.all(X @ w + b >= 0) else -1


@mistake("predict", "integer-truncation")
def predict_from_truncated_scores(X, w, b):
    """A score between −1 and 0 gives +1, as it does when scores are cut to integers before the comparison.
    Compare the score while it is still a float."""
    return np.where((X @ w + b).astype(int) >= 0, 1, -1)


@mistake("predict", "integer-truncation")
def predict_from_scores_like_input(X, w, b):
    return np.where((X @ w + b).astype(X.dtype) >= 0, 1, -1)


@mistake("predict", "threshold-near-zero")
def predict_with_tolerance(X, w, b):
    """Only scores at or near 0 get the wrong label. Compare with 0 itself, with no tolerance or rounding:
    when w is short, every score is tiny."""
    return np.where(X @ w + b >= -1e-9, 1, -1)


@mistake("predict", "threshold-near-zero")
def predict_from_rounded_scores(X, w, b):
    return np.where(np.round(X @ w + b) >= 0, 1, -1)


@mistake("distance", "squared-norm")
def distance_over_squared_norm(X, w, b):
    """You divide by ‖w‖², the sum of the squares. The length ‖w‖ is the square root of that sum."""
    return np.abs(X @ w + b) / (w @ w)


@mistake("distance", "signed-distance")
def distance_with_sign(X, w, b):
    """Points on the negative side get a negative distance. Take the absolute value of each score."""
    return (X @ w + b) / np.linalg.norm(w)


@mistake("distance", "clipped-at-zero")
def distance_of_positive_side(X, w, b):
    """Points on the negative side get 0. They are at a distance too: drop the sign of the score, not its
    size."""
    return np.maximum(X @ w + b, 0) / np.linalg.norm(w)


@mistake("distance", "norm-left-out")
def distance_not_divided(X, w, b):
    """This is |f(x)|, which doubles when w and b double although nothing moves. Divide by the length of w."""
    return np.abs(X @ w + b)


@mistake("distance", "scores-not-distances")
def distance_as_score(X, w, b):
    """These are the scores. A distance has no sign, and does not grow with the length of w."""
    return X @ w + b


@mistake("distance", "multiplied-by-norm")
def distance_times_norm(X, w, b):
    """|f(x)| is multiplied by ‖w‖. The score is already ‖w‖ times the distance, so divide."""
    return np.abs(X @ w + b) * np.linalg.norm(w)


@mistake("distance", "wrong-norm")
def distance_over_absolute_sum(X, w, b):
    """The divisor is not the Euclidean length of w. Square each entry first, then add, then take the root."""
    return np.abs(X @ w + b) / np.sum(np.abs(w))


@mistake("distance", "wrong-norm")
def distance_over_plain_sum(X, w, b):
    return np.abs(X @ w + b) / np.sum(w)


@mistake("distance", "wrong-norm")
def distance_over_root_of_sum(X, w, b):
    return np.abs(X @ w + b) / np.sqrt(np.sum(w))


@mistake("distance", "wrong-norm")
def distance_over_squared_sum(X, w, b):
    return np.abs(X @ w + b) / np.sqrt(np.sum(w) ** 2)


@mistake("distance", "wrong-norm")
def distance_over_largest_entry(X, w, b):
    return np.abs(X @ w + b) / np.max(np.abs(w))


@mistake("distance", "wrong-norm")
def distance_over_root_of_norm(X, w, b):
    return np.abs(X @ w + b) / np.sqrt(np.linalg.norm(w))


@mistake("distance", "wrong-norm")
def distance_over_entries(X, w, b):
    return np.abs(X @ w + b) / np.abs(w)


@mistake("distance", "len-for-norm")
def distance_over_count(X, w, b):
    """You divide by the number of entries of w, which is what `len` gives. ‖w‖ is its length as an arrow."""
    return np.abs(X @ w + b) / len(w)


@mistake("distance", "bias-in-norm")
def distance_with_bias_in_norm(X, w, b):
    """b is counted in the length. It shifts the boundary but is no part of its direction: use w alone."""
    return np.abs(X @ w + b) / np.sqrt(w @ w + b**2)


@mistake("distance", "norm-of-points")
def distance_over_row_norms(X, w, b):
    """The divisor is a length taken from X. It should be the length of w, the same for every point."""
    return np.abs(X @ w + b) / np.linalg.norm(X, axis=1)


@mistake("distance", "norm-of-points")
def distance_over_matrix_norm(X, w, b):
    return np.abs(X @ w + b) / np.linalg.norm(X)


@mistake("distance", "bias-left-out")
def distance_without_bias(X, w, b):
    """b is missing, so these are distances from a parallel boundary through the origin."""
    return np.abs(X @ w) / np.linalg.norm(w)


@mistake("distance", "bias-subtracted")
def distance_minus_bias(X, w, b):
    """These distances come from x·w − b. In this course the score is x·w + b."""
    return np.abs(X @ w - b) / np.linalg.norm(w)


@mistake("distance", "misplaced-bracket")
def distance_with_bias_outside(X, w, b):
    """x·w and b are treated separately. The absolute value and the division both apply to the whole score."""
    return (np.abs(X @ w) + b) / np.linalg.norm(w)


@mistake("distance", "misplaced-bracket")
def distance_with_bias_undivided(X, w, b):
    return np.abs(X @ w / np.linalg.norm(w) + b)


@mistake("distance", "misplaced-bracket")
def distance_with_only_bias_divided(X, w, b):
    return np.abs(X @ w + b / np.linalg.norm(w))


@mistake("distance", "misplaced-bracket")
def distance_with_two_absolute_values(X, w, b):
    return (np.abs(X @ w) + abs(b)) / np.linalg.norm(w)


@mistake("distance", "squared-distance")
def distance_squared(X, w, b):
    """The score is squared. That removes its sign but also changes its size; an absolute value does not."""
    return (X @ w + b) ** 2 / (w @ w)


@mistake("distance", "squared-distance")
def distance_from_squared_score(X, w, b):
    return (X @ w + b) ** 2 / np.linalg.norm(w)


@mistake("distance", "one-number-for-all")
def distance_as_norm_of_scores(X, w, b):
    """All the rows are reduced to one number. Return a distance for each: |f(x)| is an absolute value,
    taken row by row."""
    return np.linalg.norm(X @ w + b) / np.linalg.norm(w)


@mistake("distance", "one-number-for-all")
def distance_of_nearest(X, w, b):
    return np.min(np.abs(X @ w + b)) / np.linalg.norm(w)


@mistake("distance", "two-features-only")
def distance_with_plane_norm(X, w, b):
    """This is right for two features only. w may have any number of entries, and all count in its length."""
    return np.abs(X @ w + b) / np.sqrt(w[0] ** 2 + w[1] ** 2)


@mistake("distance", "two-features-only")
def distance_with_sliced_norm(X, w, b):
    return np.abs(X @ w + b) / np.linalg.norm(w[:2])


@mistake("distance", "integer-truncation")
def distance_in_integer_array(X, w, b):
    """The distances lose their fractions, as they do in an array of integers or with `//`. Keep them in
    floats."""
    return (np.abs(X @ w + b) / np.linalg.norm(w)).astype(X.dtype)


@mistake("distance", "integer-truncation")
def distance_by_floor_division(X, w, b):
    return np.abs(X @ w + b) // np.linalg.norm(w)


@mistake("distance", "epsilon")
def distance_with_epsilon(X, w, b):
    """The result is off only when w is very short, the mark of an added epsilon or a cut-off. w is never
    zero here, so divide by its exact length."""
    return np.abs(X @ w + b) / (np.linalg.norm(w) + 1e-9)


@mistake("distance", "rounded")
def distance_rounded(X, w, b):
    """The distances are rounded. Return them in full, and round only when you print."""
    return np.round(np.abs(X @ w + b) / np.linalg.norm(w), 4)


@mistake("margin", "unsigned-distance")
def margin_as_nearest_distance(X, y, w, b):
    """This is the distance to the nearest point, whichever side it is on. A label times its score keeps
    the sign that marks a point on the wrong side; an absolute value loses it."""
    return np.min(np.abs(X @ w + b)) / np.linalg.norm(w)


@mistake("margin", "absolute-value")
def margin_made_positive(X, y, w, b):
    """The size is right but the sign is dropped. A negative margin is how we see a point on the wrong
    side."""
    return abs(np.min(y * (X @ w + b))) / np.linalg.norm(w)


@mistake("margin", "clipped-at-zero")
def margin_never_negative(X, y, w, b):
    """A point on the wrong side gives 0. The margin should go negative, to say how far over that point is."""
    return max(0.0, np.min(y * (X @ w + b)) / np.linalg.norm(w))


@mistake("margin", "labels-left-out")
def margin_without_labels(X, y, w, b):
    """The labels are not used, so a point that is rightly on the negative side counts as an error.
    Multiply each score by its label."""
    return np.min(X @ w + b) / np.linalg.norm(w)


@mistake("margin", "label-times-distance")
def margin_from_label_times_distance(X, y, w, b):
    """The labels multiply unsigned distances, which makes every −1 point negative wherever it lies.
    Multiply them by the signed scores."""
    return np.min(y * np.abs(X @ w + b)) / np.linalg.norm(w)


@mistake("margin", "norm-left-out")
def margin_not_divided(X, y, w, b):
    """This is a score, which doubles when w and b double. Divide by ‖w‖ to get a distance."""
    return np.min(y * (X @ w + b))


@mistake("margin", "norm-left-out")
def margin_as_smallest_size(X, y, w, b):
    return np.min(np.abs(X @ w + b))


@mistake("margin", "two-features-only")
def margin_with_plane_norm(X, y, w, b):
    """This is right for two features only. w may have any number of entries, and all count in its length."""
    return np.min(y * (X @ w + b)) / np.sqrt(w[0] ** 2 + w[1] ** 2)


@mistake("margin", "points-skipped")
def margin_of_first_point(X, y, w, b):
    """Not every point is looked at. Check where your loop starts and stops, and that you return only
    after it."""
    return y[0] * (X[0] @ w + b) / np.linalg.norm(w)


@mistake("margin", "points-skipped")
def margin_without_last_point(X, y, w, b):
    return np.min((y * (X @ w + b))[:-1]) / np.linalg.norm(w)


@mistake("margin", "points-skipped")
def margin_without_first_point(X, y, w, b):
    return np.min((y * (X @ w + b))[1:]) / np.linalg.norm(w)


@mistake("margin", "squared-norm")
def margin_over_squared_norm(X, y, w, b):
    """You divide by ‖w‖², the sum of the squares. The length ‖w‖ is the square root of that sum."""
    return np.min(y * (X @ w + b)) / (w @ w)


@mistake("margin", "wrong-norm")
def margin_over_absolute_sum(X, y, w, b):
    """The divisor is not the Euclidean length of w. Square each entry first, then add, then take the root."""
    return np.min(y * (X @ w + b)) / np.sum(np.abs(w))


@mistake("margin", "multiplied-by-norm")
def margin_times_norm(X, y, w, b):
    """The score is multiplied by ‖w‖. It is already ‖w‖ times the distance, so divide."""
    return np.min(y * (X @ w + b)) * np.linalg.norm(w)


@mistake("margin", "bias-in-norm")
def margin_with_bias_in_norm(X, y, w, b):
    """b is counted in the length. It shifts the boundary but is no part of its direction: use w alone."""
    return np.min(y * (X @ w + b)) / np.sqrt(w @ w + b**2)


@mistake("margin", "max-not-min")
def margin_of_farthest(X, y, w, b):
    """This measures the point that is farthest away. Training will maximise the margin, but the margin of
    one boundary is set by its worst point."""
    return np.max(y * (X @ w + b)) / np.linalg.norm(w)


@mistake("margin", "max-not-min")
def margin_as_largest_distance(X, y, w, b):
    return np.max(np.abs(X @ w + b)) / np.linalg.norm(w)


@mistake("margin", "mean-not-min")
def margin_averaged(X, y, w, b):
    """This is an average or a total over all the points. The margin is set by the worst point alone."""
    return np.mean(y * (X @ w + b)) / np.linalg.norm(w)


@mistake("margin", "mean-not-min")
def margin_summed(X, y, w, b):
    return np.sum(y * (X @ w + b)) / np.linalg.norm(w)


@mistake("margin", "minimum-left-out")
def margin_of_each_point(X, y, w, b):
    """This is a signed distance for each point. The margin is one number, the smallest of them."""
    return y * (X @ w + b) / np.linalg.norm(w)


@mistake("margin", "index-not-value")
def margin_as_position(X, y, w, b):
    """This is the position of the worst point in X. Return its signed distance."""
    return np.argmin(y * (X @ w + b))


@mistake("margin", "full-width")
def margin_doubled(X, y, w, b):
    """This is the width of the whole band. In this course the margin is measured from the boundary to one
    side."""
    return 2 * np.min(y * (X @ w + b)) / np.linalg.norm(w)


@mistake("margin", "assumes-canonical")
def margin_from_norm_alone(X, y, w, b):
    """This depends on ‖w‖ alone, a shortcut that needs the canonical form. Here w and b may have any scale,
    so measure the points."""
    return 1 / np.linalg.norm(w)


@mistake("margin", "assumes-canonical")
def margin_as_canonical_width(X, y, w, b):
    return 2 / np.linalg.norm(w)


@mistake("margin", "bias-left-out")
def margin_without_bias(X, y, w, b):
    """b is missing, so this is the margin of a parallel boundary through the origin."""
    return np.min(y * (X @ w)) / np.linalg.norm(w)


@mistake("margin", "bias-subtracted")
def margin_minus_bias(X, y, w, b):
    """This margin comes from x·w − b. In this course the score is x·w + b."""
    return np.min(y * (X @ w - b)) / np.linalg.norm(w)


@mistake("margin", "misplaced-bracket")
def margin_with_bias_outside(X, y, w, b):
    """The label multiplies x·w but not b. It has to multiply the whole score."""
    return np.min(y * (X @ w) + b) / np.linalg.norm(w)


@mistake("margin", "wrong-side-skipped")
def margin_of_correct_points(X, y, w, b):
    """Points on the wrong side are left out. They are the worst points, so they are the ones that set the
    margin."""
    products = y * (X @ w + b)
    return np.min(products[products > 0]) / np.linalg.norm(w)


@mistake("margin", "nearest-not-worst")
def margin_of_nearest_with_sign(X, y, w, b):
    """This measures the point nearest to the boundary. Once points are on the wrong side, the margin belongs
    to the one that is farthest over: the smallest signed value."""
    products = y * (X @ w + b)
    return products[np.argmin(np.abs(products))] / np.linalg.norm(w)


@mistake("margin", "nearest-not-worst")
def margin_of_nearest_negated(X, y, w, b):
    products = y * (X @ w + b)
    nearest = np.min(np.abs(products)) / np.linalg.norm(w)
    return -nearest if np.any(products < 0) else nearest


@mistake("margin", "one-class-only")
def margin_of_positives(X, y, w, b):
    """Only one class is measured. The worst point may belong to either."""
    return np.min((X @ w + b)[y == 1]) / np.linalg.norm(w)


@mistake("margin", "one-class-only")
def margin_of_negatives(X, y, w, b):
    return np.min(-(X @ w + b)[y == -1]) / np.linalg.norm(w)


@mistake("margin", "gap-between-classes")
def margin_as_half_the_gap(X, y, w, b):
    """This measures the gap between the two classes, wherever the boundary lies in it. The margin runs from
    the given boundary to the worst point."""
    scores = X @ w + b
    return (scores[y == 1].min() - scores[y == -1].max()) / (2 * np.linalg.norm(w))


@mistake("margin", "gap-between-classes")
def margin_as_the_gap(X, y, w, b):
    scores = X @ w + b
    return (scores[y == 1].min() - scores[y == -1].max()) / np.linalg.norm(w)


@mistake("margin", "every-label-with-every-score")
def margin_broadcast(X, y, w, b):
    """Every label is multiplied by every score, as happens when a column of shape (n, 1) meets a flat array.
    Each score should meet only its own label."""
    return np.min(y.reshape(-1, 1) * (X @ w + b)) / np.linalg.norm(w)


@mistake("margin", "minimum-starts-at-zero")
def margin_from_zero(X, y, w, b):
    """The result is never above 0, as when a running minimum starts at 0. Start it at infinity."""
    return min(0.0, np.min(y * (X @ w + b)) / np.linalg.norm(w))


@mistake("margin", "capped-minimum")
def margin_from_large_number(X, y, w, b):
    """The result is too small when every point is very far away, as when a running minimum starts at some
    large number. Only infinity is large enough."""
    return min(1e9, np.min(y * (X @ w + b)) / np.linalg.norm(w))


@mistake("margin", "epsilon")
def margin_with_epsilon(X, y, w, b):
    """The result is off only when w is very short, the mark of an added epsilon or a cut-off. w is never
    zero here, so divide by its exact length."""
    return np.min(y * (X @ w + b)) / (np.linalg.norm(w) + 1e-9)


@mistake("margin", "integer-truncation")
def margin_cast_to_int(X, y, w, b):
    """The margin loses its fraction, as it does with `int`, `//` or an array of integers. Keep it a float."""
    return int(np.min(y * (X @ w + b)) / np.linalg.norm(w))


@mistake("margin", "rounded")
def margin_rounded(X, y, w, b):
    """The margin is rounded. Return it in full, and round only when you print."""
    return round(np.min(y * (X @ w + b)) / np.linalg.norm(w), 4)


@mistake("canonical_form", "bias-not-scaled")
def canonical_with_old_bias(X, y, w, b):
    """w is rescaled but b is not, which moves the boundary. Both must change by the same factor."""
    return w / np.min(y * (X @ w + b)), b


@mistake("canonical_form", "weights-not-scaled")
def canonical_with_old_weights(X, y, w, b):
    """b is rescaled but w is not, which moves the boundary. Both must change by the same factor."""
    return w, b / np.min(y * (X @ w + b))


@mistake("canonical_form", "not-rescaled")
def canonical_as_given(X, y, w, b):
    """w and b come back as they were given. Return the rescaled pair."""
    return w, b


@mistake("canonical_form", "multiplied-not-divided")
def canonical_multiplied(X, y, w, b):
    """w and b are multiplied by the smallest yᵢf(xᵢ), which squares it. Dividing turns it into 1."""
    smallest = np.min(y * (X @ w + b))
    return w * smallest, b * smallest


@mistake("canonical_form", "divided-by-margin")
def canonical_over_margin(X, y, w, b):
    """You divide by the margin, a distance, which leaves the nearest point scoring ‖w‖. The divisor should
    be a score: the smallest yᵢf(xᵢ) itself."""
    width = np.min(y * (X @ w + b)) / np.linalg.norm(w)
    return w / width, b / width


@mistake("canonical_form", "unit-norm")
def canonical_of_length_one(X, y, w, b):
    """This makes ‖w‖ equal 1, which is another convention. In the canonical form it is the nearest point's
    yᵢf(xᵢ) that equals 1."""
    return w / np.linalg.norm(w), b / np.linalg.norm(w)


@mistake("canonical_form", "max-not-min")
def canonical_by_farthest(X, y, w, b):
    """The farthest point is put at 1. It should be the nearest, so that all the others score more."""
    largest = np.max(y * (X @ w + b))
    return w / largest, b / largest


@mistake("canonical_form", "mean-not-min")
def canonical_by_average(X, y, w, b):
    """The average yᵢf(xᵢ) is put at 1. It should be the smallest, so that no point scores less."""
    average = np.mean(y * (X @ w + b))
    return w / average, b / average


@mistake("canonical_form", "labels-left-out")
def canonical_without_labels(X, y, w, b):
    """The divisor comes from the lowest raw score, which belongs to the farthest −1 point and not to the
    nearest point. Multiply each score by its label before you look for the smallest."""
    lowest = np.min(X @ w + b)
    return w / lowest, b / lowest


@mistake("canonical_form", "labels-left-out")
def canonical_by_size_of_lowest(X, y, w, b):
    lowest = abs(np.min(X @ w + b))
    return w / lowest, b / lowest


@mistake("canonical_form", "sides-flipped")
def canonical_by_signed_score(X, y, w, b):
    """When the nearest point is a −1 point, w and b change sign and the classes swap sides. The factor
    must be positive."""
    scores = X @ w + b
    nearest = scores[np.argmin(np.abs(scores))]
    return w / nearest, b / nearest


@mistake("canonical_form", "one-class-only")
def canonical_by_positives(X, y, w, b):
    """The nearest point of one class is put at 1. A point of the other class may be nearer still."""
    smallest = np.min((X @ w + b)[y == 1])
    return w / smallest, b / smallest


@mistake("canonical_form", "one-class-only")
def canonical_by_negatives(X, y, w, b):
    smallest = np.min(-(X @ w + b)[y == -1])
    return w / smallest, b / smallest


@mistake("canonical_form", "bias-left-out")
def canonical_without_bias(X, y, w, b):
    """The factor is found from x·w alone. The scores that it has to rescale include b."""
    smallest = np.min(y * (X @ w))
    return w / smallest, b / smallest


@mistake("canonical_form", "misplaced-bracket")
def canonical_with_bias_outside(X, y, w, b):
    """In finding the factor, the label multiplies x·w but not b. It has to multiply the whole score."""
    smallest = np.min(y * (X @ w) + b)
    return w / smallest, b / smallest


@mistake("canonical_form", "factor-recomputed")
def canonical_in_two_steps(X, y, w, b):
    """b is divided by a factor found with the new w and the old b. Find the factor once, and use it for
    both."""
    w = w / np.min(y * (X @ w + b))
    return w, b / np.min(y * (X @ w + b))


@mistake("canonical_form", "boundary-moved")
def canonical_centred(X, y, w, b):
    """The boundary is moved to midway between the classes. Only rescale it: the nearest point reaches 1,
    and the other class may stay above 1."""
    top, bottom = (X @ w)[y == 1].min(), (X @ w)[y == -1].max()
    return 2 * w / (top - bottom), -(top + bottom) / (top - bottom)


@mistake("canonical_form", "one-direction-only")
def canonical_only_growing(X, y, w, b):
    """w and b are rescaled only when the smallest yᵢf(xᵢ) is on one side of 1. It must end at exactly 1,
    whether it starts above or below."""
    smallest = min(1, np.min(y * (X @ w + b)))
    return w / smallest, b / smallest


@mistake("canonical_form", "one-direction-only")
def canonical_only_shrinking(X, y, w, b):
    smallest = max(1, np.min(y * (X @ w + b)))
    return w / smallest, b / smallest


@mistake("canonical_form", "swapped-order")
def canonical_bias_first(X, y, w, b):
    """The values are right but in the order (b, w). Return w first."""
    smallest = np.min(y * (X @ w + b))
    return b / smallest, w / smallest


@mistake("canonical_form", "bias-not-returned")
def canonical_weights_alone(X, y, w, b):
    """Only the new w comes back. Return the pair (w, b)."""
    return w / np.min(y * (X @ w + b))


@mistake("canonical_form", "integer-truncation")
def canonical_in_integer_array(X, y, w, b):
    """The new w loses its fractions, as it does in an array of integers or with `//`. Keep it in floats."""
    smallest = np.min(y * (X @ w + b))
    return (w / smallest).astype(w.dtype), b / smallest


@mistake("canonical_form", "changes-arguments")
def canonical_in_place(X, y, w, b):
    """The caller's w is overwritten. `/=` and `w[i] = ...` work in place, and cannot put fractions into an
    array of integers. Build a new array."""
    smallest = np.min(y * (X @ w + b))
    w /= smallest
    return w, b / smallest


@mistake("canonical_form", "changes-arguments")
def canonical_entry_by_entry(X, y, w, b):
    smallest = np.min(y * (X @ w + b))
    for j in range(len(w)):
        w[j] = w[j] / smallest
    return w, b / smallest


@mistake("canonical_form", "integer-in-place")
def canonical_in_copy(X, y, w, b):
    """This fails when w holds integers. A copy of it holds integers too, and cannot be divided in place.
    A plain division makes a new array of floats."""
    smallest = np.min(y * (X @ w + b))
    new = w.copy()
    new /= smallest
    return new, b / smallest


@mistake("canonical_form", "floor-division")
def canonical_by_floor_division(X, y, w, b):
    """w and b are rounded down to whole numbers, as `//` does. That moves the boundary; divide with `/`."""
    smallest = np.min(y * (X @ w + b))
    return w // smallest, b // smallest


@mistake("canonical_form", "capped-minimum")
def canonical_from_large_number(X, y, w, b):
    """The divisor is too small when every score is huge, as when a running minimum starts at some large
    number. Only infinity is large enough."""
    smallest = min(1e9, np.min(y * (X @ w + b)))
    return w / smallest, b / smallest


@mistake("canonical_form", "epsilon")
def canonical_with_epsilon(X, y, w, b):
    """The result is off only when the scores are tiny, the mark of an added epsilon or a cut-off. Every
    yᵢf(xᵢ) is above 0 here, so divide by the exact value."""
    smallest = np.min(y * (X @ w + b)) + 1e-9
    return w / smallest, b / smallest


@mistake("canonical_form", "rounded")
def canonical_rounded(X, y, w, b):
    """w and b are rounded, which moves the boundary. Return them in full, and round only when you print."""
    smallest = np.min(y * (X @ w + b))
    return np.round(w / smallest, 4), round(b / smallest, 4)
