"""Which statements may change what a name holds, without binding that name.

    cfg = {}
    c = cfg         # now `c` may hold what `cfg` holds
    c["p"] = 2      # so this may change `cfg`

No attempt is made to tell reading from changing. Statements that touch the same changeable value belong together.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from autograder.engine.extract.statements import Statement


class Sharing:
    def __init__(self, statements: Sequence[Statement], binders: Mapping[str, list[Statement]]) -> None:
        self.statements = statements
        self.binders = binders

    @cached_property
    def set_indirectly(self) -> set[str]:
        """Names that are set from inside a function, or that have an item or attribute set."""
        # Running a plain `def` changes nothing, so a notebook of definitions needs no closer look.
        if all(statement.is_fixed for statement in self.statements if statement.cell):
            return set()
        names = {name for statement in self.statements for name in statement.assigns_into | statement.binds_later}
        # After `g = f`, setting `g.power` sets `f.power`.
        for statement in reversed(self.statements):
            if isinstance(statement.value, ast.Name) and statement.binds & names:
                names.add(statement.value.id)
        return names

    def can_change(self, name: str, providers: Iterable[Statement]) -> bool:
        return name in self.set_indirectly or not all(statement.is_fixed for statement in providers)

    @cached_property
    def _leads_to(self) -> dict[str, set[str]]:
        """For each name, those that its value is made of, or that calling it may read or set."""
        return {
            name: set().union(*(binder.reads_now | binder.reads_later | binder.binds_later for binder in binders))
            for name, binders in self.binders.items()
        }

    def _reached_by(self, statement: Statement) -> set[str]:
        """What it touches when it runs, itself or through the functions that it may call."""
        reached = set(statement.reads_now)
        if not statement.only_defines_function:
            reached |= statement.binds_later
        pending = list(reached)
        while pending:
            new = self._leads_to.get(pending.pop(), set()) - reached
            reached |= new
            pending += new
        return reached

    def binds_by_calling(self, statement: Statement) -> set[str]:
        reached = self._reached_by(statement)
        return {name for setter in self._setters if setter.binds & reached for name in setter.binds_later}

    @cached_property
    def _setters(self) -> list[Statement]:
        return [statement for statement in self.statements if statement.binds_later]

    @cached_property
    def _touches(self) -> dict[Statement, set[str]]:
        """The changeable values that each statement touches. Making a fixed value touches none."""
        changeable = self.set_indirectly | {name for name in self.binders if self.can_change(name, self.binders[name])}
        return {
            statement: changeable & (statement.binds | self._reached_by(statement))
            for statement in self.statements
            if not statement.is_fixed
        }

    @cached_property
    def _touched_by(self) -> dict[str, list[Statement]]:
        touched_by = defaultdict(list)
        for statement, names in self._touches.items():
            for name in names:
                touched_by[name].append(statement)
        return touched_by

    def may_change(self, name: str, counts: Callable[[Statement], bool]) -> tuple[set[Statement], set[str]]:
        """Of the statements that count, those which may change it. Also the names with which it may be shared."""
        found: set[Statement] = set()
        names, pending = {name}, [name]
        while pending:
            for statement in self._touched_by.get(pending.pop(), ()):
                if statement not in found and counts(statement):
                    found.add(statement)
                    pending += self._touches[statement] - names
                    names |= self._touches[statement]
        return found, names
