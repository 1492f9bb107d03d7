import pytest

from campaign_kit.drawing.geometry.grid import centre
from campaign_kit.ui.hex_map import HexMap
from tests.drawing.wars import edited, war

WAR = war()
FIELD = WAR.armies[104].hex


@pytest.fixture
def board(monkeypatch):
    board = HexMap(language="ru")
    board.sent, board.heard = [], []
    monkeypatch.setattr(board, "_send_msg", board.sent.append)
    board.on_tap(lambda *tap: board.heard.append(tap))
    board.on_paint(board.heard.append)
    board.show(WAR)
    return board


def test_the_map_is_sent_when_asked_for_and_then_only_its_changes(board):
    assert board.sent == []
    board._handle_msg({"kind": "draw"})
    board.show(edited(WAR, "players", 1, relics=3))
    board.show(edited(WAR, "hexes", "A1", terrain="ruins"))
    board.show(war(6))
    whole, change, resized = board.sent
    assert "whole" in whole and "whole" in resized
    assert list(change["changed"]) == ["terrain"] and list(change["changed"]["terrain"]) == ["A1"]
    assert [message["version"] for message in board.sent] == [1, 2, 3]


def test_each_centre_is_sent_with_the_map_and_not_again_with_the_ground(board):
    board._handle_msg({"kind": "draw"})
    board.show(edited(WAR, "hexes", "A1", terrain="ruins"))
    whole, change = board.sent
    [shape] = whole["whole"]["shapes"]
    places = [place.split() for place in shape["places"].split(",")]
    assert {name: (float(x), float(y)) for name, x, y, *_ in places} == {n: centre(n) for n in WAR.hexes}
    for layers in (whole["whole"]["layers"], change["changed"]):
        assert layers["terrain"]["A1"].startswith("<use ")


def test_marks_come_with_the_map_and_then_as_they_change(board):
    board.glow = ["A1"]
    board._handle_msg({"kind": "draw"})
    board.param.update(glow=["B2"], selected=FIELD, selected_army=104)
    whole, change = board.sent
    assert whole["marks"] == {"glow": ["A1"], "selected": None, "selected_army": None}
    assert change == {"version": 2, "marks": {"glow": ["B2"], "selected": FIELD, "selected_army": 104}}


@pytest.mark.parametrize(
    "message",
    [
        None,
        "tap",
        {},
        {"kind": "tap", "hex": "Z99"},
        {"kind": "tap", "hex": ["A1"]},
        {"kind": "paint", "hexes": ["A1"]},
    ],
)
def test_nonsense_from_a_browser_is_ignored(board, message):
    board._handle_msg(message)
    assert board.heard == board.sent == []


def test_a_tap_names_only_an_army_that_is_there(board):
    for army in ("104", "113", ["104"]):
        board._handle_msg({"kind": "tap", "hex": FIELD, "army": army})
    assert board.heard == [(FIELD, 104), (FIELD, None), (FIELD, None)]


def test_a_stroke_keeps_real_hexes_once_each(board):
    board.painting = True
    board._handle_msg({"kind": "paint", "hexes": ["B2", {}, "Z99", "A1", "B2"]})
    assert board.heard == [["B2", "A1"]]


def test_a_hex_is_described_in_the_viewers_language(board):
    board.glow = [FIELD]
    board._handle_msg({"kind": "describe", "hex": FIELD})
    assert board.sent[0]["spoken"].endswith("армия Борис I, предстоящая битва, можно выбрать")
    assert board.words["zoom_in"] == "Приблизить"


def test_a_tool_reports_points_and_drags_and_nothing_else(board):
    board.on_points(lambda *told: board.heard.append(told))
    board.on_drag(lambda *told: board.heard.append(told))
    board._handle_msg({"kind": "points", "points": [centre("B2")]})
    board.tool = "drag"
    for bad in ([], [[1]], [["1", 2]], [[float("nan"), 0]], [[0, float("nan")]], [[0, 1e9]], [[1, 2], None]):
        board._handle_msg({"kind": "points", "points": bad})
    board._handle_msg({"kind": "drag", "points": [[-90, -90], list(centre("B2"))]})
    assert board.heard == []
    board._handle_msg({"kind": "points", "points": [[-90.4, 3], [5, 6]]})
    board._handle_msg({"kind": "drag", "points": [list(centre("A1")), list(centre("B2"))]})
    assert board.heard == [(((-90, 3), (5, 6)), None), ("A1", "B2", (125, 173))]
