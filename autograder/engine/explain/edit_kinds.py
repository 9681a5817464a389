"""The kinds of edit that locate a fault, and what the student is told of each. The edit itself is never shown."""

from typing import Literal

from autograder.common.messages import Message, msg

# An edit's rank, which is the order in which edits are tried.
LIKELY, POSSIBLE, UNLIKELY, FAR_FETCHED = range(4)

EditKind = Literal[
    "comparison",
    "condition",
    "operator",
    "brackets",
    "order",
    "sign",
    "constant",
    "fixed-value",
    "off-by-one",
    "variable",
    "index",
    "function",
    "arguments",
    "axis",
    "shape",
    "type",
    "direction",
    "copy",
    "extra",
    "missing-step",
    "missing-term",
    "returned-value",
    "missing-return",
    "missing-guard",
    "zero-guard",
    "block",
    "statement-order",
    "control",
    "assignment",
    "in-place",
    "unwanted-statement",
    "discarded-value",
    "changed-while-looping",
    "return-in-loop",
]

KIND_WORDS: dict[EditKind, Message] = {
    "comparison": msg("Is this the right comparison?"),
    "condition": msg("Does this condition hold exactly when it should?"),
    "operator": msg("Is this the right operator?"),
    "brackets": msg("Which operation does Python do first here?"),
    "order": msg("Are its parts in the right order?"),
    "sign": msg("Does it have the right sign?"),
    "constant": msg("Is this the right constant?"),
    "fixed-value": msg("Should this be the same for every input?"),
    "off-by-one": msg("Is it off by one?"),
    "variable": msg("Is this the variable that you mean?"),
    "index": msg("Does it pick the right item or part?"),
    "function": msg("Is this the right function? It is easily confused with another."),
    "arguments": msg("Does this call get the arguments that it needs?"),
    "axis": msg("Does it work along the right axis?"),
    "shape": msg("Does it have the right shape?"),
    "type": msg("Is it of the right type?"),
    "direction": msg("Does it run in the right direction?"),
    "copy": msg("Should later changes reach the original, too?"),
    "extra": msg("Does every part of it belong there?"),
    "missing-step": msg("Is a step missing here?"),
    "missing-term": msg("Does it take in everything that the formula needs?"),
    "returned-value": msg("Is this the value to give back here?"),
    "missing-return": msg("What does the function give back after this?"),
    "missing-guard": msg("Does an input that is empty, or has nothing to count, need a case of its own before this?"),
    "zero-guard": msg("What should happen when the divisor is 0?"),
    "block": msg("Is this statement in the right block? Check its indentation and its place."),
    "statement-order": msg("Does this statement run at the right moment?"),
    "control": msg("Does the loop go on and stop when it should?"),
    "assignment": msg("Should this replace the old value, or build on it?"),
    "in-place": msg("What does a method that works in place give back?"),
    "unwanted-statement": msg("Should this statement run at all?"),
    "discarded-value": msg("It works out a value and then keeps it nowhere."),
    "changed-while-looping": msg("The loop changes this list while it runs over it, and so loses its place."),
    "return-in-loop": msg("This ends the function during the loop's first pass, so there is never a second."),
}

# These edits undo something that is a fault in itself. Such a fault is named as soon as undoing it changes the result.
SELF_EVIDENT: set[EditKind] = {"discarded-value", "changed-while-looping", "return-in-loop"}
