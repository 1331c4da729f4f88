"""The server's processor time for a move, in this tree and in 0.1.0, beside a bare Panel app.

`python -m benchmarks.served_move` runs every case, and `... carjam eel-table` only those.
"""

import asyncio
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import psutil

from benchmarks.classroom import BareMate, complaints
from benchmarks.games_speed import ROOT, first_release
from tests.browser.servers import panel_server
from tests.tables.classmates import alone, together
from tests.tables.client import Tab

GAMES = 6
"""Played at once, on each server."""
WARMING_MOVES, MOVES = 3, 70
"""In each game. Car Chaos Jam's and Shamano's come to an end in that time, and are dealt again."""
PAUSE = 0.1
MOST_RATIO = 0.5

# The game, and how many people share its table.
CASES = {
    "carjam": ("carjam", None),
    "eel": ("eel", None),
    "shamano": ("shamano", None),
    "eel-table": ("eel", 2),
    "shamano-table": ("shamano", 4),
}


async def play(mates: list[Any], moves: int) -> int:
    """Until one game has had this many more moves, its bots' included. Returns how many it had."""
    first = mates[0]
    begun = first.progress()

    async def keep_moving(mate: Any) -> None:
        while True:
            await asyncio.sleep(PAUSE)
            reached = first.progress()
            try:
                await mate.turn()
            except TimeoutError:
                if first.progress() == reached:
                    raise
                continue  # somebody who is out waits for the rest of the game
            if await mate.move() is None:
                raise RuntimeError("A move was lost.")

    async with asyncio.TaskGroup() as group:
        players = [group.create_task(keep_moving(mate)) for mate in mates]
        await first.tab.until(lambda: first.progress() >= begun + moves, None)
        for player in players:
            player.cancel()
    return int(first.progress() - begun)


async def milliseconds_a_move(server: Any, games: list[list[Any]]) -> float:
    """Of all the server's threads. Its worker processes only think for slow bots, and are left out."""
    process = psutil.Process(server.process.pid)
    await asyncio.gather(*(play(mates, WARMING_MOVES) for mates in games))
    before = sum(process.cpu_times()[:2])
    moves = sum(await asyncio.gather(*(play(mates, MOVES) for mates in games)))
    seconds = sum(process.cpu_times()[:2]) - before
    return float(1000 * seconds / moves)


async def visitors(url: str, game: str, people: int | None) -> list[list[Any]]:
    return [
        await (together(url, game, seed, people) if people else alone(url, game, seed))
        for seed in range(GAMES)
    ]


async def bare_visitors(url: str) -> list[list[Any]]:
    tabs = [await Tab(keep_frames=False).open(f"{url}/bare") for _ in range(GAMES)]
    for tab in tabs:
        tab.say("Bare", "send at once")
    return [[BareMate(tab)] for tab in tabs]


async def compare(names: list[str], ours: Any, theirs: Any, bare: Any) -> None:
    """All three are played at the same time, so that they meet the same load."""
    mates: list[Any] = []
    for name in names:
        games = await asyncio.gather(
            visitors(ours.url, *CASES[name]), visitors(theirs.url, *CASES[name]), bare_visitors(bare.url)
        )
        new, old, least = await asyncio.gather(*map(milliseconds_a_move, (ours, theirs, bare), games))
        verdict = "met" if new / old <= MOST_RATIO else "MISSED"
        print(f"{name:14} {new:5.2f} ms   0.1.0 {old:5.2f} ms   ratio {new / old:.2f}, {verdict}", end="")
        print(f"   bare {least:.2f} ms, ratio {new / least:.1f}", flush=True)
        mates += [mate for served in games for game in served for mate in game]
    for mate in mates:  # only now, or clearing up after one case would count against the next
        await mate.tab.close()


def main(names: list[str]) -> None:
    if unknown := set(names) - set(CASES):
        sys.exit(f"There is no case {', '.join(sorted(unknown))}. Choose from: {', '.join(CASES)}.")
    with ExitStack() as stack:

        def serve(app: str, root: Path) -> Any:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            return stack.enter_context(panel_server(folder, app, root=root))

        ours = serve("apps/", ROOT)
        theirs = serve("apps/", stack.enter_context(first_release()))
        bare = serve("benchmarks/bare.py", ROOT)
        asyncio.run(compare(names or list(CASES), ours, theirs, bare))
        print(*complaints(ours), sep="", end="")


if __name__ == "__main__":
    main(sys.argv[1:])
