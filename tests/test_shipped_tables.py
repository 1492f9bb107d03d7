"""The files in tables/, and the page and the labels that describe them."""

import re
from pathlib import Path

import pytest

from campaign_kit.rules.badlands import BADLANDS
from campaign_kit.rules.core.tables import ROLLS
from campaign_kit.rules.core.vocabulary import RECEIVERS, VOCABULARY, write_effects
from campaign_kit.storage.table_files import read_table, shipped_folder, shipped_tables, write_table
from campaign_kit.storage.table_rolls import read_rolls
from campaign_kit.words import catalogue

PAGE = (Path(__file__).parent.parent / "docs" / "tables.md").read_text(encoding="utf-8")
WORDS = {*RECEIVERS, *(word for term in VOCABULARY.values() for word in term.words)}


@pytest.mark.parametrize("name", tuple(BADLANDS.tables))
def test_a_shipped_table_is_in_both_languages_and_as_the_program_writes_it(name):
    table = shipped_tables()[name]
    assert (shipped_folder() / f"{name}.csv").read_bytes() == write_table(table), "run tests.tidy_tables"
    for row in table.rows:
        assert row.origin != "club"
        for words in [row.name, row.text] if row.effects or name != "races" else [row.name]:
            assert re.search("[a-z]", words.en) and not re.search("[а-я]", words.en)
            assert re.search("[а-я]", words.ru) and not re.search("[A-Za-z]", words.ru)


def test_the_events():
    events = shipped_tables()["events"].rows
    assert [row.rolls for row in events] == [(roll,) for roll in ROLLS["events"]]
    assert all(row.effects for row in events)
    ties = {"ally", "enemy", "for_ally", "for_enemy"}
    assert sum(any(ties & set(effect.words) for effect in row.effects) for row in events) >= 4


def test_the_mines_and_the_seasons_are_those_of_the_rules():
    tables = shipped_tables()
    assert {row.rolls: write_effects(row.effects) for row in tables["mines"].rows} == {
        (1,): "destroy_this_mine",
        (2, 3, 4): "points D6x50",
        (5, 6): "relics 1; item D6x10",
    }
    assert [(row.name.en, write_effects(row.effects)) for row in tables["seasons"].rows] == [
        ("Spring", "battle_note"),
        ("Summer", "shelter"),
        ("Autumn", "storm_of_magic"),
        ("Winter", "weather 2"),
    ]


@pytest.mark.parametrize(
    ("names", "bonus"),
    [
        (["Bretonnia", "Kingdom of Bretonnia", "бретония"], "move 1"),
        (["Lizardmen", "Лизардмены"], "cities_are_towers"),
        (["Orcs & Goblins", "Orc & Goblin Tribes", "orcs and goblins", "Зеленые"], "regroup"),
        (["Skaven", "Скавены"], "tunnel"),
        (["Vampire Counts", "Вампиры"], "reroll_injury"),
        (["Warriors of Chaos", "Воины хаоса"], "attack -1"),
        (["Empire of Man", "Dwarfen Mountain Holds", "Tomb Kings of Khemri", "Daemons of Chaos"], ""),
    ],
)
def test_a_race_has_its_bonus_under_any_of_its_names(names, bonus):
    assert {write_effects(shipped_tables()["races"].named(name).effects) for name in names} == {bonus}


def test_no_result_of_a_battle_takes_what_another_result_may_give():
    contested = {"steal_relic", "take_hex", "free_hex", "destroy_building", "gain_hex", "gain_mine"}
    for name in ("victor", "loser"):
        for effect in (effect for row in shipped_tables()[name].rows for effect in row.effects):
            assert effect.name not in contested and effect.amount >= 0


def test_every_effect_and_word_has_a_label():
    for section, names in (("effect", VOCABULARY), ("effect_word", WORDS)):
        assert {key.split(".")[1] for key in catalogue() if key.startswith(f"{section}.")} == set(names)


def test_the_page_has_every_effect_with_its_amount_and_words():
    words, effects = PAGE.split("## Effects")[1].split("###", 1)
    listed = re.findall(r"^\| `(\w+)( N)?` \|([^|]*)\|", effects, re.MULTILINE)
    assert sorted((name, bool(n), re.findall(r"\w+", takes)) for name, n, takes in listed) == sorted(
        (name, bool(term.amount), list(term.words)) for name, term in BADLANDS.effects.items()
    )
    assert set(re.findall(r"`(\w+)`", words)) == {
        *RECEIVERS,
        *(w for t in BADLANDS.effects.values() for w in t.words),
    }


@pytest.mark.parametrize("origin", ["reported", "original"])
def test_the_page_says_which_rows_are_not_the_books(origin):
    (claim,) = re.findall(rf"^\| `{origin}` \|.*\| (.*) \|$", PAGE, re.MULTILINE)
    parts = [part.split(" ", 1) for part in claim.split("; ")]
    assert {(name, roll) for name, rolls in parts for roll in read_rolls(rolls, name)} == {
        (name, roll)
        for name, rolls in ROLLS.items()
        for roll in rolls
        if shipped_tables()[name].rolled(roll).origin == origin
    }


def test_the_example_on_the_page_is_a_sound_table():
    (example,) = re.findall(r"```csv\n(.*?)```", PAGE, re.DOTALL)
    assert [row.rolls for row in read_table("mines", example.encode()).rows] == [(1,), (2, 3, 4), (5, 6)]
