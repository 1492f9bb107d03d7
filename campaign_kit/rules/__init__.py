"""The games. Nothing here touches a screen, a file, a clock or a global random."""

from .badlands import BADLANDS
from .conquest import CONQUEST, MIGHTY_EMPIRES
from .core.system import register

register(BADLANDS)
register(CONQUEST)
register(MIGHTY_EMPIRES)
