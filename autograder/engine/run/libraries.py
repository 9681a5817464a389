"""Which libraries an answer may use. Importing any other is free; using it ends the exercise."""

import builtins
import importlib
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from autograder.engine.rules import Libraries


class ForbiddenLibrary(BaseException):
    pass


class Placeholder:
    """Stands for a library that is not allowed, and for anything taken from it."""

    __all__: list[str] = []

    def __init__(self, guard: "LibraryGuard", library: str) -> None:
        self.__dict__["_use"] = lambda: guard.use(library)

    def __getattr__(self, name: str) -> "Placeholder":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __setattr__(self, name: str, value: Any) -> None:
        pass

    def __mro_entries__(self, bases: Any) -> tuple[type, ...]:
        return ()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        self.__dict__["_use"]()
        return self

    __array__ = __float__ = __iter__ = __getitem__ = __setitem__ = __mul__ = __rmul__ = __call__


class LibraryGuard:
    def __init__(self, libraries: Libraries, is_optional: Callable[[FrameType], bool]) -> None:
        self.libraries = libraries
        self.is_optional = is_optional
        self.answering = False
        # Kept even if the answer catches the exception.
        self.used = ""

    def allows(self, module: str) -> bool:
        library = module.partition(".")[0]
        return library in sys.stdlib_module_names or library in self.libraries.allowed

    def use(self, library: str) -> None:
        # IPython's `display` is a way of printing.
        if self.answering and library != "IPython.display":
            self.used = self.used or library
            raise ForbiddenLibrary(library.partition(".")[0])

    def reason(self, module: str) -> str:
        library = module.partition(".")[0]
        allowed = f"Answers may use {', '.join(self.libraries.allowed)} and the standard library."
        if library in self.libraries.compare_only:
            name = self.libraries.compare_only[library]
            return f"Your answer calls {name}, which is for comparing, not for answering. {allowed}"
        return f"Your answer needs `{library[:80]}`. {allowed}"

    def import_module(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        """Takes the place of `__import__` in the student's code."""
        caller = sys._getframe(1)
        # Libraries' C code imports through its caller's `__import__` too, and passes an empty list.
        if self.allows(name) or level or fromlist == []:
            module = builtins.__import__(name, globals, locals, fromlist, level)
            return self._importlib() if module is importlib else module
        if name.partition(".")[0] not in self.libraries.compare_only and self.is_optional(caller):
            raise ModuleNotFoundError(self.reason(name), name=name)
        return Placeholder(self, name)

    def _importlib(self) -> Any:
        def import_module(name: str, package: str | None = None) -> Any:
            return importlib.import_module(name, package) if self.allows(name) else Placeholder(self, name)

        guarded = type(importlib)("importlib")
        guarded.__dict__.update(vars(importlib), import_module=import_module)
        return guarded
