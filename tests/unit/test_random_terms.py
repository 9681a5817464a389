"""Random terms, against a model that is simple enough to be plainly right. No mark or attempt may ever be lost."""

import json
import shutil
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from unittest.mock import patch

import msgspec
from helpers import LESSON, blank, write
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from quick_term import FIRST, FULL, InProcess, QuickTerm, work

from autograder.classroom import publish
from autograder.classroom.ledger.entries import Entries

STUDENTS = st.sampled_from(["a", "b"])
# Hypothesis favours the first, from which a resubmission can go either way.
SHARES = st.sampled_from([0.5, 0, 1])
# What `distance` earns, and the answer to the first question.
WORK = st.tuples(SHARES, st.sampled_from(["One.", "Two."]))


@dataclass
class Student:
    attempts: list = field(default_factory=list)
    # By attempt: whether the instructor said that it counts.
    decided: dict = field(default_factory=dict)
    # By answer: the standing marks' fractions, by id.
    marks: dict = field(default_factory=dict)
    # What `distance` earned when it was overridden, and the override.
    override: tuple | None = None
    bonus: float = 0

    def mark_of(self, text):
        fractions = set(self.marks.get(text, {}).values())
        return fractions.pop() if len(fractions) == 1 else None

    def counting(self, weight):
        """The attempt that counts, and a lower one that is waiting for a decision."""
        counted, lower = self.attempts[0], None
        for later in self.attempts[1:]:
            before, after = self.mark_of(counted[1]), self.mark_of(later[1])
            gain = weight * (later[0] - counted[0]) + (0 if None in (before, after) else 2 * (after - before))
            if self.decided.get(later, gain >= 0):
                counted, lower = later, None
            elif later not in self.decided:
                lower = later
        return counted, lower

    def total(self, weight):
        (earns, text), lower = self.counting(weight)
        if self.override and self.override[0] == earns:
            earns = self.override[1]
        elif self.override and self.override[1] != earns:
            return "waiting"
        if lower or self.mark_of(text) is None:
            return "waiting"
        return FULL - 2 + weight * earns + 2 * self.mark_of(text) + self.bonus


@contextmanager
def killed_at_write(number):
    writes, write_atomically = count(), publish.write_atomically

    def writing(*arguments):
        if next(writes) == number:
            raise KeyboardInterrupt
        write_atomically(*arguments)

    with patch.object(publish, "write_atomically", writing):
        yield


class RandomTerm(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.term = QuickTerm(Path(tempfile.mkdtemp()), [LESSON])
        self.students = {"a": Student(), "b": Student()}
        self.weight, self.wording = 2, "A classmate concludes"
        self.downloads, self.unsent, self.sent, self.mark_ids = [], [], [], set()
        self.replaced = set()

    def teardown(self):
        shutil.rmtree(self.term.root)

    def download(self, works):
        for student, content in works.items():
            if content not in self.students[student].attempts:
                self.students[student].attempts.append(content)
        self.downloads.append(self.term.download({f"{s}/n.ipynb": work(*content) for s, content in works.items()}))
        return self.downloads[-1]

    def counted(self, student):
        return self.students[student].counting(self.weight)[0]

    def note(self, student, text, mark):
        self.mark_ids.add(mark.id)
        self.replaced.update(mark.replaces)
        marks = self.students[student].marks.get(text, {}) | {mark.id: mark.fraction}
        self.students[student].marks[text] = {name: value for name, value in marks.items() if name not in self.replaced}

    def question(self, student, kind):
        return next((q for q in self.term.questions() if (q.student, q.kind) == (student, kind)), None)

    @initialize(a=WORK, b=WORK, fraction=SHARES)
    def grade_the_class_and_mark_one(self, a, b, fraction):
        self.term.grade(self.download({"a": a, "b": b}))
        self.an_assistant_marks("a", 1)
        self.mark("a", fraction)

    @rule(student=STUDENTS, content=WORK)
    def resubmit(self, student, content):
        self.term.grade(self.download({student: content}))

    @rule(student=STUDENTS, content=st.sampled_from(["untouched", "{"]))
    def hand_in_no_work(self, student, content):
        self.term.grade({f"{student}/{LESSON}.ipynb": blank() if content == "untouched" else content})

    @rule(data=st.data(), seed=st.sampled_from([1, 2]))
    def grade_an_old_download(self, data, seed):
        self.term.grade(self.downloads[data.draw(st.integers(0, len(self.downloads) - 1))], "--seed", seed)

    @rule(a=WORK, b=WORK, after=st.integers(0, 1), write=st.integers(0, 6))
    def interrupt_grading_and_finish(self, a, b, after, write):
        download = self.download({"a": a, "b": b})
        with patch.object(InProcess, "interrupt_after", after):
            self.term.grade(download, code=None)
        with killed_at_write(write):
            self.term.grade(download, code=None)
        self.term.grade(download)

    @rule(student=STUDENTS, fraction=SHARES)
    def mark(self, student, fraction):
        mark = self.term.new_mark(fraction, student)
        self.note(student, self.counted(student)[1], mark)
        self.term.add(marks=[mark])

    @rule(student=STUDENTS, fraction=SHARES)
    def an_assistant_marks(self, student, fraction):
        self.unsent.append((student, self.counted(student)[1], self.term.new_mark(fraction, student)))

    @precondition(lambda self: self.unsent or self.sent)
    @rule(data=st.data(), is_copied_in=st.booleans())
    def import_a_file(self, data, is_copied_in):
        files = self.unsent + self.sent
        student, text, mark = entry = files[data.draw(st.integers(0, len(files) - 1))]
        self.unsent, self.sent = [other for other in self.unsent if other != entry], [*self.sent, entry]
        self.note(student, text, mark)
        path = write(
            (self.term.out if is_copied_in else self.term.root) / "marks.json",
            msgspec.json.encode(Entries(marks=[mark])),
        )
        self.term.do(*(["decide"] if is_copied_in else ["import", path]))

    @rule(student=STUDENTS, share=SHARES)
    def override(self, student, share):
        self.students[student].override = (self.counted(student)[0], share)
        self.term.override("distance", share * self.weight, student)

    @rule(student=STUDENTS, points=st.sampled_from([1, 2]), write=st.integers(0, 5))
    def give_a_bonus_and_be_killed(self, student, points, write):
        self.students[student].bonus = points
        with killed_at_write(write):
            self.term.override("bonus", points, student, code=None)
        self.term.do("decide")

    @rule(student=STUDENTS, counts=st.booleans())
    def decide_on_a_lower_attempt(self, student, counts):
        if question := self.question(student, "lower-resubmission"):
            model = self.students[student]
            model.decided[model.counting(self.weight)[1]] = counts
            self.term.do("decide", question.id, "latest" if counts else "earlier")

    @rule(student=STUDENTS, keep=st.booleans())
    def decide_on_an_override(self, student, keep):
        if question := self.question(student, "outdated-override"):
            model = self.students[student]
            model.override = (self.counted(student)[0], model.override[1]) if keep else None
            self.term.do("decide", question.id, "keep" if keep else "drop")

    @rule()
    def reword_the_master(self):
        reworded = self.wording.replace("A ", "A keen ")
        self.term.reword(self.wording, reworded)
        self.wording = reworded
        self.term.do("decide")

    @rule(weight=st.sampled_from([2, 4]))
    def change_the_points(self, weight):
        self.weight = weight
        self.term.configure(f"[lessons.{LESSON}]\npoints = {{ distance = {weight} }}")
        self.term.do("decide")

    @invariant()
    def the_files_have_the_models_grades(self):
        expected = {name: student.total(self.weight) for name, student in self.students.items()}
        assert self.term.totals() == expected
        lower = {name for name, student in self.students.items() if student.counting(self.weight)[1]}
        assert {q.student for q in self.term.questions() if q.kind == "lower-resubmission"} == lower
        for name, total in expected.items():
            record = self.term.record(name)
            assert (record["total"] if record["status"] == "final" else "waiting") == total

    @invariant()
    def nothing_is_lost(self):
        path = self.term.out / "marks.json"
        assert self.mark_ids <= {
            mark["id"] for mark in (json.loads(path.read_bytes())["marks"] if path.exists() else [])
        }
        with self.term.opened() as term:
            for name, student in self.students.items():
                dossier = term.dossier(term.directory.find(name), LESSON)
                attempts = [attempt for attempt in dossier.attempts if attempt.has_work]
                kept = [(dossier.results(attempt)[2].credit, attempt.written[FIRST]) for attempt in attempts]
                assert kept == student.attempts


TestRandomTerms = RandomTerm.TestCase
TestRandomTerms.settings = settings(max_examples=12, stateful_step_count=30)
