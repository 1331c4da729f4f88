"""The timeline's dialog, to follow, compare and delete lines, and to start one with another rule."""

from typing import Any

import param

from playground.core import values
from playground.core.checks import whole_number
from playground.core.game import Game
from playground.core.what_if import WhatIf
from playground.ui.board import Board
from playground.ui.line_comparison import compared
from playground.ui.line_list import listed_lines
from playground.ui.wording import by_label

SECRET_REASON = "That move is not legal there."


class LinesDialog:
    """Exists while the dialog is open."""

    def __init__(self, game: Game, board: Board) -> None:
        self._game = game
        self._board = board
        self._pair: tuple[int, int] | None = None
        self.said = ""

    def state(self) -> dict[str, Any]:
        game = self._game
        if self._pair and max(self._pair) >= len(game.tree.ends):  # deleted from another dashboard
            self._pair = None
        return {
            "lines": listed_lines(game),
            "present": game.tree.present,
            "comparison": self._pair and compared(game, self._board, self._pair),
            "rules": [] if game.task else self._rules(),
            "midway": game.timeline.cursor > game.timeline.last_deal() and bool(game.timeline.undone),
            "said": self.said,
            "deleted": game.deleted_lines,
        }

    def _rules(self) -> list[dict[str, Any]]:
        rules = self._game.position.rules
        return [
            {
                "name": name,
                "label": rule.label,
                "value": values.shown(getattr(rules, name)),
                "choices": _choices(rule),
            }
            for name, rule in self._game.Rules.declared().items()
        ]

    def compare(self, one: int, other: int) -> None:
        last = len(self._game.tree.ends) - 1
        self._pair = (whole_number(one, "The line", high=last), whole_number(other, "The line", high=last))
        self.said = ""

    def back(self) -> None:
        self._pair, self.said = None, ""

    def what_if(self, name: str, text: str, here: bool) -> None:
        """Ends with the old line and the new one side by side."""
        game = self._game
        rule = game.Rules.rule(name)
        with by_label(rule):
            value = values.read(rule, values.tidy(str(text)))
        old = game.tree.present
        outcome = game.what_if(game.timeline.cursor if here else None, **{name: value})
        self._pair = (old, game.tree.present) if old != game.tree.present else None
        self.said = self._told(outcome)

    def _told(self, outcome: WhatIf) -> str:
        """A refusal may tell of the hand of the seat that it refuses."""
        game = self._game
        if outcome.stopped_at is None or game.over or self._board.may_see(game.turn):
            return str(outcome)
        return str(WhatIf(outcome.played, outcome.moves, outcome.stopped_at, SECRET_REASON))


def _choices(rule: Any) -> list[str]:
    """Empty for a rule whose value is typed."""
    if isinstance(rule, param.Boolean):
        return [values.shown(True), values.shown(False)]
    return [*map(values.shown, rule.objects)] if type(rule) is param.Selector else []
