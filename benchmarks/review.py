"""The processor time of a review, and what it finds, in default games of strong and weak bots."""

import argparse
import statistics
import time
from random import Random
from typing import Any

import playground as pg
from playground.core.bots import Bot, Seen, name_of


def careless(seen: Seen, moves: list[Any], rng: Random) -> Any:
    """Loses late, and often long after the tap to blame, which is the hardest to prove."""
    return seen.bots["random" if rng.random() < 0.3 else "greedy"](seen, moves, rng)


PLAYERS: list[tuple[type[pg.Game], str | Bot]] = [
    (pg.CarJam, "solver"),
    (pg.CarJam, careless),
    (pg.CarJam, "random"),
    (pg.Eel, "beam"),
    (pg.Eel, "random"),
    (pg.Shamano, "priority"),
    (pg.Shamano, "mcts"),
]
TARGET = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    games = parser.parse_args().games
    print("game, bot: median and longest seconds | moves, mistakes, not proved | time ÷ that of playing")
    for kind, bot in PLAYERS:
        seconds, tables, playing = [], [], 0.0
        for seed in range(games * (5 if bot is careless else 1)):
            game, started = kind(seed=seed), time.process_time()
            while not game.over:
                game.play(game.decide(bot).move)
            played = time.process_time()
            review = game.review()
            seconds.append(time.process_time() - played)
            playing += played - started
            tables.append(review.table)
        moves = sum(map(len, tables))
        mistakes = sum((table.move != table.best)[table.loss.notna()].sum() for table in tables)
        unproved = sum((table.basis == "not proved").sum() for table in tables)
        print(
            f"{kind.title}, {name_of(bot)}: {statistics.median(seconds):.2f} {max(seconds):.2f} | "
            f"{moves} {mistakes} {unproved} | {sum(seconds) / playing:.1f}"
            f"{'' if max(seconds) < TARGET else f' | over the target of {TARGET} s'}",
            flush=True,
        )


if __name__ == "__main__":
    main()
