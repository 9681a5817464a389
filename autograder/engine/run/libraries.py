"""Which libraries an answer may use. Importing any other is free; computing with it ends the exercise."""

import builtins
import importlib
import sys
from collections.abc import Collection, Iterator, Mapping
from traceback import walk_stack
from types import ModuleType
from typing import Any

from autograder.common.messages import Text, listed, msg, sentences
from autograder.engine.extract.cells import Cell
from autograder.engine.rules import Libraries
from autograder.engine.run.deadline import off_the_clock
from autograder.engine.run.debugging import DEBUGGERS, SHOWING_LIBRARIES, silent_module
from autograder.engine.run.places import Place, places_among
from autograder.engine.run.stand_ins import StandIn

_QP_SOLVERS = {"cvxopt", "cvxpy", "osqp", "qpsolvers", "quadprog"}


class ForbiddenLibrary(BaseException):
    def __init__(self, module: str, place: Place | None) -> None:
        super().__init__(module)
        self.module = module
        self.place = place


def _is_within(module: str, package: str) -> bool:
    return f"{module}.".startswith(f"{package}.")


class _GuardedModule(ModuleType):
    """A module through which a refused one could be reached, as `scipy.optimize` can through `scipy`."""

    def __init__(self, guard: "LibraryGuard", module: ModuleType) -> None:
        super().__init__(module.__name__)
        vars(self).update(_guard=guard, _module=module)

    def __getattr__(self, name: str) -> Any:
        return self._guard.attribute(self._module, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._module, name, value)


class _GuardedModules(Mapping[str, Any]):
    """`sys.modules`, as an answer sees it."""

    def __init__(self, guard: "LibraryGuard") -> None:
        self._guard = guard

    def __getitem__(self, name: str) -> Any:
        return self._guard.guarded(sys.modules[name])

    def __iter__(self) -> Iterator[str]:
        return iter(sys.modules)

    def __len__(self) -> int:
        return len(sys.modules)


class LibraryGuard:
    """`allows` and `refuses` are an exercise's own rules. Each covers its submodules, and the longest name wins."""

    def __init__(
        self, libraries: Libraries, cells: Mapping[str, Cell], allows: Collection[str], refuses: Collection[str]
    ) -> None:
        self.libraries = libraries
        self.cells = cells
        self.rules = dict.fromkeys([*libraries.allowed, *allows], True) | dict.fromkeys(refuses, False)
        self.answering = False
        # Kept even if the answer catches it.
        self.refusal: ForbiddenLibrary | None = None
        # Worth saying if the answer fails. If it passes, the numbers served only its plot.
        self.about_made_up_numbers: Text = ""

    def _rule_for(self, module: str) -> str:
        return max((name for name in self.rules if _is_within(module, name)), key=len, default="")

    def allows(self, module: str) -> bool:
        if rule := self._rule_for(module):
            return self.rules[rule]
        library = module.partition(".")[0]
        return (library in sys.stdlib_module_names or library == "__main__") and library not in DEBUGGERS

    def is_silent(self, module: str) -> bool:
        return module.partition(".")[0] in SHOWING_LIBRARIES | DEBUGGERS and not self.allows(module)

    def _has_rule_inside(self, module: str) -> bool:
        return any(name.startswith(f"{module}.") for name in self.rules)

    def here(self) -> Place | None:
        return next(iter(places_among(walk_stack(sys._getframe()), self.cells)), None)

    def refuse(self, module: str, place: Place | None) -> None:
        if self.answering:
            self.refusal = self.refusal or ForbiddenLibrary(module, place or self.here())
            raise self.refusal

    def note_made_up_number(self, module: str, place: Place | None) -> None:
        if not self.about_made_up_numbers and (place := place or self.here()):
            self.about_made_up_numbers = msg(
                "A check draws nothing, so the numbers that `{library}` gives on {place} are not real ones. "
                "An answer may show things with that library, but not compute with it.",
                library=module,
                place=place.words,
            )

    def reason(self, module: str, place: Place | None = None) -> Text:
        library = module.partition(".")[0][:80]
        if rule := self._rule_for(module):
            why = msg("Your answer calls `{module}`, which this exercise asks you to do without.", module=rule)
        elif library in self.libraries.compare_only:
            name = self.libraries.compare_only[library]
            why = msg("Your answer calls {library}, which is for comparing, not for answering.", library=name)
        else:
            why = msg("Your answer needs `{library}`.", library=library)
        where = msg("See {place}.", place=place.words) if place else ""
        names = listed(name for name, is_allowed in self.rules.items() if is_allowed)
        allowed = "" if rule else msg("Answers may use {libraries} and the standard library.", libraries=names)
        instead: Text = ""
        if library in _QP_SOLVERS and self.allows("scipy.optimize"):
            instead = msg('`scipy.optimize.minimize` with `method="SLSQP"` solves the same quadratic programs.')
        return sentences(why, where, allowed, instead)

    def guarded(self, value: Any) -> Any:
        """What the answer gets in place of a value, if that is a module."""
        if not isinstance(value, ModuleType):
            return value
        name = value.__name__
        has_refusals = not all(self.rules.values())
        if self._has_rule_inside(name) or name == "importlib" or (name == "sys" and has_refusals):
            return _GuardedModule(self, value)
        return value if self.allows(name) else StandIn(self, name)

    def attribute(self, module: ModuleType, name: str) -> Any:
        path = f"{module.__name__}.{name}"
        if path == "importlib.import_module":
            return lambda name, package=None: self._import(name, ("__name__",))
        if path == "importlib.__import__":
            return self.import_module
        if path == "sys.modules":
            return _GuardedModules(self)
        if name.startswith("__") or self.allows(path) or self._has_rule_inside(path):
            return self.guarded(getattr(module, name))
        return StandIn(self, path)

    def import_module(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        """Takes the place of `__import__` in the student's code."""
        # Libraries' C code imports through its caller's `__import__` too, and passes an empty list.
        if level or fromlist == []:
            return builtins.__import__(name, globals, locals, fromlist, level)
        return self._import(name, fromlist)

    def _import(self, name: str, fromlist: Any) -> Any:
        library = name.partition(".")[0]
        if self.allows(name) or self._has_rule_inside(name):
            permitted = [part for part in fromlist or () if self.allows(f"{name}.{part}")]
            with off_the_clock():
                builtins.__import__(name, fromlist=permitted)
            return self.guarded(sys.modules[name if fromlist else library])
        if not fromlist and (self.allows(library) or self._has_rule_inside(library)):
            # `import scipy.optimize` binds `scipy`, whose other parts still work.
            return self.guarded(importlib.import_module(library))
        if self.is_silent(name):
            return silent_module(self, name if fromlist else library)
        # An answer that tries a library and has a way round it takes that way.
        place = self.here()
        is_optional = place and any(c.is_in_try_block(place.line) for c in self.cells.values() if c.index == place.cell)
        if is_optional and library not in self.libraries.compare_only:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return StandIn(self, name)
