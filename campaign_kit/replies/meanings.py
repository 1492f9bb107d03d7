"""What one line of a reply means in the campaign as it stands: a slip for the tray, or why it is refused."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from zlib import crc32

from msgspec import structs

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.core import accounts, limits, tray
from campaign_kit.rules.core.actions import Agree, Report
from campaign_kit.rules.core.agenda import KINDS
from campaign_kit.rules.core.edits.post import SendOut, settle
from campaign_kit.rules.core.members import member_in
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.orders import check_orders, check_value, orders_for, rules_for, slip_for
from campaign_kit.rules.core.post import Slip
from campaign_kit.rules.core.questions import Asked, asked, objection, rehearsal
from campaign_kit.rules.core.records import Army, Battle
from campaign_kit.rules.core.state import State, numeral
from campaign_kit.rules.core.wishes import as_wish, why_not, wishes_written
from campaign_kit.storage.entries import Entry
from campaign_kit.storage.history import History
from campaign_kit.words import LANGUAGES, catalogue

from .lexicon import KINDS as LINE_KINDS
from .lexicon import STANDING, Scanner, nearest, stems_of, wordings, words_of
from .reading.answers import own_words, read_answer
from .reading.finding import MAX_LINES
from .reading.lines import Written, may_be_an_order, opened
from .reading.orders import (
    Gist,
    army_meant,
    check_hint,
    gist_of,
    order_words,
    read_army,
    read_standing,
    turn_named,
)
from .reading.people import Person, everybody
from .reading.places import places_of
from .reading.results import BattleLine, battle_meant, check_opponents, read_battle
from .reading.stories import story_and_rest
from .writing import army_opening, option_words

_LONGEST_LINE = 1_000  # but for a story
_MOST_TYPOS = 3
_SAY_NOTHING = (
    "filler", "thanks", "greeting", "please", "i_choose", "never", "correction", "apology", "you_choose",
    "intent", "future", "with", "no_story",
)  # fmt: skip


class Meanings:
    def __init__(self, history: History) -> None:
        self._history, self._state = history, history.state
        self._sent_out: dict[int, list[State]] = {}
        self._known: dict[tuple[Person, int, Written, bool], list[Slip]] = {}

    def of(self, writer: Person, turn: int, line: Written, *, with_result: bool) -> list[Slip]:
        """`turn` is its reply's, and `with_result` whether the reply reports a battle of that turn."""
        key = writer, turn, line, with_result
        if key not in self._known:
            typed = limits.clean_text(line.typed[: limits.TEXT])
            own = {"member": writer.member, "heading": turn, "typed": typed}
            self._known[key] = [structs.replace(each, **own) for each in self._tried(*key)]
        return self._known[key]

    def parts_of(self, writer: Person, turn: int, line: Written) -> Iterator[Written]:
        """The line itself, or a story and what is held back from it."""
        story, rest = line.body, ""
        if line.kind == "story" and len(story) <= limits.TEXT:
            battle = self._battle_of(writer, turn, line)
            story, rest = story_and_rest(self._state, story, battle.hex if battle else None)
        yield structs.replace(line, body=story, typed=line.typed.removesuffix(rest).rstrip())
        if rest:
            yield Written("held_back", rest, line.subject or "0", typed=rest)

    def _battle_of(self, writer: Person, turn: int, line: Written) -> Battle | None:
        try:
            return battle_meant(self._state, writer, line.subject, turn)
        except CampaignError:
            return None

    def reports(self, writer: Person, turn: int, line: Written) -> bool:
        battle = self._battle_of(writer, turn, line) if line.kind == "battle" else None
        return battle is not None and battle.turn == turn and not battle.postponed

    def _tried(self, writer: Person, turn: int, line: Written, with_result: bool) -> list[Slip]:
        try:
            return self._read(writer, turn, line, with_result)
        except CampaignError as error:
            kind, key, move = self._subject(writer, turn, line, with_result)
            sealed = line.kind in ("army", *STANDING) or (line.kind == "story" and bool(line.misspelt))
            offer = self._with_near_names(writer, turn, line, with_result)
            offer = offer or self._mended(writer, turn, line, with_result, error)
            return [
                Slip(
                    0,
                    writer.player,
                    kind,
                    key,
                    move,
                    status="mend",
                    why=self._in_names(error.message),
                    offer=offer,
                    sealed=sealed,
                )
            ]

    def _in_names(self, why: Message) -> Message:
        """The word that a reader stopped at may be a code that stood for a name."""
        quoted = {key: why.values.get(key) for key in ("word", "name")}
        names = {key: self._state.atlas.called(each) for key, each in quoted.items() if isinstance(each, str)}
        return Message(why.key, why.values | names)

    def _with_near_names(self, writer: Person, turn: int, line: Written, with_result: bool) -> str:
        """The line with the places that it may have meant, if it can then be read."""
        places, questions = places_of(self._state), self._questions(writer, line)
        if (
            places.is_a_grid
            or line.kind not in ("question", "army", *STANDING)
            or len(line.body) > _LONGEST_LINE
        ):
            return ""
        is_asked = line.kind == "question" and questions
        own = own_words(questions[0].choice) if is_asked else order_words(self._state)
        for body in (each for each in places.guesses(line.body, own) if each != line.body):
            meant = structs.replace(line, body=body, typed=body.join(line.typed.rsplit(line.body, 1)))
            try:
                self._read(writer, turn, meant, with_result)
            except CampaignError as error:
                if typed := self._mended(writer, turn, meant, with_result, error):
                    return typed
            else:
                return meant.typed
        return ""

    def _mended(
        self, writer: Person, turn: int, line: Written, with_result: bool, error: CampaignError
    ) -> str:
        """The line with its near words put right, if it can then be read."""
        for _ in range(_MOST_TYPOS):
            values = error.message.values
            word = str(values.get("word") or values.get("name") or "")
            near = nearest(word, _openers() if line.misspelt else self._vocabulary(writer, line))
            if (
                near
                and line.kind == "battle"
                and (stems_of(near) == stems_of(word) or Scanner(near).is_only())
            ):
                break  # a name's case, or a small word, tells who won
            typed = near and re.sub(
                rf"(?<!\w){re.escape(word)}(?!\w)", near.replace("\\", r"\\"), line.typed, count=1
            )
            if not typed or (mended := opened(typed)) is None or typed == line.typed:
                break
            try:
                self._read(writer, turn, line := mended, with_result)
            except CampaignError as another:
                error = another
            else:
                return typed
        return ""

    def _vocabulary(self, writer: Person, line: Written) -> Iterator[str]:
        state = self._state
        names = [each.name for each in (*everybody(state), *state.heroes.values())]  # type: ignore[attr-defined]
        for each in self._questions(writer, line) if line.kind == "question" else ():
            names += [
                option_words(each.choice, o, tongue)
                for o in each.choice.options[:200]
                for tongue in LANGUAGES
            ]
        yield from _reply_words()
        yield from (
            word for name in (*names, *state.own.buildable) for word in re.findall(r"[^\W\d_]{3,}", name)
        )

    def _subject(self, writer: Person, turn: int, line: Written, with_result: bool) -> tuple[str, int, int]:
        """Of a line that is refused, so that the mended one takes its place."""
        state, kind = self._state, "result" if line.kind == "battle" else line.kind
        try:
            line = self._placing(writer, line) or line
            if line.kind == "army":
                army = army_meant(state, writer, line.subject)
                named = turn_named(line)
                move = named or self._move_meant(writer.player, turn, with_result)
                is_after_move = move > turn or with_result
                if self._is_a_task(army, gist_of(state, line.body), turn, named, is_after_move=is_after_move):
                    return "task", army.id, state.turn
                is_late = move == state.turn and rules_for(state).acts_later(state, army.id)
                return "task" if is_late else "army", army.id, move
            if line.kind in ("battle", "story"):
                return kind, battle_meant(state, writer, line.subject, turn).id, 0
            if line.kind == "question":
                return "question", self._question(writer, line).number, 0
        except CampaignError:
            return kind, -1 - crc32(" ".join(words_of(line.subject)).encode()), 0
        slots = state.system.orders.standing if state.system.orders else ()
        return next((each.name for each in slots if each.opening == kind), kind), 0, 0

    def _read(self, writer: Person, turn: int, line: Written, with_result: bool) -> list[Slip]:
        if line.kind == "too_long":
            raise CampaignError("replies.too_many_lines", limit=MAX_LINES)
        if line.misspelt:
            raise CampaignError("replies.unknown_word", word=line.misspelt)
        if len(line.body) > _LONGEST_LINE and line.kind not in ("", "held_back", "story"):
            raise CampaignError("refusal.text_too_long", limit=_LONGEST_LINE)
        with refusals_as_errors():
            if placing := self._placing(writer, line):
                return [self._answer(writer, placing)]
            if line.kind == "army":
                return self._army(writer, turn, line, with_result)
            if line.kind == "battle":
                return self._battle(writer, turn, line)
            return [self._single(writer, turn, line)]

    def _single(self, writer: Person, turn: int, line: Written) -> Slip:
        state, player = self._state, writer.player
        if line.kind in ("", "held_back"):
            return self._left_over(writer, turn, line)
        if line.kind == "question":
            return self._answer(writer, line)
        if line.kind == "story":
            battle, story = battle_meant(state, writer, line.subject, turn), limits.clean_text(line.body)
            if not story:  # it replaces one that waits, as any refused line does, but none that is published
                raise CampaignError("replies.all_held_back")
            words = Scanner(story[:40])
            is_withdrawn = words.word("nobody", "nothing", "no_story") and not words
            return Slip(0, player, "story", battle.id, meaning=tray.written("" if is_withdrawn else story))
        if line.kind == "language":
            words = Scanner(line.body)
            if (language := words.word(*LANGUAGES)) is None:
                raise CampaignError("replies.expected_language", word=line.body.split()[0][:40])
            words.finish()
            return Slip(0, player, "language", meaning=tray.written(language))
        slots = state.system.orders.standing if state.system.orders else ()
        if (slot := next((each for each in slots if each.opening == line.kind), None)) is None:
            raise CampaignError("absence.no_standing")
        check_value(state, player, slot, value := read_standing(state, writer, slot, line.body, turn))
        return Slip(0, player, slot.name, meaning=tray.written(value), sealed=True)

    def _left_over(self, writer: Person, turn: int, line: Written) -> Slip:
        battle = self._battle_of(writer, turn, line) if line.subject else None
        why = message(f"replies.{line.kind or ('under_story' if battle else 'left_over')}")
        text = line.body[: limits.TEXT]
        is_an_order = may_be_an_order(line.body) or may_be_an_order(places_of(self._state).coded(text))
        sealed = is_an_order or bool(story_and_rest(self._state, text)[1])
        key, mark = battle.id if battle else 0, crc32(line.body.encode())
        return Slip(0, writer.player, "left", key, mark, status="doubt", why=why, sealed=sealed)

    # Questions

    def _placing(self, writer: Person, line: Written) -> Written | None:
        """At set-up, "army I: D3" answers the question of where that army starts."""
        if line.kind != "army" or not self._state.setting_up or turn_named(line):
            return None
        army = army_meant(self._state, writer, line.subject).id
        numbers = (str(each.number) for each in asked(self._state) if each.choice.step.army == army)
        return next((structs.replace(line, kind="question", subject=each) for each in numbers), None)

    def _questions(self, writer: Person, line: Written) -> list[Asked]:
        own = (each for each in asked(self._state) if each.player == writer.player)
        return [each for each in own if line.subject.lstrip("0") in ("", str(each.number))]

    def _question(self, writer: Person, line: Written) -> Asked:
        if len(meant := self._questions(writer, line)) != 1:
            numbers = tuple(each.number for each in asked(self._state) if each.player == writer.player)
            raise CampaignError(
                "replies.which_question" if numbers else "replies.no_questions", numbers=numbers
            )
        return meant[0]

    def _answer(self, writer: Person, line: Written) -> Slip:
        """One wish must be possible now, unless the question follows another, on which it may build."""
        question = self._question(writer, line)
        state, step = question.choice.state, question.choice.step
        wishes, offered = read_answer(question.choice, line.body), question.choice.options
        if type(wishes[0]) in KINDS[step.kind].free:
            if wishes[0] not in offered and (why := objection(state, step, wishes[0])):
                raise CampaignError(why)
        elif not question.follows and {as_wish(step, each) for each in offered}.isdisjoint(
            as_wish(step, each) for each in wishes
        ):
            raise CampaignError(why_not(state, step, wishes[0]))
        return Slip(
            0, writer.player, "question", question.number, meaning=wishes_written(state, step, wishes)
        )

    # Battles

    def _battle(self, writer: Person, turn: int, typed: Written) -> list[Slip]:
        state = self._state
        battle = battle_meant(state, writer, typed.subject, turn)
        check_opponents(state, battle, typed.hint)
        line = read_battle(state, writer, battle, typed.body)
        if battle.settled and not battle.played and not line.not_played:
            raise CampaignError("replies.not_played")

        def slip(kind: str, meaning: object) -> Slip:
            return Slip(
                0, writer.player, kind, battle.id, meaning="" if meaning is None else tray.written(meaning)
            )

        def dispute(said: Message) -> Slip:
            return structs.replace(slip("dispute", limits.one_line(typed.body)), why=said)

        if not line.result:
            size = Agree(line.points, line.storm) if line.points else None
            if line.storm and not state.system.storms(state, battle.turn):
                raise CampaignError("refusal.no_storm")
            if size and battle.settled and size.points != battle.agreed:
                return [dispute(message("game.points", count=size.points))]
            parts = (("date", line.planned and line.planned.isoformat()), ("size", size))
            return [slip("result", None)] * line.not_played + [slip(*each) for each in parts if each[1]]
        account = _account(state, writer, battle, line)
        if not battle.settled:
            settle(rehearsal(state), battle, account)
        elif not accounts.agrees(battle, account):
            return [dispute(accounts.account_words(state, battle.id, account))]
        return [slip("result", account)]

    # Armies

    def _army(self, writer: Person, answered: int, typed: Written, with_result: bool) -> list[Slip]:
        state, player, named = self._state, writer.player, turn_named(typed)
        army = army_meant(state, writer, typed.subject)
        check_hint(state, army, typed.hint)
        rules, line = rules_for(state), read_army(state, army, typed.body)
        coming, order, found = rules.next_move(state, player), line.order, []
        turn = named or self._move_meant(player, answered, with_result)
        if self._is_a_task(
            army,
            Gist(line.only_acts, line.stays),
            answered,
            named,
            is_after_move=turn > answered or with_result,
        ):
            here = {slot.name: army.hex for slot in rules.slots if slot.takes == "place"}
            task = rules.record(army.id, structs.replace(order.plan, **here), rules.plan())
            found.append(slip_for(state, player, task, state.turn, "task"))
            if not line.stays or named or coming > state.rules.turns:
                return found
            order, turn = rules.record(army.id, rules.plan(), rules.plan()), coming
        is_timely = turn == coming or (named is not None and turn > coming)
        check_orders(state, player, turn if is_timely else coming, (order,))
        if is_timely and army not in rules.marching(state, player, turn):
            raise CampaignError("replies.army_is_out", army=numeral(army.number))
        slip = slip_for(state, player, order, turn)
        if not is_timely:
            why = message("replies.move_is_past" if turn < coming else "replies.move_is_far", turn=coming)
            slip = structs.replace(
                slip, status="doubt", why=why, offer=army_opening(army, "en", coming) + typed.body
            )
        return [*found, slip]

    def _is_a_task(
        self, army: Army, line: Gist, answered: int, named: int | None, *, is_after_move: bool
    ) -> bool:
        """Whether it is for this turn's expedition, and not the next turn's move."""
        state = self._state
        if not (line.only_acts and answered == state.turn and rules_for(state).acts_later(state, army.id)):
            return False
        if named is not None:
            return named == state.turn and (
                is_after_move or not line.stays or self._is_second(army.player, answered)
            )
        return is_after_move or not line.stays

    def _move_meant(self, player: int, answered: int, with_result: bool) -> int:
        """A turn may be sent out before its moves and again after them, and a reply does not say which."""
        state = self._state
        if rules_for(state).next_move(state, player) != answered + 1:
            return answered
        if with_result or answered != state.turn:
            return answered + with_result
        asked_for = self._moves_asked(player, answered)
        has_answered_first = orders_for(state, player, answered) is not None
        return answered + (answered not in asked_for or (len(asked_for) > 1 and has_answered_first))

    def _is_second(self, player: int, answered: int) -> bool:
        return answered + 1 in self._moves_asked(player, answered)

    def dispatches(self, turn: int) -> list[Entry]:
        """The last first."""
        return [each for each in self._all_dispatches if each.turn == turn]

    @cached_property
    def _all_dispatches(self) -> list[Entry]:
        return [each for each in self._history.undoable if each.action == SendOut.__name__]

    def _moves_asked(self, player: int, turn: int) -> set[int]:
        """For each dispatch of this turn, the turn of his next move then."""
        if turn not in self._sent_out:
            self._sent_out[turn] = [self._history.state_at(each.revision) for each in self.dispatches(turn)]
        return {rules_for(each).next_move(each, player) for each in self._sent_out[turn]}


def _account(state: State, writer: Person, battle: Battle, line: BattleLine) -> accounts.Account:
    drawn = member_in(state, battle.side(writer.player))
    member = line.member or (drawn.id if drawn else line.named or writer.member)
    report = Report(
        line.winner,
        forfeit=line.forfeit,
        heroes_lost=tuple(dict.fromkeys(line.heroes["fallen"])),
        duels_lost=tuple(dict.fromkeys(line.heroes["duel"])),
        date=line.planned.isoformat() if line.planned else "",
        margin=0 if line.scores else line.margin,
        scores=tuple(line.scores.items()),
        members=(member,) if member else (),
    )
    return accounts.Account(report, line.points, line.storm, line.nobody_fell and not report.heroes_lost)


@cache
def _openers() -> tuple[str, ...]:
    return tuple(each for kind in LINE_KINDS for each in wordings(kind))


@cache
def _reply_words() -> tuple[str, ...]:
    """But for those that say nothing, since the word that was typed may be a "not"."""
    keys = (key.partition(".")[2] for key in catalogue() if key.startswith("reply_word."))
    telling = (key for key in keys if key not in _SAY_NOTHING)
    return tuple(each for key in telling for each in wordings(key) if " " not in each)
