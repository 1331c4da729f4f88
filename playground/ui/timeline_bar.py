"""The timeline: undo, redo and scrubbing, with rule changes and deals marked."""

from collections.abc import Callable

from playground.core.game import Game
from playground.ui.assets import script, styles
from playground.ui.part import Part
from playground.ui.wording import worded

MAX_MARKS = 200


class TimelineBar(Part):
    _esm = script(__file__, "timeline.js")
    _stylesheets = styles(__file__, "timeline.css")

    def __init__(self, game: Game, report: Callable[[str], None]) -> None:
        super().__init__(report)
        self._game = game

    def refresh(self) -> None:
        history = self._game.timeline
        marks = [
            (n, frame.kind, worded(frame))
            for n, frame in enumerate(history.frames)
            if frame.kind in ("set", "deal")
        ]
        length = len(history.frames) - 1
        self.draw(
            {
                "at": history.cursor,
                "length": length,
                "entry": worded(history.now),
                "marks": marks[-MAX_MARKS:],
            }
        )

    def do_undo(self) -> None:
        self._game.undo()

    def do_redo(self) -> None:
        self._game.redo()

    def do_seek(self, to: int) -> None:
        self._game.seek(to)
