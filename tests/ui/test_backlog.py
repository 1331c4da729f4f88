import asyncio
from unittest.mock import Mock

from bokeh.document import Document
from panel.io import document

from tests.ui.harness import until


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
