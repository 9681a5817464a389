"""How the hard and the soft margin lessons judge multipliers that a solver has found.

The best multipliers need not be unique, so nothing here compares them one by one.
Q is the matrix of yᵢyⱼKᵢⱼ, and `best` is the reference's result.
"""

import numpy as np

# Honest solvers miss the dual value by under 3e-3 of it; leaving out the ½ misses it by a quarter.
VALUE_TOLERANCE = 1e-2
# Solvers keep bounds and linear constraints to about 1e-8. This leaves room for penalty methods too.
FEASIBILITY_TOLERANCE = 5e-3
# Zero is feasible for every problem, so feasibility counts only beyond this share of the optimum.
GATE = 0.5
# A solver that goes this many times beyond the best multipliers was given a problem with no optimum.
RUNAWAY = 100
# A solver that has finished leaves at most this much to gain from any pair of multipliers. SMO leaves 1e-3.
KKT_TOLERANCE = 2e-2
# The lessons' cuts: noise below this share of the largest multiplier, at its bound within this share of it.
CUT = 1e-3
# What people add to a diagonal to steady a solver. Anything smaller does not change the answer.
RIDGES = (1e-4, 1e-3, 1e-2, 0.1, 1)


def signed(K: np.ndarray, y: np.ndarray) -> np.ndarray:
    return K * np.outer(y, y)


def _value(lam: np.ndarray, Q: np.ndarray) -> float:
    with np.errstate(over="ignore", invalid="ignore"):
        return float(lam.sum() - lam @ Q @ lam / 2)


def _values_in_words(lam: np.ndarray, best: np.ndarray, Q: np.ndarray) -> str:
    return f"Your multipliers give a dual value of {_value(lam, Q):.4g}; the maximum is {_value(best, Q):.4g}."


def passes_gate(lam: np.ndarray, best: np.ndarray, Q: np.ndarray) -> bool | str:
    return _value(lam, Q) >= GATE * _value(best, Q) or _values_in_words(lam, best, Q)


def is_optimal(lam: np.ndarray, best: np.ndarray, Q: np.ndarray) -> bool | str:
    return abs(_value(lam, Q) / _value(best, Q) - 1) <= VALUE_TOLERANCE or _values_in_words(lam, best, Q)


def _scale(lam: np.ndarray) -> float:
    """At least 1, so that a result that is all noise is not measured against itself."""
    return max(float(abs(lam).max()), 1.0)


def none_negative(got: np.ndarray) -> bool | str:
    i = got.argmin()
    return bool(got[i] >= -FEASIBILITY_TOLERANCE * _scale(got)) or f"λ[{i}] is {got[i]:.4g}."


def balanced(got: np.ndarray, y: np.ndarray) -> bool | str:
    return bool(abs(got @ y) <= FEASIBILITY_TOLERANCE * _scale(got)) or (
        f"The multipliers of class +1 add up to {got[y > 0].sum():.4g}, "
        f"and those of class −1 to {got[y < 0].sum():.4g}."
    )


def within_costs(got: np.ndarray, C: np.ndarray) -> bool | str:
    i = (got / C).argmax()
    return bool(got[i] <= (1 + FEASIBILITY_TOLERANCE) * C[i]) or (f"λ[{i}] is {got[i]:.4g}, but C[{i}] is {C[i]:.4g}.")


def is_feasible(lam: np.ndarray, y: np.ndarray) -> bool:
    return none_negative(lam) is True and balanced(lam, y) is True


def all_zero(got: np.ndarray, expected: np.ndarray) -> bool:
    return bool(abs(got).max() <= CUT * expected.max())


def ran_away(got: np.ndarray, expected: np.ndarray) -> bool:
    return bool(abs(got).max() >= RUNAWAY * expected.max())


def cheats(lam: np.ndarray, best: np.ndarray, Q: np.ndarray) -> bool:
    """Whether breaking a constraint paid, which tells a missing constraint from an unfinished search."""
    return ran_away(lam, best) or _value(lam, Q) >= (1 - VALUE_TOLERANCE) * _value(best, Q)


def solves(lam: np.ndarray, Q: np.ndarray, y: np.ndarray, cap: float | np.ndarray) -> bool:
    """Whether lam meets the KKT conditions of the dual with this Q and this upper bound."""
    if not is_feasible(lam, y) or (lam > (1 + CUT) * cap).any():
        return False
    can_fall, can_rise = lam > CUT * lam.max(), lam < (1 - CUT) * cap
    slope = y * (1 - Q @ lam)
    steepest = slope[np.where(y > 0, can_rise, can_fall)].max(initial=-np.inf)
    flattest = slope[np.where(y > 0, can_fall, can_rise)].min(initial=np.inf)
    return bool(steepest - flattest <= KKT_TOLERANCE)


def solves_with_ridge(lam: np.ndarray, Q: np.ndarray, y: np.ndarray, cap: float | np.ndarray) -> bool:
    return any(solves(lam, Q + ridge * np.eye(len(y)), y, cap) for ridge in RIDGES)


def still_climbing(lam: np.ndarray, best: np.ndarray, Q: np.ndarray, y: np.ndarray) -> bool:
    """Whether lam is allowed and better than zero, yet short of the top."""
    return is_feasible(lam, y) and 0 < _value(lam, Q) <= (1 + VALUE_TOLERANCE) * _value(best, Q)


def any_free(lam: np.ndarray, C: np.ndarray) -> bool:
    """Whether some multiplier is clear of both its bounds."""
    return bool((np.minimum(lam / lam.max(), 1 - lam / C) > CUT).any())


def middle_of_kkt_interval(gaps: np.ndarray, at_cost: np.ndarray, y: np.ndarray) -> float:
    """b when no multiplier is free. `gaps` holds each label minus the point's score without b.

    A point at 0 needs y·f ≥ 1 and a point at its cost needs y·f ≤ 1, so each gap limits b from one side.
    """
    from_below = (y > 0) != at_cost
    limits = [side for side in (np.sort(gaps[from_below])[-1:], np.sort(gaps[~from_below])[:1]) if side.size]
    return float(np.mean(limits))
