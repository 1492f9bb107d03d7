from random import Random

import pytest

from campaign_kit import CampaignError
from campaign_kit.analysis.simulation import bot_players
from campaign_kit.keeper.new import create_store
from campaign_kit.rules.badlands.actions import (
    Build,
    Challenge,
    Claim,
    GiveItem,
    Move,
    NameHero,
    NameRegiment,
    Ransom,
    Seize,
    StandOff,
)
from campaign_kit.rules.core import actions
from campaign_kit.rules.core.bots import choose
from campaign_kit.rules.core.dice import RandomDice
from campaign_kit.rules.core.engine import play
from campaign_kit.words import say
from tests.helpers import bots_play, campaign_in


@pytest.fixture
def campaign(tmp_path):
    with campaign_in(create_store(tmp_path / "club", bot_players(6, 1), seed=1, durable=False)) as campaign:
        yield campaign


def play_until(campaign, kind, count=1):
    def found():
        return [each for each in campaign.pending if each._step.kind == kind]

    bots_play(campaign, lambda _: len(found()) >= count)
    return found()


def refusal(campaign, work):
    revision = campaign.revision
    with pytest.raises(CampaignError) as caught:
        work()
    assert campaign.revision == revision
    assert caught.value.say("ru") != str(caught.value)
    return str(caught.value)


def in_words(at, decision, action):
    """Makes the action with the method that a person would use."""
    state, player = decision._state, decision.player
    army, name = state.army_name, state.name
    battle = decision._step.battle and state.battles[decision._step.battle].number

    def hero(key):
        return key and f"{state.heroes[key].name} ({name(state.heroes[key].player)})"

    match action:
        case actions.RollDice():
            at.roll(player=player)
        case actions.ChooseHex(what) | actions.ChooseRow(what):
            at.choose(what, player=player)
        case actions.ChooseArmy(key):
            at.choose(army(key), player=player)
        case actions.ChoosePlayer(key):
            at.choose(name(key), player=player)
        case actions.ChooseBattle(key):
            at.choose(state.battles[key].number, player=player)
        case actions.ChooseHero() | actions.ChooseUnit():
            at.choose(say(action.label(state, decision._step)), player=player)
        case actions.Introduce(ally, enemy, heroes):
            at.introduce(player, ally=name(ally), enemy=name(enemy), heroes=dict(heroes))
        case Move(key, to, tunnel):
            at.move(army(key), to, tunnel=tunnel)
        case Challenge(other, place, key, for_ally):
            at.challenge(name(other), place, army=key and army(key), for_ally=for_ally)
        case actions.Agree(points, storm):
            at.agree(points, battle=battle, storm=storm)
        case actions.Report(winner, _, lost, duels):
            heroes = {"heroes_lost": map(hero, lost), "duels_lost": map(hero, duels)}
            at.report(name(winner) or None, draw=winner is None, battle=battle, **heroes)
        case Build(key, building):
            at.build(army(key), building)
        case StandOff(key, against):
            at.stand_off(army(key), army(against))
        case Claim(key) | Seize(key):
            getattr(at, type(action).__name__.lower())(army(key))
        case GiveItem(key, title):
            at.give_item(hero(key), title, player=player)
        case NameHero(title, story):
            at.name_hero(title, story, player=player)
        case NameRegiment(unit, title):
            at.name_regiment(title, unit and say(action.label(state, decision._step)), player=player)
        case Ransom(relics):
            at.ransom(relics)
        case _:
            plain = {"Stay": at.stay, "Pass": at.decline, "Reroll": at.reroll}
            plain.get(type(action).__name__, at.accept_suggestions)()


def test_a_whole_campaign_in_words_is_the_same_as_one_in_actions(campaign):
    random, kinds = Random(2), set()
    while campaign.pending:
        decision = campaign.pending[0]
        state, step = decision._state, decision._step
        action = choose(state, step, random)
        if step.kind == "expedition":  # bots mostly take the suggestions
            action = random.choice(decision.options)
        expected = play(state, action, RandomDice(Random(f"dice 1 {campaign.revision}")), step=step).state
        by_player = decision.player and step.kind != "report" and campaign.revision % 2
        in_words(campaign.seat(decision.player) if by_player else campaign, decision, action)
        assert campaign.state == expected, action
        kinds.add(type(action).__name__)
    assert kinds >= {
        "Move",
        "Stay",
        "Challenge",
        "Pass",
        "Build",
        "Claim",
        "Seize",
        "Ransom",
        "GiveItem",
        "Report",
    }
    assert refusal(campaign, campaign.roll) == "The campaign is over."


def test_a_roll_takes_dice_from_the_table_and_gives_itself_back(campaign):
    roll = campaign.roll([5])
    assert (roll.player, roll.dice, roll.total, roll.typed_in) == ("Ann", (5,), 5, True)
    assert campaign.rolls == [roll]
    assert [each.player for each in campaign.roll_all()][:5] == ["Boris", "Clara", "Dmitri", "Eve", "Felix"]
    campaign.undo()
    assert [each.undone for each in campaign.rolls][:3] == [False, True, True]


def test_an_army_moves_from_its_hex_in_any_case_of_letters(campaign):
    (decision,) = play_until(campaign, "move_armies")
    state = campaign.state
    alone = (o for o in decision.options if len(state.armies_at(state.armies[o.army].hex)) == 1)
    move = next(alone)
    start = state.armies[move.army].hex
    far = next(
        name for name in state.hexes if name not in (start, *state.within(start, 3)) and state.passable(name)
    )
    assert far in refusal(campaign, lambda: campaign.move(start, far))
    assert "no hex Z99" in refusal(campaign, lambda: campaign.move(start, "z99"))
    assert state.army_name(move.army) in refusal(campaign, lambda: campaign.move(far, start))
    other = next(each.name for each in state.players.values() if each.name != decision.player)
    assert decision.prompt in refusal(campaign, lambda: campaign.seat(other).move(start, move.to))
    assert decision.prompt in refusal(campaign, lambda: campaign.agree(2000))
    campaign.move(start.lower(), move.to.lower())
    assert campaign.state.armies[move.army].hex == move.to


def test_two_armies_on_a_hex_must_be_told_apart(campaign):
    while (decision := campaign.pending[0])._step.kind != "move_armies":
        campaign.do(decision.options[0])  # puts all of a player's armies on one hex
    move = decision.options[0]
    start = campaign.state.armies[move.army].hex
    assert "More than one army" in refusal(campaign, lambda: campaign.move(start, move.to))


def test_a_battle_is_never_guessed(campaign):
    play_until(campaign, "agree", 2)
    first, second = campaign.battles[:2]
    assert "battle=" in refusal(campaign, lambda: campaign.agree(1500))
    assert "No such battle" in refusal(campaign, lambda: campaign.agree(1500, battle=99))
    campaign.agree(1500, battle=second.players)
    assert [each.agreed for each in campaign.battles[:2]] == [None, 1500]
    assert first.fielded == dict.fromkeys(first.players)
    assert "draw=True" in refusal(campaign, campaign.report)
    assert "Nobody" in refusal(campaign, lambda: campaign.report(draw=True, heroes_lost="Nobody"))
    campaign.report(second.players[1], story="At the ford")
    fought = campaign.battles[1]
    assert (fought.winners, fought.story) == (second.players[1:], "At the ford")
    assert min(fought.fielded.values()) >= 1500


def test_a_seat_answers_its_own_decision_and_a_suggestion_gives_way(campaign):
    assert "player=" in refusal(campaign, lambda: campaign.introduce(ally="Ann"))
    campaign.seat("Boris").introduce(ally="Ann", heroes=["Grim"])  # Ann is the suggested enemy
    boris = campaign.frames["players"].filter(player="Boris").row(0, named=True)
    assert (boris["ally"], boris["enemy"]) == ("Ann", "Clara")
    assert campaign.frames["heroes"].filter(hero="Grim")["player"].to_list() == ["Boris"]


def test_an_illegal_hex_is_refused_with_the_rule(campaign):
    play_until(campaign, "place_capital")
    assert "not allowed" in refusal(campaign, lambda: campaign.choose("A1"))
