"""A screen without a browser, whose forms are sent as the page would send them."""

import json
from html import unescape
from html.parser import HTMLParser
from re import sub

from tests.helpers import bots_play


def play_until(campaign, turn, phase):
    bots_play(campaign, lambda _: (campaign.state.turn, campaign.state.clock.phase) == (turn, phase))


def ids(campaign):
    return {player.name: player.id for player in campaign.state.players.values()}


class _Controls(HTMLParser):
    """Each control as (handler, values, the fields of its form)."""

    def __init__(self, html):
        super().__init__()
        self.found, self.values, self.fields, self.open = [], {}, {}, None
        self.select = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, values = given.get("name"), json.loads(given.get("data-values", "{}"))
        if tag == "form":
            self.values, self.fields = values, {}
        if "data-do" in given:
            in_form = tag == "form" or (tag == "button" and given.get("type") != "button")
            own = (self.values | values, self.fields) if in_form else (values, {name: ""} if name else {})
            self.found.append((given["data-do"], *own))
        if tag == "input" and given.get("type") in ("checkbox", "radio"):
            self.fields.setdefault(name, []).extend([given["value"]] if "checked" in given else [])
        elif tag in ("input", "select", "textarea"):
            self.fields[name] = None if tag == "select" else given.get("value", "")
            self.open = name if tag == "textarea" else None
            self.select = name
        elif tag == "option" and self.select and (self.fields[self.select] is None or "selected" in given):
            self.fields[self.select] = given["value"]

    def handle_data(self, data):
        if self.open:
            self.fields[self.open] += data

    def handle_endtag(self, tag):
        self.open = None
        if tag == "form":
            self.fields = {}


class Screen:
    def __init__(self, client):
        self.client = client

    @property
    def views(self):
        """Those on show."""
        shown = ["0"]
        for number in shown:
            html = self.client.views[number]
            shown += [each for each in self.client.views if f'data-view="{each}"' in html]
        return {int(number): self.client.views[number] for number in shown}

    @property
    def text(self):
        return " ".join(unescape(sub("<[^>]*>", " ", "".join(self.views.values()))).split())

    def controls(self, handler, **among):
        return [
            (view, values, fields)
            for view, html in self.views.items()
            if f'data-do="{handler}"' in html
            for name, values, fields in _Controls(html).found
            if name == handler and among.items() <= values.items()
        ]

    def attempt(self, handler, typed=None, nth=0, **among):
        """Press the control with this handler and these values, with `typed` in fields that its form has."""
        view, values, fields = self.controls(handler, **among)[nth]
        assert (typed or {}).keys() <= fields.keys()
        return self.forge(view, handler, {**fields, **(typed or {}), **values})

    def press(self, handler, typed=None, nth=0, **among):
        answer = self.attempt(handler, typed, nth, **among)
        assert not answer.get("problem"), answer["problem"]
        assert "data-broken" not in "".join(self.views.values())
        return answer

    def agree(self, handler, typed=None, **among):
        """A press, and a yes if it asks. Returns the question."""
        view, values, fields = self.controls(handler, **among)[0]
        pressed = {**fields, **(typed or {}), **values}
        asked = self.forge(view, handler, pressed)
        done = self.forge(view, handler, pressed | {"sure": True}) if asked.get("asks") else asked
        assert not done.get("problem"), done["problem"]
        return asked.get("problem")

    def forge(self, view, handler, values):
        self.client.send({"type": "press", "number": 1, "view": view, "name": handler, "values": values})
        return self.client.until("answers")["answers"][0]

    def open(self, tab, section=None):
        self.press("open_tab", tab=tab)
        if section:
            self.press("open_section", tab=section)
        return self
