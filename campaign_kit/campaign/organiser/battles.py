"""Any battle, and putting one right."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from msgspec import structs

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper.lookup import (
    army_id,
    battle_id,
    effects_in,
    fighter_id,
    mapping,
    margin_of,
    members_among,
    person,
    scores_of,
    several,
)
from campaign_kit.rules.core.actions import Report, battle_label
from campaign_kit.rules.core.edits import battles
from campaign_kit.rules.core.edits.corrections import CorrectBattle
from campaign_kit.rules.core.edits.sides import Entrant, entrants_of
from campaign_kit.rules.core.edits.tasks import ReturnSpoils, TickTask, task_words, why_not_returned
from campaign_kit.rules.core.ledger import Task
from campaign_kit.rules.core.limits import clean_text

from .powers import KEEP, Powers, Warnings, read

BattleRef = Any  # its number, one of `campaign.battles`, or its players' names
Teams = Iterable[str | Iterable[str]]


class BattlePowers(Powers):
    def add_battle(
        self,
        teams: Teams,
        *,
        hex: str | None = None,
        points: int | Mapping[str, int] | None = None,
        bonus: Mapping[str, int] | None = None,
        armies: Mapping[str, str | None] | None = None,
        cap: bool = True,
        storm: bool = False,
        finale: bool = False,
        rewards: str = "",
        turn: int | None = None,
        reason: str = "",
    ) -> Warnings:
        """An extra battle. `["Ann", "Bo", "Eve"]` is three-way, `[["Ann", "Bo"], "Eve"]` two against one.

        `points`, `bonus` and `armies` go by player. `rewards` are effects, such as "relics 2", for each
        winner. It opens with its turn's other battles; a finale at the end of the season.
        """
        entrants = self._fitted(self._entrants(teams), points, bonus, armies)
        size = None if isinstance(points, Mapping) else points
        prizes = effects_in(rewards, "victor")
        return self._do(
            battles.AddBattle(entrants, read(hex, self._hex), size, cap, storm, finale, prizes, turn), reason
        )

    def set_battle(
        self,
        battle: BattleRef,
        *,
        teams: Teams | None = None,
        hex: str | None = KEEP,
        points: int | Mapping[str, int] | None = KEEP,
        bonus: Mapping[str, int] | None = None,
        armies: Mapping[str, str | None] | None = None,
        cap: bool = KEEP,
        storm: bool = KEEP,
        rewards: str = KEEP,
        reason: str = "",
    ) -> Warnings:
        """Change a battle that has no result yet, in `add_battle`'s terms."""
        key = battle_id(self._state, battle)
        entrants = old = entrants_of(self._state.battles[key])
        if teams is not None:
            was = {each.player: each for each in old}
            entrants = tuple(
                structs.replace(was.get(e.player, e), team=e.team, member=e.member)
                for e in self._entrants(teams)
            )
        if isinstance(points, int):
            entrants = tuple(structs.replace(each, points=None) for each in entrants)
        entrants = self._fitted(entrants, points, bonus, armies)
        edit = battles.ChangeBattle(
            key,
            KEEP if isinstance(points, Mapping) else points,
            storm,
            read(hex, self._hex),
            cap,
            read(rewards, lambda cell: effects_in(cell, "victor")),
            KEEP if entrants == old else entrants,
        )
        return self._do(edit, reason)

    def set_stand_in(self, battle: BattleRef, player: str, name: str | None, *, reason: str = "") -> Warnings:
        """Somebody else plays this player's side. None takes that back."""
        return self._do(
            battles.SetStandIn(battle_id(self._state, battle), self._player(player), name or ""), reason
        )

    def forfeit_battle(self, battle: BattleRef, *, winner: str, reason: str = "") -> Warnings:
        """A win with no injuries and no Storm of Magic relics, whether or not a size was agreed."""
        report = Report(self._empire(winner), forfeit=True, members=members_among(self._state, [winner]))
        return self._do(battles.SettleBattle(battle_id(self._state, battle), report), reason)

    def cancel_battle(self, battle: BattleRef, *, reason: str = "") -> Warnings:
        """Not played: as if there had been no challenge."""
        return self._do(battles.CallOffBattle(battle_id(self._state, battle)), reason)

    def record_battle(
        self,
        fielded: Mapping[str, int],
        *,
        winner: str | Iterable[str] | None = None,
        draw: bool = False,
        teams: Teams | None = None,
        hex: str | None = None,
        turn: int | None = None,
        date: str = "",
        story: str = "",
        scores: Mapping[str, int] | None = None,
        reason: str = "",
    ) -> Warnings:
        """Write down a battle as it was fielded, with no rolls.

        With neither a winner nor a draw it has no result, and holds nothing up. Several winners are one team.
        """
        fielded = mapping(fielded)
        winners = [] if winner is None else [self._empire(name) for name in several(winner)]
        entrants = self._fitted(self._entrants(list(fielded) if teams is None else teams), fielded)
        if not set(winners) <= {each.player for each in entrants}:
            raise CampaignError("refusal.winner_not_in_battle")
        if len(winners) > 1:
            entrants = tuple(structs.replace(e, team=-1) if e.player in winners else e for e in entrants)
        scored = scores_of(self._state, scores or {})
        edit = battles.RecordBattle(
            entrants, next(iter(winners), None), draw, read(hex, self._hex), turn, date, story, scored
        )
        return self._do(edit, reason)

    def correct_battle(
        self,
        battle: BattleRef,
        *,
        winner: str | None = None,
        draw: bool = False,
        forfeit: bool = False,
        played: bool = True,
        points: int = KEEP,
        fielded: Mapping[str, int] = KEEP,
        heroes_lost: Iterable[str] = KEEP,
        date: str = KEEP,
        story: str = KEEP,
        scores: Mapping[str, int] = KEEP,
        grade: str = KEEP,
        roll: bool = False,
        preview: bool = False,
        reason: str = "",
    ) -> Warnings:
        """Put an earlier battle right, and pay the difference. Returns what is left for you to settle.

        `roll` opens the new result's aftermath rolls. `preview` only returns the list.
        """
        said = {
            "forfeit" if forfeit else "won": winner is not None or forfeit,
            "drawn": draw,
            "not_played": not played,
        }
        verdicts: list[Any] = [verdict for verdict, so in said.items() if so]
        if len(verdicts) > 1:
            raise CampaignError("refusal.won_and_drawn")
        key = battle_id(self._state, battle, settled=True)
        side = partial(fighter_id, self._state, self._state.battles[key])

        def by_side(given: object) -> list[tuple[int, Any]]:
            return [(side(name), value) for name, value in mapping(given).items()]

        edit = CorrectBattle(
            key,
            next(iter(verdicts), KEEP),
            read(winner, side),
            points,
            read(fielded, lambda given: dict(by_side(given))),
            read(heroes_lost, lambda names: tuple(map(self._hero, several(names)))),
            date,
            story,
            roll=roll,
            margin=read(grade, lambda name: margin_of(self._state, name)),
            scores=read(scores, lambda given: tuple(by_side(given))),
        )
        if not preview:
            return self._do(edit, reason)
        with refusals_as_errors():
            return self._said(edit.consequences(self._state))

    def to_settle(self) -> list[str]:
        """All that corrections have left for you."""
        return self._said(task_words(self._state, task) for task in self._state.tasks.values())

    def return_spoils(self, battle: BattleRef, *, reason: str = "") -> Warnings:
        """Hand back what a corrected battle paid too much. Returns what is still yours to settle."""
        tasks = self._tasks(battle)
        with self._actor.batch(whole=True) as batch:
            batch.require_organiser()
            for task in reversed(tasks):
                if not why_not_returned(batch.state, task):
                    batch.play(ReturnSpoils(task.id), reason=clean_text(reason))
        left = (each for each in self._state.tasks.values() if each.battle == tasks[0].battle)
        return self._said(task_words(self._state, task) for task in left)

    def mark_settled(self, battle: BattleRef, *, reason: str = "") -> None:
        """Tick all that a corrected battle has left, and return nothing."""
        tasks = self._tasks(battle)
        with self._actor.batch(whole=True) as batch:
            batch.require_organiser()
            for task in tasks:
                if task.id in batch.state.tasks:  # an earlier tick may have made it needless
                    batch.play(TickTask(task.id), reason=clean_text(reason))

    def _tasks(self, battle: BattleRef) -> list[Task]:
        key = battle_id(self._state, battle, settled=True)
        if not (tasks := [each for each in self._state.tasks.values() if each.battle == key]):
            raise CampaignError("refusal.nothing_to_settle", battle=battle_label(self._state, key))
        return tasks

    def _entrants(self, teams: Teams) -> tuple[Entrant, ...]:
        numbered = enumerate(several(teams))
        people = [(number, person(self._state, name)) for number, team in numbered for name in several(team)]
        return tuple(Entrant(player, number, member=member) for number, (player, member) in people)

    def _empire(self, name: str) -> int:
        """In a battle, a member's name stands for his empire."""
        return person(self._state, name)[0]

    def _by_player(self, given: object) -> dict[int, Any]:
        return {self._empire(name): value for name, value in mapping(given).items()}

    def _fitted(
        self, entrants: tuple[Entrant, ...], points: object, bonus: object = None, armies: object = None
    ) -> tuple[Entrant, ...]:
        fitted = {each.player: each for each in entrants}
        columns = {"points": points if isinstance(points, Mapping) else None, "bonus": bonus, "army": armies}
        for field, column in columns.items():
            for player, value in self._by_player(column or {}).items():
                if player not in fitted:
                    raise CampaignError("refusal.not_in_battle", player=self._state.name(player))
                if field == "army" and value is not None:
                    value = army_id(self._state, value, player)
                fitted[player] = structs.replace(fitted[player], **{field: value})
        return tuple(fitted.values()) if len(fitted) == len(entrants) else entrants
