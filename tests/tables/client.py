"""A browser tab without the browser: a real session on a real server, over Bokeh's websocket protocol."""

import asyncio
import json
import re
import secrets
import time
from itertools import count

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

PATIENCE = 60


class Tab:
    """Parts go by their class's name. `frames` has every frame that the server sent."""

    def __init__(self, secret=None, *, keep_frames=True):
        self.secret = secret or secrets.token_hex(32)
        self.frames = []
        self.states = {}
        self.arrived = {}  # when each part's latest state came
        self.messages = []
        self.overtaken = 0  # how many states came after a later one
        self._keep_frames = keep_frames
        self._ids = {}
        self._names = {}  # by the id of the model that holds the part's state
        self._shown = {}  # likewise, the number of its latest state
        self._numbers = count()
        self._news = asyncio.Event()

    async def open(self, url, origin=None):
        page = (await AsyncHTTPClient().fetch(url, request_timeout=PATIENCE)).body.decode()
        if self._keep_frames:
            self.frames.append(page)
        token = re.search(r'"token":\s*"([^"]+)"', page)[1]
        site, path = re.match(r"http(://[^/]+)([^?]*)", url).groups()
        headers = {"Origin": origin or f"http{site}"}
        request = HTTPRequest(f"ws{site}{path}/ws", headers=headers, request_timeout=PATIENCE)
        self._socket = await websocket_connect(request, subprotocols=["bokeh", token])
        self._socket.protocol.set_nodelay(True)  # as browsers do
        for _ in range(3):  # the three frames of the server's greeting
            await self._socket.read_message()
        self._reader = asyncio.create_task(self._read())
        self._write("PULL-DOC-REQ", {})
        await self.until(lambda: self._ids)
        self._event("document_ready", {})
        if "Visit" in self._ids:
            self.send(
                "Visit", "hello", secret=self.secret, tab=None, copied=False, search=url.partition("?")[2]
            )
            await self.until(lambda: len(self._ids) > 1 or self.states.get("Visit", {}).get("error"))
            for part in list(self._ids):
                self.send(part, "mount", number=0)
        return self

    async def close(self):
        self._socket.close()
        await self._reader

    def send(self, part, action, /, **details):
        self.say(part, {"do": action, "with": details})

    def say(self, part, message):
        self._event("data_event", {"model": {"id": self._ids[part]}, "data": _encoded(message)})

    async def until(self, condition, seconds=PATIENCE):
        async with asyncio.timeout(seconds):
            while not (found := condition()):
                if self._reader.done():
                    raise ConnectionError("The server has closed this session.")
                self._news.clear()
                await self._news.wait()
        return found

    def _event(self, name, values):
        event = {"type": "event", "name": name, "values": {"type": "map", "entries": list(values.items())}}
        self._write(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}
        )

    def _write(self, kind, content):
        for frame in ({"msgid": str(next(self._numbers)), "msgtype": kind}, {}, content):
            self._socket.write_message(json.dumps(frame))

    async def _read(self):
        while (frame := await self._socket.read_message()) is not None:
            if isinstance(frame, bytes):
                continue
            if self._keep_frames:
                self.frames.append(frame)
            if frame.startswith(('{"events"', '{"doc"')):
                self._take_in(json.loads(frame), time.perf_counter())
                self._news.set()
        self._news.set()

    def _take_in(self, node, now):
        if isinstance(node, list):
            for item in node:
                self._take_in(item, now)
        elif not isinstance(node, dict):
            return
        elif (
            node.get("kind") == "ModelChanged"
            and node["model"]["id"] in self._names
            and node["attr"] in STATES
        ):
            self._note(node["model"]["id"], node["new"], now)
        elif node.get("name") == "esm_event":
            self.messages.append(dict(dict(node["values"]["entries"])["data"]["entries"]))
        else:
            if (
                name := (attributes := node.get("attributes", {})).get("class_name")
            ) and "data" in attributes:
                data = attributes["data"]
                self._ids[name], self._names[data["id"]] = node["id"], name
                self._note(data["id"], data.get("attributes", {}).get("state"), now)
            self._take_in(list(node.values()), now)

    def _note(self, model, state, now):
        if not state:
            return
        if isinstance(state, str):
            number, state = json.loads(state)
            if number <= self._shown.get(model, 0):  # overtaken on the way, so part.js would drop it
                self.overtaken += number < self._shown.get(model, 0)
                return
            self._shown[model] = number
        self.states[self._names[model]] = state
        self.arrived[self._names[model]] = now


STATES = ("state", "ply")  # a Part's, and the bare baseline's


def _encoded(value):
    if isinstance(value, dict):
        return {"type": "map", "entries": [[key, _encoded(item)] for key, item in value.items()]}
    return [_encoded(item) for item in value] if isinstance(value, list) else value
