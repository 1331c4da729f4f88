"""The timeline: undo, redo and scrubbing, with rule changes, deals and other lines marked."""

from collections.abc import Callable

from playground.core.game import Game
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.part import Part
from playground.ui.timeline.lines import LinesDialog, nearby_branches
from playground.ui.wording import told, worded

MAX_MARKS = 200


class TimelineBar(Part):
    _esm = script(__file__, "timeline.js")
    _stylesheets = styles(__file__, "timeline.css", "lines.css")

    def __init__(self, game: Game, board: Board, report: Callable[[str], None]) -> None:
        super().__init__(self._say)
        self._game = game
        self._board = board
        self._notify = report
        self._dialog: LinesDialog | None = None
        board.on_redraw.append(self.refresh)  # since which moves may be told has changed

    def refresh(self) -> None:
        game = self._game
        with game.lock:
            history = game.timeline
            first = game.task.start if game.task else 0
            last = told(history.before, history.now, self._board.may_see)
            marks = [
                (n, frame.kind, worded(frame))
                for n, frame in enumerate(history.frames)
                if frame.kind in ("set", "deal") and not game.task
            ]
            state = {
                "at": history.cursor,
                "first": first,
                "length": len(history.frames) - 1,
                "entry": last.notation,
                "words": last.words,
                "marks": marks[-MAX_MARKS:],
                "lines": len(game.tree.ends),
                "branches": nearby_branches(game, self._board),
                "dialog": self._dialog and self._dialog.state(),
            }
        self.draw(state)

    def _say(self, text: str) -> None:
        """The dialog covers the dashboard's notices, so it shows its own."""
        if self._dialog:
            self._dialog.said = text
            self.refresh()
        else:
            self._notify(text)

    def do_mount(self, number: int) -> None:
        self.do_lines(on=False)  # a page that was closed with the dialog open never said so
        super().do_mount(number)

    def do_undo(self) -> None:
        self._game.undo()

    def do_redo(self) -> None:
        self._game.redo()

    def do_seek(self, to: int) -> None:
        self._game.seek(to)

    def do_follow(self, line: int) -> None:
        self._game.follow(line)

    def do_delete(self, line: int, lines: int) -> None:
        """Delete a line. Deleting renumbers the later lines, so a second click must not take the next one."""
        with self._game.lock:
            if lines != len(self._game.tree.ends):
                raise ValueError("The lines changed before that click arrived, so none was deleted.")
            self._game.delete_line(line)
        self._say(f"Line {line} is deleted.")

    def do_undo_delete(self) -> None:
        self._game.undo_delete_line()
        self._say("The line is back.")

    def do_lines(self, on: bool) -> None:
        self._dialog = LinesDialog(self._game, self._board) if on else None
        self.refresh()

    def do_compare(self, one: int, other: int) -> None:
        if self._dialog:
            self._dialog.compare(one, other)
            self.refresh()

    def do_back(self) -> None:
        if self._dialog:
            self._dialog.back()
            self.refresh()

    def do_what_if(self, name: str, text: str, here: bool) -> None:
        if self._dialog:
            self._dialog.what_if(name, text, here)
            self.refresh()
