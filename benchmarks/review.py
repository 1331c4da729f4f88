"""The processor time of a review, and what it finds, in default games of strong and weak bots.

With `--at-once 30`, what a server needs when so many visitors press Review together.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

import psutil

import playground as pg
from playground.core.bots import Bot, Seen, name_of
from playground.examples import ConnectFour
from tests.browser.servers import Server, panel_server
from tests.tables.client import Tab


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


async def review_at_once(server: Server, visitors: int) -> tuple[float, float, float]:
    """The server's processor seconds until the first review is done and until all are, and its most MB."""
    game = ConnectFour(seed=1)
    while not game.over:
        game.play(game.decide("random").move)
    tabs = [await Tab(keep_frames=False).open(game.link(f"{server.url}/apps")) for _ in range(visitors)]
    process = psutil.Process(server.process.pid)
    started, empty = sum(process.cpu_times()[:2]), process.memory_info().rss
    for tab in tabs:
        tab.send("ReviewPane", "open")
    ends: list[float] = []
    most = empty
    while len(ends) < visitors:
        await asyncio.sleep(0.1)
        most = max(most, process.memory_info().rss)
        reviews = [tab.states["ReviewPane"].get("review") for tab in tabs]
        done = sum(bool(review and not review["running"]) for review in reviews)
        ends += [sum(process.cpu_times()[:2]) - started] * (done - len(ends))
    for tab in tabs:
        await tab.close()
    return ends[0], ends[-1], (most - empty) / 2**20


def a_class(visitors: int) -> None:
    print("visitors: processor seconds to the first and to the last | most MB | each ÷ that of one visitor")
    alone = None
    for size in (1, visitors):
        with tempfile.TemporaryDirectory() as folder, panel_server(Path(folder)) as server:
            first, last, megabytes = figures = asyncio.run(review_at_once(server, size))
        alone = alone or figures
        ratios = " ".join(f"{ours / one:.1f}" for ours, one in zip(figures, alone, strict=True))
        print(f"{size}: {first:.1f} {last:.1f} | {megabytes:.0f} | {ratios}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--at-once", type=int, metavar="VISITORS")
    options = parser.parse_args()
    if options.at_once:
        a_class(options.at_once)
        return
    games = options.games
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
