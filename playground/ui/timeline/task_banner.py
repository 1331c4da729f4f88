"""A task's text above the board, and how it stands."""

from collections.abc import Callable
from itertools import pairwise

from playground.core.ending import has_won
from playground.core.game import Game
from playground.core.history.lines import Task
from playground.core.words import counted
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
        won = has_won(game.position, game.human_seats)
        verdict = f"Won in {_effort(game, task)}" if won else "Not won" if game.over else ""
        begun = game.timeline.cursor > task.start
        self.draw({"text": task.text, "won": won, "verdict": verdict, "begun": begun})

    def do_restart(self) -> None:
        self._game.seek(0)


def _effort(game: Game, task: Task) -> str:
    """The people's moves since the task began. A help is a move that the game takes but does not list."""
    timeline = game.timeline
    turns = [
        (before.position, frame.entry)
        for before, frame in pairwise(timeline.frames[task.start : timeline.cursor + 1])
        if before.position.seats == 1 or before.position.turn in game.human_seats
    ]
    helps = sum(position.legal(move) not in position.legal_moves() for position, move in turns)
    moves = counted(len(turns) - helps, "move")
    return f"{moves}, with {counted(helps, 'help')}" if helps else moves
