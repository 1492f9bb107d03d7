from random import Random
from types import SimpleNamespace

import pytest

from campaign_kit.errors import CampaignError
from campaign_kit.ui.kit import Typed
from campaign_kit.ui.organiser.battles import BattlesSection, Correcting, Planner
from campaign_kit.ui.organiser.rules import RulesSection
from campaign_kit.ui.organiser.turn import Calendar, Closing, PaperGrid, Rolling
from campaign_kit.ui.tables import RowEditor, TableFile
from tests.helpers import bot_move, store_of
from tests.ui.screens import ids, play_until


def last(campaign):
    return store_of(campaign).entries[-1]


def test_every_phase_but_the_set_up_can_be_closed(screen, campaign):
    tab, seen = screen().open("organiser"), []
    assert not tab.controls("close_phase")
    play_until(campaign, 1, "citadel")
    tab.press("open_section", tab="turn")
    while campaign.state.turn < 2:
        seen.append(campaign.state.clock.phase)
        tab.agree("close_phase")
    assert {"citadel", "events", "movement", "expeditions"} <= set(seen)
    assert len(seen) == len(set(seen))


def test_the_section_is_drawn_at_every_decision_of_a_turn(screen, campaign):
    play_until(campaign, 1, "citadel")
    tab, random = screen().open("organiser"), Random(2)
    while campaign.state.turn == 1:
        for _ in range(3):
            bot_move(campaign, random)
        tab.press("open_section", tab="turn")
        assert f"Turn {campaign.state.turn}:" in tab.text


def test_a_turn_is_entered_from_paper_in_one_press(screen, campaign):
    play_until(campaign, 1, "movement")
    campaign.organiser.go_to(turn=2, phase="movement")
    ann, boris, _ = ids(campaign).values()
    for player in (ann, boris):
        for army in campaign.state.armies_of(player):
            campaign.organiser.place_army(campaign.state.army_name(army.id), campaign.state.capital(player))
    army, target = campaign.state.armies_of(ann)[0].id, campaign.state.built(boris, None)[0]
    tab, revision = screen().open("organiser"), campaign.revision

    typed = {
        f"move-{army}": target.lower(),
        f"challenge-{boris}": ann,
        f"at-{boris}": target,
        "fill_in": "on",
    }
    typed |= {f"points-{boris}": "1500", f"result-{boris}": "win", "reason": "From the shop's notebook"}
    tab.press("enter", typed)

    [battle] = campaign.state.battles_of_turn(2)
    assert (battle.hex, battle.agreed, battle.side(boris).result) == (target, 1500, "win")
    assert (campaign.revision, last(campaign).reason) == (revision + 1, "From the shop's notebook")
    tab.press("take_back")
    assert not campaign.state.battles_of_turn(2)


def test_the_grid_shows_an_error_at_its_cell_or_row_and_enters_nothing(screen, campaign):
    play_until(campaign, 1, "events")
    tab, revision, ann = screen().open("organiser"), campaign.revision, ids(campaign)["Ann"]
    army, first = campaign.state.armies_of(ann)[0].id, campaign.state.smallest_first()[0].id
    for typed, field, words in [
        ({f"dice-events-{ann}": "47"}, f"dice-events-{ann}", "not 7"),
        ({f"move-{army}": "Z99"}, f"move-{army}", "Z99"),
        ({f"result-{ann}": "win"}, f"challenge-{ann}", "whom"),
        ({f"dice-events-{first}": "4"}, f"row-{first}", "not 1"),
    ]:
        answer = tab.attempt("enter", typed)
        assert answer["field"] == field and words in answer["problem"]
    assert campaign.revision == revision


def test_one_player_fights_three_battles_and_loses_his_general_in_a_victory(screen, campaign):
    campaign.organiser.add_player("Dmitri", "Dwarfs")
    play_until(campaign, 1, "challenges")
    campaign.organiser.go_to(turn=2, phase="mines")
    tab, who = screen().open("organiser", "battles"), ids(campaign)
    for first, second in (("Ann", "Dmitri"), ("Boris", "Ann"), ("Clara", "Ann")):
        tab.press("save", {"player-0": who[first], "player-1": who[second], "points": "1000"})
    campaign.organiser.close_phase()
    battles = campaign.state.battles_of_turn()
    general = battles[0].side(who["Ann"]).heroes[0]
    capture = next(r for r in campaign.state.tables["injuries"].rows if "hero_captured" in str(r.effects))

    tab.press("open_section", tab="turn")
    results = {f"verdict-{battle.id}": f"won-{who['Ann']}" for battle in battles}
    tab.press("enter", results | {f"lost-{battles[0].id}": [general]})
    assert [battle.side(who["Ann"]).result for battle in campaign.state.battles_of_turn()] == ["win"] * 3
    assert campaign.state.battles[battles[0].id].side(who["Ann"]).heroes_lost == (general,)

    tab.press("roll", {"table": "injuries", "hero": general, "dice": str(capture.rolls[0])})
    assert campaign.state.heroes[general].status == "captured"


def test_forgotten_mines_are_rolled_for_everybody_or_left_to_one_player(screen, campaign):
    play_until(campaign, 1, "citadel")
    campaign.organiser.go_to(turn=3, phase="movement")
    tab, boris = screen().open("organiser"), ids(campaign)["Boris"]
    mines = sum(place.building == "mine" for place in campaign.state.hexes.values())

    tab.press("roll", {"table": "mines", "reason": "Forgotten in turn 2"})
    thrown = [line.throw for line in last(campaign).lines if line.throw and line.throw.table == "mines"]
    assert len(thrown) == mines == 3 and "Forgotten in turn 2" in tab.text
    assert (campaign.state.turn, campaign.state.clock.phase) == (3, "movement")

    tab.press("take_back")
    tab.press("ask_for_roll", {"table": "mines", "player": boris})
    assert "mine" in [each._step.kind for each in campaign.seat("Boris").pending]


def test_a_rule_changes_and_what_was_played_stays(screen, campaign):
    play_until(campaign, 2, "citadel")
    before, tab = campaign.state, screen().open("organiser", "rules")
    tab.press("set_rules", {"rule_sieges": "True", "reason": "Voted on Friday"})
    assert campaign.state.rules == before.rules.changed(sieges=True)
    assert before.battles and (campaign.state.battles, campaign.state.hexes) == (before.battles, before.hexes)
    assert tab.attempt("set_rules", {"rule_seasons": "0"})["field"] == "rule_seasons"


def test_the_campaign_is_renamed_moved_on_ended_and_resumed(screen, campaign):
    play_until(campaign, 1, "citadel")
    tab, clara = screen().open("organiser"), ids(campaign)["Clara"]
    tab.press("describe", {"name": "Dust & Glory"})
    tab.press("go_to", {"turn": "5", "phase": "mines"})
    assert (campaign.name, campaign.state.turn, campaign.state.clock.phase) == ("Dust & Glory", 5, "mines")
    tab.agree("end", {"winner": [clara]})
    assert campaign.state.clock.winners == (clara,) and "The campaign is over" in tab.text
    tab.press("go_to")
    assert campaign.pending and campaign.state.turn == 6


def test_a_correction_lists_its_consequences_first_and_keeps_later_play(screen, campaign):
    play_until(campaign, 2, "movement")
    battle = next(each for each in campaign.state.battles.values() if each.sides[0].result in ("win", "loss"))
    loser = next(side.player for side in battle.sides if side.result == "loss")
    tab, before = screen().open("organiser", "battles"), campaign.state
    typed = {"verdict": f"won-{loser}", f"fielded-{loser}": "1234"}

    tab.press("pick", {"battle": battle.id})
    tab.press("preview", typed, battle=battle.id)
    assert "from the old result" in tab.text and campaign.state is before

    tab.press("correct", typed)
    side = campaign.state.battles[battle.id].side(loser)
    assert (side.result, side.force.fielded) == ("win", 1234)
    assert "from the old result" in tab.text and campaign.state.hexes == before.hexes


def test_a_declared_battle_is_changed_and_one_played_elsewhere_is_recorded(screen, campaign):
    play_until(campaign, 1, "battles")
    tab, (ann, boris, _) = screen().open("organiser", "battles"), ids(campaign).values()
    old = campaign.state.battles_of_turn()[0]
    tab.press("change", battle=old.id)
    tab.press("save", {"points": "750", "stand_in-1": "Eve", "uncapped": "on"})
    new = campaign.state.battles[old.id]
    assert (new.agreed, new.capped, new.sides[1].stand_in, new.hex) == (750, False, "Eve", old.hex)
    assert [side.army for side in new.sides] == [side.army for side in old.sides]

    tab.press("start", tab="recorded")
    sides = {"player-0": ann, "player-1": boris, "points-0": "2200", "winner": boris}
    assert tab.attempt("save", sides)["field"] == "points-1"
    tab.press("save", sides | {"points-1": "2050"})
    recorded = [*campaign.state.battles.values()][-1]
    assert [(side.force.fielded, side.result) for side in recorded.sides] == [(2200, "loss"), (2050, "win")]


def test_a_result_goes_to_its_own_row_when_two_players_meet_twice(screen, campaign):
    play_until(campaign, 1, "challenges")
    campaign.organiser.go_to(turn=2, phase="mines")
    for teams in (["Ann", "Boris"], ["Ann", "Boris", "Clara"]):
        campaign.organiser.add_battle(teams, points=500)
    campaign.organiser.close_phase()
    screen().open("organiser").press("enter", {f"verdict-{campaign.state.battles_of_turn()[1].id}": "drawn"})
    assert [battle.status for battle in campaign.state.battles_of_turn()] == ["agreed", "fought"]


@pytest.mark.parametrize("who", ["Ann", ""])
def test_only_an_organiser_can_open_the_tab(screen, who):
    tab = screen(who)
    assert tab.forge(0, "open_tab", {"tab": "organiser"})["problem"] and 'id="closing"' not in tab.client.html


@pytest.mark.parametrize(
    "view",
    [
        BattlesSection,
        Calendar,
        Closing,
        Correcting,
        PaperGrid,
        Planner,
        Rolling,
        RowEditor,
        RulesSection,
        TableFile,
    ],
)
def test_every_press_is_refused_to_anyone_else(view):
    stranger = view.__new__(view)
    vars(stranger)["visit"] = SimpleNamespace(is_organiser=False)
    handlers = [name for name, method in vars(view).items() if hasattr(method, "rights")]
    assert handlers
    for name in handlers:
        with pytest.raises(CampaignError) as refusal:
            stranger.press(name, Typed({}))
        assert refusal.value.message.key == "kit.organiser_only"
