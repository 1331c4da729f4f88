"""What an engine provides: a position that knows its moves and what they do."""

import copy
from random import Random
from typing import Any, ClassVar, Self

from playground.core.checks import fields
from playground.core.errors import IllegalMove, quoted
from playground.core.values import tidy

Move = Any
"""Anything hashable whose `str` is its notation."""

Event = dict[str, Any]


class Position:
    """One moment of a game, with its frozen rules.

    An engine fills in `deal`, `legal_moves` and `apply`, and keeps its state in attributes. If those are
    JSON data, the other methods work as they are.
    """

    version: ClassVar[int] = 1
    """Raised when old records would replay differently."""

    has_chance: ClassVar[bool] = True
    """Whether moves use their `rng`. If so, a game's snapshot says where its chance stands."""

    has_secrets: ClassVar[bool] = False
    """Whether seats hide things from each other. If so, others see a bot's steps in their `public` form."""

    rules: Any
    turn: int = 0

    events: list[Event] | None = None
    """What led here, for the board to animate. None where nobody watches, as in a bot's search."""

    def __init__(self, rules: Any, **state: Any) -> None:
        vars(self).update(state, rules=rules)

    # What an engine must provide.

    @classmethod
    def deal(cls, rules: Any, rng: Random) -> Self:
        raise NotImplementedError

    def legal_moves(self) -> list[Move]:
        """Empty once the game is over."""
        raise NotImplementedError

    def apply(self, move: Move, rng: Random) -> None:
        """Make a legal move, in place."""
        raise NotImplementedError

    # What it may replace.

    @property
    def over(self) -> bool:
        return not self.legal_moves()

    @property
    def seats(self) -> int:
        return 1

    def state(self) -> dict[str, Any]:
        """The position as JSON data, without its rules."""
        return copy.deepcopy({k: v for k, v in vars(self).items() if k not in ("rules", "events")})

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: Any) -> Self:
        """The inverse of `state`. It comes from outside; this checks only that no key is missing."""
        keys = cls.deal(rules, Random(0)).state()
        return cls(rules, **copy.deepcopy(fields(state, "The position", keys, [*state])))

    @classmethod
    def implied_rules(cls, state: dict[str, Any]) -> dict[str, Any]:
        """The rules to assume for a start that does not bring its own."""
        return {}

    def copy(self) -> Self:
        return type(self)(self.rules, **self.state())

    def parse(self, text: str) -> Move:
        """The move that tidy notation names. Raises ValueError if it is malformed."""
        for move in self.legal_moves():
            if tidy(str(move)) == text:
                return move
        raise self._not_listed(text)

    def check(self, move: Move) -> None:
        """Raise IllegalMove, with the reason, if the rules forbid this move."""
        if move not in self.legal_moves():
            raise self._not_listed(move)

    def adopt(self, rules: Any) -> None:
        """Take on changed rules in mid-game, in place."""
        self.rules = rules

    def seen_by(self, seat: int) -> dict[str, Any]:
        """The part of `state` that this seat may know."""
        return self.state()

    def sample(self, seat: int, rng: Random) -> Self:
        """A position that this seat cannot tell from this one."""
        return self.copy()

    def result(self) -> dict[str, Any]:
        """A finished game's row in the lab's table. `winner` is a seat or None; `won` is for one player."""
        return {name: getattr(self, name) for name in ("winner", "won", "score") if hasattr(self, name)}

    def __str__(self) -> str:
        return "\n".join(f"{key}: {value}" for key, value in self.state().items())

    # What it gets.

    def after(self, move: Move, rng: Random | None = None) -> Self:
        """The position after a move or its notation. This one stays as it is."""
        move = self.legal(move)
        following = self.copy()
        following.apply(move, rng or Random(0))
        return following

    def legal(self, move: Move) -> Move:
        """The move that `move` is or names, if it is legal here."""
        move = self.parse(tidy(str(move)))
        self.check(move)
        return move

    def snapshot(self) -> dict[str, Any]:
        return self.state() | {"rules": self.rules.as_json()}

    def tell(self, kind: str, **details: Any) -> None:
        if self.events is not None:
            self.events.append({"kind": kind, **details})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.snapshot() == other.snapshot()

    def __repr__(self) -> str:
        return str(self)

    def _not_listed(self, move: Move) -> IllegalMove:
        moves = ", ".join(map(str, self.legal_moves()[:12]))
        hint = f"Legal moves include: {moves}." if moves else "The game is over."
        return IllegalMove(f"{quoted(str(move))} is not a legal move. {hint}")
