"""Either map as an input: the hex to select, the turn to show, and the code that follows them."""

import logging
from textwrap import shorten

from campaign_kit.errors import CampaignError, reword
from campaign_kit.keeper import Keeper
from campaign_kit.keeper.lookup import hex_named
from campaign_kit.rules.core.messages import Message, message


def hex_to_select(keeper: Keeper, name: object) -> str | None:
    is_blank = name is None or (isinstance(name, str) and not name.strip())
    try:
        return None if is_blank else hex_named(keeper.state, name)
    except CampaignError as error:
        reword(error, keeper.state)
        raise


def turn_to_show(keeper: Keeper, turn: object) -> int | None:
    found = next((each for each in keeper.state.standings if turn in (each, str(each))), None)
    if turn not in (None, "") and found is None:
        raise CampaignError("notebook.no_such_turn", turn=str(turn)[:20])
    return found


def watcher_failed(error: Exception) -> Message:
    logging.getLogger(__name__).error("A watcher of the map failed", exc_info=error)
    cause = f"{type(error).__name__}: {error}".splitlines()[0]
    return message("notebook.watcher_failed", cause=shorten(cause, 120, placeholder="…"))
