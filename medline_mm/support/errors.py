"""The one error that users are meant to see."""


class InputError(ValueError):
    """Something the user can put right. Its message is one line that names the file and the cause."""
