"""What learners get wrong in lesson 2. These slips are model-written."""

import numpy as np

from autograder.checks import Recipe, Slip, Step, mistake


def centred(products, w, y):
    top, bottom = products[y == 1].min(), products[y == -1].max()
    return 2 * w / (top - bottom), -(top + bottom) / (top - bottom)


PRODUCTS = [
    Step("products", lambda X, w: X @ w),
    Slip("two-features-only", lambda X, w: X[:, 0] * w[0] + X[:, 1] * w[1], lambda X, w: X[:, :2] @ w[:2]).says(
        "Only the first two features are used. X may have any number of columns."
    ),
]

SCORES = [
    Step("scores", lambda products, b: products + b),
    Slip("bias-left-out", lambda products: products).says(
        "b is missing from the score. Without it, every boundary would have to pass through the origin."
    ),
    Slip("bias-subtracted", lambda products, b: products - b).says(
        "The score is taken as x·w − b. Some books write it that way, but in this course b is added."
    ),
]

LENGTH = [
    Step("length", lambda w: np.linalg.norm(w)),
    Slip("squared-norm", lambda w: w @ w).says(
        "You divide by ‖w‖², the sum of the squares. The length ‖w‖ is the square root of that sum."
    ),
    Slip(
        "wrong-norm",
        lambda w: abs(w).sum(),
        lambda w: w.sum(),
        lambda w: np.sqrt(w.sum()),
        lambda w: abs(w.sum()),
        lambda w: abs(w).max(),
        lambda w: (w @ w) ** 0.25,
    ).says("The divisor is not the Euclidean length of w. Square each entry first, then add, then take the root."),
    Slip("len-for-norm", lambda w: len(w)).says(
        "You divide by the number of entries of w, which is what `len` gives. ‖w‖ is its length as an arrow."
    ),
    Slip("bias-in-norm", lambda w, b: np.sqrt(w @ w + b**2)).says(
        "b is counted in the length. It shifts the boundary but is no part of its direction: use w alone."
    ),
    Slip("two-features-only", lambda w: np.hypot(w[0], w[1]), lambda w: np.linalg.norm(w[:2])),
    Slip("epsilon", lambda w: np.linalg.norm(w) + 1e-9).says(
        "The result is off only when w is very short, the mark of an added epsilon or a cut-off. w is never zero here, "
        "so divide by its exact length."
    ),
]

HEIGHTS = [
    Step("heights", lambda y, scores: y * scores),
    Slip("labels-left-out", lambda scores: scores).says(
        "The labels are not used, so a point that is rightly on the negative side counts as an error. Multiply each "
        "score by its label."
    ),
    Slip("misplaced-bracket", lambda y, products, b: y * products + b).says(
        "The label multiplies x·w but not b. It has to multiply the whole score."
    ),
    Slip("one-class-only", lambda scores, y: scores[y == 1], lambda scores, y: -scores[y == -1]).says(
        "Only one class is measured. The worst point may belong to either."
    ),
]

WORST = [
    Step("worst", lambda heights: heights.min()),
    Slip("max-not-min", lambda heights: heights.max()).says(
        "This takes the point that is farthest away. It is the worst point, with the smallest yᵢf(xᵢ), that counts."
    ),
    Slip("mean-not-min", lambda heights: heights.mean(), lambda heights: heights.sum()).says(
        "This is an average or a total over all the points. Only the worst point counts."
    ),
    Slip("capped-minimum", lambda heights: min(1e9, heights.min())).says(
        "The result is too small when every point is very far away, as when a running minimum starts at some large "
        "number. Only infinity is large enough."
    ),
]

ROUNDED = [
    Step("result"),
    Slip("rounded", lambda result: np.round(result, 4)).says(
        "The result is rounded. Return it in full, and round only when you print."
    ),
]

DECISION_FUNCTION = Recipe(
    "decision_function",
    *PRODUCTS,
    Slip("elementwise-product", lambda X, w: X * w).says(
        "X and w are multiplied entry by entry, and the products are never added up. An inner product sums them, which "
        "leaves one number for each row."
    ),
    Slip("wrong-axis", lambda X, w: np.sum(X * w, axis=0)).says(
        "The sum runs down the columns, over the points. A point is a row, so sum along each row."
    ),
    Slip("transposed-product", lambda w, X: w @ X).says(
        "w is paired with the columns of X, which only fits when X is square. Each point is a row of X, and it is the "
        "row that has as many entries as w."
    ),
    Slip("mean-not-sum", lambda X, w: X @ w / len(w)).says(
        "The products are averaged over the features. An inner product is their sum."
    ),
    Slip("sum-not-reset", lambda X, w: np.cumsum(X @ w)).says(
        "Each score includes the products of all the rows before it. Start the sum afresh for every row."
    ),
    Slip("last-feature-only", lambda X, w: X[:, -1] * w[-1]).says(
        "Only the last feature counts. Each product has to be added to the sum so far, not replace it."
    ),
    Slip("weights-truncated", lambda X, w: X @ w.astype(X.dtype)).says(
        "w loses its fractions when X holds integers. Use w as it is given; NumPy can multiply integers by floats."
    ),
    *SCORES,
    Slip("bias-per-feature", lambda products, b, w: products + b * len(w)).says(
        "b is counted once for each feature. Finish the sum over the features first, then add b once."
    ),
    Slip("bias-added-to-weights", lambda X, w, b: X @ (w + b)).says(
        "These scores are x·(w + b). b is added to the finished inner product, not to the weights."
    ),
    Slip("bias-multiplied", lambda products, b: products * b).says(
        "The inner product is multiplied by b. The bias shifts every score by the same amount, so it is added."
    ),
    Step("result", lambda scores: scores),
    Slip("summed-over-rows", lambda scores: scores.sum(), lambda products, b: products.sum() + b).says(
        "All the rows are added into one number. Each row needs its own score, so sum over the features only."
    ),
    Slip("column-result", lambda scores: scores.reshape(-1, 1)).says(
        "The scores form a column of shape (n, 1). Return a flat array of shape (n,): a column times the labels would "
        "silently broadcast to an n × n table."
    ),
    Slip("labels-not-scores", lambda scores: np.sign(scores), lambda scores: np.where(scores >= 0, 1, -1)).says(
        "Only the sign of each score is returned. Return the score itself: later steps need its size."
    ),
    Slip("absolute-value", lambda scores: abs(scores)).says(
        "The scores have lost their signs. The sign is what tells the two sides of the boundary apart."
    ),
    Slip("divided-by-norm", lambda scores, w: scores / np.linalg.norm(w)).says(
        "The scores are divided by ‖w‖. That makes a signed distance; the score uses w as it is given."
    ),
    Slip("first-row-only", lambda scores: scores[0], lambda scores: scores[:1]).says(
        "Only the first row's score comes back. If you use a loop, return after it and not inside it."
    ),
    Slip("integer-truncation", lambda scores, X: scores.astype(X.dtype), lambda scores: scores.astype(int)).says(
        "The scores lose their fractions. An array of integers, such as one made to be like an integer X, cuts off "
        "whatever is stored in it. Keep the scores in floats."
    ),
    Slip("single-row-squeezed", lambda scores: np.squeeze(scores)).says(
        "With one row, a bare number comes back, as `squeeze` would leave it. Return shape (n,) for every n."
    ),
    *ROUNDED,
)

PREDICT = Recipe(
    "predict",
    *PRODUCTS,
    *SCORES,
    Step("scores"),
    Slip("integer-truncation", lambda scores: scores.astype(int), lambda scores, X: scores.astype(X.dtype)).says(
        "A score between −1 and 0 gives +1, as it does when scores are cut to integers before the comparison. Compare "
        "the score while it is still a float."
    ),
    Slip("threshold-near-zero", lambda scores: scores + 1e-9).says(
        "Only scores at or near 0 get the wrong label. Compare with 0 itself, with no tolerance or rounding: when w is "
        "short, every score is tiny."
    ),
    Slip("wrong-threshold", lambda scores: scores - 0.5, lambda scores: scores - 1).says(
        "The classes change at a score other than 0. A score is not a probability, and ±1 marks the edges of the "
        "margin: the boundary itself is at f = 0."
    ),
    Slip("labels-swapped", lambda scores: -scores).says(
        "The two classes are swapped. The side that w points to, where scores are positive, is +1."
    ),
    Step("positive", lambda scores: scores >= 0),
    Slip("strict-inequality", lambda scores: scores > 0).says(
        "A point exactly on the boundary gets −1. The rule is f ≥ 0, so a score of 0 counts as +1."
    ),
    Step("result", lambda positive: np.where(positive, 1, -1)),
    Slip("sign-of-zero", lambda scores: np.sign(scores)).says(
        "A point on the boundary gets 0, as `np.sign` would give it. 0 is not a class: a score of 0 counts as +1."
    ),
    Slip("zero-one-labels", lambda positive: positive.astype(int)).says(
        "The negative class comes back as 0 or False. SVM labels are +1 and −1, so that multiplying by a label can "
        "flip a sign."
    ),
    Slip("labels-swapped", lambda positive: np.where(positive, -1, 1)),
    Slip("scores-not-labels", lambda scores: scores).says(
        "These are the scores. Turn each one into a label, +1 or −1."
    ),
    Slip(
        "one-label-for-all", lambda positive: 1 if positive else -1, lambda positive: 1 if positive.all() else -1
    ).says("One decision is made for the whole array, as a plain `if` would. Each row needs its own label."),
)

DISTANCE = Recipe(
    "distance",
    *PRODUCTS,
    *SCORES,
    Step("sizes", lambda scores: abs(scores)),
    Slip("signed-distance", lambda scores: scores).says(
        "Points on the negative side get a negative distance. Take the absolute value of each score."
    ),
    Slip("clipped-at-zero", lambda scores: np.maximum(scores, 0)).says(
        "Points on the negative side get 0. They are at a distance too: drop the sign of the score, not its size."
    ),
    Slip("misplaced-bracket", lambda products, b: abs(products) + b, lambda products, b: abs(products) + abs(b)).says(
        "x·w and b are treated separately. The absolute value and the division both apply to the whole score."
    ),
    Slip("squared-distance", lambda scores: scores**2).says(
        "The score is squared. That removes its sign but also changes its size; an absolute value does not."
    ),
    Slip("one-number-for-all", lambda scores: np.linalg.norm(scores), lambda scores: abs(scores).min()).says(
        "All the rows are reduced to one number. Return a distance for each: |f(x)| is an absolute value, taken row by "
        "row."
    ),
    *LENGTH,
    Slip("wrong-norm", lambda w: abs(w)),
    Slip("norm-of-points", lambda X: np.linalg.norm(X, axis=1), lambda X: np.linalg.norm(X)).says(
        "The divisor is a length taken from X. It should be the length of w, the same for every point."
    ),
    Step("result", lambda sizes, length: sizes / length),
    Slip("norm-left-out", lambda sizes: sizes).says(
        "Nothing is divided by ‖w‖, so the result doubles when w and b double although nothing moves."
    ),
    Slip("scores-not-distances", lambda scores: scores).says(
        "These are the scores. A distance has no sign, and does not grow with the length of w."
    ),
    Slip("multiplied-by-norm", lambda sizes, length: sizes * length).says(
        "|f(x)| is multiplied by ‖w‖. The score is already ‖w‖ times the distance, so divide."
    ),
    Slip(
        "misplaced-bracket",
        lambda products, length, b: abs(products / length + b),
        lambda products, b, length: abs(products + b / length),
    ),
    Slip(
        "integer-truncation",
        lambda sizes, length, X: (sizes / length).astype(X.dtype),
        lambda sizes, length: sizes // length,
    ).says("The distances lose their fractions, as they do in an array of integers or with `//`. Keep them in floats."),
    *ROUNDED,
    common=["bias-subtracted", "bias-left-out", "signed-distance", "squared-norm", "norm-left-out"],
)

MARGIN = Recipe(
    "margin",
    *PRODUCTS,
    *SCORES,
    *HEIGHTS,
    Slip("unsigned-distance", lambda scores: abs(scores)).says(
        "This uses the distance to each point, whichever side it is on. A label times its score keeps the sign that "
        "marks a point on the wrong side; an absolute value loses it."
    ),
    Slip("label-times-distance", lambda y, scores: y * abs(scores)).says(
        "The labels multiply unsigned distances, which makes every −1 point negative wherever it lies. Multiply them "
        "by the signed scores."
    ),
    Slip("every-label-with-every-score", lambda y, scores: np.outer(y, scores)).says(
        "Every label is multiplied by every score, as happens when a column of shape (n, 1) meets a flat array. Each "
        "score should meet only its own label."
    ),
    *WORST,
    Slip("absolute-value", lambda heights: abs(heights.min())).says(
        "The sign of the worst point is dropped. A negative margin is how we see a point on the wrong side."
    ),
    Slip("clipped-at-zero", lambda heights: max(0, heights.min())).says(
        "A point on the wrong side gives 0. The margin should go negative, to say how far over that point is."
    ),
    Slip("minimum-starts-at-zero", lambda heights: min(0, heights.min())).says(
        "The result is never above 0, as when a running minimum starts at 0. Start it at infinity."
    ),
    Slip(
        "points-skipped",
        lambda heights: heights[0],
        lambda heights: heights[:-1].min(),
        lambda heights: heights[1:].min(),
    ).says("Not every point is looked at. Check where your loop starts and stops, and that you return only after it."),
    Slip("minimum-left-out", lambda heights: heights).says(
        "There is a number for each point here. The margin is one number, the smallest of them."
    ),
    Slip("wrong-side-skipped", lambda heights: heights[heights > 0].min()).says(
        "Points on the wrong side are left out. They are the worst points, so they are the ones that set the margin."
    ),
    Slip(
        "nearest-not-worst",
        lambda heights: heights[abs(heights).argmin()],
        lambda heights: np.copysign(abs(heights).min(), heights.min()),
    ).says(
        "This measures the point nearest to the boundary. Once points are on the wrong side, the margin belongs to the "
        "one that is farthest over: the smallest signed value."
    ),
    *LENGTH,
    Step("result", lambda worst, length: worst / length),
    Slip("norm-left-out", lambda worst: worst).says(
        "This is a score, which doubles when w and b double. Divide by ‖w‖ to get a distance."
    ),
    Slip("multiplied-by-norm", lambda worst, length: worst * length).says(
        "The score is multiplied by ‖w‖. It is already ‖w‖ times the distance, so divide."
    ),
    Slip("index-not-value", lambda heights: heights.argmin()).says(
        "This is the position of the worst point in X. Return its signed distance."
    ),
    Slip("full-width", lambda worst, length: 2 * worst / length).says(
        "This is the width of the whole band. In this course the margin is measured from the boundary to one side."
    ),
    Slip("assumes-canonical", lambda length: 1 / length, lambda length: 2 / length).says(
        "This depends on ‖w‖ alone, a shortcut that needs the canonical form. Here w and b may have any scale, so "
        "measure the points."
    ),
    Slip(
        "gap-between-classes",
        lambda scores, y, length, parts: (scores[y == 1].min() - scores[y == -1].max()) / (length * parts),
        parts=[1, 2],
    ).says(
        "This measures the gap between the two classes, wherever the boundary lies in it. The margin runs from the "
        "given boundary to the worst point."
    ),
    Slip("capped-minimum", lambda worst, length: min(1e9, worst / length)),
    Slip("integer-truncation", lambda worst, length: int(worst / length)).says(
        "The margin loses its fraction, as it does with `int`, `//` or an array of integers. Keep it a float."
    ),
    *ROUNDED,
    common=["bias-subtracted", "bias-left-out", "unsigned-distance", "squared-norm", "norm-left-out", "full-width"],
)

CANONICAL_FORM = Recipe(
    "canonical_form",
    *PRODUCTS,
    *SCORES,
    *HEIGHTS,
    *WORST,
    Slip("labels-left-out", lambda scores: abs(scores.min())),
    Slip("divided-by-margin", lambda heights, w: heights.min() / np.linalg.norm(w)).says(
        "You divide by the margin, a distance, which leaves the nearest point scoring ‖w‖. The divisor should be a "
        "score: the smallest yᵢf(xᵢ) itself."
    ),
    Slip("unit-norm", lambda w: np.linalg.norm(w)).says(
        "This makes ‖w‖ equal 1, which is another convention. In the canonical form it is the nearest point's yᵢf(xᵢ) "
        "that equals 1."
    ),
    Slip("sides-flipped", lambda scores: scores[abs(scores).argmin()]).says(
        "When the nearest point is a −1 point, w and b change sign and the classes swap sides. The factor must be "
        "positive."
    ),
    Slip("one-direction-only", lambda heights: min(1, heights.min()), lambda heights: max(1, heights.min())).says(
        "w and b are rescaled only when the smallest yᵢf(xᵢ) is on one side of 1. It must end at exactly 1, whether it "
        "starts above or below."
    ),
    Slip("epsilon", lambda heights: heights.min() + 1e-9).says(
        "The result is off only when the scores are tiny, the mark of an added epsilon or a cut-off. Every yᵢf(xᵢ) is "
        "above 0 here, so divide by the exact value."
    ),
    Step("pair", lambda w, worst, b: (w / worst, b / worst)),
    Slip("bias-not-scaled", lambda w, worst, b: (w / worst, b)).says(
        "w is rescaled but b is not, which moves the boundary. Both must change by the same factor."
    ),
    Slip("weights-not-scaled", lambda w, b, worst: (w, b / worst)).says(
        "b is rescaled but w is not, which moves the boundary. Both must change by the same factor."
    ),
    Slip("not-rescaled", lambda w, b: (w, b)).says("w and b come back as they were given. Return the rescaled pair."),
    Slip("multiplied-not-divided", lambda w, worst, b: (w * worst, b * worst)).says(
        "w and b are multiplied by the smallest yᵢf(xᵢ), which squares it. Dividing turns it into 1."
    ),
    Slip(
        "factor-recomputed", lambda w, worst, b, y, products: (w / worst, b / np.min(y * (products / worst + b)))
    ).says("b is divided by a factor found with the new w and the old b. Find the factor once, and use it for both."),
    Slip("boundary-moved", centred).says(
        "The boundary is moved to midway between the classes. Only rescale it: the nearest point reaches 1, and the "
        "other class may stay above 1."
    ),
    Slip("integer-truncation", lambda w, worst, b: ((w / worst).astype(w.dtype), b / worst)).says(
        "The new w loses its fractions, as it does in an array of integers or with `//`. Keep it in floats."
    ),
    Slip("floor-division", lambda w, worst, b: (w // worst, b // worst)).says(
        "w and b are rounded down to whole numbers, as `//` does. That moves the boundary; divide with `/`."
    ),
    Step("pair"),
    Slip("swapped-order", lambda pair: pair[::-1]).says("The parts come in the order (b, w). Return w first."),
    Slip("bias-not-returned", lambda pair: pair[0]).says("Only the new w comes back. Return the pair (w, b)."),
    Slip("rounded", lambda pair: (np.round(pair[0], 4), round(pair[1], 4))).says(
        "w and b are rounded, which moves the boundary. Return them in full, and round only when you print."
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
