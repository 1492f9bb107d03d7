"""A tab without a browser: it speaks Bokeh's protocol, and can send what no page would."""

import base64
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
            f"ws://{address}/ws",
            subprotocols=["bokeh", token],
            origin=origin,
            host=host,
            timeout=20,
            skip_utf8_validation=True,  # it is done byte by byte in Python, and decoding checks as much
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

    def upload(self, name, data, picture=False):
        """Down the line in one piece, which is base64. Returns what a press names the file by."""
        size = len(base64.b64decode(data))
        answer = self.ask({"type": "offer", "name": name, "size": size, "picture": picture})
        while "upload" in answer and not answer["upload"]["ready"]:
            answer, data = self.ask({"type": "piece", "ticket": answer["upload"]["ticket"], "data": data}), ""
        return {"ticket": answer.get("upload", {}).get("ticket")}

    def ask(self, message):
        self.send({"number": 1, **message})
        return self.until("answers")["answers"][0]

    def send(self, message):
        """A press's value with a name and data is a file, which goes ahead of it."""
        for field, value in message.get("values", {}).items() if isinstance(message, dict) else ():
            if isinstance(value, dict) and value.keys() >= {"name", "data"}:
                message["values"][field] = self.upload(**value)
        values = [["model", {"id": self._surface}], ["data", json.dumps(message)]]
        event = {"type": "event", "name": "data_event", "values": {"type": "map", "entries": values}}
        self._write(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}
        )

    def press(self, name, /, view=0, **values):
        """The server's answer."""
        return self.ask({"type": "press", "view": view, "name": name, "values": values})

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
