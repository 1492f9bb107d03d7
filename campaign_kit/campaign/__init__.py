"""The campaign as its users hold it, in names and hex labels. Nothing below imports this."""

from .campaign import Campaign

__all__ = ["Campaign"]
