"""Says how wrong results differ from right ones, where they all differ in one way.

A pattern is a way of mending a result, such as turning a matrix round. It is named only if the mended result passes
every case, under the exercise's own criteria.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from typing import Any

import numpy as np

from autograder.checks.comparing import close, same
from autograder.checks.describing import describe_type
from autograder.checks.forms import THE_RESULT, Parts
from autograder.checks.plain_values import as_numbers, as_sequence
from autograder.checks.source_text import brief
from autograder.common.messages import Message, Text, listed, msg
from autograder.engine.judge.case_result import CaseResult, judge_case
from autograder.engine.judge.verdict import Verdict
from autograder.engine.results import Finding
from autograder.engine.run.protocol import Outcome

# From a result and a right one, the mended result. It may raise if it does not apply.
Mend = Callable[[Any, Any], Any]

# A factor or an offset can be fitted to any one number, and a short list is easily its own reverse.
FEWEST_DIFFERENT_RESULTS = 3
MOST_PERMUTED_PARTS = 4
MOST_ROUNDED_PLACES = 5


@dataclass(frozen=True)
class Pattern:
    label: str
    text: Message
    mend: Mend


def _numbers(value: Any) -> np.ndarray:
    numbers = as_numbers(value)
    if numbers is None:
        raise ValueError("not numbers")
    return numbers


def _like(numbers: np.ndarray, right: Any) -> Any:
    """In the container that a right result has."""
    if isinstance(right, np.ndarray):
        return numbers
    return tuple(numbers.tolist()) if isinstance(right, tuple) else numbers.tolist()


def _on_numbers(change: Callable[[np.ndarray], Any]) -> Mend:
    return lambda got, right: _like(np.asarray(change(_numbers(got))), right)


def _reshaped(got: Any, right: Any) -> Any:
    return _like(_numbers(got).reshape(np.shape(right)), right)


def _right_if(lost: Callable[[np.ndarray], np.ndarray]) -> Mend:
    """For a step such as rounding, which cannot be undone, and so is applied to the right result instead."""
    return lambda got, right: right if close(_numbers(got), lost(_numbers(right))) else got


def _only_item(got: Any, right: Any) -> Any:
    [item] = got
    return item


def _shape_patterns(got: Any, right: Any, subject: Text) -> Iterator[Pattern]:
    def pattern(label: str, text: Message, mend: Mend) -> Pattern:
        return Pattern(label, msg(text.template, subject=subject, **text.fields), mend)

    mine, theirs = as_numbers(got), as_numbers(right)
    if mine is not None and theirs is not None and mine.size == theirs.size:
        if mine.ndim == 2:
            yield pattern(
                "transposed",
                msg("{subject} has the right numbers, with rows and columns exchanged."),
                _on_numbers(np.transpose),
            )
        if mine.ndim == 1 < theirs.ndim:
            yield pattern(
                "flattened", msg("{subject} has the right numbers, but flattened into one dimension."), _reshaped
            )
        if mine.ndim > theirs.ndim:
            yield pattern("extra-axis", msg("{subject} has the right numbers, but too many dimensions."), _reshaped)
    if type(got) is not type(right) and isinstance(right, list | tuple | set | str):
        kinds = {"found": describe_type(got), "wanted": describe_type(right)}
        yield pattern(
            "wrong-type",
            msg("{subject} has the right content, but it is {found} and should be {wanted}.", **kinds),
            lambda got, right: "".join(got) if isinstance(right, str) else type(right)(got),
        )
    if isinstance(got, str):
        yield pattern(
            "wrong-type",
            msg("{subject} is the right value, but as text."),
            lambda got, right: right if got == str(right) else got,
        )
    if isinstance(got, list | tuple):
        yield pattern("extra-axis", msg("{subject} is the right value, but wrapped in a list or tuple."), _only_item)
        yield pattern(
            "unzipped",
            msg("{subject} has the right items, but grouped the other way round: by part, and not item by item."),
            lambda got, right: list(zip(*got, strict=True)),
        )
    if mine is not None and mine.dtype == bool:
        yield pattern(
            "mask-for-indices",
            msg("{subject} marks the right places with True, but their positions are asked for."),
            _on_numbers(np.flatnonzero),
        )
    if isinstance(got, list | tuple | np.ndarray):
        yield pattern("reversed", msg("{subject} has the right items, in reverse order."), lambda got, right: got[::-1])
        yield pattern(
            "one-too-many",
            msg("{subject} is right but for one item too many at its end."),
            lambda got, right: got[:-1] if len(got) > len(right) else got,
        )
        yield pattern(
            "one-too-few",
            msg("{subject} is right as far as it goes, but lacks its last item."),
            lambda got, right: right if same(got, right[:-1]) else got,
        )
        yield pattern(
            "one-too-few",
            msg("{subject} is right, but lacks its first item."),
            lambda got, right: right if same(got, right[1:]) else got,
        )


def _number_patterns(got: Any, right: Any, subject: Text) -> Iterator[Pattern]:
    mine, theirs = as_numbers(got), as_numbers(right)
    if mine is None or theirs is None or mine.shape != theirs.shape or not mine.size:
        return
    if theirs.dtype == bool:
        yield Pattern(
            "negated",
            msg("{subject} is always the opposite of the right one.", subject=subject),
            _on_numbers(np.logical_not),
        )
        return
    yield Pattern(
        "negated", msg("{subject} is always the negative of a right one.", subject=subject), _on_numbers(np.negative)
    )
    yield Pattern(
        "sign-lost", msg("{subject} has the right size, but is never negative.", subject=subject), _right_if(abs)
    )
    yield Pattern(
        "zero-for-minus-one",
        msg("{subject} has 0 or False wherever −1 is right.", subject=subject),
        _right_if(lambda right: np.where(right == -1, 0, right)),
    )
    yield Pattern(
        "integer-truncation",
        msg("{subject} is the right one, cut to whole numbers.", subject=subject),
        _right_if(np.trunc),
    )
    for places in range(MOST_ROUNDED_PLACES + 1):
        yield Pattern(
            "rounded",
            msg("{subject} is the right one, rounded to {places} decimal places.", subject=subject, places=places),
            _right_if(partial(np.round, decimals=places)),
        )
    yield Pattern(
        "squared", msg("{subject} is always the square of the right one.", subject=subject), _right_if(np.square)
    )
    yield Pattern(
        "square-root", msg("{subject} is always the square root of the right one.", subject=subject), _right_if(np.sqrt)
    )
    yield Pattern(
        "inverted", msg("{subject} is always 1 over the right one.", subject=subject), _on_numbers(lambda got: 1 / got)
    )
    mine, theirs = mine.astype(float), theirs.astype(float)
    if factor := float(f"{(mine * theirs).sum() / (theirs * theirs).sum():.9g}"):
        yield Pattern(
            "scaled",
            msg("{subject} is always {factor:.3g} times a right one.", subject=subject, factor=factor),
            _on_numbers(lambda got: got / factor),
        )
    offset = float(np.mean(mine - theirs))
    exact = int(offset) if offset.is_integer() else offset
    text = (
        msg("{subject} is always {offset:.4g} too high.", subject=subject, offset=offset)
        if offset > 0
        else msg("{subject} is always {offset:.4g} too low.", subject=subject, offset=-offset)
    )
    yield Pattern("shifted", text, _on_numbers(lambda got: got - exact))


def _in_part(index: int, mend: Mend, got: Any, right: Any) -> Any:
    parts = list(got)
    parts[index] = mend(got[index], right[index])
    return tuple(parts)


def _reordered(order: Sequence[int], got: Any, right: Any) -> Any:
    return tuple(got[order.index(position)] for position in range(len(got)))


def _patterns(verdict: Verdict, got: Any, right: Any) -> Iterator[Pattern]:
    form, parts = verdict.exercise.returns, as_sequence(got)
    if isinstance(form, Parts) and parts and len(parts) == len(form.parts) <= MOST_PERMUTED_PARTS:
        names = list(form.parts)
        for order in list(permutations(range(len(names))))[1:]:
            text = msg(
                "The parts are right, but come in the order {order}.", order=listed(f"`{names[at]}`" for at in order)
            )
            yield Pattern("parts-swapped", text, partial(_reordered, order))
        for index, name in enumerate(names):
            for patterns in (_shape_patterns, _number_patterns):
                for found in patterns(parts[index], right[index], f"`{name}`"):
                    yield Pattern(found.label, found.text, partial(_in_part, index, found.mend))
    else:
        yield from _shape_patterns(got, right, THE_RESULT)
        yield from _number_patterns(got, right, THE_RESULT)


def _is_mended(verdict: Verdict, mend: Mend, trial: CaseResult) -> bool:
    assert trial.case.reference
    try:
        values = list(map(mend, trial.outcome.values, trial.case.reference.values))
        return not judge_case(verdict.exercise, trial.case, Outcome(values)).is_wrong
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return False


def _ignores_input(trials: Sequence[CaseResult]) -> Finding | None:
    results = [trial.outcome.values[0] for trial in trials]
    if results[0] is not None and all(same(result, results[0]) for result in results):
        return Finding(
            "constant-result", None, msg("The result is `{value}`, whatever the input.", value=brief(results[0]))
        )
    for name in trials[0].case.arguments:
        if all(same(result, trial.case.arguments[name]) for result, trial in zip(results, trials, strict=True)):
            return Finding(
                "argument-returned", None, msg("The result is always just `{name}`, as it was given.", name=name)
            )
    return None


def result_pattern(verdict: Verdict) -> Finding | None:
    """Cases that raised are left aside, so the pattern is about the results that there are."""
    trials = [trial for trial in verdict.trials if trial.case.reference and not trial.outcome.raised]
    wrong = [trial for trial in trials if trial.is_wrong]
    if len(wrong) < FEWEST_DIFFERENT_RESULTS:
        return None
    # A wrong case rules a pattern out at once. The last is the likeliest to be no special case.
    trials.sort(key=lambda trial: not trial.is_wrong)
    assert wrong[-1].case.reference
    with np.errstate(all="ignore"):
        for pattern in _patterns(verdict, wrong[-1].outcome.values[0], wrong[-1].case.reference.values[0]):
            if all(_is_mended(verdict, pattern.mend, trial) for trial in trials):
                return Finding(pattern.label, None, pattern.text)
        return _ignores_input(trials)
