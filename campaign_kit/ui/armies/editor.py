"""One army's roster. Each cell is saved as it is left, and names its unit, so sorting cannot mislead it."""

from typing import Any, get_args

import param

from campaign_kit.publish.army_list import listings_of
from campaign_kit.rosters import roster_csv, roster_xlsx
from campaign_kit.rosters.army_list import is_character, plain
from campaign_kit.rosters.figures import figure
from campaign_kit.rules.badlands.edits.heroes import (
    MakeHero,
    MakeRegiment,
    TieHero,
    UnnameUnit,
    heroes_without_line,
)
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.comparison import Cell, own_name
from campaign_kit.rules.core.edits.rosters import (
    AddUnit,
    EditUnit,
    Field,
    RemoveUnit,
    ShiftUnit,
    TransferUnit,
)
from campaign_kit.rules.core.listings import Listing
from campaign_kit.rules.core.members import rosters_of
from campaign_kit.rules.core.records import Unit
from campaign_kit.rules.core.tables import plain_name
from campaign_kit.ui.kit import Download, FieldError, Form, View, handler

_ORDERS = ("name", "role", "models", "points")


class RosterEditor(View):
    army = param.Integer(0)
    may_edit = param.Boolean(False)
    order = param.String("")
    search = param.String("")
    opened = param.Integer(None, doc="The unit whose further controls are on show.")

    @param.depends("army", watch=True)
    def _forget_search(self) -> None:
        self.search = ""

    def context(self) -> dict[str, Any]:
        state = self.state
        roster = state.roster(self.army)
        shown = self._sorted([unit for unit in roster if self._found(unit)])
        army = state.armies[self.army]
        siblings = rosters_of(state, army.member) if army.member else state.armies_of(army.player)
        return {
            "state": state,
            "army": army,
            "roster": roster,
            "shown": shown,
            "points": plain(sum(unit.points for unit in roster)),
            "shown_points": plain(sum(unit.points for unit in shown)),
            "own_name": lambda unit: own_name(state, unit),
            "is_character": is_character,
            "unlisted": heroes_without_line(state, army.id),
            "others": [each for each in siblings if each.id != army.id],
            "orders": [
                ("", self.say("roster.own_order")),
                *((k, self.say(f"roster_field.{k}").capitalize()) for k in _ORDERS),
            ],
        }

    def _found(self, unit: Unit) -> bool:
        texts = unit.name, own_name(self.state, unit), unit.role, unit.equipment, unit.notes
        return plain_name(self.search) in plain_name(" ".join(texts))

    def _sorted(self, units: list[Unit]) -> list[Unit]:
        if self.order in ("models", "points"):
            return sorted(units, key=lambda unit: -getattr(unit, self.order))
        return sorted(units, key=lambda unit: plain_name(getattr(unit, self.order))) if self.order else units

    @handler
    def arrange(self, form: Form) -> None:
        self.param.update(order=form.choice("order", ("", *_ORDERS)), search=form.text("search"))

    @handler
    def toggle(self, form: Form) -> None:
        self.opened = None if self.opened == form.number("unit") else form.number("unit")

    @handler
    def edit(self, form: Form) -> None:
        field: Field = form.choice("field", get_args(Field))
        self.actor.do(EditUnit(form.number("unit"), field, _cell(form, field), form.was(field)))

    @handler
    def add(self, form: Form) -> None:
        name = form.name("name")
        models = form.number("models", 0, limits.MODELS) if "models" in form else 1
        self.actor.do(
            AddUnit(form.number("army"), Listing(name, models, _points(form) if "points" in form else 0))
        )
        self.search = ""

    @handler
    def remove(self, form: Form) -> None:
        self.actor.do(RemoveUnit(form.number("unit")))

    @handler
    def shift(self, form: Form) -> None:
        self.actor.do(ShiftUnit(form.number("unit"), form.number("places", -1, 1)))

    @handler
    def transfer(self, form: Form) -> None:
        self.actor.do(TransferUnit(form.number("unit"), form.number("army")))

    @handler
    def make_regiment(self, form: Form) -> None:
        self.actor.do(MakeRegiment(form.number("unit"), form.name("legend")))

    @handler
    def make_hero(self, form: Form) -> None:
        self.actor.do(MakeHero(form.number("army"), form.name("legend"), unit=form.number("unit")))

    @handler
    def tie(self, form: Form) -> None:
        self.actor.do(TieHero(form.number("unit"), form.number("hero")))

    @handler
    def unname(self, form: Form) -> None:
        self.actor.do(UnnameUnit(form.number("unit")))

    @handler
    def export(self, form: Form) -> Download:
        state, kind = self.state, form.choice("kind", ("csv", "xlsx"))
        write = roster_csv if kind == "csv" else roster_xlsx
        data = write(listings_of(state, self.army), self.visit.language)
        return Download(f"{state.army_name(self.army)}.{kind}", data)


def _cell(form: Form, field: str) -> Cell:
    if field == "models":
        return form.number(field, 0, limits.MODELS)
    return _points(form) if field == "points" else form.text(field)


def _points(form: Form) -> float:
    typed = form.text("points")
    found = figure(typed)
    if found is None or found.is_ambiguous(set()) or found.value > limits.POINTS:
        raise FieldError("points", "refusal.bad_unit_points", value=typed[:40], limit=limits.POINTS)
    return plain(found.value)
