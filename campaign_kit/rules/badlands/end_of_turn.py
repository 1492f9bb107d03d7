"""The end of a turn, of a season, and of the campaign."""

from ..core.battles import open_finales
from ..core.draft import Draft
from ..core.fighting import declare, edit_side, side_of
from ..core.players import first_army, set_free, standings
from ..core.records import Player
from ..core.state import State
from .house_rules import rules_of


def begin(draft: Draft) -> None:
    finales = [battle for battle in draft.battles_of_turn() if battle.kind == "finale"]
    wanted = rules_of(draft).finales or rules_of(draft).victory == "finale"
    players = [player.id for player in reversed(draft.smallest_first())]
    if draft.rules.season_end(draft.turn) == draft.turn and wanted and not finales and len(players) > 1:
        sides = tuple(
            side_of(draft, each, team, first_army(draft, each)) for team, each in enumerate(players)
        )
        declare(draft, sides, kind="finale")
    open_finales(draft)


def pass_time(draft: Draft, turn: int, phase: str) -> None:
    rules, order = rules_of(draft), draft.system.order
    too_late_to_place = order(phase) > order("movement")
    for battle in draft.battles_of_turn() if turn != draft.turn or order(phase) > order("aftermath") else ():
        for side in battle.sides:
            if side.rout:
                edit_side(draft, battle.id, side.player, rout=None)
    if rules.season_of(turn) > rules.season_of(draft.turn):
        _end_season(draft, afresh=rules.season_of(turn) > rules.season_of(turn - 1) and not too_late_to_place)
    elif turn > draft.turn and not rules.seasonal:
        _end_season(draft, afresh=False)
    for army in list(draft.armies.values()) if turn != draft.turn else ():
        if army.retreated or army.tunnelled or army.faced:
            draft.edit(army, retreated=False, tunnelled=False, faced=())
        if (
            army.hex
            and rules.armies_reset == "turn"
            and turn > draft.turn
            and army.id not in draft.held_armies()
        ):
            draft.edit(army, hex=None)
    for hero in list(draft.heroes.values()):
        if hero.status == "recovering" and hero.back <= turn:
            draft.edit(hero, status="active", back=0)
            if draft.has("heroes"):
                draft.log("recovered", hero=hero.name)
    waiting = [a.id for a in draft.armies.values() if draft.plays(a.player) and not a.hex and not a.removed]
    if waiting and too_late_to_place:
        draft.warn("armies_off_map", armies=tuple(map(draft.army_name, waiting)))


def _end_season(draft: Draft, afresh: bool) -> None:
    """Armies leave the map only if they are about to be placed `afresh`.

    With no seasons each turn ends so, but a prisoner sits out the next one.
    """
    deeds = () if draft.has("seasons") else draft.deeds.values()
    just_taken = {deed.hero for deed in deeds if (deed.kind, deed.turn) == ("captured", draft.turn)}
    for hero in [hero for hero in draft.heroes.values() if hero.status == "captured" and draft.has("heroes")]:
        if hero.id not in just_taken:
            set_free(draft, hero)
    for army in list(draft.armies.values()):
        if not army.disbanded and army.member is None:
            draft.edit(army, hex=None if afresh or army.extra else army.hex, removed=army.extra)
    for player in [player for player in draft.players.values() if player.replaced]:
        draft.edit(player, replaced=False)
    for lasting in [each for each in draft.lasting.values() if each.until == "season"]:
        draft.drop(lasting)
    if afresh:
        draft.log("season_ends", season=draft.season().name)


def merit(state: State, player: Player) -> tuple[int, ...]:
    victory, size = rules_of(state).victory, state.size(player.id)
    if victory == "finale" and player.id in _finale_winners(state):
        return (1, 0, 0)
    return (0, player.relics, size) if victory == "relics" else (0, size, 0)


def _finale_winners(state: State) -> tuple[int, ...]:
    played = [battle for battle in state.battles.values() if battle.kind == "finale" and battle.played]
    return max(played, key=lambda battle: (battle.turn, battle.id)).winners if played else ()


def is_won(state: State) -> bool:
    rules = rules_of(state)
    return rules.victory == "first_to" and any(each.score >= rules.victory_hexes for each in standings(state))
