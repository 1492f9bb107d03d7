"""However a result came to stand, each player has had what one report of it would have given."""

import os
from itertools import accumulate
from random import Random

import pytest

from campaign_kit.rules.conquest.actions import Buy, Finish
from campaign_kit.rules.conquest.spending import beaten_in
from campaign_kit.rules.conquest.spoils import earned
from tests.campaign.club import club, play_until, quiet_tables
from tests.campaign.realms import holds, realms, sizes
from tests.helpers import keeper_of

# The borders are long and far apart, so that nobody runs out of free land.
LAND = {"Ann": "C3:capital C4 C5", "Boris": "K3:capital K4 K5"}
GRADES = {
    "mighty_empires": ("Minor victory", "Solid victory", "Massacre"),
    "conquest": ("Narrow win", "Clear win", "Crushing win"),
}
CLAIM = 0  # its row in the price list


def results(system):
    return [{"draw": True}, *({"winner": name, "grade": each} for name in LAND for each in GRADES[system])]


def take_land(campaign):
    """Everybody takes or claims all the hexes that he can."""
    while asked := [each for each in keeper_of(campaign).pending if each.step.kind in ("buy", "win_hex")]:
        options = asked[0].options
        if asked[0].step.kind == "buy":
            options = [*(each for each in options if isinstance(each, Buy) and each.row == CLAIM), Finish()]
        else:
            options = [each for each in options if not campaign.state.hexes[each.hex].owner]
        campaign.do(asked[0].address(options[0]))


def close_round(campaign):
    for each in keeper_of(campaign).pending:
        if (campaign.turn, each.step.kind) == (1, "open_round"):
            campaign.do(each.address(Finish()))


def give_back(campaign):
    if campaign.state.tasks:
        assert campaign.organiser.return_spoils(1) == []


def after(folder, system, chain, random=None, **rules):
    """With `random`, spending and returns are sometimes left until later."""
    rules = {"picks": False, "revenue": False, "pairing": "drawn", "victory_size": 0, **rules}
    with realms(folder, LAND, system, **rules) as campaign:
        is_open = rules["pairing"] == "open"
        campaign.meet("Ann", "Boris") if is_open else campaign.draw_pairs()
        campaign.report(**chain[0])
        for result in chain[1:]:
            for act in (give_back, take_land, give_back):
                if not random or random.random() < 0.7:
                    act(campaign)
            if is_open and random.random() < 0.3:
                close_round(campaign)
            campaign.organiser.correct_battle(1, **result)
        give_back(campaign), take_land(campaign), close_round(campaign), take_land(campaign)
        assert campaign.turn == 2 and campaign.organiser.to_settle() == []
        return sizes(campaign), holds(campaign, "empire_points")


@pytest.mark.parametrize("chain", [(3, 1, 2), (1, 4, 0)], ids=["massacre minor solid", "minor loss draw"])
def test_a_point_that_is_let_go_after_a_return_still_counts_for_its_round(tmp_path, chain):
    chain = [results("mighty_empires")[each] for each in chain]
    assert after(tmp_path / "a", "mighty_empires", chain) == after(
        tmp_path / "b", "mighty_empires", chain[-1:]
    )


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("system", GRADES)
def test_a_chain_of_corrections_gives_what_one_report_does(tmp_path, system, seed):
    random = Random(seed)
    rules = {"in_order": random.random() < 0.5, "points_kept": random.choice((0, 0, 1, 2))}
    rules["pairing"] = random.choice(("drawn", "drawn", "open"))
    chain = [random.choice(results(system))]
    for _ in range(random.randint(2, 6)):
        chain.append(random.choice([each for each in results(system) if each != chain[-1]]))
    direct = after(tmp_path / "direct", system, chain[-1:], **rules)
    assert after(tmp_path / "corrected", system, chain, random, **rules) == direct


@pytest.mark.parametrize("seed", range(4))
def test_a_chain_of_corrections_gives_what_one_report_does_in_badlands(tmp_path, seed):
    """Every face of a table gives the same, so that the dice do not matter."""

    def holdings(folder, first, *rest):
        with club(tmp_path / folder, 2, phase="challenges") as campaign:
            organiser = campaign.organiser
            quiet_tables(campaign)
            organiser.set_row("victor", "1 to 6", name="Plunder", effects="relics 2")
            organiser.add_battle(["Ann", "Boris"], points=2000, rewards="relics 3")
            organiser.go_to(phase="battles")
            campaign.report(**first)
            for result in rest:
                if random.random() < 0.5:
                    roll_on(campaign, random.choice((1, 1, 2)))
                organiser.correct_battle(1, roll=True, **result)
                if campaign.state.tasks and random.random() < 0.5:
                    organiser.return_spoils(1)
            roll_on(campaign, 2)
            if campaign.state.tasks:
                organiser.return_spoils(1)
            return [each.relics for each in campaign.state.players.values()]

    def roll_on(campaign, turn):
        def is_done():
            return campaign.turn >= turn and not any(each.battle for each in campaign.state.steps.values())

        play_until(campaign, is_done)

    random, verdicts = Random(seed), [{"winner": "Ann"}, {"winner": "Boris"}, {"draw": True}]
    chain = [verdicts[each % 3] for each in accumulate(random.choices((1, 2), k=5))]
    assert holdings("corrected", *chain) == holdings("direct", chain[-1])


@pytest.fixture
def over(tmp_path):
    """Ann has claimed two hexes for a massacre, and the round is over."""
    land = LAND | {"Boris": "D3:capital D4 D5"}
    with realms(tmp_path, land, picks=False, revenue=False, pairing="drawn", victory_size=0) as campaign:
        campaign.draw_pairs(), campaign.report("Ann", grade="Massacre"), take_land(campaign)
        yield campaign


def on_sale(campaign):
    decision = next(each for each in keeper_of(campaign).pending if each.step.kind == "buy")
    return {each.hex for each in decision.options if isinstance(each, Buy)}


def test_late_points_conquer_only_from_one_whom_the_standing_result_beats(over):
    over.organiser.correct_battle(1, winner="Boris", grade="Massacre"), give_back(over)
    assert "C4" in on_sale(over)
    over.organiser.set_row("margins", 0, effects="empire_points 3")
    over.organiser.correct_battle(1, draw=True)
    assert "C4" not in on_sale(over)


def test_points_of_two_rounds_that_are_let_go_together_count_each_for_its_own(over):
    over.draw_pairs(), over.report("Boris", grade="Massacre")
    over.organiser.correct_battle(1, draw=True)
    while over.turn == 2:
        over.finish(player=over.pending[0].player)
    assert over.organiser.correct_battle(2, draw=True) == []


# Several players, battles and rounds

CLOSE = {
    "Ann": "E4:capital E5 E3 D4",
    "Boris": "G4:capital F4 F3 G3",
    "Clara": "F7:capital F6 E6 E7",
    "Dmitri": "H6:capital G5 G6 H5",
}
ROUNDS = 3
SEEDS = range(int(os.environ.get("CORRECTION_SEEDS", "8")))


class Season:
    """Random play, in which any battle may be corrected at any moment, and an early victory always is."""

    def __init__(self, campaign, system, random):
        self.campaign, self.system, self.random = campaign, system, random

    def play(self):
        for _ in range(2000):
            state, pending = self.campaign.state, keeper_of(self.campaign).pending
            if state.tasks and (not pending or self.random.random() < 0.4):
                self.settle(self.random.choice(list(state.tasks.values())))
            elif state.clock.halt:
                self.overturn()
            elif not pending:
                return
            elif self.played and self.random.random() < 0.15:
                self.correct(self.random.choice(self.played))
            else:
                self.answer(self.random.choice(pending))
        raise AssertionError("it never ends")

    @property
    def played(self):
        return [each for each in self.campaign.state.battles.values() if each.played]

    def result(self, battle):
        winner = self.campaign.state.name(self.random.choice(battle.players))
        won = {"winner": winner, "grade": self.random.choice(GRADES[self.system])}
        return {"draw": True} if self.random.random() < 0.2 else won

    def correct(self, battle):
        self.campaign.organiser.correct_battle(
            battle.number, date=str(self.random.random()), **self.result(battle)
        )

    def settle(self, task):
        number = self.campaign.state.battles[task.battle].number
        if self.campaign.organiser.return_spoils(number) and task.id in self.campaign.state.tasks:
            self.campaign.organiser.mark_settled(number)

    def overturn(self):
        """Until a return ends it. The target rises now and then, so that a rightful victory gives way too."""
        if self.random.random() < 0.3:
            self.campaign.organiser.set_house_rules(victory_size=self.campaign.state.rules.victory_size + 1)
        if pending := keeper_of(self.campaign).pending:
            self.answer(pending[0])
        else:
            self.correct(self.random.choice(self.played))

    def answer(self, decision):
        options = list(decision.options)
        if decision.step.kind == "report":
            battle = self.campaign.state.battles[decision.step.battle]
            self.campaign.report(battle=battle.number, **self.result(battle))
            return
        if decision.step.kind == "buy":
            options = [each for each in options if isinstance(each, Buy) and each.row <= 2] or [Finish()]
        elif decision.step.kind != "win_hex":
            options = options[:1]
        self.campaign.do(decision.address(self.random.choice(options)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", GRADES)
def test_after_any_corrections_every_game_is_played_and_paid_as_it_stands(tmp_path, system, seed):
    random = Random(seed)
    rules = {"in_order": random.random() < 0.5, "victory_size": random.choice((0, 7, 8, 9))}
    rules |= {"sudden_victory": random.random() < 0.7, "rounds": ROUNDS, "knock_out": "never"}
    with realms(tmp_path, CLOSE, system, picks=False, revenue=False, pairing="drawn", **rules) as campaign:
        Season(campaign, system, random).play()
        state = campaign.state
    assert [each.played for each in state.battles.values()] == [True] * 2 * ROUNDS
    for player in state.players:
        his = [each for each in state.spoils.values() if each.player == player]
        if system == "conquest":
            for battle in (each for each in state.battles.values() if player in each.players):
                due = (player in battle.winners) * (1 + (battle.margin >= 26) + (battle.margin >= 51))
                assert sum(len(each.hexes) for each in his if each.battle == battle.id) == due
            continue
        for turn in range(1, ROUNDS + 1):
            spent = sum(dict(each.shares).get(turn, 0) for each in his)
            unspent = -sum(each.effect.amount for each in his if each.turn == turn and not each.shares)
            assert spent + unspent == earned(state, player, turn)
        for purchase in his:
            allowed = {None, player, *beaten_in(state, player, dict(purchase.shares))}
            assert {each.owner for each in purchase.hexes} <= allowed
