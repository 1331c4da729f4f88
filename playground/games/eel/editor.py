"""Eel's position editor."""

from playground.games.eel.verdict import verdict
from playground.ui.assets import script, styles
from playground.ui.editor import DrawnEditor


class EelEditor(DrawnEditor):
    judge = verdict
    left_out = ("outcome", "trail")

    _esm = script(__file__, "editor.js")
    _stylesheets = styles(__file__, "../../ui/editor.css", "editor.css")
