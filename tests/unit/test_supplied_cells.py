from types import SimpleNamespace

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from autograder.selfcheck import supplied_cells

OUTLINE = SimpleNamespace(setup="import math as plots", exercises={"distance": 1})


@pytest.fixture
def run():
    """Runs cells in a shell whose set-up cell has run, and gives the last one's value."""
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.user_ns["install"] = lambda: supplied_cells.install(shell, OUTLINE)

    def run(*cells):
        for cell in cells:
            result = shell.run_cell(cell)
            result.raise_error()
        return result.result

    run("install()\nimport math as plots")
    yield run
    shell.cleanup()
    InteractiveShell.clear_instance()


def test_a_supplied_cell_does_not_overwrite_the_students_helper(run):
    run("def score(): return 1", "def distance(): return score()")
    assert run("%%supplied\nscore = 5\nscore + distance()") == 6
    assert run("distance()") == 1


def test_the_student_does_not_overwrite_what_supplied_cells_share(run):
    run("%%supplied\ndef train(): return cost\ncost = 2", "train = cost = None")
    assert run("%%supplied\ntrain()") == 2


def test_a_free_name_is_lent_and_follows_the_supplied_cells(run):
    assert run("%%supplied\nrows = [1]", "rows") == [1]
    assert run("%%supplied\nrows = [2]", "rows") == [2]
    assert run("rows = 'mine'", "%%supplied\nrows = [3]", "rows") == "mine"


def test_builtins_and_the_setups_imports_survive_the_students_variables(run):
    assert run("sum = 0\nplots = []", "%%supplied\nsum([plots.floor(1.5), 2])") == 3


def test_an_experiment_sees_the_newest_answer_and_the_students_own_variables(run):
    run("def distance(): return 1", "%%supplied\ndef show(): return distance() + seed")
    assert run("def distance(): return 2", "seed = 10", "%%supplied\nshow()") == 12


def test_an_answer_typed_into_a_supplied_cell_is_the_students(run):
    assert run("def distance(): return 1", "%%supplied\ndef distance(): return 2", "distance()") == 2


def test_running_the_setup_again_keeps_the_supplied_names(run):
    assert run("rows = 0", "%%supplied\nrows = 7", "install()", "%%supplied\nrows") == 7
