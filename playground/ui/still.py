"""A notebook's output that reads without a kernel too."""

import time
from typing import Any

from playground.core.pictures import Picture, as_image
from playground.ui.assets import script

CHOOSER = script(__file__, "still.js")


def with_still(bundle: dict[str, Any], picture: Picture, needs_python: bool) -> dict[str, Any]:
    """Most viewers take the HTML, so that holds both, and a script leaves the one that works there.

    Where scripts are taken out, the live part is empty. LaTeX and other viewers without HTML take the SVG.
    A part that `needs_python` to draw anything gives way to the picture in a reopened notebook too.
    """
    bundle = bundle | {"image/svg+xml": picture.svg}
    if "text/html" in bundle:
        still, live = as_image(picture.svg, "A still picture of this output"), bundle["text/html"]
        parts = f'<div class="still">{still}</div><div class="live">{live}</div>'
        made = f' data-made="{1000 * time.time():.0f}"' if needs_python else ""
        bundle["text/html"] = f"<div{made}>{parts}<script>{CHOOSER}</script></div>"
    return bundle
