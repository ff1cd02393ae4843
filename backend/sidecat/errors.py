class SidecatError(Exception):
    """A fault that the user can mend. Its message is shown as it is, in one line."""
