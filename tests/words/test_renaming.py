import re

import pytest

from campaign_kit.rules.core.own import Naming
from campaign_kit.storage.table_files import shipped_tables
from campaign_kit.words import catalogue, say
from campaign_kit.words.renaming import renamed, using

RUNES = Naming("relics", ("old rune", "old runes"), ("древняя руна", "древние руны", "древних рун", "руны"))
HULK = Naming("citadel", ("The Space Hulk",), ("Скиталец",))


@pytest.mark.parametrize(
    ("phrase", "own"),
    [
        ("Steal a relic", "Steal an old rune"),
        ("Relics of {player}", "Old runes of {player}"),
        ("Where the Flying Citadel is", "Where the Space Hulk is"),
        ("Украсть реликвию", "Украсть древнюю руну"),
        ("реликвия|реликвии|реликвий", "древняя руна|древние руны|древних рун"),
        ("Реликвии остаются", "Руны остаются"),
        ("Появляется Летающая Цитадель", "Появляется Скиталец"),
    ],
)
def test_a_name_takes_the_form_that_the_phrase_needs(phrase, own):
    with using((RUNES, HULK)):
        assert renamed(phrase) == own
    assert renamed(phrase) == phrase


def test_only_the_phrase_is_renamed_and_a_name_is_never_read_as_one():
    with using((Naming("relics", ("{x}", "{count}s")),)):
        assert say("log.gained_relics", player="Relic", count=2) == "Relic gains 2 {count}s."
        assert say("chart.mine_detail", "ru", rolls=1, relics=1) == "1 бросок, 1\u00a0{x}"


def test_russian_has_only_the_forms_that_any_name_can_take():
    rows = [row for table in shipped_tables().values() for row in table.rows]
    russian = [*(pair[1] for pair in catalogue().values()), *(row.text.ru for row in rows)]
    awkward = (
        r"реликвия[мх]|реликвией|по реликвии|цитадел(?!ь\b)|(?:\b(?:за|на|про)|ть) (?:летающ\w+ )?цитадель"
    )
    assert [phrase for phrase in russian if re.search(awkward, phrase, re.IGNORECASE)] == []
