"""What the words of the vocabulary do. Each rolled effect is a kind of step with the effect's name."""

from ...core.effects import land, rows, treasure
from . import diplomacy, heroes, lasting, units

__all__ = ["diplomacy", "heroes", "land", "lasting", "rows", "treasure", "units"]
