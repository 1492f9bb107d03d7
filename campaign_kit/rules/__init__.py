"""The games. Nothing here touches a screen, a file, a clock or a global random."""

from .badlands import BADLANDS
from .core.system import register

register(BADLANDS)
