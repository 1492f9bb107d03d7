"""Challenges: who must or may fight whom, where, and with which army."""

from ..core.actions import Action, ChooseArmy, Pass, battle_label
from ..core.agenda import automatic, choice, least, options, sensibly, who
from ..core.caution import goodwill
from ..core.draft import Draft
from ..core.effects.treasure import hand_out_points
from ..core.fighting import attach_effects, declare, edit_side
from ..core.messages import Message, Refusal, message
from ..core.records import Army, Battle, Side, Step
from ..core.state import State
from ..core.subjects import battle_of, out_of_battle
from .actions import Challenge
from .house_rules import rules_of

Quarrel = tuple[int, str]  # an opponent and a hex


def begin(draft: Draft) -> None:
    for player in draft.smallest_first():
        draft.then("challenge", player=player.id)
    draft.then("close_challenges")


def _declared(state: State) -> list[Battle]:
    if "declared" not in state.memo:
        battles = (battle for battle in state.battles_of_turn() if battle.kind in ("challenge", "extra"))
        state.memo["declared"] = [b for b in battles if b.status != "not_played" and not b.postponed]
    return state.memo["declared"]


def available(state: State, player: int) -> list[int]:
    """The opponents whom a player could still challenge."""
    battles = _declared(state)
    out = {other for battle in battles if player in battle.players for other in battle.players}
    if rules_of(state).one_battle_each and out:
        return []
    if not state.traits(player, "challenge_anyone"):
        if rules_of(state).one_battle_each:
            out.update(other for battle in battles for other in battle.players)
        elif not rules_of(state).repeat_challenges:
            out.update(other for battle in battles for other in battle.players[1:])
    return [other for other in state.opponents(player) if other not in out]


def why_unavailable(state: State, player: int, other: int) -> str:
    """The refusal for one who is not `available`."""
    if other == player:
        return "challenge_self"
    if not state.plays(other):
        return "opponent_is_out"
    return "one_battle_each" if rules_of(state).one_battle_each else "not_available"


def compulsory(state: State, player: int) -> list[Quarrel]:
    """The quarrels of the highest priority that has an available opponent."""
    foes = [other for other in available(state, player) if other != state.players[player].ally]
    own = {army.post for army in state.free_in_field(player)}
    theirs = [(other, army.post) for other in foes for army in state.free_in_field(other)]
    owners = [(state.hexes[name].owner, name) for name in own]
    priorities = (
        [(other, name) for other, name in theirs if name in own],
        [(other, name) for other, name in theirs if state.hexes[name].owner == player],
        [(owner, name) for owner, name in owners if owner is not None and owner in foes],
    )
    for quarrels in priorities:
        if unsettled := {quarrel for quarrel in quarrels if not _has_battle(state, player, quarrel)}:
            return sorted(unsettled, key=lambda quarrel: (quarrel[0], state.atlas.rank(quarrel[1])))
    return []


def _has_battle(state: State, player: int, quarrel: Quarrel) -> bool:
    other, name = quarrel
    return any(b.hex == name and {player, other} <= {*b.players, b.for_ally} for b in _declared(state))


def unengaged(state: State, player: int) -> list[Army]:
    """The player's armies that no battle has claimed, by name or as the only one on its hex."""
    claimed = set()
    for battle in _declared(state):
        if player in battle.players:
            there = _on_the_spot(state, battle, player)
            claimed.add(battle.side(player).army or (there[0].id if len(there) == 1 else None))
    return [army for army in state.free_in_field(player) if army.id not in claimed]


def _dictated(state: State, player: int, free: list[int]) -> list[int]:
    orders = (each for each in state.lasting.values() if each.effect.name == "dictate_challenge")
    return [
        each.other
        for each in orders
        if each.player == player and each.turn == state.turn and each.other in free
    ]


def _challenges(state: State, step: Step) -> list[Action]:
    player = who(step)
    free = available(state, player) if state.plays(player) else []
    if not free:
        return []
    armies = unengaged(state, player)
    bound = compulsory(state, player)
    if dictated := _dictated(state, player, free):
        where = armies[0].post if armies else state.empire(player)[0]
        bound = [quarrel for quarrel in bound if quarrel[0] in dictated] or [(dictated[0], where)]
    forced: list[Action] = [Challenge(other, name) for other, name in bound]
    if forced and (dictated or not state.traits(player, "challenge_anyone")):
        return forced
    ally = state.players[player].ally
    quarrels = compulsory(state, ally) if ally is not None and state.plays(ally) else []
    return [
        *forced,
        *(
            Challenge(other, name, army.id, True)
            for other, name in quarrels
            if other in free
            for army in armies
        ),
        *(Challenge(other, army.post, army.id) for other in free for army in armies),
        Pass(),
    ]


def is_open(option: Action) -> bool:
    """An open challenge may be fought on any hex."""
    return isinstance(option, Challenge) and option.army is not None and not option.for_ally


def sent(state: State, player: int, action: Challenge) -> list[int]:
    """The army that would fight, or those to pick from: one that stands on the hex goes before any other."""
    there = [army.id for army in state.free_in_field(player) if army.hex == action.hex]
    return there if action.army is None or (there and action.army not in there) else [action.army]


def _check(state: State, step: Step, action: Challenge) -> None:
    offered = options(state, step)
    opponent, place = state.find("players", action.opponent), state.find("hexes", action.hex)
    if opponent.id not in available(state, who(step)):
        raise Refusal(why_unavailable(state, who(step), opponent.id), other=opponent.name)
    if Pass() not in offered:
        raise Refusal("bound_to_challenge", options=tuple(each.label(state, step) for each in offered))
    if action.for_ally:
        raise Refusal("not_allys_quarrel")
    if action.army not in [army.id for army in unengaged(state, who(step))]:
        raise Refusal("no_free_army")
    if place.impassable:
        raise Refusal("impassable", hex=place.id)


def _rashness(state: State, step: Step, option: Challenge | Pass) -> tuple[bool, int]:
    return (False, 0) if isinstance(option, Pass) else (True, goodwill(state, who(step), option.opponent))


@choice(
    "challenge",
    among=_challenges,
    sensible=least(_rashness),
    free=(Challenge,),
    check=_check,
    form="challenge",
)
def challenge(draft: Draft, step: Step, action: Challenge | Pass) -> None:
    player = draft.players[who(step)]
    if isinstance(action, Pass):
        draft.log("passed", player=player.name)
        return
    bound = _why_bound(draft, player.id, action)
    army = action.army if action.army in sent(draft, player.id, action) else None
    sides = (Side(player.id, 0, army), Side(action.opponent, 1))
    declare(draft, sides, hex=action.hex, for_ally=player.ally if action.for_ally else None)
    draft.log("challenged", player=player.name, other=draft.name(action.opponent), hex=action.hex)
    if bound:
        draft.log("had_to_challenge", why=bound)


def _why_bound(state: State, player: int, action: Challenge) -> Message | None:
    """A lone compulsory challenge is made unasked, so the log must explain it."""
    if action.army is not None:
        return None
    names = {"player": state.name(player), "other": state.name(action.opponent)}
    if _dictated(state, player, [action.opponent]):
        return message("bound.dictated", **names)
    if state.traits(player, "challenge_anyone"):
        return None
    there = {army.player for army in state.armies_at(action.hex) if army.id not in state.held_armies()}
    if {player, action.opponent} <= there:
        return message("bound.shared_hex", **names)
    return message("bound.invading" if player in there else "bound.invaded", **names)


@automatic("close_challenges")
def close(draft: Draft, step: Step) -> None:
    """Sides with an army on the hex pick first, so that nobody else takes it."""
    unfought = (each for each in _declared(draft) if each.kind == "challenge" and not each.settled)
    unarmed = [(battle, side) for battle in unfought for side in battle.sides if side.army is None]
    for battle, side in sorted(unarmed, key=lambda each: not _on_the_spot(draft, each[0], each[1].player)):
        draft.then("pick_army", player=side.player, battle=battle.id)
    draft.then("muster")


def _on_the_spot(state: State, battle: Battle, player: int) -> list[Army]:
    return [army for army in state.free_in_field(player) if army.hex == battle.hex]


def _armies_to_pick(state: State, step: Step) -> list[ChooseArmy]:
    battle = battle_of(state, step)
    if battle.side(who(step)).army is not None:
        return []
    busy = {side.army for other in _declared(state) for side in other.sides}
    idle = [army for army in state.free_in_field(who(step)) if army.id not in busy]
    return [ChooseArmy(army.id) for army in _on_the_spot(state, battle, who(step)) or idle]


def from_the_field(state: State, step: Step, option: ChooseArmy) -> float:
    post = state.armies[option.army].post
    return state.atlas.distance(post, battle_of(state, step).hex or post)


@choice(
    "pick_army",
    among=_armies_to_pick,
    sensible=least(from_the_field),
    skipped=sensibly,
    orphaned=out_of_battle,
)
def pick_army(draft: Draft, step: Step, action: ChooseArmy) -> None:
    battle = edit_side(draft, battle_of(draft, step).id, who(step), army=action.army)
    draft.log("army_picked", army=draft.army_name(action.army), battle=battle_label(draft, battle.id))


@automatic("muster")
def muster(draft: Draft, step: Step) -> None:
    """Armies and heroes are fixed from here on. With no mines, so are the lumps of points."""
    for battle in _declared(draft):
        if battle.settled:
            continue
        for side in battle.sides:
            battle = edit_side(draft, battle.id, side.player, heroes=draft.heroes_in(side.army))
        attach_effects(draft, battle)
        armies = tuple(
            message("log.garrison_of", player=draft.name(side.player))
            if side.army is None
            else draft.army_name(side.army)
            for side in battle.sides
        )
        draft.log("mustered", battle=battle_label(draft, battle.id), armies=armies)
    if not draft.has("mines"):
        hand_out_points(draft)
