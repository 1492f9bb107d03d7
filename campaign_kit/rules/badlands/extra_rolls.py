"""The rolls that the organiser may award out of their turn, as the steps that make them."""

from functools import partial
from typing import Any

from ..core.records import Hero
from ..core.state import State
from ..core.system import ExtraRoll
from .citadel import next_roll

Steps = list[tuple[str, dict[str, Any]]]


def _each(kind: str, state: State, players: list[int], hero: Hero | None, where: str | None) -> Steps:
    return [(kind, {"player": player, "hero": hero and hero.id}) for player in players]


def _injuries(state: State, players: list[int], hero: Hero | None, where: str | None) -> Steps:
    return _each("injury" if hero else "injury_roll", state, players, hero, where)


def _mines(state: State, players: list[int], hero: Hero | None, where: str | None) -> Steps:
    mines = [
        (player, name) for player in players for name in state.built(player, "mine") if where in (None, name)
    ]
    if not mines and len(players) == 1:
        return [("prospect", {"player": players[0]})]
    return [("mine", {"player": player, "hex": name}) for player, name in mines]


EXTRA_ROLLS: dict[str, ExtraRoll] = {
    "events": partial(_each, "event"),
    "victor": partial(_each, "victor"),
    "loser": partial(_each, "loser"),
    "injuries": _injuries,
    "mines": _mines,
    "citadel": lambda state, *_: [(next_roll(state), {})],
}
