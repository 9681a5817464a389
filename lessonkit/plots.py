"""One look for the two classes and their boundaries, in every lesson."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from autograder.checks import msg

# Told apart with any colour vision, and by marker in print.
POSITIVE, NEGATIVE = "#d55e00", "#0072b2"


def points(ax: Axes, X: np.ndarray, y: np.ndarray, names: tuple[str, str] = ("+1", "−1")) -> None:
    """Scatters both classes. `names` labels the positive class, then the negative."""
    for label, name, colour, marker in zip((1, -1), names, (POSITIVE, NEGATIVE), "o^", strict=True):
        x0, x1 = X[y == label].T
        ax.scatter(x0, x1, c=colour, marker=marker, label=name, edgecolors="white", linewidths=0.5, zorder=3)


def rings(ax: Axes, X: np.ndarray, label: str | None = None) -> None:
    label = label or str(msg("support vectors"))
    ax.scatter(X[:, 0], X[:, 1], s=170, facecolors="none", edgecolors="black", label=label, zorder=4)


def boundary(
    ax: Axes,
    score: Callable[[np.ndarray], np.ndarray],
    *,
    margins: bool = False,
    shade: bool = True,
    colour: str = "black",
    label: str | None = None,
) -> None:
    """Draws score = 0 over the current view, and with `margins` also score = ±1."""
    x0, x1 = np.meshgrid(np.linspace(*ax.get_xlim(), 90), np.linspace(*ax.get_ylim(), 90))
    scores = np.asarray(score(np.column_stack([x0.ravel(), x1.ravel()])), dtype=float).reshape(x0.shape)
    if shade:
        ax.contourf(x0, x1, scores, [-np.inf, 0, np.inf], colors=[NEGATIVE, POSITIVE], alpha=0.1)
    for level in (-1, 0, 1) if margins else (0,):
        if scores.min() < level < scores.max():
            style, width = ("dashed", 0.9) if level else ("solid", 1.6)
            ax.contour(x0, x1, scores, [level], colors=colour, linestyles=style, linewidths=width)
    if label:
        ax.plot([], [], color=colour, label=label)
