"""What a battle's line says: its result, its size, or the day on which it is to be played."""

import re
from dataclasses import dataclass, field
from datetime import date

from babel.dates import get_month_names

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.margins import grades
from campaign_kit.rules.core.members import members_of
from campaign_kit.rules.core.records import Battle
from campaign_kit.rules.core.state import State
from campaign_kit.words import LANGUAGES

from ..lexicon import Scanner, words_of
from .people import Person, player_in

_RESULTS = ("won", "lost", "draw")
_PARTS = (
    *_RESULTS,
    "won_by",
    "points",
    "score",
    "fallen",
    "duel",
    "storm",
    "forfeit",
    "planned",
    "played_by",
)
_THOUSANDS = re.compile(r"(?<![\d\-–—:])(\d{1,2})[ ,.](\d00|\d50|999)(?!\d)")


@dataclass
class BattleLine:
    """`result` is the writer's, and so is the first of `score`."""

    result: str = ""
    winner: int | None = None
    points: int | None = None
    score: tuple[int, int] | None = None
    margin: int = 0
    heroes: dict[str, list[int]] = field(default_factory=lambda: {"fallen": [], "duel": []})
    storm: bool = False
    forfeit: bool = False
    planned: date | None = None
    member: int | None = None


def battle_meant(state: State, writer: Person, subject: str, turn: int) -> Battle:
    """By its number, or with none his only battle of the turn that he names."""
    own = [each for each in state.battles.values() if writer.player in each.players]
    if not subject:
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


def read_battle(state: State, writer: Person, battle: Battle, body: str) -> BattleLine:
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
        elif (number := words.number()) is not None:
            if not words.word("points") and (line.points or number < 100):
                raise CampaignError("replies.unknown_word", word=str(number))
            line.points = limits.whole_number(number, 1, limits.POINTS)
        else:
            words.pass_over()
    if grade and not line.result:
        line.result = "won" if grade.margin > 0 else "lost" if grade.margin else "draw"
    _check(writer, battle, line)
    return line


def _is_a_result(name: str) -> bool:
    words = Scanner(name)
    return not words or (words.word(*_RESULTS) is not None and not words)


def _read_part(
    state: State, writer: Person, battle: Battle, words: Scanner, key: str, line: BattleLine
) -> None:
    if key == "won_by":
        line.winner = _side_in(state, battle, words)
        key = "won" if battle.side(line.winner).team == battle.side(writer.player).team else "lost"
    if key in _RESULTS:
        if line.result not in ("", key):
            raise CampaignError("replies.two_results")
        line.result = key
    elif key in line.heroes:
        line.heroes[key] += _heroes_in(state, battle, words)
    elif key == "planned":
        line.planned = day_meant(words.until(*_PARTS), date.today())
    elif key == "played_by":
        line.member = words.name((each.name, each.id) for each in members_of(state, writer.player))
        if line.member is None:
            raise CampaignError("replies.unknown_name", name=words.next[:40] or "…")
    elif key == "against":
        _side_in(state, battle, words)
    elif key == "points" and (number := words.number()) is not None:
        line.points = limits.whole_number(number, 1, limits.POINTS)
    line.storm |= key == "storm"
    line.forfeit |= key == "forfeit"


def _side_in(state: State, battle: Battle, words: Scanner) -> int:
    if (player := player_in(state, words)) not in battle.players:
        raise CampaignError("refusal.not_in_battle", player=state.name(player))
    return player


def _heroes_in(state: State, battle: Battle, words: Scanner) -> list[int]:
    """Namesakes are told apart by their player: "Grim (Ann)"."""
    present = [state.heroes[hero] for side in battle.sides for hero in side.heroes]
    names = [(each.name, each.id) for each in present]
    in_full = [(f"{each.name} ({state.name(each.player)})", each.id) for each in present]
    found: list[int] = []
    while words and not words.word("nobody"):
        if hero := words.name(names + in_full, loosely=False):
            found.append(hero)
        elif words.sees(*_PARTS) or words.next[0].isdigit():
            break
        elif hero := words.name(names):
            found.append(hero)
        elif not words.skip():
            listed = tuple(name for name, _ in names) or "—"
            raise CampaignError("replies.no_such_hero", name=words.next[:40], heroes=listed)
    return found


def _check(writer: Person, battle: Battle, line: BattleLine) -> None:
    rivals = [team for team in battle.teams if writer.player not in team]
    if not line.result and (line.score or line.forfeit or any(line.heroes.values())):
        raise CampaignError("replies.result_needed")
    if not (line.result or line.points or line.planned):
        raise CampaignError("replies.result_needed")
    if line.result == "won":
        line.winner = writer.player
    elif line.result == "lost" and line.winner is None:
        if len(rivals) > 1:
            raise CampaignError("replies.winner_needed")
        line.winner = rivals[0][0]
    if line.score and len(rivals) > 1:
        raise CampaignError("replies.score_of_two")
    if line.score and (line.score[0] - line.score[1]) * {"won": 1, "lost": -1, "draw": 0}[line.result] < 0:
        raise CampaignError("replies.own_score_first")


def day_meant(typed: str, today: date) -> date:
    """With no year, the nearest such day. "3/4" is refused, since it means two days."""
    numbers = [int(each) for each in re.findall(r"\d{1,4}", typed)]
    months = [
        month
        for word in words_of(typed)
        for language in LANGUAGES
        for month, name in get_month_names(locale=language).items()
        if len(word) > 2 and words_of(name)[0].startswith(word)
    ]
    if months and numbers:
        numbers.insert(1, months[0])
    elif len(numbers) == 3 and numbers[0] > 31:
        numbers.reverse()
    elif "/" in typed and len(numbers) > 1 and numbers[0] <= 12 and numbers[0] != numbers[1]:
        numbers[:2] = numbers[1::-1] if numbers[1] > 12 else ()
    try:
        day, month, *year = numbers
        if len(year) == 1:
            return date(2000 + year[0] % 100, month, day)
        if not year:
            years = (each for each in range(today.year - 1, today.year + 2))
            possible = [each for each in years if (month, day) != (2, 29) or each % 4 == 0]
            return min((date(each, month, day) for each in possible), key=lambda each: abs(each - today))
    except ValueError:
        pass
    raise CampaignError("replies.bad_date", typed=typed[:40])
