"""Finds the answers to the written questions and tasks, wherever the student typed them."""

import re
from collections.abc import Iterable, Sequence

from autograder.common.messages import msg
from autograder.course.notebook import NotebookCell, as_mapping, as_text, cell_digest
from autograder.course.outline import Outline
from autograder.course.pictures import Album
from autograder.course.recognition import defined_names
from autograder.course.rewording import version_of
from autograder.course.stubs import TEXT_STUB, is_code_stub, spellings

# About thirty pages, pictures aside.
MAX_WRITTEN_CHARACTERS = 100_000
# Of what one cell of a task printed.
MAX_PRINTED_CHARACTERS = 2000
# Comparing a cell with the supplied ones is slow, and no lesson has this many.
MAX_COMPARED_CELLS = 100

# These stand in an answer's text. They are the same in every language, so that a change of language changes no answer,
# and `in_words` translates them when the answer is shown.
ELSEWHERE = "[The answer's cell is blank. This was written elsewhere in the notebook:]"
OTHER_NOTEBOOK = "[From another notebook that was handed in:]"
CUT = "[The rest is too long to show. See the notebook.]"


def in_words(answer: str) -> str:
    remarks = {
        ELSEWHERE: msg("[The answer's cell is blank. This was written elsewhere in the notebook:]"),
        OTHER_NOTEBOOK: msg("[From another notebook that was handed in:]"),
        CUT: msg("[The rest is too long to show. See the notebook.]"),
    }
    for marker, remark in remarks.items():
        answer = answer.replace(marker, str(remark))
    return answer


def is_blank(answer: str | None) -> bool:
    """Whether nothing was written at the question itself."""
    return not answer or answer.startswith(ELSEWHERE)


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}\n\n{CUT}"


def _fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.strip()}\n{fence}"


def _printed(cell: NotebookCell) -> str:
    texts = []
    for output in map(as_mapping, cell.outputs):
        is_value = output.get("output_type") == "execute_result"
        texts.append(as_text(as_mapping(output.get("data")).get("text/plain") if is_value else output.get("text")))
    return _cut("\n".join(text.rstrip() for text in texts if text.strip()), MAX_PRINTED_CHARACTERS)


class WrittenAnswers:
    """Reads a notebook from the top. The student's cells belong to the question above them, up to a supplied cell."""

    def __init__(self, cells: Iterable[NotebookCell], outline: Outline, supplied: set[str], language: str) -> None:
        self._outline = outline
        self._supplied = supplied
        self._language = language
        self._text_stubs = spellings(TEXT_STUB, language)
        self._kinds = {question.name: question.kind for question in outline.questions}
        # Longest first, since one wording may be another with a sentence added.
        self._wordings = {
            question.name: sorted(
                {question.prompt, *outline.wordings.prompts.get(question.name, ())} - {""}, key=len, reverse=True
            )
            for question in outline.questions
        }
        self._parts: dict[str, list[str]] = {}
        self._stray: list[str] = []
        self._stray_code: list[NotebookCell] = []
        self._open_questions: list[str] = []
        self._compared = 0
        self.album = Album()
        for cell in cells:
            self._read(cell)

    @property
    def is_all_blank(self) -> bool:
        return not any(map(self._joined, self._parts.values()))

    def answers(self) -> dict[str, str | None]:
        """Only a person can tell notes from an answer in the wrong place, so neither may count as left blank."""
        answers: dict[str, str | None] = {}
        for name, kind in self._kinds.items():
            answers[name] = self._joined(self._parts[name]) if name in self._parts else None
            if not answers[name]:
                code = [] if kind == "text" else [part for cell in self._stray_code for part in self._as_run(cell)]
                if stray := self._joined([*self._stray, *code]):
                    answers[name] = f"{ELSEWHERE}\n{stray}"
        return answers

    def _joined(self, parts: Iterable[str]) -> str:
        texts = []
        for part in parts:
            for stub in self._text_stubs:
                part = part.replace(stub, "")
            texts.append(part.strip())
        return _cut("\n\n".join(filter(None, dict.fromkeys(texts))), MAX_WRITTEN_CHARACTERS)

    def _is_open(self, *kinds: str) -> bool:
        return any(self._kinds[name] in kinds for name in self._open_questions)

    def _read(self, cell: NotebookCell) -> None:
        if self._read_prompt(cell):
            return
        if self._kinds.get(cell.id) in ("text", "code"):
            self._open_questions = [cell.id]
            self._add(cell, cell.source)
        elif cell.id in self._outline.exercises:
            self._open_questions = []
        elif cell.digest in self._supplied:
            # A task may be followed by code to start from.
            if cell.source.strip() and not (cell.is_code and self._is_open("task")):
                self._open_questions = []
        elif self._open_questions or not cell.is_code:
            self._read_unknown(cell)
        elif self._outline.exercises.keys().isdisjoint(defined_names(cell.source)):
            self._stray_code.append(cell)

    def _read_prompt(self, cell: NotebookCell) -> bool:
        """The answer may have been typed into the question's cell, or merged with it."""
        found = {
            name: prompt
            for name, wordings in self._wordings.items()
            if (prompt := next((wording for wording in wordings if wording in cell.source), None))
        }
        for name, prompt in found.items():
            before, _, after = cell.source.partition(prompt)
            self._open_questions = [name]
            self._add(cell, "" if cell.digest in self._supplied else after)
            if cell.digest not in self._supplied and cell_digest(before) not in self._supplied:
                self._add_stray(cell, before)
        self._open_questions = list(found) or self._open_questions
        return bool(found)

    def _read_unknown(self, cell: NotebookCell) -> None:
        """It is the student's own, or a supplied cell that they or the author have changed."""
        if cell.is_code and self._is_open("task"):
            self._add(cell, cell.source)
            return
        questions = {wording: name for name, wordings in self._wordings.items() for wording in wordings}
        self._compared += 1
        supplied = [*questions, *self._outline.wordings.latest] if self._compared <= MAX_COMPARED_CELLS else []
        version = version_of(cell.source, supplied)
        if version and version.original in questions:
            self._open_questions = [questions[version.original]]
            self._add(cell, version.typed)
            if version.has_other_words and not version.typed:
                self._add_stray(cell, cell.source)
        elif cell.id in self._kinds:
            self._open_questions = [cell.id]
            self._add(cell, cell.source)
        elif version:
            self._open_questions = []
            self._add_stray(cell, cell.source if version.has_other_words else version.typed)
        elif self._open_questions and (self._is_open("task") or cell.id not in self._outline.cell_ids):
            self._add(cell, cell.source)
        else:
            self._open_questions = []
            self._add_stray(cell, cell.source)

    def _as_run(self, cell: NotebookCell) -> list[str]:
        """A code cell, with what it printed and plotted."""
        if not cell.source.strip() or is_code_stub(cell.source, self._language):
            return []
        printed = _printed(cell)
        code = _fenced(self.album.take_from(cell.source, cell), "python")
        return [code, _fenced(printed) if printed else "", *self.album.plots_of(cell)]

    def _add(self, cell: NotebookCell, text: str) -> None:
        if not text or cell.digest in self._outline.wordings.stubs:
            parts = []
        # Under a written question, a code cell without a plot is as likely to hold prose.
        elif cell.is_code and (self._is_open("task", "code") or any(self.album.plots_of(cell))):
            parts = self._as_run(cell)
        else:
            parts = [self.album.take_from(text, cell)]
        for name in self._open_questions:
            self._parts.setdefault(name, []).extend(parts)

    def _add_stray(self, cell: NotebookCell, text: str) -> None:
        if not cell.is_code:
            self._stray.append(self.album.take_from(text, cell))


def combined(answers: Sequence[str | None]) -> str | None:
    """One question's answers from several notebooks. The checks cannot say which is the best, so all are shown."""
    texts = list(dict.fromkeys(filter(None, answers)))
    whole = [text for text in texts if not any(text != other and text in other for other in texts)]
    return f"\n\n{OTHER_NOTEBOOK}\n".join(whole) or answers[0]
