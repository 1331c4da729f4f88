"""A task's text above the board, and how it stands."""

from collections.abc import Callable

from playground.core.game import Game
from playground.core.pack import Effort
from playground.ui.assets import script, styles
from playground.ui.part import Part


class TaskBanner(Part):
    _esm = script(__file__, "task.js")
    _stylesheets = styles(__file__, "task.css")

    def __init__(self, game: Game, report: Callable[[str], None]) -> None:
        super().__init__(report)
        self._game = game

    def refresh(self) -> None:
        game = self._game
        if not (task := game.task):
            self.draw({"text": None})
            return
        effort = Effort.of(game) if game.over else None
        won = bool(effort and effort.won)
        verdict = f"Won in {effort}" if won else "Not won" if game.over else ""
        begun = game.timeline.cursor > task.start
        self.draw({"text": task.text, "won": won, "verdict": verdict, "begun": begun})

    def do_restart(self) -> None:
        self._game.seek(0)
