"""Moves and states in Bokeh's protocol, where a message is three texts: a header, metadata and content."""

import struct
from collections.abc import Iterable
from typing import Any

import msgspec

HEADER, METADATA = b'{"msgid":"state","msgtype":"PATCH-DOC"}', b"{}"
WHOLE_TEXT = 0x81
"""The first byte of a websocket frame that holds all of one text (RFC 6455, section 5.2)."""


def read_move(header: str | bytes, content: str | bytes) -> tuple[str, dict[str, Any]] | None:
    """The id of a board's model and what its script sent, if this message is a move and nothing else."""
    try:
        message = msgspec.json.decode(header), msgspec.json.decode(content)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    match message:
        case {"msgtype": "PATCH-DOC", **rest}, {
            "events": [{"msg_data": {"name": "data_event", "values": {"entries": values}}}]
        } if not rest.get("num_buffers"):
            return _move_in(values)
    return None


def _move_in(values: object) -> tuple[str, dict[str, Any]] | None:
    match values:
        case [
            ["model", {"id": str(model)}],
            ["data", {"entries": [["do", "move"], ["with", {"entries": details}]]}],
        ]:
            match details:
                case [["move", str(move)], ["revision", int(revision)]]:
                    return model, {"do": "move", "with": {"move": move, "revision": revision}}
    return None


def state_message(states: Iterable[tuple[str, str]]) -> bytes:
    """As websocket frames. Each state comes with the id of the model that holds it."""
    events = [
        {"kind": "ModelChanged", "model": {"id": model}, "attr": "state", "new": state}
        for model, state in states
    ]
    return _BEGINNING + _frame(msgspec.json.encode({"events": events}))


def _frame(data: bytes) -> bytes:
    if len(data) < 126:
        return struct.pack("!BB", WHOLE_TEXT, len(data)) + data
    if len(data) < 2**16:
        return struct.pack("!BBH", WHOLE_TEXT, 126, len(data)) + data
    return struct.pack("!BBQ", WHOLE_TEXT, 127, len(data)) + data


_BEGINNING = _frame(HEADER) + _frame(METADATA)
