"""Where a campaign stands, as plain data: what `campaign-kit status` prints."""

from typing import Any

from campaign_kit.keeper import Keeper
from campaign_kit.rules.core.dates import last_turn
from campaign_kit.rules.core.league import League
from campaign_kit.words import say, voice_of


def summary(keeper: Keeper) -> dict[str, Any]:
    pending, state = keeper.pending, keeper.state
    league = League(state)
    return {
        "name": state.about.name,
        "turn": state.turn,
        "turns": last_turn(state),
        "season": say(state.season().name).lower() or None,
        "phase": pending[0].step.phase if pending else state.clock.phase,
        "over": state.clock.over,
        "winners": [state.name(player) for player in state.clock.winners],
        "standings": [
            {
                "place": score.place,
                "player": state.name(score.player),
                "race": state.players[score.player].race,
                "hexes": score.hexes,
                "relics": score.relics,
                "score": score.score,
                **{column.name: column.of(score) for column in league.columns},
                **league.record(score.player)._asdict(),
            }
            for score in league.scores
        ],
        "columns": [column.name for column in league.columns],
        "alliances": {each.name: each.score for each in league.alliances},
        "waiting_for": list(keeper.waiting_for),
        "pending": [
            {
                "player": state.name(each.step.player) or None,
                "phase": each.step.phase,
                "prompt": say(each.prompt, voice_of(state, "en")),
            }
            for each in pending
        ],
    }
