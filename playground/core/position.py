"""`Position`, the base class of every game's engine."""

import copy
import inspect
import warnings
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from random import Random
from typing import Any, ClassVar, Generic, Self

from typing_extensions import TypeVar

from playground.core.chance import LazyRandom, outcomes_of
from playground.core.checks import fields
from playground.core.errors import IllegalMove, quoted
from playground.core.overrides import check_overrides
from playground.core.rules import R
from playground.core.values import tidy

# Copying an engine's state. A search does so at every node, and `deepcopy` takes ten times as long.

UNCHANGING = frozenset({type(None), bool, int, float, str})


def copied(value: Any, copies: dict[int, Any]) -> Any:
    """What `deepcopy(value, copies)` gives: an object that is held twice is copied once."""
    kind = type(value)
    if kind in UNCHANGING:
        return value
    if id(value) in copies:
        return copies[id(value)]
    if kind is list:
        twin = copies[id(value)] = value.copy()
        if not UNCHANGING.issuperset(map(type, value)):
            twin[:] = [copied(item, copies) for item in value]
        return twin
    if kind is dict and UNCHANGING.issuperset(map(type, value)):
        twin = copies[id(value)] = {}
        twin.update({key: copied(item, copies) for key, item in value.items()})
        return twin
    if kind is tuple and UNCHANGING.issuperset(map(type, value)):
        return value
    return deepcopy(value, copies)


# What an engine provides: a position that knows its moves and what they do.

Move = Any
"""Anything hashable whose `str` is its notation."""

M = TypeVar("M", default=Any)
"""The type of a game's moves."""

Event = dict[str, Any]


class Position(Generic[M, R]):
    """One moment of a game, with its frozen rules.

    An engine fills in `deal`, `legal_moves` and `apply`, and keeps its state in attributes. If those are
    JSON data, the other methods work as they are. `Position[str, NimRules]` names the types of its moves
    and its rules.
    """

    version: ClassVar[int] = 1
    """Raised when old records would replay differently."""

    has_chance: ClassVar[bool] = True
    """Whether moves use their `rng`. If so, a game's snapshot says where its chance stands."""

    has_secrets: ClassVar[bool] = False
    """Whether seats hide things from each other. If so, others see a bot's steps in their `public` form."""

    rules: R
    turn: int = 0

    events: list[Event] | None = None
    """What led here, for the board to animate. None where nobody watches, as in a bot's search."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        check_overrides(cls, Position)

    def __init__(self, rules: R, **state: Any) -> None:
        vars(self).update(state, rules=rules)

    # What an engine must provide.

    @classmethod
    def deal(cls, rules: R, rng: Random) -> Self:
        raise NotImplementedError

    def legal_moves(self) -> list[M]:
        """The moves that the seat to move may make. Empty once the game is over."""
        raise NotImplementedError

    def apply(self, move: M, rng: Random) -> None:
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
        state = vars(self).copy()
        del state["rules"]
        state.pop("events", None)
        copies: dict[int, Any] = {}
        for name, value in state.items():
            if type(value) not in UNCHANGING:
                state[name] = copied(value, copies)
        return state

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: R) -> Self:
        """The inverse of `state`. It comes from outside; this checks only that no key is missing."""
        keys = cls.deal(rules, Random(0)).state()
        return cls(rules, **copy.deepcopy(fields(state, "The position", keys, [*state])))

    @classmethod
    def implied_rules(cls, state: dict[str, Any]) -> dict[str, Any]:
        """The rules to assume for a start that does not bring its own."""
        return {}

    def copy(self) -> Self:
        return type(self)(self.rules, **self.state())

    def parse(self, text: str) -> M:
        """The move that tidy notation names. Raises ValueError if it is malformed."""
        for move in self.legal_moves():
            if tidy(str(move)) == text:
                return move
        raise self._not_listed(text)

    def check(self, move: M) -> None:
        """Raise IllegalMove, with the reason, if the rules forbid this move."""
        if move not in self.legal_moves():
            raise self._not_listed(move)

    def adopt(self, rules: R) -> None:
        """Take on changed rules in mid-game, in place."""
        self.rules = rules

    def seen_by(self, seat: int) -> dict[str, Any]:
        """The part of `state` that this seat may know."""
        return self.state()

    def glance(self, seat: int) -> Any:
        """Some of what this seat may know, in whatever form is quickest to make and to read."""
        return self.seen_by(seat)

    def sample(self, seat: int, rng: Random) -> Self:
        """A position that this seat cannot tell from this one."""
        return self.copy()

    def result(self) -> dict[str, Any]:
        """A finished game's row in the lab's table. `winner` is a seat or None; `won` is for one player."""
        return {name: getattr(self, name) for name in ("winner", "won", "score") if hasattr(self, name)}

    def returns(self) -> Sequence[float]:
        """What the end is worth to each seat: 1 for a win, 0 for a loss, and even shares for a draw."""
        result, seats = self.result(), self.seats
        if (winner := result.get("winner")) not in (None, -1):  # some write -1 for a draw
            if winner not in range(seats):
                raise ValueError(
                    f"winner must be a seat from 0 to {seats - 1} or None, not {quoted(winner)}."
                )
            return [1.0 if seat == winner else 0.0 for seat in range(seats)]
        if "won" in result and (seats == 1 or "winner" not in result):
            return [1.0 if result["won"] else 0.0] * seats
        return even_shares(seats)

    def estimate(self) -> Sequence[float]:
        """A guess at `returns` before the end, for a search that is cut off."""
        return even_shares(self.seats)

    def outcomes(self, move: M | str) -> list[tuple[float, Self]]:
        """Each position that a move may lead to, with its probability. This one stays as it is.

        Chance that cannot be listed is sampled, and the list is then a `Sampled`.
        """
        return outcomes_of(partial(following, self, self.legal(move)))

    def move_in_words(self, move: M) -> str:
        """A legal move as the timeline tells it, such as "Ada takes two". Every seat reads it."""
        return str(move)

    def picture(self) -> object:
        """A drawing of the position: SVG text, or anything with `_repr_svg_`, such as `pg.board(rows)`.

        With None, the text is shown.
        """
        return None

    def __str__(self) -> str:
        return "\n".join(f"{key}: {value}" for key, value in self.state().items())

    # What it gets.

    def after(self, move: M | str, rng: Random | None = None) -> Self:
        """The position after a move or its notation. This one stays as it is."""
        legal, fixed = self.legal(move), LazyRandom()
        position = following(self, legal, rng or fixed)
        if fixed.rolled:
            warnings.warn(
                f"{quoted(str(legal))} uses chance, and with no generator after() always rolls the same. "
                "Write after(move, rng), or average over outcomes(move).",
                stacklevel=2,
            )
        return position

    def legal(self, move: object) -> M:
        """The move that `move` is or names, if it is legal here."""
        parsed = self.parse(tidy(str(move)))
        self.check(parsed)
        return parsed

    def snapshot(self) -> dict[str, Any]:
        return self.state() | {"rules": self.rules.as_json()}

    def tell(self, kind: str, **details: Any) -> None:
        if self.events is not None:
            self.events.append({"kind": kind, **details})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.snapshot() == other.snapshot()

    def __repr__(self) -> str:
        return str(self)

    def _not_listed(self, move: object) -> IllegalMove:
        moves = ", ".join(map(str, self.legal_moves()[:12]))
        hint = f"Legal moves include: {moves}." if moves else "The game is over."
        return IllegalMove(f"{quoted(str(move))} is not a legal move. {hint}")


_METHODS = frozenset(name for name, member in vars(Position).items() if inspect.isfunction(member))

P = TypeVar("P", bound=Position, default=Any)
"""The type of a game's engine."""


def following(position: P, move: Move, rng: Random) -> P:
    """`position.after(move, rng)`, for a move that is known to be legal."""
    twin = position.copy()
    twin.apply(move, rng)
    return twin


def outcomes_after(position: P, move: Move) -> list[tuple[float, P]]:
    """`position.outcomes(move)`, for a move that is known to be legal."""
    if type(position).outcomes is Position.outcomes:
        return outcomes_of(partial(following, position, move))
    return position.outcomes(move)


def check_state_names(position: Position) -> None:
    """Refuse an attribute that hides one of the position's methods."""
    for name in _METHODS.intersection(vars(position)):
        raise ValueError(
            f"{type(position).__name__} keeps state in self.{name}, but {name}() is a method of every "
            f"position. Rename the attribute, to my_{name} for example."
        )


def has_own_sample(position: Position) -> bool:
    """Whether the engine defines `sample`. If not, a sample is the real position, with all that it hides."""
    return type(position).sample is not Position.sample


def hides_something(position: Position) -> bool:
    """Whether any seat sees less than the whole position, so that a search must sample."""
    return position.has_secrets or has_own_sample(position)


def even_shares(seats: int) -> list[float]:
    """A lone player gets half, as against the game: all of it would be as good as a win."""
    return [1 / max(seats, 2)] * seats
