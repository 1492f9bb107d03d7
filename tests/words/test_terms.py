import re
from string import Formatter
from typing import get_args

import pytest

from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.own import Naming
from campaign_kit.rules.core.system import SYSTEMS
from campaign_kit.storage.table_files import shipped_tables
from campaign_kit.words import LANGUAGES, PlaceWord, catalogue, say, voice_for

RUNES = Naming("relics", ("old rune", "old runes"), ("древняя руна", "древние руны", "древних рун", "руны"))
HULK = Naming("citadel", ("The Space Hulk",), ("Скиталец",))
ABOUT_THE_GRID = {
    "map_size.hexes",
    "refusal.citadel_needs_hexes",
    "warning.capital_cramped", "warning.hexes_renamed", "map_kind.hexes",
}  # fmt: skip


def with_regions(language):
    return voice_for(language, place="region")


def everything_said(voice):
    """Each phrase with each form of its numbers, and the shipped tables, as (key, words)."""
    for key, pair in catalogue().items():
        drawn = catalogue().get(f"{key}_off_grid", ("",))[0]
        fields = [field for _, field, _, _ in Formatter().parse(pair[0] + drawn) if field]
        yield from ((key, say(key, voice, **dict.fromkeys(fields, count))) for count in (1, 2, 5))
    for system in SYSTEMS:
        for name, table in shipped_tables(system).items():
            yield from ((name, say(text, voice)) for row in table.rows for text in (row.name, row.text))


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_the_grid_and_a_replys_words_say_hex_where_places_are_regions(language):
    hexes = re.compile(r"(?<![“«])\bhex(es)?\b|гекс", re.IGNORECASE)  # in quotes it is a frame's column
    left = {key for key, words in everything_said(with_regions(language)) if hexes.search(words)}
    assert {key for key in left if not key.startswith("reply_word.")} - ABOUT_THE_GRID == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_the_form_for_naming_them_says_relic_or_citadel_under_a_clubs_names(language):
    games_own = re.compile("relic|citadel|реликв|цитадел", re.IGNORECASE)
    said = everything_said(voice_for(language, (RUNES, HULK)))
    sections = {key.partition(".")[0] for key, words in said if games_own.search(words)}
    assert sections == {"own_term", "reply_word"}  # the second is read, and never said


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("place", get_args(PlaceWord))
def test_each_word_for_a_place_has_every_form(language, place):
    assert voice_for(language, place=place).forms.keys() == voice_for(language).forms.keys()


def test_the_same_terms_give_the_same_voice():
    assert voice_for("en") is voice_for("en", (), "hex") is voice_for("en", place="hex")


def test_a_place_takes_its_article_case_and_number():
    english, russian = map(with_regions, LANGUAGES)
    assert say("effect.lose_hex", english) == "Lose a region"
    assert say("dashboard.hexes", english) == "Regions"
    assert say("bound.shared_hex", russian).count("в одном регионе") == 1
    counted = [say("game.hexes", russian, count=count) for count in (1, 3, 11)]
    assert counted == ["1 регион", "3 региона", "11 регионов"]


@pytest.mark.parametrize(
    ("key", "language", "count", "own"),
    [
        ("effect.steal_relic", "en", 0, "Steal an old rune"),
        ("dashboard.relics", "en", 0, "Old runes"),
        ("prompt.citadel_appears", "en", 0, "The Space Hulk appears"),
        ("effect.steal_relic", "ru", 0, "Украсть древнюю руну"),
        ("game.relics", "ru", 1, "1 древняя руна"),
        ("game.relics", "ru", 2, "2 древние руны"),
        ("game.relics", "ru", 5, "5 древних рун"),
        ("dashboard.relics", "ru", 0, "Руны"),
        ("prompt.citadel_appears", "ru", 0, "Появляется Скиталец"),
    ],
)
def test_a_name_takes_the_form_that_the_phrase_needs(key, language, count, own):
    assert say(key, voice_for(language, (RUNES, HULK)), count=count) == own


def test_a_value_is_not_renamed_and_a_name_is_never_read_as_a_phrase():
    names = (Naming("relics", ("{x}|[place]", "{count}s")),)
    english, russian = (voice_for(language, names) for language in LANGUAGES)
    assert say("log.gained_relics", english, player="[Relic]", count=2) == "[Relic] gains 2 {count}s."
    assert say("chart.mine_detail", russian, rolls=1, relics=1) == "1 бросок, 1\u00a0{x}|[place]"


def test_what_a_club_typed_is_left_alone_even_beside_a_shipped_text():
    english, russian = (voice_for(language, (RUNES, HULK)) for language in LANGUAGES)
    shipped = next(row.text for row in shipped_tables()["events"].rows if row.name.en == "Treasure Map")
    edited = Text(shipped.en, "Цитадель дарит реликвию [relic].")
    assert say(edited, english).endswith("Gain an old rune and a mine.")
    assert say(edited, russian) == edited.ru
    assert say(Text("Take a relic.", "Возьмите реликвию."), english) == "Take a relic."
    assert say(Text(shipped.en), english) == shipped.en


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_clubs_names_replace_every_form(language):
    own, games = voice_for(language, (RUNES, HULK)).forms, voice_for(language).forms
    assert own.keys() == games.keys()
    assert [form for form in games if own[form] == games[form] and "place" not in form] == []


def test_russian_has_relics_and_the_citadel_only_where_any_name_can_stand():
    awkward = re.compile(r"по \[relic|(?:\b(?:за|на|про)|ть) \[citadel", re.IGNORECASE)
    assert [key for key, (_, russian) in catalogue().items() if awkward.search(russian)] == []
