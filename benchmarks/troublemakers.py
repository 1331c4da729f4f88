"""What other visitors' long searches, or an endless `--with` game, cost a visitor who only plays."""

import asyncio
import signal
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from tests.web.test_own_code import FILE, move, opened, serving

SECONDS = 15


async def nobody(server: Any) -> None:
    pass


async def six_long_searches(server: Any) -> None:
    for _ in range(6):
        tab = await opened(server, "connect-four")
        tab.send("Board", "seat", seat=1, player="minimax")
        tab.send("Board", "setting", seat=1, value=7)
        await tab.until(lambda tab=tab: tab.states["Board"]["revision"] > 2)
        move(tab, "drop 3")


async def an_endless_move_every_second(server: Any) -> None:
    tab = await opened(server, "faulty")
    while True:
        move(tab, "apply spin")
        await asyncio.sleep(1)


async def first_move(server: Any) -> tuple[float, float]:
    """Seconds until a move in noughts and crosses is shown, and until the bot has answered it."""
    tab = await opened(server, "noughts-and-crosses")
    tab.send("Coach", "speed", speed=8)
    started, taken = time.perf_counter(), []
    move(tab, tab.states["Board"]["scene"]["moves"][0])
    for ply in (1, 2):
        await tab.until(lambda ply=ply: tab.states["Board"]["ply"] >= ply)
        taken.append(time.perf_counter() - started)
    await tab.close()
    return taken[0], taken[1]


async def beside(trouble: Callable[[Any], Awaitable[None]], server: Any) -> list[tuple[float, float]]:
    await first_move(server)  # which starts a worker
    troubling, end, taken = asyncio.ensure_future(trouble(server)), time.monotonic() + SECONDS, []
    while time.monotonic() < end:
        taken.append(await first_move(server))
    troubling.cancel()
    return taken


def main() -> None:
    usual = None
    for trouble in (nobody, six_long_searches, an_endless_move_every_second):
        with tempfile.TemporaryDirectory() as folder, serving(FILE, Path(folder), time_limit=1) as server:
            shown, answered = zip(*asyncio.run(beside(trouble, server)), strict=True)
            started = time.perf_counter()
            server.process.send_signal(signal.SIGINT)
            server.process.wait()
            stopping = time.perf_counter() - started
        usual = usual or statistics.median(answered)
        print(
            f"{trouble.__name__.replace('_', ' '):28} {len(shown):3} moves, shown within {max(shown):.2f} s; "
            f"the answer's median {statistics.median(answered) / usual:.1f} times {usual:.2f} s, "
            f"longest {max(answered):.1f} s; Ctrl-C {stopping:.1f} s"
        )


if __name__ == "__main__":
    main()
