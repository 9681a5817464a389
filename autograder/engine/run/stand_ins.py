"""What an answer gets in place of a library that it may not compute with."""

import dis
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

import numpy as np

if TYPE_CHECKING:
    from autograder.engine.run.libraries import LibraryGuard
    from autograder.engine.run.places import Place

# New enough for any test of a library's version.
NEWEST_VERSION = "999.0"

_ARITHMETIC = ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor")
_OPERATIONS = (
    *_ARITHMETIC,
    *(f"r{name}" for name in _ARITHMETIC),
    *("lt", "le", "gt", "ge", "neg", "pos", "abs", "invert", "round"),
    *("getitem", "setitem", "delitem", "enter", "array_ufunc", "array_function"),
)
# How many values a plot gives where nothing says, as in `np.linspace(*plt.xlim())`. Limits come in pairs.
_USUAL_LENGTH = 2
# What a plot's limits or counts turn into, where Python or NumPy insists on real numbers.
_CONVERSIONS: dict[str, Callable[[], Any]] = {
    "array": lambda: np.array([1.0, 2.0]),
    "float": lambda: 1.0,
    "int": lambda: 1,
    "index": lambda: 1,
}


def _names_waiting() -> int:
    """How many values the caller's caller is unpacking, as 3 in `counts, edges, bars = plt.hist(x)`."""
    frame = sys._getframe(2)
    operation, argument = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
    if dis.opname[operation] == "UNPACK_EX":
        return argument + 1
    return argument if dis.opname[operation] == "UNPACK_SEQUENCE" else _USUAL_LENGTH


class StandIn:
    """Stands for a refused library and for anything taken from it. Importing it is free; using it is refused."""

    __all__: list[str] = []
    _guard: "LibraryGuard"
    _module: str
    # Where the answer first called the library.
    _origin: "Place | None"

    def __init__(self, guard: "LibraryGuard", module: str, origin: "Place | None" = None) -> None:
        vars(self).update(_guard=guard, _module=module, _origin=origin)

    def _operate(self) -> Self:
        self._guard.refuse(self._module, self._origin)
        return self

    def _convert(self, kind: str) -> Any:
        self._guard.refuse(self._module, self._origin)
        raise TypeError(f"{self._module} is not available to answers")

    def __call__(self, *_arguments: Any, **_keywords: Any) -> Any:
        return self._operate()

    def __getattr__(self, name: str) -> Any:
        if name == "__name__":
            return self._module
        if name == "__version__":
            return NEWEST_VERSION
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __setattr__(self, name: str, value: Any) -> None:
        pass

    def __iter__(self) -> Iterator[Self]:
        return iter([self._operate()] * _names_waiting())

    def __len__(self) -> int:
        self._operate()
        return _USUAL_LENGTH

    def __exit__(self, *_: object) -> None:
        pass

    def __repr__(self) -> str:
        return f"<{self._module}>"

    def __format__(self, _specification: str) -> str:
        return repr(self)

    def __mro_entries__(self, _bases: Any) -> tuple[type, ...]:
        """A class that is built on this one uses the library as soon as it makes an object."""
        return (type(self._module, (), {"__new__": lambda *_, **__: self._operate()}),)


class Silent(StandIn):
    """Stands for a library that shows things. Every call does nothing, and only returning a result is refused."""

    def _operate(self) -> Self:
        return self

    def _convert(self, kind: str) -> Any:
        if self._guard.here() is None:
            # The answer has returned, and this is in its result.
            return super()._convert(kind)
        self._guard.note_made_up_number(self._module, self._origin)
        return _CONVERSIONS[kind]()

    def __call__(self, *arguments: Any, **_keywords: Any) -> Any:
        is_decorating = len(arguments) == 1 and inspect.isfunction(arguments[0])
        return arguments[0] if is_decorating else Silent(self._guard, self._module, self._origin or self._guard.here())


def _operation(self: StandIn, *_arguments: Any, **_keywords: Any) -> StandIn:
    return self._operate()


def _conversion(kind: str) -> Callable[..., Any]:
    return lambda self, *_arguments, **_keywords: self._convert(kind)


for _name in _OPERATIONS:
    setattr(StandIn, f"__{_name}__", _operation)
for _name in _CONVERSIONS:
    setattr(StandIn, f"__{_name}__", _conversion(_name))


class ProgressBar:
    """tqdm, without the bar."""

    def __init__(self, iterable: Iterable[Any] = (), *_arguments: Any, total: int | None = None, **_keywords: Any):
        self.iterable = iterable
        self.total = total
        self.n = 0

    def __iter__(self) -> Iterator[Any]:
        return iter(self.iterable)

    def __len__(self) -> int:
        return len(self.iterable)  # type: ignore[arg-type]

    def __enter__(self) -> Self:
        return self

    def update(self, n: int = 1) -> None:
        self.n += n

    @staticmethod
    def _show(*_arguments: Any, **_keywords: Any) -> None:
        pass

    @staticmethod
    def pandas(**_keywords: Any) -> None:
        import pandas as pd

        for kind in (pd.Series, pd.DataFrame, pd.api.typing.SeriesGroupBy, pd.api.typing.DataFrameGroupBy):
            for method in ("apply", "map", "aggregate", "transform"):
                setattr(kind, f"progress_{method}", getattr(kind, method, None))

    __exit__ = clear = close = display = refresh = reset = write = _show
    set_description = set_description_str = set_postfix = set_postfix_str = _show
