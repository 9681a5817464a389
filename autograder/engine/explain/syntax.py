"""Names the cause of a syntax error, where the line shows one that Python's own message does not."""

import re

from autograder.common.messages import Message, msg
from autograder.engine.results import Finding

_FULL_WIDTH = "".join(map(chr, range(0xFF01, 0xFF5F))) + "、。「」"
_LOOKALIKES = {
    "\u3000": msg("It has a full-width space (U+3000), which comes from Japanese input. Type an ordinary space."),
    "\u00a0": msg("It has a non-breaking space (U+00A0), which comes with pasted code. Type an ordinary space."),
    "\u200b\ufeff": msg("It has an invisible character, which comes with pasted code. Type the line again."),
    "‘’“”": msg("It has curly quotes, which come with pasted code. Type straight quotes."),
    "−–—": msg("It has a typographic minus sign or dash. Type an ordinary hyphen."),
    _FULL_WIDTH: msg("It has a full-width character, which comes from Japanese input. Type its half-width form."),
    "²³·×÷√≤≥≠‖½": msg("It has a mathematical symbol. Python needs its own operators, such as `**`, `*` and `<=`."),
}

_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|#.*""")

# A label, a pattern that no valid line matches once its strings and comments are gone, and the cause.
_HABITS: list[tuple[str, str, Message]] = [
    (
        "python-2",
        r"(^|:)\s*print\s+(?!(?:if|in|is|and|or)\b)[\w\"]",
        msg("This is Python 2. In Python 3, `print` is a function and needs brackets: `print(...)`."),
    ),
    (
        "python-2",
        r"^\s*except\s+[\w.]+\s*,\s*[a-z]\w*\s*:",
        msg("This is Python 2. Python 3 names a caught exception with `as`."),
    ),
    (
        "python-2",
        r"^\s*raise\s+\w+\s*,",
        msg("This is Python 2. In Python 3, an exception's message goes in brackets after its name."),
    ),
    ("python-2", r"<>", msg("This is Python 2. Python 3 writes `!=` for `<>`.")),
    ("python-2", r"\b\d+L\b", msg("This is Python 2. In Python 3, no whole number needs an `L` after it.")),
    (
        "python-2",
        r"\blambda\s*\(\w+\s*,[\w\s,]+\)\s*:",
        msg("This is Python 2. In Python 3, a `lambda` cannot unpack a tuple in its parameters."),
    ),
    (
        "keyword-as-name",
        r"\blambda\s*(=|\[|\.\w|\)|,|[-+/@<>])",
        msg("`lambda` is one of Python's own words, so a variable needs another name, such as `lam`."),
    ),
    (
        "assignment-as-comparison",
        r"^\s*(if|elif|while)\b[^(:]*[^=!<>:(]=(?![=<>])",
        msg("A single `=` assigns. A condition compares with `==`."),
    ),
    ("other-language", r"=>|=<", msg("In a comparison the `=` comes last: `>=` and `<=`.")),
    ("other-language", r"&&|\|\|\s", msg("Python writes `and` and `or` for `&&` and `||`.")),
    ("other-language", r"^\s*(else\s+if|elseif|elsif)\b", msg("Python writes `elif` for a further condition.")),
    ("other-language", r"\w(\+\+|--)\s*;?\s*$", msg("Python has no `++` or `--`. It counts with `+= 1` and `-= 1`.")),
    (
        "other-language",
        r"[A-Za-z)\]]\s*\.[*/^]",
        msg("NumPy's `*`, `/` and `**` work element by element, with no dot."),
    ),
    ("pasted-prompt", r"^\s*>>>", msg("`>>>` is the prompt of Python's shell, and is not part of the code.")),
]
_NUMBER_THEN_NAME = re.compile(r"(?<![\w.])\d+(?:\.\d+)?(?![eE][-+]?\d)([A-Za-z]\w*)")


def _lookalike(error: SyntaxError, line: str) -> Message | None:
    if invalid := re.search(r"U\+([0-9A-F]+)", error.msg):
        suspects = chr(int(invalid[1], 16))
    elif "unterminated" in error.msg:
        # A string that is closed by a curly quote looks unfinished.
        suspects = re.sub("[^’”]", "", line)
    else:
        return None
    return next((cause for characters, cause in _LOOKALIKES.items() if set(characters) & set(suspects)), None)


def _cause(error: SyntaxError, line: str) -> tuple[str, Message] | None:
    if cause := _lookalike(error, line):
        return "lookalike-character", cause
    if isinstance(error, TabError):
        return "indentation", msg("The cell indents some lines with tabs and others with spaces. Use spaces alone.")
    if error.msg == "'return' outside function":
        return "indentation", msg("This `return` is not indented under a `def`, so it belongs to no function.")
    code = _STRING_OR_COMMENT.sub(lambda found: '""' if found[1] else "", line)
    for label, pattern, cause in _HABITS:
        if re.search(pattern, code):
            return label, cause
    if error.msg == "invalid decimal literal" and (product := _NUMBER_THEN_NAME.search(code)):
        return "missing-operator", msg("If `{text}` is a product, Python needs a `*` in it.", text=product[0][:40])
    return None


def syntax_finding(error: SyntaxError, source: str) -> Finding | None:
    """`source` is the cell that `error` is about."""
    lines = source.split("\n")
    number = min(max(error.lineno or 1, 1), len(lines))
    # The patterns are not meant for a line of data that is thousands of characters long.
    found = _cause(error, lines[number - 1][:500])
    return Finding(found[0], number, found[1]) if found else None
