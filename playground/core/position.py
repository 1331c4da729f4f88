"""`Position`, the base class of every game's engine."""

import copy
import inspect
import warnings
from collections.abc import Hashable, Sequence
from functools import lru_cache, partial
from numbers import Real
from random import Random
from typing import Any, ClassVar, Generic, Self

from typing_extensions import TypeVar

from playground.core.chance import LazyRandom
from playground.core.checks import fields
from playground.core.errors import IllegalMove, quoted
from playground.core.moves import Move as Move
from playground.core.moves import Spellings, giving_a_list, plain_move
from playground.core.outcomes import SAMPLES, Sampled, outcomes_of
from playground.core.overrides import check_overrides
from playground.core.rules import R
from playground.core.state import UNCHANGING, copied, frozen
from playground.core.state_json import StateJson
from playground.core.values import tidy
from playground.core.words import listed

M = TypeVar("M", default=Any)
"""The type of a game's moves."""

Event = dict[str, Any]


class Position(Generic[M, R]):
    """One moment of a game, with its frozen rules.

    An engine fills in `deal`, `legal_moves` and `apply`, and keeps its state in attributes, which may be
    anything that can be copied. `Position[str, NimRules]` names the types of its moves and its rules.
    """

    version: ClassVar[int] = 1
    """Raised when old records would replay differently."""

    has_chance: ClassVar[bool] = True
    """Whether moves use their `rng`. If so, a game's snapshot says where its chance stands."""

    has_secrets: ClassVar[bool] = False
    """Whether seats hide things from each other. If so, it says what each knows in `seen_by` and `sample`."""

    counters: ClassVar[tuple[str, ...]] = ()
    """Attributes that only count. Solvers and planners take positions that differ only there as one state."""

    rules: R
    turn: int = 0

    events: list[Event] | None = None
    """What led here, for the board to animate. None where nobody watches, as in a bot's search."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        check_overrides(cls, Position)
        own = inspect.getattr_static(cls, "legal_moves")
        if inspect.isfunction(own) and not hasattr(own, "gives_a_list") and not is_built_in(own):
            cls.legal_moves = giving_a_list(own)  # type: ignore[method-assign, assignment]

    def __init__(self, rules: R, **state: Any) -> None:
        vars(self).update(state, rules=rules)

    # What an engine must provide.

    @classmethod
    def deal(cls, rules: R, rng: Random) -> Self:
        raise NotImplementedError

    def legal_moves(self) -> list[M]:
        """The moves that the seat to move may make, as any iterable. Empty once the game is over."""
        raise NotImplementedError

    def apply(self, move: M, rng: Random) -> Self | None:
        """Make a legal move, in place. Or leave this position as it is, and return the new one."""
        raise NotImplementedError

    # What it may replace.

    @property
    def over(self) -> bool:
        return not self.legal_moves()

    @property
    def seats(self) -> int:
        return 1

    def state(self) -> dict[str, Any]:
        """What the position consists of, without its rules. By default, a copy of its attributes."""
        return _copied_attributes(self)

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
        twin = object.__new__(type(self))
        twin.__dict__ = _copied_attributes(self)
        twin.rules = self.rules
        return twin

    def parse(self, text: str) -> M:
        """The move that notation names. An engine's own `parse` gets it in lower case, with single spaces."""
        found: list[M] = Spellings(self.legal_moves()).fitting(text)
        if len(found) > 1:
            options = listed([quoted(str(move)) for move in found])
            raise IllegalMove(f"{quoted(text)} fits {options}. Spell it as the one that you mean.")
        if not found:
            raise self._not_listed(text)
        return found[0]

    def check(self, move: M) -> None:
        """Raise IllegalMove, with the reason, if the rules forbid this move."""
        if move not in self.legal_moves():
            raise self._not_listed(move)

    def adopt(self, rules: R) -> None:
        """Take on changed rules in mid-game, in place."""
        self.rules = rules

    def seen_by(self, seat: int) -> dict[str, Any]:
        """The part of `state` that this seat may know. With secrets, that is by default only the turn."""
        return {"turn": self.turn} if self.has_secrets else self.state()

    def glance(self, seat: int) -> Any:
        """Some of what this seat may know, in whatever form is quickest to make and to read."""
        return self.seen_by(seat)

    def sample(self, seat: int, rng: Random) -> Self:
        """A position that this seat cannot tell from this one."""
        if self.has_secrets:
            raise NeedsSample(
                f"{type(self).__name__} has secrets, and looking ahead would read them. Give it a "
                "sample(seat, rng): a copy in which all that the seat cannot see is dealt afresh."
            )
        return self.copy()

    def result(self) -> dict[str, Any]:
        """A finished game's row in the lab's table. `winner` is a seat or None; `won` is for one player."""
        return {name: getattr(self, name) for name in ("winner", "won", "score") if hasattr(self, name)}

    def returns(self) -> Sequence[float]:
        """What the end is worth to each seat: 1 for a win, 0 for a loss, and even shares for a draw.

        To a lone player who can neither win nor lose, it is worth the `score`.
        """
        result, seats = self.result(), self.seats
        if seats == 1 and "score" in result and "won" not in result and "winner" not in result:
            return [_as_score(self, result["score"])]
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
        if _plays_for_a_score(self):
            return [_as_score(self, self.score)]  # type: ignore[attr-defined]
        return even_shares(self.seats)

    def outcomes(self, move: M | str) -> list[tuple[float, Self]]:
        """Each position that a move may lead to, with its probability. This one stays as it is.

        Chance that cannot be listed is sampled, with a warning, and the list is then a `Sampled`.
        """
        legal = self.legal(move)
        outcomes = outcomes_of(partial(following, self, legal), state_key)
        if isinstance(outcomes, Sampled):
            warn_of_sampling(self, legal)
        return outcomes

    def move_in_words(self, move: M) -> str:
        """A legal move as the timeline tells it, such as "Ada takes two". Every seat reads it."""
        return "a secret move" if self.has_secrets else str(move)

    def picture(self) -> object:
        """A drawing of the position: SVG text, or anything with `_repr_svg_`, such as `pg.board(rows)`.

        With None, the text is shown.
        """
        return None

    def __str__(self) -> str:
        return "\n".join(f"{key}: {value}" for key, value in _contents(self).items())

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
        parsed: M = read_move(self, move)
        self.check(parsed)
        return parsed

    def snapshot(self) -> dict[str, Any]:
        """The position and its rules as JSON data."""
        return StateJson(type(self)).written(_contents(self)) | {"rules": self.rules.as_json()}

    def tell(self, kind: str, **details: Any) -> None:
        if self.events is not None:
            self.events.append({"kind": kind, **details})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self.rules == other.rules and state_key(self) == state_key(other)

    def __hash__(self) -> int:
        return hash(state_key(self))

    def __repr__(self) -> str:
        return str(self)

    def _not_listed(self, move: object) -> IllegalMove:
        moves = ", ".join(map(str, self.legal_moves()[:12]))
        hint = f"Legal moves include: {moves}." if moves else "The game is over."
        return IllegalMove(f"{quoted(str(move))} is not a legal move. {hint}")


class NeedsSample(ValueError):
    """Something has tried to look ahead in a game that has secrets and no `sample`."""


_METHODS = frozenset(name for name, member in vars(Position).items() if inspect.isfunction(member))

P = TypeVar("P", bound=Position, default=Any)
"""The type of a game's engine."""


def is_built_in(code: object) -> bool:
    """Whether a class or a function is one of the package's own."""
    return getattr(code, "__module__", "").startswith("playground.")


def _attributes(position: Position) -> dict[str, Any]:
    attributes = vars(position).copy()
    del attributes["rules"]
    attributes.pop("events", None)
    return attributes


def _copied_attributes(position: Position) -> dict[str, Any]:
    attributes = _attributes(position)
    copies: dict[int, Any] = {}
    for name, value in attributes.items():
        if type(value) not in UNCHANGING:
            attributes[name] = copied(value, copies)
    return attributes


def _contents(position: Position) -> dict[str, Any]:
    """`state()`, only to be read, and so not copied."""
    return _attributes(position) if type(position).state is Position.state else position.state()


def state_key(position: Position, without: tuple[str, ...] = ()) -> Hashable:
    """What stands for a position's state in a table, leaving some attributes out. It cannot change."""
    contents = vars(position) if type(position).state is Position.state else position.state()
    names = _in_order(tuple(contents), without)
    met: dict[int, Any] = {}
    values = [contents[name] for name in names]
    return names, *[value if type(value) in UNCHANGING else frozen(value, met) for value in values]


@lru_cache(maxsize=1024)
def _in_order(names: tuple[str, ...], without: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted({*names} - {*without, "rules", "events"}))


def counters_of(position: Position) -> tuple[str, ...]:
    """The engine's `counters`, checked."""
    counters: object = position.counters
    if not (isinstance(counters, tuple | list | set) and set(counters) <= _contents(position).keys()):
        raise ValueError(
            f"{type(position).__name__}.counters is {quoted(counters)}. It must name attributes that only "
            'count, as in counters = ("score",). If yours means something else, rename it.'
        )
    return tuple(counters)


def state_size(position: Position) -> int:
    """About how many numbers and texts a state holds, which is what copying and keeping it cost."""
    size, waiting = 0, [state_key(position)]
    while waiting:
        part = waiting.pop()
        size += 1 + len(part) // 32 if isinstance(part, str | bytes) else 1
        if isinstance(part, tuple | frozenset):
            waiting += part
    return size


def read_move(position: Position, move: object) -> Move:
    """The move that `move` is or names. It may still be illegal, if the engine has its own `parse`."""
    text = str(plain_move(move))
    return position.parse(text if type(position).parse is Position.parse else tidy(text))


def make_move(position: Position, move: Move, rng: Random) -> None:
    """Make a legal move in place, also if the engine's `apply` returns a new position."""
    if (after := position.apply(move, rng)) is not None:
        become(position, after)


def become(position: Position, returned: object) -> None:
    """Take on the state of the position that `apply` has returned, if it is one."""
    if isinstance(returned, Position):
        vars(position).update(vars(returned))


def following(position: P, move: Move, rng: Random) -> P:
    """`position.after(move, rng)`, for a move that is known to be legal."""
    twin = position.copy()
    if (after := twin.apply(move, rng)) is not None:
        become(twin, after)
    return twin


def outcomes_after(position: P, move: Move) -> list[tuple[float, P]]:
    """`position.outcomes(move)`, for a move that is known to be legal, and with no warning."""
    if type(position).outcomes is Position.outcomes:
        return outcomes_of(partial(following, position, move), state_key)
    return position.outcomes(move)


def warn_of_sampling(position: Position, move: Move) -> None:
    warnings.warn(
        f"The chance in {type(position).__name__}'s move {quoted(str(move))} cannot be listed, so its "
        f"outcomes are {SAMPLES} samples, which may miss a rare one. Use rng's choice, choices, randint, "
        "sample or shuffle with fewer ways to fall, or only compare its random() with numbers; or define "
        "outcomes(move).",
        stacklevel=3,
    )


def _plays_for_a_score(position: Position) -> bool:
    if not hasattr(position, "score") or hasattr(position, "won") or hasattr(position, "winner"):
        return False
    return position.seats == 1 and type(position).returns is Position.returns


def _as_score(position: Position, score: object) -> float:
    if not isinstance(score, Real):
        advice = " Put @property above it." if callable(score) else ""
        raise ValueError(f"{type(position).__name__}.score must be a number, not {quoted(score)}.{advice}")
    return float(score)


def has_estimate(position: Position) -> bool:
    """Whether `estimate` tells one unfinished position from another."""
    return type(position).estimate is not Position.estimate or _plays_for_a_score(position)


def check_it_can_be_kept(position: Position) -> None:
    """Refuse an attribute that cannot be copied, as every move and every search must do."""
    if type(position).copy is not Position.copy:
        return
    for name, value in _attributes(position).items():
        try:
            copied(value, {})
        except (TypeError, RecursionError, copy.Error) as error:
            raise ValueError(
                f"{type(position).__name__}.{name} cannot be kept, since a position is copied at every move "
                f"({error}). Keep a list or other data there, or move it out of the position."
            ) from None


def check_state_names(position: Position) -> None:
    """Refuse an attribute that hides one of the position's methods."""
    for name in _METHODS.intersection(vars(position)):
        raise ValueError(
            f"{type(position).__name__} keeps state in self.{name}, but {name}() is a method of every "
            f"position. Rename the attribute, to my_{name} for example."
        )


def has_own_sample(position: Position) -> bool:
    """Whether the engine defines `sample`, without which a game with secrets cannot be searched."""
    return type(position).sample is not Position.sample


def hides_something(position: Position) -> bool:
    """Whether any seat sees less than the whole position, so that a search must sample."""
    return position.has_secrets or has_own_sample(position)


def even_shares(seats: int) -> list[float]:
    """A lone player gets half, as against the game: all of it would be as good as a win."""
    return [1 / max(seats, 2)] * seats
