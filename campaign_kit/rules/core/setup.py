"""What any game may begin with: a roll-off for the order, and capitals."""

from contextlib import suppress
from itertools import groupby
from math import inf, sqrt

from .actions import ChooseHex
from .agenda import choice, first, roll, steps_of, who
from .capitals import capital_spots
from .dice import Roll, Rolled
from .draft import Draft
from .messages import Message, Refusal, message
from .records import Hex, Player, Step
from .state import State


def begin_roll_off(draft: Draft) -> None:
    if len(players := tuple(player.id for player in in_order(draft))) > 1:
        draft.then("roll_off", player=players[0], players=players)


def join_roll_off(draft: Draft, player: int) -> None:
    """A newcomer takes part in the first round, if that is still going on."""
    rivals = {each.id for each in in_order(draft)} - {player}
    for step in steps_of(draft, roll_off):
        if set(step.players) == rivals:
            draft.edit(step, players=(*step.players, player))


def in_order(state: State) -> list[Player]:
    return sorted(
        (player for player in state.players.values() if not player.left), key=lambda each: each.order
    )


def _mend_roll_off(draft: Draft, step: Step) -> None:
    """It goes on without those who have left, and lapses once every capital is placed."""
    players = tuple(key for key in step.players if not draft.players[key].left)
    scores = tuple(score for key, score in zip(step.players, step.numbers, strict=False) if key in players)
    if len(players) < 2 or all(draft.capital(key) for key in draft.players if not draft.players[key].left):
        draft.drop(step)
    elif players != step.players:
        scores = scores[: len(players) - 1]
        draft.edit(step, player=players[len(scores)], players=players, numbers=scores)


@roll("roll_off", of=lambda state, step: Roll(), mend=_mend_roll_off)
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


def unsettled(state: State) -> set[int | None]:
    """The players who have yet to place a capital."""
    return {step.player for step in steps_of(state, place_capital)}


def capital_options(state: State, step: Step) -> list[ChooseHex]:
    if state.capital(who(step)):
        return []
    later = unsettled(state) - {step.player}
    to_come = sum(1 for player in later if player is not None and not state.capital(player))
    return _spots(state, to_come)


def _spots(state: State, to_come: int) -> list[ChooseHex]:
    for room_for in range(to_come, -1, -1):  # an edit may have left too little room for everybody
        with suppress(Refusal):
            return [ChooseHex(name) for name in spots_in(state, room_for)]
    return []


def spots_in(state: State, to_come: int) -> tuple[str, ...]:
    """Where a capital may go. On a drawn map with no room to part them, capitals may touch."""
    try:
        return capital_spots(state.atlas, state.hexes, to_come, state.close_capitals)
    except Refusal:
        if not state.is_drawn or not (free := _free(state)):
            raise
        return tuple(place.id for place in free)


def _free(state: State) -> list[Hex]:
    return [place for place in state.hexes.values() if place.owner is None and not place.impassable]


def check_room(state: State, players: int) -> None:
    """Refuses a map on which so many cannot begin."""
    if not state.is_drawn:
        spots_in(state, players - 1)
    elif (free := len(_free(state))) < players:
        raise Refusal("too_few_places", count=free, players=players)


def _no_room(draft: Draft, step: Step) -> None:
    if not draft.capital(who(step)):
        draft.warn("no_room_for_capital", player=draft.name(step.player))
        _go_without(draft, step)


def _go_without(draft: Draft, step: Step) -> None:
    draft.edit(draft.players[who(step)], homeless=not draft.capital(who(step)))


def _capital_rule(state: State) -> Message:
    around = state.rules.first_hexes - 1
    if around == 0:
        return message("parts.capital_alone")
    return message("rule.place_capital" if around == 6 or state.is_drawn else "parts.capital", count=around)


def _crowded(state: State, step: Step, wish: ChooseHex) -> Message | None:
    if wish.hex not in state.hexes or state.hexes[wish.hex].owner is not None:
        return None
    near = (each for each in state.around(wish.hex) if state.close_capitals <= (each.building == "capital"))
    owner = next((each.owner for each in near if each.owner is not None), None)
    return None if owner is None else message("wish.too_near", hex=wish.hex, player=state.name(owner))


@choice(
    "place_capital",
    among=capital_options,
    sensible=first,
    otherwise=_no_room,
    skipped=_go_without,
    rule=_capital_rule,
    skip_warning="now.skip_capital",
    ranked=True,
    denies=_crowded,
)
def place_capital(draft: Draft, step: Step, action: ChooseHex) -> None:
    found_capital(draft, who(step), action.hex)


def found_capital(draft: Draft, player: int, name: str) -> None:
    """The capital, and as many of its unowned neighbours as a new empire has."""
    land = _nearest(draft, name) if draft.is_drawn else draft.around(name)
    draft.edit(draft.hexes[name], owner=player, building="capital")
    draft.edit(draft.players[player], homeless=False)
    free = [place for place in land if place.owner is None and not place.impassable]
    for place in free[: draft.rules.first_hexes - 1]:
        draft.edit(place, owner=player)
    draft.log("capital", player=draft.name(player), hex=name)


def _nearest(state: State, capital: str) -> list[Hex]:
    """Drawn places have few neighbours or many, so a homeland is the nearest ones, up to a fair share."""
    passable = sum(not place.impassable for place in state.hexes.values())
    share = passable // max(1, len(in_order(state)))
    away = {place.id: state.atlas.distance(place.id, capital) for place in _free(state)}
    reached = (state.hexes[name] for name, steps in away.items() if 0 < steps < inf)
    joined = [capital]  # what he can reach without crossing a rival's land comes first
    for name in joined:
        joined += [each for each in state.atlas.neighbours(name) if each in away and each not in joined]
    nearest = sorted(reached, key=lambda place: (place.start, place.id not in joined, away[place.id]))
    return nearest[: max(0, share - 1)]


def roomiest(state: State, spots: list[ChooseHex]) -> ChooseHex:
    """The first that has its share of the map to grow into."""
    capitals = [place.id for place in state.hexes.values() if place.building == "capital"]
    apart = round(sqrt(len(state.hexes) / len(state.players)))

    def room(spot: ChooseHex) -> tuple[float, ...]:
        free = sum(place.owner is None and not place.impassable for place in state.around(spot.hex))
        nearest = min((state.atlas.distance(spot.hex, other) for other in capitals), default=apart)
        return (
            min(free, state.rules.first_hexes - 1),
            min(nearest, apart),
            min(free, 4),
            min(nearest, apart + 1),
            free,
        )

    return max(spots, key=room)


def set_out_afresh(draft: Draft, before: State, players: list[int]) -> list[int]:
    """Gives each a new homeland, with the buildings and armies that he had. Returns those who found room."""
    for at, player in enumerate(players):
        to_come = sum(not draft.capital(each) for each in players[at + 1 :])
        if not draft.capital(player) and (spots := _spots(draft, to_come)):  # unless the map gave him one
            found_capital(draft, player, roomiest(draft, spots).hex)
        if not (capital := draft.capital(player)):
            draft.warn("no_room_for_capital", player=draft.name(player))
            draft.edit(draft.players[player], homeless=True)
            continue
        built = (before.hexes[name].building for name in before.built(player, *before.buildings[1:]))
        for name, building in zip(draft.built(player, None), built, strict=False):
            draft.edit(draft.hexes[name], building=building)
        for army in before.in_field(player):
            draft.edit(army, hex=capital)
    return [each for each in players if draft.empire(each)]
