"""Army lists: reading the ones that players already have, and writing them as spreadsheets."""

from .army_list import ArmyList
from .export import roster_csv, roster_xlsx
from .reading import read_roster, read_roster_file

__all__ = ["ArmyList", "read_roster", "read_roster_file", "roster_csv", "roster_xlsx"]
