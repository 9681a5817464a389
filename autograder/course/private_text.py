"""The regions of a master's cells that students never see, between nbgrader's markers."""

import re

_REGION = re.compile(r"^.*BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME).*\n([\s\S]*?)^.*END \1.*(\n|\Z)", re.MULTILINE)


def private_regions(source: str) -> list[tuple[str, str]]:
    """The kind of each, such as SOLUTION, and the text between its markers."""
    return [(kind, text) for kind, text, _ in _REGION.findall(source)]


def public_text(source: str) -> str:
    return _REGION.sub("", source) if "BEGIN " in source else source
