"""Car Chaos Jam's position editor."""

from playground.games.carjam.verdict import verdict
from playground.ui.assets import script, styles
from playground.ui.editor import DrawnEditor


class JamEditor(DrawnEditor):
    judge = verdict
    left_out = ("outcome",)

    _esm = script(__file__, "editor.js")
    _stylesheets = styles(__file__, "../../ui/editor.css", "editor.css")
