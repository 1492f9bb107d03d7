"""The news for the group: what happened since the last dispatch, and then what is due."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from campaign_kit.replies.writing import for_chat
from campaign_kit.rules.badlands.effects.items import item_name
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.dates import when
from campaign_kit.rules.core.holders import side_title
from campaign_kit.rules.core.league import League
from campaign_kit.rules.core.margins import reward_of
from campaign_kit.rules.core.messages import Message, Text, Value, joined, message
from campaign_kit.rules.core.orders import announcement
from campaign_kit.rules.core.own_tables import drawn_words
from campaign_kit.rules.core.records import Battle, Deed, Side
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import MARGINS
from campaign_kit.rules.core.vocabulary import effect_label
from campaign_kit.words import Voice, say

from ..club_rules import meaning
from ..phrases import capitalised, day, outcome
from ..post_styles import STYLES, Item, Post, Section, written
from .chat import one_line
from .month import Month

_STORY = 300  # characters of one; the chronicle has the whole


def news(month: Month, voice: Voice) -> str:
    return for_chat(written(news_post(month, voice), STYLES["txt"]))


def news_post(month: Month, voice: Voice) -> Post:
    state = month.state

    def section(key: str, lines: Iterable[Message | str], **values: object) -> Section:
        said = (line if isinstance(line, str) else say(line, voice) for line in lines)
        return Section(say(f"news.{key}", voice, **values), [Item("", line) for line in said])

    known = (
        each for each in map(month.before.battles.get, (b.id for b in month.results)) if each and each.settled
    )
    heard = {result_text(month.before, each, voice, _STORY) for each in known}
    stories = (
        text for each in month.results if (text := result_text(state, each, voice, _STORY)) not in heard
    )
    deadline = day(state.about.deadline, voice.language)
    sections = [
        section("results", stories),
        section("land", _land(month)),
        section("also", month.news_lines),
        section("standings", _standings(month)),
        section("events", _events(month)),
        section("meanings", _meanings(month)),
    ]
    if not state.clock.over:
        sections += [
            section("due_by" if deadline else "due", _due(month, voice), day=deadline),
            section(
                "how",
                [
                    message("news.how_to_reply"),
                    *filter(None, [announcement(month.state, month.state.players)]),
                ],
            ),
        ]
    opening = [Item(say(line, voice)) for line in _opening(state)]
    return Post(title(state, voice), opening, sections)


def title(state: State, voice: Voice) -> str:
    return one_line(f"{state.about.name} — {say(when(state), voice)}")


def result_text(state: State, battle: Battle, voice: Voice, story: int = 0) -> str:
    """A settled battle with its aftermath, on one line. `story` cuts that to so many characters."""
    label = capitalised(say(battle_label(state, battle.id), voice))
    told = [say("news.result", voice, battle=label, number=battle.number, result=outcome(state, battle))]
    deeds = [deed for deed in state.deeds.values() if deed.battle == battle.id]
    for side in battle.sides:
        if fortunes := dict.fromkeys(say(each, voice) for each in _fortunes(state, battle, side, deeds)):
            told.append(f"{side_title(state, side)}: {'; '.join(fortunes)}.")
    for author, words in battle.stories:
        told.append(say("news.story", voice, story=one_line(words, story)) + f" ({author})" * bool(author))
    return one_line(" ".join(told))


def _fortunes(state: State, battle: Battle, side: Side, deeds: list[Deed]) -> Iterator[Message]:
    own = [deed for deed in deeds if deed.player == side.player]
    if row := reward_of(state, battle, side):
        yield message("post.paid", name=row.name, gains=tuple(map(effect_label, row.effects)))
        own = [deed for deed in own if not deed.source or deed.source.table != MARGINS]
    lost = {deed.hero for deed in own if deed.kind in ("died", "captured")}
    for deed in own:
        hero = state.heroes[deed.hero].name if deed.hero else ""
        if deed.kind in ("died", "captured"):
            yield message(f"news.{deed.kind}", hero=hero)
        elif deed.kind == "item_lost" and deed.item in state.items:
            yield message("news.item_lost", hero=hero, item=item_name(state.items[deed.item]))
        elif deed.source and deed.kind == "injury" and deed.hero not in lost:
            yield message("news.injury", hero=hero, name=deed.source.name)
        elif deed.source and deed.kind in ("victor", "loser", "own_table"):
            counts = (("game.points", deed.amount), ("game.relics", deed.relics))
            gains = tuple(message("post.gain", gain=message(key, count=n)) for key, n in counts if n > 0)
            yield message("post.paid" if gains else "news.row", name=deed.source.name, gains=gains)
    hurt = {deed.hero for deed in own if deed.kind == "injury"}
    for key in (key for key in side.heroes_lost if key not in hurt | lost):
        yield message("news.fell", hero=state.heroes[key].name)


def _opening(state: State) -> Iterator[Message]:
    if state.clock.over:
        yield message("log.victory", winners=tuple(map(state.name, state.clock.winners)))
        return
    if not state.setting_up and (season := state.season()).text:
        yield message("news.named", name=season.name, text=season.text)
    if state.clock.citadel:
        yield message("news.named", name=message("game.citadel"), text=state.clock.citadel)


def _land(month: Month) -> Iterator[Message]:
    yield from (words for _, words in ruins(month))  # first, since one may have been rebuilt
    yield from filter(None, (doings(month, player) for player in month.state.players))
    yield from (joined("upshot.both", lines) for lines in month.fought_over.values())
    if month.changed:
        yield message("news.ringed")


def doings(month: Month, player: int) -> Message | None:
    """The hexes that he has gained or given up, and what he has built."""
    state, before = month.state, month.before
    gained: defaultdict[int | None, list[str]] = defaultdict(list)
    lost: defaultdict[Value, list[str]] = defaultdict(list)  # by cause
    built = []
    rebuilt = (name for name in before.hexes if name in month.builders and name in state.hexes)
    for name in (each for each in dict.fromkeys((*month.changed, *rebuilt)) if each not in month.returned):
        old, new = before.hexes[name], state.hexes[name]
        if name not in month.fought_over and new.owner == player != old.owner:
            gained[old.owner].append(new.id)
        elif name not in month.fought_over and (old.owner, new.owner) == (player, None):
            lost[month.why_lost(name)].append(new.id)
        is_fallen_capital = old.building == "capital" and old.owner != new.owner
        is_new = new.building and (new.building != old.building or name in month.builders)
        if month.builders.get(name, new.owner) == player and is_new and not is_fallen_capital:
            told = message("post.at", name=message(f"building.{new.building}"), hex=new.id)
            if old.building not in (None, new.building) and name not in month.razed:
                told = message("news.in_place_of", what=told, building=message(f"building.{old.building}"))
            built.append(told)
    deeds = [
        message("news.takes", hexes=tuple(names), other=before.name(loser))
        if loser
        else message("news.claims", hexes=tuple(names))
        for loser, names in gained.items()
    ]
    for why, names in lost.items():
        loses = message("news.loses", hexes=tuple(names))
        deeds.append(message("news.changed", what=loses, by=why) if why else loses)
    deeds += [message("news.builds", buildings=tuple(built))] * bool(built)
    return (
        message("news.doings", player=state.name(player), deeds=joined("news.then", deeds)) if deeds else None
    )


def ruins(month: Month) -> Iterator[tuple[str, Message]]:
    """Each building that fell, with its owner's name. One that no rule felled was the organiser's doing."""
    state, before = month.state, month.before
    for line in month.falls:
        values = {"building": message("building.mine"), "why": message("outcome.exhausted"), **line.values}
        place = str(values["hex"])
        owner = str(
            values.get("player") or (state.name(state.hexes[place].owner) if place in state.hexes else "")
        )
        is_known = line.key == "log.exhausted" or line.values.get("why")
        key = "news.nobodys_fell" if not owner else "news.fell_by" if is_known else "news.fell_unsaid"
        yield owner, Message(key, {**values, "player": owner})
    for name in (
        each for each in month.changed if each not in month.razed and not state.hexes[each].building
    ):
        if building := before.hexes[name].building:
            owner = before.name(before.hexes[name].owner)
            key = "news.removed" if owner else "news.nobodys_fell"
            yield owner, message(key, player=owner, building=message(f"building.{building}"), hex=name)


def _meanings(month: Month) -> Iterator[Message]:
    """What each row that the news names does, once."""
    rows = {row.name: meaning(row) for row in month.events.values() if row.text or row.effects}
    kinds = ("event", "own_table", "victor", "loser", "injury")
    for deed in (each for found in month.deeds.values() for each in found if each.kind in kinds):
        is_named = deed.battle or (deed.turn == month.state.turn and not month.knew(deed))
        if is_named and deed.source and deed.source.text and deed.source.table != MARGINS:
            rows.setdefault(deed.source.name, message("action.plain", name=deed.source.text))
    return (message("news.named", name=name, text=text) for name, text in rows.items())


def _standings(month: Month) -> Iterator[Message]:
    state, now, then = month.state, League(month.state), League(month.before)
    # Those who had no land had no place to move from.
    old = {score.player: score for score in then.scores if score.hexes}
    old_columns = {column.name: column for column in then.columns}
    for score in now.scores:
        was, figures = old.get(score.player), []
        for column in now.columns:
            figure = column.of(score)
            change = figure - old_columns.get(column.name, column).of(was) if was else 0
            said = column.phrase(figure)
            figures.append(message("news.changed", what=said, by=_signed(change)) if change else said)
        rise = was.place - score.place if was else 0
        arrow = f" {'↑' if rise > 0 else '↓'}{abs(rise)}" if rise else ""
        name = state.name(score.player) + arrow
        yield message("news.standing", place=score.place, player=name, figures=tuple(figures))
    for alliance in now.alliances:
        totals = tuple(column.phrase(alliance.total(column)) for column in now.columns)
        yield message("news.named", name=alliance.name, text=totals)


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _events(month: Month) -> Iterator[Message]:
    """Those that were resolved, and then those that wait for the replies."""
    state = month.state
    names: defaultdict[int, list[Text]] = defaultdict(list)
    for deed in month.deeds.get(None, ()):
        if deed.kind in ("event", "own_table") and deed.source and deed.turn == state.turn:
            names[deed.player].append(deed.source.name)
    for player, row in month.events.items():
        names[player].append(row.name)
    for player, rolled in names.items():
        yield message("news.named", name=state.name(player), text=tuple(rolled))


def _due(month: Month, voice: Voice) -> Iterator[Message]:
    state = month.state
    for battle in month.open_battles:
        due = message("news.battle", number=battle.number, battle=battle_label(state, battle.id))
        if drawn := drawn_words(battle):
            due = message("news.changed", what=due, by=drawn)
        if battle.postponed:
            due = message("news.postponed", what=due, turn=battle.postponed)
        yield (
            message("news.planned", what=due, day=day(battle.planned, voice.language))
            if battle.planned
            else due
        )
    if asked := dict.fromkeys(each.player for each in month.questions):
        yield message("news.answers", players=tuple(map(state.name, asked)))
    if late := [player for player in month.to_move if player not in month.handed_in]:
        yield message("news.orders", turn=state.turn, players=tuple(map(state.name, late)))
    if month.to_act:
        yield message("news.expeditions", players=tuple(map(state.name, month.to_act)))
    yield from (message("news.named", name=message("game.organiser"), text=each) for each in month.organisers)
