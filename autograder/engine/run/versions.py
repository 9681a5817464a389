from autograder.common.messages import Text
from autograder.engine.extract.cells import Cell


def doubt_about_syntax(cell: Cell) -> Text:
    return ""
