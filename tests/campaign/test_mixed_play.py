"""Play, every kind of edit, orders, undo and redo, mixed at random. Set MIXED_PLAY_SEEDS to run it longer."""

import os
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from campaign_kit import Campaign, CampaignError
from campaign_kit.analysis.simulation import bot_players, play_out
from campaign_kit.keeper import Actor, orders
from campaign_kit.keeper.new import create_store
from campaign_kit.rules.badlands.edits.paper import EnterPaper
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.agenda import open_steps, options, prompt
from campaign_kit.rules.core.edits.calendar import EndCampaign, GoTo
from campaign_kit.storage.store import check
from campaign_kit.storage.table_files import read_tables
from campaign_kit.words import LANGUAGES, say
from tests.campaign.club import club
from tests.campaign.random_edits import RandomEdits
from tests.helpers import bot_move, campaign_in, keeper_of, store_of
from tests.rules.drawn import games, store_on
from tests.rules.invariants import broken_invariants

SEEDS = range(*map(int, os.environ.get("MIXED_PLAY_SEEDS", "3").split("-")))
TURNS_OF_THE_WHEEL = 400
MOST_ACTIONS_TO_THE_END = 20_000


def meddle(campaign, random, done):
    edits, luck = RandomEdits(campaign.state, random), random.random()
    if luck < 0.04:
        campaign.undo(random.choice((1, 1, 2, 5)))
    elif luck < 0.06:
        campaign.redo()
    elif luck < 0.08:
        player = edits.player()
        with (actor := Actor(keeper_of(campaign), player)).batch() as batch:
            orders.give(batch, actor.commander, edits.orders(player))
    else:
        makers = edits.makers()
        kind = random.choice([*makers, EnterPaper, EnterPaper])
        if campaign.state.clock.over and random.random() < 0.3:
            kind = GoTo
        if kind is not EndCampaign or random.random() < 0.3:
            revision = campaign.revision
            campaign.do(makers[kind](), reason="at random")
            done[kind] += 1
            assert store_of(campaign).entries[revision + 1].lines, f"{kind.__name__} is silent"


def assert_sound(state, lines):
    assert list(broken_invariants(state)) == []
    said = [line.message for line in lines]
    for step in open_steps(state):
        said += [prompt(state, step), options(state, step)[0].label(state, step)]
    assert all(say(each, language) for each in said for language in LANGUAGES)


def on_hexes(folder, players, seed):
    return create_store(folder, players, seed=seed, house_rules={"seasons": 2}, durable=False)


def mix(folder, seed, create=on_hexes):
    random, done = Random(seed), Counter()
    players = bot_players(random.choice((2, 3, 5)), seed)
    with campaign_in(create(folder, players=players, seed=seed)) as campaign:
        store, meddling = store_of(campaign), random.choice((0.2, 0.5))
        for _ in range(TURNS_OF_THE_WHEEL):
            before, revision = campaign.state, campaign.revision
            if campaign.pending and random.random() > meddling:
                bot_move(campaign, random)
            else:
                try:
                    meddle(campaign, random, done)
                except CampaignError as error:
                    assert error.say("ru")
                    assert campaign.state is before
                    assert not error.message.key.startswith(
                        ("storage.unsavable", "seat.bad_action", "argument.")
                    )
            assert_sound(
                campaign.state, [line for entry in store.entries[revision + 1 :] for line in entry.lines]
            )
        assert all(campaign.frames[name] is not None for name in campaign.frames)
        return campaign.state, done


@pytest.mark.parametrize("seed", SEEDS)
def test_the_campaign_always_goes_on_and_reopens_the_same(tmp_path, seed, caplog):
    assert_goes_on(tmp_path, seed, caplog, *mix(tmp_path, seed))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("kind", "system", "rules"), games())
def test_and_so_on_a_drawn_map(tmp_path, kind, system, rules, seed, caplog):
    short = {"seasons": 2} if system == "badlands" else {"rounds": 8}
    create = partial(store_on, ground=kind, system=system, **rules, **short)
    assert_goes_on(tmp_path, seed, caplog, *mix(tmp_path, seed, create))


def assert_goes_on(tmp_path, seed, caplog, state, done):
    assert len(done) > 15
    assert not caplog.records
    assert check(tmp_path) == []
    assert read_tables(tmp_path, state.about.system) == (state.tables, [])
    with Campaign.open(tmp_path) as reopened:
        assert reopened.state == state
        assert all(
            list(getattr(reopened.state, name)) == list(getattr(state, name)) for name in ("hexes", "steps")
        )
    outcomes = play_out(state, seed)
    with suppress(StopIteration):
        for _ in range(MOST_ACTIONS_TO_THE_END):
            outcome = next(outcomes)
            state = outcome.state
            assert all(say(line.message, "ru") for line in outcome.lines)
    assert state.clock.over
    assert_sound(state, [])


def test_every_kind_of_edit_is_in_the_mix(tmp_path):
    def leaves(kind):
        return {leaf for each in kind.__subclasses__() for leaf in leaves(each)} or {kind}

    with club(tmp_path) as campaign:
        made = set(RandomEdits(campaign.state, Random(0)).makers())
    assert {kind for kind in leaves(Edit) if kind.__module__.startswith("campaign_kit.")} <= made
