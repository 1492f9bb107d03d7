"""A typed list comes to its true sum, or says which line it doubts."""

from itertools import permutations
from random import Random

import pytest

from campaign_kit.errors import CampaignError
from campaign_kit.rosters import read_roster
from tests.rosters.test_apps import keys
from tests.rosters.test_printed import brief

SINGLE = ["Grey Seer", "Warlord", "Chieftain", "Doomwheel", "Warlock Engineer", "Серый провидец"]
MANY = ["Clanrats", "Slaves", "Stormvermin", "Giant Rats", "Клановые крысы"]
PRICES = ["{} ({})", "{} - {}", "{} {}", "{} [{} pts]", "{} ({} pts)", "{} - {} pts", "{}: {}", "{} = {}"]
HARMLESS = ["", ", shields", ", 2 pistols", ", level 4", ", 3x nets", ", 5+ ward", " w/ spears", ", nets x2"]
REMARKS = [" (general)", " lvl 4", " !", " - painted", ", general", " *", " or so"]
TIMES = [" x{}", " (x{})", " x {} units", " - {} units", " *{}", " ×{}", ", x{}", " {}x", " ({} units)",
         " [x{}]", " {} times", " x{}, shields", " х{}", " ({})"]  # fmt: skip
EACH = [" each", " ea", " apiece", " per model", " each, shields", " (each)", " каждый"]
ON_TOP = ["+{}", " + {}", " + scroll {}", " (+{})", ", scroll {} pts", " + scroll ({})", "\n- scroll {}",
          "\n+ scroll ({})", "\n  scroll {} (arcane)", " plus {}", " and {} for a scroll"]  # fmt: skip
BETWEEN = [", ", "; ", " ", " / ", " + ", " and ", " & "]


def unit(rng, style):
    name = rng.choice(SINGLE) if rng.random() < 0.5 else f"{rng.choice((10, 20, 30))} {rng.choice(MANY)}"
    points = rng.randrange(65, 300, 5)
    return style.format(name + rng.choice(HARMLESS), points), points


def decorated(rng, style):
    (text, points), (other, more), number = unit(rng, style), unit(rng, style), rng.randint(2, 4)
    return rng.choice(
        [
            (text + rng.choice(REMARKS), points),
            (text.rstrip(")]"), points),
            (text + rng.choice(TIMES).format(number), number * points),
            (style.format(f"{number} Rat Ogres", 40) + rng.choice(EACH), number * 40),
            (text + rng.choice(ON_TOP).format(25), points + 25),
            (text + rng.choice(BETWEEN) + other, points + more),
        ]
    )


def written(seed, decorate):
    rng = Random(seed)
    style = rng.choice(PRICES)
    units = [(style.format("40 Slaves", 120), 120), *(unit(rng, style) for _ in range(rng.randint(4, 6)))]
    place = rng.choice((0, rng.randrange(len(units)), len(units)))
    units[place:place] = [decorated(rng, style)] if decorate else []
    return "\n".join(text for text, _ in units), sum(points for _, points in units)


def test_the_sum_is_right_or_a_line_is_named():
    silent = []
    for text, points in (written(seed, decorate=True) for seed in range(2000)):
        try:
            found = read_roster(text)
        except CampaignError:
            continue
        if found.points != points and not any("line" in each.values for each in found.warnings):
            silent.append(text)
    assert not silent


def test_a_clean_list_has_no_line_named():
    for text, points in (written(seed, decorate=False) for seed in range(300)):
        found = read_roster(f"Ann, turn 12, 14.03.2026\n\n{text}")
        assert (found.points, [each for each in found.warnings if "line" in each.values]) == (points, []), (
            text
        )


REST = "\n40 Slaves (80)\n30 Stormvermin (250)\nDoomwheel (150)"


@pytest.mark.parametrize(
    ("line", "units"),
    [
        *((f"20 Rats (100) {each}", [("Rats", 20, 100)] * 2) for each in ("(x2)", "x 2 units", "*2")),
        ("2x20 Rats (100) each", [("Rats", 20, 100)] * 2),
        ("2x Cannon (90 each)", [("Cannon", 1, 90)] * 2),
        ("2 Cannons (90 pts) each", [("Cannons", 2, 180)]),
        ("3 Rat Ogres (40) each", [("Rat Ogres", 3, 120)]),
    ],
)
def test_a_multiplier_that_is_sure_is_read(line, units):
    found = read_roster(f"Grey Seer (240)\n{line}{REST}")
    assert (brief(found)[1:-3], keys(found)) == (units, [])


@pytest.mark.parametrize(
    ("line", "key"),
    [
        *((f"Grey Seer {each}", "figure_unread") for each in ("240 lvl 4", "240+25", "(240")),
        ("20 Rats (100 pts) - 2 units", "figure_unused"),
        ("Chieftain - 70, Warlord - 135", "figure_unused"),
        ("2 Warlord (140)", "taken_for_all"),
    ],
)
def test_a_figure_that_is_not_read_is_told(line, key):
    assert keys(read_roster(line + REST)) == [key]


def test_numbering_without_dots_is_no_count():
    found = read_roster("1 Grey Seer - 240\n2 Warlord - 140\n3 40 Rats - 220")
    assert (brief(found), keys(found)) == (
        [("Grey Seer", 1, 240), ("Warlord", 1, 140), ("Rats", 40, 220)],
        [],
    )
    assert brief(read_roster("1 Seer - 240\n2 Cannons - 180\n3 Ogres - 120"))[2] == ("Ogres", 3, 120)


@pytest.mark.parametrize(
    "lines", [*permutations(["140 - 3x20 Giant Rats", "Grey Seer (240)", "40 Clanrats, spears 220"])]
)
def test_three_ways_to_write_a_unit_in_one_list(lines):
    assert read_roster("\n".join(lines)).points == 880
