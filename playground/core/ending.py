"""Who has won. The board, its sound, tasks, tables, the lab and tournaments all ask here."""

from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import Any, Literal, NamedTuple

from playground.core.errors import quoted
from playground.core.faults import Fault
from playground.core.position import Position, check_state_names


class Ending(NamedTuple):
    """How a finished game came out."""

    kind: Literal["some won", "all won", "all lost", "draw"]
    """A lone player is "all". A game that only ends, with nobody ahead, is a draw."""
    winners: tuple[int, ...]
    returns: tuple[float, ...]

    @property
    def winner(self) -> int | None:
        """The seat that has won, if just one has."""
        return self.winners[0] if len(self.winners) == 1 else None


def ending_of(position: Position) -> Ending:
    """The seats with the highest `returns()` have won.

    Where all get the same, that cannot tell a joint win from a draw. Then `won` decides if the game has
    it, and otherwise 1 is a win, and for a lone player 0 is a loss.
    """
    returns = _returns(position)
    best, seats = max(returns), tuple(range(len(returns)))
    if min(returns) < best:
        return Ending("some won", tuple(seat for seat in seats if returns[seat] == best), returns)
    result, alone = position.result(), len(seats) == 1
    if "won" in result and (alone or "winner" not in result):
        won = bool(result["won"])
    elif "score" in result and "winner" not in result:  # the returns may be that score, and 1 only a point
        won = None
    elif alone:
        won = True if best >= 1 else False if best <= 0 else None
    else:
        won = True if best == 1 and "winner" not in result else None
    if won is None:
        return Ending("draw", (), returns)
    return Ending("all won", seats, returns) if won else Ending("all lost", (), returns)


def has_won(position: Position, seats: Iterable[int]) -> bool:
    """Whether the game is over, and one of these seats has won it."""
    return position.over and not set(seats).isdisjoint(ending_of(position).winners)


def result_of(position: Position) -> dict[str, Any]:
    """A finished game's `result()`, with `winner` or `won` as its ending has them."""
    result = position.result()
    if "winner" not in result and type(position).returns is Position.returns:
        return result  # its ending comes from this very `won`, if it has any
    ending = ending_of(position)
    if "won" in result and "winner" not in result:
        return result
    if "winner" in result or (len(ending.returns) > 1 and ending.kind != "all won"):
        return result | {"winner": ending.winner}
    return result if ending.kind == "draw" else result | {"won": ending.kind == "all won"}


def _returns(position: Position) -> tuple[float, ...]:
    check_state_names(position)
    returns: Any = position.returns()
    if type(position).returns is not Position.returns:
        listed = isinstance(returns, Collection) and not isinstance(returns, Mapping)
        if not (listed and len(returns) == position.seats and all(isinstance(x, Real) for x in returns)):
            name = type(position).__name__
            raise Fault(f"{name}.returns must give a number for each seat, but gave {quoted(returns)}.")
    return tuple(returns)
