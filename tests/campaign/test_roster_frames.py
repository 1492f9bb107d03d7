"""`frames["rosters"]`, changed and given back."""

import pandas as pd
import polars as pl
import pytest

from campaign_kit import Campaign, CampaignError
from campaign_kit.rosters import read_roster
from campaign_kit.rules.core.edits.rosters import EditUnit, ImportRoster, ImportRosters
from campaign_kit.rules.core.listings import Listing
from tests.helpers import refusal
from tests.rules.edits.mustered import CANNON, LARGE, SMALL, Muster

ODD = Listing("Total", 2, 1.125, "=1+1", "Axes; «Щиты», 12", 'Two\n"lines"', "007")


def mustered():
    war = Muster().bring(CANNON, ODD, army="Ann II").bring(SMALL, LARGE, army="Boris I")
    return war.do(EditUnit(war.unit("Old Guard").id, "story", "Held the gate."))


@pytest.fixture
def club(tmp_path):
    with mustered().saved(tmp_path / "club") as campaign:
        yield campaign


@pytest.fixture
def blooded(tmp_path):
    with mustered().blooded().saved(tmp_path / "club") as campaign:
        yield campaign


def changed(frame, where, **cells):
    return frame.with_columns(
        pl.when(**where).then(pl.lit(cell)).otherwise(column).alias(column) for column, cell in cells.items()
    )


def written(write, name):
    def route(campaign, frame, folder):
        write(campaign, frame, folder / name)
        return folder / name

    return route


ROUTES = {
    "polars": lambda campaign, frame, folder: frame,
    "lazy": lambda campaign, frame, folder: frame.lazy(),
    "pandas": lambda campaign, frame, folder: frame.to_pandas(),
    "pandas by army": lambda campaign, frame, folder: frame.to_pandas().convert_dtypes().set_index("army"),
    "parquet": written(lambda campaign, frame, path: frame.write_parquet(path), "r.parquet"),
    "csv": written(lambda campaign, frame, path: frame.write_csv(path), "r.csv"),
    "pandas csv": written(lambda campaign, frame, path: frame.to_pandas().to_csv(path), "r.csv"),
    "semicolons": written(
        lambda campaign, frame, path: frame.write_csv(path, separator=";", decimal_comma=True), "r.csv"
    ),
    "workbook": written(lambda campaign, frame, path: frame.write_excel(path), "r.xlsx"),
}


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_a_frame_goes_back_as_given_in_one_undo_and_unchanged_changes_nothing(club, route, tmp_path):
    before, revision = club.frames["rosters"], club.revision
    assert club.import_rosters(route(club, before, tmp_path)) == []
    assert club.revision == revision

    wanted = changed(before, {"unit": "Cannon"}, points=99.5, role=None, notes="Loud")
    wanted = changed(wanted, {"title": "Old Guard"}, unit="Longbeards", equipment=None, story="Fell back.")
    wanted = wanted.remove(army="Boris I", models=20)
    guard = next(unit.id for unit in club.state.units.values() if unit.title == "Old Guard")
    assert club.import_rosters(route(club, wanted, tmp_path)) == [
        "These units have no row under army Boris I, and are removed: Warriors (20 models)."
    ]
    assert club.frames["rosters"].rows() == wanted.rows()
    assert club.state.units[guard].name == "Longbeards"
    club.undo()
    assert club.frames["rosters"].equals(before)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_campaigns_own_workbook_goes_back(club, language, tmp_path):
    before, book = club.frames["rosters"], club.export(tmp_path / "club.xlsx", language)
    club.import_rosters(changed(before, {"unit": "Cannon"}, models=3))
    assert club.import_rosters(book) == []
    assert club.frames["rosters"].equals(before)


def test_missing_columns_and_armies_stay_and_new_rows_are_added(club):
    before = club.frames["rosters"]
    rows = {"army": "ann ii", "unit": ["Miners", "Cannon"], "points": [80, 125], "modles": 5}
    told = club.import_rosters(pl.DataFrame(rows))
    assert "“modles” is left out" in told[0] and "are removed: 007 (2 models)." in told[1]
    assert "new units of army Ann II have one model each: Miners." in told[2]
    after = club.frames["rosters"]
    assert after.filter(army="Ann II").select("unit", "models", "points", "role").rows() == [
        ("Miners", 1, 80, None),
        ("Cannon", 1, 125, "Special"),
    ]
    assert after.remove(army="Ann II").equals(before.remove(army="Ann II"))


@pytest.mark.parametrize(
    ("edit", "models"),
    [
        (lambda frame: frame.with_columns(pl.col("models") + 10, pl.col("points") + 100), [30, 40]),
        (lambda frame: frame.reverse(), [20, 30]),
    ],
)
def test_namesakes_stay_themselves(tmp_path, edit, models):
    twins = Listing("Warriors", 20, 200), Listing("Warriors", 30, 300)
    war = Muster().bring(*twins, army="Boris I")
    with war.saved(tmp_path / "club") as club:
        club.import_roster("Boris I", edit(club.frames["rosters"]))
        assert [club.state.units[unit.id].models for unit in war.roster("Boris I")] == models


def test_what_has_fought_or_has_a_name_is_flagged_as_in_a_list(blooded):
    before = blooded.frames["rosters"]
    (told,) = blooded.import_rosters(changed(before, {"title": "Old Guard"}, models=25, title="Older Guard"))
    assert "has fought, and stays as it was" in told
    assert blooded.frames["rosters"].equals(changed(before, {"title": "Old Guard"}, title="Older Guard"))
    blooded.undo()

    # The other Warriors are made just like the regiment that is left out, and do not become it.
    twin = changed(
        before, {"army": "Ann I", "models": 30}, models=20, points=200.0, equipment=SMALL.equipment
    )
    (told,) = blooded.import_rosters(twin.remove(title="Old Guard"))
    assert told.startswith("Old Guard is not in the list")
    warriors = blooded.frames["rosters"].filter(army="Ann I", unit="Warriors")
    assert warriors.select("title", "models").rows() == [(None, 20), ("Old Guard", 20)]
    blooded.undo()

    moved = changed(before, {"title": "Old Guard"}, army="Ann II")
    assert blooded.import_rosters(moved) == ["Old Guard has fought, and stays in army Ann I."]
    assert blooded.frames["rosters"].equals(before)


def test_a_regiment_takes_its_history_to_its_players_other_army(club):
    before = club.frames["rosters"]
    guard = next(unit.id for unit in club.state.units.values() if unit.title == "Old Guard")
    assert club.seat("Ann").import_rosters(changed(before, {"title": "Old Guard"}, army="Ann II")) == []
    assert club.state.army_name(club.state.units[guard].army) == "Ann II"
    assert club.frames["rosters"].height == before.height
    club.seat("Ann").undo()
    assert club.frames["rosters"].equals(before)


def test_columns_that_follow_from_play_are_not_imported_and_say_so(club):
    before = club.frames["rosters"]
    (told,) = club.import_rosters(changed(before, {"unit": "Cannon"}, named=True))
    assert "“named”, and leaves it" in told and "rows: 4, 5." in told
    (told,) = club.import_rosters(changed(before, {"title": "Old Guard"}, title=None))
    assert "“title”, and leaves it as it was in rows: 2." in told
    assert club.frames["rosters"].equals(before)


@pytest.mark.parametrize(
    ("where", "cells", "words"),
    [
        ({"unit": "Cannon"}, {"points": None}, "Row 4, column “points”: The cell is empty"),
        ({"unit": "Cannon"}, {"points": float("nan")}, "Row 4, column “points”: The cell is empty"),
        ({"unit": "Cannon"}, {"points": float("inf")}, "Row 4, column “points”: “inf” will not do"),
        ({"unit": "Cannon"}, {"points": -1}, "Row 4, column “points”: “-1” will not do"),
        ({"unit": "Cannon"}, {"models": 1.5}, "Row 4, column “models”: 1.5 will not do"),
        ({"unit": "Cannon"}, {"unit": " "}, "Row 4, column “unit”"),
        ({"unit": "Cannon"}, {"unit": "x" * 101}, "Row 4, column “unit”: .* 100"),
        ({"unit": "Cannon"}, {"army": None}, "Row 4, column “army”: The cell is empty"),
        ({"army": "Boris I"}, {"army": "Borris I"}, "Row 7, column “army”: .*Borris I"),
        ({"hero": "Grim"}, {"army": "Ann II"}, "Row 1, column “army”: Grim leads this army"),
        ({"title": "Old Guard"}, {"army": "Boris I"}, "Row 2, column “army”: .* same player"),
    ],
)
def test_a_bad_cell_is_named_and_changes_nothing(club, where, cells, words):
    revision, frame = club.revision, changed(club.frames["rosters"], {"unit": "Total"}, models=9)
    with pytest.raises(CampaignError, match=words):
        club.import_rosters(changed(frame, where, **cells))
    assert club.revision == revision


def test_what_is_no_table_of_rosters_is_refused(club, tmp_path):
    frame, revision = club.frames["rosters"], club.revision
    (tmp_path / "cut.parquet").write_bytes((club.folder / "rosters.parquet").read_bytes()[:200])
    (tmp_path / "list.csv").write_text("Unit,Models,Points\nThane,1,150\n", encoding="utf-8")
    mixed = pd.DataFrame({"army": "Ann I", "unit": ["A", "B"], "points": [10, "ten"]})
    for given, key in [
        (frame.drop("army"), "roster_table.no_army_column"),
        (frame.drop("points"), "trials.no_column"),
        (frame.with_columns(Points=1), "argument.column_twice"),
        (frame.to_dicts(), "argument.frame_or_path"),
        (mixed, "roster_table.in_row"),
        (pl.concat([frame.tail(1)] * 501), "roster_table.in_row"),
        (tmp_path / "cut.parquet", "file.damaged"),
        (tmp_path / "list.csv", "roster_table.no_header"),
        (tmp_path / "none.csv", "army_list.no_file"),
    ]:
        assert refusal(club.import_rosters, given) == key
    assert refusal(club.import_roster, "Ann III", frame) == "roster_table.no_rows"
    assert "no unit of theirs is deleted: Ann I, Ann II, Boris I." in club.import_rosters(frame.clear())[0]
    assert club.revision == revision


def test_one_army_takes_only_its_own_rows_from_a_saved_table(club, tmp_path):
    before = club.frames["rosters"]
    before.with_columns(models=7).write_csv(tmp_path / "all.csv")
    assert club.import_roster("Ann II", tmp_path / "all.csv") == []
    assert club.frames["rosters"].equals(changed(before, {"army": "Ann II"}, models=7))
    assert refusal(read_roster, (tmp_path / "all.csv").read_bytes()) == "army_table.several_armies"

    (tmp_path / "own.csv").write_text(
        "Army,Unit,Models,Points\nElves,Archers,5,50\nMen,Spears,9,45\n", "utf-8"
    )
    club.import_roster("Ann III", tmp_path / "own.csv")
    assert club.frames["rosters"].filter(army="Ann III")["unit"].to_list() == ["Archers", "Spears"]


def test_a_seat_changes_only_its_own(club):
    before, boris = club.frames["rosters"], club.seat("Boris")
    with pytest.raises(CampaignError, match="Army Ann I is not yours"):
        boris.import_rosters(before.with_columns(models=7))
    assert club.frames["rosters"].equals(before)
    wanted = changed(before, {"player": "Boris"}, models=7)
    boris.import_rosters(wanted)
    assert club.frames["rosters"].equals(wanted)
    ann = next(iter(club.state.armies))
    assert refusal(boris.do, ImportRosters((ImportRoster(ann, ()),))) == "seat.organiser_only"


@pytest.mark.parametrize("system", ["badlands", "conquest", "mighty_empires"])
def test_members_rosters_and_those_who_have_left(tmp_path, system):
    players = {"Red": "Skaven", "Blue": "Dwarfs", "Green": "Kislev"}
    with Campaign.create(tmp_path / "club", players, system=system, seed=1) as club:
        while club.phase == "setup":
            club.do(club.pending[0].options[0])
        for name in ("Max", "Mia"):
            club.organiser.add_member("Red", name)
        club.import_rosters(
            pl.DataFrame({"army": ["Max I", "Mia I", "Green I"], "unit": "Spears", "models": 5, "points": 50})
        )
        frame = club.frames["rosters"]
        assert set(frame["member"]) == {"Max", "Mia", None}
        club.seat("Max").import_rosters(changed(frame, {"member": "Max"}, models=6))
        with pytest.raises(CampaignError, match="Army Mia I is not yours"):
            club.seat("Max").import_rosters(changed(frame, {"member": "Mia"}, models=6))
        both = tuple(ImportRoster(army.id, ()) for army in club.state.armies.values() if army.member)
        assert refusal(club.seat("Max").do, ImportRosters(both)) == "seat.team_mates"

        club.organiser.remove_player("Green")
        club.organiser.remove_member("Max")
        club.organiser.add_member("Blue", "Max")
        club.import_roster("Max I", pl.DataFrame({"Name": ["Bows"], "Qty": [3], "Pts": [30]}))
        frame, revision = club.frames["rosters"], club.revision
        assert frame.filter(army="Max I").select("player", "unit").rows() == [
            ("Red", "Spears"),
            ("Blue", "Bows"),
        ]
        assert (club.import_rosters(frame), club.import_roster("Max I", frame)) == ([], [])
        with pytest.raises(CampaignError, match="member who has left"):
            club.import_rosters(frame.with_columns(models=9))
        assert club.revision == revision


def test_a_regiment_that_is_its_armys_only_row_moves_and_is_not_copied(club):
    guard = next(unit.id for unit in club.state.units.values() if unit.title == "Old Guard")
    before = club.frames["rosters"]
    for army, told in (("Ann III", []), ("Ann II", ["Old Guard moves from army Ann III to Ann II."])):
        assert club.import_rosters(changed(club.frames["rosters"], {"title": "Old Guard"}, army=army)) == told
        assert club.state.army_name(club.state.units[guard].army) == army
    assert club.frames["rosters"].height == before.height


def test_an_army_whose_rows_were_all_filtered_out_is_named(club):
    without = club.frames["rosters"].remove(army="Boris I")
    assert club.import_rosters(without) == [
        "The table has no rows for these armies, so no unit of theirs is deleted: Boris I."
    ]
    assert club.seat("Ann").import_rosters(without) == []


def test_a_seat_may_sort_the_whole_table(club):
    before = club.frames["rosters"]
    club.seat("Boris").import_rosters(before.reverse())
    after = club.frames["rosters"]
    assert after.filter(player="Ann").equals(before.filter(player="Ann"))
    assert after.filter(army="Boris I").equals(before.filter(army="Boris I").reverse())


def test_a_lazy_frame_that_cannot_be_collected_is_refused(club):
    assert (
        refusal(club.import_rosters, club.frames["rosters"].lazy().select("pts")) == "trials.bad_expression"
    )


def test_a_title_given_in_one_army_takes_no_regiment_from_one_that_is_left_out(club):
    before = club.frames["rosters"]
    club.import_rosters(changed(before.filter(army="Ann II"), {"unit": "Cannon"}, title="Old Guard"))
    assert club.frames["rosters"].filter(army="Ann I").equals(before.filter(army="Ann I"))


@pytest.mark.parametrize(("more", "times"), [(10, 1), (0, 2), (10, 2)])
def test_namesakes_that_are_grown_and_sorted_keep_their_histories_with_a_warning(club, more, times):
    guard = next(unit.id for unit in club.state.units.values() if unit.title == "Old Guard")
    rows = club.frames["rosters"].filter(army="Ann I").select("army", "unit", "models", "points")
    grown = rows.with_columns(pl.col("models") * times + more, pl.col("points") * times)
    told = club.import_rosters(grown.sort("points", descending=True))
    assert club.state.units[guard].models == 20 * times + more
    assert any("Old Guard has a history and a namesake" in each for each in told)


@pytest.fixture
def honoured(tmp_path):
    """Ann I's 30 Warriors have honours and no name. Gives the campaign and their id."""
    war = mustered()
    unit = next(each for each in war.roster() if each.models == 30)
    with war.editing() as draft:
        draft.remember("honour", war.id("Ann"), army=unit.army, unit=unit.id)
    with war.saved(tmp_path / "club") as campaign:
        yield campaign, unit.id


def test_a_filtered_frame_says_what_is_removed_and_what_stays(honoured):
    club, _ = honoured
    assert club.import_rosters(club.frames["rosters"].filter(hero="Grim"))[:3] == [
        "Old Guard is not in the list, but has a name or honours, and stays in army Ann I.",
        "Warriors is not in the list, but has a name or honours, and stays in army Ann I.",
        "These units have no row under army Ann I, and are removed: Cannon (1 model).",
    ]
    assert club.frames["rosters"].filter(army="Ann I")["models"].to_list() == [1, 20, 30]


@pytest.mark.parametrize("cells", [{}, {"models": 35}])
def test_a_unit_with_honours_and_no_name_moves_and_is_not_copied(honoured, cells):
    (club, key), where = honoured, {"player": "Ann", "points": 300}
    wanted = changed(club.frames["rosters"], where, army="Ann II", **cells)
    assert club.import_rosters(wanted) == ["Warriors moves from army Ann I to Ann II."]
    assert club.state.army_name(club.state.units[key].army) == "Ann II"
    assert sorted(club.frames["rosters"].rows(), key=str) == sorted(wanted.rows(), key=str)


@pytest.mark.parametrize(
    ("army", "models", "ends_in"),
    [("Ann III", 30, "Ann III"), ("Ann III", 31, "Ann I"), ("Boris II", 30, "Ann I")],
)
def test_only_its_very_row_takes_it_from_an_army_that_is_left_out_and_only_for_its_player(
    honoured, army, models, ends_in
):
    club, key = honoured
    club.import_rosters(pl.DataFrame({"army": [army], "unit": "Warriors", "models": models, "points": 300}))
    assert club.state.army_name(club.state.units[key].army) == ends_in
    assert club.frames["rosters"].filter(army=army)["models"].to_list() == [models]


def test_a_new_order_is_logged_as_that(club):
    club.import_roster("Boris I", club.frames["rosters"].reverse())
    assert club.frames["log"]["text"][-1] == "The roster of army Boris I is put in a new order."


def test_what_is_only_flagged_takes_no_revision_and_what_is_applied_is_counted(blooded):
    before, revision, guard = blooded.frames["rosters"], blooded.revision, {"title": "Old Guard"}
    for frame in (changed(before, guard, models=25), before.remove(**guard)):
        assert len(blooded.import_rosters(frame)) == 1
    assert blooded.revision == revision
    blooded.import_rosters(changed(before, guard, models=25, notes="Tired"))
    assert blooded.frames["log"]["text"][-2].endswith("0 added, 1 changed, 0 removed.")


def test_a_slip_in_an_armys_name_lists_the_armies(club):
    frame = club.frames["rosters"]
    for slip in (
        lambda: club.import_roster("An I", frame),
        lambda: club.import_rosters(frame.with_columns(army=pl.lit("An I"))),
    ):
        with pytest.raises(CampaignError, match=r"There is no army “An I”\. There are: Ann I, "):
            slip()


def test_the_undo_of_an_import_names_all_its_armies(club):
    club.import_rosters(club.frames["rosters"].with_columns(models=7))
    club.undo()
    assert "Ann I, Ann II, Boris I" in club.frames["log"]["text"][-1]
