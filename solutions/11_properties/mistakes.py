"""What learners get wrong in lesson 11. These wrong answers are model-written."""

import numpy as np
from hypothesis import strategies as st

from autograder.checks import Recipe, Slip, Step, mistake

FEASIBLE = Recipe(
    "is_feasible",
    Step("scores", lambda X, w, b: X @ w + b),
    Slip("no-bias", lambda X, w: X @ w).says("b is missing from the scores."),
    Slip("bias-subtracted", lambda X, w, b: X @ w - b).says(
        "b is subtracted from the scores. In this course it is added."
    ),
    Step("heights", lambda scores, y: y * scores),
    Slip("no-labels", lambda scores: scores).says("The scores are not multiplied by the labels."),
    Slip("absolute-scores", lambda scores: abs(scores)).says(
        "The absolute value of the score is used, so a point far on the wrong side passes. Multiply by the label."
    ),
    Slip("distances", lambda scores, y, w: y * scores / np.linalg.norm(w)).says(
        "The scores are divided by ‖w‖. The constraint is on y·f itself, not on the distance."
    ),
    Step("limit", lambda tol: 1 - tol),
    Slip("no-tolerance", lambda: 1).says("`tol` is not used. The limit is 1 − tol."),
    Slip("tolerance-added", lambda tol: 1 + tol).says(
        "The tolerance is added, which makes the test stricter. Subtract it."
    ),
    Slip("limit-of-zero", lambda tol: -tol).says(
        "The limit is near 0, which only tests the side. It should be 1 − tol."
    ),
    Step("passes", lambda heights, limit: heights >= limit),
    Slip("strict", lambda heights, limit: heights > limit).says("A point at exactly the limit is rejected. Use ≥."),
    Slip("reversed", lambda heights, limit: heights <= limit).says("The comparison is the wrong way round."),
    Step("result", lambda passes: passes.all()),
    Slip("any-point", lambda passes: passes.any()).says("One point that passes is taken to be enough. All must pass."),
    Slip("one-point-decides", lambda passes: passes[0], lambda passes: passes[-1]).says(
        "A single point decides, as when `return` stands inside the loop. Look at all of them first."
    ),
    # A result is one bit, so many slips together could imitate anything.
    most_slips=2,
)

GAP = Recipe(
    "duality_gap",
    Step("v", lambda lam, X, y: lam * y @ X),
    Slip("w-in-the-dual", lambda w: w).says("The dual value uses the given w. It needs v, built from the multipliers."),
    Slip("no-labels", lambda lam, X: lam @ X).says("The labels are missing from v = Σλᵢyᵢxᵢ."),
    Step("primal", lambda w: w @ w / 2),
    Slip("w-rebuilt", lambda v: v @ v / 2).says(
        "The first term uses a w rebuilt from the multipliers. Use the given one."
    ),
    Slip("primal-without-half", lambda w: w @ w).says("The ½ before w·w is missing."),
    Slip("norm-not-squared", lambda w: np.linalg.norm(w) / 2).says("The length of w is used in place of w·w."),
    Step("dual", lambda lam, v: lam.sum() - v @ v / 2),
    Slip("dual-without-half", lambda lam, v: lam.sum() - v @ v).says("In the dual value, the ½ is missing."),
    Slip("no-brackets", lambda lam, v: lam.sum() + v @ v / 2).says(
        "½v·v has the wrong sign. The whole dual value is subtracted, so its minus becomes a plus."
    ),
    Slip("sum-only", lambda lam: lam.sum()).says("The dual value lacks its second term, −½v·v."),
    Step("gap", lambda primal, dual: primal - dual),
    Slip("reversed", lambda primal, dual: dual - primal).says(
        "This is the dual value minus the primal, not the reverse."
    ),
    Slip("dual-added", lambda primal, dual: primal + dual).says("The dual value is added. It should be subtracted."),
    Step("result", lambda gap: gap),
    Slip("never-negative", lambda gap: abs(gap), lambda gap: max(gap, 0)).says(
        "A negative gap is hidden. Keep its sign: it shows that one side is not feasible."
    ),
    Slip("relative-gap", lambda gap, w: gap / (w @ w / 2)).says(
        "The gap is divided by ½w·w. Return the difference itself."
    ),
    most_slips=3,
)


@mistake("duality_gap", "rounded")
def gap_rounded(lam, X, y, w):
    """The result is rounded. Return it as it is."""
    return round(w @ w / 2 - lam.sum() + np.sum((lam * y @ X) ** 2) / 2, 4)


def gap_of(lam, X, y, w):
    return w @ w / 2 - lam.sum() + np.sum((lam * y @ X) ** 2) / 2


# A result is one bit, and many tests have the same effect. So each explanation says what gets through.
OPTIMAL = Recipe(
    "is_optimal",
    Step("tol", lambda: 0.02),
    Slip("too-strict", lambda size: size, size=[1e-8, 1e-4, 1e-3, 3e-3]).says(
        "A solver's small errors are rejected. Each test must allow at least 0.5%."
    ),
    Slip("too-lenient", lambda size: size, size=[0.1, 0.3]).says(
        "Clear failures are let through. No test may allow more than 5%."
    ),
    Step("heights", lambda X, y, w, b: y * (X @ w + b)),
    Step("street", lambda heights, tol: heights.min() >= 1 - tol),
    Slip(
        "street-untested",
        lambda: True,
        lambda heights, lam, tol: bool((abs(heights - 1)[lam > 1e-3 * lam.max()] <= tol).all()),
    ).says("A point in the street, or on the wrong side, is let through. Test that every y·f is at least 1."),
    Slip("sides-only", lambda heights: heights.min() > 0).says(
        "A point in the street is let through if it is on its own side. The constraint is y·f ≥ 1, not y·f > 0."
    ),
    Step("signs", lambda lam, tol: -lam.min() <= tol * abs(lam).max()),
    Slip("signs-untested", lambda: True).says(
        "A negative multiplier is let through. Without λ ≥ 0, the dual value is no floor."
    ),
    Slip("signs-exact", lambda lam: lam.min() >= 0).says(
        "A multiplier such as −1e-12 is rejected. That is a solver's noise, so this test needs a tolerance too."
    ),
    Step("balance", lambda lam, y, tol: abs(lam @ y) <= tol * abs(lam).sum()),
    Slip("balance-untested", lambda: True).says(
        "Multipliers with Σλᵢyᵢ far from 0 are let through. Without the balance, the dual value is no floor."
    ),
    Slip("balance-one-sided", lambda lam, y, tol: lam @ y <= tol * abs(lam).sum()).says(
        "A negative Σλᵢyᵢ is let through. Test its absolute value."
    ),
    Step("no_gap", lambda lam, X, y, w, tol: abs(gap_of(lam, X, y, w)) <= tol * (w @ w) / 2),
    Slip("gap-untested", lambda: True).says(
        "Any feasible pair is let through, however large its gap. Nothing tests that the street is the widest."
    ),
    Slip(
        "slackness-untested", lambda lam, X, y, w, tol: np.linalg.norm(w - lam * y @ X) <= tol * np.linalg.norm(w)
    ).says(
        "A price on a point that is not on the edge of the street is let through. Test the gap, or that each "
        "λᵢ(yᵢf(xᵢ) − 1) is near 0."
    ),
    Slip(
        "w-untested",
        lambda lam, heights, tol: abs(lam * (heights - 1)).sum() <= tol * abs(lam).sum(),
        lambda lam, w, tol: abs(lam.sum() - w @ w) <= tol * (w @ w),
        lambda lam, X, y, w, tol: abs(gap_of(lam, X, y, lam * y @ X)) <= tol * (w @ w) / 2,
    ).says(
        "A w that does not belong to the multipliers is let through. Test the gap, with w as it is given, or that "
        "w is near Σλᵢyᵢxᵢ."
    ),
    Step("result", lambda street, signs, balance, no_gap: bool(street and signs and balance and no_gap)),
    most_slips=2,
)


@mistake("is_optimal", "fixed-tolerance")
def optimal_within_a_fixed_amount(lam, X, y, w, b):
    """The verdict changes with the units of X, as it does when a tolerance is a fixed amount. Multiply each by
    the last column of the table.
    """
    errors = [1 - (y * (X @ w + b)).min(), -lam.min(), abs(lam @ y), abs(gap_of(lam, X, y, w))]
    return max(errors) <= 0.02


def cut_clouds(features=(1, 4), idle=0, units=(1, 0.25), gap=0, mirrored=False, balanced=False, stray=False):
    """Points on a grid, labelled by their side of a plane and then moved `gap` away from it."""

    def build(seed):
        rng = np.random.default_rng(seed)
        d, half = rng.integers(*features, endpoint=True), rng.integers(1, 5)
        y = np.repeat([1, -1], [half, half if balanced or mirrored else rng.integers(1, 5)])
        X = rng.integers(-3, 4, (len(y), d))
        X[:, -1] = y * (abs(X[:, -1]) + 1 + gap)
        if mirrored:
            X[half:] = -X[:half]
        else:
            X += rng.integers(-3, 4, d)
        X = np.pad(X, [(0, 0), (0, idle)]) * units[rng.integers(len(units))]
        return X, rng.permutation(y) if stray else y

    return st.integers(0, 10**6).map(build)


STRATEGY = Recipe(
    "separable_problems",
    Step("stray", lambda: False),
    Slip("not-separable", lambda: True).says(
        "Some examples cannot be separated. Let one hyperplane decide every label, and move no point across it."
    ),
    Step("layout", lambda: {}),
    Slip("always-centred", lambda: {"mirrored": True}).says(
        "In every example the best boundary passes through the origin, or nearly. Move the points away from it."
    ),
    Slip("always-balanced", lambda: {"balanced": True}).says(
        "In every example the classes have the same size, so the median score lies midway between them."
    ),
    Step("gap", lambda: 0),
    Slip("wide-margins", lambda: 4).says(
        "Every margin is so wide that a cap of 1 on the multipliers hardly matters. Draw some of about 0.1 to 0.2."
    ),
    Step("units", lambda: (1, 0.25)),
    Slip("no-integers", lambda: (1.0, 0.25)).says(
        "X is always an array of floats, even where its values are whole. Let some examples keep an integer type."
    ),
    Step("columns", lambda: {}),
    Slip("two-features-at-most", lambda: {"features": (2, 2)}).says(
        "No example has more than two features. Draw the number of features too, from 1 to 4."
    ),
    Slip("idle-features", lambda: {"features": (1, 2), "idle": 2}).says(
        "The third and fourth features never matter. Let the hyperplane point in any direction."
    ),
    Step(
        "result",
        lambda stray, layout, gap, units, columns: cut_clouds(stray=stray, gap=gap, units=units, **layout, **columns),
    ),
    # The symptoms in checks.py find any number of these together.
    most_slips=1,
)
