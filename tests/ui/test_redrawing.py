"""An open tab is always what a fresh one would be, and costs nothing for what has not changed."""

import json
import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from bokeh.document import Document

from campaign_kit import CampaignError
from campaign_kit.keeper.new import create_store
from campaign_kit.ui.dashboard import Dashboard
from campaign_kit.ui.embedded.parts import PARTS
from campaign_kit.ui.kit import View, Visit, drawings
from campaign_kit.ui.kit.routes import ROOT_VIEWS
from campaign_kit.ui.server.rights import Caller
from tests.campaign.test_mixed_play import meddle
from tests.helpers import bot_move, campaign_in
from tests.ui.screens import Screen, ids, play_until

ACTIONS = 12


@pytest.fixture
def campaign(tmp_path):
    players = {"Ann": "Skaven", "Boris": "Bretonnia", "Clara": "Dwarfs"}
    with campaign_in(create_store(tmp_path / "club", players, seed=1, durable=False)) as campaign:
        play_until(campaign, 1, "battles")
        yield campaign


class Page:
    """A tab with no socket, which is repainted when it is looked at."""

    def __init__(self, server, caller, root=Dashboard, memory=None):
        self.server, self.caller, self.root = server, caller, root
        self.views, self.memory, self.news = {}, dict(memory or {}), {}
        self.visit = Visit(server, caller, Document(), "en", {})
        root(self.visit).__panel__().send = self._hear
        self.send({"type": "hello", "memory": self.memory})

    def _hear(self, news):
        self.news = json.loads(json.dumps(news))
        self.views.update(self.news.get("views", {}))
        self.memory.update(self.news.get("memory", {}))

    def send(self, message):
        self.visit.tab._receive(json.dumps(message))

    def until(self, part):
        return self.news

    def look(self):
        self.visit.tab._changes.now()
        return self._unfolded("0")

    def _unfolded(self, number):
        html = re.sub(r'data-pane="\d+"', "data-pane", self.views[number])
        return re.sub(r'<div data-view="(\d+)"></div>', lambda found: self._unfolded(found[1]), html)

    def reloaded(self):
        return Page(self.server, self.caller, self.root, self.memory)


def caller_for(server, campaign, who):
    if who == "organiser":
        return server.host
    return Caller(True, server.links.for_player(ids(campaign)[who]).token if who != "watcher" else "no link")


def every_screen(page):
    """This page, and one more for each tab, section and tool that can be reached from it."""
    found, ways = [page], (("open_tab", "tab"), ("open_section", "tab"), ("pick_tool", "tool"))
    for handler, field in ways:
        for start in list(found):
            for value in sorted({values[field] for _, values, _ in Screen(start).controls(handler)}):
                Screen(other := start.reloaded()).press(handler, **{field: value})
                if other.memory not in [each.memory for each in found]:
                    found.append(other)
        found = list({each.look(): each for each in found}.values())
    return found


@pytest.mark.parametrize(("who", "seed"), [("organiser", 1), ("Ann", 2), ("watcher", 3)])
def test_after_any_action_an_open_tab_equals_a_fresh_one(server, campaign, monkeypatch, who, seed):
    caller, random = caller_for(server, campaign, who), Random(seed)
    pages = every_screen(Page(server, caller))
    pages += [Page(server, caller, root) for name, root in ROOT_VIEWS.items() if name != "sampler"]
    pages += [Page(server, caller, PARTS[name]) for name in ("map", "now")]
    assert len(pages) > (20 if who == "organiser" else 7)
    for _ in range(ACTIONS):
        revision = campaign.revision
        while campaign.revision == revision:
            with suppress(CampaignError):
                if campaign.pending and random.random() < 0.35:
                    bot_move(campaign, random)
                elif random.random() < 0.2:
                    campaign.undo()
                else:
                    meddle(campaign, random, Counter())
        pages = [each if each.visit.current else each.reloaded() for each in pages]
        shown = [each.look() for each in pages]
        with monkeypatch.context() as patch:
            patch.setattr(drawings, "find", lambda view, before: None)
            for page, html in zip(pages, shown, strict=True):
                assert "data-broken" not in html
                fresh = page.reloaded()
                assert html == fresh.look(), page.memory
                fresh.visit.tab.close()


@pytest.fixture
def drawn(monkeypatch):
    """How often each kind of view has been drawn."""
    counts, html = Counter(), View.html
    monkeypatch.setattr(
        View, "html", lambda view, show: counts.update([type(view).__name__]) or html(view, show)
    )
    return counts


def test_a_table_that_changes_a_battle_s_points_shows_in_an_open_tab(server, campaign):
    battle = next(each for each in campaign.battles if "Clara" in each.players)
    campaign.agree(2000, battle=battle.number)
    page = Page(server, server.host)
    before = re.search(r"(\d+) : (\d+) ·", page.look())
    races = campaign.folder / "tables" / "races.csv"
    races.write_bytes(
        races.read_bytes().replace(
            '"Гномы","","","'.encode(), '"Гномы","","","points_each_battle 300'.encode()
        )
    )
    server.keeper.tables.sync()
    after = re.search(r"(\d+) : (\d+) ·", page.look())
    assert sum(map(int, after.groups())) == sum(map(int, before.groups())) + 300


def test_a_view_is_drawn_again_only_for_what_it_read(server, campaign, drawn):
    page = Page(server, server.host)
    drawn.clear()
    page.look()
    assert not drawn
    campaign.agree(2000, battle=campaign.battles[0].number)
    page.look()
    assert drawn["TurnBattles"] == drawn["NowCard"] == 1
    assert not {"Dashboard", "MapKey", "HexDetails"} & set(drawn)
    drawn.clear()
    campaign.organiser.add_note("Standings read battles, but not the log")
    page.look()
    assert "Standings" not in drawn


def test_what_many_tabs_show_alike_is_drawn_once(server, campaign, drawn):
    callers = [caller_for(server, campaign, who) for who in ("organiser", "Ann", "Boris", "watcher")]
    pages = [Page(server, caller, memory={"Dashboard.tab": "charts"}) for caller in callers]
    drawn.clear()
    bot_move(campaign, Random(1))
    assert all("Who is growing" in page.look() for page in pages)
    assert drawn["ChartsView"] == 1


def test_a_tab_is_never_lent_another_s_key(server, campaign):
    callers = [caller_for(server, campaign, who) for who in ("organiser", "Ann", "Boris", "watcher")]
    for tab in ("map", "battles", "share"):
        pages = [Page(server, caller, memory={"Dashboard.tab": tab}) for caller in callers]
        for page in pages:
            assert not [each for each in callers if each != page.caller and each.key in page.look()]


def test_orders_given_from_code_show_in_the_player_s_open_tab(server, campaign):
    page = Page(server, caller_for(server, campaign, "Ann"), memory={"Dashboard.tab": "orders"})
    before = page.look()
    campaign.seat("Ann").orders.give({"Ann I": {"expedition": "nothing"}})
    assert before != page.look() == page.reloaded().look()


def test_no_screen_takes_the_write_lock(server, monkeypatch):
    monkeypatch.setattr(server.keeper.tables, "sync", lambda: False)  # the server's own look at the files
    with monkeypatch.context() as patch:
        patch.setattr(server.keeper, "lock", None)
        assert not [page for page in every_screen(Page(server, server.host)) if "data-broken" in page.look()]
