"""The end of a turn, of a season, and of the campaign."""

from ..core.draft import Draft
from ..core.fighting import declare, open_battle, side_of
from ..core.players import first_army, standings
from ..core.records import Standing
from .effects.heroes import set_free


def begin(draft: Draft) -> None:
    finales = [battle for battle in draft.battles_of_turn() if battle.kind == "finale"]
    wanted = draft.rules.finales or draft.rules.victory == "finale"
    players = [player.id for player in reversed(draft.smallest_first())]
    if draft.season_ends and wanted and not finales and len(players) > 1:
        sides = tuple(
            side_of(draft, each, team, first_army(draft, each)) for team, each in enumerate(players)
        )
        finales = [declare(draft, sides, kind="finale")]
    for battle in finales:
        if not battle.settled:
            open_battle(draft, battle)


def finish(draft: Draft) -> bool:
    """Close the turn. True if that ends the campaign."""
    draft.phase = "end_of_turn"
    if draft.season_ends:
        end_season(draft)
    clear_turn(draft, draft.turn + 1)
    scores = draft.put(Standing(draft.turn, standings(draft))).scores
    rules = draft.rules
    reached = rules.victory == "first_to" and any(score.hexes >= rules.victory_hexes for score in scores)
    if reached or draft.turn >= rules.turns:
        winners = tuple(score.player for score in scores if score.place == 1)
        draft.amend("clock", over=True, winners=winners)
        draft.log("victory", winners=tuple(map(draft.name, winners)))
    return draft.clock.over


def end_season(draft: Draft) -> None:
    for hero in [hero for hero in draft.heroes.values() if hero.status == "captured"]:
        set_free(draft, hero)
    for army in list(draft.armies.values()):
        if not army.disbanded:
            draft.edit(army, hex=None, removed=army.extra)
    for player in [player for player in draft.players.values() if player.replaced]:
        draft.edit(player, replaced=False)
    for lasting in [each for each in draft.lasting.values() if each.until == "season"]:
        draft.drop(lasting)
    draft.log("season_ends", season=draft.season().name)


def clear_turn(draft: Draft, next_turn: int) -> None:
    """Forget what held only until `next_turn`."""
    if deadline := draft.about.deadline:
        draft.amend("about", deadline="")
        draft.log("deadline_lapsed", deadline=deadline)
    for army in list(draft.armies.values()):
        if army.retreated or army.tunnelled or army.faced:
            draft.edit(army, retreated=False, tunnelled=False, faced=())
        if army.hex and draft.rules.armies_reset == "turn":
            draft.edit(army, hex=None)
    for lasting in list(draft.lasting.values()):
        if lasting.until == "turn" and lasting.turn < next_turn:
            draft.drop(lasting)
    for hero in list(draft.heroes.values()):
        if hero.status == "recovering" and hero.back <= next_turn:
            draft.edit(hero, status="active", back=0)
            draft.log("recovered", hero=hero.name)
