"""Code that works on other versions of Python or a library is never a silent 0."""

import ast
import sys
from contextlib import closing

import numpy as np
import pytest

from autograder.course.notebook import NotebookCell
from autograder.course.passed_checks import doubt_results, note_of_pass, passed_checks_in
from autograder.engine.extract.f_strings import for_older_python
from autograder.engine.results import ExerciseResult
from autograder.engine.rules import Rules
from autograder.engine.run.launch import new_launcher
from autograder.engine.run.protocol import Job, Outcome, Task
from autograder.engine.run.session import Session
from autograder.engine.run.wire_values import decode, encode

# Each works on Colab's Python 3.13, NumPy 2.1 and pandas 2.2.
WORKS_ON_COLAB = [
    "return float(x @ x[:, None])",
    "out = np.zeros(1)\n    out[0] = x @ x[:, None]",
    "return np.in1d(x, x)",
    "from numpy import trapz\n    return trapz(x)",
    "return np.sum(v for v in x)",
    "pd.DataFrame(x).values[0] = 1",
    "np.random.shuffle(pd.Series(x).values)",
    "return float(pd.Series(x[:1]))",
    "return pd.Series({'a': 1.0})[-1]",
    "return pd.unique([1, 2])",
    "counts = pd.Series([1])\n    counts[0] = 0.5",
    "return pd.DataFrame(x).applymap(abs)",
    "import math\n    return math.sumprod(x, x)",
    "def first[T](items: list[T]): pass",
]
WRONG_EVERYWHERE = ["return float(x)", "return np.sqr(x)", "np.broadcast_to(x, (2, 2))[0] = 1", "return f'{x'"]
WRONG_EVERYWHERE += ["return float(pd.Series(x))", "return pd.Series(x)[-1]", "return pd.Series({'a': 1})[1]", "{}[0]"]


@pytest.fixture(scope="module")
def ask():
    rules = Rules()
    with closing(new_launcher(rules, [])) as launcher:

        def ask(body, *cells, **options):
            code = ["import numpy as np, pandas as pd", *cells, f"def f(x):\n    {body}"]
            with Session(launcher, Job(code, ["f"], rules.libraries, **options)) as session:
                return session.ask(Task("f", encode([[{"x": np.ones(2)}]]), 5))

        yield ask


def works(reply):
    return reply.state == "ran" and not decode(reply.outcomes, list[Outcome])[0].raised


@pytest.mark.parametrize("body", WORKS_ON_COLAB)
def test_what_works_on_colab_works_here_or_is_a_doubt(ask, body):
    reply = ask(body)
    assert works(reply) != bool(reply.doubt)


@pytest.mark.parametrize("body", WORKS_ON_COLAB)
def test_the_self_check_refuses_it_first_if_grading_would(ask, body):
    assert not works(ask(body, newer_in_grading=["numpy", "pandas"], older_python_in_grading=(3, 11)))


@pytest.mark.parametrize("change", ["table['a'][0] = 5", "table['a'].replace(1, 5, inplace=True)"])
def test_a_change_that_pandas_drops_is_a_doubt(ask, change):
    reply = ask(f"table = pd.DataFrame({{'a': x}})\n    {change}\n    assert table['a'][0] == 5")
    assert works(reply) != bool(reply.doubt)


@pytest.mark.parametrize("body", WRONG_EVERYWHERE)
def test_an_ordinary_error_is_no_doubt(ask, body):
    reply = ask(body)
    assert not works(reply) and not reply.doubt


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python has the function")
def test_a_failed_import_behind_a_missing_name_is_a_doubt(ask):
    assert "later versions of Python" in str(ask("return batched(x, 1)", "from itertools import batched").doubt)


def test_a_deprecation_fails_only_a_self_check_on_older_libraries(ask):
    body = "import warnings\n    warnings.warn('`old` is deprecated', DeprecationWarning)"
    assert works(ask(body))
    reply = ask(body, "import warnings\nwarnings.simplefilter('ignore')", newer_in_grading=["numpy"])
    assert "may refuse line 3" in str(reply.detail) and "`old` is deprecated" in str(reply.detail)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('f"{d["n"]}"', "1.5"),
        ("f'{d['n']:.2f} {{a}} {d['n']!r:>{2 + 2}}'", "1.50 {a}  1.5"),
        ('f"{", ".join("ab")}" "!"  # f"{', "a, b!"),
        ('f"{"\\n".join("ab")}\\"\\t"', 'a\nb"\t'),
        ('"""f"{x}" """ + f"""{d["n"]}""" + f"{d["n"]}"', 'f"{x}" 1.51.5'),
    ],
)
def test_newer_f_strings_are_rewritten(source, expected):
    rewritten = ast.parse(for_older_python(source), mode="eval")
    assert eval(compile(rewritten, "", "eval"), {"d": {"n": 1.5}}) == expected


def test_an_error_in_a_cell_that_passed_on_other_versions_is_a_doubt():
    def doubt(status, answer, note):
        output = {"data": {"text/html": [f'<span hidden title="{note}"></span>']}}
        result = ExerciseResult(name="f", status=status, answer=answer)
        doubt_results([result], passed_checks_in([NotebookCell(True, 'lesson.check("f")', outputs=[output])]))
        return str(result.doubt)

    here = note_of_pass(ExerciseResult(name="f", status="passed", answer="def f(): ..."))
    elsewhere = here.replace("numpy 2.", "numpy 9.")
    assert "numpy 9." in doubt("error", "def f(): ...", elsewhere)
    assert doubt("error", "def f(): ...", here) == ""
    assert doubt("error", "def f(): 'edited'", elsewhere) == ""
    assert doubt("failed", "def f(): ...", elsewhere) == ""
