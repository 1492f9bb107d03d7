"""What became of a line, for its writer."""

from typing import Literal

from campaign_kit.rules.core import accounts, tray
from campaign_kit.rules.core.messages import Message, joined, message
from campaign_kit.rules.core.post import Slip, Upshot, is_after
from campaign_kit.rules.core.state import State

from .telling import is_spent, meaning_of, reason, with_what_was_left

Verdict = Literal["played", "partly", "short", "lapsed", "unneeded", "refused", "held"]


def told(state: State, slip: Slip, known: tuple[Upshot, ...] = ()) -> tuple[Verdict, Message]:
    """But for the `known` upshots. It repeats no order that is sealed, since the organiser passes it on."""
    fate = tray.fate_of(state, slip)
    if slip.status != "read":
        why = fate.upshots[0].why if fate.upshots else None
        return "refused", message(
            "upshot.refused", why=joined("upshot.both", [reason(slip), *filter(None, [why])])
        )
    played = {each.part for each in fate.upshots if each.kind == "played"}
    upshots = [
        each for each in fate.told if each not in known and (each.kind == "played" or each.part not in played)
    ]
    by_part = {each.part: each for each in upshots}
    if (
        slip.kind == "question"
    ):  # a wish is tried again after each pick, and its first refusal is the true one
        by_part |= {each.part: each for each in reversed(upshots)}
    upshots = list(by_part.values())
    kinds = {each.kind for each in upshots}
    if not upshots:
        return _without_upshot(state, slip)
    if kinds == {"unneeded"}:
        return "unneeded", message("upshot.played_since" if slip.kind == "result" else "upshot.unneeded")
    verdict: Verdict = "played"
    if "short" in kinds:
        verdict = "short"
    elif "lapsed" in kinds:
        verdict = "lapsed" if "played" not in kinds else "played" if slip.kind == "question" else "partly"
    parts = [_words(state, slip, each) for each in upshots if each.kind != "unneeded"]
    key = "taken" if verdict == "played" and slip.kind in ("size", "date") else verdict  # the battle is not
    return verdict, message(f"upshot.{key}", what=joined("upshot.both", parts))


def _without_upshot(state: State, slip: Slip) -> tuple[Verdict, Message]:
    in_force = tray.in_force(state, slip.player, slip.subject)
    task = tray.in_force(state, slip.player, ("task", slip.key, slip.turn)) if slip.kind == "army" else None
    if slip.kind != "story" and (in_force != slip or (task and task.id > slip.id)):
        is_earlier = in_force and slip.kind == "result" and is_after(slip, in_force)
        why = message("upshot.fighters_stands" if is_earlier else "upshot.replaced")
        return "lapsed", message("upshot.lapsed", what=why)
    if slip.kind == "result" and not slip.meaning:
        theirs = _others_say(state, slip)
        return "unneeded", message("upshot.noted_but" if theirs else "upshot.noted", theirs=theirs)
    if not tray.is_open(state, slip) or is_spent(state, slip):
        return "unneeded", message("upshot.unneeded")
    if slip.kind in ("army", "task"):
        return "held", message("upshot.held_for", turn=slip.turn)
    if not slip.key:
        return "played", message("upshot.stands")
    if slip.kind == "result" and slip.meaning and slip.key in state.battles:
        key = (
            "differs"
            if accounts.disagree(state, slip.key)
            else "denied"
            if _is_denied(state, slip)
            else "result"
        )
        return "held", message(
            f"upshot.held_{key}", what=meaning_of(state, slip), theirs=_others_say(state, slip)
        )
    if slip.kind == "story":
        return "held", message("upshot.held_story")
    return "held", message("upshot.held", what=meaning_of(state, slip))


def _rivals_lines(state: State, slip: Slip) -> list[Slip]:
    battle = state.battles.get(slip.key)
    rivals = (each for each in battle.players if each != slip.player) if battle and not battle.settled else ()
    return list(filter(None, (tray.in_force(state, each, slip.subject) for each in rivals)))


def _is_denied(state: State, slip: Slip) -> bool:
    return any(not each.meaning for each in _rivals_lines(state, slip))


def _others_say(state: State, slip: Slip) -> tuple[Message, ...]:
    return tuple(
        message("upshot.says", player=state.name(each.player), what=meaning_of(state, each))
        for each in _rivals_lines(state, slip)
        if each.meaning != slip.meaning
    )


def _words(state: State, slip: Slip, upshot: Upshot) -> Message:
    if upshot.kind == "played" and slip.kind == "story":
        return message("upshot.published" if tray.read(slip.meaning) else "upshot.unpublished")
    if upshot.kind == "played":
        what = with_what_was_left(state, slip, upshot.what) if upshot.what else meaning_of(state, slip)
        said = message("upshot.disputed" if slip.kind == "dispute" else "upshot.sentence", what=what)
        return message("upshot.both", first=said, rest=upshot.why) if upshot.why else said
    assert upshot.why
    if upshot.what is None:
        return upshot.why
    return message(
        "upshot.not_possible" if slip.kind == "question" else "upshot.both",
        first=upshot.what,
        rest=upshot.why,
    )
