"""What is true of every position that play or an edit can reach."""

from collections.abc import Iterator

from campaign_kit.rules.core.agenda import KINDS, deciders, open_steps, options
from campaign_kit.rules.core.players import standings
from campaign_kit.rules.core.state import State

_POINTERS = {
    "player": "players", "owner": "players", "ally": "players", "enemy": "players", "captor": "players",
    "other": "players", "hex": "hexes", "army": "armies", "hero": "heroes", "successor": "heroes",
    "unit": "units", "item": "items", "battle": "battles", "lasting": "lasting",
}  # fmt: skip
_LIVE = ("players", "hexes", "armies", "heroes", "units", "items", "lasting", "steps")


def broken_invariants(state: State) -> Iterator[str]:
    """Descriptions for a programmer: any of these is a bug in the rules."""
    for collection in _LIVE:
        for record in getattr(state, collection).values():
            yield from _dangling(state, record)
    for battle in state.battles.values():
        if not battle.settled:
            for record in (battle, *battle.sides):
                yield from _dangling(state, record)
            if battle.turn < state.turn:
                yield f"battle {battle.number} was left behind"
    for player in state.players.values():
        if state.empire(player.id) != tuple(name for name, h in state.hexes.items() if h.owner == player.id):
            yield f"the index of {player.name}'s empire is stale"
        if player.relics < 0:
            yield f"{player.name} owes relics"
    for army in state.armies.values():
        if army.member and not army.removed:
            yield f"{state.army_name(army.id)} is only a roster, and is in play"
        if army.hex and army.removed:
            yield f"{state.army_name(army.id)} is both on the map and removed"
    for hero in state.heroes.values():
        if hero.status == "recovering" and hero.back <= state.turn:
            yield f"{hero.name} is recovering until a turn that has come"
    if state.clock.over and state.standings[state.turn].scores != standings(state):
        yield "the final standings are stale"
    if not state.steps and not state.clock.over:
        yield "a dead end: nothing is open and the campaign is not over"
    for step in open_steps(state):
        if any(state.players[player].left for player in deciders(state, step)):
            yield f"{step.kind} waits for a player who has left"
        if step.kind not in KINDS or not options(state, step):
            yield f"a dead end: {step.kind} is open with no option"


def _dangling(state: State, record: object) -> Iterator[str]:
    for field, collection in _POINTERS.items():
        key = getattr(record, field, None)
        if key is not None and key not in getattr(state, collection):
            yield f"{record} points at a {field} that is gone"
