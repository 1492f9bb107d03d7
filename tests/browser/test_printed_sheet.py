import os
import re
from pathlib import Path

import pytest

from campaign_kit.rules.badlands.edits.heroes import MakeRegiment
from campaign_kit.rules.core.fighting import declare, side_of
from campaign_kit.rules.core.listings import Listing
from tests.rules.edits.mustered import Muster

KIT = "Hand weapons, Heavy armour, Shields, Musician, Standard bearer, Champion, Banner of the Long Road"


@pytest.mark.parametrize(("regiments", "pages", "smallest"), [(3, 1, 7), (9, 2, 8.5)])
def test_a_two_against_two_prints_in_type_that_can_be_read(
    serve, open_tab, tmp_path, regiments, pages, smallest
):
    war, names = Muster(players=4), ("Ann", "Boris", "Clara", "Dmitri")
    for army in (f"{name} I" for name in names):
        war.bring(*(Listing(f"Guard {n}", 20, 200, equipment=KIT) for n in range(regiments)), army=army)
        for unit in (each for each in war.roster(army) if each.name.startswith("Guard")):
            war.do(MakeRegiment(unit.id, f"The Company of {unit.id}"))
    with war.editing() as draft:
        sides = [
            side_of(draft, war.id(name), n // 2, war.army(f"{name} I").id) for n, name in enumerate(names)
        ]
        declare(draft, tuple(sides), agreed=2500)
    served, page = serve(war.saved(tmp_path / "club")), open_tab().page
    for language in ("en", "ru"):
        page.goto(f"{served.server.url}sheet/{war.battle().id}?language={language}")
        printed = page.pdf(prefer_css_page_size=True)
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder, f"sheet-{regiments}-{language}.pdf").write_bytes(printed)
        points = page.locator(".paper").evaluate(
            "paper => parseFloat(paper.style.getPropertyValue('--type'))"
        )
        assert (len(re.findall(rb"/Type\s*/Page\b", printed)), points >= smallest) == (pages, True), points
