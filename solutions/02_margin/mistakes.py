"""What learners get wrong in lesson 2. These slips are model-written."""

import numpy as np

from autograder.checks import mistake
from autograder.checks.slips import Recipe, Slip, Step


def centred(products, w, y):
    top, bottom = products[y == 1].min(), products[y == -1].max()
    return 2 * w / (top - bottom), -(top + bottom) / (top - bottom)


PRODUCTS = [
    Step("products", lambda X, w: X @ w),
    Slip(
        "two-features-only",
        "Only the first two features are used. X may have any number of columns.",
        lambda X, w: X[:, 0] * w[0] + X[:, 1] * w[1],
        lambda X, w: X[:, :2] @ w[:2],
    ),
]

SCORES = [
    Step("scores", lambda products, b: products + b),
    Slip(
        "bias-left-out",
        "b is missing from the score. Without it, every boundary would have to pass through the origin.",
        lambda products: products,
    ),
    Slip(
        "bias-subtracted",
        "The score is taken as x·w − b. Some books write it that way, but in this course b is added.",
        lambda products, b: products - b,
    ),
]

LENGTH = [
    Step("length", lambda w: np.linalg.norm(w)),
    Slip(
        "squared-norm",
        "You divide by ‖w‖², the sum of the squares. The length ‖w‖ is the square root of that sum.",
        lambda w: w @ w,
    ),
    Slip(
        "wrong-norm",
        "The divisor is not the Euclidean length of w. Square each entry first, then add, then take the root.",
        lambda w: abs(w).sum(),
        lambda w: w.sum(),
        lambda w: np.sqrt(w.sum()),
        lambda w: abs(w.sum()),
        lambda w: abs(w).max(),
        lambda w: (w @ w) ** 0.25,
    ),
    Slip(
        "len-for-norm",
        "You divide by the number of entries of w, which is what `len` gives. ‖w‖ is its length as an arrow.",
        lambda w: len(w),
    ),
    Slip(
        "bias-in-norm",
        "b is counted in the length. It shifts the boundary but is no part of its direction: use w alone.",
        lambda w, b: np.sqrt(w @ w + b**2),
    ),
    Slip("two-features-only", "", lambda w: np.hypot(w[0], w[1]), lambda w: np.linalg.norm(w[:2])),
    Slip(
        "epsilon",
        "The result is off only when w is very short, the mark of an added epsilon or a cut-off. w is never zero here, "
        "so divide by its exact length.",
        lambda w: np.linalg.norm(w) + 1e-9,
    ),
]

HEIGHTS = [
    Step("heights", lambda y, scores: y * scores),
    Slip(
        "labels-left-out",
        "The labels are not used, so a point that is rightly on the negative side counts as an error. Multiply each "
        "score by its label.",
        lambda scores: scores,
    ),
    Slip(
        "misplaced-bracket",
        "The label multiplies x·w but not b. It has to multiply the whole score.",
        lambda y, products, b: y * products + b,
    ),
    Slip(
        "one-class-only",
        "Only one class is measured. The worst point may belong to either.",
        lambda scores, y: scores[y == 1],
        lambda scores, y: -scores[y == -1],
    ),
]

WORST = [
    Step("worst", lambda heights: heights.min()),
    Slip(
        "max-not-min",
        "This takes the point that is farthest away. It is the worst point, with the smallest yᵢf(xᵢ), that counts.",
        lambda heights: heights.max(),
    ),
    Slip(
        "mean-not-min",
        "This is an average or a total over all the points. Only the worst point counts.",
        lambda heights: heights.mean(),
        lambda heights: heights.sum(),
    ),
    Slip(
        "capped-minimum",
        "The result is too small when every point is very far away, as when a running minimum starts at some large "
        "number. Only infinity is large enough.",
        lambda heights: min(1e9, heights.min()),
    ),
]

ROUNDED = [
    Step("result"),
    Slip(
        "rounded",
        "The result is rounded. Return it in full, and round only when you print.",
        lambda result: np.round(result, 4),
    ),
]

DECISION_FUNCTION = Recipe(
    "decision_function",
    *PRODUCTS,
    Slip(
        "elementwise-product",
        "X and w are multiplied entry by entry, and the products are never added up. An inner product sums them, which "
        "leaves one number for each row.",
        lambda X, w: X * w,
    ),
    Slip(
        "wrong-axis",
        "The sum runs down the columns, over the points. A point is a row, so sum along each row.",
        lambda X, w: np.sum(X * w, axis=0),
    ),
    Slip(
        "transposed-product",
        "w is paired with the columns of X, which only fits when X is square. Each point is a row of X, and it is the "
        "row that has as many entries as w.",
        lambda w, X: w @ X,
    ),
    Slip(
        "mean-not-sum",
        "The products are averaged over the features. An inner product is their sum.",
        lambda X, w: X @ w / len(w),
    ),
    Slip(
        "sum-not-reset",
        "Each score includes the products of all the rows before it. Start the sum afresh for every row.",
        lambda X, w: np.cumsum(X @ w),
    ),
    Slip(
        "last-feature-only",
        "Only the last feature counts. Each product has to be added to the sum so far, not replace it.",
        lambda X, w: X[:, -1] * w[-1],
    ),
    Slip(
        "weights-truncated",
        "w loses its fractions when X holds integers. Use w as it is given; NumPy can multiply integers by floats.",
        lambda X, w: X @ w.astype(X.dtype),
    ),
    *SCORES,
    Slip(
        "bias-per-feature",
        "b is counted once for each feature. Finish the sum over the features first, then add b once.",
        lambda products, b, w: products + b * len(w),
    ),
    Slip(
        "bias-added-to-weights",
        "These scores are x·(w + b). b is added to the finished inner product, not to the weights.",
        lambda X, w, b: X @ (w + b),
    ),
    Slip(
        "bias-multiplied",
        "The inner product is multiplied by b. The bias shifts every score by the same amount, so it is added.",
        lambda products, b: products * b,
    ),
    Step("result", lambda scores: scores),
    Slip(
        "summed-over-rows",
        "All the rows are added into one number. Each row needs its own score, so sum over the features only.",
        lambda scores: scores.sum(),
        lambda products, b: products.sum() + b,
    ),
    Slip(
        "column-result",
        "The scores form a column of shape (n, 1). Return a flat array of shape (n,): a column times the labels would "
        "silently broadcast to an n × n table.",
        lambda scores: scores.reshape(-1, 1),
    ),
    Slip(
        "labels-not-scores",
        "Only the sign of each score is returned. Return the score itself: later steps need its size.",
        lambda scores: np.sign(scores),
        lambda scores: np.where(scores >= 0, 1, -1),
    ),
    Slip(
        "absolute-value",
        "The scores have lost their signs. The sign is what tells the two sides of the boundary apart.",
        lambda scores: abs(scores),
    ),
    Slip(
        "divided-by-norm",
        "The scores are divided by ‖w‖. That makes a signed distance; the score uses w as it is given.",
        lambda scores, w: scores / np.linalg.norm(w),
    ),
    Slip(
        "first-row-only",
        "Only the first row's score comes back. If you use a loop, return after it and not inside it.",
        lambda scores: scores[0],
        lambda scores: scores[:1],
    ),
    Slip(
        "integer-truncation",
        "The scores lose their fractions. An array of integers, such as one made to be like an integer X, cuts off "
        "whatever is stored in it. Keep the scores in floats.",
        lambda scores, X: scores.astype(X.dtype),
        lambda scores: scores.astype(int),
    ),
    Slip(
        "single-row-squeezed",
        "With one row, a bare number comes back, as `squeeze` would leave it. Return shape (n,) for every n.",
        lambda scores: np.squeeze(scores),
    ),
    *ROUNDED,
)

PREDICT = Recipe(
    "predict",
    *PRODUCTS,
    *SCORES,
    Step("scores"),
    Slip(
        "integer-truncation",
        "A score between −1 and 0 gives +1, as it does when scores are cut to integers before the comparison. Compare "
        "the score while it is still a float.",
        lambda scores: scores.astype(int),
        lambda scores, X: scores.astype(X.dtype),
    ),
    Slip(
        "threshold-near-zero",
        "Only scores at or near 0 get the wrong label. Compare with 0 itself, with no tolerance or rounding: when w is "
        "short, every score is tiny.",
        lambda scores: scores + 1e-9,
    ),
    Slip(
        "wrong-threshold",
        "The classes change at a score other than 0. A score is not a probability, and ±1 marks the edges of the "
        "margin: the boundary itself is at f = 0.",
        lambda scores: scores - 0.5,
        lambda scores: scores - 1,
    ),
    Slip(
        "labels-swapped",
        "The two classes are swapped. The side that w points to, where scores are positive, is +1.",
        lambda scores: -scores,
    ),
    Step("positive", lambda scores: scores >= 0),
    Slip(
        "strict-inequality",
        "A point exactly on the boundary gets −1. The rule is f ≥ 0, so a score of 0 counts as +1.",
        lambda scores: scores > 0,
    ),
    Step("result", lambda positive: np.where(positive, 1, -1)),
    Slip(
        "sign-of-zero",
        "A point on the boundary gets 0, as `np.sign` would give it. 0 is not a class: a score of 0 counts as +1.",
        lambda scores: np.sign(scores),
    ),
    Slip(
        "zero-one-labels",
        "The negative class comes back as 0 or False. SVM labels are +1 and −1, so that multiplying by a label can "
        "flip a sign.",
        lambda positive: positive.astype(int),
    ),
    Slip("labels-swapped", "", lambda positive: np.where(positive, -1, 1)),
    Slip(
        "scores-not-labels",
        "These are the scores. Turn each one into a label, +1 or −1.",
        lambda products, b: products + b,
        lambda products, b: products - b,
    ),
    Slip(
        "one-label-for-all",
        "One decision is made for the whole array, as a plain `if` would. Each row needs its own label.",
        lambda positive: 1 if positive else -1,
        lambda positive: 1 if positive.all() else -1,
    ),
)

DISTANCE = Recipe(
    "distance",
    *PRODUCTS,
    *SCORES,
    Step("sizes", lambda scores: abs(scores)),
    Slip(
        "signed-distance",
        "Points on the negative side get a negative distance. Take the absolute value of each score.",
        lambda scores: scores,
    ),
    Slip(
        "clipped-at-zero",
        "Points on the negative side get 0. They are at a distance too: drop the sign of the score, not its size.",
        lambda scores: np.maximum(scores, 0),
    ),
    Slip(
        "misplaced-bracket",
        "x·w and b are treated separately. The absolute value and the division both apply to the whole score.",
        lambda products, b: abs(products) + b,
        lambda products, b: abs(products) + abs(b),
    ),
    Slip(
        "squared-distance",
        "The score is squared. That removes its sign but also changes its size; an absolute value does not.",
        lambda scores: scores**2,
    ),
    Slip(
        "one-number-for-all",
        "All the rows are reduced to one number. Return a distance for each: |f(x)| is an absolute value, taken row by "
        "row.",
        lambda scores: np.linalg.norm(scores),
        lambda scores: abs(scores).min(),
    ),
    *LENGTH,
    Slip("wrong-norm", "", lambda w: abs(w)),
    Slip(
        "norm-of-points",
        "The divisor is a length taken from X. It should be the length of w, the same for every point.",
        lambda X: np.linalg.norm(X, axis=1),
        lambda X: np.linalg.norm(X),
    ),
    Step("result", lambda sizes, length: sizes / length),
    Slip(
        "norm-left-out",
        "Nothing is divided by ‖w‖, so the result doubles when w and b double although nothing moves.",
        lambda sizes: sizes,
    ),
    Slip(
        "scores-not-distances",
        "These are the scores. A distance has no sign, and does not grow with the length of w.",
        lambda scores: scores,
    ),
    Slip(
        "multiplied-by-norm",
        "|f(x)| is multiplied by ‖w‖. The score is already ‖w‖ times the distance, so divide.",
        lambda sizes, length: sizes * length,
    ),
    Slip(
        "misplaced-bracket",
        "",
        lambda products, length, b: abs(products / length + b),
        lambda products, b, length: abs(products + b / length),
    ),
    Slip(
        "integer-truncation",
        "The distances lose their fractions, as they do in an array of integers or with `//`. Keep them in floats.",
        lambda sizes, length, X: (sizes / length).astype(X.dtype),
        lambda sizes, length: sizes // length,
    ),
    *ROUNDED,
)

MARGIN = Recipe(
    "margin",
    *PRODUCTS,
    *SCORES,
    *HEIGHTS,
    Slip(
        "unsigned-distance",
        "This uses the distance to each point, whichever side it is on. A label times its score keeps the sign that "
        "marks a point on the wrong side; an absolute value loses it.",
        lambda scores: abs(scores),
    ),
    Slip(
        "label-times-distance",
        "The labels multiply unsigned distances, which makes every −1 point negative wherever it lies. Multiply them "
        "by the signed scores.",
        lambda y, scores: y * abs(scores),
    ),
    Slip(
        "every-label-with-every-score",
        "Every label is multiplied by every score, as happens when a column of shape (n, 1) meets a flat array. Each "
        "score should meet only its own label.",
        lambda y, scores: np.outer(y, scores),
    ),
    *WORST,
    Slip(
        "absolute-value",
        "The sign of the worst point is dropped. A negative margin is how we see a point on the wrong side.",
        lambda heights: abs(heights.min()),
    ),
    Slip(
        "clipped-at-zero",
        "A point on the wrong side gives 0. The margin should go negative, to say how far over that point is.",
        lambda heights: max(0, heights.min()),
    ),
    Slip(
        "minimum-starts-at-zero",
        "The result is never above 0, as when a running minimum starts at 0. Start it at infinity.",
        lambda heights: min(0, heights.min()),
    ),
    Slip(
        "points-skipped",
        "Not every point is looked at. Check where your loop starts and stops, and that you return only after it.",
        lambda heights: heights[0],
        lambda heights: heights[:-1].min(),
        lambda heights: heights[1:].min(),
    ),
    Slip(
        "minimum-left-out",
        "There is a number for each point here. The margin is one number, the smallest of them.",
        lambda heights: heights,
    ),
    Slip(
        "wrong-side-skipped",
        "Points on the wrong side are left out. They are the worst points, so they are the ones that set the margin.",
        lambda heights: heights[heights > 0].min(),
    ),
    Slip(
        "nearest-not-worst",
        "This measures the point nearest to the boundary. Once points are on the wrong side, the margin belongs to the "
        "one that is farthest over: the smallest signed value.",
        lambda heights: heights[abs(heights).argmin()],
        lambda heights: np.copysign(abs(heights).min(), heights.min()),
    ),
    *LENGTH,
    Step("result", lambda worst, length: worst / length),
    Slip(
        "norm-left-out",
        "This is a score, which doubles when w and b double. Divide by ‖w‖ to get a distance.",
        lambda worst: worst,
    ),
    Slip(
        "multiplied-by-norm",
        "The score is multiplied by ‖w‖. It is already ‖w‖ times the distance, so divide.",
        lambda worst, length: worst * length,
    ),
    Slip(
        "index-not-value",
        "This is the position of the worst point in X. Return its signed distance.",
        lambda heights: heights.argmin(),
    ),
    Slip(
        "full-width",
        "This is the width of the whole band. In this course the margin is measured from the boundary to one side.",
        lambda worst, length: 2 * worst / length,
    ),
    Slip(
        "assumes-canonical",
        "This depends on ‖w‖ alone, a shortcut that needs the canonical form. Here w and b may have any scale, so "
        "measure the points.",
        lambda length: 1 / length,
        lambda length: 2 / length,
    ),
    Slip(
        "gap-between-classes",
        "This measures the gap between the two classes, wherever the boundary lies in it. The margin runs from the "
        "given boundary to the worst point.",
        lambda scores, y, length, parts: (scores[y == 1].min() - scores[y == -1].max()) / (length * parts),
        parts=[1, 2],
    ),
    Slip("capped-minimum", "", lambda worst, length: min(1e9, worst / length)),
    Slip(
        "integer-truncation",
        "The margin loses its fraction, as it does with `int`, `//` or an array of integers. Keep it a float.",
        lambda worst, length: int(worst / length),
    ),
    *ROUNDED,
)

CANONICAL_FORM = Recipe(
    "canonical_form",
    *PRODUCTS,
    *SCORES,
    *HEIGHTS,
    *WORST,
    Slip("labels-left-out", "", lambda scores: abs(scores.min())),
    Slip(
        "divided-by-margin",
        "You divide by the margin, a distance, which leaves the nearest point scoring ‖w‖. The divisor should be a "
        "score: the smallest yᵢf(xᵢ) itself.",
        lambda heights, w: heights.min() / np.linalg.norm(w),
    ),
    Slip(
        "unit-norm",
        "This makes ‖w‖ equal 1, which is another convention. In the canonical form it is the nearest point's yᵢf(xᵢ) "
        "that equals 1.",
        lambda w: np.linalg.norm(w),
    ),
    Slip(
        "sides-flipped",
        "When the nearest point is a −1 point, w and b change sign and the classes swap sides. The factor must be "
        "positive.",
        lambda scores: scores[abs(scores).argmin()],
    ),
    Slip(
        "one-direction-only",
        "w and b are rescaled only when the smallest yᵢf(xᵢ) is on one side of 1. It must end at exactly 1, whether it "
        "starts above or below.",
        lambda heights: min(1, heights.min()),
        lambda heights: max(1, heights.min()),
    ),
    Slip(
        "epsilon",
        "The result is off only when the scores are tiny, the mark of an added epsilon or a cut-off. Every yᵢf(xᵢ) is "
        "above 0 here, so divide by the exact value.",
        lambda heights: heights.min() + 1e-9,
    ),
    Step("pair", lambda w, worst, b: (w / worst, b / worst)),
    Slip(
        "bias-not-scaled",
        "w is rescaled but b is not, which moves the boundary. Both must change by the same factor.",
        lambda w, worst, b: (w / worst, b),
    ),
    Slip(
        "weights-not-scaled",
        "b is rescaled but w is not, which moves the boundary. Both must change by the same factor.",
        lambda w, b, worst: (w, b / worst),
    ),
    Slip("not-rescaled", "w and b come back as they were given. Return the rescaled pair.", lambda w, b: (w, b)),
    Slip(
        "multiplied-not-divided",
        "w and b are multiplied by the smallest yᵢf(xᵢ), which squares it. Dividing turns it into 1.",
        lambda w, worst, b: (w * worst, b * worst),
    ),
    Slip(
        "factor-recomputed",
        "b is divided by a factor found with the new w and the old b. Find the factor once, and use it for both.",
        lambda w, worst, b, y, products: (w / worst, b / np.min(y * (products / worst + b))),
    ),
    Slip(
        "boundary-moved",
        "The boundary is moved to midway between the classes. Only rescale it: the nearest point reaches 1, and the "
        "other class may stay above 1.",
        centred,
    ),
    Slip(
        "integer-truncation",
        "The new w loses its fractions, as it does in an array of integers or with `//`. Keep it in floats.",
        lambda w, worst, b: ((w / worst).astype(w.dtype), b / worst),
    ),
    Slip(
        "floor-division",
        "w and b are rounded down to whole numbers, as `//` does. That moves the boundary; divide with `/`.",
        lambda w, worst, b: (w // worst, b // worst),
    ),
    Step("pair"),
    Slip("swapped-order", "The parts come in the order (b, w). Return w first.", lambda pair: pair[::-1]),
    Slip("bias-not-returned", "Only the new w comes back. Return the pair (w, b).", lambda pair: pair[0]),
    Slip(
        "rounded",
        "w and b are rounded, which moves the boundary. Return them in full, and round only when you print.",
        lambda pair: (np.round(pair[0], 4), round(pair[1], 4)),
    ),
)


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
