"""From the names that people use to the ids that the rules use."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.core.actions import army_label, battle_label
from campaign_kit.rules.core.limits import clean_text, one_line
from campaign_kit.rules.core.margins import grades
from campaign_kit.rules.core.members import member_in
from campaign_kit.rules.core.messages import Refusal, message
from campaign_kit.rules.core.records import Army, Battle, Member
from campaign_kit.rules.core.state import State, numeral
from campaign_kit.rules.core.tables import MARGINS, Table, own_title, plain_name
from campaign_kit.rules.core.vocabulary import Effect, parse_effects
from campaign_kit.words import catalogue

_MOST = 10_000  # no map has more places


def player_id(state: State, name: str) -> int:
    wanted = folded(name)
    for player in state.players.values():
        if player.name.casefold() == wanted:
            return player.id
    if member := _member_named(state, name):
        raise CampaignError("teams.only_a_member", name=member.name, player=state.name(member.player))
    raise CampaignError("refusal.unknown_players", name=str(name)[:100])


def _member_named(state: State, name: object) -> Member | None:
    found = (each for each in state.members.values() if each.name.casefold() == folded(name))
    return min(found, key=lambda each: each.left, default=None)


def member_id(state: State, name: str) -> int:
    if member := _member_named(state, name):
        return member.id
    raise CampaignError("refusal.unknown_members", name=str(name)[:100])


def person(state: State, name: str) -> tuple[int, int | None]:
    """(player, member) for the name of an empire or of a member."""
    member = _member_named(state, name)
    return (member.player, member.id) if member else (player_id(state, name), None)


def fighter_id(state: State, battle: Battle, name: str) -> int:
    """In a battle that was fought, a side also goes by the name of whoever had it then."""
    return _fought_as(state, battle, name) or person(state, name)[0]


def _fought_as(state: State, battle: Battle, name: str) -> int | None:
    """A side keeps a member's name rather than his team's, which is looked up among the former ones."""
    for side in (each for each in battle.sides if each.member):
        former = state.players[side.player].former if member_in(state, side) else ()
        team = [each.name for each in former if battle.id <= each.last_id][:1]
        if folded(name) in map(str.casefold, (side.member, *team)):
            return side.player
    return None


def members_among(state: State, names: Iterable[str]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(member for name in names if (member := person(state, name)[1])))


def scores_of(state: State, given: object) -> tuple[tuple[int, int], ...]:
    return tuple((person(state, name)[0], score) for name, score in mapping(given).items())


def margin_of(state: State, grade: str) -> int:
    """The least margin of the win that has this name."""
    wins = Table(MARGINS, tuple(grades(state)))
    if row := wins.named(str(grade)):
        return row.margin
    known = tuple(row.name for row in wins.rows)
    raise CampaignError("organiser.unknown_word", word=str(grade)[:40], known=known or "—")


def _has_handed_over(state: State, name: str) -> bool:
    """And has not come back, to that empire or another."""
    present = {each.name.casefold() for each in state.players.values()}
    former = {holder.name.casefold() for each in state.players.values() for holder in each.former}
    return folded(name) in former - present and not _member_named(state, name)


def fought_by(state: State, battles: Iterable[Battle], names: Iterable[str]) -> list[Battle]:
    """A member's battles are those that he is named for, or with none those that his team has left open."""
    found = list(battles)
    for name in names:
        if _has_handed_over(state, name):
            found = [each for each in found if _fought_as(state, each, name)]
            continue
        player, member = person(state, name)
        found = [each for each in found if player in each.players]
        if member is not None:
            own = [each for each in found if each.side(player).member == state.members[member].name]
            vacant = [each for each in found if not each.side(player).member]
            found = own if any(not each.settled for each in own) else [*own, *vacant]
    return found


def hex_labels(state: State, typed: str | Iterable[str]) -> tuple[str, ...]:
    """From "B7", "B7 C7", "Old Ruins, Crete" or a list. A grid need not have them."""
    names = _apart(state, typed) if isinstance(typed, str) else several(typed)
    with refusals_as_errors():
        return tuple(dict.fromkeys(map(state.atlas.named, names)))


def _apart(state: State, typed: str) -> list[str]:
    """A name may have spaces in it, and commas too."""
    with suppress(Refusal):
        state.atlas.named(typed)
        return [typed]
    has_names = any(state.atlas.called(each) != each for each in state.hexes)
    return re.split(r"\s*[,;]\s*" if has_names else r"[\s,;]+", typed.strip())


def hex_label(state: State, typed: str) -> str:
    with refusals_as_errors():
        return state.atlas.named(typed)


def several(given: Any) -> list[Any]:
    """One name or any number of them."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [given]
    listed = list(islice(given, _MOST + 1))
    if len(listed) > _MOST:
        raise CampaignError("argument.too_many", limit=_MOST)
    return listed


def mapping(given: object) -> Mapping[Any, Any]:
    if not isinstance(given, Mapping):
        raise CampaignError("organiser.not_a_mapping", value=repr(given)[:60])
    return given


def word(typed: object, known: Iterable[str], section: str = "") -> Any:
    """One of the game's words, as the code has it or as the catalogue's `section` says it."""
    wanted, known = plain_name(str(typed)), tuple(known)
    for key in known:
        wordings = catalogue().get(f"{section}.{key}", ())
        if wanted in map(plain_name, (key, key.replace("_", " "), own_title(key), *wordings)):
            return key
    raise CampaignError("organiser.unknown_word", word=str(typed)[:40], known=known)


def effects_in(cell: str, place: str) -> tuple[Effect, ...]:
    """As they are written in a table's cell, such as "relics 1; points 100"."""
    with refusals_as_errors():
        return parse_effects(clean_text(cell), place)


def battle_id(state: State, battle: object, *, settled: bool | None = None) -> int:
    """By its number, or by its players: the one of theirs that awaits a result, or else the latest."""
    number = getattr(battle, "number", battle)
    if isinstance(number, int):
        found = [each for each in state.battles.values() if each.number == number]
    else:
        found = fought_by(state, state.battles.values(), several(battle))
        waiting = [each for each in found if not each.settled]
        played = sorted((each for each in found if each.settled), key=lambda each: each.turn)
        latest = [each for each in played if each.turn == played[-1].turn]
        found = (latest or waiting) if settled else (waiting or latest)
        found = [each for each in found if each.turn == found[0].turn] or found
    if len(found) > 1:
        listed = (
            message("organiser.numbered", number=b.number, battle=battle_label(state, b.id)) for b in found
        )
        raise CampaignError("organiser.which_battle", battles=tuple(listed))
    if not found:
        raise CampaignError("refusal.unknown_battles")
    return found[0].id


def army_id(state: State, name: object, player: int | None = None) -> int:
    """By its name ("Ann II" or "Ann 2") or its hex, and among one player's also by its number."""
    wanted, place = plain_name(str(name)), _place_called(state, name)
    armies = [army for each in state.players if player in (None, each) for army in state.armies_of(each)]

    def names(army: Army) -> Iterable[str]:
        numbers = (numeral(army.number), str(army.number))
        yield from (f"{state.name(army.player)} {number}" for number in numbers)
        yield from numbers if player else ()

    found = [army for army in armies if wanted in map(plain_name, names(army))]
    found = found or [army for army in armies if place and army.hex == place]
    if len(found) != 1:
        listed = tuple(army_label(state, army.id) for army in (found or armies)[:30])
        raise CampaignError(
            f"command.{'which' if found else 'no_such'}_army", name=str(name)[:100], armies=listed
        )
    return found[0].id


def _place_called(state: State, name: object) -> str | None:
    with suppress(Refusal):
        return state.atlas.named(str(name))
    return None


def hex_named(state: State, name: object) -> str:
    with refusals_as_errors():
        return state.find("hexes", hex_label(state, str(name))).id


def army_among(state: State, name: str, armies: Sequence[int], preferred: Sequence[int] = ()) -> int:
    """By its name or its hex. If several stand there, any of `preferred` will do."""
    found = [key for key in armies if is_army(state, key, name)]
    found = [key for key in found if key in preferred][:1] or found
    if len(found) == 1:
        return found[0]
    listed = tuple(army_label(state, key) for key in found or armies)
    raise CampaignError(
        "command.which_army" if found else "command.no_such_army", name=str(name)[:100], armies=listed
    )


def any_army(state: State, name: str, armies: Sequence[int]) -> int:
    """Where any army will do, so that a name which fits none is a slip of the pen."""
    if not any(is_army(state, key, name) for key in armies):
        known = tuple(map(state.army_name, armies)) or "—"
        raise CampaignError("command.unknown_army", name=str(name)[:100], armies=known)
    return army_among(state, name, armies)


def is_army(state: State, army: int, name: object) -> bool:
    """By its name or its hex."""
    return folded(name) == folded(state.army_name(army)) or is_place(state, state.armies[army].hex, name)


def is_place(state: State, place: str | None, name: object) -> bool:
    return place is not None and place == _place_called(state, name)


def hero_among(state: State, name: str, heroes: Sequence[int]) -> int:
    """Namesakes are told apart by their player: "Grim (Ann)"."""
    names = {key: state.heroes[key].name for key in heroes}
    in_full = {key: f"{names[key]} ({state.name(state.heroes[key].player)})" for key in heroes}
    wanted = folded(name)
    found = [key for key in heroes if wanted in (folded(names[key]), folded(in_full[key]))]
    if len(found) > 1:
        raise CampaignError("command.which_option", options=tuple(in_full[key] for key in found))
    if not found:
        raise CampaignError(
            "command.no_such_option", name=str(name)[:100], options=tuple(names.values()) or "—"
        )
    return found[0]


def folded(name: object) -> str:
    return one_line(str(name)).casefold()
