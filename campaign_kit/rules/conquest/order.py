"""Who acts first: the smallest empire, as it stood when the round began."""

from itertools import groupby
from random import Random
from typing import Any

from ..core.agenda import automatic, roll
from ..core.dice import D6, Roll, Rolled
from ..core.draft import Draft
from ..core.messages import Text
from ..core.records import Lasting, Step
from ..core.setup import in_order
from ..core.state import State
from ..core.tables import Note
from ..core.vocabulary import Effect
from .house_rules import rules_of

_LEADER = Note(Text("The largest empire", "Крупнейшая империя"))


def lots(state: State, purpose: object) -> Random:
    """For what is drawn without dice. The same campaign draws the same lots for the same purpose."""
    land = "".join(place.terrain[0] for place in state.hexes.values())
    return Random(f"{state.about.seed} {land} {purpose}")


def acting_order(state: State) -> list[int]:
    return [player.id for player in in_order(state) if state.plays(player.id)]


def ask_everyone(draft: Draft, kind: str, /, **fields: Any) -> None:
    add = draft.then if rules_of(draft).in_order else draft.aside
    for player in acting_order(draft):
        add(kind, player=player, **fields)


def put_in_order(draft: Draft, players: list[int]) -> None:
    """They share out the places that they hold between them."""
    for player, place in zip(players, sorted(draft.players[key].order for key in players), strict=True):
        if draft.players[player].order != place:
            draft.edit(draft.players[player], order=place)


def _might(state: State, player: int) -> tuple[int, ...]:
    cities, fortresses = state.built(player, "city", "capital"), state.built(player, "fortress")
    return state.size(player), len(cities), len(fortresses)


def begin_round(draft: Draft) -> None:
    rules, players = rules_of(draft), list(draft.players)
    draft.log("round_begins", turn=draft.turn)
    merits = {player: _might(draft, player) for player in players}
    lots(draft, f"order {draft.turn}").shuffle(players)
    put_in_order(draft, sorted(players, key=merits.__getitem__))
    equals = [tuple(group) for _, group in groupby(acting_order(draft), key=merits.__getitem__)]
    favour_leader(draft)
    if rules.in_order and (rules.picks or rules.purchases or rules.pairing == "challenge"):
        for tied in equals if rules.order_ties == "dice" else ():
            if len(tied) > 1:
                draft.then("tell_tie", players=tied)
        draft.then("tell_order")


def favour_leader(draft: Draft) -> None:
    merits = {player: _might(draft, player) for player in acting_order(draft)}
    largest = [player for player in merits if merits[player] == max(merits.values())]
    effect = Effect("points_each_battle", bonus := rules_of(draft).leader_bonus)
    given = [each for each in draft.lasting.values() if each.source == _LEADER]
    if [(each.player, each.turn, each.effect) for each in given] == [
        (key, draft.turn, effect) for key in largest
    ]:
        return
    for lasting in given:
        draft.drop(lasting)  # the round has begun again, or its sizes were wrong
        if largest != [lasting.player]:
            draft.log("effect_removed", who=draft.name(lasting.player), name=_LEADER.name)
    if bonus and len(largest) == 1:
        draft.put(Lasting(draft.new_id(), effect, _LEADER, "turn", draft.turn, largest[0]))
        draft.log("has_most", player=draft.name(largest[0]), count=bonus)


@roll("size_tie", of=lambda state, step: Roll((D6,) * len(step.players)), odds=lambda *_: [])
def size_tie(draft: Draft, step: Step, rolled: Rolled) -> None:
    thrown = dict(zip(step.players, rolled.totals, strict=True))
    lowest_first = sorted(thrown, key=thrown.__getitem__)
    put_in_order(draft, lowest_first)
    for _, group in groupby(lowest_first, key=thrown.get):
        if len(tied := tuple(group)) > 1:
            draft.then("tell_tie", players=tied)


@automatic("tell_order")
def tell_order(draft: Draft, step: Step) -> None:
    draft.log("round_order", players=tuple(map(draft.name, acting_order(draft))))


@automatic("tell_tie")
def tell_tie(draft: Draft, step: Step) -> None:
    draft.log("level", players=tuple(map(draft.name, step.players)))
    draft.then("size_tie", players=step.players)
