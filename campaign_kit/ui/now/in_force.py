"""What bears on the decision on show: the season's rule, and the effects that its players are under."""

from campaign_kit.rules.core.agenda import deciders
from campaign_kit.rules.core.messages import Message, Text, message
from campaign_kit.rules.core.records import Lasting, Step
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.vocabulary import VOCABULARY

Reminder = tuple[Text, str, Text | Message]  # its name, whose it is, and what it says


def in_force(state: State, step: Step) -> list[Reminder]:
    if state.setting_up:
        return []
    season, players = state.season(), deciders(state, step)
    own = {
        (each.source.name, each.player, each.other): (
            each.source.name,
            state.name(each.player),
            _wording(state, each),
        )
        for each in state.in_force()
        if each.player in players and _worth_telling(state, each)
    }
    return [*([(season.name, "", season.text)] if state.has("seasons") else []), *own.values()]


def _worth_telling(state: State, lasting: Lasting) -> bool:
    """Points stand in a battle's sums, and a hero's or a unit's own marks are on its sheet."""
    if lasting.effect.name == "points" or lasting.hero or lasting.unit:
        return False
    return lasting.until != "turn" or lasting.turn == state.turn


def _wording(state: State, lasting: Lasting) -> Text | Message:
    if phrase := VOCABULARY[lasting.effect.name].told_as:
        return message(phrase, player=state.name(lasting.player), other=state.name(lasting.other))
    return lasting.source.text
