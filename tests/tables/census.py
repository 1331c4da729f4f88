"""An app to serve beside ours. Its page's title counts what the server's process is holding."""

import asyncio
import gc
import json
from collections import Counter

import panel as pn
from bokeh.document import Document
from param.parameterized import Watcher

from playground.app.pages.tables.table import Table
from playground.core.game import Game
from playground.core.history.timeline import Frame
from playground.ui.driver import Driver
from playground.ui.part import Part

KINDS = {
    "games": Game,
    "positions": Frame,
    "drivers": Driver,
    "tables": Table,
    "parts": Part,
    "watchers": Watcher,
}

gc.unfreeze()  # or what the server has set aside would go uncounted
gc.collect()
classes = Counter(map(type, gc.get_objects()))
counts = {name: sum(n for cls, n in classes.items() if issubclass(cls, kind)) for name, kind in KINDS.items()}
counts["sessions"] = (
    sum(bool(each.session_context) for each in gc.get_objects() if type(each) is Document) - 1
)
counts["tasks"] = len(asyncio.all_tasks())
counts["timers"] = sum(not timer.cancelled() for timer in asyncio.get_running_loop()._scheduled)
pn.state.curdoc.title = json.dumps(counts)
