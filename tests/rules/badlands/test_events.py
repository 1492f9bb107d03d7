import pytest

from tests.rules.scenario import War, refused

ANN_BARE = ["A2", "A3", "B1", "B3", "C2", "C3"]


def developed():
    """Ann and Boris have one of each building. Boris is her enemy and Clara her ally."""
    war = War(4).set("Ann", ally="Clara", enemy="Boris").set("Boris", relics=1).set("Dmitri", relics=1)
    for owner, places in {"Ann": "A2 A3 B1", "Boris": "E2 E3 F1 F3"}.items():
        for name, building in zip(places.split(), ("fortress", "city", "mine", "tower"), strict=False):
            war.land(name, owner, building)
    return war


def test_players_roll_smallest_first_then_by_fewer_relics_then_in_set_up_order():
    war = War(4).land("D1", "Ann").set("Boris", relics=1).begin("events")
    order = []
    for _ in range(4):
        order.append(war.asked[1])
        war.roll(4, 1)
    assert order == ["Clara", "Dmitri", "Boris", "Ann"]


def test_the_order_is_fixed_when_the_phase_starts():
    war = War(3).event(23).choose("I2")
    assert war.asked == ("event", "Boris")  # though Clara is now the smallest


@pytest.mark.parametrize(("choice", "name"), [("41: Spies", "Spies"), ("14: Assassin", "Assassin")])
def test_a_wizards_tower_may_swap_the_dice(choice, name):
    war = War().land("A2", "Ann", "tower").event(41)
    assert war.offered == ["41: Spies", "14: Assassin"]
    assert [row["name"].en for row in war.choose(choice).logged("log.row")] == [name]


def test_there_is_nothing_to_swap_in_a_double_or_without_a_tower():
    assert War().land("A2", "Ann", "tower").event(44).asked == ("event", "Boris")
    assert War().land("A2", "Ann", "city").event(41).asked == ("event", "Boris")


def test_the_capital_of_lizardmen_is_a_tower_and_so_is_a_city():
    lizards = {"Ann": "Lizardmen"}
    assert War(races=lizards).event(41).asked == ("swap_dice", "Ann")
    assert War(races=lizards).land("B2", "Ann", "city").event(41).asked == ("swap_dice", "Ann")


@pytest.mark.parametrize(
    ("roll", "targets", "target", "after"),
    [
        (15, "A2 A3 B1", "A3", ("Ann", None)),
        (16, "A6 A7 B5 B7 C6 C7 G2 G3 I2 I3 J1 J3 K2 K3", "G2", (None, None)),
        (21, "A2 A3 B1 B3 C2 C3", "A3", (None, "city")),
        (22, "A1 A4 B4 C1 C4 D1 D2 D3", "D2", ("Ann", None)),
        (23, "A6 A7 B5 B7 C6 C7 G2 G3 I2 I3 J1 J3 K2 K3", "K3", ("Ann", None)),
        (61, "B3 C2 C3", "C2", ("Ann", "mine")),
        (63, "F1 F3", "F3", ("Boris", None)),
    ],
)
def test_an_event_on_land_asks_for_its_target(roll, targets, target, after):
    war = developed().event(roll)
    assert war.offered == targets.split()
    assert war.choose(target).holding(target) == after


@pytest.mark.parametrize(
    ("roll", "target", "after"),
    [(24, "E2", ("Boris", None)), (25, "F1", ("Ann", "mine")), (26, "E3", ("Ann", "city"))],
)
def test_an_only_target_is_taken_unasked_and_is_never_a_capital(roll, target, after):
    assert developed().event(roll).holding(target) == after


@pytest.mark.parametrize("roll", [15, 24, 25, 26, 54, 62, 63])
def test_an_event_with_no_legal_target_does_nothing_and_the_log_says_so(roll):
    war = War().set("Ann", enemy="Boris")
    before = war.state
    war.event(roll)
    assert (war.state.hexes, war.state.players) == (before.hexes, before.players)
    assert len(war.logged("log.no_target")) == 1


def test_a_mine_with_no_bare_hex_lapses_and_the_relic_is_kept():
    war = War()
    for name in ANN_BARE:
        war.land(name, "Ann", "fortress")
    assert war.event(61).logged("log.mine_lapses")
    assert war.player("Ann").relics == 1


def test_a_player_whom_an_event_knocks_out_rolls_no_event():
    war = War(3)
    for name in war.state.empire(war.id("Boris")):
        war.land(name, None)
    for name in war.state.empire(war.id("Ann")):
        war.land(name, *(("Ann", "capital") if name == "B2" else (None,)))
    war.land("F2", "Boris", "city").event(26)
    assert war.asked == ("event", "Clara")


def test_11_removes_an_army_after_placement_on_a_seasons_first_turn():
    war = War(turn=9).begin("end_of_turn").event(11).skip_to("movement")
    war.choose("A2", "A3", "B1", "F2", "F2", "F2")
    assert war.offered == ["Ann I at A2", "Ann II at A3", "Ann III at B1"]
    assert war.choose("Ann II at A3").army("Ann II").removed


@pytest.mark.parametrize(("roll", "reach"), [(12, (1, 2, 3)), (33, (3, 2, 3))])
def test_12_and_33_move_the_lower_or_higher_of_two_d3_this_turn_only(roll, reach):
    war = War().event(roll).skip_to("movement").roll(1, 6, 4, 3, 5, 5)
    assert war.step().numbers == reach
    assert war.finish_turn().skip_to("movement").roll(1, 3, 5).step().numbers == (1, 2, 3)


@pytest.mark.parametrize(("roll", "die", "owner"), [(13, 4, "Boris"), (41, 4, "Ann"), (65, 3, "Ann")])
def test_13_and_65_change_the_4_that_keeps_a_hex_by_the_capital(roll, die, owner):
    war = War().event(roll).skip_to("movement").place({"Boris I": "A2"}).begin("expeditions")
    assert war.choose("Boris I tries to seize A2").roll(die).holding("A2") == (owner, None)


def test_14_has_a_chosen_hero_roll_for_injury():
    war = War().set("Ann", enemy="Boris").event(14)
    assert len(war.offered) == 3
    hero = war.choose(war.hero("Ann II").name).roll(2).hero("Ann II")
    assert (hero.status, hero.captor) == ("captured", war.id("Boris"))


def test_31_moves_the_citadel_again():
    assert War().event(31).roll(1, 2).state.clock.citadel == "H5"


def test_32_gives_one_army_a_second_d3():
    war = War().event(32).skip_to("movement").choose("Ann II at B2").roll(1, 6, 3, 2)
    assert war.step().numbers == (1, 5, 1)


def test_34_moves_an_opposing_army_at_its_owners_turn_with_no_tunnelling():
    war = War(races={"Ann": "Skaven", "Boris": "Skaven"}).event(34).skip_to("movement")
    war.choose("Boris II at F2").skip().roll(6, 1, 6)
    assert war.asked == ("misdirect", "Ann")
    assert war.offered[:-1] == [f"Move Boris II to {name}" for name in ("E2", "E3", "F1", "F3", "G2", "G3")]
    war.choose("Move Boris II to G3")
    assert war.asked == ("move_armies", "Boris")
    assert not any("Boris II " in label for label in war.offered)


def test_34_may_not_take_the_last_army_out_of_its_empire():
    war = War().place({"Boris I": "E2", "Boris II": None, "Boris III": None}).event(34).skip_to("movement")
    assert war.skip().roll(1).offered[:-1] == [f"Move Boris I to {name}" for name in ("E3", "F1", "F2")]


def test_34_lapses_if_the_army_is_then_removed():
    war = War().event(34).roll(1, 1).skip_to("movement").choose("Boris I at F2", "Boris I at F2")
    assert war.skip().roll(1, 1).asked == ("move_armies", "Boris")


def test_34_takes_an_army_once():
    war = War(3).event(34).roll(3, 4).skip_to("movement").choose("Clara I at J2")
    assert war.asked == ("now_control_army", "Boris")
    assert "Clara II at J2" in war.offered
    assert "Clara I at J2" not in war.offered


def test_35_honours_a_unit_of_any_army():
    war = War().enlist("Ann I", "Spears").enlist("Ann III", "Bows").event(35).choose("Bows (Ann III)")
    (honour,) = (deed for deed in war.state.deeds.values() if deed.kind == "honour")
    assert (war.state.units[honour.unit].name, honour.source.name.en) == ("Bows", "Battle Honours")


def test_36_makes_a_named_regiment():
    war = War().enlist("Ann I", "Spears").enlist("Ann III", "Bows").event(36).choose("Bows (Ann III)")
    assert [unit.name for unit in war.state.units.values() if unit.named] == ["Bows"]


@pytest.mark.parametrize(
    ("roll", "name"),
    [
        (41, "Spies"),
        (42, "Dawn Attack"),
        (43, "Scouting Force"),
        (44, "It's a Trap"),
        (45, "Prepared Ambush"),
    ],
)
def test_41_to_45_are_lines_for_the_next_battle(roll, name):
    war = War().event(roll).clash()
    assert (war.effects_in(1, "Ann"), war.effects_in(1, "Boris")) == ([name], [])


def test_46_fields_a_quarter_more():
    assert War().event(46).clash().fielded() == [2500, 2000]


def test_51_frees_a_player_from_a_compulsory_challenge():
    war = War(3).event(51).place({"Ann I": "D2", "Boris I": "D2"}).begin("challenges")
    assert {"Challenge Boris at D2", "Challenge Clara at B2 with Ann II"} <= set(war.offered)


def test_51_challenges_someone_who_has_been_challenged():
    war = War(3).grant("Clara", "challenge_anyone").place({"Ann I": "D2", "Boris I": "D2"})
    assert "Challenge Boris at J2 with Clara I" in war.begin("challenges").skip().offered


def test_52_dictates_another_players_challenge_over_a_compulsory_one():
    war = War(4).event(52).choose("Boris", "Dmitri").place({"Boris I": "H2", "Clara I": "H2"})
    assert war.begin("challenges").skip().battles[0][:2] == ("Boris", "Dmitri")


def test_52_binds_even_a_player_who_may_challenge_anyone():
    war = War(3).grant("Boris", "challenge_anyone").event(52).choose("Boris", "Clara")
    assert war.begin("challenges").skip().battles == [("Boris", "Clara", "F2")]


def test_53_rolls_on_the_victors_table():
    assert War().event(53).roll(6, of="victor").player("Ann").relics == 1


def test_54_names_a_new_ally():
    assert developed().event(54).player("Ann").ally == developed().id("Dmitri")


def test_55_names_a_new_enemy_and_gives_100_points():
    war = developed().event(55)
    assert war.player("Ann").enemy == war.id("Dmitri")
    assert war.clash().fielded() == [2100, 2000]


def test_56_pays_a_player_and_the_ally_each_by_their_own_die():
    war = War(3).set("Ann", ally="Boris").event(56).roll(2, by="Ann").roll(5, by="Boris").set("Ann")
    assert war.clash().fielded() == [2100, 2250]


def test_62_steals_only_from_the_enemy():
    war = developed().event(62)
    assert [player.relics for player in war.state.players.values()] == [1, 0, 0, 1]


def test_64_gives_a_relic_to_a_player_and_the_ally():
    war = developed().event(64)
    assert [player.relics for player in war.state.players.values()] == [1, 1, 1, 1]


def test_65_pays_the_enemy():
    assert War().set("Ann", enemy="Boris").event(65).roll(3, by="Boris").clash().fielded() == [2000, 2150]


def test_66_places_an_army_with_no_hero_before_moves_until_the_season_ends():
    war = War().event(66).skip_to("movement")
    assert war.offered == sorted([*ANN_BARE, "B2"])
    army = war.choose("C2").army("Ann IV")
    assert (army.hex, army.hero) == ("C2", None)
    with refused("dice_count"):
        war.roll(1, 1, 1)
    assert war.finish_turn().army("Ann IV").hex == "C2"
    assert len(war.finish_turn().state.armies_of(war.id("Ann"))) == 3


def test_a_row_with_no_effect_is_logged_and_left_to_the_organiser():
    war = War().rewrite("events", "").event(11)
    assert "Our text." in war.log[-1]
    assert (war.asked, war.state.lasting) == (("event", "Boris"), {})
