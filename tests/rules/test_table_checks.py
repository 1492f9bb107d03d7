import pytest
from msgspec.structs import replace

from campaign_kit.rules.core.messages import Refusal, Text
from campaign_kit.rules.core.table_checks import check_table, table_problems
from campaign_kit.rules.core.tables import Row, Table
from campaign_kit.rules.core.vocabulary import Effect
from campaign_kit.words import say

WHOLE = Row(Text("Anything"), rolls=(1, 2, 3, 4, 5, 6))


def found(name, *rows):
    return [(each.why.key.split(".")[1], each.row, each.column) for each in table_problems(Table(name, rows))]


def test_one_row_in_one_language_is_a_table():
    assert found("loser", WHOLE) == found("seasons", Row(Text(ru="Зима"))) == []
    check_table(Table("loser", (WHOLE,)))


@pytest.mark.parametrize(
    ("change", "key", "column"),
    [
        ({"name": Text(" ")}, "no_name", "name"),
        ({"name": Text(ru="я" * 101)}, "too_long", "name_ru"),
        ({"text": Text("x" * 2001)}, "too_long", "text"),
        ({"text": Text("bell\x07")}, "unprintable", "text"),
        ({"origin": "book"}, "bad_origin", "origin"),
        ({"aliases": ("Other",)}, "needless_aliases", "aliases"),
        ({"rolls": (1, 2, 3, 4, 5, 6, 7)}, "not_d6", "roll"),
        ({"effects": (Effect("fly"),)}, "unknown_effect", "effects"),
        ({"effects": (Effect("tunnel"),)}, "misplaced_effect", "effects"),
        ({"effects": (Effect("item", 0),)}, "effect_amount", "effects"),
        ({"effects": (Effect("relics", 1, rolled=True),)}, "effect_takes_no_dice", "effects"),
        ({"effects": (Effect("gain_hex", words=("bare",)),)}, "effect_word", "effects"),
        ({"effects": (Effect("gain_hex"),) * 13}, "too_many", "effects"),
    ],
)
def test_a_fault_is_placed_in_its_cell(change, key, column):
    assert found("loser", replace(WHOLE, **change)) == [(key, 1, column)]


def test_faults_of_a_whole_table():
    assert found("seasons") == [("no_seasons", None, "")]
    assert found("mines") == [("no_rows", None, "")]
    assert found("seasons", *[Row(Text("Rain"))] * 201) == [("too_many_rows", None, "")]
    assert found("seasons", WHOLE) == [("needless_roll", 1, "roll")]
    assert found("mines", WHOLE, Row(Text("Spare"))) == [("no_roll", 2, "roll")]


def test_rolling_again_is_allowed_while_some_row_stops():
    again = replace(WHOLE, effects=(Effect("victor_roll"),))
    assert found("victor", again) == [("endless", None, "")]
    assert found("victor", replace(again, rolls=(6,)), replace(WHOLE, rolls=(1, 2, 3, 4, 5))) == []


@pytest.mark.parametrize(("table", "effect"), [("victor", "victor_roll"), ("injuries", "injury_roll")])
def test_a_table_whose_rolls_multiply_is_refused(table, effect):
    def doubling(first):
        twice = replace(WHOLE, rolls=WHOLE.rolls[first - 1 :], effects=(Effect(effect),) * 2)
        return found(table, replace(WHOLE, rolls=WHOLE.rolls[: first - 1]), twice)

    assert doubling(2) == doubling(4) == [("endless", None, "")]
    assert doubling(5) == []


def test_a_name_belongs_to_one_race():
    orcs = Row(Text("Orcs & Goblins"), aliases=("Orcs", "orcs"))
    assert found("races", orcs) == []
    assert found("races", orcs, Row(Text("ORCS and goblins"))) == [("same_race", 2, "name")]
    assert found("races", orcs, Row(Text("Trolls"), aliases=("Orcs",))) == [("same_race", 2, "aliases")]
    assert found("races", replace(orcs, aliases=("Big, green",))) == [("bad_alias", 1, "aliases")]


def test_the_refusal_lists_gaps_and_overlaps_in_both_languages():
    with pytest.raises(Refusal) as refused:
        check_table(Table("mines", (replace(WHOLE, rolls=(1, 2, 3)), replace(WHOLE, rolls=(2, 3, 6)))))
    assert say(refused.value.message).splitlines()[1:] == [
        "Mines, row 2, column “Roll”: Row 1 already covers 2, 3.",
        "Mines: There are no rows for the rolls 4, 5.",
    ]
    assert "Шахты: Нет строк для бросков 4, 5." in say(refused.value.message, "ru")
