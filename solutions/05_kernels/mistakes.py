"""Model-written wrong answers for lesson 5. The first docstring of each label is what the student reads."""

import numpy as np

from autograder.checks import mistake


def differences(A, B):
    return A[:, None, :] - B[None, :, :]


def squared_distances(A, B):
    return (differences(A, B) ** 2).sum(axis=2)


@mistake("linear_kernel", "transposed")
def linear_transposed(A, B):
    """The result is transposed. It needs a row for each row of A and a column for each row of B."""
    return B @ A.T


@mistake("linear_kernel", "no-transpose")
def linear_no_transpose(A, B):
    """This multiplies rows of A by columns of B. The points of B are its rows, so B has to be transposed
    first."""
    return A @ B


@mistake("linear_kernel", "features-not-points")
def linear_features_not_points(A, B):
    """This takes inner products between columns, which are features. A kernel compares points, which are
    rows."""
    return A.T @ B


@mistake("linear_kernel", "elementwise-product")
def linear_elementwise_product(A, B):
    """This multiplies A and B entry by entry. An inner product also adds up over the features, and every row
    of A has to meet every row of B."""
    return A * B


@mistake("linear_kernel", "paired-rows")
def linear_paired_rows(A, B):
    """This pairs row i of A with row i of B only. The matrix needs every row of A with every row of B."""
    return np.sum(A * B, axis=1)


@mistake("linear_kernel", "paired-rows")
def linear_paired_rows_by_zip(A, B):
    return np.array([a @ b for a, b in zip(A, B, strict=False)])


@mistake("linear_kernel", "one-set-only")
def linear_one_set_only(A, B):
    """This compares one set of points with itself. The rows of the result come from A and its columns from
    B."""
    return A @ A.T


@mistake("linear_kernel", "one-set-only")
def linear_one_set_only_of_b(A, B):
    return B @ B.T


@mistake("linear_kernel", "square-only")
def linear_square_only(A, B):
    """This takes B to have as many rows as A. The two sets may differ in size, so the number of columns has
    to come from B."""
    return np.array([[a @ B[j] for j in range(len(A))] for a in A])


@mistake("linear_kernel", "two-features-only")
def linear_two_features_only(A, B):
    """This uses the first two features only. Points may have any number of features."""
    return A[:, :2] @ B[:, :2].T


@mistake("linear_kernel", "two-features-only")
def linear_two_features_only_by_index(A, B):
    return np.array([[a[0] * b[0] + a[1] * b[1] for b in B] for a in A])


@mistake("linear_kernel", "last-feature-only")
def linear_last_feature_only(A, B):
    """Only the last feature counts here. The products of all the features have to be added up, not
    overwritten."""
    return np.outer(A[:, -1], B[:, -1])


@mistake("linear_kernel", "flattened")
def linear_flattened(A, B):
    """The values are right but in one flat sequence. Return a matrix, with a row for each row of A."""
    return (A @ B.T).ravel()


@mistake("linear_kernel", "squeezed")
def linear_squeezed(A, B):
    """An axis of length 1 is lost. The result is always a matrix, even when A or B has a single row."""
    return np.squeeze(A @ B.T)


@mistake("linear_kernel", "cosine")
def linear_cosine(A, B):
    """This is the cosine of the angle between the points. The linear kernel is the plain inner product, not
    divided by their lengths."""
    return A @ B.T / np.outer(np.linalg.norm(A, axis=1), np.linalg.norm(B, axis=1))


@mistake("linear_kernel", "constant-added")
def linear_constant_added(A, B):
    """This adds 1 to each inner product. The linear kernel has no constant term; the SVM's bias b does that
    job."""
    return A @ B.T + 1


@mistake("linear_kernel", "mean-not-sum")
def linear_mean_not_sum(A, B):
    """This averages the products over the features. An inner product adds them up."""
    return A @ B.T / A.shape[1]


@mistake("linear_kernel", "absolute-value")
def linear_absolute_value(A, B):
    """The signs are lost. An inner product is negative for points that lie in opposite directions from the
    origin."""
    return np.abs(A @ B.T)


@mistake("linear_kernel", "summed-to-one-number")
def linear_summed_to_one_number(A, B):
    """This adds up all the inner products. Return each of them, in a matrix."""
    return np.sum(A @ B.T)


@mistake("linear_kernel", "integer-truncation")
def linear_integer_truncation(A, B):
    """The fractions are cut off, as happens when values are stored in an integer array. An array made with
    the type of an integer argument holds integers too; the result needs floats."""
    return (A @ B.T).astype(A.dtype)


@mistake("linear_kernel", "integer-truncation")
def linear_integer_truncation_like_b(A, B):
    return (A @ B.T).astype(B.dtype)


@mistake("linear_kernel", "integer-truncation")
def linear_integer_truncation_always(A, B):
    return (A @ B.T).astype(int)


@mistake("polynomial_kernel", "no-gamma")
def polynomial_no_gamma(A, B, degree, gamma, coef0):
    """γ has no effect here. It multiplies the inner product, before c is added."""
    return (A @ B.T + coef0) ** degree


@mistake("polynomial_kernel", "no-coef0")
def polynomial_no_coef0(A, B, degree, gamma, coef0):
    """The constant c, which is the argument coef0, has no effect here. It is added to γ a·b."""
    return (gamma * (A @ B.T)) ** degree


@mistake("polynomial_kernel", "no-gamma-or-coef0")
def polynomial_no_gamma_or_coef0(A, B, degree, gamma, coef0):
    """Neither γ nor c has any effect here. The inner product is first multiplied by γ, and then c is
    added."""
    return (A @ B.T) ** degree


@mistake("polynomial_kernel", "gamma-times-coef0")
def polynomial_gamma_times_coef0(A, B, degree, gamma, coef0):
    """γ multiplies c as well here. It should multiply the inner product only."""
    return (gamma * (A @ B.T + coef0)) ** degree


@mistake("polynomial_kernel", "coef0-subtracted")
def polynomial_coef0_subtracted(A, B, degree, gamma, coef0):
    """The constant c is subtracted here. It should be added, whatever its sign."""
    return (gamma * (A @ B.T) - coef0) ** degree


@mistake("polynomial_kernel", "coef0-fixed")
def polynomial_coef0_fixed(A, B, degree, gamma, coef0):
    """The constant is always 1 here. Use the argument coef0."""
    return (gamma * (A @ B.T) + 1) ** degree


@mistake("polynomial_kernel", "zero-coef0-replaced")
def polynomial_zero_coef0_replaced(A, B, degree, gamma, coef0):
    """A coef0 of 0 is treated as 1 here. Zero is a value like any other, although Python counts it as
    false."""
    return (gamma * (A @ B.T) + (coef0 or 1)) ** degree


@mistake("polynomial_kernel", "gamma-and-coef0-swapped")
def polynomial_gamma_and_coef0_swapped(A, B, degree, gamma, coef0):
    """γ and c have changed places. γ is the factor, and c is the term that is added."""
    return (coef0 * (A @ B.T) + gamma) ** degree


@mistake("polynomial_kernel", "divides-by-gamma")
def polynomial_divides_by_gamma(A, B, degree, gamma, coef0):
    """The inner product is divided by γ here. It should be multiplied by it."""
    return (A @ B.T / gamma + coef0) ** degree


@mistake("polynomial_kernel", "gamma-twice")
def polynomial_gamma_twice(A, B, degree, gamma, coef0):
    """The inner product is multiplied by γ², as happens when both points are scaled by γ. It should be
    multiplied by γ once."""
    return (gamma**2 * (A @ B.T) + coef0) ** degree


@mistake("polynomial_kernel", "coef0-outside")
def polynomial_coef0_outside(A, B, degree, gamma, coef0):
    """c is added after the power here. It belongs inside the brackets, where it gives the kernel its lower-
    order terms."""
    return (gamma * (A @ B.T)) ** degree + coef0


@mistake("polynomial_kernel", "gamma-outside")
def polynomial_gamma_outside(A, B, degree, gamma, coef0):
    """γ multiplies the finished power here. It belongs inside the brackets, on the inner product."""
    return gamma * (A @ B.T + coef0) ** degree


@mistake("polynomial_kernel", "power-of-one-term")
def polynomial_power_of_one_term(A, B, degree, gamma, coef0):
    """The power applies to only one part here. Python does ** before * and +, so the whole of γ a·b + c needs
    brackets."""
    return gamma * (A @ B.T) + coef0**degree


@mistake("polynomial_kernel", "power-of-one-term")
def polynomial_power_of_one_term_product(A, B, degree, gamma, coef0):
    return gamma * (A @ B.T) ** degree + coef0


@mistake("polynomial_kernel", "degree-fixed")
def polynomial_degree_fixed(A, B, degree, gamma, coef0):
    """The power is the same whatever the degree. Use the argument degree."""
    return (gamma * (A @ B.T) + coef0) ** 2


@mistake("polynomial_kernel", "degree-fixed")
def polynomial_degree_fixed_at_three(A, B, degree, gamma, coef0):
    return (gamma * (A @ B.T) + coef0) ** 3


@mistake("polynomial_kernel", "no-power")
def polynomial_no_power(A, B, degree, gamma, coef0):
    """This is γ a·b + c itself. It still has to be raised to the power degree."""
    return gamma * (A @ B.T) + coef0


@mistake("polynomial_kernel", "times-degree")
def polynomial_times_degree(A, B, degree, gamma, coef0):
    """This multiplies by the degree. A power is written with two stars."""
    return (gamma * (A @ B.T) + coef0) * degree


@mistake("polynomial_kernel", "degree-off-by-one")
def polynomial_degree_off_by_one(A, B, degree, gamma, coef0):
    """The power is off by one. Count the factors: there should be exactly degree of them."""
    return (gamma * (A @ B.T) + coef0) ** (degree + 1)


@mistake("polynomial_kernel", "degree-off-by-one")
def polynomial_degree_off_by_one_below(A, B, degree, gamma, coef0):
    return (gamma * (A @ B.T) + coef0) ** (degree - 1)


@mistake("polynomial_kernel", "matrix-power")
def polynomial_matrix_power(A, B, degree, gamma, coef0):
    """This multiplies the matrix by itself. The power applies to each entry separately."""
    return np.linalg.matrix_power(gamma * (A @ B.T) + coef0, degree)


@mistake("polynomial_kernel", "negative-base-lost")
def polynomial_negative_base_lost(A, B, degree, gamma, coef0):
    """Negative values of γ a·b + c are lost. They are allowed, and an odd power of them stays negative."""
    return np.abs(gamma * (A @ B.T) + coef0) ** degree


@mistake("polynomial_kernel", "negative-base-lost")
def polynomial_negative_base_lost_by_clipping(A, B, degree, gamma, coef0):
    return np.maximum(gamma * (A @ B.T) + coef0, 0) ** degree


@mistake("polynomial_kernel", "transposed")
def polynomial_transposed(A, B, degree, gamma, coef0):
    """The result is transposed. It needs a row for each row of A and a column for each row of B."""
    return (gamma * (B @ A.T) + coef0) ** degree


@mistake("polynomial_kernel", "no-transpose")
def polynomial_no_transpose(A, B, degree, gamma, coef0):
    """This multiplies rows of A by columns of B. The points of B are its rows, so B has to be transposed
    first."""
    return (gamma * (A @ B) + coef0) ** degree


@mistake("polynomial_kernel", "features-not-points")
def polynomial_features_not_points(A, B, degree, gamma, coef0):
    """This takes inner products between columns, which are features. A kernel compares points, which are
    rows."""
    return (gamma * (A.T @ B) + coef0) ** degree


@mistake("polynomial_kernel", "elementwise-product")
def polynomial_elementwise_product(A, B, degree, gamma, coef0):
    """This multiplies A and B entry by entry. An inner product also adds up over the features, and every row
    of A has to meet every row of B."""
    return (gamma * (A * B) + coef0) ** degree


@mistake("polynomial_kernel", "paired-rows")
def polynomial_paired_rows(A, B, degree, gamma, coef0):
    """This pairs row i of A with row i of B only. The matrix needs every row of A with every row of B."""
    return (gamma * np.sum(A * B, axis=1) + coef0) ** degree


@mistake("polynomial_kernel", "paired-rows")
def polynomial_paired_rows_by_zip(A, B, degree, gamma, coef0):
    return (gamma * np.array([a @ b for a, b in zip(A, B, strict=False)]) + coef0) ** degree


@mistake("polynomial_kernel", "one-set-only")
def polynomial_one_set_only(A, B, degree, gamma, coef0):
    """This compares one set of points with itself. The rows of the result come from A and its columns from
    B."""
    return (gamma * (A @ A.T) + coef0) ** degree


@mistake("polynomial_kernel", "one-set-only")
def polynomial_one_set_only_of_b(A, B, degree, gamma, coef0):
    return (gamma * (B @ B.T) + coef0) ** degree


@mistake("polynomial_kernel", "square-only")
def polynomial_square_only(A, B, degree, gamma, coef0):
    """This takes B to have as many rows as A. The two sets may differ in size, so the number of columns has
    to come from B."""
    return (gamma * np.array([[a @ B[j] for j in range(len(A))] for a in A]) + coef0) ** degree


@mistake("polynomial_kernel", "two-features-only")
def polynomial_two_features_only(A, B, degree, gamma, coef0):
    """This uses the first two features only. Points may have any number of features."""
    return (gamma * (A[:, :2] @ B[:, :2].T) + coef0) ** degree


@mistake("polynomial_kernel", "two-features-only")
def polynomial_two_features_only_by_index(A, B, degree, gamma, coef0):
    return (gamma * np.array([[a[0] * b[0] + a[1] * b[1] for b in B] for a in A]) + coef0) ** degree


@mistake("polynomial_kernel", "last-feature-only")
def polynomial_last_feature_only(A, B, degree, gamma, coef0):
    """Only the last feature counts here. The products of all the features have to be added up, not
    overwritten."""
    return (gamma * np.outer(A[:, -1], B[:, -1]) + coef0) ** degree


@mistake("polynomial_kernel", "flattened")
def polynomial_flattened(A, B, degree, gamma, coef0):
    """The values are right but in one flat sequence. Return a matrix, with a row for each row of A."""
    return (gamma * (A @ B.T).ravel() + coef0) ** degree


@mistake("polynomial_kernel", "squeezed")
def polynomial_squeezed(A, B, degree, gamma, coef0):
    """An axis of length 1 is lost. The result is always a matrix, even when A or B has a single row."""
    return (gamma * np.squeeze(A @ B.T) + coef0) ** degree


@mistake("polynomial_kernel", "integer-truncation")
def polynomial_integer_truncation(A, B, degree, gamma, coef0):
    """The fractions are cut off, as happens when values are stored in an integer array. An array made with
    the type of an integer argument holds integers too; the result needs floats."""
    return ((gamma * (A @ B.T) + coef0) ** degree).astype(A.dtype)


@mistake("polynomial_kernel", "integer-truncation")
def polynomial_integer_truncation_like_b(A, B, degree, gamma, coef0):
    return ((gamma * (A @ B.T) + coef0) ** degree).astype(B.dtype)


@mistake("polynomial_kernel", "integer-truncation")
def polynomial_integer_truncation_like_both(A, B, degree, gamma, coef0):
    return ((gamma * (A @ B.T) + coef0) ** degree).astype(np.result_type(A, B))


@mistake("polynomial_kernel", "integer-truncation")
def polynomial_integer_truncation_always(A, B, degree, gamma, coef0):
    return ((gamma * (A @ B.T) + coef0) ** degree).astype(int)


@mistake("polynomial_kernel", "integer-in-place")
def polynomial_integer_in_place(A, B, degree, gamma, coef0):
    """With integer arguments the inner products are an integer array, and an in-place operator such as *=
    cannot put floats into it. Work with floats from the start."""
    K = A @ B.T
    K *= gamma
    K += coef0
    return K**degree


@mistake("rbf_kernel", "distance-not-squared")
def rbf_distance_not_squared(A, B, gamma):
    """This uses the distance ‖a − b‖. The kernel needs its square."""
    return np.exp(-gamma * np.sqrt(squared_distances(A, B)))


@mistake("rbf_kernel", "squared-twice")
def rbf_squared_twice(A, B, gamma):
    """This squares a distance that was already squared. A sum of squared differences is ‖a − b‖² as it
    stands."""
    return np.exp(-gamma * squared_distances(A, B) ** 2)


@mistake("rbf_kernel", "no-minus")
def rbf_no_minus(A, B, gamma):
    """The exponent is positive here, so the value grows with distance. It should be negative, so that far
    points get values near 0."""
    return np.exp(gamma * squared_distances(A, B))


@mistake("rbf_kernel", "gamma-as-width")
def rbf_gamma_as_width(A, B, gamma):
    """This divides by γ or its square, as formulas with a width σ do. Here γ multiplies the squared distance:
    it stands for the whole of 1/(2σ²)."""
    return np.exp(-squared_distances(A, B) / (2 * gamma**2))


@mistake("rbf_kernel", "gamma-as-width")
def rbf_gamma_as_width_plain(A, B, gamma):
    return np.exp(-squared_distances(A, B) / gamma)


@mistake("rbf_kernel", "gamma-as-width")
def rbf_gamma_as_width_doubled(A, B, gamma):
    return np.exp(-squared_distances(A, B) / (2 * gamma))


@mistake("rbf_kernel", "gamma-as-width")
def rbf_gamma_as_width_squared(A, B, gamma):
    return np.exp(-squared_distances(A, B) / gamma**2)


@mistake("rbf_kernel", "extra-half")
def rbf_extra_half(A, B, gamma):
    """The exponent is half of what it should be. The ½ of the normal distribution is already part of γ."""
    return np.exp(-gamma * squared_distances(A, B) / 2)


@mistake("rbf_kernel", "gamma-squared")
def rbf_gamma_squared(A, B, gamma):
    """γ is squared along with the distance here. Only the distance is squared."""
    return np.exp(-(gamma**2) * squared_distances(A, B))


@mistake("rbf_kernel", "gamma-squared")
def rbf_gamma_squared_with_its_sign(A, B, gamma):
    return np.exp(gamma**2 * squared_distances(A, B))


@mistake("rbf_kernel", "square-outside")
def rbf_square_outside(A, B, gamma):
    """This squares the result of exp. The square belongs on the distance, inside the exponent."""
    return np.exp(-gamma * np.sqrt(squared_distances(A, B))) ** 2


@mistake("rbf_kernel", "no-gamma")
def rbf_no_gamma(A, B, gamma):
    """γ has no effect here. It multiplies the squared distance, inside the exponent."""
    return np.exp(-squared_distances(A, B))


@mistake("rbf_kernel", "gamma-outside")
def rbf_gamma_outside(A, B, gamma):
    """γ is applied outside exp here. It multiplies the squared distance, inside the exponent."""
    return gamma * np.exp(-squared_distances(A, B))


@mistake("rbf_kernel", "gamma-outside")
def rbf_gamma_outside_alone(A, B, gamma):
    return np.exp(-gamma) * squared_distances(A, B)


@mistake("rbf_kernel", "no-exp")
def rbf_no_exp(A, B, gamma):
    """This is the exponent alone. It still has to go through exp."""
    return -gamma * squared_distances(A, B)


@mistake("rbf_kernel", "sum-before-square")
def rbf_sum_before_square(A, B, gamma):
    """This adds up the differences before any squaring, so they can cancel. Square each feature's difference,
    then add."""
    return np.exp(-gamma * differences(A, B).sum(axis=2) ** 2)


@mistake("rbf_kernel", "sum-before-square")
def rbf_sum_before_square_unsquared(A, B, gamma):
    return np.exp(-gamma * differences(A, B).sum(axis=2))


@mistake("rbf_kernel", "manhattan-distance")
def rbf_manhattan_distance(A, B, gamma):
    """This adds up absolute differences. The kernel uses the Euclidean distance, whose square is the sum of
    the squared differences."""
    return np.exp(-gamma * np.abs(differences(A, B)).sum(axis=2))


@mistake("rbf_kernel", "manhattan-distance")
def rbf_manhattan_distance_squared(A, B, gamma):
    return np.exp(-gamma * np.abs(differences(A, B)).sum(axis=2) ** 2)


@mistake("rbf_kernel", "mean-not-sum")
def rbf_mean_not_sum(A, B, gamma):
    """This averages the squared differences over the features. A squared distance adds them up."""
    return np.exp(-gamma * squared_distances(A, B) / A.shape[1])


@mistake("rbf_kernel", "sum-outside-exp")
def rbf_sum_outside_exp(A, B, gamma):
    """This applies exp to each feature and then adds up. Add up the squared differences first, and apply exp
    once."""
    return np.exp(-gamma * differences(A, B) ** 2).sum(axis=2)


@mistake("rbf_kernel", "features-not-summed")
def rbf_features_not_summed(A, B, gamma):
    """This has a value for each feature of each pair. Add up the squared differences over the features, so
    that each pair has one."""
    return np.exp(-gamma * differences(A, B) ** 2)


@mistake("rbf_kernel", "wrong-axis")
def rbf_wrong_axis(A, B, gamma):
    """The squared differences are added up over points here. Add them up over the features, the last axis."""
    return np.exp(-gamma * (differences(A, B) ** 2).sum(axis=1))


@mistake("rbf_kernel", "wrong-axis")
def rbf_wrong_axis_first(A, B, gamma):
    return np.exp(-gamma * (differences(A, B) ** 2).sum(axis=0))


@mistake("rbf_kernel", "cross-term")
def rbf_cross_term(A, B, gamma):
    """The middle term of the squared distance is wrong. It expands to a·a − 2 a·b + b·b: check the sign and
    the 2."""
    return np.exp(-gamma * (squared_distances(A, B) + A @ B.T))


@mistake("rbf_kernel", "cross-term")
def rbf_cross_term_added(A, B, gamma):
    return np.exp(-gamma * (squared_distances(A, B) + 4 * A @ B.T))


@mistake("rbf_kernel", "cross-term")
def rbf_cross_term_missing(A, B, gamma):
    return np.exp(-gamma * (squared_distances(A, B) + 2 * A @ B.T))


@mistake("rbf_kernel", "norms-misaligned")
def rbf_norms_misaligned(A, B, gamma):
    """The squared lengths are added along the wrong axis. Those of A must vary down the rows of the result,
    and those of B across its columns."""
    return np.exp(-gamma * ((A**2).sum(axis=1) + (B**2).sum(axis=1) - 2 * A @ B.T))


@mistake("rbf_kernel", "norms-misaligned")
def rbf_norms_misaligned_crossed(A, B, gamma):
    return np.exp(-gamma * ((A**2).sum(axis=1) + (B**2).sum(axis=1)[:, None] - 2 * A @ B.T))


@mistake("rbf_kernel", "difference-of-norms")
def rbf_difference_of_norms(A, B, gamma):
    """This compares the lengths of the two points. The kernel needs the length of their difference."""
    return np.exp(-gamma * np.subtract.outer(np.linalg.norm(A, axis=1), np.linalg.norm(B, axis=1)) ** 2)


@mistake("rbf_kernel", "difference-of-norms")
def rbf_difference_of_norms_squared(A, B, gamma):
    return np.exp(-gamma * np.subtract.outer((A**2).sum(axis=1), (B**2).sum(axis=1)))


@mistake("rbf_kernel", "product-for-distance")
def rbf_product_for_distance(A, B, gamma):
    """This uses the inner product of the points. The RBF kernel uses the distance between them."""
    return np.exp(-gamma * (A @ B.T))


@mistake("rbf_kernel", "product-for-distance")
def rbf_product_for_distance_squared(A, B, gamma):
    return np.exp(-gamma * (A @ B.T) ** 2)


@mistake("rbf_kernel", "one-distance-for-all")
def rbf_one_distance_for_all(A, B, gamma):
    """This takes a single norm over whole arrays. Each pair of a row of A and a row of B needs its own
    distance."""
    return np.exp(-gamma * np.linalg.norm(A - B) ** 2)


@mistake("rbf_kernel", "one-distance-for-all")
def rbf_one_distance_for_all_broadcast(A, B, gamma):
    return np.exp(-gamma * squared_distances(A, B).sum())


@mistake("rbf_kernel", "paired-rows")
def rbf_paired_rows(A, B, gamma):
    """This pairs row i of A with row i of B only. The matrix needs every row of A with every row of B."""
    return np.exp(-gamma * ((A - B) ** 2).sum(axis=1))


@mistake("rbf_kernel", "paired-rows")
def rbf_paired_rows_by_zip(A, B, gamma):
    return [np.exp(-gamma * np.sum((a - b) ** 2)) for a, b in zip(A, B, strict=False)]


@mistake("rbf_kernel", "paired-rows")
def rbf_paired_rows_by_entry(A, B, gamma):
    return np.exp(-gamma * (A - B) ** 2)


@mistake("rbf_kernel", "transposed")
def rbf_transposed(A, B, gamma):
    """The result is transposed. It needs a row for each row of A and a column for each row of B."""
    return np.exp(-gamma * squared_distances(B, A))


@mistake("rbf_kernel", "one-set-only")
def rbf_one_set_only(A, B, gamma):
    """This compares one set of points with itself. The rows of the result come from A and its columns from
    B."""
    return np.exp(-gamma * squared_distances(A, A))


@mistake("rbf_kernel", "one-set-only")
def rbf_one_set_only_of_b(A, B, gamma):
    return np.exp(-gamma * squared_distances(B, B))


@mistake("rbf_kernel", "square-only")
def rbf_square_only(A, B, gamma):
    """This takes B to have as many rows as A. The two sets may differ in size, so the number of columns has
    to come from B."""
    return np.exp(-gamma * squared_distances(A, B[np.arange(len(A))]))


@mistake("rbf_kernel", "triangle-only")
def rbf_triangle_only(A, B, gamma):
    """Only one triangle of the matrix is computed. It is symmetric only when A and B are the same points, so
    every entry needs its own value."""
    return np.triu(np.exp(-gamma * squared_distances(A, B)))


@mistake("rbf_kernel", "triangle-only")
def rbf_triangle_only_mirrored(A, B, gamma):
    K = np.exp(-gamma * squared_distances(A, B))
    for i, j in zip(*np.triu_indices(len(A), m=len(B)), strict=True):
        K[j, i] = K[i, j]
    return K


@mistake("rbf_kernel", "diagonal-forced")
def rbf_diagonal_forced(A, B, gamma):
    """The diagonal is set to 1 here. That is right only when A and B are the same points."""
    K = np.exp(-gamma * squared_distances(A, B))
    np.fill_diagonal(K, 1)
    return K


@mistake("rbf_kernel", "two-features-only")
def rbf_two_features_only(A, B, gamma):
    """This uses the first two features only. Points may have any number of features."""
    return np.exp(-gamma * squared_distances(A[:, :2], B[:, :2]))


@mistake("rbf_kernel", "two-features-only")
def rbf_two_features_only_by_index(A, B, gamma):
    return np.exp(-gamma * squared_distances(A[:, [0, 1]], B[:, [0, 1]]))


@mistake("rbf_kernel", "last-feature-only")
def rbf_last_feature_only(A, B, gamma):
    """Only the last feature counts here. The squared differences of all the features have to be added up, not
    overwritten."""
    return np.exp(-gamma * squared_distances(A[:, -1:], B[:, -1:]))


@mistake("rbf_kernel", "squeezed")
def rbf_squeezed(A, B, gamma):
    """An axis of length 1 is lost. The result is always a matrix, even when A or B has a single row."""
    return np.squeeze(np.exp(-gamma * squared_distances(A, B)))


@mistake("rbf_kernel", "integer-truncation")
def rbf_integer_truncation(A, B, gamma):
    """The fractions are cut off, as happens when values are stored in an integer array. An array made with
    the type of an integer argument holds integers too; the result needs floats."""
    return (np.exp(-gamma * squared_distances(A, B))).astype(A.dtype)


@mistake("rbf_kernel", "integer-truncation")
def rbf_integer_truncation_like_b(A, B, gamma):
    return (np.exp(-gamma * squared_distances(A, B))).astype(B.dtype)


@mistake("rbf_kernel", "integer-truncation")
def rbf_integer_truncation_like_both(A, B, gamma):
    return (np.exp(-gamma * squared_distances(A, B))).astype(np.result_type(A, B))


@mistake("rbf_kernel", "integer-truncation")
def rbf_integer_truncation_always(A, B, gamma):
    return (np.exp(-gamma * squared_distances(A, B))).astype(int)


@mistake("sigmoid_kernel", "logistic")
def sigmoid_logistic(A, B, gamma, coef0):
    """This is the logistic function, which runs from 0 to 1. Despite its name, the sigmoid kernel uses tanh,
    which runs from −1 to 1."""
    return 1 / (1 + np.exp(-(gamma * (A @ B.T) + coef0)))


@mistake("sigmoid_kernel", "wrong-function")
def sigmoid_wrong_function(A, B, gamma, coef0):
    """This applies a relative of tanh with a similar name. The kernel needs the hyperbolic tangent."""
    return np.tan(gamma * (A @ B.T) + coef0)


@mistake("sigmoid_kernel", "wrong-function")
def sigmoid_wrong_function_arctan(A, B, gamma, coef0):
    return np.arctan(gamma * (A @ B.T) + coef0)


@mistake("sigmoid_kernel", "wrong-function")
def sigmoid_wrong_function_arctanh(A, B, gamma, coef0):
    return np.arctanh(gamma * (A @ B.T) + coef0)


@mistake("sigmoid_kernel", "wrong-function")
def sigmoid_wrong_function_sinh(A, B, gamma, coef0):
    return np.sinh(gamma * (A @ B.T) + coef0)


@mistake("sigmoid_kernel", "no-tanh")
def sigmoid_no_tanh(A, B, gamma, coef0):
    """This is γ a·b + c itself. It still has to go through tanh."""
    return gamma * (A @ B.T) + coef0


@mistake("sigmoid_kernel", "half-argument")
def sigmoid_half_argument(A, B, gamma, coef0):
    """This is tanh of half the right value. Stretching the logistic function to run from −1 to 1 gives
    tanh(z/2), not tanh(z)."""
    return 2 / (1 + np.exp(-(gamma * (A @ B.T) + coef0))) - 1


@mistake("sigmoid_kernel", "coef0-outside")
def sigmoid_coef0_outside(A, B, gamma, coef0):
    """c is added after tanh here. It belongs inside, so that every entry stays from −1 to 1."""
    return np.tanh(gamma * (A @ B.T)) + coef0


@mistake("sigmoid_kernel", "gamma-outside")
def sigmoid_gamma_outside(A, B, gamma, coef0):
    """γ multiplies the result of tanh here. It belongs inside, on the inner product."""
    return gamma * np.tanh(A @ B.T + coef0)


@mistake("sigmoid_kernel", "gamma-outside")
def sigmoid_gamma_outside_with_coef0(A, B, gamma, coef0):
    return gamma * np.tanh(A @ B.T) + coef0


@mistake("sigmoid_kernel", "negative-values-lost")
def sigmoid_negative_values_lost(A, B, gamma, coef0):
    """The negative entries are lost. This kernel can be negative, and is not to be corrected for it."""
    return np.abs(np.tanh(gamma * (A @ B.T) + coef0))


@mistake("sigmoid_kernel", "negative-values-lost")
def sigmoid_negative_values_lost_by_clipping(A, B, gamma, coef0):
    return np.maximum(np.tanh(gamma * (A @ B.T) + coef0), 0)


@mistake("sigmoid_kernel", "gamma-negated")
def sigmoid_gamma_negated(A, B, gamma, coef0):
    """The inner product is multiplied by −γ here. The minus sign belongs to the RBF kernel only."""
    return np.tanh(-gamma * (A @ B.T) + coef0)


@mistake("sigmoid_kernel", "distance-for-product")
def sigmoid_distance_for_product(A, B, gamma, coef0):
    """This uses the squared distance between the points. The sigmoid kernel uses their inner product."""
    return np.tanh(gamma * squared_distances(A, B) + coef0)


@mistake("sigmoid_kernel", "no-gamma")
def sigmoid_no_gamma(A, B, gamma, coef0):
    """γ has no effect here. It multiplies the inner product, before c is added."""
    return np.tanh(A @ B.T + coef0)


@mistake("sigmoid_kernel", "no-coef0")
def sigmoid_no_coef0(A, B, gamma, coef0):
    """The constant c, which is the argument coef0, has no effect here. It is added to γ a·b."""
    return np.tanh(gamma * (A @ B.T))


@mistake("sigmoid_kernel", "no-gamma-or-coef0")
def sigmoid_no_gamma_or_coef0(A, B, gamma, coef0):
    """Neither γ nor c has any effect here. The inner product is first multiplied by γ, and then c is
    added."""
    return np.tanh(A @ B.T)


@mistake("sigmoid_kernel", "gamma-times-coef0")
def sigmoid_gamma_times_coef0(A, B, gamma, coef0):
    """γ multiplies c as well here. It should multiply the inner product only."""
    return np.tanh(gamma * (A @ B.T + coef0))


@mistake("sigmoid_kernel", "coef0-subtracted")
def sigmoid_coef0_subtracted(A, B, gamma, coef0):
    """The constant c is subtracted here. It should be added, whatever its sign."""
    return np.tanh(gamma * (A @ B.T) - coef0)


@mistake("sigmoid_kernel", "coef0-fixed")
def sigmoid_coef0_fixed(A, B, gamma, coef0):
    """The constant is always 1 here. Use the argument coef0."""
    return np.tanh(gamma * (A @ B.T) + 1)


@mistake("sigmoid_kernel", "zero-coef0-replaced")
def sigmoid_zero_coef0_replaced(A, B, gamma, coef0):
    """A coef0 of 0 is treated as 1 here. Zero is a value like any other, although Python counts it as
    false."""
    return np.tanh(gamma * (A @ B.T) + (coef0 or 1))


@mistake("sigmoid_kernel", "gamma-and-coef0-swapped")
def sigmoid_gamma_and_coef0_swapped(A, B, gamma, coef0):
    """γ and c have changed places. γ is the factor, and c is the term that is added."""
    return np.tanh(coef0 * (A @ B.T) + gamma)


@mistake("sigmoid_kernel", "divides-by-gamma")
def sigmoid_divides_by_gamma(A, B, gamma, coef0):
    """The inner product is divided by γ here. It should be multiplied by it."""
    return np.tanh(A @ B.T / gamma + coef0)


@mistake("sigmoid_kernel", "gamma-twice")
def sigmoid_gamma_twice(A, B, gamma, coef0):
    """The inner product is multiplied by γ², as happens when both points are scaled by γ. It should be
    multiplied by γ once."""
    return np.tanh(gamma**2 * (A @ B.T) + coef0)


@mistake("sigmoid_kernel", "transposed")
def sigmoid_transposed(A, B, gamma, coef0):
    """The result is transposed. It needs a row for each row of A and a column for each row of B."""
    return np.tanh(gamma * (B @ A.T) + coef0)


@mistake("sigmoid_kernel", "no-transpose")
def sigmoid_no_transpose(A, B, gamma, coef0):
    """This multiplies rows of A by columns of B. The points of B are its rows, so B has to be transposed
    first."""
    return np.tanh(gamma * (A @ B) + coef0)


@mistake("sigmoid_kernel", "features-not-points")
def sigmoid_features_not_points(A, B, gamma, coef0):
    """This takes inner products between columns, which are features. A kernel compares points, which are
    rows."""
    return np.tanh(gamma * (A.T @ B) + coef0)


@mistake("sigmoid_kernel", "elementwise-product")
def sigmoid_elementwise_product(A, B, gamma, coef0):
    """This multiplies A and B entry by entry. An inner product also adds up over the features, and every row
    of A has to meet every row of B."""
    return np.tanh(gamma * (A * B) + coef0)


@mistake("sigmoid_kernel", "paired-rows")
def sigmoid_paired_rows(A, B, gamma, coef0):
    """This pairs row i of A with row i of B only. The matrix needs every row of A with every row of B."""
    return np.tanh(gamma * np.sum(A * B, axis=1) + coef0)


@mistake("sigmoid_kernel", "paired-rows")
def sigmoid_paired_rows_by_zip(A, B, gamma, coef0):
    return np.tanh(gamma * np.array([a @ b for a, b in zip(A, B, strict=False)]) + coef0)


@mistake("sigmoid_kernel", "one-set-only")
def sigmoid_one_set_only(A, B, gamma, coef0):
    """This compares one set of points with itself. The rows of the result come from A and its columns from
    B."""
    return np.tanh(gamma * (A @ A.T) + coef0)


@mistake("sigmoid_kernel", "one-set-only")
def sigmoid_one_set_only_of_b(A, B, gamma, coef0):
    return np.tanh(gamma * (B @ B.T) + coef0)


@mistake("sigmoid_kernel", "square-only")
def sigmoid_square_only(A, B, gamma, coef0):
    """This takes B to have as many rows as A. The two sets may differ in size, so the number of columns has
    to come from B."""
    return np.tanh(gamma * np.array([[a @ B[j] for j in range(len(A))] for a in A]) + coef0)


@mistake("sigmoid_kernel", "two-features-only")
def sigmoid_two_features_only(A, B, gamma, coef0):
    """This uses the first two features only. Points may have any number of features."""
    return np.tanh(gamma * (A[:, :2] @ B[:, :2].T) + coef0)


@mistake("sigmoid_kernel", "two-features-only")
def sigmoid_two_features_only_by_index(A, B, gamma, coef0):
    return np.tanh(gamma * np.array([[a[0] * b[0] + a[1] * b[1] for b in B] for a in A]) + coef0)


@mistake("sigmoid_kernel", "last-feature-only")
def sigmoid_last_feature_only(A, B, gamma, coef0):
    """Only the last feature counts here. The products of all the features have to be added up, not
    overwritten."""
    return np.tanh(gamma * np.outer(A[:, -1], B[:, -1]) + coef0)


@mistake("sigmoid_kernel", "flattened")
def sigmoid_flattened(A, B, gamma, coef0):
    """The values are right but in one flat sequence. Return a matrix, with a row for each row of A."""
    return np.tanh(gamma * (A @ B.T).ravel() + coef0)


@mistake("sigmoid_kernel", "squeezed")
def sigmoid_squeezed(A, B, gamma, coef0):
    """An axis of length 1 is lost. The result is always a matrix, even when A or B has a single row."""
    return np.tanh(gamma * np.squeeze(A @ B.T) + coef0)


@mistake("sigmoid_kernel", "integer-truncation")
def sigmoid_integer_truncation(A, B, gamma, coef0):
    """The fractions are cut off, as happens when values are stored in an integer array. An array made with
    the type of an integer argument holds integers too; the result needs floats."""
    return (np.tanh(gamma * (A @ B.T) + coef0)).astype(A.dtype)


@mistake("sigmoid_kernel", "integer-truncation")
def sigmoid_integer_truncation_like_b(A, B, gamma, coef0):
    return (np.tanh(gamma * (A @ B.T) + coef0)).astype(B.dtype)


@mistake("sigmoid_kernel", "integer-truncation")
def sigmoid_integer_truncation_like_both(A, B, gamma, coef0):
    return (np.tanh(gamma * (A @ B.T) + coef0)).astype(np.result_type(A, B))


@mistake("sigmoid_kernel", "integer-truncation")
def sigmoid_integer_truncation_always(A, B, gamma, coef0):
    return (np.tanh(gamma * (A @ B.T) + coef0)).astype(int)


@mistake("sigmoid_kernel", "integer-in-place")
def sigmoid_integer_in_place(A, B, gamma, coef0):
    """With integer arguments the inner products are an integer array, and an in-place operator such as *=
    cannot put floats into it. Work with floats from the start."""
    K = A @ B.T
    K *= gamma
    K += coef0
    return np.tanh(K)


@mistake("rbf_kernel", "root-of-rounding-error")
def rbf_through_a_root(A, B, gamma):
    """Rounding can put an expanded squared distance just below 0, and its square root is NaN. The formula
    needs only the squared distance, so take no root."""
    distances = np.sqrt((A**2).sum(1)[:, None] + (B**2).sum(1) - 2 * A @ B.T)
    return np.exp(-gamma * distances**2)


@mistake("sigmoid_kernel", "overflow")
def sigmoid_from_one_exponential(A, B, gamma, coef0):
    """A tanh that is made from exponentials overflows on large inner products. NumPy's own does not."""
    grown = np.exp(2 * (gamma * A @ B.T + coef0))
    return (grown - 1) / (grown + 1)


@mistake("sigmoid_kernel", "overflow")
def sigmoid_from_two_exponentials(A, B, gamma, coef0):
    z = gamma * A @ B.T + coef0
    return (np.exp(z) - np.exp(-z)) / (np.exp(z) + np.exp(-z))
