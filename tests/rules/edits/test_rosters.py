import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from campaign_kit.rosters.matching import matched
from campaign_kit.rules.badlands.edits.heroes import (
    DismissHero,
    EditHero,
    MakeHero,
    MakeRegiment,
    TieHero,
    UnnameUnit,
)
from campaign_kit.rules.badlands.edits.items import HandItem, NameItem
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import ChooseUnit
from campaign_kit.rules.core.comparison import compare
from campaign_kit.rules.core.edits.rosters import AddUnit, EditUnit, RemoveUnit, ShiftUnit, TransferUnit
from campaign_kit.rules.core.listings import Listing
from tests.rules.edits.mustered import CANNON, LARGE, SMALL, THANE, Muster
from tests.rules.scenario import refused


@pytest.fixture
def war():
    return Muster()


def fates(war, *listings):
    army = war.army("Ann I").id
    pairings = compare(war.state, army, matched(war.state, army, listings))
    return [(each.fate, each.unit and (each.unit.title or each.unit.name)) for each in pairings]


def test_units_are_added_reordered_moved_and_removed(war):
    war.do(AddUnit(war.army("Ann I").id, Listing("  Miners ", 10, 110.0)))
    war.do(ShiftUnit(war.unit("Miners").id, -3)).do(ShiftUnit(war.unit("Grim").id, 99))
    war.do(TransferUnit(war.unit("Old Guard").id, war.army("Ann II").id)).do(
        RemoveUnit(war.unit("Cannon").id)
    )
    assert war.listed() == [("Miners", 10), ("Warriors", 30), ("Grim", 1)]
    assert war.listed("Ann II") == [("Old Guard", 20)]
    assert repr(war.unit("Miners").points) == "110"


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("name", " ", "empty_name"),
        ("title", "", "empty_name"),
        ("role", "x" * 101, "name_too_long"),
        ("models", 2.5, "bad_number"),
        ("models", -1, "bad_number"),
        ("points", "many", "bad_unit_points"),
        ("points", float("nan"), "bad_unit_points"),
        ("points", limits.POINTS + 1, "bad_unit_points"),
        ("notes", 5, "not_text"),
    ],
)
def test_a_bad_cell_is_refused(war, field, value, why):
    with refused(why):
        war.do(EditUnit(war.unit("Old Guard").id, field, value))


def test_two_edits_of_one_cell_do_not_overwrite_each_other(war):
    cannon = war.unit("Cannon").id
    war.do(EditUnit(cannon, "points", 125, seen="120")).do(EditUnit(cannon, "notes", "Old", seen=""))
    with refused("cell_changed"):
        war.do(EditUnit(cannon, "points", 130, seen=120))
    war.do(EditHero(war.hero("Ann I").id, "story", "Bold", seen=""))
    with refused("cell_changed"):
        war.do(EditHero(war.hero("Ann I").id, "story", "Shy", seen=""))
    assert (war.unit("Cannon").points, war.hero("Ann I").story) == (125, "Bold")


def test_a_roster_has_a_limit_and_a_unit_stays_with_its_player(war):
    with refused("not_another_own_army"):
        war.do(TransferUnit(war.unit("Cannon").id, war.army("Boris I").id))
    with refused("leader_stays"):
        war.do(TransferUnit(war.unit("Grim").id, war.army("Ann II").id))
    full = [Listing(f"Unit {number}", 1, 1) for number in range(limits.UNITS_IN_ARMY)]
    with refused("roster_full"):
        war.bring(*full)  # the two named units would stay as well
    war.bring(*full, army="Ann II")
    with refused("roster_full"):
        war.do(AddUnit(war.army("Ann II").id, CANNON))


def test_a_removed_unit_with_a_past_keeps_its_record_and_fights_no_more(war):
    guard, cannon = war.blooded().unit("Old Guard").id, war.unit("Cannon").id
    war.do(RemoveUnit(guard)).do(RemoveUnit(cannon))
    assert guard in war.battle().sides[0].units
    assert war.state.units[guard].retired and cannon not in war.state.units
    assert war.listed() == [("Grim", 1), ("Warriors", 30)]
    with refused("unknown_units"):
        war.do(EditUnit(guard, "models", 5))
    war.finish_turn().blooded()
    assert war.battle(2).sides[0].units == (war.unit("Grim").id,)


def test_a_setback_follows_its_unit_or_stays_with_the_army(war):
    war.clash().report("Boris").roll(3, of="loser")
    war.do(ChooseUnit(war.unit("Cannon").id))
    war.do(TransferUnit(war.unit("Cannon").id, war.army("Ann II").id))
    assert [each.army for each in war.state.lasting.values()] == [war.army("Ann II").id]
    war.do(RemoveUnit(war.unit("Cannon").id))
    assert [(each.army, each.unit) for each in war.state.lasting.values()] == [(war.army("Ann II").id, None)]


def test_of_units_with_one_name_the_likest_is_matched(war):
    assert fates(war, replace(LARGE, models=32), SMALL, THANE, Listing("Miners", 10, 110)) == [
        ("changed", "Warriors"), ("same", "Old Guard"), ("same", "Thane"),
        ("added", None), ("removed", "Cannon"),
    ]  # fmt: skip
    assert fates(war, replace(LARGE, models=28))[:3] == [
        ("changed", "Warriors"), ("missing", "Thane"), ("missing", "Old Guard"),
    ]  # fmt: skip


def test_of_twins_the_named_one_is_kept_and_an_own_name_outweighs_likeness(war):
    war.bring(THANE, SMALL, SMALL)
    assert fates(war, THANE, SMALL)[1:] == [("same", "Old Guard"), ("removed", "Warriors")]
    assert fates(war, SMALL, replace(LARGE, title="old guard"))[:2] == [
        ("same", "Warriors"),
        ("changed", "Old Guard"),
    ]
    assert fates(war, Listing("Old Guard", 20, 200))[0] == ("same", "Old Guard")


def test_kit_in_another_order_or_not_given_is_no_change(war):
    war.blooded()
    assert fates(war, replace(SMALL, equipment="musician; shields"))[0] == ("same", "Old Guard")
    assert fates(war, Listing("Warriors", 20, 200))[0] == ("same", "Old Guard")
    assert fates(war, replace(SMALL, equipment="Shields, Musician, Banner"))[0] == ("locked", "Old Guard")


def test_an_import_flags_locked_units_and_only_an_overrule_changes_them(war):
    before = war.blooded().unit("Old Guard")
    grown = replace(SMALL, models=24, points=240, notes="Repainted")
    war.bring(LARGE, grown)
    assert war.listed() == [("Warriors", 30), ("Old Guard", 20), ("Grim", 1)]
    assert war.unit("Old Guard") == replace(before, notes="Repainted")
    assert war.log[-2:] == [
        "Old Guard has fought, and stays as it was. The list differs in models: 20 → 24, points: 200 → 240.",
        "Grim is not in the list, but has a name or honours, and stays in army Ann I.",
    ]
    war.bring(LARGE, grown, overrule=["Old Guard", "Grim"])
    assert war.listed() == [("Warriors", 30), ("Old Guard", 24)]
    assert war.unit("Old Guard").id == before.id and war.logged("warning.roster_edited")


LISTS = st.lists(
    st.builds(
        Listing,
        st.sampled_from(["Warriors", "Thane", "Old Guard"]),
        st.sampled_from([1, 20, 30]),
        st.sampled_from([150, 200, 12.5]),
        equipment=st.sampled_from(["", "Shields", "Shields, Musician"]),
        title=st.sampled_from(["", "", "Grim", "Reds"]),
    ),
    max_size=6,
)
BLOODED = Muster().blooded().state


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(LISTS, LISTS)
def test_no_list_changes_a_locked_unit(first, second):
    def locked(state):
        return {
            (u.id, u.name, u.models, u.points, u.equipment, u.retired)
            for u in state.units.values()
            if u.locked
        }

    war = Muster.__new__(Muster)
    war.state, war.lines = BLOODED, []
    war.bring(*first).bring(*second)
    assert locked(war.state) == locked(BLOODED) and len(locked(BLOODED)) == 2
    assert len(second) <= len(war.roster()) <= len(second) + 2
    assert not {"added", "removed"} & {fate for fate, _ in fates(war, *second)}


def test_a_hero_named_before_a_battle_takes_part_in_it_and_not_in_one_that_is_past(war):
    war.clash().do(MakeHero(war.army("Ann I").id, "Gunner", unit=war.unit("Cannon").id))
    gunner = war.unit("Gunner")
    assert war.battle().sides[0].heroes == (war.hero("Ann I").id, gunner.hero)
    war.do(TransferUnit(gunner.id, war.army("Ann II").id))
    assert war.battle().sides[0].heroes == (war.hero("Ann I").id,)
    war.do(TransferUnit(gunner.id, war.army("Ann I").id)).report("Ann")
    war.do(MakeHero(war.army("Ann I").id, "Latecomer"))
    assert len(war.battle().sides[0].heroes) == 2 and war.unit("Gunner").locked
    with refused("hero_has_past"):
        war.do(DismissHero(gunner.hero))


def test_a_name_given_by_mistake_can_be_taken_back(war):
    war.clash().do(MakeHero(war.army("Ann I").id, "Gunner", unit=war.unit("Cannon").id))
    war.do(DismissHero(war.unit("Gunner").hero)).do(UnnameUnit(war.unit("Old Guard").id))
    assert [unit.named for unit in war.roster()] == [True, False, False, False]
    assert war.battle().sides[0].heroes == (war.hero("Ann I").id,)
    with refused("hero_has_past"):
        war.do(DismissHero(war.hero("Ann II").id))


def test_a_line_is_one_hero_of_its_own_army(war):
    for hero in ("Ann I", "Ann II", "Boris I"):
        with refused("hero_not_free"):
            war.do(TieHero(war.unit("Cannon").id, war.hero(hero).id))
    with refused("unit_named_already"):
        war.do(MakeRegiment(war.unit("Grim").id, "Twice"))


def test_an_item_is_named_and_given_later_and_lost_with_a_duel(war):
    (item,) = war.arm("Ann I", 30).state.items.values()
    war.do(HandItem(item.id, None)).do(NameItem(item.id, "Grudge", seen="Sword"))
    with refused("not_your_hero"):
        war.do(HandItem(item.id, war.hero("Boris I").id))
    war.do(HandItem(item.id, war.hero("Ann I").id))
    assert war.log[-1] == "Grim now carries Grudge."
    war.clash().report("Boris", duels=["Ann I"])
    with refused("item_is_lost"):
        war.do(HandItem(item.id, war.hero("Ann II").id))


def test_a_disbanded_army_takes_no_units(war):
    war.change(war.army("Ann III"), extra=True, removed=True, hex=None)
    with refused("roster_disbanded"):
        war.do(TransferUnit(war.unit("Cannon").id, war.army("Ann III").id))
