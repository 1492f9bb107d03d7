"""The manual, shown without the internet: which part is for each screen, and its pages as HTML."""

from .topics import help_url

__all__ = ["help_url"]
