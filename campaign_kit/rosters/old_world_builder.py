"""Old World Builder's .owb.json. It stores every choice on offer and no totals, so units are priced here."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, field

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.listings import Listing

from .army_list import ArmyList, check_length, counted, is_character, kit, one_line, shaped

_SECTIONS = ("lords", "heroes", "characters", "core", "special", "rare", "mercenaries", "allies")

Count = Annotated[int, Meta(ge=0, le=limits.MODELS)]


class Entry(Struct, rename="camel"):
    english: str = field(default="", name="name_en")
    points: float = 0
    per_model: bool = False

    @property
    def label(self) -> str:
        return re.sub(r" ?\{[^{}]*\}", "", one_line(self.english)).strip()


class Item(Entry):
    amount: Count = 1
    per_model_points: float | None = None
    per_unit_points: float | None = None


class Items(Struct):
    selected: tuple[Item, ...] = ()


class Choice(Entry):
    active: bool = False
    always_active: bool = False
    equipped_default: bool = False
    stackable: bool = False
    stackable_count: Count = 0
    minimum: Count = 0
    army_composition: Any = None
    required_magic_item: str = ""
    options: tuple["Choice", ...] = ()
    magic: Items = field(default_factory=Items)


class Unit(Entry):
    name: str | int = ""
    custom_note: str = ""
    army: str = ""
    unit_type: str = ""
    strength: Count = 0
    minimum: Count = 0
    detachments_in_unit_str: bool = False
    equipment: tuple[Choice, ...] = ()
    armor: tuple[Choice, ...] = ()
    options: tuple[Choice, ...] = ()
    command: tuple[Choice, ...] = ()
    mounts: tuple[Choice, ...] = ()
    items: tuple[Items, ...] = ()
    detachments: tuple["Unit", ...] = ()


class Army(Struct, rename="camel"):
    name: str | int = ""
    army: str = ""
    army_composition: str = ""
    lords: tuple[Unit, ...] = ()
    heroes: tuple[Unit, ...] = ()
    characters: tuple[Unit, ...] = ()
    core: tuple[Unit, ...] = ()
    special: tuple[Unit, ...] = ()
    rare: tuple[Unit, ...] = ()
    mercenaries: tuple[Unit, ...] = ()
    allies: tuple[Unit, ...] = ()


class Bought(NamedTuple):
    label: str
    points: float


def recognises(document: object) -> bool:
    return isinstance(document, dict) and "game" in document and "army" in document


def read(document: dict[str, Any]) -> ArmyList:
    army = shaped(document, Army)
    units = [(section, unit) for section in _SECTIONS for unit in getattr(army, section)]
    check_length(len(units))
    listings = tuple(_listing(unit, section, army.army_composition) for section, unit in units)
    return ArmyList(str(army.name), listings, race=army.army.replace("-", " ").title())


def _listing(unit: Unit, section: str, composition: str) -> Listing:
    character = is_character(section) or is_character(unit.unit_type)
    count = unit.strength or unit.minimum or 1
    own_models = 0 if unit.detachments_in_unit_str and not unit.strength else count
    bought = [
        *_gear(unit),
        *_options(unit, composition),
        *_command(unit),
        *_magic_items(unit, character),
        *_detachments(unit),
    ]
    return Listing(
        name=unit.label,
        models=own_models + sum(each.strength for each in unit.detachments) or 1,
        points=unit.points * count + sum(each.points for each in bought),
        role=section.capitalize(),
        equipment=kit(each.label for each in bought),
        notes=unit.custom_note,
        title=str(unit.name),
        character=character,
    )


def _buy(choice: Choice, unit: Unit) -> Bought:
    return Bought(choice.label, choice.points * ((unit.strength or 1) if choice.per_model else 1))


def _nested(choice: Choice, unit: Unit) -> list[Bought]:
    return [_buy(each, unit) for each in choice.options if each.active]


def _gear(unit: Unit) -> Iterator[Bought]:
    holders = (*unit.items, *(each.magic for each in unit.command))
    held = {"", *(item.english.casefold() for holder in holders for item in holder.selected)}
    for choice in (*unit.equipment, *unit.armor):
        if choice.active and choice.required_magic_item.casefold() in held:
            yield _buy(choice, unit)
        elif choice.equipped_default:  # carried as well as whatever was chosen
            yield Bought(choice.label, 0)
    for mount in unit.mounts:
        if mount.active and mount.required_magic_item.casefold() in held:
            yield _buy(mount, unit)
            yield from _nested(mount, unit)


def _options(unit: Unit, composition: str) -> Iterator[Bought]:
    for option in unit.options:
        applies = (
            option.per_model or option.options or option.army_composition in (None, composition, unit.army)
        )
        if option.stackable:
            if count := option.stackable_count or option.minimum:
                yield Bought(counted(option.label, count), option.points * count)
        elif option.active or (option.always_active and applies):
            yield _buy(option, unit)
            if not option.per_model:
                yield from _nested(option, unit)


def _command(unit: Unit) -> Iterator[Bought]:
    # A detachment has no command of its own, whatever was ticked before it became one.
    if any(option.active and option.label == "Detachment" for option in unit.options):
        return
    for model in unit.command:
        if model.active:
            yield Bought(model.label, model.points)
            yield from _nested(model, unit)
            yield from (_item(item, item.points) for item in model.magic.selected)


def _magic_items(unit: Unit, character: bool) -> Iterator[Bought]:
    for item in (item for group in unit.items for item in group.selected):
        if not character and item.per_model and item.per_model_points is not None:
            yield _item(item, item.per_model_points * (unit.strength or 1))
        elif not character and item.per_unit_points is not None:
            yield _item(item, item.per_unit_points)
        else:
            yield _item(item, item.points)


def _item(item: Item, price: float) -> Bought:
    # The builder's asterisk marks an item that may be taken more than once.
    return Bought(counted(item.label.rstrip("* "), item.amount), price * (item.amount or 1))


def _detachments(unit: Unit) -> Iterator[Bought]:
    for each in unit.detachments:
        if each.strength:
            yield Bought(counted(each.label, each.strength), each.points * each.strength)
            yield from (
                _buy(gear, each) for gear in (*each.equipment, *each.armor, *each.options) if gear.active
            )
