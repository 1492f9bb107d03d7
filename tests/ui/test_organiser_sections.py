import base64
import html
import io
import re
from random import Random

import pytest
from PIL import Image

from campaign_kit.rules.core.hexes import position
from campaign_kit.rules.core.records import Picture
from campaign_kit.rules.core.vocabulary import Effect, effect_label
from campaign_kit.ui.kit import FieldError, Typed, View
from campaign_kit.ui.organiser import OrganiserView, history, people
from campaign_kit.ui.organiser.effects import picked_effects
from campaign_kit.ui.organiser.map import MapSection
from campaign_kit.ui.organiser.map.picture import nudged
from campaign_kit.ui.organiser.position import PositionSection
from campaign_kit.words import say
from tests.helpers import bot_move, store_of

HOSTILE = "<img src=x onerror=alert(1)>"


class Screen:
    """The Organiser tab without a browser. A press goes to the view that has that button."""

    def __init__(self, client):
        self.client = client
        self.press("open_tab", tab="organiser")

    def attempt(self, name, /, **values):
        view = max(int(number) for number, page in self.client.views.items() if f'data-do="{name}"' in page)
        return self.client.press(name, view=view, **values)

    def press(self, name, /, **values):
        answer = self.attempt(name, **values)
        assert not answer.get("problem"), answer
        assert "data-broken" not in self.client.html
        return answer

    def open(self, section, tool=None):
        self.press("open_section", tab=section)
        if tool:
            self.press("pick_tool", tool=tool)

    @property
    def text(self):
        return html.unescape(re.sub("<[^>]*>", " ", self.client.html))


@pytest.fixture
def screen(server, join):
    return Screen(join(server.host.key, view=""))


@pytest.fixture
def desks(monkeypatch):
    """The desks as they are made, so that a test can tap their maps."""
    made = []
    for kind in (MapSection, PositionSection):

        def remember(self, visit, make=kind.__init__):
            make(self, visit)
            made.append(self)

        monkeypatch.setattr(kind, "__init__", remember)
    return made


def play_to(campaign, turn):
    random = Random(1)
    while campaign.state.turn < turn:
        bot_move(campaign, random)


def upload(name, data):
    return {"name": name, "data": base64.b64encode(data).decode()}


def details(campaign, player, **changes):
    record = campaign.state.players[player]
    fields = ("name", "race", "colour", "ally", "enemy", "ally_story", "enemy_story")
    return {"player": player, **{field: getattr(record, field) for field in fields}, **changes}


def test_a_club_makes_its_own_map_and_keeps_it_in_a_file(campaign, screen, desks):
    def paint(brush, *names):
        screen.press("pick_brush", brush=brush)
        desks[0]._paint(list(names))

    screen.open("map")
    screen.press("give_reason", reason="Our own")
    screen.press("new_map", columns="10", rows="8", shape="rectangle", seed="7")
    screen.press("resize", edge="east", by=-1)
    assert store_of(campaign).entries[-1].reason == "Our own"
    assert max(map(position, campaign.state.hexes)) == (8, 7)

    screen.press("pick_tool", tool="ground")
    paint("impassable False", *campaign.state.hexes)
    paint("start True", "B2", "H2", "E7")
    paint("exists False", "A8", "I8")
    paint("exists True", "I8", "I7")
    assert ("A8" in campaign.state.hexes, "I8" in campaign.state.hexes) == (False, True)

    screen.press("pick_tool", tool="sites")
    desks[0]._tap("A4", None)
    screen.press("give_reason", reason="")
    effects = {"A4": {"effect-0": "defence", "effect-0-amount": "3"}, "B4": {"effect-0": "battle_note"}}
    for column in "ABCDEFGH":
        name = f"{column}4"
        screen.press(
            "set_site", hex=name, name=f"{HOSTILE} {column}", note="Allies only", **effects.get(name, {})
        )
    ours = campaign.state
    assert sum(bool(place.site) for place in ours.hexes.values()) == 8
    assert [str(each.effect) for each in ours.lasting.values()] == ["defence 3", "battle_note"]
    assert HOSTILE not in screen.client.html

    screen.press("pick_tool", tool="picture")
    Image.new("RGB", (60, 40), "tan").save(drawing := io.BytesIO(), "PNG")
    assert (
        screen.attempt("upload", picture=upload("a.png", b"no picture") | {"picture": True})["field"]
        == "picture"
    )
    screen.press("upload", picture=upload("a.png", drawing.getvalue()) | {"picture": True})
    picture = campaign.state.about.picture

    screen.press("pick_tool", tool="files")
    saved = screen.press("save")["file"]
    campaign.organiser.new_map(12, 12)
    assert screen.attempt("load", map=upload("a.json", b"{}"))["field"] == "map"
    screen.press("load", map=saved)
    assert campaign.state.hexes == ours.hexes
    assert campaign.state.about.picture.width == picture.width
    assert (campaign.folder / "pictures" / campaign.state.about.picture.file).exists()

    play_to(campaign, 2)
    assert {campaign.state.capital(key) for key in ours.players} == {"B2", "H2", "E7"}


def test_a_newcomer_founds_an_empire_and_another_takes_over_from_a_drop_out(campaign, server, screen):
    play_to(campaign, 4)
    state = campaign.state
    boris = list(state.players)[1]
    free = next(name for name, place in state.hexes.items() if not place.owner and not place.impassable)
    old_link = server.links.for_player(boris)
    screen.open("people")

    assert screen.attempt("join", name="Eve", race="Skaven", capital="ZZ9")["field"] == "capital"
    told = screen.press("join", name="Eve", race="Gnomes", capital=free.lower(), reason="Late")["toast"]
    assert "Gnomes" in told
    assert "notice warn" in screen.client.html  # the races table has no such race
    assert campaign.state.capital(max(campaign.state.players)) == free

    screen.press("pick_player", player=boris)
    screen.press("leave", player=boris, lands="kept")
    screen.press("come_back", player=boris)
    screen.press("hand_over", player=boris, name="Fay", race="Wood Elves")
    heir = campaign.state.players[boris]
    assert (heir.name, heir.race, heir.left) == ("Fay", "Wood Elves", False)
    assert campaign.state.empire(boris) == state.empire(boris)
    assert server.links.find(old_link.token) is None
    play_to(campaign, 5)


def test_relics_pay_a_bribe_and_a_ransom_and_alliances_are_redrawn(campaign, screen):
    play_to(campaign, 2)
    ann, boris, clara = campaign.state.players
    hero = next(
        each for each in campaign.state.heroes.values() if each.player == ann and each.status != "dead"
    )
    for name, relics in (("Ann", 5), ("Boris", 0), ("Clara", 0)):
        campaign.organiser.set_player(name, relics=relics)
    campaign.organiser.set_hero(hero.name, "captured", captor="Clara")
    screen.open("people")

    screen.press("transfer", giver=ann, receiver=boris, count="2", reason="A bribe")
    assert screen.attempt("free", hero=hero.id, relics="4")["problem"]
    screen.press("free", hero=hero.id, relics="3")
    assert [each.relics for each in campaign.state.players.values()] == [0, 2, 3]
    assert campaign.state.heroes[hero.id].status == "active"

    before = campaign.state.players[ann]
    screen.press("change", **details(campaign, ann, ally=before.enemy, enemy=before.ally, ally_story="Paid"))
    after = campaign.state.players[ann]
    assert (after.ally, after.enemy, after.ally_story) == (before.enemy, before.ally, "Paid")
    assert {after.ally, after.enemy} == {boris, clara}
    screen.press("take_back", revision=campaign.revision)
    assert campaign.state.players[ann] == before


def test_a_race_shown_in_russian_is_not_taken_for_a_change(campaign, screen):
    ann = next(iter(campaign.state.players))
    screen.open("people")
    screen.client.send({"type": "hello", "language": "ru"})
    screen.press("change", **details(campaign, ann, name="Аня", race=say(campaign.state.race(ann), "ru")))
    assert (campaign.state.players[ann].name, campaign.state.players[ann].race) == ("Аня", "Skaven")


def test_armies_heroes_items_and_effects_are_edited(campaign, screen, desks):
    play_to(campaign, 2)
    ann = next(iter(campaign.state.players))
    first, second, _ = campaign.state.armies_of(ann)[:3]
    screen.open("position", "armies")
    desks[0]._tap(first.hex, first.id)
    screen.press("give_reason", reason="")
    screen.press("set_leader", army=first.id, hero=second.hero)
    assert campaign.state.armies[second.id].hero == first.hero
    assert "for good: Ann I" in screen.attempt("disband", army=first.id)["problem"]
    screen.press("disband", army=first.id, sure=True)
    screen.press("raise_army", player=ann, leader="Skrit")
    desks[0]._tap("A1", None)
    raised = next(army for army in campaign.state.armies_at("A1") if army.player == ann)
    assert campaign.state.heroes[raised.hero].name == "Skrit"

    screen.press("pick_tool", tool="heroes")
    screen.press("add_scar", hero=raised.hero, name="One eye", text="-1 BS")
    screen.press("add_item", player=ann, name="Bell", worth="75", hero=raised.hero)
    scars = [deed.id for deed in campaign.state.deeds.values() if deed.kind == "scar"]
    item = max(campaign.state.items)
    assert "One eye" in screen.attempt("remove_mark", deed=scars[-1])["problem"]
    screen.press("remove_mark", deed=scars[-1], sure=True)
    screen.press("set_lost", item=item, lost=True)
    screen.press("set_status", hero=raised.hero, status="recovering", back="5", captor="")
    state = campaign.state
    assert (state.items[item].lost, state.heroes[raised.hero].back) == (True, 5)
    assert not [deed for deed in state.deeds.values() if deed.kind == "scar" and deed.hero == raised.hero]

    screen.press("pick_tool", tool="bonuses")
    assert screen.attempt("add_effects", player=ann, until="never", **{"effect-0": ""})["field"] == "effect-0"
    screen.press("add_effects", player=ann, until="never", **{"effect-0": "tunnel"})
    assert campaign.state.lasting.keys() - state.lasting.keys()
    screen.press("remove_effect", lasting=max(campaign.state.lasting), sure=True)
    assert campaign.state.lasting == state.lasting


def test_a_stroke_that_would_cut_out_a_capital_waits_for_a_yes(campaign, screen, desks):
    play_to(campaign, 2)
    capital = campaign.state.capital(next(iter(campaign.state.players)))
    screen.open("map", "ground")
    screen.press("pick_brush", brush="exists False")
    for sure in (False, True):
        desks[0]._paint([capital])
        screen.press("give_reason", reason="")
        assert f"Capitals lost: Ann at {capital}" in screen.text and capital in campaign.state.hexes
        screen.press("answer_stroke", sure=sure)
    assert capital not in campaign.state.hexes


def test_one_hex_is_changed_with_a_warning(campaign, screen, desks):
    play_to(campaign, 2)
    ann, boris, _ = campaign.state.players
    place = campaign.state.hexes[campaign.state.capital(ann)]
    screen.open("position", "hex")
    desks[0]._tap(place.id, None)
    screen.press("give_reason", reason="Sacked")
    typed = {"hex": place.id, "owner": boris, "building": "", "terrain": place.terrain}
    assert "Capitals lost: Ann" in screen.attempt("set_hex", **typed)["problem"]
    told = screen.press("set_hex", **typed, sure=True)["toast"]
    assert (campaign.state.hexes[place.id].owner, campaign.state.capital(ann)) == (boris, None)
    assert say("warning.no_capital", player="Ann") in told


def test_taking_an_edit_back_takes_with_it_the_orders_that_it_set_off(campaign, screen):
    play_to(campaign, 2)
    for name in ("Ann", "Boris", "Clara"):
        campaign.seat(name).orders.give({f"{name} I": {"expedition": "nothing"}}, turn=3)
    before, revision = campaign.state, campaign.revision
    screen.open("position", "calendar")
    screen.press("go_to", turn="3", phase="events")
    assert campaign.revision > revision + 1
    screen.press("take_back", revision=campaign.revision)
    assert campaign.state == before


def test_history_shows_what_an_undo_across_turns_would_take_back_and_redoes_it(campaign, screen):
    play_to(campaign, 2)
    then, revision = campaign.state, campaign.revision
    play_to(campaign, 3)
    campaign.organiser.add_note("The last word")
    now, count = campaign.state, campaign.revision - revision
    screen.open("history")

    screen.press("step_turn", by=-1)
    screen.press("step_turn", by=-1)
    assert "Turn 2 · Citadel · as it was then" in screen.text
    assert "The last word" in screen.text
    assert f"Undo {count} actions" in screen.text
    assert campaign.state is now

    assert screen.attempt("undo_to", count=count, revision=campaign.revision - 1)["problem"]
    screen.press("undo_to", count=count, revision=campaign.revision)
    assert campaign.state == then
    screen.press("look_at", at=10**6)
    assert f"Redo {count} actions" in screen.text
    screen.press("redo_to", count=count, revision=campaign.revision)
    assert campaign.state == now


def test_a_player_has_no_organiser_tab_and_every_handler_is_for_organisers(campaign, server, join):
    client = join(server.links.for_player(next(iter(campaign.state.players))).token, view="")
    assert client.press("open_tab", tab="organiser")["problem"]
    assert "open_section" not in client.html

    tools = [*PositionSection.kinds.values(), *MapSection.kinds.values()]
    kinds = [OrganiserView, PositionSection, MapSection, people.PeopleSection, history.HistorySection, *tools]
    methods = (
        each
        for kind in kinds
        for base in kind.__mro__
        if issubclass(base, View)
        for each in vars(base).values()
    )
    guards = [each.rights[1] for each in methods if hasattr(each, "rights")]
    assert (set(guards), len(guards) > 50) == ({"kit.organiser_only"}, True)


def test_the_picker_reads_only_the_fields_that_an_effect_takes():
    typed = {"effect-0": "points", "effect-0-amount": "50", "effect-0-rolled": "on"}
    typed |= {"effect-0-words": ["city", "for_ally"], "effect-1": "", "effect-2": "gain_hex"}
    typed |= {"effect-2-amount": "left over", "effect-3": "relics"}
    effects = picked_effects(Typed(typed), "events")
    assert effects == (Effect("points", 50, True, ("for_ally",)), Effect("gain_hex"), Effect("relics", 1))
    assert say(effect_label(effects[0])) == "Extra points for one battle: D6 × 50 (happens to your ally)"
    with pytest.raises(FieldError):
        picked_effects(Typed({"effect-0": "hero_dies"}), "events")


def test_a_picture_grows_about_its_middle_and_wider_means_wider_on_screen():
    picture = Picture("a.png", 0, 0, 10, 5)
    assert nudged(picture, "size", 1) == Picture("a.png", -0.5, -0.25, 11, 5.5)
    assert nudged(nudged(picture, "turn", 90), "width", 1) == Picture("a.png", 0, -0.5, 10, 6, 90)
