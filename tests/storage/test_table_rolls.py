from itertools import combinations

import pytest

from campaign_kit.errors import CampaignError
from campaign_kit.storage.table_rolls import read_rolls, write_rolls


@pytest.mark.parametrize(
    "cell",
    ["2 to 4", "2-4", "2–4", "2 — 4", "2..4", "2…4", "от 2 до 4", "2, 3, 4", "4 or 2-3", "'2-4", '="2-4"'],
)
def test_ways_to_write_a_range(cell):
    assert read_rolls(cell, "mines") == (2, 3, 4)


@pytest.mark.parametrize(
    ("cell", "table", "rolls"),
    [
        ("5+", "mines", (5, 6)),
        ("1,2", "mines", (1, 2)),
        ("11.0", "events", (11,)),
        ("11,00", "events", (11,)),
        ("1.10E+01", "events", (11,)),
        ("15-22", "events", (15, 16, 21, 22)),
        ("65 +", "events", (65, 66)),
    ],
)
def test_other_rolls(cell, table, rolls):
    assert read_rolls(cell, table) == rolls


@pytest.mark.parametrize(
    "cell",
    [
        *("04-Feb", "Feb-04", "Nov-16", "02.апр", "5 мая", "04. Feb", "2026-02-04", "2026-02-04 00:00:00"),
        *("02.04.2026", "2/4/26", "2/4", "02.04", "46057", "46057.0"),
    ],
)
def test_a_range_that_became_a_date_is_named(cell):
    with pytest.raises(CampaignError, match=r"is a date.*2 to 4"):
        read_rolls(cell, "mines")


@pytest.mark.parametrize(
    ("cell", "table", "said"),
    [
        ("7", "mines", "A D6 cannot roll 7"),
        ("0-3", "mines", "A D6 cannot roll 0"),
        ("17", "events", "A D66 cannot roll 17"),
        ("3", "events", "A D66 cannot roll 3"),
        *((cell, "mines", "is not a roll") for cell in ("4-2", "two", "-2", "1.5", "2-", "1-2-3-4")),
        pytest.param("1," * 5000, "mines", "is not a roll", id="long"),
    ],
)
def test_what_is_not_a_roll(cell, table, said):
    with pytest.raises(CampaignError, match=said):
        read_rolls(cell, table)


def test_any_rolls_are_written_so_that_no_spreadsheet_sees_a_date():
    for size in range(1, 7):
        for rolls in combinations(range(1, 7), size):
            cell = write_rolls(rolls, "mines")
            assert read_rolls(cell, "mines") == rolls
            assert not set(cell) & set("-./,")
    assert write_rolls((15, 16, 21, 66), "events") == "15 to 21 or 66"
