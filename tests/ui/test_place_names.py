"""On a drawn map no screen or export shows a place's code, or says "hex"."""

import io

import pytest
from openpyxl import load_workbook

from campaign_kit.publish.export import publication
from campaign_kit.words import LANGUAGES
from tests.helpers import bots_play, campaign_in, keeper_of
from tests.rules.drawn import games, store_on
from tests.ui.test_parts import everything_shown, mentions

CODE = r"(?-i:\bR\d+\b)|“to E5|«на E5"
HEX = r"^(?!(hexes|гексы)$).*(\bhex(es)?\b|гекс)"  # alone, it is a kind of map that the editor offers


def cells(keeper, language):
    book = load_workbook(io.BytesIO(publication(keeper, "xlsx", language)), read_only=True)
    rows = (row for sheet in book for row in sheet.iter_rows(values_only=True))
    return "\n".join((*book.sheetnames, *(str(cell) for row in rows for cell in row)))


@pytest.mark.parametrize(("kind", "system", "rules"), games("regions-badlands"))
def test_places_go_by_their_names(tmp_path, capsys, caplog, kind, system, rules):
    with campaign_in(store_on(tmp_path / "club", kind, system, **rules)) as campaign:
        bots_play(campaign, lambda _: not campaign.state.setting_up)
        campaign.organiser.set_site(list(campaign.state.hexes)[1], "The Well")
        pages = list(everything_shown(campaign, tmp_path, capsys))
        pages += [cells(keeper_of(campaign), language) for language in LANGUAGES]
    assert not caplog.records
    assert mentions(pages, "B1" if kind == "squares" else "Old Ruins")
    assert not (found := mentions(pages, f"{CODE}|{HEX}")), "\n".join(found)
