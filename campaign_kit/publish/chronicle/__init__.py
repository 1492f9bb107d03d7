"""The campaign's history as one HTML file that needs nothing else, not even JavaScript."""

from pathlib import Path

from markupsafe import Markup

from campaign_kit.analysis import charts
from campaign_kit.analysis.questions import Analysis
from campaign_kit.keeper import Keeper
from campaign_kit.markup import render_page
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.comparison import unit_name
from campaign_kit.rules.core.dates import when
from campaign_kit.rules.core.holders import name_at
from campaign_kit.rules.core.league import League
from campaign_kit.rules.core.margins import side_grade
from campaign_kit.rules.core.state import State, numeral
from campaign_kit.words import voice_of

from ..legends import cards_of
from ..phrases import day, mine_result, outcome
from ..pictures import embedded, map_picture
from .atlas import Atlas
from .story import chapters

_FOLDER = Path(__file__).parent
_PHOTO_SIDE, _SMALLEST_PHOTO_SIDE = 1200, 560
_FULL_SIZE_PHOTOS = 25  # any more are made smaller, so that the file can still be mailed
_PICTURE_SIDE = 1800


def chronicle(keeper: Keeper, language: str) -> str:
    history = keeper.store.history
    state, told = history.state, chapters(history)
    league, voice = League(state), voice_of(state, language)
    ranked = [score.player for score in league.scores]
    charted = [chapter for chapter in told if chapter.charted]
    return render_page(
        _FOLDER / "page.html",
        voice,
        state=state,
        when=when(state),
        winners=tuple(map(state.name, state.clock.winners)),
        chapters=told,
        charted=charted,
        atlas=Atlas(charted, state.about, map_picture(keeper.folder, state, _PICTURE_SIDE), voice),
        league=league,
        side_grade=side_grade,
        tally=_tally(state),
        growth=Markup(charts.figure_of(Analysis(keeper, language).growth())) if state.standings else None,
        empires=[
            (state.players[key], cards_of(state, key)) for key in dict.fromkeys((*ranked, *state.players))
        ],
        photos=_photos(keeper.folder, state),
        day=lambda typed: day(typed, language),
        battle_label=battle_label,
        mine_result=mine_result,
        name_at=name_at,
        numeral=numeral,
        outcome=outcome,
        unit_name=unit_name,
        style=Markup((_FOLDER / "page.css").read_text(encoding="utf-8") + charts.style()),
        script=Markup((_FOLDER / "atlas.js").read_text(encoding="utf-8")),
    )


def _tally(state: State) -> list[tuple[str, int]]:
    counts = {
        "empires": len(state.players),
        "battles": sum(battle.status == "fought" for battle in state.battles.values()),
        "relics": sum(player.relics for player in state.players.values()),
        "fallen": sum(hero.status == "dead" for hero in state.heroes.values()),
    }
    return [(key, count) for key, count in counts.items() if count]


def _photos(folder: Path, state: State) -> dict[str, str | None]:
    names = {name for battle in state.battles.values() for name in battle.photos}
    share = _FULL_SIZE_PHOTOS / max(len(names), _FULL_SIZE_PHOTOS)
    side = max(round(_PHOTO_SIDE * share**0.5), _SMALLEST_PHOTO_SIDE)
    return {name: embedded(folder, name, side) for name in names}
