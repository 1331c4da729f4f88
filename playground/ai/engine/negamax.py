"""Deepening alpha-beta at full speed, for `strong` and the review. A test holds it to `minimax`.

It is negamax with a transposition table, null windows, killer moves and a history order, and keeps no tree.
"""

import time
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from math import inf, nextafter
from typing import Any, NamedTuple

from playground.ai.engine.depth_first import DEEPEST, OverBudget
from playground.ai.engine.ends import DRAW, LOSS, WIN, finite
from playground.ai.engine.lookahead import Lookahead, Outcomes, legal_moves
from playground.core.outcomes import Sampled
from playground.core.position import Move, Position, state_key, state_size
from playground.runtime.time_limit import thread_time

WON, DECIDED = 1e13, 1e12
"""A win that is n moves away is worth WON − n. No guess counts for more than DECIDED."""
LARGEST_STATE, TABLE_SIZE = 600, 8_000_000
"""In numbers and texts. A larger state, as one that holds its history, is too slow to look up."""


class Allowance:
    """How many positions, and how many seconds of computing, a search may take."""

    def __init__(self, positions: float, seconds: float = inf) -> None:
        self.spent = 0
        self._whole, self._began = (positions, seconds), thread_time()
        self.release(1)

    def release(self, share: float) -> None:
        """Allow this share of the whole, counting what has been spent."""
        self._positions, self._seconds = (share * limit for limit in self._whole)
        self._look_at = -inf

    def spend(self) -> None:
        self.spent += 1
        if self.spent > self._positions:
            raise OverBudget
        if (now := time.monotonic()) > self._look_at:  # the thread's own clock is slow to read
            if (left := self._began + self._seconds - thread_time()) <= 0:
                raise OverBudget
            self._look_at = now + left


class Option(NamedTuple):
    """A first move with its worth, which may be only the most that it can have."""

    move: Move
    worth: float
    exact: bool


@dataclass(frozen=True)
class Depth:
    """What a search to one depth has found. Worths are the seat's, in the units of `returns`."""

    depth: int
    move: Move
    worth: float
    proved: bool
    result: int
    """`WIN` or `LOSS`, if that is sure, and otherwise `DRAW`."""
    ends_in: int | None
    """In how many moves that comes, with best play."""
    options: list[Option]
    line: list[Move]
    """The best play, as far as no chance comes into it."""
    positions: int


class Entry:
    """Bounds on a position's value to the side to move, if it is searched `depth` moves deep."""

    __slots__ = ("best", "depth", "high", "low")

    def __init__(self) -> None:
        self.low, self.high, self.depth = -inf, inf, 0.0
        self.best: str | None = None


class Negamax:
    """Searches for the lookahead's seat, against all others. One table serves all its positions."""

    def __init__(self, lookahead: Lookahead) -> None:
        self._lookahead, self._ends, self._seat = lookahead, lookahead.ends, lookahead.seat
        self._table: dict[Hashable, Entry] = {}
        self._history: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        self._killers: dict[int, str] = {}
        self._by_state, self._room = True, 0
        self._guesses = 0
        self._options: list[tuple[Move, float, bool]] = []
        self._allowance = Allowance(inf)
        self.met_chance = False
        self._plain, self._bonus = self._scale()

    def _scale(self) -> tuple[bool, float]:
        """Whether every end is a sure win, draw or loss; and if not, the bonus for a win."""
        plain = not (self._ends.graded or self.met_chance)
        return plain, 0 if plain else self._ends.bonus()

    def deepening(self, root: Position, allowance: Allowance, depth: int = 1) -> Iterator[Depth]:
        """Yield what each depth finds, until that is proved or `OverBudget` is raised."""
        self._allowance = allowance
        if depth == 1:
            size = state_size(root)
            if not (self._by_state and size <= LARGEST_STATE):  # then entries go by the way from their root
                self._table.clear()
            self._by_state, self._room = size <= LARGEST_STATE, TABLE_SIZE // min(size, LARGEST_STATE)
        while depth <= DEEPEST:
            self._guesses, self._options = 0, []
            value = self._search(root, depth, -inf, inf, 0, ())
            if (scale := self._scale()) != (self._plain, self._bonus):
                self._plain, self._bonus = scale
                self._table.clear()
                continue
            yield (found := self._found(root, depth, value))
            # The table may show a win beyond this depth, while a quicker one is still to be found.
            if not self._guesses or (found.ends_in is not None and found.ends_in <= depth):
                return
            depth += 1

    def loses(self, root: Position, move: Move, depth: int, allowance: Allowance) -> bool:
        """Whether a move is proved to lose within this depth."""
        self._allowance = allowance
        outcomes = self._lookahead.outcomes(root, move)
        return (
            self._after(root.turn, outcomes, depth - 1, -DECIDED - 2, -DECIDED - 1, 1, (str(move),))
            < -DECIDED - 1
        )

    def _search(
        self, position: Position, depth: int, alpha: float, beta: float, ply: int, way: tuple[str, ...]
    ) -> float:
        """The position's value to the side that moves there. Outside the window, that is only a bound."""
        self._allowance.spend()
        turn, moves = position.turn, legal_moves(position)
        if not moves or not depth:
            value = self._guess(position) if moves else self._end(position, ply)
            return value if turn == self._seat else -value
        if self._plain and alpha >= WON - ply - 1:  # no win from here can be quicker than the one in hand
            return WON - ply - 1
        key = state_key(position) if self._by_state else way
        if (entry := self._table.get(key)) is None:
            entry = Entry()
            if len(self._table) < self._room:
                self._table[key] = entry
        elif ply and (known := self._recalled(entry, depth, alpha, beta, ply)) is not None:
            return known

        guesses, best, best_name, floor = self._guesses, -inf, None, alpha
        for name, move in self._ordered(turn, moves, entry.best, ply):
            after, below = self._lookahead.outcomes(position, move), (*way, name)
            if best_name is None or len(after) > 1:
                value = self._after(turn, after, depth - 1, floor, beta, ply + 1, below)
            else:  # it is probably no better, and that is quicker to show
                value = self._after(turn, after, depth - 1, floor, nextafter(floor, inf), ply + 1, below)
                if floor < value < beta and depth > 1:
                    value = self._after(turn, after, depth - 1, floor, beta, ply + 1, below)
            if not ply:
                self._options.append((move, value, value > floor or depth == 1 or len(after) > 1))
            if best_name is None or value > best:
                best, best_name, floor = value, name, max(floor, value)
            if best >= beta:
                self._killers[ply] = name
                self._history[turn][name] += depth * depth
                break
        self._remember(entry, best, inf if guesses == self._guesses else depth, alpha, beta, ply)
        if best > alpha or entry.best is None:
            entry.best = best_name
        return best

    def _after(
        self,
        turn: int,
        outcomes: Outcomes,
        depth: int,
        alpha: float,
        beta: float,
        ply: int,
        way: tuple[str, ...],
    ) -> float:
        """A move's value to the side that made it."""
        if len(outcomes) > 1 or isinstance(outcomes, Sampled):
            self.met_chance = True
            self._guesses += isinstance(outcomes, Sampled)
            return sum(
                probability * self._after(turn, [(1, after)], depth, -inf, inf, ply, (*way, str(number)))
                for number, (probability, after) in enumerate(outcomes)
            )
        after = outcomes[0][1]
        if (after.turn == self._seat) == (turn == self._seat):
            return self._search(after, depth, alpha, beta, ply, way)
        return -self._search(after, depth, -beta, -alpha, ply, way)

    def _ordered(
        self, turn: int, moves: list[Move], best: str | None, ply: int
    ) -> Iterator[tuple[str, Move]]:
        """Each move with its name: the best so far, then the last to cut at this level, then by history."""
        named = {str(move): move for move in moves}
        for name in (best, self._killers.get(ply)):
            if name in named:
                yield name, named.pop(name)
        for name in sorted(named, key=self._history[turn].__getitem__, reverse=True):
            yield name, named[name]

    def _guess(self, position: Position) -> float:
        self._guesses += 1
        return max(-DECIDED, min(finite(self._lookahead.score(position, False, self._seat)), DECIDED))

    def _end(self, position: Position, ply: int) -> float:
        returns = self._lookahead.worth(position, True)
        result = self._ends.result(position, returns)
        if self._plain and result != DRAW:
            return result * (WON - ply)
        return finite(returns[self._seat]) + result * self._bonus

    # The table counts a win's moves from its own position, and a search from the root.

    def _recalled(self, entry: Entry, depth: int, alpha: float, beta: float, ply: int) -> float | None:
        low, high = self._shifted(entry.low, -ply), self._shifted(entry.high, -ply)
        deep_enough = entry.depth >= depth
        if (low >= beta or low == high) and (deep_enough or self._is_decided(low)):
            value, sure = low, low > 0 or low == high
        elif high <= alpha and (deep_enough or self._is_decided(high)):
            value, sure = high, high < 0
        else:
            return None
        if not (sure and self._is_decided(value)):
            if not deep_enough:
                return None
            self._guesses += entry.depth < inf
        return value

    def _remember(
        self, entry: Entry, value: float, depth: float, alpha: float, beta: float, ply: int
    ) -> None:
        if entry.depth != depth:
            entry.low, entry.high, entry.depth = -inf, inf, depth
        kept = self._shifted(value, ply)
        if value > alpha:
            entry.low, entry.high = kept, max(entry.high, kept)
        if value < beta:
            entry.low, entry.high = min(entry.low, kept), kept

    def _is_decided(self, value: float) -> bool:
        return self._plain and DECIDED < abs(value) < inf

    def _shifted(self, value: float, plies: int) -> float:
        return (value + plies if value > 0 else value - plies) if self._is_decided(value) else value

    # What it has found, for the seat.

    def _found(self, root: Position, depth: int, value: float) -> Depth:
        side = 1 if root.turn == self._seat else -1
        move = next(move for move, each, _ in self._options if each == value)
        options = [Option(move, self._worth(side * each), exact) for move, each, exact in self._options]
        worth, decided = self._worth(side * value), self._is_decided(value)
        proved = decided or not self._guesses
        result = self._ends.result_worth(worth)[0] if proved and not self._ends.graded else DRAW
        ends_in = round(WON - abs(value)) if decided else None
        line = self._line(root, move, ends_in or depth)
        return Depth(depth, move, worth, proved, result, ends_in, options, line, self._allowance.spent)

    def _worth(self, value: float) -> float:
        if self._is_decided(value):
            return float(max(self._ends.worths(WIN if value > 0 else LOSS), default=value))
        return self._ends.result_worth(value, self._bonus)[1]

    def _line(self, position: Any, move: Move, length: int) -> list[Move]:
        line = [move]
        while len(line) < length and len(outcomes := self._lookahead.outcomes(position, line[-1])) == 1:
            position = outcomes[0][1]
            entry = self._table.get(state_key(position) if self._by_state else tuple(map(str, line)))
            if not (entry and (best := [each for each in legal_moves(position) if str(each) == entry.best])):
                break
            line.append(best[0])
        return line
