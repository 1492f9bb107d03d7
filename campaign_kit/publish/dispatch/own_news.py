"""What a player hears first: what became of his reply, and then of his land, armies and heroes."""

from collections.abc import Iterator

from campaign_kit.replies.telling import about_of, is_moot, quoted
from campaign_kit.replies.upshots import told
from campaign_kit.rules.core import tray
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.counters import count_of
from campaign_kit.rules.core.messages import Message, joined, message
from campaign_kit.rules.core.post import Slip
from campaign_kit.rules.core.questions import asked
from campaign_kit.rules.core.state import numeral
from campaign_kit.rules.core.tables import MARGINS

from ..phrases import outcome
from .month import Month, Reader
from .news import doings, ruins

_QUOTED = 30  # characters of a line that was left over


def upshots(month: Month, reader: Reader) -> Iterator[Message]:
    state, unneeded = month.state, []
    prompts = {each.number: each.choice.prompt for each in asked(month.before)}
    for slip in month.slips_of(reader):
        known = tray.fate_of(month.before, slip).upshots
        if not _is_news(month, slip):
            continue
        verdict, words = told(state, slip, known)
        if slip.member not in (None, reader.member):
            name = state.members[slip.member or 0].name
            yield message("letter.upshot_of_leaver", name=name, about=about_of(state, slip), what=words)
        elif verdict == "unneeded" and slip.kind == "question":
            unneeded.append(slip.key)
        elif slip.kind == "question" and slip.key in prompts:
            yield message(
                "letter.upshot_of_question", number=slip.key, question=prompts[slip.key], what=words
            )
        elif slip.kind == "left" and not slip.sealed:
            yield message("letter.upshot_of_words", words=quoted(slip.typed, _QUOTED), what=words)
        else:
            yield message("letter.upshot", about=about_of(state, slip), what=words)
    if unneeded:
        yield message("letter.unneeded", numbers=tuple(unneeded), count=len(unneeded))


def chosen(month: Month, reader: Reader) -> Iterator[Message]:
    for line in month.lines:
        if line.values.get("chosen_for") == reader.player:
            yield message("letter.chosen", what=line.values["what"], answer=line.values["answer"])


def _is_news(month: Month, slip: Slip) -> bool:
    state, fate = month.state, tray.fate_of(month.state, slip)
    if fate.told != tray.fate_of(month.before, slip).told:
        return True
    if slip.via != "post" or slip.id in month.before.slips or (fate.done and slip.status != "read"):
        return False
    is_latest = slip.status == "doubt" or tray.latest(state, slip.player, slip.member, slip.subject) is slip
    return is_latest and not is_moot(state, slip)


def fortunes(month: Month, reader: Reader) -> Iterator[Message]:
    state, player = month.state, reader.player
    for battle in (each for each in month.results if player in each.players):
        key = "letter.fought" if battle.played else "letter.unfought"
        was = month.before.battles.get(battle.id)
        if was and was.settled:
            if outcome(month.before, was) == outcome(state, battle):
                continue  # only its aftermath has gone on
            key = "letter.corrected"
        yield message(key, battle=battle_label(state, battle.id), result=outcome(state, battle))
    for battle in (each for each in state.battles.values() if player in each.players and not each.settled):
        if battle.id in month.before.battles and month.before.battles[battle.id].turn < battle.turn:
            yield message("log.postponed", battle=battle_label(state, battle.id), turn=battle.turn)
    yield from _land(month, player)
    yield from _armies(month, player)
    yield from _heroes(month, player)
    for counter in state.counters:
        count = count_of(state, player, counter)
        if count != (count_of(month.before, player, counter) if player in month.before.players else 0):
            yield message("letter.holds", counter=message(f"counter.{counter}"), count=count)
    if month.before.empire(player) and not state.empire(player):
        yield message("log.knocked_out", player=state.name(player))
    if state.clock.over:
        yield message(
            "log.victory", winners=tuple(map(state.name, state.clock.winners)) or message("game.nobody")
        )


def rolls(month: Month, reader: Reader) -> Iterator[Message]:
    """What the rows that he has rolled do."""
    player = reader.player
    for deed in (each for found in month.deeds.values() for each in found if each.player == player):
        is_told = deed.kind in ("victor", "loser", "mine", "own_table") or (
            deed.kind == "event" and deed.roll and not month.knew(deed)
        )
        if is_told and deed.source and deed.source.text and deed.source.table != MARGINS:
            yield message("letter.befell", name=deed.source.name, text=deed.source.text)


def _land(month: Month, player: int) -> Iterator[Message]:
    state, before = month.state, month.before
    yield from (words for owner, words in ruins(month) if owner == state.name(player))
    if deeds := doings(month, player):
        yield deeds
    for name, line in month.returned.items():
        if name in before.hexes and player in (before.hexes[name].owner, state.hexes[name].owner):
            yield line
    for lines in month.fought_over.values():
        if any(state.name(player) in (each.values["player"], each.values.get("other")) for each in lines):
            yield joined("upshot.both", lines)
    for rival in state.players:
        lost = (
            name
            for name in month.changed
            if name not in month.returned and name not in month.fought_over
            if (before.hexes[name].owner, state.hexes[name].owner) == (player, rival)
        )
        if rival != player and (names := tuple(lost)):
            yield message("letter.taken_from_you", other=state.name(rival), hexes=names)


def _armies(month: Month, player: int) -> Iterator[Message]:
    state, before = month.state, month.before
    names = {state.army_name(army.id) for army in state.armies_of(player)}
    yield from (line for line in month.news_lines if line.values.get("army") in names)
    afield = state.in_field(player)
    has_moved = any(army.id not in before.armies or before.armies[army.id].hex != army.hex for army in afield)
    if has_moved and player not in month.to_move:
        posts = tuple(message("action.army_at", name=numeral(army.number), hex=army.post) for army in afield)
        yield message("letter.armies_stand", armies=posts)


def _heroes(month: Month, player: int) -> Iterator[Message]:
    state, before = month.state, month.before
    hurt = {
        deed.hero: deed.source for found in month.deeds.values() for deed in found if deed.kind == "injury"
    }
    for hero in (each for each in state.heroes.values() if each.player == player):
        if injury := hurt.get(hero.id):
            yield message("letter.hurt", hero=hero.name, name=injury.name, text=injury.text)
        if hero.id in before.heroes and before.heroes[hero.id].status != hero.status:
            yield message(f"letter.hero_{hero.status}", hero=hero.name, turn=hero.back)
