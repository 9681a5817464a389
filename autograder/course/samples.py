"""Turns a lesson's sample answers and slips into the cells that a student would have written."""

import ast
import copy
import inspect
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from autograder.checks.catalogue import Catalogue, SampleAnswer
from autograder.checks.slips import Route, Way, labels_of
from autograder.checks.syntax_trees import function_node
from autograder.common.errors import UserError
from autograder.common.messages import msg
from autograder.course.master import MasterLesson

Definition = ast.FunctionDef | ast.ClassDef

_catalogues: WeakKeyDictionary[MasterLesson, dict[str, Catalogue]] = WeakKeyDictionary()


@dataclass(frozen=True)
class SampleCode:
    exercise: str
    # The function's name in its file, or for a slip its label and a number.
    name: str
    mistake: str | None
    # The definition under the exercise's name, after the imports and helpers that it uses.
    code: str
    explanation: str = ""


def catalogue(lesson: MasterLesson, stem: str) -> Catalogue:
    """What `mistakes` or `right_answers` declares."""
    loaded = _catalogues.setdefault(lesson, {})
    if stem not in loaded:
        exists = (lesson.folder / f"{stem}.py").exists()
        loaded[stem] = Catalogue(vars(lesson.module(stem)).values() if exists else ())
    return loaded[stem]


def _names(node: ast.AST) -> set[str]:
    return {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}


def _bound_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    if isinstance(node, ast.Assign):
        return set().union(*map(_names, node.targets))
    return {node.name} if isinstance(node, Definition) else _names(node)


class _SourceFile:
    def __init__(self, path: str, sample_names: Iterable[str]) -> None:
        tree = ast.parse(Path(path).read_bytes())
        self.definitions = {node.name: node for node in tree.body if isinstance(node, Definition)}
        samples = [self.definitions.get(name) for name in sample_names]
        self._helpers = [(node, _bound_by(node), _names(node)) for node in tree.body if node not in samples]

    def helpers_for(self, wanted: set[str]) -> list[str]:
        """The statements that bind these names, and those that they need in turn."""
        while True:
            used = [(node, reads) for node, binds, reads in self._helpers if binds & wanted]
            if (needed := wanted.union(*(reads for _, reads in used))) == wanted:
                return [ast.unparse(node) for node, _ in used]
            wanted = needed


class _Writer:
    def __init__(self, lesson: MasterLesson, stem: str) -> None:
        self.lesson = lesson
        self.known = catalogue(lesson, stem)
        self.path = str(lesson.folder / f"{stem}.py")
        sample_names = [answer.function.__name__ for answer in self.known.answers]
        self._source = cache(lambda path: _SourceFile(path, sample_names if path == self.path else ()))
        self._step = cache(self._write_step)
        self._def_line = cache(self._write_def_line)

    def whole_answer(self, answer: SampleAnswer) -> str:
        source = self._source(self.path)
        definition = copy.copy(source.definitions[answer.function.__name__])
        definition.name = answer.exercise
        # The first decorator is the one that marks it as a sample.
        definition.decorator_list = definition.decorator_list[1:]
        if ast.get_docstring(definition):
            definition.body = definition.body[1:] or [ast.Pass()]
        return "\n".join([*source.helpers_for(_names(definition)), ast.unparse(definition)])

    def _write_step(self, way: Way) -> tuple[list[str], str]:
        """The helpers that a step needs, and its expression."""
        code = getattr(way.function, "__code__", None)
        if code is None or code.co_freevars or "<locals>" in code.co_qualname.removesuffix(".<locals>.<lambda>"):
            raise UserError(
                msg(
                    "{file}: each way of doing the step {step} must be a top-level function, "
                    "or a lambda that uses no variable of an enclosing function.",
                    file=self.path,
                    step=way.name,
                )
            )
        source = self._source(code.co_filename)
        parameters = code.co_varnames[: code.co_argcount]
        node = function_node(code)
        if not isinstance(node, ast.Lambda):
            return source.helpers_for({code.co_name}), f"{code.co_name}({', '.join(parameters)})"
        return source.helpers_for(_names(node.body).difference(parameters)), ast.unparse(node.body)

    def route(self, exercise: str, route: Route) -> str:
        helpers: list[str] = []
        lines: list[str] = []
        for way in route:
            needed, expression = self._step(way)
            helpers += needed
            lines += [f"{setting} = {value!r}" for setting, value in way.settings.items()]
            lines.append(f"return {expression}" if way is route[-1] else f"{way.name} = {expression}")
        helpers.sort(key=lambda statement: not statement.startswith(("import ", "from ")))
        return "\n".join([*dict.fromkeys(helpers), self._def_line(exercise), *(f"    {line}" for line in lines)])

    def _write_def_line(self, exercise: str) -> str:
        """With the reference's parameters. A recipe stands for a class by a function that makes an instance."""
        parameters = inspect.signature(self.lesson.reference(exercise)).parameters.values()
        return f"def {exercise}{inspect.Signature([p.replace(annotation=p.empty) for p in parameters])}:"


def _slips_as_code(writer: _Writer, slips: int) -> Iterator[tuple[str, tuple[str, ...], str]]:
    for recipe in writer.known.recipes:
        for route in recipe.routes(slips):
            yield recipe.exercise, labels_of(route), writer.route(recipe.exercise, route)


def combined_slips(lesson: MasterLesson, slips: int) -> list[tuple[str, tuple[str, ...], str]]:
    """The exercise, labels and code of every answer with so many slips. With none, that is each recipe itself."""
    return list(_slips_as_code(_Writer(lesson, "mistakes"), slips))


def sample_code(lesson: MasterLesson, stem: str) -> list[SampleCode]:
    """Each slip by itself, and each whole sample answer."""
    writer = _Writer(lesson, stem)
    written = []
    numbers: Counter[tuple[str, str]] = Counter()
    for exercise, [label], code in _slips_as_code(writer, 1):
        numbers[exercise, label] += 1
        written.append((exercise, f"{exercise}:{label}:{numbers[exercise, label]}", label, code))
    for answer in writer.known.answers:
        written.append((answer.exercise, answer.function.__name__, answer.mistake or "", writer.whole_answer(answer)))
    explained = cache(lambda exercise: writer.known.of(exercise).explanations)
    return [
        SampleCode(exercise, name, label or None, code, explained(exercise).get(label, ""))
        for exercise, name, label, code in written
    ]
