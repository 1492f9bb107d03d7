"""A section that works on the map: the map on one side, and a choice of tools on the other."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar

import param

from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.losses import doubt_of
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.records import Player, Point, Stroke
from campaign_kit.rules.core.state import State
from campaign_kit.ui.double_tap import DoubleTap
from campaign_kit.ui.hex_map import HexMap
from campaign_kit.ui.kit import Form, Visit, go_on_anyway, organiser_handler
from campaign_kit.ui.kit.routes import picture_url

from .section import Section


@dataclass(frozen=True)
class Look:
    """What the map shows for a tool. Its `state` may be a trial that has not been saved.

    With no hint the tool does not work on the map, and on a phone comes above it.
    """

    state: State
    hint: Message | None = None
    glow: list[str] = field(default_factory=list)
    ring: str | None = None
    army: int | None = None
    painting: bool = False
    tool: str | None = None  # as `HexMap` has it, and so are the next three
    borders: bool = False
    dots: list[Stroke] = field(default_factory=list)
    crosses: list[Stroke] = field(default_factory=list)
    picture: str | None = None  # the URL of one that the campaign does not have, or "" for none


def show_on(board: HexMap, look: Look, language: str) -> None:
    board.show(look.state, picture_url(look.state) if look.picture is None else look.picture or None)
    board.param.update(tool=look.tool, borders=look.borders, dots=look.dots, crosses=look.crosses)
    board.param.update(
        language=language, glow=look.glow, selected=look.ring, selected_army=look.army, painting=look.painting
    )


class Tool(Section):
    """Its edits go through the desk, with the desk's reason."""

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk.visit)
        self.desk = desk

    def send(self, edit: Edit, form: Form | None = None, dice: Iterable[int] | None = None) -> str:
        if not self._pressed:
            return self.desk.send_or_hold(edit)
        self.ask(edit)
        self.desk.waiting = None
        return self.desk.make(edit, self.desk.reason, dice)

    @property
    def is_offered(self) -> bool:
        """Whether this campaign has what it works on."""
        return True

    def label(self, name: str) -> str:
        return self.say(f"desk_tool.{name}", without=self.state.without)

    def take_up(self) -> None:
        """She has just picked this tool."""

    def look(self) -> Look:
        return Look(self.state)

    def tap(self, name: str, army: int | None) -> None:
        """A hex was tapped, or the banner of an army on it."""

    def paint(self, names: list[str]) -> None:
        """A stroke crossed these hexes."""

    def point(self, stroke: Stroke, name: str | None) -> None:
        """With a `tool` in its look: a tap or a stroke, and the place on which it began."""

    def drag(self, name: str, other: str | None, to: Point) -> None:
        """With the tool "drag": from a place to a point, at which there may be another."""

    @organiser_handler
    def pick_player(self, form: Form) -> None:
        self.desk.player = form.choice("player", self.state.players)
        self.take_up()


class Desk(Section):
    template = "desk.html"
    remembered = ("tool",)
    kinds: ClassVar[dict[str, type[Tool]]]
    one_row: ClassVar[bool] = False  # whether its tools fit across a phone, with two lines to a name

    tool = param.String("")
    player = param.Integer(None, doc="Whom the tools are working on.")
    reason = param.String("", doc="Goes with every edit, until another tool is picked.")
    waiting = param.Parameter(None, doc="A stroke's edit that would destroy something, until she answers.")

    def __init__(self, visit: Visit, tool: str) -> None:
        super().__init__(visit, tool=tool)
        self.map = HexMap(margin=0)
        self.map.on_tap(lambda name, army: self.attempt(lambda: self._tap(name, army)))
        self.map.on_paint(lambda names: self.attempt(lambda: self._paint(names)))
        self.map.on_points(lambda *told: self.attempt(lambda: self._in_hand.point(*told)))
        self.map.on_drag(lambda *told: self.attempt(lambda: self._in_hand.drag(*told)))
        self._tools = {name: kind(self) for name, kind in self.kinds.items()}
        self._double_tap = DoubleTap()
        self._in_hand.take_up()

    @property
    def whose(self) -> Player:
        players = self.state.players
        return players.get(self.player or 0) or next(iter(players.values()))

    def context(self) -> dict[str, Any]:
        look = self._in_hand.look()
        show_on(self.map, look, self.visit.language)
        question = self.waiting and go_on_anyway(doubt_of(self.state, self.waiting))
        return {"in_hand": self._in_hand, "hint": look.hint, "tools": self._offered, "question": question}

    def send_or_hold(self, edit: Edit) -> str:
        """A tap or a stroke has no button to ask from, so its question stands above the map."""
        self.waiting = edit if doubt_of(self.keeper.state, edit) else None
        return "" if self.waiting else self.make(edit, self.reason, None)

    @organiser_handler
    def answer_stroke(self, form: Form) -> str | None:
        edit, self.waiting = self.waiting, None
        return self.make(edit, self.reason, None) if edit and form.flag("sure") else None

    @organiser_handler
    def pick_tool(self, form: Form) -> None:
        self.param.update(tool=form.choice("tool", self.kinds), reason="", sent=None, waiting=None)
        self._in_hand.take_up()

    @organiser_handler
    def give_reason(self, form: Form) -> None:
        self.reason = form.text("reason")

    @property
    def _offered(self) -> dict[str, Tool]:
        return {name: tool for name, tool in self._tools.items() if tool.is_offered}

    @property
    def _in_hand(self) -> Tool:
        return self._offered.get(self.tool) or next(iter(self._offered.values()))

    def _tap(self, name: str, army: int | None) -> str | None:
        if self._double_tap.repeats(name):
            return None
        sent = self.sent
        self._in_hand.tap(name, army)
        if self.sent != sent:
            self._double_tap.acted(name)
        return self._warnings_since(sent)

    def _paint(self, names: list[str]) -> str | None:
        sent = self.sent
        self._in_hand.paint(names)
        return self._warnings_since(sent)

    def _warnings_since(self, sent: int | None) -> str | None:
        """Taps come too fast for a toast each: the map shows what they did."""
        lines = self.outcome.lines if self.outcome and self.sent != sent else ()
        warnings = (line.message for line in lines if line.message.is_warning)
        return " ".join(map(self.say, warnings)) or None
