"""What the battles' lines of one paste come to. They are tried on a copy of the position."""

from msgspec import structs

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Keeper
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import Agree, Edit, battle_label
from campaign_kit.rules.core.agenda import takes
from campaign_kit.rules.core.edits.lateness import DisputeResult, PlanBattle
from campaign_kit.rules.core.edits.post import HoldAccount, account_words, accounts_of, disagreement
from campaign_kit.rules.core.edits.stories import AddStory
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.post import Account
from campaign_kit.rules.core.questions import rehearsal
from campaign_kit.rules.core.records import Battle
from campaign_kit.storage.store import Author

from .reading.people import Person
from .reading.results import BattleLine
from .verdicts import Verdict

_QUOTED = 80  # characters of a story


class Results:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self.state = keeper.state  # with the reports so far held, and none of them played

    def _tried(self, edit: Edit) -> Edit:
        draft = rehearsal(self.state)
        edit.apply(draft)
        self.state = draft.finish()
        return edit

    def _taken(self, writer: Person, about: Message, what: Message, edit: Edit) -> Verdict:
        self._tried(edit)
        return Verdict(writer, about, "taken", what, lambda author: self._keeper.act(author, edit))

    def _held(self, writer: Person, battle: Battle) -> Account | None:
        return next(
            (each for each in accounts_of(self.state, battle.id) if each.player == writer.player), None
        )

    def battle(self, writer: Person, battle: Battle, line: BattleLine, typed: str) -> list[Verdict]:
        about, battle = message("replies.battle", number=battle.number), self.state.battles[battle.id]
        if battle.settled and not battle.played:
            raise CampaignError("replies.not_played")
        if not line.result:
            return self._arrangements(writer, about, battle, line)
        held = self._held(writer, battle)
        account = _account(writer, battle, line, held.story if held else "")
        what = self._said(account)
        if battle.settled:
            return [self._too_late(writer, about, battle, account, typed)]
        same = account == held
        verdict = (
            Verdict(writer, about, "known", what)
            if same
            else self._taken(writer, about, what, HoldAccount(account))
        )
        verdict.battle = battle.id
        return [verdict]

    def _said(self, account: Account) -> Message:
        state = self.state
        parts = account_words(state, account).values["what"]
        assert isinstance(parts, tuple)
        names = {
            "fallen": tuple(state.heroes[hero].name for hero in account.fallen),
            "duels": tuple(state.heroes[hero].name for hero in account.duels),
            "member": (state.members[account.member].name,) if account.member else (),
        }
        more = [message(f"replies.{key}", names=each) for key, each in names.items() if each]
        more += [message(f"reply_part.{key}") for key in ("storm", "forfeit") if getattr(account, key)]
        return message("replies.result", battle=battle_label(state, account.battle), what=(*parts, *more))

    def _too_late(
        self, writer: Person, about: Message, battle: Battle, account: Account, typed: str
    ) -> Verdict:
        """The result stands. A report that says something else is kept as a dispute of it."""
        if _agrees(battle, account):
            return Verdict(writer, about, "known", message("replies.result_is_in"))
        what, why = message("replies.result_differs", what=self._said(account)), limits.one_line(typed)
        if (writer.player, why) in battle.disputes:
            return Verdict(writer, about, "asked", what)
        verdict = self._taken(writer, about, what, DisputeResult(battle.id, writer.player, why))
        verdict.fate = "asked"
        return verdict

    def _arrangements(
        self, writer: Person, about: Message, battle: Battle, line: BattleLine
    ) -> list[Verdict]:
        if battle.settled:
            return [Verdict(writer, about, "known", message("replies.result_is_in"))]
        found = []
        if line.planned:
            what = message("replies.planned", day=(day := line.planned.isoformat()))
            known = Verdict(writer, about, "known", what)
            found.append(
                known
                if battle.planned == day
                else self._taken(writer, about, what, PlanBattle(battle.id, day))
            )
        if line.points:
            found.append(self._size(writer, about, battle, Agree(line.points, line.storm)))
        return found

    def _size(self, writer: Person, about: Message, battle: Battle, size: Agree) -> Verdict:
        keeper, what = self._keeper, message("game.points", count=size.points)
        if battle.agreed == size.points:
            return Verdict(writer, about, "known", what)
        if not any(each.battle == battle.id and takes(each, Agree) for each in self.state.steps.values()):
            return Verdict(writer, about, "refused", message("replies.size_with_result"))
        if battle.status == "agreed":  # by the other side, in this paste
            return Verdict(writer, about, "asked", message("replies.size_differs", count=size.points))

        def agree(author: Author) -> None:
            for decision in keeper.pending:
                if decision.step.battle == battle.id and takes(decision.step, Agree):
                    keeper.act(author, decision.address(size))

        draft = rehearsal(self.state)
        draft.edit(battle, agreed=size.points, status="agreed")
        self.state = draft.finish()
        return Verdict(writer, about, "taken", what, agree)

    def story(self, writer: Person, battle: Battle, typed: str) -> Verdict:
        about, battle = message("replies.story", number=battle.number), self.state.battles[battle.id]
        story, held = limits.clean_text(typed), self._held(writer, battle)
        short = limits.one_line(story)
        what = message("replies.quoted", words=short[:_QUOTED] + "…" * (len(short) > _QUOTED))
        if story in battle.story or (held and held.story == story):
            return Verdict(writer, about, "known", what)
        if battle.settled:
            return self._taken(writer, about, what, AddStory(battle.id, story))
        if held is None:
            raise CampaignError("replies.story_with_result")
        return self._taken(writer, about, what, HoldAccount(structs.replace(held, story=story)))

    def mark_conflicts(self, verdicts: list[Verdict]) -> None:
        """Both reports are kept, and neither is played."""
        for verdict in verdicts:
            if verdict.battle and verdict.fate != "replaced" and disagreement(self.state, verdict.battle):
                verdict.fate, verdict.what = "asked", message("replies.reports_differ", what=verdict.what)


def _account(writer: Person, battle: Battle, line: BattleLine, story: str) -> Account:
    return Account(
        battle.id,
        writer.player,
        line.winner,
        points=line.points,
        scores=tuple(line.scores.items()),
        fallen=tuple(dict.fromkeys(line.heroes["fallen"])),
        duels=tuple(dict.fromkeys(line.heroes["duel"])),
        story=story,
        storm=line.storm,
        member=line.member or (None if battle.side(writer.player).member else writer.member),
        forfeit=line.forfeit,
        margin=0 if line.scores else line.margin,
        date=line.planned.isoformat() if line.planned else "",
    )


def _agrees(battle: Battle, account: Account) -> bool:
    fallen = {hero for side in battle.sides for hero in side.heroes_lost}
    duels = {hero for side in battle.sides for hero in side.duels_lost}
    return (
        (account.winner in battle.winners if account.winner else not battle.winners)
        and account.points in (None, battle.agreed)
        and all(battle.side(player).score == score for player, score in account.scores)
        and fallen.issuperset(account.fallen)
        and duels.issuperset(account.duels)
    )
