import re

from campaign_kit.ui import log
from campaign_kit.ui.log import search
from campaign_kit.words import say


def omens(tab):
    return [int(number) for number in re.findall(r"Omen (\d+)", tab.text)]


def write_omens(campaign, count):
    for number in range(count):
        campaign.organiser.add_note(f"Omen {number}")


def test_an_open_search_reads_only_what_is_new(screen, campaign, monkeypatch):
    write_omens(campaign, 12)
    first, second = screen("").open("log"), screen("Ann").open("log")
    first.press("search", {"words": "OMEN 1"})
    assert omens(first) == [11, 10, 1]
    worded = []
    monkeypatch.setattr(search, "say", lambda what, language: worded.append(what) or say(what, language))
    second.press("search", {"words": "omen 10"})
    campaign.organiser.add_note("Omen 100")
    for tab in (first, second):
        while 100 not in omens(tab):
            tab.client.until("views")
    assert (omens(first), omens(second), len(worded)) == ([100, 11, 10, 1], [100, 10], 1)
    campaign.undo()
    while say("history.undone") not in second.text:
        second.client.until("views")


def test_a_long_search_is_finished_in_the_background(screen, campaign, monkeypatch):
    write_omens(campaign, 12)
    monkeypatch.setattr(search, "_WHILE_OTHERS_WAIT_SECONDS", -1)
    tab = screen("").open("log")
    tab.press("search", {"words": "omen 1"})
    assert say("history.nothing_found") not in tab.text
    while say("history.searching") in tab.text:
        tab.client.until("views")
    assert omens(tab) == [11, 10, 1]


def test_the_page_grows_and_then_turns_over(screen, campaign, monkeypatch):
    monkeypatch.setattr(log, "_PAGE", 2)
    monkeypatch.setattr(log, "_LONGEST", 6)
    write_omens(campaign, 9)
    tab = screen("").open("log")
    tab.press("search", {"words": "omen"})
    pages = []
    for press in ("show_more", "show_more", "show_more", "show_newest"):
        tab.press(press)
        pages.append(omens(tab))
    assert pages == [[8, 7, 6, 5, 4, 3], [2, 1], [2, 1, 0], [8, 7]]
