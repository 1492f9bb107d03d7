"""Effects that any game may put in its tables."""

from . import land, rows, treasure  # noqa: F401  (importing them registers their steps)
