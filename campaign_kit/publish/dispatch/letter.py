"""A player's own message: what he is to do this month, and a reply to fill in."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from campaign_kit.replies import writing
from campaign_kit.rules.badlands.effects.items import item_name
from campaign_kit.rules.core import agenda, orders
from campaign_kit.rules.core.accounts import reports_of
from campaign_kit.rules.core.comparison import unit_name
from campaign_kit.rules.core.forces import bearing_on, carried, forces, must_take_part
from campaign_kit.rules.core.holders import side_name, side_race
from campaign_kit.rules.core.margins import named_grades
from campaign_kit.rules.core.messages import Message, Text, message
from campaign_kit.rules.core.questions import Asked
from campaign_kit.rules.core.records import Army, Battle, Lasting, Side
from campaign_kit.rules.core.state import numeral
from campaign_kit.words import say, voice_of

from ..battle_sheet import Remark, conditions_of, sum_of
from ..club_rules import meaning
from ..phrases import day
from . import own_news
from .chat import LIMIT, length, one_line
from .month import Month, Reader
from .news import title

_OPTIONS = (40, 12, 4)  # how many of a question's are listed, as room runs out
_UPSHOT = 400  # characters; his page has the whole
_REMARK = 240  # characters; the battle sheet has the whole


class Need(IntEnum):
    """A message that is too long loses its lines from the top of this list."""

    ASIDE = 0
    HELP = 1
    DETAIL = 2
    UPSHOT = 3
    TASK = 4
    REPLY = 5
    ALWAYS = 6


class Line(NamedTuple):
    text: str
    need: Need = Need.TASK


class Letter:
    def __init__(self, month: Month, reader: Reader, language: str) -> None:
        """`language` is the club's."""
        self.month, self.reader, self.state = month, reader, month.state
        self.language = reader.language or language
        self.voice = voice_of(self.state, self.language)
        self.battles, self.questions = month.battles_of(reader), month.questions_of(reader)
        self.armies = month.marching(reader)
        self.acting = [] if self.armies else orders.acting(self.state, reader.player)
        self.must_act = reader.player in month.to_act

    def say(self, what: Message | Text | str, /, **values: object) -> str:
        return one_line(say(what, self.voice, **values))

    @cached_property
    def text(self) -> str:
        """Under a chat's limit, whatever has to be left to his page."""
        for most in _OPTIONS:
            lines = list(self._lines(most))
            if _size([line for line in lines if line.need > Need.HELP]) < LIMIT:
                break
        note = Line(self.say("letter.shortened"), Need.ALWAYS)
        while _size(lines) >= LIMIT:
            least = min(reversed(range(len(lines))), key=lambda index: lines[index].need)
            del lines[least]
            if note not in lines:
                lines.insert(1, note)
        return writing.for_chat(_joined(lines))

    @property
    def has_tasks(self) -> bool:
        return bool(self.battles or self.questions or self.armies or self.must_act)

    @property
    def deadline(self) -> str:
        return day(self.state.about.deadline, self.language)

    @property
    def greeting(self) -> str:
        key = "idle" if not (self.has_tasks or self.expeditions) else "by" if self.deadline else "tasks"
        return self.say(f"letter.{key}", name=self.reader.name, day=self.deadline)

    @cached_property
    def upshots(self) -> list[str]:
        """What became of his reply, and what was chosen for him."""
        return [*self._of_his_reply, *map(self.say, own_news.chosen(self.month, self.reader))]

    @cached_property
    def _of_his_reply(self) -> list[str]:
        return list(dict.fromkeys(map(self.say, own_news.upshots(self.month, self.reader))))

    @property
    def lead(self) -> str:
        """The key of the heading over `upshots`."""
        return "upshots" if self._of_his_reply else "no_reply"

    @cached_property
    def fortunes(self) -> list[str]:
        """What happened to his land, armies and heroes."""
        return [*dict.fromkeys(map(self.say, own_news.fortunes(self.month, self.reader))), *self._rolls]

    @cached_property
    def _rolls(self) -> list[str]:
        return list(dict.fromkeys(map(self.say, own_news.rolls(self.month, self.reader))))

    @property
    def small_choices(self) -> str:
        """How the program settles what cannot wait for a reply."""
        said = orders.announcement(self.state, [self.reader.player])
        return self.say(said) if said else ""

    @property
    def expeditions(self) -> str:
        """For one whose armies have moved without orders."""
        if not self.acting or self.reader.player in self.month.handed_in:
            return ""
        posts = [message("action.army_at", name=numeral(army.number), hex=army.post) for army in self.acting]
        return self.say("letter.acting", armies=posts, first=numeral(self.acting[0].number))

    @property
    def event(self) -> str:
        """His own, where it has been rolled and waits for the replies."""
        if self.reader.player not in self.month.events:
            return ""
        row = self.month.events[self.reader.player]
        return self.say("letter.event", name=row.name, text=meaning(row))

    @cached_property
    def reply(self) -> str:
        return writing.template(
            self.state, self.reader.player, self.language, name=self.reader.name, battles=self.battles,
            armies=self.acting if self.must_act else self.armies, move=self.state.turn,
            questions=[each.number for each in self.questions],
        )  # fmt: skip

    @property
    def help(self) -> list[str]:
        asked = {"armies": bool(self.armies), "questions": bool(self.questions)}
        lines = writing.how_to_fill(self.state, self.language, self.battles, **asked)
        return [*lines, *filter(None, [self._grades])]

    @property
    def _grades(self) -> str:
        names = [row.name for row in named_grades(self.state)] if self.battles else []
        return self.say("letter.grades", names=names) if names else ""

    def pairing(self, battle: Battle) -> str:
        """Whom he fights, where and when."""
        state, own = self.state, battle.side(self.reader.player)
        rivals = tuple(self._who(side) for side in battle.sides if side.team != own.team)
        parts = [self.say("letter.battle", number=battle.number, rivals=rivals)]
        if partners := [self._who(side) for side in battle.sides if side.team == own.team and side != own]:
            parts.append(self.say("letter.beside", partners=partners))
        if place := state.hexes.get(battle.hex or ""):
            ground = place.site or message(f"terrain.{place.terrain}")
            parts.append(self.say("letter.at", hex=place.id, ground=ground))
        if battle.postponed:
            parts.append(self.say("letter.postponed", turn=battle.postponed))
        if battle.planned:
            parts.append(self.say("letter.planned", day=day(battle.planned, self.language)))
        elif self.deadline:
            parts.append(self.say("letter.play_by", day=self.deadline))
        return f"{', '.join(parts)}."

    def _who(self, side: Side) -> str:
        """Such as "Ann (Skaven)", or "Ann (Red, Skaven)" for a member of a team."""
        empire = side_name(self.state, side)
        name = side.member or empire
        team = "" if empire == name else empire
        about = [each for each in (team, side_race(self.state, side)) if each]
        return self.say("letter.with_race", name=name, about=about) if about else name

    def terms(self, battle: Battle) -> Iterator[Line]:
        """What he fields and must bring."""
        state, side = self.state, battle.side(self.reader.player)
        fielded = forces(state, battle, battle.agreed or state.battle_points(battle.turn)) or ()
        force = fielded[battle.sides.index(side)]
        sums = [f"{points} {self.say(label)}" for label, points in sum_of(state, battle, side, force)[1:]]
        is_agreed = side.agreed or (battle.agreed and not battle.usual)
        size = message("letter.agreed" if is_agreed else "letter.usual", size=force.agreed)
        points = dict(zip(battle.players, (each.fielded for each in fielded), strict=True))
        theirs = [sum(points[each] for each in team) for team in battle.teams if side.player not in team]
        yield Line(self.say("letter.fields", count=force.fielded, why=[size, *sums], theirs=theirs))
        if any(each.player == side.player for each in reports_of(state, battle.id)):
            yield Line(self.say("letter.reported"))
        if side.army is not None and state.has("armies"):
            heroes = [state.heroes[key].name for key in side.heroes]
            named = [unit_name(state, unit) for unit in must_take_part(state, side) if unit.hero is None]
            key = "letter.army_with" if heroes or named else "letter.army_alone"
            yield Line(self.say(key, army=numeral(state.armies[side.army].number), names=[*heroes, *named]))
        elif state.has("armies"):
            yield Line(self.say("letter.garrison"))
        for hero in side.heroes:
            if items := [item_name(item) for key, item in carried(state, battle, side) if key == hero]:
                yield Line(self.say("letter.items", hero=state.heroes[hero].name, items=items), Need.DETAIL)
        season = state.season(battle.turn)  # what holds all through it is in the news
        remarks = [each for each in conditions_of(state, battle) if each != Remark(season.name, season.text)]
        remarks += [
            Remark(each.source.name, each.source.text, self._bearer(each)) for each in self._effects(battle)
        ]
        yield from (Line(text, Need.DETAIL) for text in dict.fromkeys(map(self._remark, remarks)))

    def _remark(self, remark: Remark) -> str:
        name = message("news.changed", what=remark.name, by=remark.detail) if remark.detail else remark.name
        said = self.say("news.named" if remark.text else "news.row", name=name, text=remark.text)
        return one_line(said, _REMARK)

    def _effects(self, battle: Battle) -> Iterator[Lasting]:
        """Those of this battle, and of all his battles this turn. Points are in the sum."""
        state, side = self.state, battle.side(self.reader.player)
        yield from (each for each in bearing_on(state, battle, side) if each.effect.name != "points")
        for each in state.lasting.values():
            held = (each.effect.name, each.player, each.until, each.turn, each.battle)
            if held == ("battle_note", side.player, "turn", battle.turn, None):
                yield each

    def _bearer(self, effect: Lasting) -> str:
        if effect.hero is not None:
            return self.state.heroes[effect.hero].name
        return unit_name(self.state, self.state.units[effect.unit]) if effect.unit in self.state.units else ""

    def asked(self, question: Asked) -> str:
        what, source = self.say(question.choice.prompt), question.choice.step.source
        if source and self.say(source.name) not in what:
            what = self.say("letter.because", what=what, name=source.name)
        return self.say("letter.question", number=question.number, what=what)

    def explained(self, question: Asked) -> Iterator[Line]:
        """Its rule, and what each row that he may take does."""
        decision = question.choice
        yield Line(self.say(decision.rule), Need.HELP)
        for row in dict.fromkeys(each.table_row(decision.state, decision.step) for each in decision.options):
            if row and (text := self.say(meaning(row))) not in self.event:
                yield Line(self.say("news.named", name=row.name, text=text), Need.DETAIL)

    def options(self, question: Asked) -> list[str]:
        decision = question.choice
        words = (writing.option_words(decision, each, self.language) for each in decision.options)
        return list(dict.fromkeys(map(one_line, words)))

    def form(self, question: Asked) -> str:
        return agenda.KINDS[question.choice.step.kind].form

    def is_ranked(self, question: Asked) -> bool:
        return agenda.KINDS[question.choice.step.kind].ranked and not question.follows

    def choices(self, question: Asked, most: int) -> str:
        form = self.form(question)
        if form in ("introduce", "successor"):
            return self.say(f"letter.type_{form}")
        if question.choice.anywhere:
            return self.say("letter.type_hexes")
        options = self.options(question)
        more = [self.say("letter.more", count=len(options) - most)] if options[most:] else []
        listed = self.say("letter.options", options=" | ".join([*options[:most], *more]))
        return (
            f"{listed} {self.say('letter.type_name')}" if form in ("give_item", "name_regiment") else listed
        )

    def position(self, army: Army) -> str:
        if army.hex and army.id in self.state.held_armies():
            return self.say("letter.army_held", army=numeral(army.number), hex=army.hex)
        if army.disbanded:
            return self.say("letter.army_expected", army=numeral(army.number))
        steps = list(orders.rules_for(self.state).paces(self.month.at_pace, army.id))
        span = f"{steps[0]}–{steps[-1]}" if steps[1:] else str(steps[0])
        key = "letter.army_at" if army.hex else "letter.army_unplaced"
        return self.say(key, army=numeral(army.number), hex=army.hex, span=span, count=steps[-1])

    def _lines(self, most: int) -> Iterator[Line]:
        yield Line(title(self.state, self.voice), Need.ALWAYS)
        lead = [(each, Need.UPSHOT) for each in self.upshots]
        yield from _listed(self.say(f"letter.{self.lead}", name=self.reader.name), lead)
        lead = [(each, Need.ASIDE if each in self._rolls else Need.DETAIL) for each in self.fortunes]
        yield from _listed(self.say("letter.fortunes"), lead)
        yield Line("\n" * bool(self.upshots or self.fortunes) + self.greeting, Need.ALWAYS)
        if self.event:
            yield Line(f"\n{one_line(self.event, 500)}", Need.UPSHOT)
        for battle in self.battles:
            yield Line(f"\n{self.pairing(battle)}")
            yield from (Line(f"• {line.text}", line.need) for line in self.terms(battle))
        told: set[Line] = set()
        for above, question in zip([None, *self.questions], self.questions, strict=False):
            listed = (
                self.say("letter.may_follow")
                if question.follows and above and above.choice.step.kind == question.choice.step.kind
                else self.choices(question, most)
            )
            yield Line(f"\n{self.asked(question)}\n• {listed}")
            hints = [Line(self.say("letter.ranked"), Need.UPSHOT)] * (
                self.is_ranked(question) and not question.choice.anywhere
            )
            new = [line for line in (*hints, *self.explained(question)) if line not in told]
            told.update(new)
            yield from (Line(f"• {line.text}", line.need) for line in new)
        if self.armies:
            key = "letter.orders_in" if self.reader.player in self.month.handed_in else "letter.orders"
            yield Line(f"\n{self.say(key, turn=self.state.turn)}")
            yield from (Line(f"• {self.position(army)}", Need.UPSHOT) for army in self.armies)
        if self.expeditions:
            yield Line(f"\n{self.expeditions}")
        if self.has_tasks or self.expeditions:
            yield Line(f"\n{self.say('letter.how')}", Need.REPLY)
            words = {
                self.say(f"reply_help.{each}") for each in ("army", "battle")
            }  # he cannot do without these
            words.add(self._grades)
            yield from (Line(f"• {line}", Need.UPSHOT if line in words else Need.HELP) for line in self.help)
            if self.small_choices:
                yield Line(f"• {self.small_choices}", Need.UPSHOT)
            heading, *lines = self.reply.split("\n")
            yield Line(f"\n{heading}", Need.ALWAYS)
            stories = {writing.opening("story", self.language, battle.number) for battle in self.battles}
            yield from (Line(line, Need.HELP if line in stories else Need.REPLY) for line in lines)


def _listed(heading: str, items: list[tuple[str, Need]]) -> Iterator[Line]:
    """The heading goes with the first of them, which is the last to be dropped."""
    for place, (text, need) in enumerate(items):
        yield Line(f"\n{heading}\n" * (place == 0) + f"• {one_line(text, _UPSHOT)}", need)


def _joined(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines)


def _size(lines: list[Line]) -> int:
    return length(_joined(lines))
