"""New Recruit's JSON: BattleScribe's tree, under the key "roster"."""

from typing import Any

from campaign_kit.errors import CampaignError

from .army_list import ArmyList
from .selections import read_tree


def recognises(document: object) -> bool:
    return isinstance(document, dict) and any(
        key in document for key in ("roster", "catalogue", "gameSystem")
    )


def read(document: dict[str, Any]) -> ArmyList:
    if "roster" not in document:
        raise CampaignError("army_list.catalogue")
    return read_tree(document["roster"])
