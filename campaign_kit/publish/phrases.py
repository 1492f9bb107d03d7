"""Wording that the post, the order form and the chronicle share."""

from datetime import date

from babel.dates import format_date

from campaign_kit.rules.core.holders import winner_names
from campaign_kit.rules.core.margins import grade_name
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.records import Battle, Deed
from campaign_kit.rules.core.scores import score_line
from campaign_kit.rules.core.state import State


def day(typed: str, language: str) -> str:
    """A date in words, or anything else as it was typed."""
    try:
        return format_date(date.fromisoformat(typed), "d MMMM y", locale=language)
    except ValueError:
        return typed


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def outcome(state: State, battle: Battle) -> Message:
    result, score = _result(state, battle), score_line(battle) or grade_name(state, battle)
    return message("teams.result_and_score", result=result, score=score) if score else result


def _result(state: State, battle: Battle) -> Message:
    if not battle.played:
        return message(f"battle_status.{battle.shown_status}")
    winners = winner_names(state, battle)
    if not winners:
        return message("result.draw")
    return message(f"post.{'forfeit' if battle.status == 'forfeit' else 'won'}", winners=winners)


def mine_result(deed: Deed) -> Message:
    assert deed.source
    paid = "game.gold" if deed.source.table == "revenue" else "game.points"
    gains = [
        message(key, count=count)
        for key, count in ((paid, deed.amount), ("game.relics", deed.relics))
        if count
    ]
    name = message("post.at", name=deed.source.name, hex=deed.hex) if deed.hex else deed.source.name
    return message(
        "post.paid" if gains else "post.unpaid",
        name=name,
        gains=tuple(message("post.gain", gain=gain) for gain in gains),
    )
