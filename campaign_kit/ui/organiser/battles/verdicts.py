"""The ways that a battle can end, as one list to pick from."""

from typing import NamedTuple

from campaign_kit.rules.core.edits import corrections
from campaign_kit.rules.core.holders import team_in
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.records import Battle
from campaign_kit.rules.core.state import State


class Verdict(NamedTuple):
    kind: corrections.Verdict
    winner: int | None
    label: Message


def verdicts(state: State, battle: Battle) -> dict[str, Verdict]:
    def victories(kind: corrections.Verdict) -> dict[str, Verdict]:
        return {
            f"{kind}-{team[0]}": Verdict(
                kind, team[0], message(f"verdict.{kind}", winners=team_in(state, battle, team))
            )
            for team in battle.teams
        }

    return {
        **victories("won"),
        "drawn": Verdict("drawn", None, message("verdict.drawn")),
        **victories("forfeit"),
        "not_played": Verdict("not_played", None, message("verdict.not_played")),
    }


def verdict_on(battle: Battle) -> str:
    """Which of `verdicts` a settled battle has."""
    winner = next((side.player for side in battle.sides if side.result == "win"), None)
    if winner is None:
        return "not_played" if battle.status == "not_played" else "drawn"
    return f"{'forfeit' if battle.status == 'forfeit' else 'won'}-{winner}"
