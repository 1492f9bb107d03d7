"""Set-up: the roll-off, capitals, first buildings and armies, and who is whose ally."""

from functools import partial

from ..core.actions import ChooseHex, Introduce
from ..core.agenda import automatic, choice, first, sensibly, steps_of, who
from ..core.draft import Draft
from ..core.limits import clean_name, clean_text
from ..core.messages import Refusal, message
from ..core.players import check_bonds, leaders
from ..core.records import Army, Hero, Step
from ..core.setup import begin_roll_off, in_order
from ..core.state import State
from .house_rules import rules_of
from .movement import place_army
from .names import hero_name


def begin(draft: Draft) -> None:
    begin_roll_off(draft)
    draft.then("found_empires")
    for player in in_order(draft):
        draft.aside("introduce", player=player.id)


def equip(draft: Draft, player: int) -> None:
    for number in range(1, rules_of(draft).armies + 1):
        army = draft.put(Army(draft.new_id(), player, number))
        if draft.has("heroes"):
            draft.edit(army, hero=new_leader(draft, army).id)


def new_leader(draft: Draft, army: Army) -> Hero:
    name = hero_name(draft, army.player)
    return draft.put(
        Hero(draft.new_id(), army.player, name, "general" if army.number == 1 else "lieutenant", army.id)
    )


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
    return bool(steps_of(state, found_empires))


def settle(draft: Draft, player: int) -> None:
    if not _founding(draft):
        draft.then("place_capital", player=player)
        resettle(draft, player, anew=True)
        draft.queue_next(None)


def resettle(draft: Draft, player: int, anew: bool) -> None:
    """Armies, and for a new empire first its mine and fortress."""
    if _founding(draft):
        return
    for kind, run in (("place_mine", place_mine), ("place_fortress", place_fortress)) if anew else ():
        if all(step.player != player for step in steps_of(draft, run)):
            draft.then(kind, player=player)
    due = {step.army for step in steps_of(draft, place_army)}
    for army in draft.armies_of(player):
        if army.id not in due:
            draft.then("place_army", player=player, army=army.id)


def _plots(building: str, state: State, step: Step) -> list[ChooseHex]:
    if state.built(who(step), building):
        return []
    return [ChooseHex(name) for name in state.built(who(step), None)]


@choice("place_mine", among=partial(_plots, "mine"), sensible=first, part="mines")
def place_mine(draft: Draft, step: Step, action: ChooseHex) -> None:
    _build(draft, step, action, "mine")


@choice("place_fortress", among=partial(_plots, "fortress"), sensible=first)
def place_fortress(draft: Draft, step: Step, action: ChooseHex) -> None:
    _build(draft, step, action, "fortress")


def _build(draft: Draft, step: Step, action: ChooseHex, building: str) -> None:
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
        **({} if draft.has("heroes") else {"without": ("heroes",)}),
        player=player.name,
        heroes=tuple(hero.name for hero in leaders(draft, player.id)),
        ally=draft.name(player.ally) or nobody,
        enemy=draft.name(player.enemy) or nobody,
    )
