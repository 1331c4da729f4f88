"""Estimating what moves are worth to a seat, by playing on from what it knows."""

import math
from collections.abc import Iterable, Sequence
from operator import gt
from random import Random
from statistics import fmean

from playground.ai.engine.ends import finite
from playground.ai.mcts import Policy
from playground.ai.review.judgements import Interval, Judgement, PairedPlayouts, Work
from playground.core.position import Move, Position, following, make_move
from playground.lab.statistics import Z

LONGEST = 300
"""Moves. A playout is then cut off, and worth the position's `estimate`."""
ALERT_MOVES = 2
"""For this many moves of a playout, a win in one is not overlooked."""
FEWEST, MOST = 24, 200
"""Playouts in a batch."""
BATCHES = 8
SURE, VERY_SURE = 3, 5
"""Standard errors. A game has dozens of moves, so the usual two would find a mistake in most."""

# Playouts with the same number share their hidden cards and their dice. Each purpose has its own numbers.
SIZING, CHOOSING, MEASURING, PROSPECTS = (range(n * 10**6, (n + 1) * 10**6) for n in range(4))

NO_MOVE = object()


class Playouts:
    def __init__(
        self, position: Position, seat: int, policy: Policy, alert: bool, effort: float, ends: set[float]
    ) -> None:
        """Prepare playouts from a position.

        `effort` is about how many moves a batch may make. What playouts end in is added to `ends`.
        """
        self._position, self._seat, self._policy, self._alert = position, seat, policy, alert
        self._effort, self._ends = effort, ends
        self._moves_made = 0
        self._met: set[float] = set()

    def prospects(self, move: Move = NO_MOVE) -> Work[Interval]:
        batch = yield from self._batch_size()
        return self._interval((yield from self._played(move, PROSPECTS[:batch])))

    def judge(self, move: Move, noticeable: float) -> Work[Judgement]:
        """The best of several noisy figures is too high, so the rival is measured again on fresh samples."""
        batch = yield from self._batch_size()
        others = [other for other in self._position.legal_moves() if other != move]
        rival = yield from self._most_promising(others, 2 * batch)
        played: list[float] = []
        rivals: list[float] = []
        for _ in range(BATCHES):
            numbers = MEASURING[len(played) : len(played) + batch]
            played += yield from self._played(move, numbers)
            rivals += yield from self._played(rival, numbers)
            loss = self._interval([theirs - ours for theirs, ours in zip(rivals, played, strict=True)])
            error, least = (loss.high - loss.value) / Z, noticeable * self._spread()
            if loss.value < max(least, error) or loss.value > least + VERY_SURE * error:
                break
        if loss.value <= max(least, SURE * error):
            return Judgement("estimated", loss)
        ahead, behind = sum(map(gt, rivals, played)), sum(map(gt, played, rivals))
        trial = PairedPlayouts(len(others), len(played), ahead, behind)
        return Judgement("estimated", loss, rival, fmean(rivals), trial=trial)

    def _batch_size(self) -> Work[int]:
        self._moves_made = 0
        yield from self._played(NO_MOVE, tries := SIZING[:4])
        return max(FEWEST, min(MOST, int(self._effort * len(tries) / max(self._moves_made, 1))))

    def _most_promising(self, moves: list[Move], playouts: int) -> Work[Move]:
        """The most promising move, by successive halving: the worse half drops out after each round."""
        totals, used = dict.fromkeys(map(str, moves), 0.0), 0
        rounds = math.ceil(math.log2(len(moves)))
        while len(moves) > 1:
            numbers = CHOOSING[used : used + max(4, playouts // (rounds * len(moves)))]
            used += len(numbers)
            for move in moves:
                totals[str(move)] += sum((yield from self._played(move, numbers)))
            moves = sorted(moves, key=lambda move: -totals[str(move)])[: math.ceil(len(moves) / 2)]
        return moves[0]

    def _played(self, move: Move, numbers: Iterable[int]) -> Work[list[float]]:
        results = []
        for number in numbers:
            results.append(self._play(move, number))
            yield
        self._met.update(results)
        return results

    def _play(self, first: Move, number: int) -> float:
        dice, choices = Random(2 * number), Random(2 * number + 1)  # apart, so that the dice stay in step
        world, policy = self._position.sample(self._seat, dice), self._policy
        if first is not NO_MOVE:
            make_move(world, first, dice)
        for made in range(LONGEST):
            if not (moves := world.legal_moves()):
                self._moves_made += made
                self._ends.add(end := finite(float(world.returns()[self._seat])))
                return end
            if self._alert and made < ALERT_MOVES:
                moves = self._winning(world, moves, choices) or moves
            make_move(world, policy(world, moves, choices), dice)
        self._moves_made += LONGEST
        return float((world.returns() if world.over else world.estimate())[self._seat])

    def _winning(self, world: Position, moves: list[Move], rng: Random) -> list[Move]:
        """The moves that end the game better for the mover than its estimate."""
        self._moves_made += 2 * len(moves)
        hoped = world.estimate()[world.turn]
        ends = ((move, following(world, move, rng)) for move in moves)
        return [move for move, end in ends if end.over and end.returns()[world.turn] > hoped]

    def _spread(self) -> float:
        """The gap between the best end and the worst, which is 1 until two have been met."""
        return max(self._met) - min(self._met) or 1.0

    def _interval(self, values: Sequence[float]) -> Interval:
        """The mean's 95% interval, as if one more playout had differed, since equal results prove nothing."""
        mean = fmean(values)
        squares = sum((value - mean) ** 2 for value in values) + self._spread() ** 2
        reach = Z * math.sqrt(squares) / len(values)
        return Interval(mean, mean - reach, mean + reach)
