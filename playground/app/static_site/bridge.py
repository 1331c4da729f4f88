"""A Bokeh document in a worker, kept in step with its copy on the page. start.js is the other end."""

from collections.abc import Callable
from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.io.doc import set_curdoc
from panel.viewable import Viewable

from playground.ui.workarounds import mark_connected

FROM_PAGE: Any = "page"


class Bridge:
    def __init__(self, root: Viewable, title: str, send: Callable[..., None]) -> None:
        """Send the page a document that shows `root`. `send` takes a message's fields as keywords."""
        self._send = send
        self._document = Document()
        set_curdoc(self._document)
        root.server_doc(self._document, title=title, location=False)
        send(kind="document", document=self._document.to_json(deferred=False))
        self._document.on_change(self._send_change)
        mark_connected(self._document)

    def apply(self, patch: Any) -> None:
        self._document.apply_json_patch(patch, setter=FROM_PAGE)

    def _send_change(self, event: Any) -> None:
        if event.setter != FROM_PAGE:
            models = self._document.models
            serializer = Serializer(references=models.synced_references, deferred=False)
            events = serializer.encode([event])
            models.flush_synced(lambda model: not serializer.has_ref(model))
            self._send(kind="patch", patch={"events": events})
