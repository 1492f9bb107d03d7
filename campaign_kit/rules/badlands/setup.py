"""Set-up: the roll-off, capitals, first buildings and armies, and who is whose ally."""

from typing import Literal

from ..core.actions import ChooseHex, Introduce
from ..core.agenda import automatic, choice, first, sensibly, who
from ..core.draft import Draft
from ..core.limits import clean_name, clean_text
from ..core.messages import Refusal, message
from ..core.players import check_bonds, leaders
from ..core.records import Army, Hero, Step
from ..core.setup import begin_roll_off, in_order
from ..core.state import State
from .names import hero_name

_LEADERS: tuple[Literal["general", "lieutenant"], ...] = ("general", "lieutenant", "lieutenant")


def begin(draft: Draft) -> None:
    begin_roll_off(draft)
    draft.then("found_empires")
    for player in in_order(draft):
        draft.aside("introduce", player=player.id)


def equip(draft: Draft, player: int) -> None:
    for number, rank in enumerate(_LEADERS, 1):
        army, hero = draft.new_id(), draft.new_id()
        draft.put(Hero(hero, player, hero_name(draft, player), rank, army))
        draft.put(Army(army, player, number, hero))


@automatic("found_empires")
def found_empires(draft: Draft, step: Step) -> None:
    players = in_order(draft)
    draft.log("order", players=tuple(player.name for player in players))
    for player in players:
        draft.then("place_capital", player=player.id)
    for player in players:
        resettle(draft, player.id, anew=True)
    draft.then("citadel_appears")


def _founding(state: State) -> bool:
    return any(step.kind == "found_empires" for step in state.steps.values())


def settle(draft: Draft, player: int) -> None:
    if not _founding(draft):
        draft.then("place_capital", player=player)
        resettle(draft, player, anew=True)
        draft.queue_next(None)


def resettle(draft: Draft, player: int, anew: bool) -> None:
    """Armies, and for a new empire first its mine and fortress."""
    due = {(step.kind, step.army) for step in draft.steps.values() if step.player == player}
    plots = [("place_mine", None), ("place_fortress", None)] if anew else []
    for kind, army in (*plots, *(("place_army", army.id) for army in draft.armies_of(player))):
        if (kind, army) not in due and not _founding(draft):
            draft.then(kind, player=player, army=army)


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


@choice(
    "introduce",
    among=_introduction,
    sensible=first,
    free=(Introduce,),
    form="introduce",
    asked="always",
    skipped=sensibly,
)
def introduce(draft: Draft, step: Step, action: Introduce) -> None:
    check_bonds(draft, who(step), action.ally, action.enemy)
    others, enemy = [each.id for each in in_order(draft) if each.id != step.player], action.enemy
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
