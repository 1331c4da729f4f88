"""A pack set for a class of 100, who each move once a second; and how long twenty levels take to choose."""

import asyncio
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

import playground as pg
from benchmarks.classroom import complaints, lesson, report
from playground.app.pages.tables.classes.store import ClassStore
from playground.store.store import Store
from playground.ui.addresses import class_address
from tests.browser.servers import panel_server
from tests.tables.classmates import Classmate
from tests.tables.client import Tab

PLAYERS = 100


class Player:
    """Taps at random, which soon loses, so that the reviews never run out."""

    def __init__(self, tab: Any, seed: int) -> None:
        self.tab, self._mate = tab, Classmate(tab, "carjam", seed)
        self.moves = 0
        self.began: list[float] = []
        """When the first move of each try was sent."""

    async def turn(self) -> None:
        if not self._mate.moves():
            self.tab.send("PlayerView", "start_again")
            await self.tab.until(self._mate.moves)

    async def move(self) -> float | None:
        self.moves += 1
        if not self._mate.state["ply"]:
            self.began.append(time.perf_counter())
        taken: float | None = await self._mate.move()
        return taken


async def joined(address: str, number: int) -> Player:
    tab = await Tab(keep_frames=False).open(address)
    tab.send("PlayerView", "join", name=f"Player {number}")
    await tab.until(lambda: "JamBoard" in tab.states)
    tab.send("PlayerView", "open", level=number % 5)
    await tab.until(lambda: tab.states["PlayerView"]["number"] == number % 5)
    return Player(tab, number)


async def a_class(server: Any, pack: pg.Pack) -> None:
    host = await Tab(keep_frames=False).open(f"{server.url}/apps{class_address(pack.link())}")
    code = host.states["HostView"]["code"]
    players = [await joined(f"{server.url}/apps?page=table&code={code}", number) for number in range(PLAYERS)]
    shown: list[float] = []  # when the host's page first counted each try

    def tries() -> int:
        return sum(level["tries"] for level in host.states["HostView"]["levels"])

    async def watch() -> None:
        while await host.until(lambda: tries() > len(shown), None):
            shown.extend([host.arrived["HostView"]] * (tries() - len(shown)))

    watching = asyncio.create_task(watch())
    taken = await lesson(players)
    began = sorted(moment for player in players for moment in player.began)
    await host.until(lambda: len(shown) >= len(began))
    watching.cancel()
    report("Playground", taken)
    store = Store(server.folder / "playground_data" / "playground.sqlite3")
    attempts = ClassStore(store).load(code).attempts
    store.close()
    behind = max(seen - sent for seen, sent in zip(shown, began, strict=True))
    made, stored = sum(each.moves for each in players), sum(each.moves for each in attempts)
    print(f"  {made:,} moves made, {stored:,} stored")
    waiting = sum(each.needs_review for each in attempts)
    print(f"  {sum(each.reviewed for each in attempts)} tries reviewed meanwhile, and {waiting} waiting")
    print(f"  The host's page was at most {behind:.2f} s behind, over {len(began)} tries")
    print(*complaints(server)[:20], sep="", end="")
    for tab in [host, *(player.tab for player in players)]:
        await tab.close()


def main() -> None:
    aims, started = np.linspace(0.95, 0.2, 20), time.perf_counter()
    pack = pg.levels(pg.CarJamRules(), aims, bots="erring", seed=1, workers=2)
    seconds = time.perf_counter() - started
    rates = [pg.simulate(level, 1000, "erring", seed=2).table.won.mean() for level in pack.levels]
    furthest = 100 * max(abs(rates - aims))
    print(
        f"20 levels in {seconds:.0f} s. In 1,000 more games each, the furthest is {furthest:.0f} points off"
    )
    with tempfile.TemporaryDirectory() as folder, panel_server(Path(folder)) as server:
        asyncio.run(a_class(server, pg.Pack(pack.contents[::4])))


if __name__ == "__main__":
    main()
