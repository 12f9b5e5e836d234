"""The one kind of failure that the command line explains without a traceback."""


class CourseError(Exception):
    """Something the user can put right. The message says what happened and what to do."""
