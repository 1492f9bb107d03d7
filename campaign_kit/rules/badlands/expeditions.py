"""Expeditions: each army claims, builds, seizes or faces down another."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice

from ..core.actions import Action
from ..core.agenda import Odds, choice, least, roll, who
from ..core.dice import Roll, Rolled
from ..core.draft import Draft
from ..core.effects.land import change_owner
from ..core.ledger import Spoil
from ..core.messages import Refusal, Text, message
from ..core.odds import named_odds, outcomes
from ..core.records import Army, Battle, Building, Hex, Step
from ..core.spoils import noting
from ..core.state import State
from ..core.subjects import army_of
from ..core.vocabulary import Effect
from .actions import AcceptSuggestions, Build, Claim, Expedition, Seize, StandOff, Stay
from .house_rules import rules_of
from .seizing import is_safe, keep_chance, near

STAND_OFF = Roll(bands=(("own_removal", 1), ("own_retreat", 2), ("their_retreat", 4), ("their_removal", 6)))
TUNNEL = Roll(bands=(("tunnel_collapses", 1), ("tunnel_holds", 3), ("tunnel_finds_mine", 5)))
_EXPEDITION = Effect("gain_hex")  # the nearest thing that a result can earn


def begin(draft: Draft) -> None:
    for player in draft.smallest_first():
        armies = draft.in_field(player.id)
        tunneller = next((army.id for army in armies if army.tunnelled), None)
        draft.then(
            "tunnel_roll" if tunneller else "expedition",
            player=player.id,
            army=tunneller,
            armies=_ids(armies),
        )


def _ids(armies: list[Army]) -> tuple[int, ...]:
    return tuple(army.id for army in armies)


def _go_on(draft: Draft, step: Step) -> None:
    draft.then("expedition", player=step.player, armies=step.armies)


def _tunnel(state: State, step: Step) -> Roll | None:
    tunnel = TUNNEL if state.has("mines") else Roll(bands=TUNNEL.bands[:-1])
    return tunnel if army_of(state, step).hex else None


@roll("tunnel_roll", of=_tunnel, otherwise=_go_on, together=False)
def emerge(draft: Draft, step: Step, rolled: Rolled) -> None:
    draft.log(rolled.outcome, army=draft.army_name(army_of(draft, step).id))
    if rolled.outcome == "tunnel_collapses":
        draft.then("removal", army=step.army)
    _go_on(draft, step)
    if rolled.outcome == "tunnel_finds_mine":
        draft.then("gain_mine", player=step.player)


def _fought(state: State, army: Army) -> list[Battle]:
    if "fought" not in state.memo:
        played = (battle for battle in state.battles_of_turn() if battle.played)
        state.memo["fought"] = [(side.army, battle) for battle in played for side in battle.sides]
    return [battle for key, battle in state.memo["fought"] if key == army.id]


def _truce(state: State, one: int, other: int) -> bool:
    return (
        rules_of(state).ally_truce and state.players[one].ally == other and state.players[other].ally == one
    )


def choices_for(state: State, army: Army, tried: tuple[str, ...] = ()) -> list[Expedition]:
    """What an army may do where it stands. `tried` are the hexes its player has acted on this turn."""
    held = state.held_armies()
    if not army.hex or army.retreated or army.id in held:
        return []
    place, battles = state.hexes[army.hex], _fought(state, army)
    strangers = [other for other in state.armies_at(army.hex) if other.player != army.player]
    foes = [each for each in strangers if each.id not in held and not _truce(state, army.player, each.player)]
    met = {*army.faced, *(side.army for battle in battles for side in battle.sides)}
    if unmet := [other for other in foes if other.id not in met]:
        return [StandOff(army.id, other.id) for other in unmet]
    drew = any(battle.side(army.player).result == "draw" for battle in battles)
    if place.id in tried or (drew and any(other.id in met for other in strangers)):
        return []
    if place.owner == army.player:
        return [Build(army.id, building) for building in _buildable(state, place)]
    if len(foes) < len(strangers):  # under a truce, or until a postponed battle, nobody takes the hex
        return []
    if place.owner is None:
        return [] if place.impassable else [Claim(army.id)]
    if drew or any(other.player == place.owner for other in strangers):
        return []
    return [Seize(army.id)] if _can_fall(state, place, army.player) else []


def _buildable(state: State, place: Hex) -> list[Building]:
    if place.building == "capital" or (place.building and state.players[place.owner or 0].replaced):
        return []
    rule = rules_of(state).cities
    cities = rule == "built" or (rule == "from_fortress" and place.building == "fortress")
    kinds: list[Building] = ["fortress", "mine", "tower", "city"]
    kinds += state.own.buildable
    in_play = state.buildings
    return [
        kind for kind in kinds if kind in in_play and kind != place.building and (cities or kind != "city")
    ]


def _can_fall(state: State, place: Hex, attacker: int) -> bool:
    if is_safe(state, place):
        return False
    if rules_of(state).sieges and place.building in ("fortress", "city", "capital"):
        there = (
            battle
            for battle in state.battles_of_turn()
            if battle.hex == place.id and attacker in battle.players
        )
        return any(battle.side(attacker).result == "win" for battle in there)
    return True


def suggestions(state: State, step: Step) -> Iterator[Expedition]:
    """A sensible thing for each army to do. Nothing is replaced, and an ally's land is left alone."""
    tried = step.hexes
    for key in step.armies:
        army = state.armies[key]
        if (choices := choices_for(state, army, tried)) and (best := _best(state, army, choices)):
            yield best
            tried += () if isinstance(best, StandOff) else (army.post,)


def _best(state: State, army: Army, choices: list[Expedition]) -> Expedition | None:
    first, place = choices[0], state.hexes[army.post]
    if isinstance(first, Seize) and place.owner == state.players[army.player].ally:
        return None
    if not isinstance(first, Build):
        return first
    if place.building:
        return None
    exposed = any(other.owner not in (None, army.player) for other in state.around(place.id))
    wanted: list[tuple[Building, bool]] = [
        ("mine", not state.built(army.player, "mine")),
        ("city", exposed and not near(state, place, "city", "capital")),
        ("fortress", exposed and not near(state, place, "fortress")),
        ("tower", not state.built(army.player, "tower")),
        ("mine", True),
    ]
    builds = (Build(army.id, kind) for kind, is_wanted in wanted if is_wanted)
    return next((each for each in builds if each in choices), None)


def _expeditions(state: State, step: Step) -> list[Action]:
    """`step.word` remembers a press that covers all the armies, while their rolls are made one by one."""
    if step.word == "suggested":
        return list(islice(suggestions(state, step), 1))
    choices = [each for key in step.armies for each in choices_for(state, state.armies[key], step.hexes)]
    compulsory: list[Action] = [each for each in choices if isinstance(each, StandOff)]
    if step.word == "stay" or len(choices) == len(compulsory) < 2:
        return compulsory
    suggest = [AcceptSuggestions()] if any(suggestions(state, step)) else []
    return [*suggest, *choices, *([Stay()] if len(choices) > len(compulsory) else [])]


def _why_not(state: State, step: Step, action: Action) -> None:
    if isinstance(action, Expedition) and state.find("armies", action.army).id not in step.armies:
        raise Refusal("army_has_acted", army=state.army_name(action.army))
    if isinstance(action, Expedition) and action.army in state.held_armies():
        raise Refusal("army_is_held", army=state.army_name(action.army))


def _boldness(state: State, step: Step, option: Action) -> tuple[bool, bool]:
    """Nothing is done but the stand-offs, which are compulsory."""
    return not isinstance(option, Stay), not isinstance(option, StandOff)


def _odds(state: State, step: Step, action: Action) -> Odds:
    if isinstance(action, Seize):
        return named_odds({"hex_falls": 1 - keep_chance(state, state.armies[action.army].post, who(step))})
    return named_odds(outcomes(STAND_OFF)) if isinstance(action, StandOff) else []


@choice(
    "expedition", among=_expeditions, sensible=least(_boldness), check=_why_not, form="expedition", odds=_odds
)
def expedition(draft: Draft, step: Step, action: Action) -> None:
    if not isinstance(action, Expedition):
        word = "stay" if isinstance(action, Stay) else "suggested"
        draft.log(f"expeditions_{word}", player=draft.name(step.player))
        draft.then("expedition", player=step.player, armies=step.armies, hexes=step.hexes, word=word)
        return
    army, name = draft.armies[action.army], draft.name(step.player)
    place = draft.hexes[army.post]
    if isinstance(action, StandOff):
        own, other = map(draft.army_name, (army.id, action.against))
        draft.log("faces_down", army=own, other=other, hex=place.id)
        draft.then("stand_off", player=step.player, army=army.id, armies=(action.against,), hex=place.id)
    elif isinstance(action, Seize):
        draft.log(
            "tries_to_seize", army=draft.army_name(army.id), other=draft.name(place.owner), hex=place.id
        )
        with _after_battle(draft, army):
            draft.then("ransom", player=place.owner, other=step.player, hex=place.id)
    elif isinstance(action, Build):
        with _after_battle(draft, army):
            draft.edit(place, building=action.building)
        if place.building:
            draft.edit(draft.players[army.player], replaced=True)
        building = message(f"building.{action.building}")
        draft.log("rebuilt" if place.building else "built", player=name, building=building, hex=place.id)
    else:
        with _after_battle(draft, army):
            change_owner(draft, place.id, who(step))
        draft.log("claimed", player=name, hex=place.id)
    rest = tuple(key for key in step.armies if key != army.id)
    tried = step.hexes if isinstance(action, StandOff) else (*step.hexes, place.id)
    draft.then("expedition", player=step.player, armies=rest, hexes=tried, word=step.word)


def _after_battle(draft: Draft, army: Army) -> AbstractContextManager[None]:
    """What is done where its player has fought is noted, since a correction may take away his right to it."""
    for battle in reversed(draft.battles_of_turn()):
        if battle.played and battle.hex == army.hex and army.player in battle.players:
            result = battle.side(army.player).result
            spoil = Spoil(
                draft.new_id(), draft.turn, army.player, _EXPEDITION, Text(), battle.id, follows=result
            )
            return noting(draft, draft.put(spoil).id)
    return nullcontext()


def _stand_off(state: State, step: Step) -> Roll | None:
    together = army_of(state, step).hex == state.armies[step.armies[0]].hex == step.hex
    return STAND_OFF if together else None


@roll("stand_off", of=_stand_off, together=False)
def stand_off(draft: Draft, step: Step, rolled: Rolled) -> None:
    own, theirs = army_of(draft, step), draft.armies[step.armies[0]]
    draft.edit(own, faced=(*own.faced, theirs.id))
    draft.edit(theirs, faced=(*theirs.faced, own.id))
    whose, fate = rolled.outcome.split("_")
    beaten, victor = (own, theirs) if whose == "own" else (theirs, own)
    names = {"army": draft.army_name(victor.id), "other": draft.army_name(beaten.id)}
    draft.log(f"stand_off_{fate}", hex=own.post, **names)
    draft.then(fate, player=beaten.player, army=beaten.id)
