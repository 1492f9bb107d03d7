"""`view(name)` as a Panel component, without a browser."""

import asyncio
import json
from unittest import mock

import panel as pn
import pytest
from bokeh.document import Document
from bokeh.models import ImportedStyleSheet

from campaign_kit import Campaign, simulate
from campaign_kit.ui.embedded.parts import PARTS
from campaign_kit.ui.notebook.serving import running_server
from campaign_kit.words import say
from tests.helpers import bots_play, keeper_of, refusal
from tests.ui.screens import Screen, play_until


class Shown:
    """A view on a page."""

    def __init__(self, view):
        self.view, self.views = view, {}
        self.model = view.get_root(Document())
        self.visit, self.surface = view._shown[self.model.ref["id"]]
        self.surface.send = self._hear
        self.send({"type": "hello"})

    def _hear(self, news):
        self.news = json.loads(json.dumps(news))
        self.views.update(self.news.get("views", {}))

    def send(self, message):
        self.visit.tab._receive(json.dumps(message))

    def until(self, part):
        return self.news


@pytest.mark.parametrize("name", PARTS)
def test_each_view_is_drawn_with_no_port_key_or_other_host(campaign, name):
    play_until(campaign, 1, "battles")
    campaign.language = "ru"
    for maker in (campaign, campaign.seat("Ann")):
        shown = Shown(maker.view(name))
        html = "".join(shown.views.values())
        assert "data-broken" not in html
        assert "key=" not in html.replace("data-key=", "")
        assert shown.news["language"] == "ru"
        assert not list(shown.model.select({"type": ImportedStyleSheet}))
    assert running_server(keeper_of(campaign)) is None


def test_a_view_has_its_maker_s_rights(campaign):
    waited, other = (Screen(Shown(campaign.seat(name).view("now"))) for name in ("Ann", "Boris"))
    view, values, _ = waited.controls("roll")[0]
    assert other.forge(view, "roll", values)["problem"]
    assert campaign.revision == 0
    waited.press("roll")
    assert campaign.rolls[-1].player == "Ann"
    assert other.client.surface._answer("/campaign.zip") == {"problem": say("kit.organiser_only")}
    assert other.client.surface._answer("/?view=codes") == {"problem": say("server.not_found")}
    assert Shown(campaign.view("now")).surface._answer("/campaign.zip")["data"].startswith("UEs")


def test_a_battle_is_agreed_in_the_battles_view_alone(campaign):
    play_until(campaign, 1, "battles")
    screen = Screen(Shown(campaign.view("battles")))
    screen.press("decide")
    screen.press("answer", {"points": "1500"}, form="agree")
    assert "1500" in screen.text
    assert "agreed" in [battle.status for battle in campaign.state.battles.values()]


def test_the_screens_about_phones_start_the_one_server(campaign):
    screen = Screen(Shown(campaign.dashboard()))
    screen.open("organiser", "people").open("organiser", "club")
    assert running_server(keeper_of(campaign)).organiser_url == campaign.serve().url


def test_a_view_that_is_taken_off_its_page_stops_watching(campaign):
    def watchers():
        return len(keeper_of(campaign).param.watchers["revision"]["value"])

    before, page = watchers(), pn.Row(campaign.view("map"), campaign.view("log"))
    page.get_root(Document())
    page.get_root(Document())
    assert watchers() == before + 4
    page.clear()
    assert watchers() == before


def test_its_size_can_be_changed_like_any_component_s(campaign):
    shown = Shown(campaign.view("map", height=300))
    shown.view.param.update(width=400, visible=False)
    model = shown.model
    assert (model.height, model.width, model.sizing_mode, model.visible) == (300, 400, None, False)


def test_a_read_only_campaign_s_view_follows_the_writer(campaign, monkeypatch):
    monkeypatch.setattr("campaign_kit.campaign.following._SECONDS", 0.01)

    async def watch():
        screen = Screen(Shown(Campaign.open(campaign.folder, read_only=True).view("log")))
        campaign.organiser.add_note("A new ally")
        while "A new ally" not in screen.text:
            await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(watch(), 20))


def test_a_wrong_name_or_height_is_refused(campaign):
    assert refusal(campaign.view, "mapp") == refusal(campaign.view, ["map"]) == "notebook.no_such_view"
    assert refusal(campaign.view, "map", height=5)


def the_map(shown):
    return shown.visit.tab._root.map


def tap(shown, name):
    the_map(shown)._handle_msg({"kind": "tap", "hex": name})


@pytest.mark.parametrize("system", ["badlands", "conquest", "mighty_empires"])
def test_the_map_s_hex_and_turn_go_both_ways_on_every_page_that_shows_it(tmp_path, system):
    with simulate(tmp_path / "war", players=3, turns=2, system=system) as campaign:
        view, heard = campaign.view("map"), []
        view.param.watch(lambda change: heard.append(change.new), "selected")
        view.turn = "1"  # as a text widget gives it
        one, other = Shown(view), Shown(view)
        assert the_map(one)._state == keeper_of(campaign).store.turn_ends()[1]
        tap(one, "C3")
        assert "data-broken" not in "".join(one.views.values())
        view.selected = "d4"
        other.visit.tab._changes.now()
        assert the_map(other).selected == "D4"
        Screen(other).press("close_details")
        assert heard == ["C3", "D4", None]
        Screen(one).press("step", to="later")
        assert view.turn == 2
        assert refusal(setattr, view, "turn", 3) == "notebook.no_such_turn"
        assert refusal(setattr, view, "selected", "Z99")
        while 2 in campaign.state.standings:
            campaign.undo()
        one.visit.tab._changes.now()
        assert (view.turn, view.selected) == (None, None)


def test_a_tap_that_plays_selects_its_hex_too_but_none_plays_in_the_past(campaign):
    bots_play(campaign, lambda _: campaign.turn == 2 and campaign.pending[0]._step.kind == "move_armies")
    view, revision = campaign.view("map"), campaign.revision
    shown = Shown(view)
    name = next(each for each in the_map(shown).glow if not campaign.state.armies_at(each))
    view.turn = 1
    tap(shown, name)
    assert (view.selected, campaign.revision) == (name, revision)
    view.param.update(turn=None, selected=None)
    tap(shown, name)
    assert (view.selected, campaign.revision) == (name, revision + 1)
    assert "hex-details" not in "".join(shown.views.values())


def test_on_a_read_only_campaign_a_tap_on_a_glowing_hex_selects_it(tmp_path):
    Campaign.create(tmp_path / "kept", ["Ann", "Boris"], system="mighty_empires", seed=1).close()
    with Campaign.open(tmp_path / "kept", read_only=True) as campaign:
        shown = Shown(view := campaign.view("map"))
        tap(shown, name := campaign.pending[0].options[0].hex)
        assert view.selected == name and "hex-details" in "".join(shown.views.values())


def test_the_selected_hex_can_follow_a_widget(campaign):
    view, picker = campaign.view("map"), pn.widgets.Select(options=["C3", "D4", "E5"])
    shown = Shown(view)
    view.selected = picker
    for picker.value in ("D4", "E5"):
        shown.visit.tab._changes.now()
        assert the_map(shown).selected == picker.value


@pytest.mark.parametrize("first", ["", "Egypt"])
def test_the_selected_place_follows_a_widget_of_names_from_before_it_is_shown(tmp_path, first):
    names = ["Egypt", "Libya", "Crete", "Syria", "Nubia", "Sinai"]
    with Campaign.create(tmp_path / "sea", ["Ann", "Boris"], system="conquest", map=names) as campaign:
        view, picker = campaign.view("map"), pn.widgets.Select(options=[first, "Crete", "Sinai"])
        view.selected = picker
        shown = Shown(view)
        for picker.value, code in (("Crete", "R3"), ("Sinai", "R6")):
            shown.visit.tab._changes.now()
            assert view.selected == the_map(shown).selected == code


def test_a_users_function_that_fails_on_a_tap_is_named_as_his(campaign):
    view = campaign.view("map")
    view.param.watch(lambda change: 1 / 0, "selected")
    shown, other = Shown(view), pn.panel(pn.bind(str, view.param.selected))
    other.get_root(Document())
    with mock.patch.object(shown.visit.tab, "complain", wraps=shown.visit.tab.complain) as complain:
        tap(shown, "C3")
    assert view.selected == other._pane.object == "C3"
    assert complain.call_args.args[0].values == {"cause": "ZeroDivisionError: division by zero"}


def test_panel_shows_a_campaign_as_its_live_card(campaign):
    shown = Shown(pn.panel(campaign).clone())
    campaign.organiser.go_to(4, "events")
    shown.send({"type": "hello"})
    assert "Turn 4" in "".join(shown.views.values())


def test_a_clone_has_the_same_rights_and_params_of_its_own(campaign):
    board = campaign.seat("Ann").view("map")
    board.selected = "C3"
    twin = board.clone(height=300)
    assert (twin.selected, twin.height, board.height) == ("C3", 300, 560)
    assert not Shown(twin).visit.is_organiser
    twin.selected = ""
    assert (twin.selected, board.selected) == (None, "C3")
