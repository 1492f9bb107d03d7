"""How a campaign, a decision, a roll and a battle look as a notebook cell's value."""

import re
from pathlib import Path

from campaign_kit.markup import render_page
from campaign_kit.rules.core import agenda
from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.odds import option_odds, roll_odds
from campaign_kit.rules.core.state import State
from campaign_kit.words import Voice, voice_of


def card(kind: str, voice: Voice, /, **values: object) -> str:
    return render_page(
        Path(__file__).with_name("display.html"),
        voice,
        kind=kind,
        agenda=agenda,
        roll_odds=roll_odds,
        option_odds=option_odds,
        commands=lambda options: dict.fromkeys(map(command_for, options)),
        **values,
    )


def campaign_card(state: State, language: str) -> str:
    return card("campaign", voice_of(state, language), state=state)


def command_for(action: Action) -> str:
    """The method of a campaign or a seat that makes it: `stand_off` for StandOff, `choose` for any Choose."""
    name = re.sub("(?<!^)(?=[A-Z])", "_", type(action).__name__).lower()
    return (
        "choose" if name.startswith("choose_") else {"roll_dice": "roll", "pass": "decline"}.get(name, name)
    )
