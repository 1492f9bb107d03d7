"""A player's own page: one file that needs no internet, and no scripts but for writing his reply."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup
from msgspec import structs

from campaign_kit.drawing import LAYERS, Box, captions, definitions, extent, geometry_for, layer_svg
from campaign_kit.drawing.sheet import glowing
from campaign_kit.looks import look_of
from campaign_kit.markup import percent, render_page
from campaign_kit.replies import writing
from campaign_kit.rules.core.actions import ChooseHex, battle_label
from campaign_kit.rules.core.comparison import unit_name
from campaign_kit.rules.core.league import League
from campaign_kit.rules.core.margins import named_grades
from campaign_kit.rules.core.members import rosters_of
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.orders import rules_for
from campaign_kit.rules.core.questions import Asked
from campaign_kit.rules.core.records import Army, Battle
from campaign_kit.rules.core.state import State, numeral
from campaign_kit.words import Voice

from ..battle_sheet import BODY, battle_sheet
from ..club_rules import club_rules
from ..legends import cards_of
from ..pictures import map_picture
from ..post_styles import Post
from .letter import Letter
from .month import Month
from .news import news_post, title

_FOLDER = Path(__file__).parent
_PICTURE_SIDE = 1600
_ANY = 1005  # stands for a number that he has yet to type


class Spot(NamedTuple):
    """A hex that can be picked, with the chance of getting there if it has one."""

    name: str
    x: float
    y: float
    edge: str
    label: str  # none where the map has the place's name in full
    chance: str = ""


class Window(NamedTuple):
    """A part of the map, with hexes to pick."""

    box: Box
    spots: list[Spot]
    shadow: str  # over the rest of a drawn map, where a thin line would be lost among the picture's own


class Pages:
    """The map is drawn once for all of them, and a battle's sheet once for its sides."""

    def __init__(self, month: Month) -> None:
        self._month, self._state = month, month.state
        self._posts: dict[Voice, Post] = {}
        self._sheets: dict[tuple[int, Voice], Markup] = {}

    def page(self, letter: Letter) -> str:
        state, language, reader = self._state, letter.language, letter.reader
        own = [] if reader.member is None else rosters_of(state, reader.member)
        armies = [army for army in own if state.roster(army.id)] or state.armies_of(reader.player)
        living = (card for card in cards_of(state, reader.player) if not card.gone)
        return render_page(
            _FOLDER / "page.html",
            letter.voice,
            state=state,
            letter=letter,
            reader=reader,
            title=title(state, letter.voice),
            land=self._land + Markup(captions(state, letter.voice)),
            whole=extent(state),
            changed=bool(self._month.changed),
            league=self._league,
            sheets=[self._sheet(battle, letter.voice) for battle in letter.battles],
            armies=[army for army in armies if state.has("armies") or state.roster(army.id)],
            cards=[card for card in living if state.has("heroes") or not card.hero],
            news=self._news(letter.voice),
            club_rules=self._club_rules,
            rules=state.system.orders,
            at_pace=self._month.at_pace,
            slot_part=lambda slot, value: writing.slot_part(state, slot, value, language),
            reach=self._reach,
            grades=named_grades(state),
            among=self._among,
            numeral=numeral,
            unit_name=unit_name,
            writing=writing,
            part=partial(_part, language),
            pattern=partial(_pattern, language),
            style=_text(_FOLDER.parent / "battle_sheet.css") + _text(_FOLDER / "page.css"),
            script=_text(_FOLDER / "page.js"),
        )

    @cached_property
    def _land(self) -> Markup:
        state = self._state
        picture = map_picture(self._month.folder, state, _PICTURE_SIDE)
        layers = {layer: layer_svg(state, layer, picture) for layer in LAYERS}
        layers["empires"] += glowing(state, self._month.changed)
        art = definitions(look_of(state))
        return Markup(f'{art}<defs><g id="land">{"".join(layers.values())}</g></defs>')

    @cached_property
    def _league(self) -> League:
        return League(self._state)

    @cached_property
    def _club_rules(self) -> list[Message]:
        return list(club_rules(self._state))

    def _news(self, voice: Voice) -> Post:
        if voice not in self._posts:
            self._posts[voice] = news_post(self._month, voice)
        return self._posts[voice]

    def _sheet(self, battle: Battle, voice: Voice) -> Markup:
        if (battle.id, voice) not in self._sheets:
            state = self._state
            sized = structs.replace(battle, agreed=battle.agreed or state.battle_points(battle.turn))
            sheet = render_page(
                BODY, voice, sheet=battle_sheet(state, sized), label=battle_label(state, battle.id)
            )
            self._sheets[battle.id, voice] = Markup(sheet)
        return self._sheets[battle.id, voice]

    def _reach(self, army: Army) -> Window:
        near = rules_for(self._state).reach(self._month.at_pace, army.id)
        chances = {name: percent(chance) if chance < 1 else "" for name, chance in near.items()}
        return _window(self._state, chances, [army.hex] if army.hex else [])

    def _among(self, question: Asked) -> Window | None:
        names = [each.hex for each in question.choice.options if isinstance(each, ChooseHex)]
        return _window(self._state, dict.fromkeys(names, ""), ()) if names else None


def _window(state: State, chances: Mapping[str, str], around: Iterable[str]) -> Window:
    geometry = geometry_for(state)
    box = geometry.bounds([*chances, *around])
    across, down = max(560 - box.width, 0), max(360 - box.height, 0)  # a few hexes are not blown up
    box = Box(box.x - across / 2, box.y - down / 2, box.width + across, box.height + down)
    labels = {name: name for name in chances if state.atlas.called(name) == name}
    spots = [
        Spot(name, *geometry.centre(name), geometry.edge(name), labels.get(name, ""), chance)
        for name, chance in chances.items()
    ]
    rest = f"M{box.x:g} {box.y:g}h{box.width:g}v{box.height:g}h{-box.width:g}z"
    return Window(box, spots, "" if geometry.regular else rest + geometry.outline(list(chances)))


def _part(language: str, key: str, value: object = "") -> str:
    return writing.part(key, language, value)


def _pattern(language: str, key: str) -> str:
    """A part of a reply, with {} where what he types goes."""
    return _part(language, key, _ANY).replace(str(_ANY), "{}")


@cache
def _text(file: Path) -> Markup:
    return Markup(file.read_text(encoding="utf-8"))
