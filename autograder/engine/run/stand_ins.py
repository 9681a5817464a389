"""What an answer gets in place of a library that it may not compute with."""

import dis
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from autograder.engine.run.libraries import LibraryGuard
    from autograder.engine.run.places import Place

_ARITHMETIC = ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor")
_OPERATIONS = (
    *_ARITHMETIC,
    *(f"r{name}" for name in _ARITHMETIC),
    *("lt", "le", "gt", "ge", "neg", "pos", "abs", "invert", "round"),
    *("getitem", "setitem", "delitem", "enter", "array_ufunc", "array_function"),
)
_CONVERSIONS = ("array", "float", "int", "index", "complex")


def _names_waiting() -> int:
    """How many values the caller's caller is unpacking, as 3 in `counts, edges, bars = plt.hist(x)`."""
    frame = sys._getframe(2)
    operation, argument = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
    if dis.opname[operation] == "UNPACK_EX":
        return argument + 1
    return argument if dis.opname[operation] == "UNPACK_SEQUENCE" else 1


class StandIn:
    """Stands for a refused library and for anything taken from it. Importing it is free; using it is refused."""

    __all__: list[str] = []
    _guard: "LibraryGuard"
    _module: str
    # Where the answer first called the library.
    _origin: "Place | None"

    def __init__(self, guard: "LibraryGuard", module: str, origin: "Place | None" = None) -> None:
        vars(self).update(_guard=guard, _module=module, _origin=origin)

    def _operate(self, *_arguments: Any, **_keywords: Any) -> Self:
        self._guard.refuse(self._module, self._origin)
        return self

    def _convert(self, *_arguments: Any, **_keywords: Any) -> Any:
        self._guard.refuse(self._module, self._origin)
        raise TypeError(f"{self._module} is not available to answers")

    def __call__(self, *_arguments: Any, **_keywords: Any) -> Any:
        return self._operate()

    def __getattr__(self, name: str) -> Any:
        if name in ("__name__", "__version__"):
            return self._module
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __setattr__(self, name: str, value: Any) -> None:
        pass

    def __iter__(self) -> Iterator[Self]:
        return iter([self._operate()] * _names_waiting())

    def __len__(self) -> int:
        self._operate()
        return 1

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
    """Stands for a library that shows things. Every call does nothing, and only computing with a result is refused."""

    def _operate(self, *_arguments: Any, **_keywords: Any) -> Self:
        return self

    def __call__(self, *arguments: Any, **_keywords: Any) -> Any:
        is_decorating = len(arguments) == 1 and inspect.isfunction(arguments[0])
        return arguments[0] if is_decorating else Silent(self._guard, self._module, self._origin or self._guard.here())


def _method(name: str) -> Callable[..., Any]:
    return lambda self, *_arguments, **_keywords: getattr(self, name)()


for _name in _OPERATIONS:
    setattr(StandIn, f"__{_name}__", _method("_operate"))
for _name in _CONVERSIONS:
    setattr(StandIn, f"__{_name}__", _method("_convert"))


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

    __exit__ = clear = close = display = refresh = reset = write = _show
    set_description = set_description_str = set_postfix = set_postfix_str = _show
