"""The two presets' files, and the page that describes them."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from campaign_kit.rules.conquest import CONQUEST, MIGHTY_EMPIRES
from campaign_kit.rules.core.hexes import neighbours
from campaign_kit.rules.core.house_rules import HouseRules
from campaign_kit.rules.core.maps import generate_map
from campaign_kit.rules.core.vocabulary import COMMON
from campaign_kit.storage.table_files import shipped_folder, shipped_tables, write_table
from tests.rules.conquests import PRESETS, founded

PAGE = (Path(__file__).parents[3] / "docs" / "conquest.md").read_text(encoding="utf-8")


def word(value):
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def test_the_presets_differ_only_in_tables_and_options():
    settings = {"options": CONQUEST.options, "paces": CONQUEST.paces}  # a pace is a set of options
    assert replace(MIGHTY_EMPIRES, name="conquest", **settings) == CONQUEST
    assert MIGHTY_EMPIRES.options.declared() == CONQUEST.options.declared()


@pytest.mark.parametrize("system", PRESETS)
def test_every_row_is_in_both_languages_and_says_how_sure_it_is(system):
    for name, table in shipped_tables(system).items():
        files = (shipped_folder() / folder / f"{name}.csv" for folder in (system, ""))
        assert next(filter(Path.is_file, files)).read_bytes() == write_table(table), "run tests.tidy_tables"
        for row in table.rows:
            assert row.origin in ("confirmed", "single", "ruling") and row.effects
            for words in (row.name, row.text):
                assert re.search("[a-z]", words.en) and not re.search("[A-Za-z]", words.ru or "none")


def test_the_page_has_every_option_and_effect():
    _, ranges, choices = CONQUEST.options.declared()
    values = {name: "–".join(map(str, ends)) for name, ends in ranges.items()}
    values |= {name: ", ".join(map(word, among)) for name, among in choices.items()}
    rows = re.findall(r"^\| `(\w+)` \| (.+?) \| (.+?) \| (.+?) \|", PAGE.split("## Options")[1], re.MULTILINE)
    assert sorted(rows) == sorted(
        (name, values[name], *(word(getattr(each.options(), name)) for each in (CONQUEST, MIGHTY_EMPIRES)))
        for name in values.keys() - set(HouseRules.__struct_fields__)
    )
    effects = re.findall(r"^\| `(\w+)( N)?` \| (?:any|`\w+`) \|", PAGE, re.MULTILINE)
    own = CONQUEST.effects.keys() - COMMON.keys()
    assert sorted(effects) == sorted((name, " N" * bool(CONQUEST.effects[name].amount)) for name in own)


@pytest.mark.parametrize("seed", range(20))
def test_a_new_map_has_rivers_that_rise_in_the_mountains(seed):
    hexes = generate_map(2 + seed, seed, country=CONQUEST.country)
    rivers = {name for name, place in hexes.items() if place.terrain == "river"}
    fed = {name for name, place in hexes.items() if place.terrain == "mountains"}
    while more := {name for name in rivers - fed if fed.intersection(neighbours(name))}:
        fed |= more
    assert rivers and rivers <= fed
    assert "marsh" in {place.terrain for place in hexes.values()}


@pytest.mark.parametrize("players", [2, 3, 8, 30, 60])
def test_conquest_asks_nothing_before_its_first_draw(players):
    state = founded("conquest", [f"Player {number}" for number in range(players)])
    assert [step.kind for step in state.steps.values()] == ["draw_pairs"]
    assert set(map(state.size, state.players)) == {3}
