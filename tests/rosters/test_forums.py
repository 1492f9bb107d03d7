"""Lists as forums have them, where kit, working and copies stand close to a name."""

import pytest

from campaign_kit.errors import CampaignError
from campaign_kit.rosters import read_roster
from tests.rosters.test_apps import keys
from tests.rosters.test_by_hand import EAGLE, HAG, NEWTS
from tests.rosters.test_printed import brief

SQUAD = "Toad Squad (60 points)\n  • 10x Toad\n    • 10x Spear\n"


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("Hag - Broom, Cat 90 pts\n10 Newts - Spears - 60", [HAG, NEWTS]),
        ("C: 10 Newts - 60\nL: Hag - 90\nHeavy: Eagle - 50", [NEWTS, HAG, EAGLE]),
        ("Hag (75) + Broom (15) = 90\n10 Newts (50), spears (10) = 60", [HAG, NEWTS]),
        ("Hag - 90\n10 Newts @ 6 pts = 60", [HAG, NEWTS]),
        ("Hag (75), Broom (15)\n10 Newts (50), spears (10)\nTotal: 150", [HAG, NEWTS]),
        ("Hag (90p)\nNewts (10) with spears (60p)", [HAG, NEWTS]),
        ("Hag - 90\nNewts x10 with spears - 60\n10-man Newts - 60", [HAG, NEWTS, NEWTS]),
        ("Hag (90)\nEagle (50) x2\n10 Newts (60) x2", [HAG, EAGLE, EAGLE, NEWTS, NEWTS]),
        ("Hag - 90\n10 Newts x2 - 120\nTotal: 210", [HAG, NEWTS, NEWTS]),
        ("Hag - 90\n10 Newts with Pots x2 - 60", [HAG, ("Newts with Pots x2", 10, 60)]),
        ("Hag - 90\n3 man eaters - 60", [HAG, ("man eaters", 3, 60)]),
        ("Hag - 90\n10 Newts - 60\nModels in Army: 11\nOverall: 150", [HAG, NEWTS]),
        ("Warband 1\nHag (90)\nWarband 2\n10 Newts (60)", [HAG, NEWTS]),
        ("Ann, Marsh Folk\nHag - 90\n\n10 Newts - 60\n\nTotal: 150", [HAG, NEWTS]),
        ("Newts [60pts]\n. 8x Eft: 8x Spear\n. Newt Elder: Axe\n. Eft w/Heavy Weapon: Pike", [NEWTS]),
        ("Newts [60pts]\n. 1 Elder and 9 Efts\n. . 9x Eft: 9x Spear\n. . Eft Elder: Axe", [NEWTS]),
        ("Hag-90\n10 Newts-60\nEagle-50pts", [HAG, NEWTS, EAGLE]),
        ("Hag-90pts\nToad XV-88 (60 pts)", [HAG, ("Toad XV-88", 1, 60)]),
        ("[90] Hag\n(60) 10 Newts\n[50] Eagle", [HAG, NEWTS, EAGLE]),
        ("Hag (Broom, 90 pts)\n10 Newts (spears, nets - 60 pts)", [HAG, NEWTS]),
        ("Hag (Level 2) - 90\n10 Newts (FC, Banner) - 60\n10 Newts w/ spears - 60", [HAG, NEWTS, NEWTS]),
        ("10 Newts; spears ~ 60\nHag -> 90\nEagle => 50", [NEWTS, HAG, EAGLE]),
        ("Hag, 2 Brooms - 90\n10 Newts, 10 spears, Elder, Musician - 60", [HAG, NEWTS]),
        (SQUAD + "Fry (50 points)\n  • 5x Fry", [("Toad Squad", 10, 60), ("Fry", 5, 50)]),
    ],
)
def test_read_with_no_doubt(text, units):
    found = read_roster(text)
    assert (brief(found), keys(found), found.unsure) == (units, [], ())


@pytest.mark.parametrize(
    ("text", "points", "warning"),
    [
        ("Hag (90), Broom (15)\n10 Newts (60)", 150, "kit_within"),
        ("Hag - 90\n+ Broom - 15\n10 Newts - 60", 150, "kit_within"),
        ("Hag (90 pts), Broom (15 pts)\n10 Newts (60 pts)", 150, "kit_within"),
        ("(2000) Marsh Folk\nHag (90)\n10 Newts (60)", 150, "left_out"),
        ("[20] Newts\n[10] Toads", 30, "taken_for_points"),
        ("Hag - 90\n10 Newts @ 6 pts", 96, "too_cheap"),
        ("Hag (75), Broom = 90\n10 Newts = 60", 150, "too_cheap"),
        ("Marsh Folk 600\nHag 290\n40 Newts 240\nEagle 50", 1180, "may_be_sum"),
        ("Hag 290\n40 Newts 240\nEagle 50\nThat makes 600", 1180, "may_be_sum"),
        ("Hag (1)\nNewts (80)\nToads (20)", 101, "taken_for_points"),
    ],
)
def test_a_sum_that_may_be_wrong_is_told(text, points, warning):
    found = read_roster(text)
    assert found.points == points
    assert warning in keys(found)


def test_kit_beside_a_name_is_kept():
    found = read_roster("Hag (Broom, Cat, 90 pts)\n10 Newts (FC, Banner) - 60\n10 Newts w/ spears - 60")
    assert [unit.equipment for unit in found.units] == ["Broom, Cat", "FC, Banner", "spears"]


def test_a_unit_may_be_a_paragraph_that_ends_in_its_points():
    found = read_roster("Hag - Broom\nCat 90 pts\n\n10 Newts, Spears\nWet Banner 60 pts\n\nEagle 50 pts")
    assert (brief(found), keys(found)) == ([HAG, NEWTS, EAGLE], ["joined"] * 2)
    assert found.units[0].equipment == "Broom, Cat"


@pytest.mark.parametrize(
    "unit",
    [
        "Marshvermin - 60",
        "Newts (60) x3",
        "4 Toads + 2 Herders - 60",
        "12 Efts, 2 Toads - 60",
        "12x Efts, 2x Toad - 60",
        "12 Efts with 2 Toads - 60",
        "12 Efts (2 Toads) - 60",
        "9 Efts + Hag - 60",
        "10x Eft, Eftherd - 60",
        "Efts [60pts]: 10x Eft, Eftherd",
        "Efts [60pts]: 9x Eft, Toad Boss",
        "1 Hound Pack [60 pts]\n- 3x Fen Hound",
        "Core\nFry - 60",
        "Fry, full command - 60",
        "Fry (20, spears) - 60",
        "Fry 20 - 60",
        "Twenty Fry - 60",
        "CHARACTERS\nOdo (60 points)\n• 1x Odo\n• 1x Axe\n• 1x Pip\n• 1x Knife",
    ],
)
def test_a_count_that_may_be_short_is_marked(unit):
    assert read_roster(f"10 Newts (70)\n{unit}").unsure == (1,)


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("10 Newts 60 (spears)", "unclear"),
        ("20 Eagles (50 each)", "each_or_all"),
        ("10 Newts x2 - 120", "each_or_all"),
        ("10 Newts, spears", "no_points"),
        ("Toad 140, Broom 15", "unclear"),
        ("Toad - 140pts + Broom 15pts", "unclear"),
        ("(140) Toad", "unclear"),
        ("(2) Toads", "unclear"),
        ("Toad 140\nshield 4", "unclear"),
        ("10 Newts\n60 Points\n5 Toads\n70 Points", "points_apart"),
    ],
)
def test_a_refusal_gives_the_true_reason(line, key):
    with pytest.raises(CampaignError) as caught:
        read_roster(f"Hag (90)\n{line}\nEagle (50)")
    assert caught.value.message.key == f"army_text.{key}"
