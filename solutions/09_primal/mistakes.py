"""What learners get wrong in lesson 9. These wrong answers are model-written."""

import numpy as np

from autograder.checks import Recipe, Slip, Step, mistake

HEIGHTS = [
    Step("scores", lambda w, b, X: X @ w + b),
    Slip("no-bias", lambda w, X: X @ w).says("b is missing from the scores."),
    Slip("bias-subtracted", lambda w, b, X: X @ w - b).says(
        "b is subtracted from the scores. In this course it is added."
    ),
    Step("heights", lambda scores, y: y * scores),
    Slip("no-labels", lambda scores: scores).says(
        "The scores are not multiplied by the labels before they meet the 1."
    ),
    Slip("bias-outside-the-label", lambda w, b, X, y: y * (X @ w) + b).says(
        "The label multiplies xᵢw alone. It should multiply the whole score, b included."
    ),
]

COST = [
    Step("cost", lambda C: C),
    Slip("no-cost", lambda: 1).says("The losses are not multiplied by C."),
    Slip("mean-loss", lambda C, y: C / len(y)).says("The losses are averaged. This course adds them up."),
    Slip("mean-without-cost", lambda y: 1 / len(y)).says("The losses are averaged, and C does not multiply them."),
    Slip("cost-inverted", lambda C: 1 / C).says("The losses are divided by C. They should be multiplied by it."),
]

OBJECTIVE = Recipe(
    "primal_objective",
    *HEIGHTS,
    Slip("signs-for-scores", lambda scores, y: y * np.sign(scores)).says(
        "The predicted labels are used in place of the scores. The hinge needs the score itself."
    ),
    Step("losses", lambda heights: np.maximum(0, 1 - heights)),
    Slip("no-floor", lambda heights: 1 - heights).says(
        "Points that are clear of the street get a negative loss. Their loss is 0."
    ),
    Slip("floor-after-sum", lambda heights: np.maximum(0, np.sum(1 - heights, keepdims=True))).says(
        "The maximum with 0 is taken of the total. Take it for each point, before adding up."
    ),
    Slip(
        "largest-loss",
        lambda heights: np.max(1 - heights, keepdims=True),
        lambda heights: np.max(np.maximum(0, 1 - heights), keepdims=True),
    ).says("Only the largest loss counts. `np.max` picks one entry, while `np.maximum` compares each entry with 0."),
    Slip("minimum", lambda heights: np.minimum(0, 1 - heights)).says(
        "The smaller of 0 and 1 − y·f is taken, not the larger."
    ),
    Slip("absolute-loss", lambda heights: abs(1 - heights)).says(
        "Points are charged for being clear of the street too."
    ),
    Slip("perceptron-loss", lambda heights: np.maximum(0, -heights)).says(
        "The 1 is missing from the hinge, which makes it the perceptron's loss."
    ),
    Slip("hinge-reversed", lambda heights: np.maximum(0, heights - 1), lambda heights: np.maximum(0, 1 + heights)).says(
        "The hinge faces the wrong way. The loss is max(0, 1 − y·f), which grows as y·f falls."
    ),
    Slip("squared-hinge", lambda heights: np.maximum(0, 1 - heights) ** 2).says("The hinge losses are squared."),
    Slip("mistakes-only", lambda heights: (1 - heights) * (heights < 0)).says(
        "Only points on the wrong side are charged. Those in the street have a loss too."
    ),
    *COST,
    Step("regulariser", lambda w: w @ w / 2),
    Slip("no-half", lambda w: w @ w).says("The ½ before w·w is missing."),
    Slip("norm-not-squared", lambda w: np.linalg.norm(w) / 2, lambda w: np.linalg.norm(w)).says(
        "The regulariser uses the length of w. It needs the squared length, w·w."
    ),
    Slip("bias-regularised", lambda w, b: (w @ w + b * b) / 2).says("b² is in the regulariser. Only w is."),
    Slip("no-regulariser", lambda: 0).says("The regulariser ½w·w is missing."),
    Slip("regulariser-for-each-point", lambda w, y: len(y) * (w @ w) / 2).says(
        "The regulariser is added once for each point. Add it once."
    ),
    Step("regulariser"),
    Slip("cost-on-regulariser", lambda regulariser, C: C * regulariser).says(
        "C multiplies the regulariser. It belongs to the losses."
    ),
    Step("result", lambda regulariser, cost, losses: regulariser + cost * losses.sum()),
    Slip("losses-subtracted", lambda regulariser, cost, losses: regulariser - cost * losses.sum()).says(
        "The losses are subtracted. They should be added."
    ),
    common=[
        "no-bias",
        "bias-subtracted",
        "no-cost",
        "mean-loss",
        "mean-without-cost",
        "no-half",
        "cost-on-regulariser",
    ],
)


@mistake("primal_objective", "rounded")
def objective_rounded(w, b, X, y, C):
    """The result is rounded. Return it as it is."""
    return round(w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum(), 4)


SUBGRADIENT = Recipe(
    "primal_subgradient",
    *HEIGHTS,
    Step("shares", lambda heights: heights < 1),
    Slip("mistakes-only", lambda heights: heights < 0, lambda heights: heights <= 0).says(
        "Only points on the wrong side contribute. Every point whose label times score is below 1 should."
    ),
    Slip("wrong-points", lambda heights: heights > 1).says(
        "The points that are clear of the street contribute. It should be those with y·f below 1."
    ),
    Slip("all-points", lambda y: np.ones(len(y))).says("Every point contributes. Those with y·f above 1 should not."),
    Slip(
        "weighted-by-loss", lambda heights: np.maximum(0, 1 - heights), lambda heights: 2 * np.maximum(0, 1 - heights)
    ).says("Each point is weighted by its loss. The hinge has the same slope however large the loss is."),
    Slip("last-point-only", lambda heights: (heights < 1) & (np.cumsum((heights < 1)[::-1])[::-1] == 1)).says(
        "Only the last point with y·f below 1 contributes. The contributions should add up."
    ),
    *COST,
    Step("pushes", lambda cost, shares, y: cost * shares * y),
    Slip("push-without-label", lambda cost, shares: cost * shares).says(
        "A point's contribution is not multiplied by its label."
    ),
    Step("pull", lambda w: w),
    Slip("twice-w", lambda w: 2 * w).says("The regulariser contributes 2w. The gradient of ½w·w is w."),
    Slip("no-regulariser", lambda w: 0 * w).says("The regulariser's gradient, w, is missing."),
    Slip("regulariser-for-each-point", lambda w, y: len(y) * w).says("w is added once for each point. Add it once."),
    Step("pull"),
    Slip("cost-on-regulariser", lambda pull, C: C * pull).says("C multiplies w. It belongs to the losses."),
    Step("for_w", lambda pull, pushes, X: pull - pushes @ X),
    Slip("w-push-added", lambda pull, pushes, X: pull + pushes @ X).says(
        "In the part for w, the points' terms are added. The slope of a hinge is −yᵢxᵢ."
    ),
    Step("for_b", lambda pushes: -pushes.sum()),
    Slip("b-push-added", lambda pushes: pushes.sum()).says(
        "In the part for b, the points' terms are added. The slope of a hinge is −yᵢ."
    ),
    Slip("bias-regularised", lambda pushes, b: b - pushes.sum()).says(
        "The part for b contains b. Only w is regularised."
    ),
    Slip("b-without-cost", lambda pushes, C: -pushes.sum() / C).says("The part for b is not multiplied by C."),
    Slip("no-part-for-b", lambda: 0.0).says("The part for b is always 0. The losses depend on b too."),
    Step("result", lambda for_w, for_b: (for_w, for_b)),
    Slip("downhill", lambda for_w, for_b: (-for_w, -for_b)).says(
        "This is minus the subgradient. Return the way uphill; the descent will step against it."
    ),
    Slip("all-divided-by-n", lambda for_w, for_b, y: (for_w / len(y), for_b / len(y))).says(
        "Both parts are divided by the number of points. J is a sum, not a mean."
    ),
    common=[
        "no-bias",
        "bias-subtracted",
        "no-cost",
        "mean-loss",
        "mean-without-cost",
        "twice-w",
        "cost-on-regulariser",
    ],
)


@mistake("primal_subgradient", "two-shares")
def subgradient_with_two_shares(w, b, X, y, C):
    """A point on the corner has one share in the part for w, and another in the part for b. Use the same test,
    `<` or `<=`, for both.
    """
    heights = y * (X @ w + b)
    return w - C * (y * (heights < 1)) @ X, -C * y[heights <= 1].sum()


@mistake("primal_subgradient", "rounded")
def subgradient_rounded(w, b, X, y, C):
    """The result is rounded. Return it as it is."""
    pushes = C * y * (y * (X @ w + b) < 1)
    return np.round(w - pushes @ X, 4), round(-pushes.sum(), 4)


SHRINKING = 0.3 * 0.98 ** np.arange(1, 251)


def descend(X, y, cost, step_sizes=SHRINKING, edge=1, price_of_b=0, moves_b=True):
    """b is kept as a last weight, on a column of ones."""
    rows = y[:, None] * np.column_stack([X, np.full(len(y), moves_b)])
    prices = np.append(np.ones(X.shape[1]), price_of_b)
    v = np.zeros(len(prices))
    for step_size in step_sizes:
        v -= step_size * (prices * v - cost * ((rows @ v <= edge) @ rows))
    return v[:-1], v[-1]


WRONG_OBJECTIVE = Recipe(
    "fit_primal",
    Step("cost", lambda C: C),
    Slip("half-the-cost", lambda C: C / 2).says(
        "This is the best (w, b) for half the cost. Either the regulariser has lost its ½, so that its gradient "
        "is 2w, or the losses are halved."
    ),
    Slip("twice-the-cost", lambda C: 2 * C).says(
        "This is the best (w, b) for twice the cost. Look for a stray ½ or 2."
    ),
    Slip("no-cost", lambda: 1.0).says("This is the best (w, b) for a cost of 1, whatever C is."),
    Slip("mean-loss", lambda C, y: C / len(y)).says(
        "This is the best (w, b) for the cost C/n. That happens when the losses are averaged, or when w is "
        "subtracted once for every single point."
    ),
    Slip("cost-on-regulariser", lambda C, y: 1 / (C * len(y)), lambda C, y: 1 / (2 * C * len(y))).says(
        "This is the best (w, b) for an objective in which C multiplies the regulariser, and the losses are averaged. "
        "Here C multiplies the sum of the losses."
    ),
    Step("price_of_b", lambda: 0),
    Slip("bias-regularised", lambda: 1).says(
        "b is pulled towards 0 as w is, which happens when it is one more weight on a column of ones. "
        "Only w is regularised."
    ),
    Step("result", lambda X, y, cost, price_of_b: descend(X, y, cost, price_of_b=price_of_b)),
    most_slips=2,
)

WRONG_WALK = Recipe(
    "fit_primal",
    Step("step_sizes", lambda: SHRINKING),
    Slip(
        "too-short",
        lambda size: np.full(100, size),
        lambda: np.full(1000, 0.001),
        lambda: 0.01 / np.arange(1, 501),
        lambda: 0.1 / np.arange(1, 1001),
        size=[0.001, 0.01],
    ).says("The walk is on its way to the minimum, but ends before it arrives. Take more steps, or longer ones."),
    Slip(
        "shrinks-too-fast",
        lambda: 1 / np.arange(1, 101) ** 2,
        lambda: 1 / np.cumprod(np.arange(1.0, 21)),
        lambda: 0.3 * 0.9 ** np.arange(1, 101),
    ).says("The step size shrinks so fast that the walk stalls before it arrives. More steps will not help."),
    Step("edge", lambda: 1),
    Slip("mistakes-only", lambda: 0).says(
        "Only points on the wrong side push, as in the perceptron, so w shrinks away. "
        "Every point with y·f below 1 should push."
    ),
    Step("result", lambda X, y, C, step_sizes, edge: descend(X, y, C, step_sizes, edge)),
    most_slips=1,
)


@mistake("fit_primal", "squared-hinge")
def fit_with_squared_hinge(X, y, C):
    """This is the best (w, b) for the squared hinge. A point pushes just as hard however large its loss is."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(400):
        pushes = 2 * C * y * np.maximum(0, 1 - y * (X @ w + b))
        w, b = w - 0.03 * (w - pushes @ X), b + 0.03 * pushes.sum()
    return w, b


@mistake("fit_primal", "never-moves")
def fit_without_updates(X, y, C):
    """The result is still w = 0 and b = 0. See that each step is stored in the w and b that you return."""
    return np.zeros(X.shape[1]), 0.0


@mistake("fit_primal", "no-bias")
def fit_through_the_origin(X, y, C):
    """b is exactly 0. It needs its own update in each step, since the data is not centred on the origin."""
    return descend(X, y, C, moves_b=False)


@mistake("fit_primal", "bias-negated")
def fit_with_bias_negated(X, y, C):
    """Your w goes with minus your b. Some books write the score as xw − b, but in this course it is xw + b."""
    w, b = descend(X, y, C)
    return w, -b


@mistake("fit_primal", "wrong-bias")
def fit_with_bias_halved(X, y, C):
    """w is close to the best one, but b does not go with it. Look at how b is updated and returned."""
    w, b = descend(X, y, C)
    return w, b / 2


@mistake("fit_primal", "short-w")
def fit_with_faint_losses(X, y, C):
    """w is much shorter than the best one. Either the losses count for too little against the regulariser, as when
    they are averaged, or the walk ends long before it arrives.
    """
    return descend(X, y, C / 30)


@mistake("fit_primal", "uphill")
def fit_by_climbing(X, y, C):
    """The result has a higher J than w = 0 and b = 0 have. Either a sign is wrong, so that steps go uphill, or the
    steps are far too long.
    """
    return descend(X, y, C, -SHRINKING[:20])


@mistake("fit_primal", "long-w")
def fit_and_stretch(X, y, C):
    """On several problems, a shorter w in the same direction would lower J. Either the regulariser counts for too
    little against the losses, or the last steps are too long to settle.
    """
    w, b = descend(X, y, C)
    return 1.6 * w, 1.6 * b


@mistake("fit_primal", "bias-unsettled")
def fit_with_short_w_and_late_b(X, y, C):
    """On several problems, another b would lower J even with your w. Either b's update is wrong, or its steps are
    too short to arrive or too long to settle.
    """
    w, b = descend(X, y, C)
    return 0.8 * w, 0.3 * b
