"""Which of the rows below a unit are its models. Kit, command, mounts and crew are printed just like them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..names import is_plural, singulars
from .counts import count_of
from .lines import Line
from .prices import IN_BRACKETS, split

_COMMAND = re.compile(
    r"(musician|champion|(standard|banner)( ?bearer)?|musiker|standartenträger|musicien|porte-étendard"
    r"|музыкант|знаменосец|чемпион)s?",
    re.IGNORECASE,
)
_CREW = re.compile(r"\b(crew\w*|handlers?|расч[её]т|экипаж)$", re.IGNORECASE)
_MOUNT = re.compile(
    r"(horse|steed|\bmount|\bpony|\bboar|\bwolf|\bwolve|\bcold one|\bspider|\bpegasus|\bdragon|\bgriffon"
    r"|gryph|\bwyvern|\bmanticore|\bnightmare|\bконь|\bлошадь|\bскакун)s?$",
    re.IGNORECASE,
)
_LEADER = re.compile(
    r"(sergeant|sergent|sgt\.?|champion|leader|superior|exarch|master|\wherd|\b(boss|nob|elder|alpha|prime|captain)|сержант)$",
    re.IGNORECASE,
)
_GROUP_OF_KIT = re.compile(
    r"(weapon|equipment|wargear|option|upgrade|item|enchantment|enhancement|mount|command|armou?r|trait|mark)s?$",
    re.IGNORECASE,
)
_MANY = 5  # one model seldom has so many of a weapon
_ARMED = re.compile(r"(?:^| )(?:with |w/ ?)")


@dataclass(eq=False)
class Row:
    """A line below a unit, or a thing after its colon."""

    text: str
    number: int  # 0 where there is none
    times: bool
    name: str
    kit: list[str]  # on its own line
    points: float = 0  # of one, and 0 where none are printed
    line: Line | None = None
    below: list[Line] = field(default_factory=list)

    @property
    def has_kit(self) -> bool:
        return bool(self.kit or self.below)

    def is_named_after(self, unit: str) -> bool:
        """As "Old Pikeman" is after "Pikemen", but a "Light Cannon" is not after the "Mud Cannon" it arms."""
        words = singulars(self.name)
        return bool(words) and set(words[-1:] if is_plural(unit) else words) <= set(singulars(unit))

    @property
    def is_plain(self) -> bool:
        """Nothing on it tells a model from a weapon."""
        return not (self.has_kit or self.points or _LEADER.search(self.name))

    def shares_a_word(self, unit: str) -> bool:
        return bool(set(singulars(self.name)) & set(singulars(unit)))


class Ranks(NamedTuple):
    rows: list[Row]  # those that are models; none where the unit is one model, or does not say
    sure: bool = True

    @property
    def models(self) -> int:
        return sum(row.number or 1 for row in self.rows)


def row_of(text: str, unit: str, line: Line | None = None) -> Row:
    count = count_of(text)
    block = count_of(count.rest) if count.times else count._replace(number=0)
    head, *kit = split(IN_BRACKETS.sub("", block.rest), ",:")
    name, *armed = _ARMED.split(head, maxsplit=1)
    name, *bracketed = re.split(r" [\[(]", name, maxsplit=1)
    kit = [each for each in (*armed, *(each[:-1] for each in bracketed), *kit) if each]
    row = Row(text, count.number, count.times, name.strip(), kit, line.points if line else 0, line)
    if block.number and row.is_named_after(unit):  # "2x 10 Pikemen" were bought in blocks
        row.number *= block.number
    return row


def rows_of(parts: list[Line], unit: str) -> list[Row]:
    """The outermost rows, each with the lines that it holds.

    The 40,000 app puts a bullet on only the first of a model's weapons, so a line without one begins nothing.
    """
    marked = [line for line in parts if line.bullet] or parts
    counted = [line for line in marked if count_of(line.text).number or line.bullet.startswith(".")]
    outer = min(map(_depth, counted or marked), default=(0, 0))
    rows: list[Row] = []
    for line in marked:
        if _depth(line) <= outer:
            rows.append(row_of(line.text, unit, line))
        elif rows:
            rows[-1].below.append(line)
    return rows


def are_nested(rows: Iterable[Row]) -> bool:
    return any(row.times and any(count_of(line.text).number for line in row.below) for row in rows)


def in_nest(rows: list[Row], unit: str) -> Ranks:
    """As the apps print a squad: a row for each kind of model, with its kit below it."""
    counted = [row for row in rows if row.number]
    loose = {row for row in counted if not row.has_kit and not row.is_named_after(unit)}
    if loose and not is_plural(unit) and not any(_belongs(row, unit) for row in counted if row.has_kit):
        return Ranks([])  # one model, some of whose kit has parts
    return Ranks([row for row in counted if row not in loose], all(row.number == 1 for row in loose))


def in_pairs(rows: list[Row], unit: str) -> Ranks | None:
    """The same without its indents: the bullets are a model's and its first weapon's by turns."""
    counted = [row for row in rows if row.times]
    if not counted or len(counted) % 2:
        return None
    models = counted[::2]
    return Ranks(models, any(_belongs(row, unit) for row in models))


def in_tree(rows: list[Row], inline: list[Row], unit: str) -> Ranks:
    """As BattleScribe and New Recruit print a unit, whose rows are mostly models."""
    rows = [each for row in rows for each in _ungrouped(row, unit)]
    named = [row for row in inline if row.number and row.is_named_after(unit)]
    counted = [row for row in rows if row.number and (row.times or row.shares_a_word(unit))]
    has_command = any(_COMMAND.fullmatch(row.name) for row in (*rows, *inline))
    models, sure = _among_counted([*named, *counted], unit, has_command)
    if models and not is_plural(unit) and not any(_belongs(row, unit) or row.has_kit for row in models):
        paid = any(row.points for row in models)
        return Ranks(models if paid else [], not paid and all(row.number == 1 for row in models))
    if not models and not is_plural(unit):
        return Ranks([])
    # BattleScribe prints no count before a single model.
    seen, names = {*named, *counted}, {row.name for row in models}
    for row in (*rows, *(row for row in inline if row.kit or _LEADER.search(row.name))):
        if row.number > 1 or row in seen or _is_no_model(row, unit):
            continue
        if has_command and not row.is_named_after(unit):
            continue
        belongs = row.name in names or _belongs(row, unit)
        if belongs and (row.has_kit or row.line or row.shares_a_word(unit)):
            models.append(row)
        elif row.has_kit and row.line:
            models.append(row)
            sure = False
    passed_over = [row for row in inline if not (row.number or row in models or _is_no_model(row, unit))]
    if models and not has_command and any(_belongs(row, unit) and not row.has_kit for row in passed_over):
        sure = False
    # Squads come in fives, so one that is a model short may have a leader whose title is not known.
    sure &= not (passed_over and not has_command and Ranks(models).models % 5 == 4)
    if not any(row.number for row in models) and (guess := among_kit([*rows, *inline], unit)).models > len(
        models
    ):
        return guess
    return Ranks(models, sure)


def with_retinue(found: Ranks, unit: str, rides: bool) -> Ranks | None:
    """A character and his companions, if he has any. Where he `rides`, one more model is his mount."""
    models = [row for row in found.rows if row.is_named_after(unit) or not _MOUNT.search(row.name)]
    several = any(row.number > 1 and row.has_kit for row in models)
    if not several and (rides or len(models) < 2):
        return None
    return Ranks(models, found.sure and several and not rides)


def among_kit(rows: list[Row], unit: str) -> Ranks:
    """Where nothing but its name tells a model from a weapon."""
    counted = [row for row in rows if row.number and not _is_no_model(row, unit)]
    armed = {row for row in counted if row.kit and row.name}
    named = {row for row in counted if row.is_named_after(unit)}
    if not named and not is_plural(unit):
        return Ranks([], all(row.number < _MANY for row in counted))
    named = named or {row for row in counted if row.shares_a_word(unit)}
    models = [row for row in counted if row in named or row in armed or _LEADER.search(row.name)]
    # Two plain rows of one number are the models and what each of them carries.
    firsts = {row.number: row for row in reversed(models) if row.is_plain}
    models = [row for row in models if not row.is_plain or firsts[row.number] is row]
    if named or armed:
        return Ranks(models, len(models) == len(counted))
    nameless = [row for row in counted if not row.name]  # "9 with Pikes"
    return Ranks(nameless or sorted(counted, key=lambda row: row.number)[-1:], sure=False)


def has_leader(rows: list[Row]) -> bool:
    """One who may come on top of the count. A regiment's command is within it."""
    if any(_COMMAND.fullmatch(each) for row in rows for each in (row.name, *row.kit)):
        return False
    return any(_LEADER.search(row.name) and not row.has_kit for row in rows)


def _among_counted(rows: list[Row], unit: str, has_command: bool) -> Ranks:
    if not rows:
        return Ranks([])
    body = max(rows, key=lambda row: row.number)
    any_named = any(row.is_named_after(unit) for row in rows)
    models, sure, above = [], True, 0
    for place, row in enumerate(rows):
        one_each = place and row.number in (rows[0].number, rows[place - 1].number, above)
        above += row.number
        if _is_no_model(row, unit):
            continue
        if one_each and (_MOUNT.search(row.name) or (not row.points and rows[place - 1].points)):
            continue
        if any_named and row.is_plain and (not row.shares_a_word(unit) or (one_each and row.number > 1)):
            sure = False
            if one_each:
                continue
        # A champion has a title of his own, and costs only what he adds to one of the models.
        titled = row.number == 1 < body.number and not set(singulars(row.name)) <= set(singulars(unit))
        if not (titled and (has_command or (not row.has_kit and 0 < row.points < body.points))):
            models.append(row)
    return Ranks(models, sure)


def _ungrouped(row: Row, unit: str) -> list[Row]:
    """A row such as "Rank and file" or "1 Elder and 9 Pikemen" may only gather the models below it."""
    if row.times or row.kit:
        return [row]
    inner = rows_of(row.below, unit)
    named = (
        each.is_named_after(unit) or (each.has_kit and each.shares_a_word(row.text))
        for each in inner
        if each.number
    )
    return inner if any(named) else [row]


def _belongs(row: Row, unit: str) -> bool:
    return row.shares_a_word(unit) or bool(_LEADER.search(row.name))


def _is_no_model(row: Row, unit: str) -> bool:
    if row.is_named_after(unit) and not _COMMAND.fullmatch(row.name):
        return False
    return bool(_COMMAND.fullmatch(row.name) or _CREW.search(row.name) or _GROUP_OF_KIT.search(row.name))


def _depth(line: Line) -> tuple[int, int]:
    return line.indent, len(line.bullet) + (line.bullet in ("◦", "○", "▫"))
