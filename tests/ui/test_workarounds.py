import asyncio
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import panel as pn
from bokeh.document import Document
from bokeh.models import ImportedStyleSheet
from bokeh.server.server import Server
from bokeh.server.util import check_allowlist
from bokeh.util.token import generate_jwt_token
from panel.io import document
from panel.viewable import Child
from tornado.websocket import websocket_connect

import playground as pg
from playground.ui import workarounds
from playground.ui.chart import Chart, ChartSlot
from playground.ui.part import Part
from playground.ui.profile import Profile
from playground.ui.sound.sound import Sound
from playground.ui.stepper.stepper import Stepper
from tests.tables.client import Tab
from tests.ui.harness import until


class Blank(Part):
    _esm = "export function render() {}"


class Noting(Blank):
    child = Child()

    def __init__(self, **params):
        super().__init__(**params)
        self.noted = []

    def on_shown(self, doc):
        self.noted.append(doc)

    def on_closed(self):
        self.noted.append("closed")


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
        page = Mock(Document, add_next_tick_callback=turns.append, session_context=object())
        await asyncio.to_thread(part._process_bokeh_event, page, "a click")
        assert not threads
        await turns[0]()

    asyncio.run(scene())
    assert threads == [threading.current_thread()]


def test_an_allowed_origin_may_have_capitals():
    workarounds.match_origins_in_any_case()
    assert check_allowlist("laptop.local:5006", ["Laptop.local:5006"])
    assert not check_allowlist("other.local:5006", ["Laptop.local:5006"])


def test_no_stylesheet_has_to_be_fetched():
    for view in [Blank(stylesheets=["p {}"]), ChartSlot()]:
        sheets = view.get_root(Document()).stylesheets
        assert not any(isinstance(sheet, ImportedStyleSheet) for sheet in sheets)
    assert "p {}" in Blank(stylesheets=["p {}"]).get_root(Document()).stylesheets


def test_our_scripts_are_run_as_they_are_and_a_users_is_translated():
    bundles = [
        part.get_root(Document()).bundle
        for part in (Stepper(), Sound(pg.CarJam(), Profile(), print), Blank())
    ]
    assert None not in bundles[:2]
    assert bundles[0] != bundles[1]
    assert bundles[2] is None


def test_a_part_hears_of_its_first_view_and_of_the_end_of_its_last():
    part, first = Noting(), Document()
    roots = [part.get_root(first), part.get_root(Document())]
    part._cleanup(roots[0])
    assert part.noted == [first]
    part._cleanup(roots[1])
    part._cleanup(roots[1])
    assert part.noted == [first, "closed"]


def test_children_are_closed_though_the_session_has_emptied_their_parents_model():
    parent, doc = Noting(child=Noting()), Document()
    root = parent.get_root(doc)
    root.children = []
    parent._cleanup(root)
    assert parent.child.noted == [doc, "closed"]


def test_a_state_goes_one_way_and_an_overtaken_one_is_not_sent():
    part, doc = Blank(), Document()
    root = part.get_root(doc)
    part.state = "newer"
    part._update_model({}, {"state": "older"}, root, root, doc, None)
    assert root.data.state == "newer"
    assert "state" not in root.data._callbacks


def test_a_state_skips_panels_general_conversion(monkeypatch):
    part = Blank()
    root = part.get_root(Document())
    monkeypatch.setattr(part, "_process_param_change", None)
    part.state = "drawn"
    assert root.data.state == "drawn"


def test_each_view_of_a_chart_has_its_own_figure_which_follows_the_data():
    class Dots(Chart):
        def build(self, plot, source):
            plot.scatter("x", "x", source=source)

    chart = Dots({"columns": {"x": [1]}}, height=100)
    plots = [chart.get_root(Document()) for _ in range(2)]
    chart.data = {"columns": {"x": [2, 3]}}
    assert plots[0] is not plots[1]
    assert [plot.select_one({"name": "points"}).data for plot in plots] == [{"x": [2, 3]}] * 2


def test_a_served_part_exchanges_messages_without_delay_and_the_server_is_not_marked_busy():
    class Echo(Blank):
        def on_message(self, message):
            workarounds.send_at_once()
            self.send_message({"heard": message, "busy": pn.state.busy})

    async def story():
        server = Server(lambda doc: Echo().server_doc(doc), address="127.0.0.1", port=0)
        server.start()
        address, token = f"ws://127.0.0.1:{server.port}/ws", generate_jwt_token("session")
        browser = await websocket_connect(address, subprotocols=["bokeh", token])
        try:
            await browser.read_message()
            [session] = server.get_sessions()
            values = {"model": session.document.roots[0].ref, "data": "hello"}
            click = {"type": "event", "name": "data_event", "values": as_map(values)}
            events = [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": click}]
            for piece in [{"msgid": "1", "msgtype": "PATCH-DOC"}, {}, {"events": events}]:
                await browser.write_message(json.dumps(piece))
            while "heard" not in (answer := await browser.read_message()):
                pass
            [connection] = session._subscribed_connections
            tcp = connection._socket.ws_connection.stream.socket
            return answer, tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        finally:
            browser.close()
            await browser.read_message()
            server.unlisten()

    def as_map(values):
        return {"type": "map", "entries": list(values.items())}

    answer, no_delay = asyncio.run(asyncio.wait_for(story(), 30))
    assert json.dumps(as_map({"heard": "hello", "busy": False})).replace(" ", "") in answer.replace(" ", "")
    assert no_delay


def test_a_served_pages_messages_keep_their_order():
    class Counter(Blank):
        def do_move(self, move, revision):
            other.draw({"after": revision})
            self.draw({"move": move, "revision": revision})

    class Other(Blank):
        def do_mark(self):
            self.draw({"marked": True})
            self.send_message({"after": "the state"})

    board, other = Counter(), Other()

    async def story():
        app = {"/board": lambda doc: pn.Column(board, other).server_doc(doc)}
        server = Server(app, address="127.0.0.1", port=0)
        server.start()
        tab = await Tab().open(f"http://localhost:{server.port}/board")
        try:
            for part in ("Counter", "Other"):
                tab.send(part, "ping")
            await tab.until(lambda: len(tab.messages) == 2)
            [session] = server.get_sessions()
            [connection] = session._subscribed_connections
            await until(
                lambda: session.document not in document._WRITE_BLOCK and session._pending_writes is None
            )
            by_bokeh = connection._socket.send_message(connection.protocol.create("OK", "made first"))
            document.dispatch_tornado(connection, msg=connection.protocol.create("OK", "made second"))
            await by_bokeh
            await until(lambda: "made first" in str(tab.frames) and "made second" in str(tab.frames))
            assert str(tab.frames).index("made first") < str(tab.frames).index("made second")

            for size in (1, 200, 70_000):
                tab.send("Counter", "move", move="é" * size, revision=size)
                await tab.until(lambda size=size: tab.states.get("Counter", {}).get("revision") == size)
                assert tab.states == {
                    "Counter": {"move": "é" * size, "revision": size},
                    "Other": {"after": size},
                }
            assert session.document.roots[0].children[0].data.state == board.state

            tab.send("Other", "mark")
            await tab.until(lambda: len(tab.messages) == 3)
            assert tab.states["Other"] == {"marked": True}
        finally:
            await tab.close()
            server.unlisten()

    asyncio.run(asyncio.wait_for(story(), 30))
