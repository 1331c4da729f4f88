import json
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import panel as pn
from bokeh.document import Document

from playground.ui import wire
from playground.ui.part import Part


class Blank(Part):
    _esm = "export function render() {}"


def test_two_threads_never_mix_the_pieces_of_their_messages():
    """Each piece offers the other thread a moment in which to cut in."""
    pieces, meeting = [], threading.Barrier(2)

    def send(piece):
        pieces.append(set(json.loads(piece)) & {"msgid", "events"})
        try:
            meeting.wait(0.2)
        except threading.BrokenBarrierError:
            return

    doc, parts = Document(), [Blank(), Blank()]
    doc.add_root(pn.Column(*parts).get_root(doc, Mock(send=send, id="comm")))
    doc.hold()
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda part: part.draw({"drawn": True}), parts))
    assert pieces == [{"msgid"}, set(), {"events"}] * 2


def test_a_click_is_handled_only_once_the_wire_is_free(monkeypatch):
    part, free = Blank(), []

    def try_the_wire():
        if got := wire._WIRE.acquire(blocking=False):
            wire._WIRE.release()
        return got

    def look(event=None):
        with ThreadPoolExecutor(1) as other:
            free.append(other.submit(try_the_wire).result())

    def read(self):
        self._process_bokeh_event(Document(), "a click")
        look()

    part._process_event = look
    monkeypatch.setattr(pn.reactive.Reactive, "_on_msg", read)
    part._on_msg()
    assert free == [False, True]
