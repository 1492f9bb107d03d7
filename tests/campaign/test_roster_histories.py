"""A history follows the row that was its own, or a warning names it."""

from random import Random

import polars as pl
import pytest

from campaign_kit import Campaign, CampaignError
from campaign_kit.rules.core.edits.rosters import EditUnit
from campaign_kit.rules.core.listings import Listing
from tests.rules.edits.mustered import Muster

ARMIES = ("Ann I", "Ann II", "Ann III")


def club_with(folder, armies, title=""):
    """The first Spears of Ann I have honours. Gives the campaign and their id."""
    war = Muster()
    for army, sizes in armies.items():
        war.bring(
            *(Listing("Spears", n, 10 * n) for n in sizes), Listing(f"Carts of {army}", 1, 5), army=army
        )
    unit = next(each for each in war.roster() if each.name == "Spears")
    with war.editing() as draft:
        draft.remember("honour", war.id("Ann"), army=unit.army, unit=unit.id)
    if title:
        war.do(EditUnit(unit.id, "title", title))
    return war.saved(folder / "club"), unit.id


def place(club: Campaign, key: int) -> tuple[str, int]:
    unit = club.state.units[key]
    return club.state.army_name(unit.army), unit.models


def spears(club, armies):
    rows = [(army, "Spears", n, 10.0 * n) for army, sizes in armies.items() for n in sizes]
    others = club.frames["rosters"].remove(unit="Spears").select("army", "unit", "models", "points")
    return pl.concat([others, pl.DataFrame(rows, others.schema, orient="row")])


MOVES = "Spears moves from army Ann I to Ann II."
GUESS = "In army Ann I, Spears has a history and a namesake."


@pytest.mark.parametrize(
    ("armies", "ends", "words"),
    [
        ({"Ann I": [21], "Ann II": [20], "Boris I": [25]}, ("Ann II", 20), [MOVES]),
        ({"Ann I": [3], "Ann II": [21, 20], "Boris I": [25]}, ("Ann II", 20), [MOVES]),
        ({"Ann II": [20], "Boris I": [25]}, ("Ann II", 20), [MOVES, "removed: Spears (21 models)"]),
        ({"Ann I": [20, 21], "Boris I": [25]}, ("Ann I", 20), []),
        ({"Ann I": [30], "Ann II": [21], "Boris I": [25]}, ("Ann I", 30), []),
        ({"Ann I": [21], "Ann II": [22], "Boris I": [26]}, ("Ann I", 21), [GUESS]),
        ({"Ann I": [25], "Ann II": [21], "Boris I": [20]}, ("Ann I", 25), [GUESS]),
    ],
    ids=["swap", "recruits", "namesake dropped", "namesake moves", "edit", "all grow", "another player"],
)
def test_namesakes_in_several_armies(tmp_path, armies, ends, words):
    club, key = club_with(tmp_path, {"Ann I": [20], "Ann II": [21], "Boris I": [25]})
    with club:
        wanted = spears(club, armies)
        told = club.import_rosters(wanted)
        assert place(club, key) == ends
        assert len(told) == len(words) and all(map(str.__contains__, told, words)), told
        assert sorted(club.frames["rosters"].select(wanted.columns).rows()) == sorted(wanted.rows())


def test_a_twin_or_a_double_is_named(tmp_path):
    club, _ = club_with(tmp_path, {"Ann I": [20, 20], "Ann II": [21]})
    with club:
        assert club.import_rosters(club.frames["rosters"].reverse()) == []
        assert GUESS in club.import_rosters(spears(club, {"Ann I": [20, 25], "Ann II": [21]}))[0]
        club.undo()
        told = club.import_rosters(spears(club, {"Ann II": [20]}).filter(army="Ann II"))
        assert "Spears has a history, and stays in army Ann I" in told[-1]


@pytest.mark.parametrize("title", ["", "Reds"])
@pytest.mark.parametrize("seed", range(3))
def test_at_random(tmp_path, seed, title):
    random = Random(seed)
    sizes = random.sample(range(10, 30), 6)
    club, key = club_with(tmp_path, {army: sizes[n::3] for n, army in enumerate(ARMIES)}, title)
    with club:
        before = club.frames["rosters"]
        for _ in range(40):
            # No row takes numbers that another had, which nobody could tell from a swap.
            fresh = iter(random.sample([n for n in range(1, 40) if n not in sizes], 10))
            rows, own = [], {}
            for row in before.to_dicts():
                if row["unit"] == "Spears":
                    own = row if row["models"] == sizes[0] else own
                    if row is not own and random.random() < 0.2:
                        continue
                    if random.random() < 0.4:
                        row["army"] = random.choice(ARMIES)
                    if random.random() < 0.3:
                        row.update(models=(n := next(fresh)), points=10.0 * n)
                    if random.random() < 0.2:
                        row["notes"] = "Tired"
                rows.append(row)
            for _ in range(random.randrange(3)):
                n = next(fresh)
                rows.append(
                    own | {"army": random.choice(ARMIES), "models": n, "points": 10.0 * n, "title": None}
                )
            random.shuffle(rows)
            frame, revision = pl.DataFrame(rows, before.schema), club.revision
            told = club.import_rosters(frame)

            follows = place(club, key) == (own["army"], own["models"])
            is_named = any("Spears has a history" in each or "Spears is not in" in each for each in told)
            assert follows or (is_named and not title and own["models"] != sizes[0]), (rows, told)
            if follows:
                assert sorted(club.frames["rosters"].rows(), key=str) == sorted(frame.rows(), key=str)
            if club.revision != revision:
                club.undo()


def test_a_helper_column_overwrites_nothing(tmp_path):
    with Campaign.create(tmp_path, ["Ann", "Boris"], system="conquest") as campaign:
        rats = pl.DataFrame({"army": "Ann I", "unit": ["Clanrats"], "points": 200})
        campaign.import_rosters(rats.with_columns(models=40, role=pl.lit("Core")))
        warnings = campaign.import_rosters(rats.with_columns(count=1, type=pl.lit("block")))
        assert {"The column “count” is left out.", "The column “type” is left out."} <= set(warnings)
        assert campaign.frames["rosters"].select("models", "role").rows() == [(40, "Core")]


def test_an_empires_seat_imports_its_members_rosters_and_a_member_only_his_own(tmp_path):
    with Campaign.create(tmp_path, ["Red", "Blue"], system="conquest") as campaign:
        for name in ("Ann", "Bob"):
            campaign.organiser.add_member("Red", name)
        frame = pl.DataFrame({"army": ["Ann I", "Bob I"], "unit": "Spears", "models": 10, "points": 100})
        with pytest.raises(CampaignError, match="Bob"):
            campaign.seat("Ann").import_rosters(frame)
        campaign.seat("Red").import_rosters(frame)
        assert campaign.frames["rosters"]["army"].to_list() == ["Ann I", "Bob I"]


def test_one_armys_import_names_a_mistyped_army(tmp_path):
    with Campaign.create(tmp_path, ["Ann", "Boris"], system="conquest") as campaign:
        frame = pl.DataFrame(
            {"army": ["Ann I", "Ann l", "Boris I"], "unit": [*"ABC"], "points": 100, "models": 1}
        )
        assert campaign.import_roster("Ann I", frame) == [
            "The campaign has no such armies, so their rows are left out: Ann l."
        ]
