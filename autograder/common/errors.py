from autograder.common.messages import Text


class UserError(Exception):
    """Something the user can put right. The text says what is wrong and what to do."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text
