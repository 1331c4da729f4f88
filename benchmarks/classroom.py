"""A class on one server: real sessions over loopback, beside a bare Panel app under the same load.

`python -m benchmarks.classroom 30` runs one size of class, and `... sessions` only the count of leftovers.
"""

import asyncio
import re
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

import psutil

from tests.browser.servers import panel_server
from tests.tables.classmates import (
    BOARDS,
    LOST_AFTER,
    alone,
    census,
    come_and_go,
    counting_server,
    left_behind,
    settled,
    together,
)
from tests.tables.client import Tab

SECONDS = 20
SESSIONS = 300
MOST_RATIO, MOST_MEGABYTES = 5, 10
HALL, MOST_MILLISECONDS = 100, 250
"""From this size on, the target is the 95th percentile itself, since a bare app is overloaded too."""

# Thirty visitors, ten at each game. A number is a shared table's people, and a name a sandbox's opponent.
CLASS: list[tuple[str, int | str | None]] = [
    ("shamano", 4),
    ("eel", 2),
    ("shamano", "mcts"),
    *[("carjam", None), ("shamano", "priority"), ("eel", "beam"), ("carjam", None), ("eel", None)] * 4,
    *[("carjam", None), ("shamano", "priority"), ("carjam", None)],
]


class BareMate:
    """A visitor of benchmarks/bare.py, where a move only adds one to a number."""

    def __init__(self, tab: Any) -> None:
        self.tab = tab

    def progress(self) -> int:
        return int(self.tab.states.get("Bare", 0))

    async def turn(self) -> None:
        pass

    async def move(self) -> float | None:
        ply, sent = self.tab.states.get("Bare"), time.perf_counter()
        self.tab.say("Bare", "move")
        await self.tab.until(lambda: self.tab.states.get("Bare") != ply, LOST_AFTER)
        return float(self.tab.arrived["Bare"] - sent)


async def arrive(url: str, size: int) -> list[Any]:
    mates: list[Any] = []
    for seed, (game, others) in enumerate(cycle(CLASS)):
        if len(mates) >= size:
            break
        shared = isinstance(others, int)
        mates += await (together if shared else alone)(url, game, seed, others)
    return mates


async def lesson(mates: list[Any]) -> list[float | None]:
    """Each moves once a second, or as soon after as it is their turn. Returns what each move took."""
    taken: list[float | None] = []
    end = time.monotonic() + SECONDS

    async def play(mate: Any, due: float) -> None:
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            try:
                await asyncio.wait_for(mate.turn(), end - time.monotonic())
            except TimeoutError:
                return
            taken.append(await mate.move())
            due = max(due + 1, time.monotonic())

    rng = Random(0)
    await asyncio.gather(*(play(mate, time.monotonic() + rng.random()) for mate in mates))
    return taken


@asynccontextmanager
async def lab_run(url: str) -> AsyncIterator[None]:
    """The largest run that the server allows, started again whenever it ends."""
    tab = await Tab(keep_frames=False).open(f"{url}/apps?page=lab&of=shamano")
    tab.send("BalanceLab", "setting", name="games", value=20_000)

    async def keep_going() -> None:
        while True:
            await tab.until(lambda: not tab.states["BalanceLab"]["going"], None)
            if trouble := tab.states["BalanceLab"]["trouble"]:
                raise RuntimeError(f"The lab's run stopped: {trouble}")
            tab.send("BalanceLab", "run")
            await tab.until(lambda: tab.states["BalanceLab"]["going"])

    await tab.until(lambda: tab.states["BalanceLab"]["played"])
    going = asyncio.create_task(keep_going())
    yield
    going.cancel()
    with suppress(asyncio.CancelledError):
        await going
    await tab.close()


def report(name: str, taken: list[float | None]) -> float:
    times = [1000 * seconds for seconds in taken if seconds is not None]
    cuts = statistics.quantiles(times, n=100)
    print(
        f"  {name:11} median {cuts[49]:6.1f} ms   p95 {cuts[94]:6.1f} ms   p99 {cuts[98]:6.1f} ms   "
        f"{len(taken) / SECONDS:5.1f} moves a second   {len(taken) - len(times)} lost"
    )
    return cuts[94]


def complaints(server: Any) -> list[str]:
    usual = r"Starting Bokeh|app running at|nused sessions|connection (opened|closed:)|Connection created"
    return [line for line in server.log if not re.search(usual, line)]


async def a_class(size: int, ours: Any, bare: Any) -> bool:
    # What is loaded once is no session's. These stay, idle, or the class would reuse their memory.
    early = [mate for game in BOARDS for mate in await alone(ours.url, game, 0)]
    process = psutil.Process(ours.process.pid)
    empty = process.memory_info().rss
    mates = await arrive(ours.url, size)
    plain = [BareMate(await Tab(keep_frames=False).open(f"{bare.url}/bare")) for _ in mates]
    await settled(mates)
    async with lab_run(ours.url):
        baseline = await lesson(plain) if size < HALL else []
        for mate in plain:
            mate.tab.say("Bare", "send at once")
        tuned = await lesson(plain)
        process.cpu_percent()
        taken = await lesson(mates)
        busy = process.cpu_percent()
        megabytes = (process.memory_info().rss - empty) / 2**20 / len(mates)
    logged = complaints(ours)
    overtaken = sum(mate.tab.overtaken for mate in mates)
    for mate in [*early, *plain, *mates]:
        await mate.tab.close()
    print(f"{len(mates)} visitors for {SECONDS} s")
    p95 = report("Playground", taken)
    print(f"  ratio of p95 {p95 / report('bare, tuned', tuned):.1f}, with the same socket options")
    if baseline:
        ratio = p95 / report("bare Panel", baseline)
        print(f"  ratio of p95 {ratio:.1f}, with Panel's own")
        quick = ratio <= MOST_RATIO
    else:
        quick = p95 < MOST_MILLISECONDS
    print(f"  {megabytes:.1f} MB a session   {busy:.0f}% of a core")
    print(f"  {overtaken} messages out of order   {len(logged)} errors or warnings logged")
    print(*logged[:20], sep="", end="")
    return quick and megabytes <= MOST_MEGABYTES and None not in taken and not overtaken and not logged


async def sessions(ours: Any) -> bool:
    await come_and_go(ours.url, SESSIONS)  # so that what a process makes only once is not counted
    if left := await left_behind(ours.url, {"sessions": 0, "games": 0, "parts": 0}):
        raise RuntimeError(f"The first ten sessions left {left}.")
    before = await census(ours.url)
    for seed in range(SESSIONS // 10):
        await come_and_go(ours.url, seed)
    left = await left_behind(ours.url, before, 30)
    print(f"After {SESSIONS} sessions, left in memory: {left or 'no ' + ', '.join(before)}")
    return not left


def main(parts: list[str]) -> None:
    for part in parts:
        with tempfile.TemporaryDirectory() as folder, counting_server(Path(folder)) as ours:
            if part == "sessions":
                met = asyncio.run(sessions(ours))
            else:
                with panel_server(Path(folder), "benchmarks/bare.py") as bare:
                    met = asyncio.run(a_class(int(part), ours, bare))
        if part in ("30", "100", "sessions"):
            print("  targets", "met" if met else "MISSED")


if __name__ == "__main__":
    main(sys.argv[1:] or ["30", "100", "sessions"])
