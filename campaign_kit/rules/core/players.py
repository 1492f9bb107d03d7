"""Bringing a player into a campaign, what a player has, and how players rank."""

from . import limits
from .colours import colour_for
from .draft import Draft
from .messages import Refusal, message
from .ranking import ranked
from .records import Hero, Player, Score
from .state import State


def unused_name(state: State, typed: object, but: int | None = None) -> str:
    name = limits.clean_name(typed)
    if any(each.name.casefold() == name.casefold() and each.id != but for each in state.players.values()):
        raise Refusal("duplicate_player", name=name)
    if any(each.name.casefold() == name.casefold() and each.id != but for each in state.members.values()):
        raise Refusal("duplicate_player", name=name)
    return name


def checked_race(state: State, name: str, typed: str) -> str:
    if not (race := limits.optional_name(typed)) and state.system.needs_race:
        raise Refusal("no_race", name=name)
    return race


def checked_bonus(state: State, bonus: str | None) -> str | None:
    """For `Player.bonus`."""
    if not bonus:
        return bonus
    races = state.tables["races"]
    if (row := races.named(bonus)) is None:
        raise Refusal("unknown_own", name=bonus[:100], known=tuple(each.name for each in races.rows) or "—")
    return row.name.en or row.name.ru


def enrol(draft: Draft, name: str, race: str, bonus: str | None = None) -> Player:
    """A player with no land yet."""
    if len(draft.players) >= limits.PLAYERS:
        raise Refusal("too_many_players", limit=limits.PLAYERS)
    name = unused_name(draft, name)
    colour = colour_for(name, {player.colour for player in draft.players.values()})
    race, bonus = checked_race(draft, name, race), checked_bonus(draft, bonus)
    player = draft.put(Player(draft.new_id(), name, race, colour, len(draft.players), bonus=bonus))
    draft.system.equip(draft, player.id)
    return player


def leaders(state: State, player: int) -> list[Hero]:
    return list(filter(None, map(state.leader, state.armies_of(player))))


def first_army(state: State, player: int) -> int | None:
    return next((army.id for army in state.armies_of(player)), None)


def living_heroes(state: State, player: int) -> list[Hero]:
    heroes = state.heroes.values() if state.has("heroes") else ()
    return [hero for hero in heroes if hero.player == player and hero.status != "dead"]


def next_place(state: State, army: int) -> int:
    """In its roster."""
    return max((unit.place for unit in state.roster(army)), default=0) + 1


def standings(state: State) -> tuple[Score, ...]:
    """Best first. Equals share a place."""
    scores: list[Score] = []
    for equals in ranked(state):
        place = len(scores) + 1
        for key in equals:
            player, hexes, worth = state.players[key], len(state.empire(key)), state.size(key)
            scores.append(
                Score(key, hexes, player.relics, place, None if worth == hexes else worth, player.counters)
            )
    return tuple(scores)


def leading(scores: tuple[Score, ...]) -> tuple[int, ...]:
    return tuple(score.player for score in scores if score.place == 1)


def review_victory(draft: Draft) -> None:
    """What is rolled or put right after the last turn counts: the final standings and the winners follow."""
    scores, clock = standings(draft), draft.clock
    final = draft.standings.get(draft.turn)
    if final is None or final.scores == scores:
        return
    draft.edit(final, scores=scores)
    if clock.decreed or set(clock.winners) != set(leading(final.scores)):
        if set(leading(scores)) not in (set(leading(final.scores)), set(clock.winners)):
            draft.warn("winners_by_decree", winners=tuple(map(draft.name, clock.winners)))
    elif set(winners := leading(scores)) != set(clock.winners):
        draft.amend("clock", winners=winners)
        draft.log("victory_passes", winners=tuple(map(draft.name, winners)) or message("game.nobody"))


def check_bonds(state: State, player: int, ally: int | None, enemy: int | None) -> None:
    for other in (ally, enemy):
        if other is not None and state.find("players", other).id == player:
            raise Refusal("own_ally")
    if ally is not None and ally == enemy:
        raise Refusal("ally_is_enemy")


def set_free(draft: Draft, hero: Hero) -> None:
    draft.edit(hero, status="active", captor=None)
    draft.remember("freed", hero.player, hero=hero.id, other=hero.captor)
    draft.log("freed", hero=hero.name)
