"""Checks for lesson 3: the hard-margin dual, and the way back from its multipliers to w and b."""

from typing import Any

import numpy as np

from autograder.checks import (
    Array,
    Criterion,
    Exercise,
    Indices,
    Number,
    Parts,
    leaves_arguments_unchanged,
)
from autograder.checks.strategies import generators
from lessonkit import duals
from lessonkit.slips import is_rounded, is_whole

Case = dict[str, np.ndarray]
Boundary = tuple[np.ndarray, float]

# Honest solvers miss w and y·f(x) by under 1e-2 on these problems; leaving out the ½ misses them by 0.5.
SOLVER_TOLERANCE = 2e-2
# A w that is further than this share from the best is not put down to an early stop.
NEAR_MISS = 0.25
# Narrow margins mean multipliers of 4 or more. What an interior-point solver leaves in place of a zero
# does not grow with them, so it stays below the support-vector cut even after an early stop.
MARGINS = (0.15, 0.25)
# In margins from the boundary. Points that are not support vectors keep clear, for the same reason.
BYSTANDER_DEPTHS = (2.5, 5.0)
# In margins from the boundary to the origin. Far enough for b to matter, near enough for good conditioning.
OFFSETS = (2.5, 4.0)


def case(**arguments: Any) -> Case:
    return {name: np.array(value) for name, value in arguments.items()}


def labels(rng: np.random.Generator, n: int) -> np.ndarray:
    return rng.permutation(np.r_[1, -1, rng.choice([1, -1], n - 2)])


def corners(rng: np.random.Generator, count: int) -> np.ndarray:
    """A regular simplex with the origin well inside it, so that each corner gets a sizeable multiplier."""
    simplex = np.linalg.svd(np.eye(count) - 1 / count)[0][:, : count - 1] * rng.uniform(2, 3)
    return simplex - np.average(simplex, axis=0, weights=rng.uniform(1, 2, count))


def separable(rng: np.random.Generator, d: int, bystanders: int) -> Case:
    """A well-conditioned problem. It is laid out around x₀ = 0, then moved, turned and shrunk."""
    supports = int(rng.integers(2, d + 1, endpoint=True))
    positives = int(rng.integers(1, supports))
    y = np.r_[[1] * positives, [-1] * (supports - positives), rng.choice([1, -1], bystanders)]
    X = np.vstack([np.zeros((supports, d)), rng.uniform(-3, 3, (bystanders, d))])
    X[:, 0] = y * np.r_[np.ones(supports), rng.uniform(*BYSTANDER_DEPTHS, bystanders)]
    X[:positives, 1:positives] = corners(rng, positives)
    X[positives:supports, positives : supports - 1] = corners(rng, supports - positives)
    X += np.r_[rng.choice([1, -1]) * rng.uniform(*OFFSETS), rng.uniform(-2, 2, d - 1)]
    X = X @ np.linalg.qr(rng.normal(size=(d, d)))[0] * rng.uniform(*MARGINS)
    order = rng.permutation(len(y))
    return {"X": X[order].round(2), "y": y[order]}


def any_separable(rng: np.random.Generator) -> Case:
    """Few bystanders, because SMO with random pairs stalls by bad luck when most partners are useless."""
    problem = separable(rng, d=int(rng.integers(1, 5)), bystanders=int(rng.integers(1, 3)))
    # A repeated point would make SMO divide by zero, and the exercise does not ask for that guard.
    return problem if len(np.unique(problem["X"], axis=0)) == len(problem["X"]) else any_separable(rng)


def noisy_multipliers(rng: np.random.Generator, y: np.ndarray) -> np.ndarray:
    """As a solver leaves them. Each is a factor of 10 clear of the cut, and both classes have a real one."""
    largest = rng.choice([0.01, 0.5, 4.0, 200.0])
    noise = rng.choice([0, 0, 1e-14, -1e-14, 3e-5 * largest, 8e-5 * largest], len(y))
    real = rng.random(len(y)) < 0.4
    lam = np.where(real, largest * rng.integers(2, 100, len(y)) / 100, noise)
    lam[rng.choice(np.flatnonzero(y == y[0]))] = largest * rng.integers(2, 100) / 100
    lam[rng.choice(np.flatnonzero(y != y[0]))] = largest
    return lam


def weighted_points(rng: np.random.Generator) -> Case:
    n, d = int(rng.integers(2, 13)), int(rng.integers(1, 6))
    lam = rng.uniform(0, 3, n).round(3) * (rng.random(n) < 0.8)
    return {"lam": lam, "X": rng.uniform(-5, 5, (n, d)).round(2), "y": labels(rng, n)}


def rough_solution(rng: np.random.Generator) -> Case:
    """λ and w are not the optimum, where every support vector would give the same b and hide the mean."""
    points = weighted_points(rng)
    d = points["X"].shape[1]
    w = np.round(rng.uniform(0.1, 2, d), 3) * rng.choice([1, -1], d)
    return points | {"lam": noisy_multipliers(rng, points["y"]), "w": w}


def has_integer_points(X: np.ndarray) -> bool:
    return X.dtype.kind == "i"


def q_matrix(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return duals.signed(X @ X.T, y)


def all_outside(heights: np.ndarray) -> bool | str:
    """`heights` holds each yᵢ(xᵢw + b)."""
    i = heights.argmin()
    return bool(heights[i] >= 1 - SOLVER_TOLERANCE) or f"For row {i}, y(xw + b) is {heights[i]:.4g}."


def w_error(w: np.ndarray, best: np.ndarray) -> float:
    return float(np.linalg.norm(w - best) / np.linalg.norm(best))


def heights_at_best_b(got: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """b is taken midway between the classes, so that the multipliers alone are judged."""
    scores = X @ X.T @ (got * y)
    return y * (scores - (scores[y > 0].min() + scores[y < 0].max()) / 2)


def slackness_holds(got: np.ndarray, X: np.ndarray, y: np.ndarray) -> bool | str:
    heights = heights_at_best_b(got, X, y)
    products = abs(got * (heights - 1))
    i = products.argmax()
    return bool(products.sum() <= SOLVER_TOLERANCE * abs(got).sum()) or (
        f"Row {i} has λ = {got[i]:.4g}, yet its y(xw + b) is {heights[i]:.4g} and not 1."
    )


def dual_is_optimal(got: np.ndarray, expected: np.ndarray, X: np.ndarray, y: np.ndarray) -> bool | str:
    verdict = duals.is_optimal(got, expected, q_matrix(X, y))
    if verdict is not True:
        return verdict
    error = w_error(got * y @ X, expected * y @ X)
    return error <= SOLVER_TOLERANCE or f"Your multipliers give a w that is {error:.0%} away from the best."


def capped(got: np.ndarray, expected: np.ndarray, X: np.ndarray, y: np.ndarray) -> bool:
    """The cap must be a round number, or a solver that is merely slow would be accused."""
    cap = float(f"{got.max():.0e}")
    return bool(
        0 < cap < expected.max() and abs(got.max() / cap - 1) < duals.CUT and duals.solves(got, q_matrix(X, y), y, cap)
    )


def separates(got: Boundary, X: np.ndarray, y: np.ndarray) -> bool | str:
    heights = y * (X @ got[0] + got[1])
    i = heights.argmin()
    return bool(heights[i] > 0) or f"For row {i}, y(xw + b) is {heights[i]:.4g}."


def touches_both_classes(got: Boundary, X: np.ndarray, y: np.ndarray) -> bool | str:
    heights = y * (X @ got[0] + got[1])
    nearest = heights[y > 0].min(), heights[y < 0].min()
    return all(abs(height - 1) <= SOLVER_TOLERANCE for height in nearest) or (
        f"The smallest y(xw + b) is {nearest[0]:.4g} in class +1 and {nearest[1]:.4g} in class −1."
    )


def has_best_w(got: Boundary, expected: Boundary) -> bool | str:
    error = w_error(got[0], expected[0])
    return error <= SOLVER_TOLERANCE or (
        f"Your w is {error:.0%} away from the best. Its length is {np.linalg.norm(got[0]):.4g}, "
        f"and the best has length {np.linalg.norm(expected[0]):.4g}."
    )


PROBLEMS = [
    case(X=[[1.0, 1.0], [1.5, 1.0], [3.0, 2.0]], y=[-1, 1, 1]),
    # Three support vectors, so that the closest pair does not give the answer. Integers, with fractional λ.
    case(X=[[2, 1], [1, 2], [2, 4]], y=[1, -1, 1]),
    # Multipliers of 200, which expose a cap at 1, 10 or 100.
    case(X=[[0.1], [0.2], [0.4]], y=[1, -1, -1]),
    # A wide margin. Multipliers of 0.125 expose rounding.
    case(X=[[1.0], [5.0]], y=[-1, 1]),
    # More features than points.
    case(X=[[1.0, 0.0, -0.5], [0.5, 0.5, -1.0]], y=[1, -1]),
    # Four points on the margin, so that the best multipliers are not unique.
    case(X=[[0.5, 0.5], [1.0, 0.5], [0.5, 1.0], [1.0, 1.0]], y=[1, -1, 1, -1]),
    # A larger problem, whose last row is a support vector.
    separable(np.random.default_rng(50), d=4, bystanders=9),
]

WEIGHTED_POINTS = [
    case(lam=[0.5, 0.25, 1.0], X=[[1.0, 2.0], [3.0, -1.0], [0.5, 2.0]], y=[1, -1, -1]),
    case(lam=[2.0, 0.5], X=[[1.0, -2.0], [3.0, 1.0]], y=[-1, 1]),
    case(lam=[0.3, 0.0, 0.45], X=[[1, 2], [4, 0], [-2, 3]], y=[1, 1, -1]),
    case(lam=[0.1234, 0.0567], X=[[1.1], [-2.3]], y=[1, -1]),
    case(lam=[0.0, 0.0], X=[[1.0, 2.0], [3.0, 4.0]], y=[1, -1]),
    # Small multipliers still count, whether beside large ones or with large coordinates.
    case(lam=[8.0, 8.0, 0.0004], X=[[1.0, 1.0], [1.5, 1.0], [30.0, 20.0]], y=[-1, 1, 1]),
    case(lam=[5e-7, 5e-7], X=[[3000.0, 100.0], [1000.0, 500.0]], y=[1, -1]),
    case(lam=[200.0, 150.0], X=[[0.1, 0.0, 0.5], [0.2, -0.3, 0.1]], y=[1, -1]),
    {
        "lam": np.linspace(0.1, 2, 120),
        "X": np.sin(np.arange(840.0)).reshape(120, 7),
        "y": np.tile([1, -1, 1], 40),
    },
]

EXERCISES = [
    Exercise(
        name="dual_objective",
        inputs=generators().map(weighted_points),
        examples=WEIGHTED_POINTS,
        returns=Number(),
        criteria=[
            Criterion("The result is Σλᵢ − ½ΣΣλᵢλⱼyᵢyⱼxᵢ·xⱼ.", 1.5),
            Criterion("An integer X gives the same value.", 0.25, when=has_integer_points),
            leaves_arguments_unchanged(0.25),
        ],
        symptoms={"rounded": is_rounded},
        hints=[
            "There are two terms: a plain sum of the multipliers, and a sum over every pair (i, j).",
            "The pairs include i = j, and both (i, j) and (j, i). Two nested loops are a fine start.",
            "Without loops: the double sum is the squared length of one vector, the sum of the rows of X "
            "with each row multiplied by its multiplier and its label.",
        ],
    ),
    Exercise(
        name="solve_dual",
        inputs=generators().map(any_separable),
        examples=PROBLEMS,
        returns=Array(lambda y: len(y)),
        solver=True,
        criteria=[
            Criterion(
                "The dual value is at least half of its maximum.",
                0.5,
                lambda got, expected, X, y: duals.passes_gate(got, expected, q_matrix(X, y)),
            ),
            Criterion("No multiplier is negative: λᵢ ≥ 0.", 0.75, duals.none_negative),
            Criterion("The classes balance: Σλᵢyᵢ = 0.", 0.75, duals.balanced),
            Criterion(
                "With w = Σλᵢyᵢxᵢ and b midway between the classes, every yᵢ(xᵢw + b) ≥ 1.",
                1,
                lambda got, X, y: all_outside(heights_at_best_b(got, X, y)),
            ),
            Criterion("Complementary slackness: only points on the margin have λᵢ > 0.", 1, slackness_holds),
            Criterion("The multipliers maximise the dual, and so give the best w.", 1.75, dual_is_optimal),
            leaves_arguments_unchanged(0.25),
        ],
        signature=lambda got, X, y: np.r_[got * y @ X, got.sum(), got @ y],
        signature_tolerance=SOLVER_TOLERANCE,
        symptoms={
            "all-zero": duals.all_zero,
            "no-lower-bound": lambda got, expected, X, y: (
                duals.none_negative(got) is not True and duals.cheats(got, expected, q_matrix(X, y))
            ),
            "no-balance-constraint": lambda got, expected, X, y: (
                duals.none_negative(got) is True
                and duals.balanced(got, y) is not True
                and duals.cheats(got, expected, q_matrix(X, y))
            ),
            "wrong-sign": lambda got, expected: duals.ran_away(got, expected) or duals.all_zero(got, expected),
            "capped-multipliers": capped,
            "integer-truncation": lambda got: is_whole(got),
            "rounded": is_rounded,
            "added-ridge": lambda got, X, y: duals.solves_with_ridge(got, q_matrix(X, y), y, np.inf),
            "stopped-early": lambda got, expected, X, y: duals.still_climbing(got, expected, q_matrix(X, y), y),
        },
        hints=[
            "A minimiser needs four things: a function of λ alone, a starting point, bounds and a "
            "constraint. To maximise a function, minimise its negative.",
            "Each multiplier has a lower bound of 0 and no upper bound. The one constraint is an equality: "
            "a function of λ that the solver must hold at zero.",
            "Follow the small SLSQP example above. Start from n zeros, minimise minus your dual objective, "
            "give one pair of bounds for each point, and hold the inner product of λ and y at zero.",
        ],
    ),
    Exercise(
        name="weights",
        inputs=generators().map(weighted_points),
        examples=WEIGHTED_POINTS,
        returns=Array(lambda X: X.shape[1]),
        criteria=[
            Criterion("The result is w = Σλᵢyᵢxᵢ.", 1.5),
            Criterion("An integer X gives the same w.", 0.25, when=has_integer_points),
            leaves_arguments_unchanged(0.25),
        ],
        symptoms={"rounded": is_rounded},
        hints=[
            "w has one entry for each feature, so the sum runs over the rows of X.",
            "Give each point one coefficient, its multiplier times its label. "
            "Multiply each row by its coefficient and add the rows up.",
        ],
    ),
    Exercise(
        name="support_vectors",
        inputs=generators().map(lambda rng: {"lam": noisy_multipliers(rng, labels(rng, int(rng.integers(2, 15))))}),
        examples=[
            case(lam=[0.25, 0.0, 0.75, 0.5]),
            case(lam=[0.00002, 2.0, 1e-14, 1.5]),
            case(lam=[200.0, 0.015, 200.0]),
            case(lam=[4e-7, 0.0, 6e-7, -1e-14]),
            case(lam=[0.01, 1.0, 0.0001, 0.99]),
            case(lam=[3.0, 3.0]),
            # The cut follows the largest multiplier, not their sum and not their mean.
            case(lam=[1.0] * 14 + [0.011]),
            case(lam=[1.0, 1.0, 0.00009] + [0.0] * 37),
        ],
        returns=Indices(),
        criteria=[
            Criterion("The result lists, in ascending order, the indices where λᵢ > 1e-3 · max λ.", 1.75),
            leaves_arguments_unchanged(0.25),
        ],
        hints=[
            "Work out the cut first. It depends on the largest multiplier.",
            "Comparing an array with a number gives True and False. You need the positions of the True ones, "
            "as one flat sequence of integers.",
        ],
    ),
    Exercise(
        name="bias",
        inputs=generators().map(rough_solution),
        examples=[
            case(
                lam=[0.5, 0.0, 1.5, 1.0],
                X=[[3.0, 1.0], [6.0, 4.0], [1.0, 0.0], [2.0, 5.0]],
                y=[1, 1, -1, 1],
                w=[1.0, 0.5],
            ),
            case(lam=[200.0, 0.015, 200.0], X=[[1.0], [-4.0], [2.5]], y=[-1, -1, 1], w=[1.5]),
            case(lam=[4e-7, 6e-7, 1e-14], X=[[1.0], [-4.0], [2.5]], y=[1, -1, 1], w=[0.5]),
            case(lam=[1.0, 0.01, 0.0001], X=[[-2.0], [1.0], [7.0]], y=[-1, 1, 1], w=[0.7]),
            case(lam=[0.5, 0.5], X=[[1.234, -2.0], [3.0, 0.567]], y=[-1, 1], w=[0.321, 0.4]),
            case(lam=[0.5, 0.25, 0.25], X=[[1, 2], [4, 0], [2, 5]], y=[-1, 1, 1], w=[0.75, 0.3]),
            {
                "lam": np.r_[np.ones(14), 0.011],
                "X": np.arange(15.0)[:, None],
                "y": np.tile([1, -1, 1], 5),
                "w": np.array([0.5]),
            },
            {
                "lam": np.r_[1, 1, 0.00009, np.zeros(37)],
                "X": np.arange(40.0)[:, None],
                "y": np.tile([-1, 1], 20),
                "w": np.array([1.5]),
            },
        ],
        returns=Number(),
        criteria=[
            Criterion("The result is the mean of yᵢ − xᵢw over the support vectors.", 1.5),
            Criterion("An integer X gives the same b.", 0.25, when=has_integer_points),
            leaves_arguments_unchanged(0.25),
        ],
        symptoms={"rounded": is_rounded},
        hints=[
            "Only the support vectors lie on the margin, and you have a function that finds them.",
            "Each support vector gives its own estimate of b: its label minus its inner product with w. "
            "Take the plain mean of those estimates.",
        ],
    ),
    Exercise(
        name="fit_hard_margin",
        inputs=generators().map(any_separable),
        examples=PROBLEMS,
        returns=Parts(w=Array(lambda X: X.shape[1]), b=Number()),
        solver=True,
        criteria=[
            Criterion("Every point is on its own side of the boundary.", 0.5, separates),
            Criterion("Every yᵢ(xᵢw + b) ≥ 1.", 1, lambda got, X, y: all_outside(y * (X @ got[0] + got[1]))),
            Criterion("The nearest points of both classes have yᵢ(xᵢw + b) = 1.", 0.75, touches_both_classes),
            Criterion("w is the shortest possible, so the margin is the widest.", 1.5, has_best_w),
            leaves_arguments_unchanged(0.25),
        ],
        signature=lambda got, X: X @ got[0] + got[1],
        signature_tolerance=SOLVER_TOLERANCE,
        symptoms={
            "zero-w": lambda got, expected: duals.all_zero(got[0], abs(expected[0])),
            "rounded": is_rounded,
            "wrong-bias": lambda got, expected: w_error(got[0], expected[0]) <= SOLVER_TOLERANCE,
            "stopped-early": lambda got, expected: w_error(got[0], expected[0]) <= NEAR_MISS,
        },
        hints=[
            "There is no new mathematics here. You have written every step already.",
            "The multipliers come first, w follows from them, and b needs both. Return w and b as they are, "
            "without rescaling.",
        ],
    ),
]
