"""Retakes the manual's pictures, and is no part of the suite: python run.py test tests/browser/pictures.py"""

import io
from pathlib import Path

import pytest
from PIL import Image

from tests.helpers import bots_play, keeper_of, make_demo

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
ENTRANTS = {
    "en": {"Ann": "Skaven", "Boris": "Bretonnia", "Clara": "Dwarfs"},
    "ru": {"Анна": "Скавены", "Борис": "Бретония", "Клара": "Гномы"},
}


def keep(page, name, language="en", width=1366):
    page.wait_for_timeout(1000)  # the map glides into place
    picture = Image.open(io.BytesIO(page.screenshot()))
    picture.thumbnail((width, picture.height), Image.Resampling.LANCZOS)
    picture.save(PICTURES / f"{name}{'' if language == 'en' else '-ru'}.webp", quality=80, method=6)


@pytest.mark.parametrize("language", ENTRANTS)
def test_the_three_steps(language, serve, open_tab, tmp_path):
    tab = open_tab(serve(None).url(), language=language)
    keep(tab.page, "start", language, 900)
    tab.press(".start-welcome .primary")
    for row, entrant in zip(tab.page.locator("#entrants li").all(), ENTRANTS[language].items(), strict=False):
        for field, words in zip(row.locator("input").all(), entrant, strict=False):
            field.fill(words)
            field.blur()
            tab.settle()
    # The folder is this machine's, and says nothing to a reader.
    tab.page.add_style_tag(content="#folder { display: none }")
    tab.page.evaluate("scrollTo(0, 0)")
    keep(tab.page, "new", language, 900)
    tab.goto(serve(make_demo(tmp_path / "demo", language)).url())
    keep(tab.page, "dashboard", language)


def test_a_sheet_the_chronicle_and_a_phone(serve, open_tab, tmp_path):
    served = serve(campaign := make_demo(tmp_path / "demo"))
    page = open_tab().page
    page.set_viewport_size({"width": 820, "height": 844})
    battle = next(each for each in campaign.state.battles.values() if each.status == "agreed")
    page.goto(f"{served.server.url}sheet/{battle.id}")
    keep(page, "sheet")
    page.goto(campaign.export(tmp_path / "chronicle.html").as_uri())
    keep(page, "chronicle")

    bots_play(campaign, lambda each: keeper_of(each).pending[0].step.kind == "move_armies")
    keep(open_tab(served.url(campaign.pending[0].player), phone=True).page, "phone")
