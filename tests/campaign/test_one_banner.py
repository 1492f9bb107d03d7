"""A real club's case: one hex and one army each, and nothing else of the book."""

import re

from campaign_kit import Campaign
from campaign_kit.words import say
from tests.helpers import bots_play, store_of

PLAYERS = {"Ann": "Dwarfs", "Boris": "Kislev", "Clara": "Wood Elves", "Dmitri": "Tomb Kings"}
OFF = dict.fromkeys(("citadel", "events", "seasons", "mines", "heroes", "home_guard"), False)
RULES = {**OFF, "armies": 1, "starting_hexes": 1, "move": 1, "length": 3}


def test_one_army_moves_out_and_takes_the_next_hex(tmp_path):
    with Campaign.create(tmp_path / "club", PLAYERS, seed=1, house_rules=RULES) as campaign:
        state = bots_play(campaign, lambda each: each.phase == "movement").state
        assert campaign.standings["hexes"].to_list() == [1] * 4
        assert [army.hex for army in state.armies.values()] == [state.capital(key) for key in state.players]
        assert state.phases == [
            "movement",
            "challenges",
            "battles",
            "aftermath",
            "expeditions",
            "end_of_turn",
        ]

        taken = {}
        while campaign.phase == "movement":
            name, state = campaign.pending[0].player, campaign.state
            (army,) = (each for each in state.armies.values() if state.name(each.player) == name)
            near = (each for each in state.within(army.hex, 1) if state.hexes[each].owner is None)
            taken[name] = next(each for each in near if each not in taken.values())
            campaign.move(f"{name} I", taken[name])
        while campaign.phase == "challenges":
            campaign.decline()
        while campaign.turn == 1:
            campaign.claim(f"{campaign.pending[0].player} I")
        state = campaign.state
        assert campaign.standings["hexes"].to_list() == [2] * 4
        assert {state.name(state.hexes[name].owner): name for name in taken.values()} == taken

        organiser = campaign.organiser
        for name, mark in (("Ann", "Fortified"), ("Boris", "Razed")):
            organiser.set_mark(mark)
            organiser.mark_hex(taken[name], mark)
        assert [campaign.state.hexes[taken[name]].marks for name in ("Ann", "Boris")] == [
            ("Fortified",),
            ("Razed",),
        ]

        bots_play(campaign, lambda each: not each.pending)
        assert campaign.turn == 3 and not campaign.state.heroes
        post = campaign.export(tmp_path / "post.txt").read_text(encoding="utf-8")
        log = " ".join(say(line.message) for entry in store_of(campaign).entries for line in entry.lines)
        assert not re.findall(r"(?i)\b(?:citadel|events?|seasons?|spring|mines?|hero|heroes)\b", post + log)


def test_a_switch_is_saved_and_undone(tmp_path):
    with Campaign.create(tmp_path / "club", PLAYERS, seed=1) as campaign:
        before = bots_play(campaign, lambda each: each.phase == "events").state
        campaign.organiser.set_house_rules(**RULES)
        after = campaign.state
        assert after.clock.phase == "movement" and not after.clock.citadel
    with Campaign.open(tmp_path / "club") as campaign:
        assert campaign.state == after
        campaign.undo()
        assert campaign.state == before
