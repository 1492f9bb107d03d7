import gc
import weakref
from base64 import b64decode

import ipyleaflet
import polars as pl
import pytest

from campaign_kit import Campaign, CampaignError, drawing
from tests.helpers import bots_play, keeper_of, store_of
from tests.rules.drawn import keeper_on


def play_until(campaign, reached):
    bots_play(campaign, lambda _: reached(campaign.pending[0]._step.kind, campaign.state.turn))
    return campaign.pending[0]


def svg(view, name):
    (layer,) = (each for each in view.layers if each.name == name)
    return b64decode(layer.url.partition(",")[2]).decode()


def shows(view, state):
    return all(
        svg(view, n.title()) == drawing.map_svg(state, legend=False, layers=[n]) for n in drawing.LAYERS
    )


def click(view, name):
    view._handle_leaflet_event(
        None, {"event": "interaction", "type": "click", "coordinates": view.location(name)}, []
    )


def button(view, start):
    return next(each for each in view._card.buttons.children if each.description.startswith(start))


def test_the_map_follows_play_and_undo_with_the_dashboards_picture(campaign):
    view = campaign.map()
    assert isinstance(view, ipyleaflet.Map)
    assert {type(layer) for layer in view.layers} == {ipyleaflet.ImageOverlay}
    play_until(campaign, lambda kind, turn: turn == 2)
    assert shows(view, campaign.state)
    campaign.undo(20)
    assert shows(view, campaign.state)


def test_a_click_chooses_a_glowing_hex_and_another_is_refused(campaign):
    view = campaign.map()
    roll = button(view, "Roll")
    roll.click()
    roll.click()
    assert len(campaign.rolls) == 1
    decision = play_until(campaign, lambda kind, turn: kind == "place_capital")
    legal = [option.hex for option in decision.options]
    assert svg(view, "Hexes to choose") == drawing.map_svg(
        campaign.state, legend=False, layers=[], glow=legal
    )
    click(view, "A1")
    assert "not allowed" in view._card.remark.value
    click(view, legal[0])
    assert campaign.frames["hexes"].filter(building="capital")["hex", "owner"].rows() == [
        (legal[0], decision.player)
    ]


def test_clicks_pick_an_army_and_move_it(campaign):
    decision = play_until(campaign, lambda kind, turn: kind == "move_armies")
    view, state = campaign.map(), campaign.state
    walks = [o for o in decision.options[:-1] if not o.tunnel and not state.armies_at(o.to)]
    move = walks[-1]
    assert move.army != walks[0].army
    button(view, f"{state.army_name(move.army)} at").click()
    click(view, move.to)
    assert campaign.state.armies[move.army].hex == move.to
    button(view, "Leave the rest").click()
    assert campaign.pending[0].player != decision.player


def test_the_slider_plays_the_war_back_and_the_past_takes_no_moves(campaign):
    decision = play_until(campaign, lambda kind, turn: turn == 3 and kind == "move_armies")
    view, revision = campaign.map(), campaign.revision
    view._card.slider.value = 0
    assert view.turn == 1
    assert shows(view, store_of(campaign).turn_ends()[1])
    click(view, decision.options[0].to)
    assert campaign.revision == revision
    view.turn = None
    assert (view._card.slider.value, shows(view, campaign.state)) == (2, True)
    with pytest.raises(CampaignError, match="has not ended"):
        view.turn = 3


def test_numbers_and_words_shade_hexes_with_a_legend(campaign):
    view = campaign.map(
        pl.DataFrame({"hex": ["C3", "d4", "E5", "C4"], "<n>": [2.0, 40.5, None, float("nan")]})
    )
    shade = dict.fromkeys(campaign.state.hexes, "white") | {"C3": "#ffe680", "D4": "#3d1054"}
    assert svg(view, "Shading") == drawing.map_svg(campaign.state, legend=False, layers=[], shade=shade)
    assert all(words in view._card.legend.value for words in ("&lt;n&gt;", ">2<", ">40.5<"))
    view = campaign.map(pl.DataFrame({"hex": ["C3", "D4"], "side": ["</script>", "ours"]}))
    assert svg(view, "Shading").count("<path") == 3
    assert "&lt;/script&gt;" in view._card.legend.value


def test_shading_with_turns_follows_the_slider(campaign):
    play_until(campaign, lambda kind, turn: turn == 3)
    view = campaign.map(pl.DataFrame({"turn": [1, 2], "hex": "C3", "held": [0, 1]}))
    assert "#3d1054" in svg(view, "Shading")
    view.turn = 1
    assert "#ffe680" in svg(view, "Shading")


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"place": ["C3"], "n": [1]}, "needs a polars or pandas frame"),
        ({"hex": ["C3"], "n": [1], "m": [2]}, "column="),
        ({"hex": ["C3", "C3"], "n": [1, 2]}, "C3 has more than one row"),
        ({"hex": ["Z99"], "n": [1]}, "no hex Z99"),
        ({"hex": ["C3"], "n": [[1]]}, "holds lists"),
    ],
)
def test_a_frame_that_cannot_shade_is_refused(campaign, columns, words):
    with pytest.raises(CampaignError, match=words):
        campaign.map(colour_by=pl.DataFrame(columns))


def test_a_map_that_is_off_the_page_or_closed_stops_watching(campaign):
    def watchers():
        return len(watching) - before

    watching = keeper_of(campaign).param.watchers["revision"]["value"]
    before = len(watching)
    view = campaign.map()
    view._view_count = 1
    assert watchers() == 1
    view._view_count = 0
    assert watchers() == 0
    play_until(campaign, lambda kind, turn: kind == "place_mine")
    view._view_count = 1
    assert shows(view, campaign.state)
    view.close()
    gone = weakref.ref(view)
    del view
    gc.collect()
    assert (watchers(), gone()) == (0, None)
    view = campaign.map()
    campaign.close()
    assert watchers() == 0
    assert "closed" in view._card.remark.value


def test_the_hex_and_the_turn_are_traits_both_ways(campaign):
    play_until(campaign, lambda kind, turn: turn == 2)
    view, heard = campaign.map(), []
    view.observe(lambda change: heard.append(change.new), ["selected", "turn"])
    view._card.slider.value = 0
    click(view, "C3")
    view.selected = "d4"
    assert f'cx="{drawing.geometry_for(campaign.state).centre("D4")[0]:g}"' in svg(view, "Selected hex")
    with pytest.raises(CampaignError, match="no hex Z99"):
        view.selected = "Z99"
    click(view, "D4")
    assert "circle" not in svg(view, "Selected hex")
    while campaign.state.standings:
        campaign.undo()
    assert heard == [1, "C3", "D4", None, None]
    assert "data:image/jpeg" in view._repr_mimebundle_()["text/html"]


def test_a_users_observer_that_fails_is_shown_and_the_click_is_still_played(campaign):
    decision = play_until(campaign, lambda kind, turn: kind == "place_capital")
    view = campaign.map()
    view.observe(lambda change: 1 / 0, "selected")
    click(view, decision.options[0].hex)
    assert campaign.state.hexes[decision.options[0].hex].building == "capital"
    assert "ZeroDivisionError" in view._card.remark.value


def test_a_users_observer_of_the_turn_that_fails_is_shown_and_an_undo_is_still_drawn(campaign):
    play_until(campaign, lambda kind, turn: turn == 2)
    view = campaign.map()
    view.observe(lambda change: 1 / 0, "turn")
    view._card.slider.value = 0
    assert "ZeroDivisionError" in view._card.remark.value
    while campaign.state.standings:
        campaign.undo()
    assert view.turn is None and shows(view, campaign.state)


def test_pandas_shades_as_polars_does(campaign):
    frame = pl.DataFrame({"hex": ["C3", "D4"], "gold": [1, 5]})
    for given in (frame.to_pandas(), frame.to_pandas().set_index("hex")):
        assert (
            campaign.map(colour_by=given)._overlays["shading"].url
            == campaign.map(frame)._overlays["shading"].url
        )


@pytest.mark.parametrize("kind", ["regions", "territories"])
def test_a_drawn_map_is_clicked_by_its_shapes_and_follows_play(tmp_path, kind):
    keeper_on(tmp_path / "club", kind).close()
    with Campaign.open(tmp_path / "club") as campaign:
        view = campaign.map()
        play_until(campaign, lambda step, turn: turn == 2)
        click(view, "Old Ruins")
        assert "Old Ruins" in view._card.remark.value and shows(view, campaign.state)
        ring = b64decode(view._overlays["selected"].url.partition(",")[2]).decode()
        assert drawing.geometry_for(campaign.state).outline(["R2"]) in ring


def test_a_double_click_on_a_button_answers_for_one_player(tmp_path):
    with Campaign.create(tmp_path, ["Ann", "Boris", "Clara"], system="mighty_empires", seed=3) as campaign:
        bots_play(campaign, lambda _: campaign.phase != "setup")
        view, revision = campaign.map(), campaign.revision
        for _ in range(2):
            view._card.buttons.children[0].click()
        assert campaign.revision == revision + 1


def test_a_double_click_on_a_card_takes_one_territory(tmp_path):
    names = [f"Place {each}" for each in "ABCDEFGHIJKLMNOP"]
    with Campaign.create(tmp_path, ["Ann", "Boris"], system="conquest", seed=1, map=names) as campaign:
        campaign.draw_pairs()
        campaign.report("Ann", grade="Crushing win")
        view, revision = campaign.map(), campaign.revision
        event = {"event": "interaction", "type": "click", "coordinates": view.location("Place I")}
        for _ in range(2):
            view._handle_leaflet_event(None, event, [])
        assert campaign.revision == revision + 1
