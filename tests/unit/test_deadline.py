import time

import pytest

from autograder.engine.run import deadline as deadlines
from autograder.engine.run.deadline import Overslept, TimeUp, deadline, off_the_clock, shortened_sleep


@pytest.fixture(autouse=True, params=["with a CPU timer", "as on Windows"])
def system(request, monkeypatch):
    if request.param == "as on Windows":
        monkeypatch.setattr(deadlines, "_HAS_CPU_TIMER", False)


def spin(cpu_seconds):
    end = time.process_time() + cpu_seconds
    while time.process_time() < end:
        pass


def test_an_inner_deadline_leaves_the_outer_one_running():
    steps = []
    with pytest.raises(TimeUp), deadline(0.2):
        with pytest.raises(TimeUp), deadline(0.02):
            spin(5)
        steps.append("after the inner one")
        spin(5)
    assert steps == ["after the inner one"]


def test_an_interruption_that_is_swallowed_comes_again():
    with pytest.raises(TimeUp), deadline(0.02):
        with pytest.raises(TimeUp):
            spin(5)
        spin(5)


def test_time_off_the_clock_is_given_back():
    with deadline(0.2):
        before = deadlines._seconds_left()
        with off_the_clock():
            spin(0.1)
        assert deadlines._seconds_left() == pytest.approx(before, abs=0.05)


def test_a_sleep_that_would_never_end_is_stopped_at_once():
    with pytest.raises(Overslept), deadline(5):
        shortened_sleep(10**6)
