"""Where a campaign stands, as plain data: what `campaign-kit status` prints."""

from typing import Any

from campaign_kit.campaign import Campaign
from campaign_kit.campaign.decision import waited_for
from campaign_kit.rules.core.players import standings
from campaign_kit.words import say


def summary(campaign: Campaign) -> dict[str, Any]:
    pending, state = campaign.pending, campaign.state
    return {
        "name": state.about.name,
        "turn": state.turn,
        "turns": state.rules.turns,
        "season": say(state.season().name).lower(),
        "phase": pending[0].phase if pending else state.clock.phase,
        "over": state.clock.over,
        "winners": [state.name(player) for player in state.clock.winners],
        "standings": [
            {
                "place": score.place,
                "player": state.name(score.player),
                "race": state.players[score.player].race,
                "hexes": score.hexes,
                "relics": score.relics,
            }
            for score in standings(state)
        ],
        "waiting_for": list(waited_for(pending)),
        "pending": [{"player": each.player, "phase": each.phase, "prompt": each.prompt} for each in pending],
    }
