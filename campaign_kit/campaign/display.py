"""How a campaign, a decision, a roll and a battle look as a notebook cell's value."""

from pathlib import Path

from campaign_kit.markup import render_page
from campaign_kit.rules import agenda
from campaign_kit.rules.actions import Action
from campaign_kit.rules.odds import option_odds, roll_odds
from campaign_kit.rules.players import standings

# The method of a campaign or a seat that makes each kind of action. All the rest are `choose`.
_COMMANDS = {
    "RollDice": "roll", "Reroll": "reroll", "Introduce": "introduce", "Move": "move", "Stay": "stay",
    "Challenge": "challenge", "Pass": "decline", "Agree": "agree", "Report": "report", "Claim": "claim",
    "Seize": "seize", "Build": "build", "StandOff": "stand_off", "AcceptSuggestions": "accept_suggestions",
    "Ransom": "ransom", "GiveItem": "give_item", "NameHero": "name_hero", "NameRegiment": "name_regiment",
}  # fmt: skip


def card(kind: str, language: str, /, **values: object) -> str:
    return render_page(
        Path(__file__).with_name("display.html"),
        language,
        kind=kind,
        agenda=agenda,
        standings=standings,
        roll_odds=roll_odds,
        option_odds=option_odds,
        commands=_commands,
        **values,
    )


def _commands(options: list[Action]) -> list[str]:
    return list(dict.fromkeys(_COMMANDS.get(type(each).__name__, "choose") for each in options))
