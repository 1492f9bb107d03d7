"""A row's rolls as a page shows them."""

from campaign_kit.rules.tables import ROLLS
from campaign_kit.storage.table_rolls import write_rolls


def short_rolls(rolls: tuple[int, ...], table: str) -> str:
    """Such as 2–4, which needs no translating, and which no spreadsheet is here to spoil."""
    return write_rolls(rolls, table).replace(" to ", "–").replace(" or ", ", ") if table in ROLLS else ""
