"""How near the two classes of a problem come to each other.

The hull of a class is every weighted average of its points. A hyperplane separates two classes exactly when
their hulls do not meet, and the widest margin is half the distance between the hulls.
"""

import numpy as np
from scipy.optimize import nnls

# Far above rounding errors at coordinates up to 20, and far below any overlap that is not an accident of rounding.
OVERLAP_DEPTH = 1e-6
# SciPy's own limit of three rounds for each unknown is too few where many points coincide.
MOST_ROUNDS = 10_000


def _differences(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each positive point minus each negative point, one pair to a row."""
    return (X[y > 0, None].astype(float) - X[y < 0]).reshape(-1, X.shape[1])


def _shortest_average(rows: np.ndarray) -> np.ndarray:
    """The weights, adding up to 1, of the average of `rows` that is nearest to the origin."""
    system = np.vstack([rows.T, np.ones(len(rows))])
    target = np.append(np.zeros(rows.shape[1]), 1)
    weights = nnls(system, target, maxiter=MOST_ROUNDS)[0]
    return weights / weights.sum()


def _reach(rows: np.ndarray) -> float:
    return float(np.linalg.norm(_shortest_average(rows) @ rows))


def distance(X: np.ndarray, y: np.ndarray) -> float:
    """The distance between the two hulls."""
    return _reach(_differences(X, y))


def nearest_shares(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each point's weight in the place where its hull is nearest to the other. Each class's add up to 1."""
    pairs = _shortest_average(_differences(X, y)).reshape(np.count_nonzero(y > 0), -1)
    shares = np.zeros(len(y))
    shares[y > 0], shares[y < 0] = pairs.sum(axis=1), pairs.sum(axis=0)
    return shares


def clearly_overlap(X: np.ndarray, y: np.ndarray) -> bool:
    """Whether one point has both labels, or the hulls still meet after a nudge in any direction."""
    differences = _differences(X, y)
    if not differences.any(axis=1).all():
        return True
    nudges = OVERLAP_DEPTH * np.vstack([np.eye(X.shape[1]), -np.eye(X.shape[1])])
    return all(_reach(differences + nudge) < OVERLAP_DEPTH / 1000 for nudge in nudges)
