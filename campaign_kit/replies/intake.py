"""One paste against the campaign as it stands: first what it would do, and then doing it."""

import re
from collections.abc import Collection, Iterable

from msgspec import structs

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper import Actor, Keeper
from campaign_kit.rules.badlands.standing import StandingAnswers, check_standing, standing_words
from campaign_kit.rules.core.edits.languages import SetLanguage
from campaign_kit.rules.core.edits.pastes import NotePaste
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.questions import objection
from campaign_kit.words import LANGUAGES

from .fresh import LatestWord, Letter, letters, not_taken, topic
from .lexicon import STANDING, Scanner
from .reading.answers import read_answer
from .reading.finding import MAX_LINES, Reply, Written
from .reading.orders import read_army, read_standing
from .reading.people import Person
from .reading.results import battle_meant, read_battle
from .taking_orders import Orders
from .taking_results import Results
from .verdicts import Verdict

_LONGEST_LINE = 1_000  # but for a story
_QUOTED = 40
_ORDER = (
    "battle",
    "story",
)  # a story is kept with its result, and a result says what the armies' lines are for


class Intake:
    """Making one changes nothing, and rolls none of the campaign's dice.

    `rulings` are those of its verdicts that the organiser consents to. `again` takes old replies as new.
    """

    def __init__(
        self, keeper: Keeper, replies: Iterable[Reply], rulings: Collection[str] = (), *, again: bool = False
    ) -> None:
        self._keeper, self._state = keeper, keeper.state
        self._results, self._orders = Results(keeper), Orders(keeper, rulings)
        found = letters(self._state, replies)
        self.letters = found if again else not_taken(self._state, found)
        self.taken_before = len(found) - len(self.letters)
        self._reported, self._word = False, LatestWord(self._state, afresh=again)
        self._latest: dict[object, list[Verdict]] = {}
        verdicts = [verdict for letter in self.letters for verdict in self._read(letter)]
        self._results.mark_conflicts(verdicts)
        verdicts += self._orders.verdicts()
        writers = list(dict.fromkeys(letter.writer for letter in self.letters))
        self._in_order_of_work = verdicts
        self.verdicts = sorted(verdicts, key=lambda each: writers.index(each.writer))

    @property
    def has_work(self) -> bool:
        return any(each.work for each in self.verdicts)

    def carry_out(self, actor: Actor) -> None:
        """As one action, which plays on as far as the replies reach. The keeper's lock must be held since
        this was made."""
        keeper, author = self._keeper, actor.author
        if not self.has_work:
            return
        with keeper.together():
            names = tuple(dict.fromkeys(each.writer.name for each in self.verdicts if each.work))
            marks = tuple(letter.mark for letter in self.letters)
            keeper.act(author, NotePaste(marks, names, tuple(self._word.noted)))
            for verdict in self._in_order_of_work:
                try:
                    if verdict.work:
                        verdict.work(author)
                except CampaignError as error:
                    if error.message.key.startswith("storage."):
                        raise  # no fault of this line's
                    verdict.fate, verdict.what = "refused", error.message
            keeper.post.play_on(author)

    def _read(self, letter: Letter) -> list[Verdict]:
        reply, writer = letter.reply, letter.writer
        if letter.problem:
            return [Verdict(writer, message("replies.whole"), "refused", letter.problem)]
        found: list[Verdict] = []
        self._reported = False
        for line in sorted(reply.lines, key=lambda line: (*_ORDER, line.kind).index(line.kind)):
            try:
                with refusals_as_errors():
                    subject = self._subject(writer, reply.turn, line)
                    if self._word.outdates(letter, subject):
                        found.append(Verdict(writer, _about(line), "known", message("replies.outdated")))
                        continue
                    verdicts = self._line(writer, reply.turn, line)
            except CampaignError as error:
                verdicts = [Verdict(writer, _about(line), "refused", error.message)]
            else:
                self._replace(writer, line, verdicts)
                self._word.note(letter, subject)
            self._latest.setdefault((writer, topic(line)), []).extend(verdicts)
            found += verdicts
        return found

    def _subject(self, writer: Person, turn: int, line: Written) -> tuple[object, ...]:
        """What a later line would replace, however either of them names it."""
        state = self._state
        if len(line.body) > _LONGEST_LINE and line.kind not in ("", "story"):
            raise CampaignError("refusal.text_too_long", limit=_LONGEST_LINE)
        if line.kind == "army":
            army = read_army(state, writer, line)
            return line.kind, army.orders.army, army.turn or turn
        if line.kind not in ("battle", "story"):
            return topic(line)
        battle = battle_meant(state, writer, line.subject, turn)
        if line.kind == "story":
            return line.kind, battle.id
        self._reported |= battle.turn == turn and not battle.postponed
        return line.kind, battle.id, bool(read_battle(state, writer, battle, line.body).result)

    def _replace(self, writer: Person, line: Written, later: list[Verdict]) -> None:
        """Work that is overruled is still done, in its order, since a later report keeps an earlier story."""
        for earlier in self._latest.get((writer, topic(line)), ()):
            if earlier.fate == "refused" or all(bool(each.battle) == bool(earlier.battle) for each in later):
                for each in later:
                    each.fate = "taken" if (each.fate, earlier.fate) == ("known", "taken") else each.fate
                earlier.fate = "replaced"

    def _line(self, writer: Person, turn: int, line: Written) -> list[Verdict]:
        state = self._state
        if line.kind == "too_long":
            raise CampaignError("replies.too_many_lines", limit=MAX_LINES)
        if not line.kind:
            raise CampaignError("replies.unknown_line")
        if line.kind == "story":
            return [self._results.story(writer, battle_meant(state, writer, line.subject, turn), line.body)]
        if line.kind == "battle":
            battle = battle_meant(state, writer, line.subject, turn)
            return self._results.battle(
                writer, battle, read_battle(state, writer, battle, line.body), line.body
            )
        if line.kind == "army":
            self._orders.add(writer, read_army(state, writer, line), turn, with_result=self._reported)
            return []
        if line.kind in STANDING:
            return [self._standing(writer, line, turn)]
        return [self._answer(writer, line) if line.kind == "question" else self._language(writer, line)]

    def _answer(self, writer: Person, line: Written) -> Verdict:
        post = self._keeper.post
        own = post.questions(writer.player, covered=True)
        meant = [each for each in own if line.subject.lstrip("0") in ("", str(each.number))]
        if len(meant) != 1:
            numbers = tuple(each.number for each in own)
            raise CampaignError("replies.which_question" if own else "replies.no_questions", numbers=numbers)
        question, decision = meant[0], meant[0].decision
        action = read_answer(decision, line.body)
        if action not in decision.options and (why := objection(decision.state, decision.step, action)):
            raise CampaignError(why)
        label = action.label(decision.state, decision.step)
        named = getattr(action, "name", "") or getattr(action, "title", "")
        if named and named not in label.values.values():
            label = message("replies.named", what=label, name=named)
        about = message("replies.question", number=question.number)
        what = message("replies.answer", question=decision.prompt, answer=label)
        return Verdict(writer, about, "taken", what, lambda by: post.answer(by, question.number, action))

    def _standing(self, writer: Person, line: Written, turn: int) -> Verdict:
        state, book = self._state, self._keeper.standing
        if not state.has("orders"):
            raise CampaignError("absence.no_standing")
        answer = read_standing(state, writer, line, turn)
        check_standing(state, given := structs.replace(StandingAnswers(writer.player), **answer))
        return Verdict(
            writer,
            _about(line),
            "taken",
            message("replies.sealed_answer"),
            lambda author: book.put(writer.player, by=author, **answer),
            sealed=standing_words(state, given),
        )

    def _language(self, writer: Person, line: Written) -> Verdict:
        if (language := Scanner(line.body).word(*LANGUAGES)) is None:
            raise CampaignError("replies.expected_language")
        edit, what = SetLanguage(writer.player, language, writer.member), message(f"language.{language}")
        return Verdict(writer, _about(line), "taken", what, lambda author: self._keeper.act(author, edit))


def _about(line: Written) -> Message | str:
    """A line that is not understood may be an order, so no more than its beginning is shown."""
    if line.kind in ("", "too_long"):
        beginning = re.split(r"[:;]|\b[^\W\d]{1,2}\d", line.body)[0][:_QUOTED].strip()
        return message("replies.quoted", words=beginning + "…" * (beginning != line.body))
    if line.kind in ("battle", "story", "army", "question"):
        return message(f"replies.{line.kind}", number=line.subject[:_QUOTED] or "?")
    return message(f"replies.{line.kind}")
