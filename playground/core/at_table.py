"""What a shared table needs to know of a game. The defaults suit any."""

import inspect
import secrets
from collections.abc import Mapping
from typing import Any, ClassVar

from playground.core.ending import ending_of
from playground.core.position import Move, Position
from playground.core.words import listed


class AtTable:
    """A game may bring a subclass, as its `AtTable`, to be told in its own words."""

    fixed: ClassVar[Mapping[str, Any]] = {}
    """Rules that have one value at every table."""

    def __init__(self, game: type[Any]) -> None:
        self.game = game

    @property
    def title(self) -> str:
        return str(self.game.title)

    @property
    def blurb(self) -> str:
        return inspect.cleandoc(vars(self.game).get("__doc__") or "").partition("\n\n")[0]

    def role(self, position: Any, seat: int) -> str:
        return f"Seat {seat}"

    def outcome(self, position: Any, names: list[str]) -> str:
        ending = ending_of(position)
        if ending.kind != "some won":
            return {"all won": "The game is won.", "all lost": "The game is lost."}.get(
                ending.kind, "A draw."
            )
        winners = [f"{self.role(position, seat)} ({names[seat]})" for seat in ending.winners]
        return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}."

    def score(self, position: Any, seat: int) -> Any:
        return float(ending_of(position).returns[seat]) if position.over else None

    def timed(self, move: Move, seconds: float) -> Move:
        """The move with the time that the server measured, in place of any that a browser claims."""
        return move

    def deal(self, rules: Mapping[str, Any]) -> Any:
        """A new game with a long seed, since a short one could be recovered from a hand of cards."""
        game = self.game(self.game.Rules(**{**rules, **self.fixed}), seed=secrets.randbits(128))
        if game.position.seats < 2:
            raise ValueError(f"A table needs two seats or more, and {self.title} has one under these rules.")
        return game

    def suits(self, position: Position) -> bool:
        """Whether the game has a table under the rules of this position."""
        return position.seats > 1 or bool(self.fixed)
