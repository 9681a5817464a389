class UserError(Exception):
    """Something the user can put right. The text says what is wrong and what to do."""
