"""BattleScribe's .ros, which New Recruit also writes. A .rosz is one of these in a zip."""

from xml.etree.ElementTree import Element

from campaign_kit.errors import CampaignError

from .army_list import ArmyList
from .selections import check_depth, read_tree

_BRANCHES = ("forces", "selections", "costs", "categories")
_GAME_DATA = ("catalogue", "gameSystem")


def recognises(document: object) -> bool:
    return isinstance(document, Element) and _local(document) in ("roster", *_GAME_DATA)


def read(document: Element) -> ArmyList:
    if _local(document) in _GAME_DATA:
        raise CampaignError("army_list.catalogue")
    return read_tree(_tree(document))


def _local(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _tree(element: Element, depth: int = 0) -> dict[str, object]:
    check_depth(depth)
    tree: dict[str, object] = {key: value.strip() for key, value in element.items() if value.strip()}
    for child in element:
        if (tag := _local(child)) in _BRANCHES:
            tree[tag] = [_tree(each, depth + 1) for each in child]
        elif tag == "customNotes":
            tree[tag] = child.text or ""
    return tree
