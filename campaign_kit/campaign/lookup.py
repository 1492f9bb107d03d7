"""From the names that people use to the ids that the rules use."""

from campaign_kit.errors import CampaignError
from campaign_kit.rules.state import State


def player_id(state: State, name: str) -> int:
    wanted = " ".join(str(name).split()).casefold()
    for player in state.players.values():
        if player.name.casefold() == wanted:
            return player.id
    raise CampaignError("refusal.unknown_players", name=str(name)[:100])
