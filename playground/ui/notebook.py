"""Loading Panel into a notebook page, so that a bare `game` shows its dashboard."""

import sys

import panel as pn

_loaded_in: set[str] = set()


def is_served() -> bool:
    """Whether this runs for a page of a server or of a static site, and not for a notebook."""
    return sys.platform == "emscripten" or bool(pn.state.curdoc and pn.state.curdoc.session_context)


def load_panel() -> None:
    """Once for each browser page: a reload keeps the kernel, but loses all that was loaded."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel") or is_served():
        return
    page = shell.kernel.get_parent().get("header", {}).get("session", "")  # type: ignore[union-attr]
    if page not in _loaded_in:
        _loaded_in.add(page)
        # Inline works offline. Colab is online anyway, and loads everything again for each cell.
        pn.extension(inline="google.colab" not in sys.modules)
