import tempfile
from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from campaign_kit import Campaign
from campaign_kit.storage.store import Store
from tests.helpers import campaign_in
from tests.rules.wars import founded, with_rosters

SPELLS = st.tuples(st.integers(1, 80), st.integers(0, 6))  # actions to play, and how many to take back


def view(campaign):
    return campaign.state, campaign.revision, [(d, d.prompt, d.options) for d in campaign.pending]


@settings(max_examples=6, derandomize=True, database=None, deadline=None)
@given(seed=st.integers(0, 999), spells=st.lists(SPELLS, min_size=3, max_size=5))
def test_reopening_gives_the_same_state_and_decisions_and_undo_restores_the_state_before(seed, spells):
    random = Random(seed)
    with tempfile.TemporaryDirectory() as scratch:
        folder, past = Path(scratch) / "war", [with_rosters(founded(seed, players=3))]
        with campaign_in(Store.create(folder, past[0], durable=False)) as campaign:
            left = view(campaign)
        for actions, undos in spells:
            with campaign_in(Store.open(folder)) as campaign:
                assert view(campaign) == left
                for _ in range(min(undos, len(past) - 1)):
                    campaign.undo()
                    past.pop()
                    assert campaign.state == past[-1]
                while campaign.pending and (actions := actions - 1) >= 0:
                    campaign.do(random.choice(random.choice(campaign.pending).options))
                    past.append(campaign.state)
                left = view(campaign)
        with Campaign.open(folder) as campaign:
            assert view(campaign) == left
            campaign.undo(len(past) - 1)
            assert campaign.state == past[0]
