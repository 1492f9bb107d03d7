import pickle
import re

import pytest

from campaign_kit import CampaignError
from tests.ui.screens import play_until

GAMES_OWN = re.compile(r".{0,30}(?:relic|citadel|реликв|цитадел).{0,30}", re.IGNORECASE)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_screen_or_chronicle_has_a_name_that_the_club_replaced(screen, campaign, tmp_path, language):
    play_until(campaign, 2, "events")
    tab, seen = screen(), []
    tab.client.send({"type": "hello", "language": language})
    campaign.organiser.set_player("Ann", relics=3)
    campaign.organiser.set_name("relics", ["shard", "shards"])
    campaign.organiser.set_name("citadel", "Space Hulk")
    for _, page, _ in tab.controls("open_tab"):
        seen.append(tab.open(page["tab"]).text)
    for section in ("turn", "position", "people", "battles", "rules"):
        seen.append(tab.open("organiser", section).text)
    chronicle = campaign.export(tmp_path / "chronicle.html", language=language).read_text(encoding="utf-8")
    seen.append(re.sub(r"<(style|script).*?</\1>|<[^>]*>", " ", chronicle, flags=re.DOTALL))
    assert ("Организатор" in seen[0]) == (language == "ru") and "Space Hulk" in seen[-1]
    # The log's two lines about the renaming must name the originals.
    found = {each for text in seen for each in GAMES_OWN.findall(text)}
    assert [each for each in found if not re.search("the club says|в клубе говорят", each)] == []


def test_an_error_has_the_clubs_names(campaign):
    campaign.organiser.set_name("relics", ["shard", "shards"])
    with pytest.raises(CampaignError, match="Ann has only 0 shards") as raised:
        campaign.organiser.transfer_relics("Ann", "Boris")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert str(copy) == str(raised.value) and "0 shards" in copy.say("ru")
