import io
import json

import pytest
from PIL import Image

from campaign_kit import Campaign, CampaignError, simulate
from campaign_kit.rules.core.layouts import layout_of
from campaign_kit.storage.pictures import picture_bytes
from campaign_kit.storage.setup_files import MEGABYTES, read_setup, write_setup

OTHERS = {"Xenia": "Kislev", "Yuri": "Dwarfs"}
RULES = {
    "badlands": {"seasons": False, "length": 7, "mines": False, "scores": True, "tie_breaks": "wins hexes"},
    "conquest": {"rounds": 9},
    "mighty_empires": {"gold_cap": 100},
}


def club(folder, game):
    campaign = simulate(folder, 3, seed=987654321, turns=1, system=game, house_rules=RULES[game])
    organiser = campaign.organiser
    organiser.add_counter("слава")
    organiser.set_building("monument", worth=3)
    organiser.set_mark("razed")
    organiser.add_table("Scenarios", ["=Ambush", 'Last "stand", at dusk'], die="2D6")
    organiser.set_row("margins", 1, effects="counter 2 слава")
    organiser.set_sizes({1: 500, 3: 1000})
    organiser.set_site("B2", "Iron Rock", worth=5)
    if campaign.state.has("citadel"):
        organiser.set_name("citadel", "the Ark")
    Image.new("RGB", (40, 30), "red").save(picture := io.BytesIO(), "PNG")
    organiser.set_picture(picture.getvalue())
    return campaign


@pytest.mark.parametrize("game", RULES)
def test_another_club_gets_all_but_the_people(tmp_path, game):
    def set_up(campaign):
        state = campaign.state
        picture = picture_bytes(campaign.folder, state.about.picture.file)
        return state.about.system, state.rules, state.own, state.tables, layout_of(state), picture

    file = tmp_path / "ours.setup.json"
    with club(tmp_path / "ours", game) as ours:
        ours.organiser.save_setup(file)
        Campaign.create(tmp_path / "theirs", OTHERS, like=file).close()
        with Campaign.open(tmp_path / "theirs") as theirs:
            assert set_up(theirs) == set_up(ours)
            assert [each.name for each in theirs.state.players.values()] == list(OTHERS)
        private = ("987654321", *(f'"{each.name}"' for each in ours.state.players.values()))
        assert not [each for each in private if each in file.read_text(encoding="utf-8")]
    with pytest.raises(CampaignError, match=f"“{game}”, not of “chess”"):
        Campaign.create(tmp_path / "third", OTHERS, like=file, system="chess")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    with club(tmp_path_factory.mktemp("club"), "conquest") as campaign:
        return write_setup(campaign.state, campaign.folder)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2, "novelty": 1}, "newer campaign-kit"),
        ({"format": "campaign-kit map"}, "not a set-up"),
        ({"game": "chess"}, "chess"),
        ({"players": []}, "damaged.*players"),
        ({"house_rules": {"rounds": 0}}, "“rounds”.*1 to 1000"),
        ({"house_rules": {"self": 1}}, "self"),
        ({"own": {"counters": ["a", "A"]}}, "“A”"),
        ({"own": {"tables": [{"name": "../up (D6)", "when": "turn"}]}}, r"\.\./up"),
        ({"own": {"tables": [{"name": "Weather", "when": "turn"}]}}, "Weather.*its die"),
        ({"tables": {}}, "Scenarios.*lacks its rows"),
        ({"own": {}, "tables": {"events": ""}}, "events"),
        ({"own": {}, "tables": {"margins": "margin,name\nsome,Win"}}, "margins.csv.*some"),
        ({"own": {}, "tables": {"margins": "margin,name\nn/a,Win\n0,Draw"}}, "n/a.*for a loss.$"),
        ({"own": {}, "tables": {"margins": "margin,name,effects\n1,Win,victor_roll"}}, "another game's"),
        ({"map": {"format": "campaign-kit map", "version": 1, "hexes": [{"hex": "?"}]}}, "Hex number 1"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_makes_no_folder(tmp_path, sound, change, cause):
    with pytest.raises(CampaignError, match=cause) as refused:
        Campaign.create(tmp_path / "club", OTHERS, like=json.dumps(json.loads(sound) | change).encode())
    assert refused.value.say("ru") != refused.value.say("en")
    assert not (tmp_path / "club").exists()


def test_a_file_may_have_been_through_notepad_but_not_be_cut_huge_or_missing(sound, tmp_path):
    assert read_setup(sound.decode().replace("\n", "\r\n").encode("utf-16")) == read_setup(sound)
    for source, cause in (
        (sound[:500], "damaged"),
        (bytes(MEGABYTES * 2**20 + 1), "at most 50 MB"),
        (tmp_path / "gone.setup.json", "gone.setup.json"),
    ):
        with pytest.raises(CampaignError, match=cause):
            Campaign.create(tmp_path / "club", OTHERS, like=source)
