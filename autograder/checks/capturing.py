"""Turns an author's function into `Code`, together with the helpers, constants and imports that it uses."""

import ast
import copy
import dis
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from autograder.checks.portable_code import Code, Unsupported, compiled
from autograder.checks.syntax_trees import Definition, class_node, function_node
from autograder.common.messages import msg

_PACKAGE = Path(__file__).parents[1]


def _unsupported(value: Any) -> Unsupported:
    return Unsupported(
        msg(
            "A value of type {type} cannot be given to an answer. Use numbers, strings, None, lists, tuples, sets, "
            "dicts, NumPy arrays, DataFrames, Series or functions, or build the value in a driver.",
            type=type(value).__name__,
        )
    )


def _is_library(module_name: str | None) -> bool:
    """Whether the worker can import it. An installed svmlab keeps its course inside the package."""
    name = module_name or ""
    if name.partition(".")[0] in {*sys.stdlib_module_names, _PACKAGE.name}:
        return True
    file = Path(getattr(sys.modules.get(name), "__file__", None) or ".").resolve()
    return not file.is_relative_to(_PACKAGE) and not {"site-packages", "dist-packages"}.isdisjoint(file.parts)


def capture(value: Any) -> Code:
    """Raises Unsupported for anything but a function, class or module."""
    try:
        return _capture(value)
    except RecursionError:
        raise Unsupported(
            msg("{name} uses inner functions that call each other. Define them at the top of the file.", name=value)
        ) from None


def _capture(value: Any, attributes: frozenset[str] = frozenset()) -> Code:
    if isinstance(value, ModuleType):
        return _capture_module(value, attributes)
    if isinstance(value, partial):
        values = {"function": value.func, "args": value.args, "keywords": value.keywords}
        return Code("partial(function, *args, **keywords)", "from functools import partial", values)
    if callable(value) and (imported := _as_import(value)):
        return imported
    if isinstance(value, FunctionType | type):
        return _Definitions(value).code
    if hasattr(value, "cache_info"):
        return _capture(value.__wrapped__)
    return _capture_by_recipe(value)


def _capture_by_recipe(value: Any) -> Code:
    """For `itemgetter(0)`, `"-".join` and other callables that can say which call makes them."""
    if not callable(value):
        raise _unsupported(value)
    try:
        make, arguments = value.__reduce__()
    except (TypeError, ValueError):
        raise _unsupported(value) from None
    maker = _capture(make)
    return Code(f"{maker.expression}(*arguments)", maker.preamble, maker.values | {"arguments": arguments})


def _capture_module(module: ModuleType, attributes: frozenset[str]) -> Code:
    if _is_library(module.__name__):
        return _imported(module.__name__)
    used = {name: getattr(module, name) for name in sorted(attributes) if hasattr(module, name)}
    return Code("SimpleNamespace(**used)", "from types import SimpleNamespace", {"used": used})


def _imported(module: str, *names: str) -> Code:
    if module == "builtins" and names:
        return Code(".".join(names), "", {})
    if module == "numpy":
        return Code(".".join(["np", *names]), "import numpy as np", {})
    return Code(".".join([module, *names]), f"import {module}", {})


def _as_import(value: Any) -> Code | None:
    name = getattr(value, "__qualname__", None) or getattr(value, "__name__", "")
    owner = getattr(value, "__objclass__", None)
    home = getattr(value, "__module__", None) or getattr(owner, "__module__", None)
    # A ufunc may not know its module. The shortest path to a function is the one that other versions have too.
    parts = home.split(".") if home else []
    modules = [".".join(parts[:length]) for length in range(1, len(parts) + 1)] or ["numpy", "scipy.special"]
    for module in filter(_is_library, modules):
        found: Any = sys.modules.get(module)
        for part in name.split("."):
            found = getattr(found, part, None)
        if found is value:
            return _imported(module, name)
    return None


class _Definitions:
    """One function or class, after those of its file that it uses. All else that it uses becomes a value."""

    def __init__(self, root: FunctionType | type) -> None:
        self.globals = root.__globals__ if isinstance(root, FunctionType) else vars(sys.modules[root.__module__])
        self.sources: list[str] = []
        self.values: dict[str, Any] = {}
        self.defined: dict[str, Any] = {}
        node = self._add(root, _closure(root))
        expression = self.sources.pop() if isinstance(node, ast.Lambda) else node.name
        self.code = Code(expression, "\n".join(self.sources), self.values)

    def _add(self, definition: FunctionType | type, closure: dict[str, Any]) -> Definition:
        node = self._node_of(definition)
        source = ast.unparse(node)
        self.defined[getattr(node, "name", "")] = definition
        try:
            names = sorted(set(_global_names(compiled(source))))
        except SyntaxError:
            raise Unsupported(
                msg("{name} cannot be given to an answer, since it uses `nonlocal`.", name=definition.__name__)
            ) from None
        for name in names:
            if name in self.defined or name in self.values or name.startswith("__"):
                continue
            if name in closure or name in self.globals:
                value = closure[name] if name in closure else self.globals[name]
                if self._is_neighbour(name, value) and not closure:
                    self._add(value, {})
                else:
                    self.values[name] = self._as_value(value, _attributes_of(name, node))
        self.sources.append(source)
        return node

    def _is_neighbour(self, name: str, value: Any) -> bool:
        if isinstance(value, FunctionType):
            return value.__globals__ is self.globals and value.__code__.co_qualname == name
        return isinstance(value, type) and (value.__module__, value.__qualname__) == (self.globals["__name__"], name)

    def _as_value(self, value: Any, attributes: frozenset[str]) -> Any:
        return _capture(value, attributes) if callable(value) or isinstance(value, ModuleType) else value

    def _node_of(self, definition: FunctionType | type) -> Definition:
        if isinstance(definition, type):
            return class_node(definition)
        node = copy.copy(function_node(definition.__code__))
        if isinstance(node, ast.FunctionDef):
            # A decorator has done its work already: this is the function that it was given or gave back.
            node.decorator_list = []
        # Defaults were worked out in a scope that has gone.
        node.args = arguments = copy.copy(node.args)
        by_keyword = definition.__kwdefaults__ or {}
        arguments.defaults = [self._default(value) for value in definition.__defaults__ or ()]
        arguments.kw_defaults = [
            self._default(by_keyword[only.arg]) if only.arg in by_keyword else None for only in arguments.kwonlyargs
        ]
        return node

    def _default(self, value: Any) -> ast.expr:
        if type(value) in (int, float, bool, str, type(None)):
            return ast.Constant(value)
        name = f"default_{len(self.values)}"
        self.values[name] = value
        return ast.Name(name)


def _closure(definition: FunctionType | type) -> dict[str, Any]:
    if isinstance(definition, type):
        return {}
    cells = zip(definition.__code__.co_freevars, definition.__closure__ or (), strict=True)
    return {name: cell.cell_contents for name, cell in cells}


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)


def _attributes_of(name: str, node: ast.AST) -> frozenset[str]:
    reads = (child for child in ast.walk(node) if isinstance(child, ast.Attribute))
    return frozenset(read.attr for read in reads if isinstance(read.value, ast.Name) and read.value.id == name)
