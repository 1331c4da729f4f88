"""The baseline for `static_site`. In place of a site's main.py, it shows only bare.py's component."""

import json
from collections.abc import Callable

from bokeh.core.json_encoder import serialize_json

from benchmarks.bare import Bare
from playground.app.static_site.bridge import Bridge


def open_page(opening: str, post: Callable[[str], None]) -> Callable[[str], None]:
    bridge = Bridge(Bare(), "Bare", lambda **message: post(serialize_json(message)))
    return lambda text: bridge.apply(json.loads(text)["patch"])
