"""The one error that the coverage command reports."""


class CoverageError(Exception):
    """Nothing could be measured. The message says why."""
