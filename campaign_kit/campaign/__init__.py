"""The campaign as its users hold it: the one writer, seats at it, and the organiser's powers."""

from .campaign import Campaign
from .inside import author_of, keeper_of, questions_of, store_of

__all__ = ["Campaign", "author_of", "keeper_of", "questions_of", "store_of"]
