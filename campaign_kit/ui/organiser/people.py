"""Players join, leave, change and make deals."""

from typing import Any, get_args

import param

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.edits.people import (
    AddPlayer,
    FreePrisoner,
    HandOver,
    Lands,
    RetirePlayer,
    ReturnPlayer,
    SetPlayer,
    TransferRelics,
)
from campaign_kit.rules.core.records import Player
from campaign_kit.rules.core.setup import unsettled
from campaign_kit.ui.kit import Form, Visit, organiser_handler
from campaign_kit.ui.races import NO_BONUS, meant_race, race_options

from .section import Section
from .teams import Teams


class PeopleSection(Section):
    remembered = ("player",)

    player = param.Integer(None)
    doubts = param.Dict({}, doc="By its form, a typed race that may mean several.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.teams = Teams(visit)

    def _on_show(self) -> Player:
        players = self.state.players
        return players.get(self.player or 0) or next(iter(players.values()))

    def catch_up(self) -> None:
        self.teams.player = self._on_show().id

    def context(self) -> dict[str, Any]:
        state, player = self.state, self._on_show()
        return {
            "player": player,
            "settling": player.id in unsettled(state) and not state.setting_up,
            "gone": {key: self.say("people.has_left") for key, each in state.players.items() if each.left},
            "races": sorted(self.say(row.name) for row in state.tables["races"].rows),
            "meanings": lambda race: race_options(state.tables["races"], race, self.say),
            "bonuses": self._bonuses(player),
            "bonus": self._bonus_of(player),
            "fates": get_args(Lands),
            "prisoners": [hero for hero in state.heroes.values() if hero.status == "captured"],
        }

    @organiser_handler
    def pick_player(self, form: Form) -> None:
        self.param.update(player=form.choice("player", self.state.players), doubts={})

    @organiser_handler
    def join(self, form: Form) -> str:
        name, (race, bonus) = form.name("name"), self._race(form, "join")
        told = self.send(AddPlayer(name, race, form.optional_hex("capital", self.state), bonus=bonus), form)
        self.player = max(self.state.players)
        return told

    @organiser_handler
    def change(self, form: Form) -> str:
        player, anybody = self._whom(form), (None, *self.state.players)
        race, bonus = self._new_race(form, player, "change")
        if "bonus" in form and form.text("bonus") != self._bonus_of(player):
            bonus = "" if form.text("bonus") == NO_BONUS else form.text("bonus")
        wanted: dict[str, Any] = {
            "name": form.name("name"),
            "race": player.race if race is None else race,
            "colour": form.text("colour"),
        }
        for bond in ("ally", "enemy") if self.state.has("allies") else ():
            wanted |= {bond: form.choice(bond, anybody), f"{bond}_story": form.text(f"{bond}_story")}
        changes = {name: value for name, value in wanted.items() if value != getattr(player, name)}
        return self.send(SetPlayer(player.id, **changes, bonus=bonus), form)

    @organiser_handler
    def hand_over(self, form: Form) -> str:
        player = self._whom(form)
        return self.send(
            HandOver(player.id, form.name("name"), *self._new_race(form, player, "hand_over")), form
        )

    @organiser_handler
    def leave(self, form: Form) -> str:
        lands = form.choice("lands", get_args(Lands))
        heir = form.choice("heir", self.state.players) if lands == "given" else None
        return self.send(RetirePlayer(self._whom(form).id, lands, heir, form.flag("forfeit")), form)

    @organiser_handler
    def come_back(self, form: Form) -> str:
        return self.send(ReturnPlayer(self._whom(form).id, form.optional_hex("capital", self.state)), form)

    @organiser_handler
    def transfer(self, form: Form) -> str:
        giver, receiver = (form.choice(end, self.state.players) for end in ("giver", "receiver"))
        return self.send(TransferRelics(giver, receiver, form.number("count", 1, limits.RELICS)), form)

    @organiser_handler
    def free(self, form: Form) -> str:
        ransom = form.optional_number("relics", 0, limits.RELICS) or 0
        return self.send(FreePrisoner(form.number("hero"), ransom), form)

    def _whom(self, form: Form) -> Player:
        return self.state.find("players", form.number("player"))

    def _typed_race(self, form: Form) -> str:
        return form.name("race") if self.state.system.needs_race or "race" in form else ""

    def _new_race(self, form: Form, player: Player, asker: str) -> tuple[str | None, str | None]:
        """The field shows the race in the reader's language, which is no change."""
        same = self._typed_race(form) == self.say(self.state.race(player.id))
        return (None, None) if same else self._race(form, asker)

    def _bonus_of(self, player: Player) -> str:
        row = self.state.race_row(player.id)
        return self.say(row.name) if row else NO_BONUS

    def _bonuses(self, player: Player) -> list[tuple[str, str]]:
        """Offered only for a race that goes by a name of its own."""
        races = self.state.tables["races"]
        if not races.rows or (races.titled(player.race) and player.bonus is None):
            return []
        names = sorted(self.say(row.name) for row in races.rows)
        return [(NO_BONUS, self.say("own_things.no_bonus")), *((name, name) for name in names)]

    def _race(self, form: Form, asker: str) -> tuple[str, str | None]:
        if not (typed := self._typed_race(form)):
            return "", None
        self.doubts = {asker: typed}
        race = meant_race(form, "race", typed, self.state.tables["races"], self.say)
        self.doubts = {}
        return race
