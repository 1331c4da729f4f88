import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import panel as pn
from bokeh.document import Document
from bokeh.server.util import check_allowlist
from panel.io import document

from playground.ui import workarounds
from playground.ui.part import Part
from tests.ui.harness import until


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


def test_a_click_is_handled_only_once_the_lock_is_free(monkeypatch):
    part, free = Blank(), []

    def try_the_lock():
        if got := workarounds._COMM_LOCK.acquire(blocking=False):
            workarounds._COMM_LOCK.release()
        return got

    def look(event=None):
        with ThreadPoolExecutor(1) as other:
            free.append(other.submit(try_the_lock).result())

    def read(self):
        self._process_bokeh_event(Document(), "a click")
        look()

    part._process_event = look
    monkeypatch.setattr(pn.reactive.Reactive, "_on_msg", read)
    part._on_msg()
    assert free == [False, True]


def test_a_message_queued_as_the_one_before_it_leaves_is_sent_too(monkeypatch):
    async def story():
        sent, gone = [], asyncio.get_running_loop().create_future()

        def write(connection, msg):
            sent.extend(msg)
            return [gone]

        monkeypatch.setitem(document.extra_socket_handlers, object, write)
        doc = Document()
        connection = Mock(_socket=object(), protocol=Mock(create=lambda kind, events: events))
        document.schedule_write_events(doc, [connection], ["thinking"])
        await until(lambda: sent)
        gone.set_result(None)
        document.schedule_write_events(doc, [connection], ["hint"])
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
        return sent

    assert asyncio.run(story()) == ["thinking", "hint"]


def test_a_message_that_the_server_hands_over_in_a_thread_is_handled_on_the_loop():
    threads = []

    async def scene():
        part, turns = Part(), []
        part._process_event = lambda event: threads.append(threading.current_thread())
        page = Mock(Document, add_next_tick_callback=turns.append)
        await asyncio.to_thread(part._process_bokeh_event, page, "a click")
        assert not threads
        await turns[0]()

    asyncio.run(scene())
    assert threads == [threading.current_thread()]


def test_an_allowed_origin_may_have_capitals():
    workarounds.match_origins_in_any_case()
    assert check_allowlist("laptop.local:5006", ["Laptop.local:5006"])
    assert not check_allowlist("other.local:5006", ["Laptop.local:5006"])
