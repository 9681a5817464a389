"""One version of a student's code for a lesson: a saved notebook, or the cells that a kernel has run."""

from autograder.course.lesson import Lesson
from autograder.engine.extract.answers import NotebookCode
from autograder.engine.extract.programs import Program, Reading, fingerprint, program_for


class LessonCode:
    def __init__(self, lesson: Lesson, cells: list[str], *, is_history: bool = False) -> None:
        self.cells = cells
        self.notebook = NotebookCode([lesson.outline.setup, *cells], lesson.outline.exercises, is_history=is_history)

    def program(self, name: str) -> Program | None:
        return program_for(self.notebook, name) if self.notebook.is_attempted(name) else None

    def fingerprint(self, name: str) -> str:
        return fingerprint(self.notebook, name)

    def prints(self, name: str) -> bool:
        program = self.program(name)
        return program is not None and any("print" in statement.reads_later for statement in program.statements)

    def cells_for(self, name: str) -> set[str]:
        """Those on which the exercise's result depends."""
        notebook = self.notebook
        statements = list(notebook.candidates[name])
        if notebook.is_attempted(name):
            readings = (reading for reading in Reading if reading != Reading.EVERY_STATEMENT)
            statements += [s for reading in readings for s in program_for(notebook, name, reading).statements]
        indices = {statement.cell for statement in statements}
        if draft := notebook.broken_draft(name):
            indices.add(draft.index)
        return {self.cells[index - 1].strip() for index in indices if index}

    def agrees_with(self, other: "LessonCode", name: str) -> bool:
        return self.fingerprint(name) == other.fingerprint(name) or self.cells_for(name) == other.cells_for(name)
