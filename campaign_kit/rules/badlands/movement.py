"""Movement: armies are placed, events add or take some, and each player moves."""

from fractions import Fraction
from typing import Any

from msgspec import structs

from ..core.actions import Action, ChooseArmy, ChooseHex
from ..core.agenda import Odds, automatic, choice, least, roll, who
from ..core.caution import from_home, goodwill
from ..core.dice import D3, D6, HIGHER_D3, LOWER_D3, Die, Modifier, Roll, Rolled
from ..core.draft import Draft
from ..core.messages import Message, Refusal, message
from ..core.odds import chances
from ..core.records import Army, Lasting, Step
from ..core.state import State
from ..core.subjects import army_of, effect_of, source_of
from .actions import Move, Stay
from .effects.lasting import ARMY_EVENTS
from .house_rules import rules_of


def _fixed(hexes: int) -> Die:
    return Die(str(hexes), 0, lambda faces: hexes)


# For each `move` of the house rules: a slow march, the usual one, and a swift one.
_PACES = {
    "d3": (LOWER_D3, D3, HIGHER_D3),
    "d6": (Die("D6↓", 2, min), D6, Die("D6↑", 2, max)),
    **{str(hexes): (_fixed(max(hexes - 1, 1)), _fixed(hexes), _fixed(hexes + 1)) for hexes in (1, 2, 3)},
}


def begin(draft: Draft) -> None:
    players = draft.smallest_first()
    for player in players:
        for army in draft.armies_of(player.id):
            if not army.hex and not army.removed:
                draft.then("place_army", player=player.id, army=army.id)
    for lasting in list(draft.lasting.values()):
        if lasting.effect.name in ARMY_EVENTS and lasting.turn == draft.turn and lasting.army is None:
            draft.drop(lasting)
            draft.then(
                f"now_{lasting.effect.name}",
                player=lasting.player,
                effect=lasting.effect,
                source=lasting.source,
            )
    for player in players:
        draft.then("move_roll", player=player.id)


def _home_hexes(state: State, step: Step) -> list[ChooseHex]:
    army = army_of(state, step)
    if army.hex or army.removed:
        return []
    return [ChooseHex(name) for name in state.empire(army.player) if state.passable(name)]


@choice("place_army", among=_home_hexes, sensible=least(from_home))
def place_army(draft: Draft, step: Step, action: ChooseHex) -> None:
    army = draft.edit(army_of(draft, step), hex=action.hex)
    draft.log("placed", army=draft.army_name(army.id), hex=action.hex)


# Events


def _all_armies(state: State, player: int) -> list[Army]:
    return [army for army in state.armies.values() if army.player == player and army.member is None]


def reserves(state: State, player: int) -> list[Army]:
    """His disbanded armies, in the order in which they are raised again."""
    return [army for army in _all_armies(state, player) if army.disbanded]


def add_reserve(draft: Draft, player: int) -> Army:
    number = len(_all_armies(draft, player)) + 1
    return draft.put(Army(draft.new_id(), player, number, removed=True, extra=True))


def raise_army(draft: Draft, player: int, extra: bool) -> Army:
    """A disbanded army's record is used again, so that its number and roster come back."""
    army = next(iter(reserves(draft, player)), None) or add_reserve(draft, player)
    return draft.edit(army, removed=False, extra=extra)


@automatic("now_extra_army")
def extra_army(draft: Draft, step: Step) -> None:
    army = raise_army(draft, who(step), extra=True)
    draft.then("place_army", player=army.player, army=army.id, source=step.source)


def _own_armies(state: State, step: Step) -> list[ChooseArmy]:
    return [ChooseArmy(army.id) for army in state.free_in_field(who(step))]


def _army_worth(state: State, step: Step, option: ChooseArmy) -> tuple[int, int]:
    return len(state.heroes_in(option.army)), -state.armies[option.army].number


@choice("now_remove_army", among=_own_armies, sensible=least(_army_worth))
def remove_army(draft: Draft, step: Step, action: ChooseArmy) -> None:
    draft.log("army_given_up", player=draft.name(step.player), army=draft.army_name(action.army))
    draft.then("removal", army=action.army)


def _marked(state: State, effect: str) -> dict[int | None, Lasting]:
    marks = (each for each in state.lasting.values() if each.effect.name == effect)
    return {each.army: each for each in marks if each.turn == state.turn}


def misled(state: State) -> dict[int | None, Lasting]:
    """By army, those that a rival moves this turn."""
    return _marked(state, "control_army")


def _armies_to_mark(state: State, step: Step) -> list[ChooseArmy]:
    effect = effect_of(step).name
    players = [who(step)] if effect == "forced_march" else state.opponents(who(step))
    taken = _marked(state, effect)
    return [
        ChooseArmy(army.id)
        for player in players
        for army in state.free_in_field(player)
        if army.id not in taken
    ]


def _owner_goodwill(state: State, step: Step, option: ChooseArmy) -> int:
    return goodwill(state, who(step), state.armies[option.army].player)


@choice("now_forced_march", "now_control_army", among=_armies_to_mark, sensible=least(_owner_goodwill))
def mark_army(draft: Draft, step: Step, action: ChooseArmy) -> None:
    effect = effect_of(step)
    draft.put(
        Lasting(draft.new_id(), effect, source_of(step), "turn", draft.turn, step.player, army=action.army)
    )
    draft.log(effect.name, player=draft.name(step.player), army=draft.army_name(action.army))


# Moves


def march(state: State, player: int) -> Roll | None:
    """One die for each of the player's armies on the map."""
    slow, swift = bool(state.traits(player, "slow_march")), bool(state.traits(player, "swift_march"))
    die = _PACES[rules_of(state).move][1 - slow + swift]
    forced = _marked(state, "forced_march")
    dice = tuple(die.twice() if army.id in forced else die for army in state.in_field(player))
    modifiers = tuple(Modifier(source.name, effect.amount) for effect, source in state.traits(player, "move"))
    return Roll(dice, modifiers) if dice else None


def distances(state: State, army: int) -> dict[int, Fraction]:
    """How far an army on the map will be able to move."""
    if army in state.held_armies():
        return {0: Fraction(1)}
    player = state.armies[army].player
    roll = march(state, player)
    assert roll
    die = roll.dice[[each.id for each in state.in_field(player)].index(army)]
    return dict(
        sorted(chances(structs.replace(roll, dice=(die,)), lambda rolled: max(rolled.total, 0)).items())
    )


def reach_chances(state: State, army: int) -> dict[str, Fraction]:
    """For each hex that an army might walk to this turn, the chance that its roll is enough."""
    found: dict[str, Fraction] = {}
    if not (start := state.armies[army].hex):
        return found
    for steps, chance in distances(state, army).items():
        for name in state.within(start, steps):
            found[name] = found.get(name, Fraction(0)) + chance
    return found


def _march_odds(state: State, step: Step, _: Action) -> Odds:
    """Armies with the same die are listed once."""
    groups: dict[tuple[tuple[int, Fraction], ...], list[str]] = {}
    for army in state.in_field(who(step)):
        groups.setdefault(tuple(distances(state, army.id).items()), []).append(state.army_name(army.id))
    key = "outcome.moves" if len(groups) == 1 else "outcome.army_moves"
    return [
        (message(key, count=steps, armies=tuple(names)), chance)
        for odds, names in groups.items()
        for steps, chance in odds
    ]


def _thrown(state: State, step: Step) -> Roll | None:
    roll = march(state, who(step))
    return roll if roll and roll.count else None


def _march_unthrown(draft: Draft, step: Step) -> None:
    if (roll := march(draft, who(step))) and not roll.count:
        roll_moves(draft, step, roll.read(()))


def _march_rule(state: State) -> Message:
    return message("parts.move_d6" if rules_of(state).move == "d6" else "rule.move_roll")


@roll("move_roll", of=_thrown, otherwise=_march_unthrown, odds=_march_odds, rule=_march_rule, together=False)
def roll_moves(draft: Draft, step: Step, rolled: Rolled) -> None:
    armies = draft.in_field(who(step))
    warn_of_empty_home(draft, who(step))
    reach = {army.id: max(total, 0) for army, total in zip(armies, rolled.totals, strict=True)}
    for held in [army for army in reach if army in draft.held_armies()]:
        reach[held] = 0
        draft.log("army_held", army=draft.army_name(held))
    draft.log(
        "may_move",
        armies=tuple(message("log.reach", army=draft.army_name(a), count=n) for a, n in reach.items()),
    )
    for army, control in misled(draft).items():
        if army in reach and draft.plays(control.player):
            moves = {"armies": (army,), "numbers": (reach.pop(army),)}
            draft.then("misdirect", player=control.player, army=army, source=control.source, **moves)
    draft.then("move_armies", player=step.player, armies=tuple(reach), numbers=tuple(reach.values()))


def warn_of_empty_home(draft: Draft, player: int) -> None:
    if draft.has("home_guard") and not any(map(draft.at_home, draft.in_field(player))):
        draft.warn("nobody_home", player=draft.name(player))


def _must_stay_home(state: State, army: Army) -> bool:
    if not state.has("home_guard"):
        return False
    return state.at_home(army) and sum(map(state.at_home, state.in_field(army.player))) == 1


def _may_tunnel(state: State, step: Step) -> bool:
    if step.army is not None or not state.traits(who(step), "tunnel"):  # another's army, under his control
        return False
    return not any(army.tunnelled for army in state.armies_of(who(step)))


def _moves(state: State, step: Step) -> list[Action]:
    moves: list[Action] = []
    tunnel, places = _may_tunnel(state, step), state.hexes
    for key, reach in zip(step.armies, step.numbers, strict=True):
        army = state.armies[key]
        if not army.hex or key in state.held_armies():
            continue
        bound = _must_stay_home(state, army)
        moves += [
            Move(key, to)
            for to in state.within(army.hex, reach)
            if not bound or places[to].owner == army.player
        ]
        if tunnel:
            anywhere = state.empire(army.player) if bound else places
            moves += [Move(key, to, True) for to in anywhere if to != army.hex and not places[to].impassable]
    return [*moves, Stay()] if moves else []


def _why_not(state: State, step: Step, move: Move) -> None:
    army, place = state.find("armies", move.army), state.find("hexes", move.to)
    name = state.army_name(army.id)
    if army.id not in step.armies or not army.hex:
        raise Refusal("army_cannot_move", army=name)
    if army.id in state.held_armies():
        raise Refusal("army_is_held", army=name)
    if place.impassable:
        raise Refusal("impassable", hex=place.id)
    if place.id == army.hex:
        raise Refusal("already_there", army=name, hex=place.id)
    if move.tunnel and not _may_tunnel(state, step):
        raise Refusal("cannot_tunnel")
    reach = step.numbers[step.armies.index(army.id)]
    if not move.tunnel and place.id not in state.within(army.hex, reach):
        raise Refusal("too_far", army=name, hex=place.id, count=reach)
    raise Refusal("last_army_at_home", army=name)


def _goal(option: Action) -> Action:
    """Of a rival's army: which it will be, and what it will roll, is not known ahead."""
    return ChooseHex(option.to) if isinstance(option, Move) else option


def _too_far(state: State, step: Step, wish: Action) -> Message | None:
    try:
        if isinstance(wish, ChooseHex) and step.armies:
            _why_not(state, step, Move(step.armies[0], wish.hex))
    except Refusal as refusal:
        return refusal.message
    return None


_MOVE: dict[str, Any] = {
    "among": _moves,
    "sensible": lambda state, step: Stay(),
    "check": _why_not,
    "form": "move",
    "otherwise": lambda draft, step: None,
}


@choice("move_armies", **_MOVE)
@choice("misdirect", ranked=True, wish=_goal, denies=_too_far, **_MOVE)
def move(draft: Draft, step: Step, action: Move | Stay) -> None:
    if isinstance(action, Stay):
        draft.log("stayed", armies=tuple(draft.army_name(key) for key in step.armies))
        return
    army = draft.armies[action.army]
    draft.edit(army, hex=action.to, tunnelled=action.tunnel)
    draft.log(
        "tunnelled" if action.tunnel else "moved",
        army=draft.army_name(army.id),
        start=army.post,
        hex=action.to,
    )
    rest = {key: reach for key, reach in zip(step.armies, step.numbers, strict=True) if key != army.id}
    if rest:
        draft.then(step.kind, player=step.player, armies=tuple(rest), numbers=tuple(rest.values()))
