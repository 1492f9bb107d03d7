"""What a battle's line says: its result, its size, or the day on which it is to be played."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from datetime import date

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.forces import forces
from campaign_kit.rules.core.margins import grades
from campaign_kit.rules.core.members import members_of
from campaign_kit.rules.core.records import Battle
from campaign_kit.rules.core.state import State

from ..lexicon import Scanner, mentions, month_in, stems_of, words_of
from .lines import may_be_a_result, names_a_winner
from .people import Person, everybody, player_in

_RESULTS = ("won", "lost", "draw")
_PARTS = (
    *_RESULTS,
    "not_played",
    "won_by",
    "won_by_forfeit",
    "beat",
    "no_losses",
    "lost_duel",
    "points",
    "score",
    "fallen",
    "duel",
    "storm",
    "forfeit",
    "planned",
    "played_by",
)
_SCORE_BELOW = 10  # points that are less than this part of the expected size may be a score
_KILO = re.compile(r"(?<![\w.,])(\d{1,2}(?:[.,]\d\d?)?)[kк]\b", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<![\d\-–—:])(\d{1,2})[ ,.](\d00|\d50|999)(?!\d)")
_HOUR = re.compile(r"\d\d?(?::\d\d ?(?:[ap]m)?| ?[ap]m)\b", re.IGNORECASE)


@dataclass
class BattleLine:
    """`result` is the writer's, and so is the first of `score`, which ends up in `scores`."""

    result: str = ""
    winner: int | None = None
    points: int | None = None
    score: tuple[int, int] | None = None
    scores: dict[int, int] = field(default_factory=dict)  # by player
    margin: int = 0
    heroes: dict[str, list[int]] = field(default_factory=lambda: {"fallen": [], "duel": []})
    storm: bool = False
    forfeit: bool = False
    planned: date | None = None
    member: int | None = None
    named: int | None = None  # a member of the writer's team, of whom it says that he won or lost
    not_played: bool = False
    nobody_fell: bool = False


def battle_meant(state: State, writer: Person, subject: str, turn: int) -> Battle:
    """By its number, or with none his only battle of the turn that he names."""
    own = [each for each in state.battles.values() if writer.player in each.players]
    if not subject.strip("0"):
        that_turn = [each for each in own if each.turn == turn] or [each for each in own if not each.settled]
        if len(that_turn) != 1:
            raise CampaignError("replies.battle_number_needed")
        return that_turn[0]
    found = next((each for each in state.battles.values() if str(each.number) == subject.lstrip("0")), None)
    if found is None:
        raise CampaignError("replies.no_such_battle", number=subject[:20])
    if found not in own:
        raise CampaignError("replies.not_his_battle", battle=battle_label(state, found.id))
    return found


def check_opponents(state: State, battle: Battle, hint: str) -> None:
    """In "battle 3 (v Boris)" the number may be the slip."""
    words = Scanner(hint)
    if not words.sees("against") and may_be_a_result(hint):
        raise CampaignError("replies.in_brackets")
    named = words.word("against") and words.name(
        ((each.name, each.player) for each in everybody(state)), loosely=False
    )
    if named and named not in battle.players:
        raise CampaignError(
            "replies.other_opponent", number=battle.number, battle=battle_label(state, battle.id)
        )


def _size(state: State, battle: Battle) -> int:
    return battle.agreed or state.battle_points(battle.turn)


def _as_agreed(state: State, writer: Person, battle: Battle, points: int) -> int:
    """His message gives what he fields, and that has his bonuses in it."""
    size = _size(state, battle)
    side = battle.side(writer.player)
    force = side.force or dict(zip(battle.players, forces(state, battle, size) or (), strict=False)).get(
        side.player
    )
    return size if force and force.fielded == points else points


def read_battle(state: State, writer: Person, battle: Battle, body: str) -> BattleLine:
    body = _KILO.sub(lambda found: str(round(float(found[1].replace(",", ".")) * 1000)), body)
    if any(mentions(part, "duel") and mentions(part, "won") for part in re.split("[;,.]", body)):
        raise CampaignError("replies.duel_won")
    if "?" in body or (names_a_winner(body) and mentions(body, "future")):
        raise CampaignError("replies.not_sure")
    words, line = Scanner(_THOUSANDS.sub(r"\1\2", body)), BattleLine()
    rows = [row for result in ("win", "draw", "loss") for row in grades(state, result)]
    named = [(name, row) for row in rows for name in (row.name.en, row.name.ru) if not _is_a_result(name)]
    grade = None
    while words:
        if row := words.name(named, loosely=False):
            grade, line.margin = row, abs(row.margin)
        elif key := words.word(*_PARTS, "against"):
            _read_part(state, writer, battle, words, key, line)
        elif score := words.score():
            line.score = score
        elif line.result and words.was("with") and words.next.isdecimal():
            raise CampaignError("replies.size_or_score")
        elif words.next.isdecimal():
            is_object = words.runs_on and (words.was("won") or words.was("lost"))
            number = words.number() or 0
            if not words.word("points") and (line.points or number < 100):
                raise CampaignError("replies.unknown_word", word=str(number))
            # "Lost 500 points" may as well count casualties.
            if is_object and _as_agreed(state, writer, battle, number) != _size(state, battle):
                raise CampaignError("replies.size_or_score")
            _note_size(line, number)
        elif not _read_sentence(state, writer, battle, words, line):
            words.pass_over()
    if grade and not line.result:
        line.result = "won" if grade.margin > 0 else "lost" if grade.margin else "draw"
    if grade and (line.result == "draw") != (not grade.margin):
        raise CampaignError("replies.two_results")
    _check(writer, battle, line)
    if line.points and line.result and line.points * _SCORE_BELOW < _size(state, battle):
        raise CampaignError("replies.size_or_score")
    if line.points:
        line.points = _as_agreed(state, writer, battle, line.points)
    if grade and grade.margin and line.scores and state.rules.rewards_by != "score":
        *_, second, best = sorted((0, *line.scores.values()))
        alike = grades(state, "win" if grade.margin > 0 else "loss")
        if grade != [alike[0], *(row for row in alike if abs(row.margin) <= best - second)][-1]:
            raise CampaignError("replies.grade_and_score", name=grade.name)
    return line


def _is_a_result(name: str) -> bool:
    words = Scanner(name)
    return not words or (words.word(*_RESULTS) is not None and not words)


def _read_sentence(state: State, writer: Person, battle: Battle, words: Scanner, line: BattleLine) -> bool:
    """One that begins with a name: "Boris won", "Boris beat me", "Skritch fell"."""
    name = words.next[:40]
    ahead = copy(words)
    player = ahead.name(_sides(state, battle), loosely=False)
    if (
        player
        and ahead.runs_on
        and (verb := ahead.word("won", "lost", "beat", "beat_me", "lost_to_me", "won_by"))
    ):
        team = ((each.name, each.id) for each in members_of(state, writer.player))
        line.named = copy(words).name(team, loosely=False) or line.named
        words.catch_up(ahead)
        if verb == "beat" and not words.word("me"):
            _side_in(state, battle, words)
        if verb == "won_by" and words.next.isdecimal():
            raise CampaignError("replies.no_margin")
        if verb == "won_by":  # as in "Ann lost to Boris"
            _note_winner(writer, battle, line, _side_in(state, battle, words))
        elif verb != "lost":
            _note_winner(writer, battle, line, writer.player if verb == "lost_to_me" else player)
        elif battle.side(player).team == battle.side(writer.player).team:
            _note_result(line, "lost")
        elif len(battle.teams) == 2:
            _note_result(line, "won")
        return True
    if words.skip():
        return True
    if (hero := words.name(_heroes(state, battle))) is None:
        return False
    if not (fate := _fate(words)):
        raise CampaignError("replies.unknown_word", word=name)
    line.heroes[fate].append(hero)
    return True


def _fate(words: Scanner) -> str | None:
    """What is said of the hero just named, unless it brings in the next: "duel Grim fallen Skritch"."""
    ahead = copy(words)
    if not (words.runs_on and ahead.word("fallen", "lost_duel")) or (ahead.runs_on and not ahead.skip()):
        return None
    said = words.word("fallen", "lost_duel")
    return "duel" if said == "lost_duel" else said


def _note_result(line: BattleLine, result: str) -> None:
    if line.result not in ("", result):
        raise CampaignError("replies.two_results")
    line.result = result


def _note_size(line: BattleLine, points: int) -> None:
    if line.points not in (None, points):
        raise CampaignError("replies.size_or_score")
    line.points = limits.whole_number(points, 1, limits.POINTS)


def _note_winner(writer: Person, battle: Battle, line: BattleLine, winner: int) -> None:
    line.winner = winner
    _note_result(line, "won" if battle.side(winner).team == battle.side(writer.player).team else "lost")


def _read_part(
    state: State, writer: Person, battle: Battle, words: Scanner, key: str, line: BattleLine
) -> None:
    if key == "won_by" and words.next.isdecimal():
        raise CampaignError("replies.no_margin")
    if key == "won_by":
        _note_winner(writer, battle, line, _side_in(state, battle, words))
    elif key in ("beat", "won_by_forfeit"):
        _note_result(line, "won")
        if key == "beat" and (not words or _side_in(state, battle, words) == writer.player):
            raise CampaignError("replies.result_needed")
    elif key in _RESULTS:
        _note_result(line, key)
        if key == "lost" and words.runs_on and _is_dative(words.next, _sides(state, battle)):
            _note_winner(writer, battle, line, _side_in(state, battle, words))
    elif key in ("fallen", "duel", "lost_duel"):
        _read_heroes(state, battle, words, line, "fallen" if key == "fallen" else "duel")
    elif key == "planned":
        line.planned = day_meant(_day_in(words), date.today())
    elif key == "played_by":
        line.member = words.name((each.name, each.id) for each in members_of(state, writer.player))
        if line.member is None:
            raise CampaignError("replies.unknown_name", name=words.next[:40] or "…")
    elif key == "score":
        line.scores |= _scores_by_name(state, battle, words)
    elif key == "against":
        _side_in(state, battle, words)
    elif key == "points" and (number := words.number()) is not None:
        _note_size(line, number)
    line.not_played |= key == "not_played"
    line.nobody_fell |= key == "no_losses" and state.has("heroes")
    line.storm |= key == "storm"
    line.forfeit |= key in ("forfeit", "won_by_forfeit")


def _is_dative(word: str, sides: list[tuple[str, int]]) -> bool:
    """The winner is named in "проиграл Борису", and the loser in "проиграл Борис"."""
    own = (name for name, _ in sides if stems_of(name)[:1] == stems_of(word))
    return word[-1].lower() in "уюе" and any(words_of(name)[:1] != words_of(word) for name in own)


def _side_in(state: State, battle: Battle, words: Scanner) -> int:
    if (player := player_in(state, words)) not in battle.players:
        raise CampaignError("refusal.not_in_battle", player=state.name(player))
    return player


def _sides(state: State, battle: Battle) -> list[tuple[str, int]]:
    members = [(each.name, player) for player in battle.players for each in members_of(state, player)]
    return [(state.name(player), player) for player in battle.players] + members


def _scores_by_name(state: State, battle: Battle, words: Scanner) -> Iterator[tuple[int, int]]:
    """Such as "Ann 15, Boris 5, Clara 3"."""
    while player := words.name(_sides(state, battle), loosely=not words.sees(*_PARTS)):
        if (score := words.number()) is None:
            raise CampaignError("replies.score_by_name")
        yield player, score


def _heroes(state: State, battle: Battle) -> list[tuple[str, int]]:
    """Namesakes are told apart by their player: "Grim (Ann)"."""
    present = [state.heroes[hero] for side in battle.sides for hero in side.heroes]
    in_full = [(f"{each.name} ({state.name(each.player)})", each.id) for each in present]
    return [(each.name, each.id) for each in present] + in_full


def _read_heroes(state: State, battle: Battle, words: Scanner, line: BattleLine, fate: str) -> None:
    """In "fallen Grim, Skritch lost a duel" the list ends before Skritch."""
    known = _heroes(state, battle)
    names, before = known[: len(known) // 2], sum(map(len, line.heroes.values()))
    while words:
        if words.word("nobody"):
            line.nobody_fell |= fate == "fallen" and state.has("heroes")
            return
        hero = words.name(known, loosely=False)
        if not hero and (words.sees(*_PARTS) or words.next[0].isdigit()):
            break
        if hero := hero or words.name(names):
            line.heroes[_fate(words) or fate].append(hero)
        elif not words.skip():
            listed = tuple(name for name, _ in names) or "—"
            raise CampaignError("replies.no_such_hero", name=words.next[:40], heroes=listed)
    if sum(map(len, line.heroes.values())) == before:  # as in "Grim fell in a duel"
        if fate != "duel" or len(line.heroes["fallen"]) != 1:
            raise CampaignError("replies.hero_needed")
        line.heroes["duel"] += line.heroes["fallen"]


def _check(writer: Person, battle: Battle, line: BattleLine) -> None:
    rivals = [team for team in battle.teams if writer.player not in team]
    if not line.result and (line.score or line.scores or line.forfeit or any(line.heroes.values())):
        raise CampaignError("replies.result_needed")
    if line.result and line.not_played:
        raise CampaignError("replies.two_results")
    if not (line.result or line.points or line.planned or line.not_played):
        raise CampaignError("replies.result_needed")
    if line.result == "won":
        line.winner = writer.player
    elif line.result == "lost" and line.winner is None:
        if len(rivals) > 1:
            raise CampaignError("replies.winner_needed")
        line.winner = rivals[0][0]
    if line.score and len(rivals) > 1:
        raise CampaignError("replies.score_by_name")
    if line.score and (line.score[0] - line.score[1]) * {"won": 1, "lost": -1, "draw": 0}[line.result] < 0:
        raise CampaignError("replies.own_score_first")
    if line.score:
        line.scores = dict(zip((writer.player, rivals[0][0]), line.score, strict=True))


def _day_in(words: Scanner) -> str:
    """Up to the line's next part, and without the hour."""
    day = ""
    while words and not words.sees(*_PARTS) and not (day and ";" in words.gap):
        if (ahead := copy(words)).number() and ahead.sees("points"):
            break
        day += words.gap + words.take()
    day = _HOUR.sub("", day).strip(" :,")
    left = Scanner(day if re.search(r"\d", day) else "")  # with no number it is refused as a date
    while left:
        if left.next[0].isdigit() or month_in(left.next.rstrip("0123456789")):
            left.take()
        elif not left.word("of_a_date"):
            left.pass_over()
    return day


def day_meant(typed: str, today: date) -> date:
    """With no year, the nearest such day. "3/4" is refused, since it means two days."""
    numbers = [int(each) for each in re.findall(r"\d{1,4}", typed)]
    if (named := month_in(typed)) and numbers:
        numbers.insert(1, named)
    elif len(numbers) == 3 and numbers[0] > 31:
        numbers.reverse()
    elif "/" in typed and len(numbers) > 1 and numbers[0] <= 12 and numbers[0] != numbers[1]:
        numbers[:2] = numbers[1::-1] if numbers[1] > 12 else ()
    try:
        day, month, *year = numbers
        if len(year) == 1 and year[0] % 2000 - today.year % 2000 in (-1, 0, 1):
            return date(2000 + year[0] % 2000, month, day)
        if not year:
            years = (each for each in range(today.year - 1, today.year + 2))
            possible = [each for each in years if (month, day) != (2, 29) or each % 4 == 0]
            return min((date(each, month, day) for each in possible), key=lambda each: abs(each - today))
    except ValueError:
        pass
    raise CampaignError("replies.bad_date", typed=typed[:40])
