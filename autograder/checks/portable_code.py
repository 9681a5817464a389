"""An author's function as source text, so that it can be stored and run in a worker that cannot read the course.

Source, unlike bytecode or a pickle, means the same under every version of Python.
"""

import __future__

from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any

from autograder.common.errors import UserError

FILENAME = "<lesson>"


class Unsupported(UserError):
    """A value that cannot be given to an answer."""


@lru_cache(maxsize=1024)
def compiled(source: str, mode: str = "exec") -> CodeType:
    # Annotations may name things that did not travel with the function.
    return compile(source, FILENAME, mode, __future__.annotations.compiler_flag, dont_inherit=True)


class Code:
    """What `expression` gives once the variables `values` are set and the statements of `preamble` have run."""

    def __init__(self, expression: str, preamble: str, values: dict[str, Any]) -> None:
        self.expression = expression
        self.preamble = preamble
        self.values = values

    def load(self, fresh: Callable[[Any], Any]) -> Any:
        namespace = {"__name__": "lesson"} | {name: fresh(value) for name, value in self.values.items()}
        exec(compiled(self.preamble), namespace)
        return eval(compiled(self.expression, "eval"), namespace)

    def __repr__(self) -> str:
        return self.expression
