"""A battle that is being planned: what its form holds, and the edit that this means."""

from typing import Any

from msgspec import UNSET

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.edits.battles import AddBattle, ChangeBattle, RecordBattle
from campaign_kit.rules.core.edits.sides import Entrant
from campaign_kit.rules.core.members import members_of
from campaign_kit.rules.core.records import Battle
from campaign_kit.rules.core.state import State
from campaign_kit.ui.kit import FieldError, Typed

from ..effects import picked_effects

Fields = dict[str, Any]

# The side that each player is on.
SHAPES = {"duel": (1, 2), "three_way": (1, 2, 3), "two_on_one": (1, 1, 2), "teams": (1, 1, 2, 2)}
_GARRISON = "garrison"


def fields_of(state: State, battle: Battle) -> Fields:
    where = battle.hex and state.atlas.called(battle.hex)
    fields: Fields = {"hex": where, "points": battle.agreed, "storm": battle.storm}
    for place, side in enumerate(battle.sides):
        fields |= {
            f"player-{place}": side.player,
            f"team-{place}": side.team + 1,
            f"army-{place}": side.army or _GARRISON,
            f"points-{place}": side.agreed,
            f"bonus-{place}": side.bonus or None,
            f"stand_in-{place}": side.stand_in,
        }
    return fields | {"places": len(battle.sides), "uncapped": not battle.capped}


def edit_of(form: Typed, state: State) -> Edit:
    purpose = form.choice("purpose", ("extra", "finale", "recorded", "change"))
    places = [place for place in range(limits.PLAYERS) if f"player-{place}" in form]
    if len(places) < 2:
        raise FieldError("player-1" if places == [0] else "player-0", "plan.who_fights")
    entrants = tuple(_entrant(form, state, place, purpose == "recorded") for place in places)
    where, turn = form.optional_hex("hex", state), form.optional_number("turn", 1, limits.TURNS)
    if purpose == "recorded":
        result = form.choice("winner", (None, "draw", *(each.player for each in entrants)))
        winner = result if isinstance(result, int) else None
        scores = tuple(
            (each.player, form.number(f"score-{place}", 0, limits.POINTS))
            for each, place in zip(entrants, places, strict=True)
            if f"score-{place}" in form
        )
        return RecordBattle(
            entrants, winner, result == "draw", where, turn, form.text("date"), form.text("story"), scores
        )
    terms: Fields = {
        "entrants": entrants,
        "hex": where,
        "points": form.optional_number("points", 1, limits.POINTS),
        "capped": not form.flag("uncapped"),
        "storm": form.flag("storm"),
        "rewards": picked_effects(form, "victor"),
    }
    if purpose == "change":
        return ChangeBattle(form.number("battle"), **terms)
    return AddBattle(finale=purpose == "finale", turn=turn, **terms)


def _entrant(form: Typed, state: State, place: int, recorded: bool) -> Entrant:
    player = form.choice(f"player-{place}", state.players)
    # The list of armies is a moment behind the choice of player, so another's army counts as no choice.
    armies = {_GARRISON: None, **{str(army.id): army.id for army in state.armies_of(player)}}
    members = {str(each.id): each.id for each in members_of(state, player)}
    points = form.number if recorded else form.optional_number
    return Entrant(
        player,
        team=form.optional_number(f"team-{place}"),
        army=armies.get(form.text(f"army-{place}"), UNSET),
        points=points(f"points-{place}", 1, limits.POINTS),
        bonus=form.optional_number(f"bonus-{place}", 0, limits.POINTS) or 0,
        stand_in=form.text(f"stand_in-{place}"),
        member=members.get(form.text(f"member-{place}")),
    )
