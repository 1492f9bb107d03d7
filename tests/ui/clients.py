"""A tab without a browser: it speaks Bokeh's protocol, and can send what no page would."""

import http.client
import json
import re
from urllib.parse import urlsplit

import websocket


def get(url, **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection("127.0.0.1", parts.port, timeout=20)
    try:
        connection.request("GET", f"{parts.path}?{parts.query}", headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()
    finally:
        connection.close()


def move(campaign):
    campaign.do(campaign.pending[0].options[0])


class Client:
    def __init__(self, url, *, origin=None, host=None):
        address = urlsplit(url).netloc
        token = re.search(r'"token":\s*"([^"]+)"', get(url)[2].decode())[1]
        self.socket = websocket.create_connection(
            f"ws://{address}/ws", subprotocols=["bokeh", token], origin=origin, host=host, timeout=20
        )
        self.views = {}
        self.memory = {}
        self.messages = 0
        self._read()
        self._write("PULL-DOC-REQ", {})
        self._surface = self._read()["doc"]["roots"][0]["id"]
        self.send({"type": "hello"})
        self.until("views")

    @property
    def html(self):
        return "".join(self.views.values())

    def send(self, message):
        values = [["model", {"id": self._surface}], ["data", json.dumps(message)]]
        event = {"type": "event", "name": "data_event", "values": {"type": "map", "entries": values}}
        self._write(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}
        )

    def press(self, name, /, view=0, **values):
        """The server's answer."""
        self.send({"type": "press", "number": 1, "view": view, "name": name, "values": values})
        return self.until("answers")["answers"][0]

    def until(self, part):
        """Read on to the next news that has this part."""
        while True:
            events = self._read().get("events", [])
            self.messages += bool(events)
            for event in events:
                if event["kind"] == "MessageSent":
                    news = json.loads(dict(event["msg_data"]["values"]["entries"])["data"])
                    self.views.update(news.get("views", {}))
                    self.memory.update(news.get("memory", {}))
                    if news.get(part):
                        return news

    def close(self):
        self.socket.close()

    def _write(self, kind, content):
        for frame in ({"msgid": "1", "msgtype": kind}, {}, content):
            self.socket.send(json.dumps(frame))

    def _read(self):
        return [json.loads(self.socket.recv()) for _ in range(3)][-1]
