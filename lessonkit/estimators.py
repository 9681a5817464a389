"""Uses a student's estimator in the ways that scikit-learn's tools do, for lesson 12."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from autograder.checks import Array, Labels, Record, Value

_FIT = "model = KernelSVM(C=C, gamma=gamma)\nmodel.fit(X, y)"
_REPORT = "model.decision_function(X_new), model.predict(X_new), model.classes_"

# What feedback shows of each use.
SHOWN = {
    "fit": f"{_FIT}\n{_REPORT}",
    "defaults": f"model = KernelSVM()\nmodel.fit(X, y)\n{_REPORT}",
    "search": (
        "from sklearn.base import clone\n"
        "model = clone(KernelSVM(C=1, gamma=3)).set_params(C=C, gamma=gamma)\n"
        f"model.fit(X, y)\n{_REPORT}"
    ),
    "refit": f"model = KernelSVM(C=C, gamma=gamma)\nmodel.fit(X[::-1] + 1, -y[::-1])\nmodel.fit(X, y)\n{_REPORT}",
    "neighbour": f"{_FIT}\nKernelSVM(C=C, gamma=gamma).fit(X[::-1] + 1, -y[::-1])\nKernelSVM(C=1, gamma=3)\n{_REPORT}",
    "chain": "model = KernelSVM(C=C, gamma=gamma)\nmodel.fit(X, y) is model",
    "parameters": f"{_FIT}\nmodel.C is C and model.gamma is gamma",
    "unfitted": "model = KernelSVM(C=C, gamma=gamma)\nmodel.decision_function(X_new)\nmodel.predict(X_new)",
    "kind": "from sklearn.base import is_classifier\nis_classifier(KernelSVM(C=C, gamma=gamma))",
}
# The uses that ask one thing about the estimator. The others report what it has fitted.
QUESTIONS = ("chain", "parameters", "unfitted", "kind")


def _error_before_fit(method: Any, X: np.ndarray) -> str | None:
    from sklearn.exceptions import NotFittedError

    try:
        method(X)
    except NotFittedError:
        return NotFittedError.__name__
    except Exception as error:
        return type(error).__name__
    return None


def put_to_use(answer: Any, use: str, C: float, gamma: float, X: np.ndarray, y: np.ndarray, X_new: np.ndarray) -> Any:
    """The driver. The other data that it fits is the same problem, moved and mirrored, and so just as fair."""
    from sklearn.base import clone, is_classifier

    if use == "defaults":
        model = answer()
    elif use == "search":
        model = clone(answer(C=1, gamma=3)).set_params(C=C, gamma=gamma)
    else:
        model = answer(C=C, gamma=gamma)

    if use == "kind":
        return is_classifier(model)
    if use == "unfitted":
        return [_error_before_fit(model.decision_function, X_new), _error_before_fit(model.predict, X_new)]
    if use == "refit":
        model.fit(X[::-1] + 1, -y[::-1])
    returned = model.fit(X, y)
    if use == "chain":
        return returned is model
    if use == "parameters":
        # `clone` insists on the very same objects.
        return model.C is C and model.gamma is gamma
    if use == "neighbour":
        answer(C=C, gamma=gamma).fit(X[::-1] + 1, -y[::-1])
        answer(C=1, gamma=3)
    return {"scores": model.decision_function(X_new), "predictions": model.predict(X_new), "classes_": model.classes_}


class Report:
    """The form of what `put_to_use` returns."""

    _fitted = Record(
        scores=Array(lambda X_new: len(X_new)), predictions=Labels(lambda X_new: len(X_new)), classes_=Labels(2)
    )

    def read(self, value: Any, arguments: Mapping[str, Any], *subject: Any) -> Any:
        form = Value() if arguments["use"] in QUESTIONS else self._fitted
        return form.read(value, arguments, *subject)
