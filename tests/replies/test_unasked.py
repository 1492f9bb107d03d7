"""Nothing is chosen for a player but what he was asked, or was told would be."""

import re
from pathlib import Path
from random import Random

import pytest

from campaign_kit import Campaign, simulate
from campaign_kit.rules.core.orders import rules_for
from tests.campaign.club import cell, club, quiet_tables
from tests.campaign.realms import realms
from tests.helpers import store_of
from tests.replies.posting import file, filled, letter, letters, news, questions, reply, send_out, template_in
from tests.replies.test_choices import DWARFS, answer, kinds, play

# For each kind of choice that cannot wait: how a message or the news says so, and how the manual does.
ANNOUNCED = {
    "ransom": ("pay no ransom", "no ransom"),
    "retreat": ("retreat homewards", "homewards"),
    "refuge": ("retreat homewards", "homewards"),
    "assign_points": ("extra points to your first battle", "his first battle"),
    "pick_army": ("fight with a spare army", "the nearest army that has no task"),
    "keep_or_reroll": ("re-roll an injury only if it kills", "only if it kills"),
    "challenge": (
        "challenge or stand-off that the rules compel",
        "challenge or stand-off that the rules compel",
    ),
    "expedition": (
        "challenge or stand-off that the rules compel",
        "challenge or stand-off that the rules compel",
    ),
}


def _results(state, random):
    winners = {}

    def result(number, name):
        battle = next(each for each in state.battles.values() if each.number == number)
        winner = winners.setdefault(number, random.choice(battle.players))
        own = next(side for side in battle.sides if state.name(side.player) == name)
        if own.team == battle.side(winner).team:
            return "won"
        fallen = [f"fallen {state.heroes[hero].name} ({name})" for hero in own.heroes[:1]]
        return "; ".join((f"lost to {state.name(winner)}", *fallen))

    return result


def unannounced(campaign, exchanges, seed):
    """What is chosen for players who fill in every line that they are sent, and was not announced."""
    random, found = Random(seed), []
    for _ in range(exchanges):
        send_out(campaign)
        state, sent, told = campaign.state, letters(campaign), news(campaign)
        result, since = _results(state, random), len(store_of(campaign).entries)
        for text in sent.values():
            if form := template_in(text):
                lines = (filled(line, text, list(sent), random, result) for line in form[1])
                file(campaign, "\n".join((form[0], *lines)))
        campaign.organiser.play_replies()
        asked = {(each.player, each.kind) for each in state.post.questions}
        for line in (each.message for entry in store_of(campaign).entries[since:] for each in entry.lines):
            if player := line.values.get("chosen_for"):
                kind = line.values["what"].key.removeprefix("prompt.")
                is_told = kind in ANNOUNCED and ANNOUNCED[kind][0] in told + sent[state.name(player)]
                is_told &= kind != "expedition" or "StandOff" in line.values["answer"].key
                if not (is_told or (player, kind) in asked):
                    found.append((state.turn, state.name(player), kind, line.values["answer"].key))
    return found


@pytest.mark.parametrize(
    ("system", "players", "seed"),
    [("badlands", 2, 11), ("badlands", 4, 2), ("conquest", 4, 1), ("mighty_empires", 4, 2)],
)
def test_whatever_is_chosen_for_one_who_answers_everything_was_announced(tmp_path, system, players, seed):
    with simulate(tmp_path, players=players, turns=1, seed=seed, system=system) as campaign:
        assert unannounced(campaign, 6, seed) == []
        assert campaign.turn > 2


def test_the_manual_lists_what_is_announced():
    manual = " ".join((Path(__file__).parents[2] / "docs/by-post.md").read_text(encoding="utf-8").split())
    assert [kind for kind, (_, words) in ANNOUNCED.items() if words not in manual] == []


@pytest.fixture
def quiet(tmp_path):
    with club(tmp_path) as campaign:
        quiet_tables(campaign)
        yield campaign


def test_the_reroll_is_announced_to_those_who_have_it(quiet):
    quiet.organiser.set_player("Boris", race="Vampire Counts")
    send_out(quiet)
    assert "reroll: always" in letter(quiet, "Boris") and "reroll: always" in news(quiet)
    assert "reroll:" not in letter(quiet, "Ann")
    assert [each.name for each in rules_for(quiet.state).standing if not each.announced] == ["swap"]


@pytest.mark.parametrize("is_ordered", [True, False])
def test_an_army_that_an_event_brings_takes_orders_and_does_nothing_without(quiet, tmp_path, is_ordered):
    quiet.organiser.set_row("events", "11 to 66", name="Help", text="More.", effects="extra_army")
    send_out(quiet)
    assert "army IV (for turn 1):" in letter(quiet, "Ann")
    assert "army IV (for turn 1):" in (quiet.dispatch(tmp_path / "out") / "Ann.html").read_text("utf-8")
    assert len(quiet.state.armies_of(questions(quiet, "Ann")[0].player)) == 3
    answer(quiet, "Ann", "C3")
    lines = [f"army {each}: stay; nothing" for each in ("I", "II", "III")]
    reply(quiet, "Ann", *lines, *["army IV: stay; build fortress"] * is_ordered, play=False)
    play(quiet)
    assert cell(quiet, "hexes", "building", hex="C3") == ("fortress" if is_ordered else None)
    assert "Chosen for you" not in letter(quiet, "Ann")


def test_a_default_leaves_him_what_he_has_asked_for_later(tmp_path):
    with Campaign.create(tmp_path, DWARFS, seed=1) as campaign:
        send_out(campaign)
        play(campaign)
        asked = {each.choice.step.kind: each for each in questions(campaign, "Boris")}
        plot = asked["place_mine"].choice.options[0].hex
        reply(campaign, "Boris", f"question {asked['place_fortress'].number}: {plot}", play=False)
        play(campaign)
        assert cell(campaign, "hexes", "building", hex=plot) == "fortress"
        assert campaign.state.built(asked["place_mine"].player, "mine")


def test_an_army_that_has_not_mustered_is_offered_without_a_hex_and_does_not_retreat(tmp_path):
    with club(tmp_path, turn=3) as campaign:
        quiet_tables(campaign)
        send_out(campaign)
        campaign.organiser.play_replies()
        campaign.organiser.set_row("events", "11 to 66", name="Recalled", text="Go.", effects="remove_army")
        campaign.organiser.set_player("Ann", race="Wood Elves")
        campaign.organiser.set_row("races", "Wood Elves", effects="regroup")
        send_out(campaign)
        assert ("Ann", "now_remove_army") in kinds(campaign)
        assert re.search("Options: (.*)", letter(campaign, "Ann"))[1] == "Ann I | Ann II | Ann III"
        answer(campaign, "Ann", "II")
        reply(campaign, "Ann", "army II: stay; build fortress", play=False)
        play(campaign)
        assert "regrouped" in letter(campaign, "Ann") and "retreated" not in letter(campaign, "Ann")


@pytest.mark.parametrize(
    ("answer", "stands"), [("", "mine"), ("nothing", "mine"), ("fortress A2", "fortress")]
)
def test_a_building_boom_knocks_down_nothing_unasked_and_the_news_names_what_fell(tmp_path, answer, stands):
    with realms(
        tmp_path, {"Ann": "A1:capital A2:mine", "Boris": "C1:capital C2 C3"}, revenue=False
    ) as campaign:
        campaign.seat("Ann").pick_event("Building Boom")
        send_out(campaign)
        (asked,) = questions(campaign, "Ann")
        reply(campaign, "Ann", f"question {asked.number}: {answer}", play=False)
        campaign.organiser.play_replies()
        send_out(campaign)
        assert campaign.state.hexes["A2"].building == stands
        assert ("fortress at A2 (in place of the mine)" in news(campaign)) == (stands == "fortress")


def test_a_stand_ins_result_follows_the_drawn_members_not_played_yet(teams):
    file(teams, "Al, turn 1\nbattle 1: not played yet")
    file(teams, "Ann, turn 1\nbattle 1: won; played by Ann")
    play(teams)
    assert teams.battles[0].winners == ("Red",)


def test_the_spoils_that_only_a_leaver_was_asked_about_wait(teams):
    teams.organiser.remove_member("Al")
    file(teams, "Ann, turn 1\nbattle 1: won\nbattle 2: draw")
    play(teams)
    assert teams.turn == 1 and "Chosen for you" not in letter(teams, "Ann") and questions(teams, "Red")
