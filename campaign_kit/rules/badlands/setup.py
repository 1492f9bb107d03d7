"""Set-up: the roll-off, capitals, first buildings and armies, and who is whose ally."""

from contextlib import suppress
from itertools import groupby

from ..core.actions import ChooseHex, Introduce
from ..core.agenda import automatic, choice, first, roll, sensibly, who
from ..core.capitals import capital_spots
from ..core.dice import Roll, Rolled
from ..core.draft import Draft
from ..core.limits import clean_name, clean_text
from ..core.messages import Refusal, message
from ..core.players import leaders
from ..core.records import Player, Step
from ..core.state import State


def begin(draft: Draft) -> None:
    players = tuple(player.id for player in _in_order(draft))
    if len(players) > 1:
        draft.then("roll_off", player=players[0], players=players)
    draft.then("found_empires")
    for player in players:
        draft.aside("introduce", player=player)


def _in_order(state: State) -> list[Player]:
    return sorted(
        (player for player in state.players.values() if not player.left), key=lambda each: each.order
    )


@roll("roll_off", of=lambda state, step: Roll())
def roll_off(draft: Draft, step: Step, rolled: Rolled) -> None:
    scores = (*step.numbers, rolled.total)
    if len(scores) < len(step.players):
        draft.then("roll_off", player=step.players[len(scores)], players=step.players, numbers=scores)
        return
    score = dict(zip(step.players, scores, strict=True))
    best_first = sorted(step.players, key=lambda player: -score[player])
    places = sorted(draft.players[player].order for player in step.players)
    for player, place in zip(best_first, places, strict=True):
        draft.edit(draft.players[player], order=place)
    for _, group in groupby(best_first, key=score.get):
        if len(tied := tuple(group)) > 1:
            draft.log("tied", players=tuple(map(draft.name, tied)))
            draft.then("roll_off", player=tied[0], players=tied)


@automatic("found_empires")
def found_empires(draft: Draft, step: Step) -> None:
    players = _in_order(draft)
    draft.log("order", players=tuple(player.name for player in players))
    for player in players:
        draft.then("place_capital", player=player.id)
    for player in players:
        settle_in(draft, player.id)
    draft.then("citadel_appears")


def settle_in(draft: Draft, player: int) -> None:
    """A new empire's mine, fortress and armies."""
    draft.then("place_mine", player=player)
    draft.then("place_fortress", player=player)
    for army in draft.armies_of(player):
        draft.then("place_army", player=player, army=army.id)


def is_settling(state: State, player: int) -> bool:
    """The agenda is going to ask for this player's first buildings and armies."""
    due = {(step.kind, step.player) for step in state.steps.values()}
    return ("found_empires", None) in due or ("place_mine", player) in due


def _capital_spots(state: State, step: Step) -> list[ChooseHex]:
    if state.capital(who(step)):
        return []
    later = {each.player for each in state.steps.values() if each.kind == "place_capital"} - {step.player}
    to_come = sum(1 for player in later if player is not None and not state.capital(player))
    for room_for in range(to_come, -1, -1):  # an edit may have left too little room for everybody
        with suppress(Refusal):
            return [ChooseHex(name) for name in capital_spots(state.hexes, room_for)]
    return []


def _no_room(draft: Draft, step: Step) -> None:
    if not draft.capital(who(step)):
        draft.warn("no_room_for_capital", player=draft.name(step.player))
        _go_without(draft, step)


def _go_without(draft: Draft, step: Step) -> None:
    draft.edit(draft.players[who(step)], homeless=not draft.capital(who(step)))


@choice("place_capital", among=_capital_spots, sensible=first, otherwise=_no_room, skipped=_go_without)
def place_capital(draft: Draft, step: Step, action: ChooseHex) -> None:
    found_capital(draft, who(step), action.hex)


def found_capital(draft: Draft, player: int, name: str) -> None:
    """The capital, and those of its neighbours that are unowned."""
    draft.edit(draft.hexes[name], owner=player, building="capital")
    draft.edit(draft.players[player], homeless=False)
    for place in draft.around(name):
        if place.owner is None and not place.impassable:
            draft.edit(place, owner=player)
    draft.log("capital", player=draft.name(player), hex=name)


def _plots(state: State, step: Step) -> list[ChooseHex]:
    if state.built(who(step), step.kind.removeprefix("place_")):
        return []
    return [ChooseHex(name) for name in state.built(who(step), None)]


@choice("place_mine", "place_fortress", among=_plots, sensible=first)
def place_building(draft: Draft, step: Step, action: ChooseHex) -> None:
    building = step.kind.removeprefix("place_")
    draft.edit(draft.hexes[action.hex], building=building)
    draft.log(
        "built", player=draft.name(step.player), building=message(f"building.{building}"), hex=action.hex
    )


def _introduction(state: State, step: Step) -> list[Introduce]:
    player = state.players[who(step)]
    seats = [each.id for each in state.players.values() if not each.left]
    at = seats.index(player.id)
    others = seats[at + 1 :] + seats[:at]
    enemy = player.enemy or next((other for other in reversed(others) if other != player.ally), None)
    ally = player.ally or next((other for other in others if other != enemy), None)
    if len(others) == 1:  # whatever was set before the rest left
        ally, enemy = None, others[0]
    heroes = tuple((hero.name, hero.story) for hero in leaders(state, player.id))
    return [Introduce(ally, enemy, heroes, player.ally_story, player.enemy_story)]


def check_bonds(state: State, player: int, ally: int | None, enemy: int | None) -> None:
    for other in (ally, enemy):
        if other is not None and state.find("players", other).id == player:
            raise Refusal("own_ally")
    if ally is not None and ally == enemy:
        raise Refusal("ally_is_enemy")


@choice("introduce", among=_introduction, sensible=first, free=(Introduce,), asked="always", skipped=sensibly)
def introduce(draft: Draft, step: Step, action: Introduce) -> None:
    check_bonds(draft, who(step), action.ally, action.enemy)
    others, enemy = [each.id for each in _in_order(draft) if each.id != step.player], action.enemy
    if len(others) == 1:
        if action.ally is not None:
            raise Refusal("no_ally_for_two")
        enemy = others[0]
    stories = {"ally_story": clean_text(action.ally_story), "enemy_story": clean_text(action.enemy_story)}
    player = draft.edit(draft.players[who(step)], ally=action.ally, enemy=enemy, **stories)
    for hero, (name, story) in zip(leaders(draft, player.id), action.heroes, strict=False):
        draft.edit(hero, name=clean_name(name), story=clean_text(story))
    nobody = message("game.nobody")
    draft.log(
        "introduced",
        player=player.name,
        heroes=tuple(hero.name for hero in leaders(draft, player.id)),
        ally=draft.name(player.ally) or nobody,
        enemy=draft.name(player.enemy) or nobody,
    )
