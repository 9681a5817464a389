'''Lets Python 3.11 read the f-strings that 3.12 allows, which students on Colab write without knowing.

f"{d["n"]}"   becomes   f"""{d["n"]}"""
'''

import ast
import re

_STRING = r"""(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')"""
_LONG_STRING = r"""(?P<quotes>\"\"\"|''')(?:\\.|[^\\])*?(?P=quotes)"""
_FIELD = rf"""\{{(?:[^{{}}"']|{_STRING}|\{{[^{{}}]*+\}})*+\}}"""
_BODY = rf"(?:\\[^{{]|\{{\{{|{_FIELD}|(?!(?P=quote))[^{{\n])*+"
_F_STRING = rf"""\b(?P<prefix>[fF][rR]?|[rR][fF])(?P<quote>["'])(?!(?P=quote){{2}})(?P<body>{_BODY})(?P=quote)"""
# Comments and other strings are matched only so that nothing inside them is taken for an f-string.
_TOKEN = re.compile(rf"#[^\n]*|{_F_STRING}|{_LONG_STRING}|{_STRING}", re.DOTALL)


def _without_backslash(string: re.Match[str]) -> str:
    if "\\" not in string[0]:
        return string[0]
    return f"bytes({list(ast.literal_eval(string[0]).encode())}).decode()"


def _rewritten(token: re.Match[str]) -> str:
    if token["body"] is None:
        return token[0]
    body = re.sub(_FIELD, lambda field: re.sub(rf"r?{_STRING}", _without_backslash, field[0]), token["body"])
    quotes = token["quote"] * 3
    return f"{token['prefix']}{quotes}{body}{quotes}"


def for_older_python(source: str) -> str:
    """Keeps every line's number."""
    return _TOKEN.sub(_rewritten, source)
