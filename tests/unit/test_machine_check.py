import sys
from contextlib import closing

import pytest

from autograder.classroom.machine_check import prove_machine
from autograder.common.errors import UserError
from autograder.course.folder import Course
from autograder.engine.run.launch import Launcher, new_launcher


def prove(folder, settings="", *, denied=(), preload=False):
    (folder / "svmlab.toml").write_text(settings)
    course = Course(folder)
    with closing(new_launcher(course.settings, [folder, *denied], preload=preload)) as launcher:
        prove_machine(course, launcher, [])


@pytest.mark.skipif(sys.platform != "linux", reason="needs Landlock")
def test_a_library_that_confinement_denies_stops_grading_even_after_a_good_run(tmp_path):
    from importlib.resources import files

    prove(tmp_path)
    with pytest.raises(UserError, match="(?s)uses pandas fails, so nobody was graded.*PermissionError"):
        prove(tmp_path, denied=[files("pandas")], preload=True)


def test_an_allowed_library_that_is_not_installed_stops_grading(tmp_path):
    with pytest.raises(UserError, match="uses made_up_library fails"):
        prove(tmp_path, '[libraries]\nallowed = ["numpy", "made_up_library"]')


def test_confinement_that_is_claimed_but_does_not_hold_stops_grading(tmp_path):
    (tmp_path / "svmlab.toml").write_text("[libraries]\nallowed = []")
    course = Course(tmp_path)
    with closing(Launcher(course.settings)) as launcher, pytest.raises(UserError, match="does not hold"):
        launcher.missing = []
        prove_machine(course, launcher, [])
