"""What a top-level statement binds, reads and changes."""

import __future__

import ast
from collections.abc import Iterator
from dis import opmap
from functools import cached_property
from types import CodeType

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BLOCKS = (ast.If, ast.Try, ast.With)
_READS = ("LOAD_NAME", "LOAD_GLOBAL")
# They turn NumPy's warnings into exceptions, which an answer may rely on catching.
_SETTINGS = {"seterr", "simplefilter", "filterwarnings"}
_SHOWING_FUNCTIONS = {"print", "display"}
# Annotations are never evaluated, so a library that appears only in them is not needed.
_COMPILER_FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT


def cell_filename(index: int) -> str:
    return f"<answer cell {index}>"


def _global_names(code: CodeType, operations: tuple[str, ...]) -> Iterator[str]:
    """The compiler has already told global names from local ones, so its output is asked."""
    wanted, extended = {opmap[name] for name in operations}, 0
    bytecode = code.co_code
    for operation, argument in zip(bytecode[::2], bytecode[1::2], strict=True):
        if operation in wanted:
            # LOAD_GLOBAL keeps a flag in its lowest bit.
            yield code.co_names[(extended | argument) >> (operation == opmap["LOAD_GLOBAL"])]
        extended = (extended | argument) << 8 if operation == opmap["EXTENDED_ARG"] else 0


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)


def _root_name(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_filler(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


class Statement:
    def __init__(self, cell: int, node: ast.stmt) -> None:
        self.cell = cell
        self.node = node
        self.code = compile(ast.Module([node], []), cell_filename(cell), "exec", _COMPILER_FLAGS, True)
        self.binds = set(_global_names(self.code, ("STORE_NAME", "STORE_GLOBAL", "DELETE_NAME")))
        self.is_import = isinstance(node, ast.Import | ast.ImportFrom)
        self.is_definition = isinstance(node, _DEFINITIONS)
        self.star_import = node.module if isinstance(node, ast.ImportFrom) and node.names[0].name == "*" else None

    @cached_property
    def reads_now(self) -> set[str]:
        """When the statement runs. Class bodies and comprehensions run at once."""
        is_deferred = isinstance(self.node, ast.FunctionDef) or isinstance(self.value, ast.Lambda)
        return set(_global_names(self.code, _READS)) | (set() if is_deferred else self.reads_later)

    @cached_property
    def reads_later(self) -> set[str]:
        """When a function that it defines is called."""
        _, *nested = _with_nested(self.code)
        return {name for code in nested for name in _global_names(code, _READS)}

    @property
    def reads(self) -> set[str]:
        return self.reads_now | self.reads_later

    @cached_property
    def assigns_into(self) -> set[str]:
        """Globals set from inside a function, and those with an item or attribute set."""
        targets = (n for n in ast.walk(self.node) if isinstance(n, ast.Attribute | ast.Subscript))
        stored = {_root_name(target) for target in targets if not isinstance(target.ctx, ast.Load)}
        declared = (name for code in _with_nested(self.code) for name in _global_names(code, ("STORE_GLOBAL",)))
        return (stored & self.reads).union(declared)

    @cached_property
    def may_change(self) -> set[str]:
        """Names in calls made for their effect, as in `table.append(1)` or `fill(table)`."""
        names: set[str] = set()
        for node in ast.walk(self.node):
            if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
                if isinstance(call.func, ast.Attribute):
                    names.add(_root_name(call.func))
                elif _root_name(call.func) not in _SHOWING_FUNCTIONS:
                    names.update(argument.id for argument in call.args if isinstance(argument, ast.Name))
        return names & self.reads

    @cached_property
    def value(self) -> ast.expr | None:
        return self.node.value if isinstance(self.node, ast.Assign | ast.AnnAssign) else None

    @cached_property
    def work(self) -> list[ast.stmt]:
        """A function's body without docstrings and `pass`."""
        return (
            [node for node in self.node.body if not _is_filler(node)] if isinstance(self.node, ast.FunctionDef) else []
        )

    @property
    def is_stub(self) -> bool:
        if not isinstance(self.node, ast.FunctionDef):
            return False
        return not self.work or (
            isinstance(self.work[0], ast.Raise) and "NotImplementedError" in ast.dump(self.work[0])
        )

    @property
    def is_function(self) -> bool:
        return self.is_definition or isinstance(self.value, ast.Lambda)

    @property
    def binds_for_certain(self) -> bool:
        """Unlike a block, which may not get that far."""
        return self.is_definition or self.is_import or self.value is not None

    @property
    def is_loop(self) -> bool:
        return isinstance(self.node, ast.For | ast.While)

    @property
    def is_setting(self) -> bool:
        call = self.node.value if isinstance(self.node, ast.Expr) else None
        return isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr in _SETTINGS

    @property
    def registers_with(self) -> set[str]:
        """As in `@table.register`."""
        decorators = (d.func if isinstance(d, ast.Call) else d for d in getattr(self.node, "decorator_list", ()))
        return {_root_name(d) for d in decorators if isinstance(d, ast.Attribute) and d.attr == "register"}

    def defines_in_block(self, name: str) -> bool:
        is_block = isinstance(self.node, _BLOCKS)
        return is_block and any(isinstance(n, _DEFINITIONS) and n.name == name for n in ast.walk(self.node))

    def replaces_with_result(self, name: str) -> bool:
        """As in `f = f(x)`, which no one means to last."""
        return isinstance(self.value, ast.Call) and isinstance(self.value.func, ast.Name) and self.value.func.id == name
