"""What learners get wrong in lesson 6. These wrong answers are model-written."""

import numpy as np
from scipy.optimize import minimize

from autograder.checks import mistake


def q_matrix(K, y):
    return np.outer(y, y) * K


def solve(Q, y, high, low=0, balance="eq", steps=200):
    lows, highs, _ = np.broadcast_arrays(low, high, y)
    result = minimize(
        lambda lam: 0.5 * lam @ Q @ lam - lam.sum(),
        np.zeros(len(y)),
        jac=lambda lam: Q @ lam - 1,
        method="SLSQP",
        bounds=list(zip(lows, highs, strict=True)),
        constraints={"type": balance, "fun": lambda lam: lam @ y, "jac": lambda lam: y * 1.0} if balance else (),
        options={"maxiter": steps, "ftol": 1e-9},
    )
    return result.x


def gaps(lam, K, y):
    return y - K @ (lam * y)


def above_noise(lam):
    return lam > 1e-3 * lam.max()


def free(lam, C):
    return above_noise(lam) & (lam < 0.999 * C)


@mistake("hinge_losses", "no-floor")
def hinge_without_floor(y, scores):
    """Points beyond the margin get a negative loss, as if they earned a reward. Their loss is 0."""
    return 1 - y * scores


@mistake("hinge_losses", "no-labels")
def hinge_without_labels(y, scores):
    """The labels are ignored, so every point is treated as positive. For class −1 a good score is a
    negative one.
    """
    return np.maximum(0, 1 - scores)


@mistake("hinge_losses", "plus-sign")
def hinge_with_plus(y, scores):
    """The sign of yᵢsᵢ is reversed, so the loss grows on the right side. It should grow on the wrong side."""
    return np.maximum(0, 1 + y * scores)


@mistake("hinge_losses", "no-margin")
def hinge_of_perceptron(y, scores):
    """The 1 is missing, so only the wrong side costs anything. A point on the right side but inside the
    margin has a loss too.
    """
    return np.maximum(0, -y * scores)


@mistake("hinge_losses", "only-misclassified")
def hinge_of_errors(y, scores):
    """Only misclassified points get a loss. A point on the right side but inside the margin has one too."""
    return np.where(y * scores < 0, 1 - y * scores, 0)


@mistake("hinge_losses", "only-misclassified")
def hinge_of_errors_and_ties(y, scores):
    return np.where(y * scores <= 0, 1 - y * scores, 0)


@mistake("hinge_losses", "reduced-to-one-number")
def hinge_averaged(y, scores):
    """The losses are combined into one number. Return one loss for each point."""
    return np.maximum(0, 1 - y * scores).mean()


@mistake("hinge_losses", "reduced-to-one-number")
def hinge_summed(y, scores):
    return np.maximum(0, 1 - y * scores).sum()


@mistake("hinge_losses", "max-over-points")
def hinge_largest(y, scores):
    """This is the largest value over all the points. `np.max` reduces an array, whereas `np.maximum`
    compares entry by entry.
    """
    return np.max(1 - y * scores, 0)


@mistake("hinge_losses", "max-over-points")
def hinge_largest_or_zero(y, scores):
    return max(0, np.max(1 - y * scores))


@mistake("hinge_losses", "squared-hinge")
def hinge_squared(y, scores):
    """The losses are squared. The hinge loss grows in a straight line."""
    return np.maximum(0, 1 - y * scores) ** 2


@mistake("hinge_losses", "min-for-max")
def hinge_with_minimum(y, scores):
    """This keeps the smaller of 0 and 1 − yᵢsᵢ. The loss is the larger."""
    return np.minimum(0, 1 - y * scores)


@mistake("hinge_losses", "reversed-difference")
def hinge_reversed(y, scores):
    """This measures how far yᵢsᵢ is above 1. The loss is how far it falls short of 1."""
    return np.maximum(0, y * scores - 1)


@mistake("hinge_losses", "absolute-value")
def hinge_absolute(y, scores):
    """An absolute value also charges points for being safely beyond the margin. Their loss is 0."""
    return np.abs(1 - y * scores)


@mistake("hinge_losses", "rounded")
def hinge_rounded(y, scores):
    """The result is rounded. Return it at full precision, and round only when you print."""
    return np.maximum(0, 1 - y * scores).round(4)


@mistake("hinge_losses", "capped-at-one")
def hinge_clipped(y, scores):
    """The loss stops at 1. It should keep growing as a point goes further onto the wrong side."""
    return np.clip(1 - y * scores, 0, 1)


@mistake("hinge_losses", "predictions-for-scores")
def hinge_of_signs(y, scores):
    """Only the sign of each score is used. The loss depends on its size as well."""
    return np.maximum(0, 1 - y * np.sign(scores))


@mistake("hinge_losses", "predictions-for-scores")
def hinge_of_predictions(y, scores):
    return np.maximum(0, 1 - y * np.where(scores >= 0, 1, -1))


@mistake("hinge_losses", "integer-truncation")
def hinge_in_type_of_labels(y, scores):
    """The fractions are lost, as when losses are stored in an integer array made like y. Use floats."""
    return np.maximum(0, 1 - y * scores).astype(y.dtype)


@mistake("solve_soft_dual", "no-half")
def soft_dual_without_half(K, y, C):
    """These multipliers maximise the dual with its ½ left out. Check the factor before the double sum, in
    the objective and in any gradient.
    """
    return solve(2 * q_matrix(K, y), y, C)


@mistake("solve_soft_dual", "half-twice")
def soft_dual_with_quarter(K, y, C):
    """These multipliers maximise a dual with ¼ before the double sum, so the ½ is applied twice. Check the
    objective and any gradient.
    """
    return solve(q_matrix(K, y) / 2, y, C)


@mistake("solve_soft_dual", "no-labels")
def soft_dual_without_labels(K, y, C):
    """These multipliers maximise a dual with no labels in its double sum. Each Kᵢⱼ is multiplied by yᵢyⱼ."""
    return solve(K, y, C)


@mistake("solve_soft_dual", "kernel-as-points")
def soft_dual_of_squared_kernel(K, y, C):
    """K is treated as if it held points, and multiplied by its transpose. It already holds the inner
    products.
    """
    return solve(q_matrix(K @ K.T, y), y, C)


@mistake("solve_soft_dual", "one-cost-for-all")
def soft_dual_with_first_cost(K, y, C):
    """One upper bound is used for all the points. C holds a cost for each point, and λᵢ is bounded by its
    own Cᵢ.
    """
    return solve(q_matrix(K, y), y, C[0])


@mistake("solve_soft_dual", "one-cost-for-all")
def soft_dual_with_largest_cost(K, y, C):
    return solve(q_matrix(K, y), y, C.max())


@mistake("solve_soft_dual", "one-cost-for-all")
def soft_dual_with_smallest_cost(K, y, C):
    return solve(q_matrix(K, y), y, C.min())


@mistake("solve_soft_dual", "one-cost-for-all")
def soft_dual_with_mean_cost(K, y, C):
    return solve(q_matrix(K, y), y, C.mean())


@mistake("solve_soft_dual", "fixed-cap")
def soft_dual_capped_at_1(K, y, C):
    """The multipliers stop at a fixed number. Their only upper bounds are the costs in C."""
    return solve(q_matrix(K, y), y, 1)


@mistake("solve_soft_dual", "fixed-cap")
def soft_dual_capped_at_10(K, y, C):
    return solve(q_matrix(K, y), y, 10)


@mistake("solve_soft_dual", "fixed-cap")
def soft_dual_capped_at_10_or_cost(K, y, C):
    return solve(q_matrix(K, y), y, np.minimum(C, 10))


@mistake("solve_soft_dual", "fixed-cap")
def soft_dual_capped_at_100(K, y, C):
    return solve(q_matrix(K, y), y, 100)


@mistake("solve_soft_dual", "cost-divided")
def soft_dual_with_shared_cost(K, y, C):
    """The upper bounds are a fraction of the costs, such as Cᵢ/n or Cᵢ/2. The bound is Cᵢ itself."""
    return solve(q_matrix(K, y), y, C / len(y))


@mistake("solve_soft_dual", "cost-divided")
def soft_dual_with_half_cost(K, y, C):
    return solve(q_matrix(K, y), y, C / 2)


@mistake("solve_soft_dual", "integer-truncation")
def soft_dual_in_integers(K, y, C):
    """The multipliers are whole numbers, as when they are kept in an integer array made like y, or
    rounded. Use floats.
    """
    return solve(q_matrix(K, y), y, C).astype(int)


@mistake("solve_soft_dual", "rounded")
def soft_dual_rounded(K, y, C):
    """The result is rounded. Return it at full precision, and round only when you print."""
    return solve(q_matrix(K, y), y, C).round(1)


@mistake("solve_soft_dual", "added-ridge")
def soft_dual_with_ridge(K, y, C):
    """A number has been added to the diagonal of K, and it is large enough to change the answer. The dual
    needs no such term.
    """
    return solve(q_matrix(K, y) + 0.1 * np.eye(len(y)), y, C)


@mistake("solve_soft_dual", "no-upper-bound")
def soft_dual_without_costs(K, y, C):
    """Nothing keeps the multipliers below their costs. Give each λᵢ the upper bound Cᵢ, which is what
    makes the margin soft.
    """
    return solve(q_matrix(K, y), y, np.inf, steps=40)


@mistake("solve_soft_dual", "no-lower-bound")
def soft_dual_without_floor(K, y, C):
    """Some multipliers are negative, so nothing holds them at 0. Give every multiplier a lower bound of 0."""
    return solve(q_matrix(K, y), y, C, low=-C)


@mistake("solve_soft_dual", "wrong-bounds")
def soft_dual_with_double_costs(K, y, C):
    """Your multipliers reach their dual value by leaving the range from 0 to Cᵢ. Check that the solver is
    given exactly those bounds, one pair for each point.
    """
    return solve(q_matrix(K, y), y, 2 * C)


@mistake("solve_soft_dual", "no-balance-constraint")
def soft_dual_without_balance(K, y, C):
    """Your multipliers reach their dual value by breaking Σλᵢyᵢ = 0. The solver must be given that
    constraint, as an equality, and no later step may undo it.
    """
    return solve(q_matrix(K, y), y, C, balance=None)


@mistake("solve_soft_dual", "no-balance-constraint")
def soft_dual_with_inequality(K, y, C):
    return solve(q_matrix(K, y), y, C, balance="ineq")


@mistake("solve_soft_dual", "all-zero")
def soft_dual_minimised(K, y, C):
    """Every multiplier came back as 0. A minimiser stays there if it is handed the dual itself in place of
    its negative. Zero is also all that is left if the constraint is Σλᵢ = 0, without the labels.
    """
    Q = q_matrix(K, y)
    balance = {"type": "eq", "fun": lambda lam: lam @ y}
    bounds = [(0, cost) for cost in C]
    return minimize(lambda lam: lam.sum() - 0.5 * lam @ Q @ lam, np.zeros(len(y)), bounds=bounds, constraints=balance).x


@mistake("solve_soft_dual", "wrong-sign")
def soft_dual_with_plus(K, y, C):
    """These multipliers maximise Σλᵢ plus half the double sum. The double sum should be subtracted."""
    return solve(-q_matrix(K, y), y, C)


@mistake("solve_soft_dual", "signed-multipliers")
def soft_dual_times_labels(K, y, C):
    """These are the products λᵢyᵢ. Return the multipliers themselves, which are never negative."""
    return solve(q_matrix(K, y), y, C) * y


@mistake("solve_soft_dual", "negated")
def soft_dual_negated(K, y, C):
    """These are minus the multipliers. Negating the objective changes its value, but not where its best
    point is.
    """
    return -solve(q_matrix(K, y), y, C)


@mistake("solve_soft_dual", "stopped-early")
def soft_dual_after_three_steps(K, y, C):
    """Your multipliers are allowed but have not reached the top, as when a solver stops early. Allow more
    iterations or tighten its tolerance (`ftol` for SLSQP, `gtol` for trust-constr, more passes for SMO).
    If that changes nothing, compare your objective, gradient and bounds with the formula.
    """
    return solve(q_matrix(K, y), y, C, steps=3)


@mistake("soft_bias", "bounded-included")
def soft_bias_over_supports(lam, K, y, C):
    """Points whose multiplier has reached its cost are included. They may lie inside the margin or beyond
    it, so they do not tell you b.
    """
    return gaps(lam, K, y)[above_noise(lam)].mean()


@mistake("soft_bias", "bounded-included")
def soft_bias_over_positive(lam, K, y, C):
    return gaps(lam, K, y)[lam > 0].mean()


@mistake("soft_bias", "all-points")
def soft_bias_over_all(lam, K, y, C):
    """The mean is over all the points. Only the free support vectors are known to lie on the margin."""
    return gaps(lam, K, y).mean()


@mistake("soft_bias", "exact-bounds")
def soft_bias_below_exact_cost(lam, K, y, C):
    """A multiplier is compared with exactly 0 or exactly Cᵢ, but a solver stops just short of its bounds.
    Use both cuts: 1e-3 times the largest multiplier, and 0.999·Cᵢ.
    """
    return gaps(lam, K, y)[above_noise(lam) & (lam < C)].mean()


@mistake("soft_bias", "exact-bounds")
def soft_bias_between_exact_bounds(lam, K, y, C):
    return gaps(lam, K, y)[(lam > 0) & (lam < C)].mean()


@mistake("soft_bias", "exact-bounds")
def soft_bias_above_exact_zero(lam, K, y, C):
    return gaps(lam, K, y)[(lam > 0) & (lam < 0.999 * C)].mean()


@mistake("soft_bias", "no-lower-cut")
def soft_bias_below_cost(lam, K, y, C):
    """Points whose multiplier is 0 are included. They may lie far outside the margin, so they do not tell
    you b.
    """
    return gaps(lam, K, y)[lam < 0.999 * C].mean()


@mistake("soft_bias", "absolute-cut")
def soft_bias_above_3(lam, K, y, C):
    """The lower cut is a fixed number here, but it should be 1e-3 times the largest multiplier.
    Multipliers and their noise grow and shrink with the scale of the data.
    """
    return gaps(lam, K, y)[(lam > 1e-3) & (lam < 0.999 * C)].mean()


@mistake("soft_bias", "absolute-cut")
def soft_bias_above_4(lam, K, y, C):
    return gaps(lam, K, y)[(lam > 1e-4) & (lam < 0.999 * C)].mean()


@mistake("soft_bias", "absolute-cut")
def soft_bias_above_5(lam, K, y, C):
    return gaps(lam, K, y)[(lam > 1e-5) & (lam < 0.999 * C)].mean()


@mistake("soft_bias", "absolute-cut")
def soft_bias_above_6(lam, K, y, C):
    return gaps(lam, K, y)[(lam > 1e-6) & (lam < 0.999 * C)].mean()


@mistake("soft_bias", "absolute-cut")
def soft_bias_above_8(lam, K, y, C):
    return gaps(lam, K, y)[(lam > 1e-8) & (lam < 0.999 * C)].mean()


@mistake("soft_bias", "absolute-cut")
def soft_bias_within_5(lam, K, y, C):
    return gaps(lam, K, y)[(lam > 1e-5) & (lam < C - 1e-5)].mean()


@mistake("soft_bias", "absolute-cut")
def soft_bias_within_6(lam, K, y, C):
    return gaps(lam, K, y)[(lam > 1e-6) & (lam < C - 1e-6)].mean()


@mistake("soft_bias", "absolute-cut")
def soft_bias_within_8(lam, K, y, C):
    return gaps(lam, K, y)[(lam > 1e-8) & (lam < C - 1e-8)].mean()


@mistake("soft_bias", "lower-cut-from-cost")
def soft_bias_above_share_of_cost(lam, K, y, C):
    """The lower cut follows the cost. It should follow the largest multiplier, which may be far below any
    cost.
    """
    return gaps(lam, K, y)[(lam > 1e-3 * C) & (lam < 0.999 * C)].mean()


@mistake("soft_bias", "upper-cut-from-largest")
def soft_bias_below_largest(lam, K, y, C):
    """The upper cut follows the largest multiplier. It should follow each point's own cost."""
    return gaps(lam, K, y)[free(lam, lam.max())].mean()


@mistake("soft_bias", "one-cost-for-all")
def soft_bias_with_first_cost(lam, K, y, C):
    """One cost is used for all the points. Compare each λᵢ with its own Cᵢ."""
    return gaps(lam, K, y)[free(lam, C[0])].mean()


@mistake("soft_bias", "one-cost-for-all")
def soft_bias_with_largest_cost(lam, K, y, C):
    return gaps(lam, K, y)[free(lam, C.max())].mean()


@mistake("soft_bias", "one-cost-for-all")
def soft_bias_with_smallest_cost(lam, K, y, C):
    return gaps(lam, K, y)[free(lam, C.min())].mean()


@mistake("soft_bias", "inner-sum-restricted")
def soft_bias_among_free(lam, K, y, C):
    """The inner sum leaves some points out. Only the mean is restricted to the free points; each score
    sums over every training point.
    """
    return gaps(lam * free(lam, C), K, y)[free(lam, C)].mean()


@mistake("soft_bias", "inner-sum-restricted")
def soft_bias_among_supports(lam, K, y, C):
    return gaps(lam * above_noise(lam), K, y)[free(lam, C)].mean()


@mistake("soft_bias", "no-labels")
def soft_bias_without_labels(lam, K, y, C):
    """The labels yⱼ are missing from the inner sum."""
    return (y - K @ lam)[free(lam, C)].mean()


@mistake("soft_bias", "wrong-label")
def soft_bias_with_outer_label(lam, K, y, C):
    """The inner sum uses yᵢ, the label of the point being scored. Each term needs yⱼ, the label that goes
    with λⱼ.
    """
    return (y - y * (K @ lam))[free(lam, C)].mean()


@mistake("soft_bias", "negated")
def soft_bias_negated(lam, K, y, C):
    """The sign is reversed. b is the label minus the score, not the score minus the label."""
    return -gaps(lam, K, y)[free(lam, C)].mean()


@mistake("soft_bias", "one-support-vector")
def soft_bias_of_first(lam, K, y, C):
    """b comes from a single point. With a solver's inexact λ the estimates differ, so take the mean over
    all the free points.
    """
    return gaps(lam, K, y)[free(lam, C)][0]


@mistake("soft_bias", "one-support-vector")
def soft_bias_of_last(lam, K, y, C):
    return gaps(lam, K, y)[free(lam, C)][-1]


@mistake("soft_bias", "median-for-mean")
def soft_bias_by_median(lam, K, y, C):
    """This is the median of the estimates. The exercise asks for their mean."""
    return np.median(gaps(lam, K, y)[free(lam, C)])


@mistake("soft_bias", "rounded")
def soft_bias_rounded(lam, K, y, C):
    """The result is rounded. Return it at full precision, and round only when you print."""
    return round(gaps(lam, K, y)[free(lam, C)].mean(), 4)


@mistake("soft_bias", "sum-for-mean")
def soft_bias_summed(lam, K, y, C):
    """The estimates are added up but not divided by the number of free points."""
    return gaps(lam, K, y)[free(lam, C)].sum()


@mistake("soft_bias", "divided-by-all")
def soft_bias_over_n(lam, K, y, C):
    """The sum over the free points is divided by the number of all points. Divide by the number of free
    points.
    """
    return gaps(lam, K, y)[free(lam, C)].sum() / len(y)


@mistake("kernel_decision", "no-bias")
def decision_without_bias(K_new, lam, y, b):
    """b is missing. Add it to every score."""
    return K_new @ (lam * y)


@mistake("kernel_decision", "bias-subtracted")
def decision_minus_bias(K_new, lam, y, b):
    """b is subtracted. In this course it is added."""
    return K_new @ (lam * y) - b


@mistake("kernel_decision", "bias-inside-sum")
def decision_with_bias_in_sum(K_new, lam, y, b):
    """b is inside the sum, so it is counted for every training point. Add it once, after summing."""
    return (K_new * lam * y + b).sum(axis=1)


@mistake("kernel_decision", "bias-inside-sum")
def decision_with_bias_in_kernel(K_new, lam, y, b):
    return (K_new + b) @ (lam * y)


@mistake("kernel_decision", "no-labels")
def decision_without_labels(K_new, lam, y, b):
    """The labels are missing. A training point of class −1 pulls the score down."""
    return K_new @ lam + b


@mistake("kernel_decision", "no-multipliers")
def decision_without_multipliers(K_new, lam, y, b):
    """Every training point counts equally here. Each should be weighted by its multiplier."""
    return K_new @ y + b


@mistake("kernel_decision", "labels-for-scores")
def decision_as_sign(K_new, lam, y, b):
    """These are predicted labels. Return the scores themselves, before taking any sign."""
    return np.sign(K_new @ (lam * y) + b)


@mistake("kernel_decision", "labels-for-scores")
def decision_as_prediction(K_new, lam, y, b):
    return np.where(K_new @ (lam * y) + b >= 0, 1, -1)


@mistake("kernel_decision", "transposed-kernel")
def decision_transposed(K_new, lam, y, b):
    """K_new is used the wrong way round. Its rows are the new points and its columns the training points."""
    return (lam * y) @ K_new + b


@mistake("kernel_decision", "wrong-axis")
def decision_down_columns(K_new, lam, y, b):
    """The sum runs over the new points. It should run over the training points, which are the columns."""
    return (K_new * lam * y).sum(axis=0) + b


@mistake("kernel_decision", "no-axis")
def decision_as_one_number(K_new, lam, y, b):
    """Everything is summed into one number. Keep one score for each row of K_new."""
    return np.sum(K_new * lam * y) + b


@mistake("kernel_decision", "rounded")
def decision_rounded(K_new, lam, y, b):
    """The result is rounded. Return it at full precision, and round only when you print."""
    return (K_new @ (lam * y) + b).round(4)


@mistake("kernel_decision", "mean-for-sum")
def decision_averaged(K_new, lam, y, b):
    """This averages over the training points. The score is their plain sum, plus b."""
    return (K_new * lam * y).mean(axis=1) + b


@mistake("kernel_decision", "small-multipliers-dropped")
def decision_above_cut(K_new, lam, y, b):
    """Small multipliers are left out of the sum. The sum is over every point: a small multiplier can meet
    large values, and the cut is only for choosing the points that give b.
    """
    return K_new @ (lam * y * above_noise(lam)) + b


@mistake("kernel_decision", "small-multipliers-dropped")
def decision_above_constant(K_new, lam, y, b):
    return K_new @ (lam * y * (lam > 1e-5)) + b


@mistake("hinge_losses", "integer-truncation")
def hinge_by_vectorize(y, scores):
    return np.vectorize(lambda label, score: max(0, 1 - label * score))(y, scores)
