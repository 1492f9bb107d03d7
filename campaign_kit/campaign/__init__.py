"""The campaign as its users hold it: the one writer, seats at it, and the organiser's powers."""

from .campaign import Campaign, store_of

__all__ = ["Campaign", "store_of"]
