"""After an edit, nothing is left pointing at something that is gone."""

from msgspec import structs

from .actions import battle_label
from .agenda import KINDS, lapsed
from .draft import Draft
from .fighting import call_off, open_battle
from .records import Battle, Lasting, Step

_POINTERS = {"army": "armies", "hero": "heroes", "battle": "battles", "hex": "hexes"}


def repair(draft: Draft) -> None:
    if draft.clock.citadel and draft.clock.citadel not in draft.hexes:
        draft.amend("clock", citadel=None)
    for army in list(draft.armies.values()):
        if army.hex and (army.hex not in draft.hexes or draft.players[army.player].left):
            draft.edit(army, hex=None)
    for battle in list(draft.battles.values()):
        if not battle.settled:
            _repair_battle(draft, battle)
    for lasting in list(draft.lasting.values()):
        _repair_lasting(draft, lasting)
    for step in list(draft.to_come.values()):
        if mend := KINDS[step.kind].mend:
            mend(draft, step)
        elif _orphaned(draft, step):
            draft.drop(step)
    _reopen_battles(draft)


def _repair_battle(draft: Draft, battle: Battle) -> None:
    sides = tuple(
        structs.replace(side, army=None, heroes=())
        if side.army is not None and draft.armies[side.army].disbanded
        else side
        for side in battle.sides
        if not draft.players[side.player].left
    )
    if battle.usual and (points := draft.usual_size(battle.turn)) and points != battle.agreed:
        battle = draft.edit(battle, agreed=points)
    where = battle.hex if battle.hex in draft.hexes else None
    if len({side.team for side in sides}) < 2:
        call_off(draft, battle)
    elif (sides, where) != (battle.sides, battle.hex):
        draft.edit(battle, sides=sides, hex=where)
        if gone := tuple(draft.name(player) for player in battle.players if draft.players[player].left):
            draft.warn("fights_on_without", players=gone, battle=battle_label(draft, battle.id))


def _repair_lasting(draft: Draft, lasting: Lasting) -> None:
    battle = draft.battles.get(lasting.battle) if lasting.battle else None
    if lasting.battle and (not battle or battle.settled or lasting.player not in battle.players):
        lasting = draft.edit(lasting, battle=None)
    if _points_nowhere(draft, lasting) or (lasting.unit is not None and lasting.unit not in draft.units):
        draft.drop(lasting)


def _points_nowhere(draft: Draft, record: Step | Lasting) -> bool:
    keys = ((getattr(record, field), getattr(draft, collection)) for field, collection in _POINTERS.items())
    return any(key is not None and key not in records for key, records in keys)


def _orphaned(draft: Draft, step: Step) -> bool:
    if _points_nowhere(draft, step) or lapsed(draft, step):
        return True
    if (step.item and step.item not in draft.items) or (step.lasting and step.lasting not in draft.lasting):
        return True
    if step.battle is not None and draft.battles[step.battle].status == "not_played":
        return True
    own = KINDS[step.kind].orphaned
    return bool(own and own(draft, step))


def _reopen_battles(draft: Draft) -> None:
    """A battle that should be under way gets its decision back, if that was dropped with a player."""
    waiting = {step.battle for step in draft.steps.values()}
    for battle in draft.battles_of_turn():
        due = not draft.before(draft.system.phase_of(battle))
        if due and not battle.settled and battle.id not in waiting:
            open_battle(draft, battle)
