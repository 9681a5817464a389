"""Turns a lesson's sample answers into the cells that a student would have written."""

import ast
from dataclasses import dataclass

from autograder.course.master import MasterLesson


@dataclass(frozen=True)
class SampleCode:
    exercise: str
    # The function's name in its file.
    name: str
    mistake: str | None
    # The definition under the exercise's name, after the imports and helpers that it uses.
    code: str


def _names(node: ast.AST) -> set[str]:
    return {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}


def _bound_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    return {node.name} if isinstance(node, ast.FunctionDef | ast.ClassDef) else _names(node)


def sample_code(lesson: MasterLesson, stem: str) -> list[SampleCode]:
    samples = {sample.function.__name__: sample for sample in lesson.samples(stem)}
    if not samples:
        return []
    body = ast.parse((lesson.folder / f"{stem}.py").read_bytes()).body
    functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef) and node.name in samples}
    helpers = [(node, _bound_by(node), _names(node)) for node in body if node not in functions.values()]
    codes = []
    for name, sample in samples.items():
        function = functions[name]
        function.name, function.decorator_list = sample.exercise, []
        function.body = function.body[bool(ast.get_docstring(function)) :]
        wanted = _names(function)
        for _ in helpers:
            wanted = wanted.union(*(reads for _, binds, reads in helpers if binds & wanted))
        used = [node for node, binds, _ in helpers if binds & wanted]
        codes.append(SampleCode(sample.exercise, name, sample.mistake, ast.unparse(ast.Module([*used, function], []))))
    return codes
