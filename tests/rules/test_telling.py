"""The log says what was chosen and what came of it, and a sum says why."""

from random import Random

import pytest

from campaign_kit.rules.badlands.names import hero_name
from campaign_kit.rules.core.actions import RollDice
from campaign_kit.rules.core.agenda import KINDS, options, roll_of
from campaign_kit.rules.core.dice import RandomDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.edits.battles import AddBattle, ChangeBattle
from campaign_kit.rules.core.edits.corrections import CorrectBattle
from campaign_kit.rules.core.edits.rosters import change_words
from campaign_kit.rules.core.edits.sides import Entrant
from campaign_kit.rules.core.engine import answer
from campaign_kit.rules.core.forces import forces
from campaign_kit.rules.core.records import Hero
from campaign_kit.words import say
from tests.rules.scenario import SUMMER, War, refused
from tests.rules.wars import ASKED, examples, founded


@pytest.mark.parametrize("kind", ASKED)
def test_no_answer_to_any_decision_is_silent(kind):
    """Only the answer's own lines count. Bare dice are enough where the number is the whole result."""
    state, step = examples()[0][kind]
    roll = roll_of(state, step)
    for seed, action in enumerate([RollDice()] * 20 if KINDS[kind].roll else options(state, step)):
        draft = Draft(state, RandomDice(Random(seed)))
        answer(draft, step, action)
        assert [line for line in draft.lines if not (line.throw and roll.bands)], action


@pytest.mark.parametrize(
    ("die", "told"),
    [
        (1, "Army Boris I wins the stand-off at D2, and army Ann I is routed."),
        (4, "Army Ann I wins the stand-off at D2, and army Boris I must retreat."),
    ],
)
def test_a_stand_off_names_its_winner(die, told):
    war = War().place({"Ann I": "D2", "Boris I": "D2", "Ann II": None, "Ann III": None})
    assert told in war.begin("expeditions").roll(die, of="stand_off").log


def test_a_re_roll_says_what_was_thrown_away():
    war = War(races={"Ann": "Vampire Counts"}).clash().report(None, lost=["Ann I"]).roll(2, of="injury")
    war.do(options(war.state, war.step("keep_or_reroll"))[-1], step=war.step("keep_or_reroll"))
    assert f"Ann re-rolls “{say(war.state.tables['injuries'].rolled(2).name)}” (2)." in war.log


def test_an_army_that_regroups_before_moving_does_what_its_card_says():
    war = War(turn=SUMMER).place({"Ann II": None, "Ann III": None}).rewrite("events", "remove_army").event(11)
    war.skip_to("refuge")
    assert "may still move and fight" in say("rule.refuge")
    war.do(options(war.state, war.step())[0]).skip_to("move_roll").roll(6, by="Ann")
    assert war.asked == ("move_armies", "Ann")
    assert ("expedition", "Ann") not in war.begin("expeditions").open


def test_a_correction_says_each_thing_that_it_changes():
    war = War().clash().report("Ann", lost=["Ann I"])
    battle, fallen, other = war.battle().id, war.hero("Ann I"), war.hero("Boris I")
    war.lines.clear()
    war.do(CorrectBattle(battle, points=1500, heroes_lost=(other.id,), date="1 May", story="Mud."))
    assert set(war.log) >= {
        "The agreed size was 1500, not 2000.",
        f"{fallen.name} was not lost in it.",
        f"{other.name} was lost in it.",
        "Its date: — → 1 May.",
        "Its story: “—” → “Mud.”.",
    }
    with refused("nothing_to_change"):
        war.do(CorrectBattle(battle, story="Mud."))


def test_a_changed_battle_says_what_it_no_longer_is():
    war = War().begin("battles")
    war.do(AddBattle((Entrant(war.id("Ann")), Entrant(war.id("Boris"))), "D2", 1000, capped=False))
    war.do(ChangeBattle(war.battle().id, points=None, hex=None, capped=True))
    assert "What it was before: the sides Ann, Boris at D2, 1000 points, no cap on bonuses." in war.log


def test_a_partner_below_the_agreed_size_is_told_why():
    war = War(4).begin("battles")
    ann, boris, clara, dmitri = map(war.id, ("Ann", "Boris", "Clara", "Dmitri"))
    sides = (Entrant(ann, 0, bonus=1000), Entrant(boris, 0), Entrant(clara, 1), Entrant(dmitri, 1))
    partner = forces(war.do(AddBattle(sides, points=1000)).state, war.battle())[1]
    assert partner.fielded == 833
    assert "the team's cut from 3000 to 2500" in say(partner.adjustments[0].label)


def test_a_change_shows_however_long_the_text():
    kit = ", ".join(f"Piece of wargear {number}" for number in range(9))
    told = say(change_words("equipment", f"{kit}, Shield", f"{kit}, Great Weapon"))
    assert told.endswith(": − Shield, + Great Weapon")
    old, new = say(change_words("notes", f"{kit} on foot", f"{kit} mounted")).split(" → ")
    assert (old[-7:], new[-7:]) == ("on foot", "mounted")
    assert len(new) < 80


def test_a_suggested_name_is_nobodys_yet():
    draft = Draft(founded(1, players=7), RandomDice(Random(1)))
    assert len({hero.name.split()[0] for hero in draft.heroes.values()}) == 21
    player = next(iter(draft.players))
    for _ in range(300):  # more than the lists hold
        draft.put(Hero(draft.new_id(), player, hero_name(draft, player), "hero"))
    assert len({hero.name for hero in draft.heroes.values()}) == 321
