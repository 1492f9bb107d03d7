import panel as pn
import param
import pytest

from campaign_kit import Campaign
from tests.campaign.club import club
from tests.helpers import eventually

NAMES = ["turn", "phase", "waiting_for", "standings"]


@pytest.fixture
def campaign(tmp_path):
    with club(tmp_path / "club", phase="events") as campaign:
        yield campaign


def heard(campaign):
    fired = []
    campaign.param.watch(lambda *events: fired.extend(each.name for each in events), NAMES)
    return fired


def test_each_fires_only_when_it_changes(campaign):
    fired = heard(campaign)
    campaign.organiser.add_note("Nothing changes")
    assert fired == []
    campaign.organiser.set_hex("H9", owner="Boris")
    assert fired == ["standings"]
    assert campaign.standings.select("player", "hexes", "place").row(0) == ("Boris", 8, 1)
    campaign.organiser.go_to(2, "events")
    assert fired.count("turn") == fired.count("standings") == 1 and "phase" not in fired
    campaign.undo(2)
    assert (campaign.turn, campaign.phase, campaign.standings["hexes"].to_list()) == (1, "events", [7, 7, 7])


def test_they_are_read_only_even_for_a_watcher(campaign):
    refused = []

    def meddle(_):
        with pytest.raises(TypeError):
            campaign.turn = 9
        refused.append(campaign.turn)

    campaign.param.watch(meddle, "turn")
    campaign.organiser.go_to(3)
    assert refused == [3]
    for name in (*NAMES, "revision"):
        with pytest.raises(TypeError):
            setattr(campaign, name, None if name == "standings" else type(getattr(campaign, name))())


def test_bind_depends_and_rx_follow(campaign):
    bound = pn.pane.Markdown(pn.bind(lambda names: ", ".join(names), campaign.param.waiting_for))
    leader = campaign.param.standings.rx().rx.pipe(lambda frame: frame["player"][0])
    seen = []
    param.depends(campaign.param.phase, watch=True)(lambda _: seen.append((campaign.turn, campaign.phase)))
    campaign.organiser.set_hex("H9", owner="Clara")
    campaign.organiser.go_to(2, "movement")
    assert seen == [(2, "movement")]
    assert leader.rx.value == "Clara"
    assert bound.object == ", ".join(campaign.pending[0].players) != ""


def test_a_reader_follows_play_unasked(campaign):
    with Campaign.open(campaign.folder, read_only=True) as reader:
        fired = heard(reader)
        campaign.organiser.go_to(4, "events")
        eventually(lambda: "turn" in fired)
        assert (reader.turn, reader.revision) == (4, campaign.revision)


def test_a_function_that_fails_leaves_no_other_pane_stale(campaign, caplog):
    broken = pn.pane.Str(pn.bind(lambda turn: 1 / (turn - 2), campaign.param.turn))
    campaign.param.watch(lambda change: {}[change.new], "turn")
    sound = pn.pane.Str(pn.bind(str, campaign.param.turn))
    campaign.organiser.go_to(2, "events")
    assert (broken.object, sound.object) == (-1, "2")
    assert "ZeroDivisionError" in caplog.text and "KeyError(2)" in caplog.text
