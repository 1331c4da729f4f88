"""`strong` in Connect Four: beside easyAI's Negamax with a table, and on positions of known value.

`python -m benchmarks.strong FOLDER` adds the second part. Each file there has a position a line, as in Pascal
Pons's test sets: the columns played, from 1, and the score for the player to move.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path
from random import Random
from typing import Any

from easyAI import Negamax as EasyNegamax
from easyAI import TranspositionTable

import playground as pg
from playground.ai.engine.lookahead import Lookahead
from playground.ai.engine.negamax import Allowance, Negamax
from playground.core.bots import Seen
from playground.core.position import following
from playground.examples import ConnectFour

DEPTH, OPENINGS, SECONDS = 7, 50, 0.1


class OutOfTime(Exception):
    pass


class ForEasyAI:
    """Our engine and its estimate, as easyAI wants a game. It takes moves back, which is its quicker way."""

    def __init__(self, position: Any, deadline: float = inf) -> None:
        self.line, self.deadline = [position], deadline

    def possible_moves(self) -> list[str]:
        return list(self.line[-1].legal_moves())

    def make_move(self, move: str) -> None:
        if time.process_time() > self.deadline:
            raise OutOfTime
        self.line.append(following(self.line[-1], move, None))  # type: ignore[arg-type]

    def unmake_move(self, move: str) -> None:
        self.line.pop()

    def switch_player(self) -> None:
        pass

    def is_over(self) -> bool:
        return bool(self.line[-1].over)

    def ttentry(self) -> tuple[str, ...]:
        return tuple(self.line[-1].stacks)

    def scoring(self) -> float:
        return float(200 * self.line[-1].estimate()[self.line[-1].turn] - 100)


def easy_move(position: Any, seconds: float) -> str:
    """The move of the deepest search that ends in time, with one table for all depths."""
    table, deadline, move = TranspositionTable(), time.process_time() + seconds, position.legal_moves()[0]
    with suppress(OutOfTime):
        for depth in range(1, 43):
            move = EasyNegamax(depth, tt=table)(ForEasyAI(position, deadline))
    return str(move)


def opening(seed: int) -> ConnectFour:
    game, rng = ConnectFour(), Random(seed)
    for _ in range(4):
        game.play(rng.choice(game.legal_moves()))
    return game


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def to_the_depth(position: Any) -> object:
    search = Negamax(Lookahead(Seen(position, {}, position.turn), Random(0)))
    return list(islice(search.deepening(position, Allowance(inf)), DEPTH))


def beside_easyai() -> None:
    ours = theirs = points = 0.0
    for seed in range(OPENINGS):
        position = opening(seed).position
        ours += timed(partial(to_the_depth, position))[0]
        theirs += timed(partial(EasyNegamax(DEPTH, tt=TranspositionTable()), ForEasyAI(position)))[0]
        for seat in (0, 1):
            game = opening(seed)
            while not game.over:
                mine = game.turn == seat
                game.play(
                    game.decide(pg.bot("strong", seconds=SECONDS)).move
                    if mine
                    else easy_move(game.position, SECONDS)
                )
            points += game.position.returns()[seat]
    print(
        f"To depth {DEPTH}: {ours:.1f} s against easyAI's {theirs:.1f} s: {theirs / ours:.1f} times as fast"
    )
    print(f"At {SECONDS} s a move, it scores {points:g} of {2 * OPENINGS}")


def score_of(decision: Any, discs: int) -> int | None:
    """22 less the winner's discs at the end, negative for a loss, and None unless it is proved."""
    if not decision.proved or decision.ends_in is None:
        return 0 if decision.proved else None
    return int((22 - (discs + decision.ends_in + 1) // 2) * (1 if decision.value == 1 else -1))


def known_positions(folder: Path) -> None:
    ours = plain = 0.0
    for file in sorted(path for path in folder.iterdir() if not path.suffix):
        exact = wrong = count = 0
        for columns, score in map(str.split, file.read_text(encoding="utf-8").splitlines()):
            game = ConnectFour()
            for column in columns:
                game.play(f"drop {int(column) - 1}")
            seconds, decision = timed(partial(game.decide, "strong"))
            ours, plain = ours + seconds, plain + timed(partial(game.decide, "alphabeta"))[0]
            found = score_of(decision, len(columns))
            count, exact, wrong = (
                count + 1,
                exact + (found == int(score)),
                wrong + (found not in (None, int(score))),
            )
        print(f"{file.name}: {exact} of {count} exact, with the quickest win; {wrong} wrong", flush=True)
    print(f"{ours:.0f} s, against {plain:.0f} s for alphabeta: {ours / plain:.2f} of its time")


if __name__ == "__main__":
    beside_easyai()
    for name in sys.argv[1:]:
        known_positions(Path(name))
