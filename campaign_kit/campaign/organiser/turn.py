"""Keeping the turn moving."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaign_kit.errors import CampaignError
from campaign_kit.keeper.lookup import army_id, mapping, scores_of, several, word
from campaign_kit.rules.badlands.edits import paper
from campaign_kit.rules.badlands.tasks import TASKS
from campaign_kit.rules.core.edits import calendar, rolls
from campaign_kit.rules.core.own_tables import extra_rolls

from .powers import KEEP, Powers, Warnings, read

_CELLS = ("dice", "places", "moves", "challenge", "hex", "army", "expeditions", "tunnel")
_RESULT_CELLS = (
    "points",
    "scores",
    "winner",
    "draw",
    "played",
    "forfeit",
    "storm",
    "heroes_lost",
    "duels_lost",
)


class TurnPowers(Powers):
    def go_to(self, turn: int | None = None, phase: str | None = None, *, reason: str = "") -> Warnings:
        """The start of a turn or of one of its phases: forwards, backwards, out of set-up or after the end.

        The position stays as it is. Open decisions are dropped, and battles left behind are not played.
        """
        start = word(phase, self._state.system.phase_names, "phase") if phase else ""
        return self._do(calendar.GoTo(self._state.turn if turn is None else turn, start), reason)

    def close_phase(self, *, roll: bool = False, reason: str = "") -> Warnings:
        """Go on without what is missing. With `roll`, the dice that are owed are thrown and not skipped."""
        clock = self._state.clock
        return self._do(calendar.ClosePhase(clock.turn, clock.phase, roll), reason)

    def end_campaign(self, winners: str | Iterable[str] = (), *, reason: str = "") -> Warnings:
        """End it now. The standings name the winners, unless you do."""
        return self._do(calendar.EndCampaign(tuple(map(self._player, several(winners)))), reason)

    def set_campaign(
        self, *, name: str = KEEP, deadline: str = KEEP, look: str = KEEP, reason: str = ""
    ) -> Warnings:
        """Rename the campaign, or say in your own words by when the turn is to be played.

        `look` is "parchment", "stars" or "plain".
        """
        return self._do(calendar.SetAbout(name, deadline, look), reason)

    def set_house_rules(self, *, reason: str = "", **options: Any) -> Warnings:
        """Such as `sieges=True`. They hold from now on."""
        return self._do(calendar.SetHouseRules(options), reason)

    def roll(
        self,
        table: str,
        player: str | None = None,
        *,
        hero: str | None = None,
        hex: str | None = None,
        dice: Iterable[int] | None = None,
        now: bool = True,
        reason: str = "",
    ) -> Warnings:
        """Roll on "events", "victor", "loser", "injuries" or "mines", or for the "citadel", at any time.

        With no player it is for everybody, and "mines" is once for each mine. `now=False` leaves the rolls
        open for the players to make. What a result asks for next appears in `campaign.pending`.
        """
        name = word(table, extra_rolls(self._state), "table")
        edit = rolls.RollOnTable(
            name, read(player, self._player), read(hero, self._hero), read(hex, self._hex), now
        )
        return self._do(edit, reason, dice)

    def enter_paper(
        self,
        rows: Mapping[str | None, Mapping[str, Any]] | None = None,
        results: Mapping[tuple[str, str], Mapping[str, Any]] | None = None,
        *,
        fill_in: bool = False,
        reason: str = "",
    ) -> Warnings:
        """Enter a phase or a turn from paper. A wrong cell is refused, with all the rest. For example:

            rows={"Ann": {"dice": {"events": [4, 2]}, "moves": {"Ann I": "E5"}, "challenge": "Boris"}}
            results={("Ann", "Boris"): {"points": 2000, "winner": "Boris"}}

        A row may also have `places`, `expeditions` (by army), a challenge's `hex` and `army`, and the army
        that goes by `tunnel`; the row None has the Citadel's dice. A result may have `draw`, `played=False`,
        `scores`, `forfeit`, `storm`, `heroes_lost` and `duels_lost`.

        At a decision that no cell answers it stops with a warning, and goes on once that is answered.
        With `fill_in` the program rolls and chooses instead, though never a result. A later call adds to the
        cells that wait, and one with no cells drops them.
        """
        grid = tuple(self._row(name, _cells(cells, _CELLS)) for name, cells in mapping(rows or {}).items())
        fought = tuple(
            self._result(pair, _cells(cells, _RESULT_CELLS)) for pair, cells in mapping(results or {}).items()
        )
        return self._do(paper.EnterPaper(grid, fought, fill_in, afresh=not (grid or fought)), reason)

    def _row(self, name: str | None, cells: Mapping[str, Any]) -> paper.PaperRow:
        player = read(name, self._player)

        def army(typed: object) -> int:
            return army_id(self._state, typed, player)

        def keyed(cell: str, key: Any, value: Any) -> Any:
            return read(cells.get(cell), lambda given: {key(k): value(v) for k, v in _cells(given).items()})

        return paper.PaperRow(
            player,
            keyed(
                "dice",
                lambda typed: word(typed, self._state.system.phase_names, "phase"),
                lambda faces: tuple(several(faces)),
            ),
            keyed("places", army, self._hex),
            keyed("moves", army, self._hex),
            read(cells.get("challenge", KEEP), self._player),
            read(cells.get("hex"), self._hex),
            read(cells.get("army"), army),
            keyed(
                "expeditions",
                army,
                lambda typed: word(typed, (*TASKS, *self._state.own.buildable), "building"),
            ),
            read(cells.get("tunnel"), army),
        )

    def _result(self, pair: tuple[str, str], cells: Mapping[str, Any]) -> paper.PaperResult:
        players, winner = (
            [self._player(name) for name in several(pair)],
            read(cells.get("winner"), self._player),
        )
        if len(players) != 2 or winner not in (None, *players):
            raise CampaignError("organiser.bad_pair")
        said = {"win": winner == players[0], "loss": winner == players[1], "draw": cells.get("draw")}
        results: list[Any] = [
            key for key, so in (said | {"not_played": not cells.get("played", True)}).items() if so
        ]
        if len(results) > 1:
            raise CampaignError("refusal.won_and_drawn")
        lost, duels = (tuple(map(self._hero, several(cells.get(key, ())))) for key in _RESULT_CELLS[-2:])
        flags = cells.get("forfeit", False), cells.get("storm", False)
        return paper.PaperResult(
            players[0],
            players[1],
            cells.get("points"),
            next(iter(results), None),
            *flags,
            lost,
            duels,
            scores=scores_of(self._state, cells.get("scores", {})),
        )


def _cells(given: object, known: tuple[str, ...] = ()) -> Mapping[Any, Any]:
    cells = mapping(given)
    if unknown := [key for key in cells if known and key not in known]:
        raise CampaignError("organiser.unknown_word", word=str(unknown[0])[:40], known=known)
    return cells
