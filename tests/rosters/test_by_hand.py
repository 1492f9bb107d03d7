"""How people type a unit, a count and a total, and what is said where they leave doubt."""

import time

import pytest

from campaign_kit.errors import CampaignError
from campaign_kit.rosters import read_roster
from campaign_kit.words import say
from tests.rosters.test_apps import APP, SIGMAR, keys
from tests.rosters.test_printed import brief

HAG, NEWTS, EAGLE = ("Hag", 1, 90), ("Newts", 10, 60), ("Eagle", 1, 50)


@pytest.mark.parametrize(
    "line",
    [
        "10 Newts (60)", "10 Newts, spears 60", "10 Newts, spears (60)", "Newts (10) 60", "Newts (10) (60)",
        "Newts x10: 60", "x10 Newts - 60", "10xNewts @ 60 pts", "(10) Newts = 60", "Newts, 10 models, 60 pts",
        "Newts (10 models, 60 pts)", "Newts (10#, 60 pts)", "10 Newts 60pts: spears",
        "10 Newts - 60 pts - spears",
        "Troop 1: 10 Newts (60 pts)", "Core: 10 Newts - 60", "Detachment: 10 Newts 60", "10 Newts [60 p.ti]",
        "Newts [60pts]: Champion, 10x Newt, 10x Spear", "Newts [60pts]: 2x 5 Newts, Spears",
        "Newts [60pts]: 9x Newt (Spear), Newt Elder (Axe)",
        "Newts [60pts]\n. Rank and file\n. . 10x Newt: 10x Spear",
        "Newts [60 pts]\n\t• 1 Elder with Axe\n\t• 9 Newts with Spear", "Newts (60)\n- 10 models",
    ],
)  # fmt: skip
def test_ways_to_write_a_unit(line):
    found = read_roster(f"Hag (90)\n{line}")
    assert (brief(found), found.unsure) == ([HAG, NEWTS], ())
    assert not read_roster(f"Hag (90)\n{line}\nTotal: 150").warnings


@pytest.mark.parametrize(
    ("text", "units", "warnings"),
    [
        ("Hag (90)", [HAG], []),
        ("Mud Cannon [90pts]: 2x Light Cannon", [("Mud Cannon", 1, 90)], []),
        ("Host (90 points)\nLegion 47\nIncursion (1000 points)\nHag (90 points)", [HAG], []),
        ("10 Newts, spears 60", [NEWTS], []),
        ("Hag - 90\n10 Newts - 60", [HAG, NEWTS], []),
        ("90pts Hag\n60pts 10 Newts", [HAG, NEWTS], []),
        ("Hag, level 4 90\nBroom, cat\n\n10 Newts 60\nSpears", [HAG, NEWTS], []),
        ("Hag [90 pts]\n- Terror (12)\n10 Newts [60 pts]", [HAG, NEWTS], []),
        ("60 - 3x10 Newts", [NEWTS] * 3, ["taken_for_each"]),
        ("60 - 2x10 Newts\n50 - 2x Eagle", [NEWTS, NEWTS, EAGLE, EAGLE], ["taken_for_each"] * 2),
        ("60 - 3x10 Newts\n50 - 2x1 Eagle\n280", [NEWTS] * 3 + [EAGLE] * 2, []),
        ("180 - 3 x 10 Newts\n180", [NEWTS] * 3, []),
        ("Newts 2x10 - 120\nTotal: 120", [NEWTS] * 2, []),
        ("2x60 - 2x10 Newts", [NEWTS] * 2, []),
        ("2x Newts [10] Q5+ D5+ | 60pts | Slimy\n10x Spear (A1)", [NEWTS] * 2, []),
        ("100 - 2x Eagle", [("Eagle", 2, 100)], ["taken_for_all"]),
        ("50 - 2x Eagle\nTotal: 100", [EAGLE] * 2, []),
        ("Hag (90)\n- 10 x Newts (60)\n150/500 pts", [HAG, NEWTS], []),
        ("Hag (80)\n- Broom (10)\n10 Newts (60)\nTotal: 150", [HAG, NEWTS], []),
        ("Hag 90\n10 Newts - 60\nEagle - 50\nEagle - 50", [HAG, NEWTS, EAGLE, EAGLE], ["taken_for_unit"]),
        ("Eagle (50)", [EAGLE], ["taken_for_points"]),
        ("Hag - 90\n10 Newts - 60\nThat makes 150 pts", [HAG, NEWTS], ["taken_for_total"]),
        ("Host 2000\nHag 90\n10 Newts 60", [HAG, NEWTS], ["other_total"]),
        ("Host (1995 points)\n\nCHARACTERS\n\nHag (90 points)", [HAG], ["other_total"]),
        ("Hag - 90\n10 Newts - 60\nTotal models: 12", [HAG, NEWTS], ["other_models"]),
        ("+ NUMBER OF UNITS: 3\nHag - 90\n10 Newts - 60", [HAG, NEWTS], ["other_units"]),
        ("My 500 pt host, any good?\n\nHag - 90\n10 Newts - 60", [HAG, NEWTS], ["figure_unread"]),
    ],
)  # fmt: skip
def test_what_is_read_and_what_is_said(text, units, warnings):
    found = read_roster(text)
    assert (brief(found), keys(found)) == (units, warnings)


@pytest.mark.parametrize(
    ("text", "models"),
    [
        ("Newts - 60", 1),
        ("Newts 10 - 60", 10),
        ("Newts [60pts]: 10x Newt, 10x Barbed Newt", 10),
        ("Newts [60pts]: 9x Newt, Newt Herder", 9),
        ("Newt Spawn (60 points)\n• 10x Eft\n• 10x Spear", 1),
        ("Newts [60pts]: 10x Spear, Musician", 10),
        ("Newts [60pts]:\n• 10x Newt\n• 10x Shield", 10),
        ("Newt Squad (60 points)\n• 1x Newt Sergeant\n• 1x Axe\n• 4x Newt\n• 4x Spear", 5),
        ("Newts [60pts]\n. 4x Newt: 4x Spear\n. Old Slimy: Axe", 5),
        ("Unit;Models;Points\nNewts;;60", 1),
        (
            '<roster><forces><force><selections><selection name="Newts" type="unit"><costs>'
            '<cost name="pts" value="60"/></costs></selection></selections></force></forces></roster>',
            1,
        ),
    ],
)
def test_a_guessed_count_is_marked(text, models):
    found = read_roster(text)
    assert (found.units[0].models, found.unsure) == (models, (0,))
    assert "Newt" in say(*found.warnings)


@pytest.mark.parametrize(
    "total",
    [
        "Total: {}", "TOTAL POINTS: {}/500", "+ TOTAL ARMY POINTS: {}pts", "Points: {}", "{} pts in total",
        "Grand total = {}pts.", "Marsh Folk army total: {}", "Total ({})", "Total: {} pts (500 allowed)",
        "Total : {} points - 11 figurines", "{} / 500 pts · 2 units", "Gesamt: {} Pkt.", "Итого {} очков",
    ],
)  # fmt: skip
@pytest.mark.parametrize("place", range(5))
def test_a_total_is_checked_wherever_it_stands(total, place):
    def read(points):
        lines = ["++ Lords ++\nHag [90 pts]", "++ Core ++\n10 Newts [60 pts]", "Created with a pen", "", ""]
        return read_roster("\n".join([*lines[:place], total.format(points), *lines[place:]]))

    assert (brief(read(150)), keys(read(150))) == ([HAG, NEWTS], [])
    for wrong in (60, 170):
        assert (brief(read(wrong)), keys(read(wrong))) == ([HAG, NEWTS], ["other_total"])


@pytest.mark.parametrize(
    "table",
    [
        "Total:;{}\nUnit;Models;Points\nHag;1;90\nNewts;10;60",
        "Host [{} pts]\nUnit;Models;Points\nHag;1;90\nNewts;10;60",
        "Unit;Models;Points\nHag;1;90\nNewts;10;60\nTotal: {} pts",
        "Unit;Models;Points;Notes\nHag;1;90\nNewts;10;60\nTotal;11;;{}",
    ],
)
def test_a_total_is_checked_anywhere_in_a_table(table):
    assert keys(read_roster(table.format(150))) == []
    assert keys(read_roster(table.format(170))) == ["other_total"]


@pytest.mark.parametrize(
    ("text", "key", "line"),
    [
        ("Hag\n90 pts\n10 Newts\n60 pts", "points_apart", 2),
        ("90 - Hag\n10 Newts (60)\n60 - 10 Newts", "unclear", 2),
        ("Hag - 90\n10 Newts, 60 pts or so\n10 Newts - 60", "unclear", 2),
        (APP + "\n" + APP, "second_list", 37),
        (SIGMAR.partition("Created")[0] + "\n" + SIGMAR, "second_list", 27),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_gives_the_true_reason(text, key, line):
    with pytest.raises(CampaignError, match=f"^Line {line}: ") as caught:
        read_roster(text)
    assert caught.value.message.key == f"army_text.{key}"


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ("Hag - 90\n" * 200, "Total: 5\n"),
        ("Newts [90 pts]:\n", "• 1x Newt: Axe\n"),
        ("Hag - 90\n- a,\n", "b,\n- c,\n"),
    ],
    ids=["totals", "rows", "wrapped lines"],
)
def test_time_grows_with_the_length(start, line):
    def seconds(times):
        began = time.process_time()
        read_roster(start + line * times)
        return time.process_time() - began

    # Eight times the lines would take 64 times as long if each were compared with all.
    assert seconds(2400) < 24 * seconds(300)


RATS = "Seer - 240pts\n40 Rats - 220pts\n40 Rats - 220pts\nWheel - 150pts\n20 Guards - 165pts"


@pytest.mark.parametrize(
    "title",
    [
        "Ann - Skaven - 1000pts\n", "Ann Smith, Skaven, 1000 pts", "Skaven (Clan Mors) - 1000pts",
        "Skaven - Clan Mors - 995pts", "Ann, Skaven - 2000pts",
    ],
)  # fmt: skip
def test_a_title_in_two_parts_is_no_unit(title):
    found = read_roster(f"{title}\n{RATS}")
    assert (found.points, len(found.units)) == (995, 5) and "taken_for_title" in keys(found)
    assert read_roster(f"{title}\n{RATS}\nTotal: 995").points == 995


@pytest.mark.parametrize("line", ["Ann, Skaven - 990pts", "Ann, Skaven - 1850pts", "3 Clans - 1000pts"])
def test_a_unit_at_either_end_that_may_be_the_sum_is_told(line):
    assert "may_be_sum" in keys(read_roster(f"{line}\n{RATS}"))
    assert "may_be_sum" in keys(read_roster(f"{RATS}\n{line}"))


@pytest.mark.parametrize(
    "total",
    [
        "Total for Skaven: {}", "Army: {} pts", "В сумме {}", "Общая стоимость: {}", "Total\n{}",
        "\nTotal:\n{} pts",
    ],
)  # fmt: skip
def test_a_total_in_other_words_is_checked(total):
    for stated, warnings in ((995, []), (1000, ["other_total"])):
        found = read_roster(f"{RATS}\n{total.format(stated)}")
        assert (found.points, keys(found)) == (995, warnings)


@pytest.mark.parametrize("line", ["140x3 - 20 Giant Rats", "140 - Giant Rats (3x20)"])
def test_more_ways_to_repeat_a_unit(line):
    assert brief(read_roster(f"90 - Hag\n{line}")) == [HAG, *[("Giant Rats", 20, 140)] * 3]


def test_a_calibre_is_no_count():
    assert brief(read_roster("Hag - 90 pts\n25 pdr - 65 pts")) == [HAG, ("25 pdr", 1, 65)]


SQUAD = "Command Squad [65 pts]:\n• 1x Commander: Sword\n• 4x Veteran: Lasgun"
DOTTED = "Cadian Command Squad [65pts]\n. Cadian Commander: Sword\n. 4x Cadian Veteran: 4x Lasgun"


@pytest.mark.parametrize(
    ("role", "unit", "models", "sure"),
    [
        ("Character", SQUAD, 5, True),
        ("Character", DOTTED, 5, True),
        ("Epic Hero", "Calgar [200 pts]:\n• 1x Calgar: Gauntlets\n• 2x Honour Guard: Sword", 3, True),
        ("Character", "Commune [65 pts]:\n• 1x Priest: Rod\n• 1x Witch: Hex\n• 2x Blade: Axe", 4, True),
        ("Epic Hero", "Ghazghkull [235 pts]:\n• 1x Ghazghkull: Klaw\n• 1x Makari: Stabba", 2, False),
        ("Characters", "Baron [220 pts]:\n• 1x Baron: Lance\n• 1x Great Eagle: Claws", 1, True),
        ("Characters", "Prince [220 pts]:\n• 1x Prince: Lance\n• 2x Lion: Claws", 3, False),
        ("Characters", "Command Squad [65 pts]", 1, False),
    ],
)  # fmt: skip
def test_a_character_may_be_several_models(role, unit, models, sure):
    found = read_roster(f"## {role}\n{unit}")
    assert ([each.models for each in found.units], not found.unsure) == ([models], sure)


def among_others(line):
    return read_roster(f"Grey Seer - 240\n{line}\n30 Stormvermin - 350\n30 Slaves - 160")


@pytest.mark.parametrize(
    "count", ["1x Clanrats (20)", "1 Clanrats x20", "1x Clanrats (20 models)", "1x 20 Clanrats"]
)
def test_one_unit_of_so_many_models(count):
    assert brief(among_others(f"{count} - 110"))[1] == ("Clanrats", 20, 110)


@pytest.mark.parametrize(
    "line", ["Clanrats (20) x2 - 110", "Clanrats [20] x3 [110]", "2x Clanrats (20) - 110"]
)
def test_copies_of_a_unit_are_not_read_as_one(line):
    with pytest.raises(CampaignError, match="Clanrats"):
        among_others(line)


def test_a_second_count_leaves_the_first_unsure():
    assert among_others("3 Clanrats x40 - 220").unsure


@pytest.mark.parametrize(
    "line",
    ["Noble (70) on Griffon (150)", "Prince (140) + Star Dragon (390)", "Chieftain (45) on Rat Ogre (110)",
     "Doomwheel (150) Total: 610", "Doomwheel (150) = 610", "Clanrats (220) = 610"],
)  # fmt: skip
def test_a_second_price_in_brackets_is_no_count(line):
    with pytest.raises(CampaignError, match="Line 3"):
        read_roster(f"Grey Seer (240)\n20 Spearmen (180)\n{line}")


def test_a_count_in_brackets_may_stand_beside_a_price_in_brackets():
    assert brief(read_roster("Grey Seer (240)\nClanrats (40) (220)"))[1] == ("Clanrats", 40, 220)


@pytest.mark.parametrize("line", ["3 огра по 40 очков", "3 огра по 40"])
def test_a_price_for_each_may_be_given_in_russian(line):
    assert brief(among_others(line))[1] == ("огра", 3, 120)


@pytest.mark.parametrize("line", ["3 Ogres at 40 pts", "3 Ogres @ 40", "Rat Ogres 3 x 40 pts"])
def test_a_price_that_may_be_each_models_is_told_of(line):
    assert "army_text.taken_for_all" in [each.key for each in among_others(line).warnings]


@pytest.mark.parametrize("heading", ["{} ({})", "{} ({} pts)", "{} ({}):", "{} - {} pts"])
def test_a_priced_heading_in_unknown_words_is_told_of(heading):
    first = heading.format("Main force", 355) + "\nWarlord (135)\n40 Clanrats (220)"
    second = heading.format("Flank force", 230) + "\n40 Slaves (80)\nDoomwheel (150)"
    found = read_roster(f"{first}\n\n{second}")
    told = " ".join(say(each) for each in found.warnings if each.key == "army_text.may_be_heading")
    assert "Main force" in told and "Flank force" in told


@pytest.mark.parametrize("name", ["Пять рыцарей", "Двадцать лучников", "Отряд рыцарей", "Кавалерия"])
def test_a_number_in_words_leaves_the_count_unsure(name):
    assert among_others(f"{name} - 120").unsure


def test_one_stray_space_makes_no_unit_kit():
    found = read_roster("Warlord - 140\n40 Clanrats - 200\n Doomwheel - 150\n20 Slaves - 40\nTotal: 530")
    assert brief(found)[1:3] == [("Clanrats", 40, 200), ("Doomwheel", 1, 150)]


def test_a_warning_gives_the_price_that_was_stored():
    found = among_others("2 отряда по 20 кланкрыс - по 100")
    assert [each.values["points"] for each in found.warnings if "points" in each.values] == [
        str(found.units[1].points)
    ]


@pytest.mark.parametrize(
    "unit", ["Bloodletters [100pts]: 9x Bloodletter, Bloodreaper", "Warriors [100pts]: Sybarite, 4x Warrior"]
)
def test_a_squad_that_is_one_short_beside_an_unknown_name_is_unsure(unit):
    assert read_roster(f"++ Army Roster [100pts] ++\n+ Troops +\n{unit}\n++ Total: [100pts] ++").unsure
