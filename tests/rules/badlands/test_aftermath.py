import pytest

from campaign_kit.rules.badlands.actions import NameHero, NameRegiment
from tests.rules.scenario import SPRING, SUMMER, War

ORCS = {"Boris": "Orcs & Goblins"}


def won(war=None, **report):
    """Ann I has beaten Boris I at D2."""
    return (war or War()).clash().report("Ann", **report)


def injured(die, war=None):
    """Ann I falls in a draw. Nothing else is left of that turn, so the next one begins."""
    return (war or War()).clash().report(None, lost=["Ann I"]).roll(die, of="injury")


def rematch(war):
    return war.finish_turn().clash()


def test_winner_loser_and_each_lost_hero_roll_and_none_waits_for_another():
    assert won(lost=["Ann I", "Boris I"]).open == [
        ("victor", "Ann"),
        ("loser", "Boris"),
        ("injury", "Ann"),
        ("injury", "Boris"),
        ("rout", "Ann"),
    ]


def test_after_a_draw_only_injuries_are_rolled():
    assert War().clash().report(None, lost=["Boris I"]).open == [("injury", "Boris")]


@pytest.mark.parametrize("die", [1, 2, 3])
def test_on_1_to_3_the_owner_retreats_to_a_hex_nearest_the_capital(die):
    war = won().rout(die)
    assert (war.asked, war.offered) == (("retreat", "Boris"), ["E2", "E3"])
    army = war.choose("E3").army("Boris I")
    assert (army.hex, army.retreated) == ("E3", True)


@pytest.mark.parametrize("die", [4, 5, 6])
def test_on_4_or_more_it_is_removed_until_the_next_season(die):
    war = won().rout(die).finish_turn().skip_to("movement")
    assert (war.army("Boris I").hex, war.asked) == (None, ("move_roll", "Ann"))
    war.finish_turn().skip_to("movement").choose("B2", "B2", "B2", "G3")
    assert war.army("Boris I").hex == "G3"


def test_a_retreat_avoids_opponents_even_allies_but_not_ones_own_armies():
    war = won(War(3)).allies("Boris", "Clara").place({"Clara I": "E2", "Boris II": "E3"}).rout(1)
    assert war.army("Boris I").hex == "E3"


def test_an_army_that_fought_from_afar_is_routed_from_where_it_stands():
    war = War().place({"Ann I": "E2", "Boris II": "F6"}).begin("challenges").choose("Boris II at F6")
    assert war.report("Ann").rout(1).army("Boris II").hex == "F5"


@pytest.mark.parametrize(
    ("turn", "races", "fate"),
    [(SPRING, None, "expedition"), (SUMMER, None, "refuge"), (SPRING, ORCS, "refuge")],
)
def test_with_nowhere_to_retreat_an_army_is_removed_and_summer_and_orcs_apply(turn, races, fate):
    war = War(turn=turn, races=races).place({"Ann II": "K9"})
    war.change(war.hex("L8"), impassable=True).clash("L9").report("Ann").rout(1)
    assert (war.army("Boris I").hex, war.asked[0]) == (None, fate)


@pytest.mark.parametrize(
    ("turn", "races", "refuges"),
    [
        (SUMMER, None, "E3 F1 F3 G2 G3"),
        (SPRING, ORCS, "E3 F1 F2 F3 G2 G3"),
        (SUMMER, ORCS, "E3 F1 F2 F3 G2 G3"),
    ],
)
def test_summer_needs_an_empty_hex_and_orcs_only_one_with_no_opponent(turn, races, refuges):
    war = won(War(turn=turn, races=races)).place({"Ann II": "E2"}).rout(6)
    assert war.offered == refuges.split()
    army = war.choose("G3").army("Boris I")
    assert (army.hex, army.removed, army.retreated) == ("G3", False, True)


def test_in_summer_with_no_unoccupied_hex_the_army_is_removed():
    war = won(War(turn=SUMMER))
    for name in ("E2", "E3", "F1", "F3", "G2", "G3"):
        war.land(name, None)
    assert war.rout(6).army("Boris I").removed


def test_summer_also_saves_an_army_from_an_event():
    war = War(turn=SUMMER).event(11).skip_to("movement").choose("Ann I at B2", "C2")
    assert (war.army("Ann I").hex, war.army("Ann I").retreated) == ("C2", True)


@pytest.mark.parametrize("order", [("Ann", "Clara"), ("Clara", "Ann")])
def test_beaten_armies_move_after_the_last_result_in_the_order_declared(order):
    """Boris and Dmitri both have only H5 to go to."""
    war = War(4).place({"Ann I": "H4", "Boris I": "H4", "Clara I": "H6", "Dmitri I": "H6"})
    for name in ("H3", "G4", "G5", "I4", "I5", "H7", "G6", "G7", "I6", "I7"):
        war.change(war.hex(name), impassable=True)
    war.begin("challenges").skip_to("agree").report(order[0], challenger=order[0]).rout(1)
    assert (war.army("Boris I").hex, war.army("Dmitri I").hex) == ("H4", "H6")
    war.report(order[1], challenger=order[1]).rout(1)
    assert (war.army("Boris I").hex, war.army("Dmitri I").removed) == ("H5", True)


@pytest.mark.parametrize(("dice", "where"), [((1, 1), "F5"), ((1, 6), None), ((6, 1), None)])
def test_an_army_that_lost_twice_retreats_once_and_removal_beats_retreat(dice, where):
    war = War(3).place({"Ann I": "F6", "Boris I": "F6", "Clara I": "F6"}).begin("challenges")
    war.choose("Challenge Boris at F6").report("Ann", challenger="Ann").rout(dice[0])
    war.report("Clara", challenger="Boris").rout(dice[1]).skip("agree").skip("report")
    assert war.army("Boris I").hex == where


def test_victor_1_gives_the_beaten_side_100_points_next_turn():
    assert rematch(won().roll(1, of="victor")).fielded(2) == [2000, 2100]


def test_victor_3_gives_d6_times_50_points_next_turn_only():
    war = rematch(won(War(turn=1)).roll(3, of="victor").roll(4, of="amount"))
    assert war.fielded(2) == [2200, 2000]
    assert rematch(war).fielded(3) == [2000, 2000]


@pytest.mark.parametrize(
    ("table", "die", "player", "name"),
    [
        ("victor", 2, "Ann", "Veterans Flock In"),
        ("loser", 2, "Boris", "Thinned Ranks"),
        ("loser", 3, "Boris", "Dazed and Weary"),
        ("loser", 6, "Boris", "Vow of Revenge"),
    ],
)
def test_a_result_for_the_table_is_a_line_in_the_next_battle_only(table, die, player, name):
    war = rematch(won(War(turn=1).enlist("Boris I", "Spears")).roll(die, of=table))
    assert war.effects_in(2, player) == [name]
    assert rematch(war.report(None)).effects_in(3, player) == []


def test_a_units_setback_waits_for_its_own_armys_battle():
    war = won(War(turn=1)).roll(2, of="loser").finish_turn()
    war.place({"Boris I": "F2", "Boris II": "D2"}).begin("challenges")
    assert war.effects_in(2, "Boris") == []
    assert rematch(war.place({"Boris II": "F2"})).effects_in(3, "Boris") == ["Thinned Ranks"]


def test_points_for_next_turn_do_not_go_to_a_battle_still_unfought_in_this_one():
    war = War(3).place({"Ann I": "D2", "Boris I": "D2", "Clara I": "A2"}).begin("challenges").skip_to("agree")
    war.report("Ann", challenger="Ann").roll(3, of="victor").roll(6, of="amount")
    assert (war.battles[1], war.fielded(2)) == (("Clara", "Ann", "A2"), [2000, 2000])


def test_victor_4_honours_a_unit_of_the_army_that_fought():
    war = won(War().enlist("Ann II", "Bows").enlist("Ann I", "Spears")).roll(4, of="victor")
    assert [war.state.units[d.unit].name for d in war.state.deeds.values() if d.kind == "honour"] == [
        "Spears"
    ]


def test_victor_5_makes_a_named_regiment_even_with_no_roster():
    (unit,) = won().roll(5, of="victor").do(NameRegiment(None, "Old Guard")).state.units.values()
    assert (unit.title, unit.named) == ("Old Guard", True)


def test_victor_6_gives_a_relic_and_an_item():
    war = won().roll(6, of="victor").roll(4, of="amount")
    assert (war.player("Ann").relics, [item.worth for item in war.state.items.values()]) == (1, [40])


def test_loser_1_burns_a_building_but_no_city():
    war = won(War().land("G2", "Boris", "city").land("G3", "Boris", "tower")).roll(1, of="loser")
    assert (war.holding("G2"), war.holding("G3")) == (("Boris", "city"), ("Boris", None))


@pytest.mark.parametrize("die", [4, 5])
def test_loser_4_and_5_cost_nothing(die):
    war = won(War().land("G3", "Boris", "tower")).roll(die, of="loser")
    assert (war.open, war.state.lasting) == ([("victor", "Ann"), ("rout", "Ann")], {})


def test_a_1_and_another_1_kill_and_the_player_names_a_successor():
    war = injured(1, War().arm("Ann I", 30))
    dead = war.hero("Ann I").id
    heir = war.roll(1).do(NameHero("Grim", "The heir.")).hero("Ann I")
    assert (war.state.heroes[dead].status, heir.name, heir.rank) == ("dead", "Grim", "general")
    assert [(item.hero, item.lost) for item in war.state.items.values()] == [(None, False)]


def test_a_1_and_a_2_or_a_6_do_no_harm():
    unhurt = War().hero("Ann I")
    assert injured(1).roll(2).hero("Ann I") == injured(6).hero("Ann I") == unhurt


def test_injury_2_makes_a_prisoner_until_the_season_ends():
    war = injured(2)
    assert (war.hero("Ann I").status, war.hero("Ann I").captor) == ("captured", war.id("Boris"))
    assert war.finish_turn().hero("Ann I").status == "active"


def test_injury_3_loses_items_and_the_next_turn():
    war = injured(3, War(turn=1).arm("Ann I", 30))
    assert [item.lost for item in war.state.items.values()] == [True]
    assert (war.state.turn, war.hero("Ann I").status) == (2, "recovering")
    assert war.finish_turn().hero("Ann I").status == "active"


def test_injury_4_leaves_a_scar_that_names_the_foe():
    war = injured(4)
    scars = [(deed.hero, deed.other) for deed in war.state.deeds.values() if deed.kind == "scar"]
    assert scars == [(war.hero("Ann I").id, war.id("Boris"))]


def test_injury_5_waits_for_that_heros_next_battle():
    war = injured(5, War(turn=1)).place({"Ann I": "B2", "Ann II": "D2"}).begin("challenges")
    assert war.effects_in(2, "Ann") == []
    assert rematch(war.place({"Ann II": "B2"})).effects_in(3, "Ann") == ["Cracked Skull"]


@pytest.mark.parametrize("again", [False, True])
def test_vampire_counts_may_re_roll_an_injury_and_the_second_roll_stands(again):
    war = injured(6, War(races={"Ann": "Vampire Counts"}))
    assert war.offered == ["6: Only a Scratch", "Roll again"]
    war = war.choose("Roll again").roll(2) if again else war.choose("6: Only a Scratch")
    assert war.hero("Ann I").status == ("captured" if again else "active")
    assert war.asked[0] != "keep_or_reroll"


def test_a_clubs_row_may_kill_outright():
    assert injured(6, War().rewrite("injuries", "hero_dies")).asked == ("successor", "Ann")
