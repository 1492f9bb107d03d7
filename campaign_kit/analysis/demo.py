"""A war in mid-game to look round: bots play it, and demo.toml gives it names and stories."""

import tomllib
from contextlib import closing
from importlib.resources import files
from random import Random
from typing import Any

from msgspec import structs

from campaign_kit.keeper import Actor, Keeper, OpenDecision
from campaign_kit.keeper.new import create_store
from campaign_kit.rules.badlands import BADLANDS
from campaign_kit.rules.badlands.actions import GiveItem
from campaign_kit.rules.badlands.edits.heroes import MakeRegiment, TieHero
from campaign_kit.rules.core.actions import Action, Agree, Introduce, Report
from campaign_kit.rules.core.agenda import is_battle, takes, who
from campaign_kit.rules.core.bots import choose
from campaign_kit.rules.core.edits.land import SetSite
from campaign_kit.rules.core.edits.rosters import ImportRoster
from campaign_kit.rules.core.listings import Listing
from campaign_kit.rules.core.records import Step
from campaign_kit.rules.core.subjects import battle_of
from campaign_kit.rules.core.vocabulary import parse_effects
from campaign_kit.storage.folder import Folder
from campaign_kit.storage.table_files import shipped_tables

_SEED = 1
_TURN = 5
_SIZES = (1500, 2000, 2000, 2000, 2500)
_TOLD = 0.5  # the share of earlier battles that have a report
_SAVED = 4  # reports kept for the last turn


def make_demo(folder: Folder, language: str = "en") -> Keeper:
    """In a new or empty folder. It stops amid a turn's battles, and the caller closes it."""
    script = tomllib.loads((files(__package__) / "demo.toml").read_text(encoding="utf-8"))
    side = int(language == "ru")
    players = {player["name"][side]: _race(player["race"], side) for player in script["players"]}
    store = create_store(folder, players, seed=_SEED, name=script["name"][side], durable=False)
    with closing(Keeper(store)) as keeper:
        _Director(keeper, script, side).play()
    return Keeper.open(folder)  # with a durable journal, since people play on


def _race(name: str, side: int) -> str:
    row = shipped_tables()["races"].named(name)
    return row.name.ru if row and side else name


class _Director:
    """`side` picks the language from each of the script's pairs."""

    def __init__(self, keeper: Keeper, script: dict[str, Any], side: int) -> None:
        self.keeper, self.script, self.side = keeper, script, side
        self.organiser = Actor(keeper, organiser="")
        self.cast = dict(zip(keeper.state.players, script["players"], strict=True))
        self.random = Random(f"demo {_SEED}")
        self.unused = {
            kind: [pair[side] for pair in script[kind]] for kind in ("items", "draws", "victories")
        }

    def play(self) -> None:
        while self.keeper.state.setting_up:
            self._answer(self.keeper.pending[0])
        self._muster()
        self._mark_sites()
        while self.keeper.state.turn < _TURN or self.keeper.state.before(BADLANDS.battle_phase):
            self._answer(self.keeper.pending[0])
        # Half the battles are fought, and the last has yet to be arranged.
        battles = [battle.id for battle in self.keeper.state.battles_of_turn()]
        fought, arranged = battles[: len(battles) // 2], battles[:-1]

        def due(step: Step) -> bool:
            return not is_battle(step) or step.battle in (fought if takes(step, Report) else arranged)

        while decision := next((each for each in self.keeper.pending if due(each.step)), None):
            self._answer(decision)

    def _answer(self, decision: OpenDecision) -> None:
        action = choose(decision.state, decision.step, self.random)
        self.organiser.do(decision.address(self._coloured(action, decision.step)))

    def _coloured(self, action: Action, step: Step) -> Action:
        if isinstance(action, Introduce):
            part = self.cast[who(step)]
            names = (pair[self.side] for pair in part["heroes"])
            heroes = zip(names, (part["story"][self.side], "", ""), strict=True)
            return structs.replace(action, heroes=tuple(heroes))
        if isinstance(action, GiveItem):
            return structs.replace(action, name=self._next("items"))
        if isinstance(action, Agree):
            return structs.replace(action, points=self.random.choice(_SIZES))
        if isinstance(action, Report) and self._worth_telling():
            return structs.replace(action, story=self._story(action.winner, step))
        return action

    def _worth_telling(self) -> bool:
        spare = len(self.unused["victories"]) > _SAVED
        return self.keeper.state.turn == _TURN or (self.random.random() < _TOLD and spare)

    def _story(self, winner: int | None, step: Step) -> str:
        if winner is None:
            return self._next("draws")
        state = self.keeper.state
        names = {
            "winner" if each.player == winner else "loser": (
                state.heroes[each.heroes[0]].name if each.heroes else state.name(each.player)
            )
            for each in battle_of(state, step).sides
        }
        return self._next("victories").format(**names)

    def _next(self, kind: str) -> str:
        return self.unused[kind].pop(0) if self.unused[kind] else ""

    def _muster(self) -> None:
        for player, part in self.cast.items():
            for army in self.keeper.state.armies_of(player):
                units = [Listing(unit[self.side], unit[2], unit[3]) for unit in part["units"]]
                if army.number > 1:  # so that a player's three armies differ
                    del units[army.number - 1]
                self.organiser.do(ImportRoster(army.id, tuple(units)))
                commander, guard, *_ = self.keeper.state.roster(army.id)
                self.organiser.do(TieHero(commander.id, army.hero or 0))
                if army.number == 1:
                    self.organiser.do(MakeRegiment(guard.id, part["regiment"][self.side]))

    def _mark_sites(self) -> None:
        free = [each.id for each in self.keeper.state.hexes.values() if not (each.owner or each.impassable)]
        for third, site in enumerate(self.script["sites"], 1):
            effects = parse_effects(site["effects"], "sites")
            place = free[len(free) * third // 3]
            self.organiser.do(SetSite(place, site["name"][self.side], site["note"][self.side], effects))
