"""What learners get wrong in lesson 3. These wrong answers are model-written."""

import numpy as np
from scipy.optimize import minimize

from autograder.checks import mistake


def q_matrix(X, y):
    return np.outer(y, y) * (X @ X.T)


def solve(Q, y, low=0, high=None, balance="eq", steps=200):
    result = minimize(
        lambda lam: 0.5 * lam @ Q @ lam - lam.sum(),
        np.zeros(len(y)),
        jac=lambda lam: Q @ lam - 1,
        method="SLSQP",
        bounds=[(low, high)] * len(y),
        constraints={"type": balance, "fun": lambda lam: lam @ y, "jac": lambda lam: y * 1.0} if balance else (),
        options={"maxiter": steps, "ftol": 1e-9},
    )
    return result.x


def pair_steps(X, y, tolerance):
    K = X @ X.T
    lam = np.zeros(len(y))
    while True:
        slope = y - K @ (lam * y)
        i = np.argmax(np.where((y > 0) | (lam > 0), slope, -np.inf))
        j = np.argmin(np.where((y < 0) | (lam > 0), slope, np.inf))
        if slope[i] - slope[j] < tolerance:
            return lam
        step = (slope[i] - slope[j]) / (K[i, i] + K[j, j] - 2 * K[i, j])
        step = min(step, lam[i] if y[i] < 0 else np.inf, lam[j] if y[j] > 0 else np.inf)
        lam[i] += y[i] * step
        lam[j] -= y[j] * step


def chosen(lam):
    return lam > 1e-3 * lam.max()


def boundary_from(lam, X, y):
    w = (lam * y) @ X
    return w, np.mean((y - X @ w)[chosen(lam)])


def best_boundary(X, y):
    return boundary_from(solve(q_matrix(X, y), y), X, y)


def boundary_between(positive, negative):
    apart = positive - negative
    w = 2 * apart / (apart @ apart)
    return w, -w @ (positive + negative) / 2


@mistake("dual_objective", "no-half")
def objective_without_half(lam, X, y):
    """The ½ before the double sum is missing."""
    return lam.sum() - lam @ q_matrix(X, y) @ lam


@mistake("dual_objective", "negated")
def objective_negated(lam, X, y):
    """This is minus the dual. A minimiser will want that later, but this function returns the dual itself."""
    return 0.5 * lam @ q_matrix(X, y) @ lam - lam.sum()


@mistake("dual_objective", "plus-sign")
def objective_with_plus(lam, X, y):
    """The double sum is added. It should be subtracted from the sum of the multipliers."""
    return lam.sum() + 0.5 * lam @ q_matrix(X, y) @ lam


@mistake("dual_objective", "no-labels")
def objective_without_labels(lam, X, y):
    """The labels are missing from the double sum. Each pair is multiplied by yᵢyⱼ."""
    return lam.sum() - 0.5 * lam @ X @ X.T @ lam


@mistake("dual_objective", "no-labels")
def objective_with_squared_labels(lam, X, y):
    return lam.sum() - 0.5 * lam @ (y * y * (X @ X.T)) @ lam


@mistake("dual_objective", "one-label")
def objective_with_one_label(lam, X, y):
    """Each pair is multiplied by only one of its labels. It needs both yᵢ and yⱼ."""
    return lam.sum() - 0.5 * (lam * y) @ X @ X.T @ lam


@mistake("dual_objective", "labels-inner-product")
def objective_with_label_product(lam, X, y):
    """The labels are combined into the single number y·y. Each pair needs its own yᵢyⱼ, which is the outer
    product.
    """
    return lam.sum() - 0.5 * (y @ y) * (lam @ X @ X.T @ lam)


@mistake("dual_objective", "half-of-everything")
def objective_halved(lam, X, y):
    """The ½ multiplies both terms. It belongs to the double sum alone."""
    return 0.5 * (lam.sum() - lam @ q_matrix(X, y) @ lam)


@mistake("dual_objective", "diagonal-only")
def objective_of_diagonal(lam, X, y):
    """Only the terms with i = j are summed. The double sum runs over every pair of points."""
    return lam.sum() - 0.5 * lam**2 @ np.diag(q_matrix(X, y))


@mistake("dual_objective", "pairs-missed")
def objective_of_triangle(lam, X, y):
    """Some pairs are left out. Both i and j run over all the points, so (i, j), (j, i) and (i, i) all
    count.
    """
    return lam.sum() - 0.5 * lam @ np.triu(q_matrix(X, y)) @ lam


@mistake("dual_objective", "pairs-missed")
def objective_above_diagonal(lam, X, y):
    return lam.sum() - 0.5 * lam @ np.triu(q_matrix(X, y), 1) @ lam


@mistake("dual_objective", "pairs-missed")
def objective_of_distinct_pairs(lam, X, y):
    return lam.sum() - lam @ np.triu(q_matrix(X, y), 1) @ lam


@mistake("dual_objective", "norm-not-squared")
def objective_with_plain_norm(lam, X, y):
    """The double sum is the squared length of Σλᵢyᵢxᵢ. This uses the length without squaring it."""
    return lam.sum() - 0.5 * np.linalg.norm((lam * y) @ X)


@mistake("dual_objective", "labels-in-first-sum")
def objective_with_signed_sum(lam, X, y):
    """The first term is Σλᵢ, without labels. Σλᵢyᵢ belongs to the constraint."""
    return lam @ y - 0.5 * lam @ q_matrix(X, y) @ lam


@mistake("dual_objective", "no-first-sum")
def objective_without_first_sum(lam, X, y):
    """Only the double sum is here. The term Σλᵢ is missing."""
    return -0.5 * lam @ q_matrix(X, y) @ lam


@mistake("dual_objective", "no-first-sum")
def objective_of_double_sum(lam, X, y):
    return 0.5 * lam @ q_matrix(X, y) @ lam


@mistake("dual_objective", "rounded")
def objective_rounded(lam, X, y):
    """The result is rounded. Return it at full precision, and round only when you print."""
    return round(lam.sum() - 0.5 * lam @ q_matrix(X, y) @ lam, 4)


@mistake("dual_objective", "mean-for-sum")
def objective_with_mean(lam, X, y):
    """The first term is the sum of the multipliers, not their mean."""
    return lam.mean() - 0.5 * lam @ q_matrix(X, y) @ lam


@mistake("solve_dual", "no-half")
def dual_without_half(X, y):
    """These multipliers maximise the dual with its ½ left out. Check the factor before the double sum, in
    the objective and in any gradient.
    """
    return solve(2 * q_matrix(X, y), y)


@mistake("solve_dual", "half-twice")
def dual_with_quarter(X, y):
    """These multipliers maximise a dual with ¼ before the double sum, so the ½ is applied twice. Check the
    objective and any gradient.
    """
    return solve(q_matrix(X, y) / 2, y)


@mistake("solve_dual", "no-labels")
def dual_without_labels(X, y):
    """These multipliers maximise a dual with no labels in its double sum. Each pair is multiplied by yᵢyⱼ."""
    return solve(X @ X.T, y)


@mistake("solve_dual", "capped-multipliers")
def dual_capped_at_1(X, y):
    """The multipliers stop at an upper bound, which makes this a soft margin. The hard margin has none:
    the narrower the gap between the classes, the larger they must be.
    """
    return solve(q_matrix(X, y), y, high=1)


@mistake("solve_dual", "capped-multipliers")
def dual_capped_at_10(X, y):
    return solve(q_matrix(X, y), y, high=10)


@mistake("solve_dual", "capped-multipliers")
def dual_capped_at_100(X, y):
    return solve(q_matrix(X, y), y, high=100)


@mistake("solve_dual", "capped-multipliers")
def dual_capped_at_50(X, y):
    return solve(q_matrix(X, y), y, high=50)


@mistake("solve_dual", "no-balance-constraint")
def dual_without_balance(X, y):
    """Your multipliers reach their dual value by breaking Σλᵢyᵢ = 0. The solver must be given that
    constraint, as an equality, and no later step may undo it.
    """
    return solve(q_matrix(X, y), y, balance=None, steps=30)


@mistake("solve_dual", "no-balance-constraint")
def dual_with_inequality(X, y):
    return solve(q_matrix(X, y), y, balance="ineq", steps=30)


@mistake("solve_dual", "no-lower-bound")
def dual_without_bounds(X, y):
    """Some multipliers are negative, so nothing holds them at 0. Give every multiplier a lower bound of 0."""
    return solve(q_matrix(X, y), y, low=None, steps=30)


@mistake("solve_dual", "all-zero")
def dual_minimised(X, y):
    """Every multiplier came back as 0. A minimiser stays there if it is handed the dual itself in place of
    its negative. Zero is also all that is left if the constraint is Σλᵢ = 0, without the labels.
    """
    Q = q_matrix(X, y)
    balance = {"type": "eq", "fun": lambda lam: lam @ y}
    bounds = [(0, None)] * len(y)
    return minimize(lambda lam: lam.sum() - 0.5 * lam @ Q @ lam, np.zeros(len(y)), bounds=bounds, constraints=balance).x


@mistake("solve_dual", "wrong-sign")
def dual_with_plus(X, y):
    """The multipliers run off towards infinity, so the function being optimised has no best point. Check
    its signs: a minimiser needs plus half the double sum, minus Σλᵢ.
    """
    return solve(-q_matrix(X, y), y, steps=8)


@mistake("solve_dual", "signed-multipliers")
def dual_times_labels(X, y):
    """These are the products λᵢyᵢ. Return the multipliers themselves, which are never negative."""
    return solve(q_matrix(X, y), y) * y


@mistake("solve_dual", "negated")
def dual_negated(X, y):
    """These are minus the multipliers. Negating the objective changes its value, but not where its best
    point is.
    """
    return -solve(q_matrix(X, y), y)


@mistake("solve_dual", "rescaled-multipliers")
def dual_normalised(X, y):
    """The multipliers are in the right proportions but have the wrong size. Their size sets the length of
    w, so do not normalise them, and check the factor before each term of the objective.
    """
    lam = solve(q_matrix(X, y), y)
    return lam / lam.sum()


@mistake("solve_dual", "rounded")
def dual_rounded(X, y):
    """The result is rounded. Return it at full precision, and round only when you print."""
    return solve(q_matrix(X, y), y).round(2)


@mistake("solve_dual", "rescaled-multipliers")
def dual_over_largest(X, y):
    lam = solve(q_matrix(X, y), y)
    return lam / lam.max()


@mistake("solve_dual", "rescaled-multipliers")
def dual_over_n(X, y):
    return solve(q_matrix(X, y), y) / len(y)


@mistake("solve_dual", "integer-truncation")
def dual_in_integers(X, y):
    """The multipliers are whole numbers, as when they are kept in an integer array made like y, or
    rounded. Use floats.
    """
    return solve(q_matrix(X, y), y).astype(int)


@mistake("solve_dual", "diagonal-only")
def dual_of_diagonal(X, y):
    """These multipliers maximise a dual whose double sum has only the terms with i = j. It runs over every
    pair of points.
    """
    return solve(np.diag(np.diag(q_matrix(X, y))), y)


@mistake("solve_dual", "added-ridge")
def dual_with_ridge_thousandth(X, y):
    """A number has been added to the diagonal of the matrix of inner products, and it is large enough to
    change the answer. The dual needs no such term.
    """
    return solve(q_matrix(X, y) + 1e-3 * np.eye(len(y)), y)


@mistake("solve_dual", "added-ridge")
def dual_with_ridge_hundredth(X, y):
    return solve(q_matrix(X, y) + 1e-2 * np.eye(len(y)), y)


@mistake("solve_dual", "stopped-early")
def dual_stopped_loosely(X, y):
    """Your multipliers are allowed but have not reached the top, as when a solver stops early. Allow more
    iterations or tighten its tolerance (`ftol` for SLSQP, `gtol` for trust-constr, more passes for SMO).
    If that changes nothing, compare your objective and gradient with the formula.
    """
    return pair_steps(X, y, tolerance=0.3)


@mistake("solve_dual", "stopped-early")
def dual_after_two_steps(X, y):
    return solve(q_matrix(X, y), y, steps=2)


@mistake("weights", "no-labels")
def weights_without_labels(lam, X, y):
    """The labels are missing. Points of class −1 pull w the opposite way."""
    return lam @ X


@mistake("weights", "no-multipliers")
def weights_without_multipliers(lam, X, y):
    """Every point counts equally here. Each should be weighted by its multiplier."""
    return y @ X


@mistake("weights", "no-multipliers")
def weights_of_chosen_points(lam, X, y):
    return (y * chosen(lam)) @ X


@mistake("weights", "mean-for-sum")
def weights_averaged(lam, X, y):
    """This is an average over the points. w is their plain sum."""
    return (lam * y) @ X / len(y)


@mistake("weights", "mean-for-sum")
def weights_over_total(lam, X, y):
    return (lam * y) @ X / lam.sum()


@mistake("weights", "wrong-axis")
def weights_along_rows(lam, X, y):
    """The sum runs over the features, which leaves a number for each point. Sum over the points."""
    return ((lam * y)[:, None] * X).sum(axis=1)


@mistake("weights", "no-axis")
def weights_as_one_number(lam, X, y):
    """Everything is summed into one number. Sum over the points only, and keep one entry for each feature."""
    return np.sum((lam * y)[:, None] * X)


@mistake("weights", "no-sum")
def weights_not_summed(lam, X, y):
    """These are the terms λᵢyᵢxᵢ, one row for each point. They still have to be added up."""
    return (lam * y)[:, None] * X


@mistake("weights", "wrong-broadcast")
def weights_across_columns(lam, X, y):
    """An array of shape (n,) times X lines up with the columns of X. Each coefficient has to multiply a
    row.
    """
    return np.sum(lam * y * X, axis=0)


@mistake("weights", "negated")
def weights_negated(lam, X, y):
    """The sign is reversed. w points towards class +1."""
    return -(lam * y) @ X


@mistake("weights", "rounded")
def weights_rounded(lam, X, y):
    """The result is rounded. Return it at full precision, and round only when you print."""
    return ((lam * y) @ X).round(4)


@mistake("weights", "unit-length")
def weights_normalised(lam, X, y):
    """w is scaled to length 1. Leave its length alone: it is one over the margin."""
    w = (lam * y) @ X
    return w / np.linalg.norm(w)


@mistake("weights", "small-multipliers-dropped")
def weights_above_cut(lam, X, y):
    """Small multipliers are left out of the sum. The sum is over every point: a small multiplier can meet
    large values, and the cut is only for choosing the points that give b.
    """
    return (lam * y * chosen(lam)) @ X


@mistake("weights", "small-multipliers-dropped")
def weights_above_3(lam, X, y):
    return (lam * y * (lam > 1e-3)) @ X


@mistake("weights", "small-multipliers-dropped")
def weights_above_5(lam, X, y):
    return (lam * y * (lam > 1e-5)) @ X


@mistake("weights", "integer-truncation")
def weights_in_type_of_points(lam, X, y):
    """With an integer X the fractions are lost. Make w an array of floats."""
    return ((lam * y) @ X).astype(X.dtype)


@mistake("weights", "integer-truncation")
def weights_added_into_integers(lam, X, y):
    w = np.zeros_like(X[0])
    for i in range(len(y)):
        w += lam[i] * y[i] * X[i]
    return w


@mistake("support_vectors", "no-cut")
def supports_above_zero(lam):
    """A solver leaves tiny numbers in place of zeros, and these are being counted as support vectors. Keep
    only multipliers above 1e-3 times the largest.
    """
    return np.flatnonzero(lam > 0)


@mistake("support_vectors", "no-cut")
def supports_not_zero(lam):
    return np.flatnonzero(lam)


@mistake("support_vectors", "absolute-cut")
def supports_above_3(lam):
    """The cut is a fixed number here, but it should be 1e-3 times the largest multiplier. Multipliers and
    their noise grow and shrink with the scale of the data.
    """
    return np.flatnonzero(lam > 1e-3)


@mistake("support_vectors", "absolute-cut")
def supports_above_2(lam):
    return np.flatnonzero(lam > 1e-2)


@mistake("support_vectors", "absolute-cut")
def supports_above_4(lam):
    return np.flatnonzero(lam > 1e-4)


@mistake("support_vectors", "absolute-cut")
def supports_above_5(lam):
    return np.flatnonzero(lam > 1e-5)


@mistake("support_vectors", "absolute-cut")
def supports_above_6(lam):
    return np.flatnonzero(lam > 1e-6)


@mistake("support_vectors", "absolute-cut")
def supports_above_7(lam):
    return np.flatnonzero(lam > 1e-7)


@mistake("support_vectors", "absolute-cut")
def supports_above_8(lam):
    return np.flatnonzero(lam > 1e-8)


@mistake("support_vectors", "cut-from-wrong-size")
def supports_by_sum(lam):
    """The cut follows the sum or the mean of the multipliers, so it changes with the number of points. It
    should follow the largest.
    """
    return np.flatnonzero(lam > 1e-3 * lam.sum())


@mistake("support_vectors", "cut-from-wrong-size")
def supports_by_mean(lam):
    return np.flatnonzero(lam > 1e-3 * lam.mean())


@mistake("support_vectors", "cut-too-high")
def supports_above_hundredth(lam):
    """The cut is too high, so real support vectors are lost. It is a thousandth of the largest multiplier;
    note that `10e-3` is a hundredth.
    """
    return np.flatnonzero(lam > 1e-2 * lam.max())


@mistake("support_vectors", "cut-too-high")
def supports_above_tenth(lam):
    return np.flatnonzero(lam > 0.1 * lam.max())


@mistake("support_vectors", "mask-for-indices")
def supports_as_mask(lam):
    """This is True or False for every point. Return the positions of the True ones."""
    return chosen(lam)


@mistake("support_vectors", "values-for-indices")
def supports_as_values(lam):
    """These are the multipliers themselves. Return their positions."""
    return lam[chosen(lam)]


@mistake("support_vectors", "nested-indices")
def supports_in_tuple(lam):
    """The indices are right but wrapped in another layer. `np.where` and `np.nonzero` give a tuple of
    arrays, and `np.argwhere` gives a column.
    """
    return np.where(chosen(lam))


@mistake("support_vectors", "nested-indices")
def supports_in_column(lam):
    return np.argwhere(chosen(lam))


@mistake("support_vectors", "not-ascending")
def supports_largest_first(lam):
    """The right points are in the wrong order. List the indices in ascending order."""
    return np.argsort(-lam, kind="stable")[: chosen(lam).sum()]


@mistake("support_vectors", "not-ascending")
def supports_smallest_first(lam):
    return np.argsort(lam, kind="stable")[-chosen(lam).sum() :]


@mistake("support_vectors", "not-ascending")
def supports_backwards(lam):
    return np.flatnonzero(chosen(lam))[::-1]


@mistake("support_vectors", "counted-from-one")
def supports_from_one(lam):
    """Each index is one too large. The first point has index 0."""
    return np.flatnonzero(chosen(lam)) + 1


@mistake("support_vectors", "comparison-reversed")
def supports_below_cut(lam):
    """These are the points that are not support vectors. Keep those above the cut."""
    return np.flatnonzero(~chosen(lam))


@mistake("bias", "all-points")
def bias_over_all(lam, X, y, w):
    """The mean is over all the points. Only support vectors lie on the margin, so only they tell you b."""
    return np.mean(y - X @ w)


@mistake("bias", "one-support-vector")
def bias_of_first(lam, X, y, w):
    """b comes from a single support vector. With a solver's inexact λ and w their estimates differ, so
    take the mean of them all.
    """
    return (y - X @ w)[chosen(lam)][0]


@mistake("bias", "one-support-vector")
def bias_of_last(lam, X, y, w):
    return (y - X @ w)[chosen(lam)][-1]


@mistake("bias", "one-support-vector")
def bias_of_largest(lam, X, y, w):
    return (y - X @ w)[lam.argmax()]


@mistake("bias", "median-for-mean")
def bias_by_median(lam, X, y, w):
    """This is the median of the estimates. The exercise asks for their mean."""
    return np.median((y - X @ w)[chosen(lam)])


@mistake("bias", "sum-for-mean")
def bias_summed(lam, X, y, w):
    """The estimates are added up but not divided by the number of support vectors."""
    return np.sum((y - X @ w)[chosen(lam)])


@mistake("bias", "divided-by-all")
def bias_over_n(lam, X, y, w):
    """The sum over the support vectors is divided by the number of all points. Divide by the number of
    support vectors.
    """
    return np.sum((y - X @ w)[chosen(lam)]) / len(y)


@mistake("bias", "weighted-mean")
def bias_weighted(lam, X, y, w):
    """The estimates are weighted by their multipliers. Take the plain mean."""
    return np.average((y - X @ w)[chosen(lam)], weights=lam[chosen(lam)])


@mistake("bias", "weighted-mean")
def bias_weighted_over_all(lam, X, y, w):
    return lam @ (y - X @ w) / lam.sum()


@mistake("bias", "negated")
def bias_negated(lam, X, y, w):
    """The sign is reversed. Solve xᵢw + b = yᵢ for b."""
    return np.mean((X @ w - y)[chosen(lam)])


@mistake("bias", "plus-sign")
def bias_with_plus(lam, X, y, w):
    """xᵢw is added to the label. Solve xᵢw + b = yᵢ for b."""
    return np.mean((y + X @ w)[chosen(lam)])


@mistake("bias", "label-misplaced")
def bias_from_one(lam, X, y, w):
    """The label is missing or in the wrong place. On the margin xᵢw + b equals yᵢ, which is −1 for the
    negative class.
    """
    return np.mean((1 - X @ w)[chosen(lam)])


@mistake("bias", "label-misplaced")
def bias_from_height(lam, X, y, w):
    return np.mean((1 - y * (X @ w))[chosen(lam)])


@mistake("bias", "label-misplaced")
def bias_without_label(lam, X, y, w):
    return -np.mean((X @ w)[chosen(lam)])


@mistake("bias", "no-cut")
def bias_above_zero(lam, X, y, w):
    """A solver leaves tiny numbers in place of zeros, and these are being counted as support vectors. Keep
    only multipliers above 1e-3 times the largest.
    """
    return np.mean((y - X @ w)[lam > 0])


@mistake("bias", "absolute-cut")
def bias_above_3(lam, X, y, w):
    """The cut is a fixed number here, but it should be 1e-3 times the largest multiplier. Multipliers and
    their noise grow and shrink with the scale of the data.
    """
    return np.mean((y - X @ w)[lam > 1e-3])


@mistake("bias", "absolute-cut")
def bias_above_4(lam, X, y, w):
    return np.mean((y - X @ w)[lam > 1e-4])


@mistake("bias", "absolute-cut")
def bias_above_5(lam, X, y, w):
    return np.mean((y - X @ w)[lam > 1e-5])


@mistake("bias", "absolute-cut")
def bias_above_6(lam, X, y, w):
    return np.mean((y - X @ w)[lam > 1e-6])


@mistake("bias", "absolute-cut")
def bias_above_8(lam, X, y, w):
    return np.mean((y - X @ w)[lam > 1e-8])


@mistake("bias", "midpoint")
def bias_between_classes(lam, X, y, w):
    """This b is midway between the two classes. That agrees at the exact optimum, but the exercise asks
    for the mean over all support vectors.
    """
    scores = X @ w
    return -(scores[y > 0].min() + scores[y < 0].max()) / 2


@mistake("bias", "midpoint")
def bias_between_class_means(lam, X, y, w):
    gaps = y - X @ w
    return (gaps[chosen(lam) & (y > 0)].mean() + gaps[chosen(lam) & (y < 0)].mean()) / 2


@mistake("bias", "rounded")
def bias_rounded(lam, X, y, w):
    """The result is rounded. Return it at full precision, and round only when you print."""
    return round(np.mean((y - X @ w)[chosen(lam)]), 4)


@mistake("bias", "w-recomputed")
def bias_with_own_w(lam, X, y, w):
    """w is worked out again from the multipliers. Use the w that is passed in."""
    return boundary_from(lam, X, y)[1]


@mistake("fit_hard_margin", "no-half")
def fit_without_half(X, y):
    """w is half as long as it should be, as when the dual's ½ is left out. The nearest points then fall
    inside the margin.
    """
    return boundary_from(solve(2 * q_matrix(X, y), y), X, y)


@mistake("fit_hard_margin", "capped-multipliers")
def fit_capped_at_1(X, y):
    """This is the boundary that you get when the multipliers have an upper bound, which makes a soft
    margin. The hard margin has none.
    """
    return boundary_from(solve(q_matrix(X, y), y, high=1), X, y)


@mistake("fit_hard_margin", "capped-multipliers")
def fit_capped_at_10(X, y):
    return boundary_from(solve(q_matrix(X, y), y, high=10), X, y)


@mistake("fit_hard_margin", "capped-multipliers")
def fit_capped_at_100(X, y):
    return boundary_from(solve(q_matrix(X, y), y, high=100), X, y)


@mistake("fit_hard_margin", "unit-length")
def fit_normalised(X, y):
    """w is scaled to length 1. Keep the scale that the dual gives, at which the nearest points have y(xw +
    b) = 1.
    """
    w, b = best_boundary(X, y)
    return w / np.linalg.norm(w), b / np.linalg.norm(w)


@mistake("fit_hard_margin", "unit-length")
def fit_with_only_w_normalised(X, y):
    w, b = best_boundary(X, y)
    return w / np.linalg.norm(w), b


@mistake("fit_hard_margin", "unit-length")
def fit_normalised_before_bias(X, y):
    lam = solve(q_matrix(X, y), y)
    return boundary_from(lam / np.linalg.norm((lam * y) @ X), X, y)


@mistake("fit_hard_margin", "swapped")
def fit_b_first(X, y):
    """The two results are swapped. Return w first, then b."""
    w, b = best_boundary(X, y)
    return b, w


@mistake("fit_hard_margin", "negated")
def fit_negated(X, y):
    """The boundary is right, but the classes are on each other's sides. w points towards class +1."""
    w, b = best_boundary(X, y)
    return -w, -b


@mistake("fit_hard_margin", "bias-negated")
def fit_with_minus_b(X, y):
    """b has the wrong sign. The score in this course is xw + b, not xw − b."""
    w, b = best_boundary(X, y)
    return w, -b


@mistake("fit_hard_margin", "no-bias")
def fit_with_zero_b(X, y):
    """b is always 0, which forces the boundary through the origin. Work it out from the support vectors."""
    return best_boundary(X, y)[0], 0.0


@mistake("fit_hard_margin", "bias-over-all-points")
def fit_with_b_from_all(X, y):
    """b is the mean over all the points, not the support vectors alone. If you do select them, check that
    your cut removes the noise that the solver leaves.
    """
    w, _ = best_boundary(X, y)
    return w, np.mean(y - X @ w)


@mistake("fit_hard_margin", "wrong-bias")
def fit_with_summed_b(X, y):
    """w is right but b is not. b is the mean of yᵢ − xᵢw over the support vectors. If that is what you do,
    your solver may have stopped early and left other multipliers above the cut.
    """
    lam = solve(q_matrix(X, y), y)
    w = (lam * y) @ X
    return w, np.sum((y - X @ w)[chosen(lam)])


@mistake("fit_hard_margin", "no-labels")
def fit_with_unsigned_w(X, y):
    """w is Σλᵢxᵢ here, without the labels. Points of class −1 pull w the opposite way."""
    lam = solve(q_matrix(X, y), y)
    w = lam @ X
    return w, np.mean((y - X @ w)[chosen(lam)])


@mistake("fit_hard_margin", "zero-w")
def fit_with_constraint_at_zero(X, y):
    """w came back as 0. In the primal, that is the answer if the constraint says ≥ 0 in place of ≥ 1. In
    the dual, it means that every multiplier is 0.
    """
    outside = {"type": "ineq", "fun": lambda v: y * (X @ v[:-1] + v[-1])}
    v = minimize(lambda v: 0.5 * v[:-1] @ v[:-1], np.zeros(X.shape[1] + 1), constraints=outside).x
    return v[:-1], v[-1]


@mistake("fit_hard_margin", "rounded")
def fit_rounded(X, y):
    """The result is rounded. Return it at full precision, and round only when you print."""
    w, b = best_boundary(X, y)
    return w.round(), round(b)


@mistake("fit_hard_margin", "closest-pair")
def fit_between_closest_pair(X, y):
    """This boundary bisects the closest pair of opposite points. That is the widest margin only when those
    two are the only support vectors.
    """
    pairs = [(p, q) for p in X[y > 0] for q in X[y < 0]]
    return boundary_between(*min(pairs, key=lambda pair: np.linalg.norm(pair[0] - pair[1])))


@mistake("fit_hard_margin", "class-means")
def fit_between_means(X, y):
    """This boundary bisects the means of the classes. The widest margin depends on the nearest points
    alone.
    """
    return boundary_between(X[y > 0].mean(axis=0), X[y < 0].mean(axis=0))


@mistake("fit_hard_margin", "least-squares")
def fit_by_least_squares(X, y):
    """This is a least-squares fit, which pulls every score towards ±1. The hard margin lets scores go
    beyond ±1 for free.
    """
    v = np.linalg.lstsq(np.column_stack([X, np.ones(len(y))]), y)[0]
    return v[:-1], v[-1]


@mistake("fit_hard_margin", "stopped-early")
def fit_stopped_loosely(X, y):
    """w is near the best but not there, as when a solver stops early. Allow more iterations or tighten its
    tolerance, and do not round. If that changes nothing, check that it minimises exactly the lesson's
    objective.
    """
    return boundary_from(pair_steps(X, y, tolerance=0.1), X, y)


@mistake("support_vectors", "not-ascending")
def support_vectors_largest_first(lam):
    return [i for i in np.argsort(-lam) if lam[i] > 1e-3 * lam.max()]


@mistake("support_vectors", "not-ascending")
def support_vectors_smallest_first(lam):
    return [i for i in np.argsort(lam) if lam[i] > 1e-3 * lam.max()]


@mistake("support_vectors", "not-ascending")
def support_vectors_order_reversed(lam):
    return [i for i in np.argsort(lam)[::-1] if lam[i] > 1e-3 * lam.max()]


@mistake("fit_hard_margin", "bias-penalised")
def fit_with_bias_in_the_norm(X, y):
    """This makes b small along with w, as a column of ones in X would. Only w sets the margin, so b is free."""
    outside = {"type": "ineq", "fun": lambda v: y * (X @ v[:-1] + v[-1]) - 1}
    v = minimize(lambda v: 0.5 * v @ v, np.zeros(X.shape[1] + 1), constraints=outside).x
    return v[:-1], v[-1]


@mistake("weights", "integer-truncation")
def weights_stored_entry_by_entry(lam, X, y):
    w = np.zeros_like(X[0])
    for i, j in np.ndindex(X.shape):
        w[j] += lam[i] * y[i] * X[i, j]
    return w
