"""Effects that any game may put in its tables."""

from . import land, own, rows, treasure  # noqa: F401  (importing them registers their steps)
