import pytest

from campaign_kit.rules.badlands.actions import GiveItem
from campaign_kit.rules.core.actions import Agree, Report
from campaign_kit.rules.core.fighting import declare, side_of
from tests.rules.scenario import AUTUMN, SPRING, SUMMER, WINTER, War, refused


def twice(war):
    """Ann fights Boris at D2, and then Clara at H5."""
    war.place({"Ann I": "D2", "Boris I": "D2", "Ann II": "H5", "Clara I": "H5"}).begin("challenges")
    return war.choose("Challenge Boris at D2").skip_to("agree")


@pytest.mark.parametrize(
    ("agreed", "ann", "boris", "fielded"),
    [
        (2000, 600, 0, [2500, 2000]),
        (2000, 600, 100, [2600, 2100]),
        (750, 300, 0, [937, 750]),
        (2000, 0, 500, [2000, 2500]),
        (2000, 0, 501, [2000, 2500]),
    ],
)
def test_the_larger_total_is_cut_to_125_percent_of_the_smaller_rounded_down(agreed, ann, boris, fielded):
    war = War()
    for name, points in (("Ann", ann), ("Boris", boris)):
        if points:
            war.grant(name, f"points {points}")
    war.clash().do(Agree(agreed)).report("Ann")
    assert [side.force.fielded for side in war.battle().sides] == fielded


@pytest.mark.parametrize(("count", "fielded"), [(False, 2500), (True, 2440)])
def test_found_items_count_to_the_cap_only_by_house_rule(count, fielded):
    war = War(items_count_to_cap=count).arm("Ann I", 60).arm("Ann II", 50).grant("Ann", "points 500")
    assert war.clash().fielded() == [fielded, 2000]


def test_a_lost_item_does_not_count_to_the_cap():
    war = War(items_count_to_cap=True).arm("Ann I", 60).grant("Ann", "points 500")
    assert war.change(*war.state.items.values(), lost=True).clash().fielded() == [2500, 2000]


def test_stacking_the_odds_is_applied_last():
    war = War().grant("Ann", "outnumber 25").grant("Ann", "points 150").grant("Boris", "points 300")
    assert war.clash().fielded() == [2875, 2300]


def test_stacking_the_odds_cancels_if_both_have_it():
    war = War().grant("Ann", "outnumber 25").grant("Boris", "outnumber 25").grant("Boris", "points 300")
    assert war.clash().fielded() == [2000, 2300]


def test_the_size_on_offer_is_the_clubs_own_and_must_be_positive():
    war = War(battle_points=750).clash()
    assert war.offered == ["Agree 750 points"]
    with refused("bad_number"):
        war.do(Agree(0))


@pytest.mark.parametrize(("points", "warnings"), [(600, 0), (599, 1)])
def test_named_units_that_cost_more_than_the_size_are_a_warning_and_no_refusal(points, warnings):
    war = War().enlist("Ann I", "Guard", points=400, named=True).enlist("Ann I", "Spears", points=900)
    war.enlist("Ann I", "Lord", points=200, named=True, hero=war.hero("Ann I").id).clash().do(Agree(points))
    assert (len(war.logged("warning.named_over_size")), war.asked) == (warnings, ("report", "Ann"))


def test_a_named_regiment_is_fixed_once_it_has_fought():
    war = (
        War()
        .enlist("Ann I", "Guard", named=True, points=200)
        .enlist("Ann I", "Spears")
        .enlist("Ann II", "Bows", named=True, points=200)
    )
    assert [unit.name for unit in war.clash().report(None).state.units.values() if unit.locked] == ["Guard"]


@pytest.mark.parametrize(
    ("winner", "results"), [("Ann", ["win", "loss"]), ("Boris", ["loss", "win"]), (None, ["draw", "draw"])]
)
def test_a_result_is_a_win_a_loss_or_a_draw(winner, results):
    assert [side.result for side in War().clash().report(winner).battle().sides] == results


def test_a_report_is_kept_and_names_only_those_who_took_part():
    war = War(3).clash().do(Agree(2000))
    with refused("winner_not_in_battle"):
        war.report("Clara")
    with refused("hero_not_in_battle"):
        war.report("Ann", lost=["Boris II"])
    assert war.do(Report(None, story="Rain.")).battle().story == "Rain."


def test_an_item_is_lost_in_a_duel_and_not_by_falling():
    war = War().arm("Ann I", 30).arm("Boris I", 40).clash().report(None, lost=["Ann I"], duels=["Boris I"])
    assert [item.lost for item in war.state.items.values()] == [False, True]


def test_a_forfeit_is_a_win_with_no_injuries_and_no_storm_relics():
    war = War(turn=AUTUMN).clash().do(Agree(2000, storm=True))
    with refused("bad_forfeit"):
        war.report("Ann", forfeit=True, lost=["Boris I"])
    war.report("Ann", forfeit=True)
    assert war.open == [("victor", "Ann"), ("loser", "Boris"), ("rout", "Ann")]
    assert war.player("Ann").relics == war.player("Boris").relics == 0


@pytest.mark.parametrize(("winner", "duels"), [(None, []), ("Ann", ["Boris I"])])
def test_a_forfeit_has_a_winner_and_no_duels(winner, duels):
    with refused("bad_forfeit"):
        War().clash().report(winner, forfeit=True, duels=duels)


def test_a_battle_that_is_not_played_is_as_if_there_had_been_no_challenge():
    war = War().clash().skip("agree").skip("report")
    assert (war.battle().status, war.asked) == ("not_played", ("stand_off", "Ann"))


def test_a_next_battle_effect_goes_to_the_first_declared_battle_whichever_is_fought_first():
    war = twice(War(3).grant("Ann", "outnumber 25")).report(None, challenger="Clara")
    assert (war.fielded(1), war.fielded(2)) == ([2500, 2000], [2000, 2000])
    assert not war.report(None).state.lasting


def test_a_next_battle_effect_is_kept_for_a_later_turn_if_its_battle_is_not_played():
    war = twice(War(3).grant("Ann", "outnumber 25")).skip("agree", "Ann").skip("report", "Ann")
    assert war.report(None).fielded(2) == [2000, 2000]
    assert twice(war.finish_turn()).fielded(3) == [2500, 2000]


def test_an_effect_from_the_aftermath_is_not_taken_by_another_battle_of_the_same_turn():
    war = twice(War(3)).report("Ann", challenger="Ann").roll(2, of="victor").report(None, challenger="Clara")
    assert war.effects_in(2, "Ann") == []
    assert twice(war.finish_turn()).effects_in(3, "Ann") == ["Veterans Flock In"]


def test_a_forfeit_spends_a_next_battle_effect():
    assert not War().grant("Ann", "outnumber 25").clash().report("Ann", forfeit=True).state.lasting


def test_a_finale_is_a_next_battle_but_takes_no_lump_of_points():
    war = War(turn=3, finales=True).grant("Ann", "battle_note").grant("Ann", "points 100").begin("mines")
    assert (war.battle().kind, war.effects_in(1, "Ann")) == ("finale", ["battle_note"])


def test_spring_has_a_line_for_every_battle():
    for turn, lines in ((SPRING, ["Spring"]), (SUMMER, [])):
        war = War(turn=turn)
        assert [source.name.en for _, source in war.state.traits(war.id("Ann"), "battle_note")] == lines


@pytest.mark.parametrize(
    ("where", "storm", "relics"), [("H5", True, 1), ("H6", True, 2), ("H7", True, 2), ("H7", False, 0)]
)
def test_a_storm_of_magic_gives_each_side_a_relic_or_two_by_the_citadel(where, storm, relics):
    war = War(turn=AUTUMN).clash(where).do(Agree(2000, storm)).report("Boris")
    assert war.player("Ann").relics == war.player("Boris").relics == relics


@pytest.mark.parametrize("turn", [SPRING, SUMMER, WINTER])
def test_storms_of_magic_are_for_autumn(turn):
    with refused("no_storm"):
        War(turn=turn).clash().do(Agree(2000, storm=True))


@pytest.mark.parametrize("die", range(1, 7))
def test_in_winter_a_1_or_2_before_the_battle_is_a_blizzard(die):
    war = War(turn=WINTER).clash().do(Agree(2000)).roll(die, of="weather_roll")
    assert ("24 inches" in war.log[-1], war.asked) == (die <= 2, ("report", "Ann"))


def two_battles(**house_rules):
    """Ann I, whose hero has a sword worth 60, meets both Boris I and Clara I."""
    war = War(3, **house_rules).arm("Ann I", 60)
    with war.editing() as game:
        for foe in ("Boris", "Clara"):
            sides = (
                side_of(game, war.id(p), team, war.army(f"{p} I").id) for team, p in enumerate((foe, "Ann"))
            )
            declare(game, tuple(sides), hex="D2")
    return war


def test_a_hero_who_dies_in_one_battle_still_loses_his_item_in_the_others_duel():
    war = two_battles().rewrite("injuries", "hero_dies").begin("battles")
    hero = war.hero("Ann I").id
    war.report(None, challenger="Boris", lost=["Ann I"]).roll(1, of="injury")
    assert [(item.hero, item.lost) for item in war.state.items.values()] == [(None, False)]
    war.do(Agree(2000), step=war.step("agree", "Clara"))
    war.do(Report(None, duels_lost=(hero,)), step=war.step("report", "Clara"))
    assert [item.lost for item in war.state.items.values()] == [True]


def test_items_count_to_the_cap_the_same_whichever_battle_is_reported_first():
    war = two_battles(items_count_to_cap=True).rewrite("victor", "item 30").begin("battles")
    assert war.fielded(2, agreed=100) == [100, 65]
    war.report("Ann", challenger="Boris", duels=["Ann I"]).roll(1, of="victor")
    war.do(GiveItem(war.hero("Ann I").id), step=war.step("give_item"))
    assert [item.lost for item in war.state.items.values()] == [True, False]
    assert war.fielded(2, agreed=100) == [100, 65]


def test_a_named_line_that_is_still_blank_does_not_lock():
    war = War().enlist("Ann I", "Blank", named=True).enlist("Ann I", "Guard", named=True, models=20)
    assert [unit.locked for unit in war.clash().report(None).state.units.values()] == [False, True]
