"""The tray in words. `what` of a row may be read by all; `sealed` is for its writer."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal, NamedTuple

from campaign_kit.rules.core import accounts, limits, orders, tray
from campaign_kit.rules.core.actions import Agree, Introduce
from campaign_kit.rules.core.agenda import is_battle
from campaign_kit.rules.core.deputy import standing_answer
from campaign_kit.rules.core.fates import wish_label
from campaign_kit.rules.core.messages import Message, joined, message
from campaign_kit.rules.core.post import OF_ARMY, OF_BATTLE, OF_ONE_PERSON, Slip
from campaign_kit.rules.core.questions import Asked, asked, choice_for
from campaign_kit.rules.core.state import State, numeral
from campaign_kit.rules.core.tray import name_of
from campaign_kit.rules.core.wishes import wishes_in

from .lexicon import mentions, words_of

_QUOTED = 80  # characters

Mark = Literal["taken", "refused", "asked"]


class Row(NamedTuple):
    name: str
    about: Message
    mark: Mark
    what: Message
    slips: tuple[Slip, ...]
    sealed: tuple[Message, ...] = ()


def in_tray(state: State) -> list[Slip]:
    """What has come by post and is still to be played, or has come since the last dispatch and is not."""
    since = state.post.last_slip
    latest = [each for player in (0, *state.players) for each in tray.latest_of(state, player)]
    doubts = (
        each for each in state.slips.values() if each.status == "doubt" and tray.is_his_own(state, each)
    )
    last_doubts = {(each.player, each.member, each.subject, each.sender): each for each in doubts}
    found = []
    for slip in (*latest, *last_doubts.values()):
        is_begun = slip.kind == "army" and slip.id in state.fates
        is_begun |= slip.kind != "story" and tray.in_force(state, slip.player, slip.subject) is not slip
        is_lasting = slip.status == "read" and (slip.key or slip.kind == "language") and not is_begun
        if slip.via == "post" and tray.is_open(state, slip) and (is_lasting or slip.id > since):
            found.append(slip)
    return sorted(
        (each for each in found if not (is_moot(state, each) or is_spent(state, each))),
        key=lambda each: each.id,
    )


def is_spent(state: State, slip: Slip) -> bool:
    """Whether it answers a question that can no longer come up."""
    if (slip.kind, slip.status) != ("question", "read"):
        return False
    return choice_for(state, slip.key) is None


def is_moot(state: State, slip: Slip) -> bool:
    """Whether he has since sent what this line was meant to be, or whole orders in its place."""
    if slip.player and (slip.player not in state.players or state.players[slip.player].left):
        return True
    if slip.kind in OF_ARMY:
        sheet = tray.in_force(state, slip.player, ("sheet", 0, slip.turn))
        if sheet and sheet.id > slip.id:
            return True
    own = tray.latest(state, slip.player, slip.member, slip.subject) if slip.status == "doubt" else None
    return bool(own and own.id > slip.id and own.status == "read" and own.meaning == slip.meaning)


def rows(state: State, slips: Iterable[Slip]) -> list[Row]:
    """Person by person. His orders for one turn are one row, as are the lines that one doubt hangs over."""

    def group(slip: Slip) -> tuple[object, ...]:
        if slip.status == "doubt" and slip.kind != "left":
            return 3, str(slip.why), slip.sender, slip.heading
        if slip.status == "read" and slip.kind in OF_ARMY and not _gives_way(state, slip):
            return 1, slip.kind == "army", slip.turn
        return 2 * (slip.sealed or slip.kind == "left"), slip.id, slip.subject

    found = []
    listed = list(slips)
    for name in dict.fromkeys(name_of(state, each) for each in listed):
        own = sorted((each for each in listed if name_of(state, each) == name), key=group)
        found += [_row(state, name, tuple(each)) for _, each in groupby(own, group)]
    return found


def _row(state: State, name: str, slips: tuple[Slip, ...]) -> Row:
    first = slips[0]
    about, why = about_of(state, first), first.why or message("replies.left_over")
    if first.kind == "left":
        return Row(name, about, "asked", why, slips, (quoted(first.typed, 2_000),))
    if first.status == "doubt":
        about = message("replies.orders", turn=first.turn) if first.offer else message("replies.whole")
        return Row(
            name,
            about,
            "asked",
            message("replies.waits", why=why),
            slips,
            tuple(quoted(each.typed) for each in slips),
        )
    if first.status == "mend" and first.sealed:
        return Row(
            name, about, "refused", message("replies.needs_mending", name=name), slips, (reason(first),)
        )
    if first.status == "mend":
        return Row(name, about, "refused", reason(first), slips)
    said = tuple(meaning_of(state, each) for each in slips)
    if first.sealed and _gives_way(state, first):
        return Row(name, about, "refused", message("upshot.team_mates"), slips)
    if first.kind in OF_ARMY:
        about = message("replies.orders" if first.kind == "army" else "replies.expeditions", turn=first.turn)
        return Row(name, about, "taken", message("replies.sealed_armies", count=len(slips)), slips, said)
    if first.sealed:
        return Row(name, about, "taken", message("replies.sealed_answer"), slips, said)
    if first.kind == "dispute":
        return Row(name, about, "asked", message("replies.result_differs", what=said[0]), slips)
    if accounts.is_overruled(state, first):
        return Row(name, about, "refused", message("replies.overruled", what=said[0]), slips)
    if first.kind == "result" and _is_contested(state, first):
        return Row(name, about, "asked", message("replies.reports_differ", what=said[0]), slips)
    if first.kind == "size" and _is_reported_otherwise(state, first):
        return Row(name, about, "asked", message("replies.size_reported", what=said[0]), slips)
    if first.kind == "size" and _is_other_size(state, first):
        return Row(name, about, "asked", message("replies.size_differs", what=said[0]), slips)
    if _gives_way(state, first):
        return Row(name, about, "asked", message("replies.team_mates_stands", what=said[0]), slips)
    return Row(name, about, "taken", said[0], slips)


def _gives_way(state: State, slip: Slip) -> bool:
    """To a team-mate's line."""
    return slip.kind not in OF_ONE_PERSON and tray.in_force(state, slip.player, slip.subject) not in (
        None,
        slip,
    )


def _is_contested(state: State, slip: Slip) -> bool:
    return bool(accounts.reports_of(state, slip.key)) and accounts.disagree(state, slip.key)


def _is_reported_otherwise(state: State, size: Slip) -> bool:
    reported = {accounts.account_of(state, each).points for each in accounts.believed(state, size.key)}
    return not reported <= {None, tray.read(size.meaning, Agree).points}


def _is_other_size(state: State, slip: Slip) -> bool:
    named = accounts.lines_on(state, state.battles[slip.key], "size") if slip.key in state.battles else ()
    return len({tray.read(each.meaning, Agree).points for each in named}) > 1


def about_of(state: State, slip: Slip) -> Message:
    """It tells nothing of a sealed line but which army it is for."""
    if slip.kind in OF_ARMY:
        army = state.armies.get(slip.key)
        return message("replies.army", number=numeral(army.number) if army else "?")
    if slip.kind in OF_BATTLE:
        battle = state.battles.get(slip.key)
        key = {"story": "story", "size": "battle_size", "date": "battle_day"}.get(slip.kind, "battle")
        return message(f"replies.{key}", number=battle.number if battle else _number_in(slip))
    if slip.kind == "question":
        return message("replies.question", number=slip.key if slip.key > 0 else _number_in(slip))
    return message(
        {
            "language": "replies.language",
            "left": "replies.line_left",
            "reply": "replies.whole",
            "too_long": "replies.whole",
        }.get(slip.kind, "replies.standing")
    )


def _number_in(slip: Slip) -> str:
    return next((each for each in words_of(slip.typed.partition(":")[0]) if each.isdecimal()), "?")


def reason(slip: Slip) -> Message:
    """Why it is refused, and what he may have meant."""
    assert slip.why
    if slip.status != "mend" or not slip.offer:
        return slip.why
    return message("replies.did_you_mean", why=slip.why, words=near_words(slip))


def near_words(slip: Slip) -> tuple[str, ...]:
    typed, meant = (re.findall(r"“[^“”]*”|[^\s“]+", each) for each in (slip.typed, slip.offer))
    changes = SequenceMatcher(None, typed, meant, autojunk=False).get_opcodes()
    new = (word for change, _, _, start, end in changes if change != "equal" for word in meant[start:end])
    return tuple(filter(None, (word.strip(":;,.!“”") for word in new)))


def quoted(text: str, most: int = _QUOTED) -> Message:
    line = limits.one_line(text)
    return message("replies.quoted", words=line[:most] + "…" * (len(line) > most))


def meaning_of(state: State, slip: Slip) -> Message:
    """As it was understood."""
    if slip.kind in OF_ARMY:
        order = orders.order_in(state, slip)
        return (
            orders.rules_for(state).sentence(state, order)
            if order.army in state.armies
            else quoted(slip.typed)
        )
    if slip.kind == "question":
        return _answer(state, slip)
    if slip.kind == "result" and not slip.meaning:
        return message("replies.not_yet")
    if slip.kind == "result" and slip.key in state.battles:
        return accounts.account_words(state, slip.key, accounts.account_of(state, slip))
    if slip.kind == "size":
        return message("game.points", count=tray.read(slip.meaning, Agree).points)
    if slip.kind == "date":
        return message("replies.planned", day=tray.read(slip.meaning))
    if slip.kind == "language":
        return message(f"language.{tray.read(slip.meaning)}")
    if slip.kind == "story":
        return quoted(story) if (story := tray.read(slip.meaning)) else message("replies.no_story")
    if slip.sealed:
        return message(
            "action.plain", name=orders.standing_words(state, {slip.kind: orders.standing_value(state, slip)})
        )
    return slip.why or quoted(slip.typed)


def _answer(state: State, slip: Slip) -> Message:
    if (choice := choice_for(state, slip.key)) is None:
        return quoted(slip.typed.partition(":")[2] or "…")
    labels = [wish_label(choice.state, choice.step, each.action) for each in wishes_in(state, slip)]
    listed = joined("replies.or_else", labels)
    return message("replies.answer", answer=with_what_was_left(state, slip, listed), question=choice.prompt)


def with_what_was_left(state: State, slip: Slip, what: Message) -> Message:
    """At set-up, whatever he leaves out is as suggested, and must not pass for his own choice."""
    if (
        slip.kind != "question"
        or not slip.typed
        or not isinstance(wishes_in(state, slip)[0].action, Introduce)
    ):
        return what
    left = []
    for key in ("ally", "enemy", *["heroes"] * state.has("heroes")):
        left += [] if mentions(slip.typed, key) else [message(f"replies.left_{key}")]
    return message("replies.rest_suggested", what=what, parts=tuple(left)) if left else what


def to_answer(state: State) -> list[Asked]:
    """The questions with no answer in the tray, that no standing answer settles."""
    return [each for each in asked(state) if not each.answer and not _is_covered(state, each)]


def _is_covered(state: State, question: Asked) -> bool:
    return not question.choice.foreseen and standing_answer(state, question.choice.step) is not None


def awaited(state: State) -> list[int]:
    """The players who were asked in the last dispatch for something that has not come."""
    if not tray.is_sent_out(state) or state.clock.over:
        return []
    players = {
        each
        for each in state.players
        if orders.wants_orders(state, each) and not orders.orders_for(state, each, state.turn)
    }
    players |= {each for each in state.players if orders.must_act(state, each)}
    # One that hangs on a battle's result may never come up.
    due = (each for each in to_answer(state) if not (each.can_wait or each.follows))
    players |= {
        each.player for each in due if not each.choice.foreseen or state.before(state.system.battle_phase)
    }
    for battle in {step.battle for step in state.to_come.values() if is_battle(step)}:
        if battle and (
            battle <= state.post.last_id or not state.post.last_id or accounts.reports_of(state, battle)
        ):
            silent = accounts.silent_sides(state, battle)
            players.update(each for each in silent if not tray.in_force(state, each, ("result", battle, 0)))
    players -= set(state.post.heirs)
    return [each.id for each in state.players.values() if each.id in players and not each.left]
