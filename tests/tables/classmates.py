"""Visitors who play by themselves, and a count of what they leave behind."""

import asyncio
import html
import json
import re
import time
from random import Random

from tornado.httpclient import AsyncHTTPClient

from tests.browser.servers import panel_server
from tests.tables.client import PATIENCE, Tab

BOARDS = {"carjam": "JamBoard", "eel": "EelBoard", "shamano": "BattleBoard"}
LOST_AFTER = 10


def counting_server(folder):
    """It lets go of a closed session within two seconds, where the default is half a minute."""
    soon = ["--check-unused-sessions=500", "--unused-session-lifetime=1500"]
    return panel_server(folder, "apps/", "tests/tables/census.py", *soon)


async def census(url):
    page = await AsyncHTTPClient().fetch(f"{url}/census", request_timeout=PATIENCE)
    return json.loads(html.unescape(re.search(r"<title>(.*)</title>", page.body.decode())[1]))


async def left_behind(url, before, seconds=PATIENCE):
    """What there is more of than `before`, once nothing is or the time is up."""
    deadline = time.monotonic() + seconds
    while True:
        now = await census(url)
        more = {name: now[name] - before[name] for name in before if now[name] > before[name]}
        if not more or time.monotonic() > deadline:
            return more
        await asyncio.sleep(2.5)  # until the census's own session has gone


class Classmate:
    """Makes any legal move, and deals again when the game is over."""

    def __init__(self, tab, game, seed, hosting=False):
        self.tab, self.game, self.part = tab, game, BOARDS[game]
        self.rng = Random(seed)
        self.hosting = hosting

    @property
    def state(self):
        return self.tab.states[self.part]

    def progress(self):
        return self.state["revision"]

    def moves(self):
        scene = self.state["scene"]
        if self.game == "carjam":
            return [] if scene["outcome"] else [f"tap {row} {col}" for row, col in scene["free"]]
        if self.game == "eel":
            return [shift["move"] for shift in scene["shifts"] if shift["after"]] or ["shuffle"] * scene[
                "shuffle"
            ]
        plays = [way["move"] for card in scene["hand"] for way in card["ways"]]
        return plays or [way["move"] for way in scene["others"]]

    def done(self):
        """Whether it is for this visitor to deal again."""
        scene = self.state["scene"]
        over = scene.get("outcome") or scene.get("end") or scene.get("ending")
        return bool(over and self.hosting) if "table" in self.state else bool(over or scene.get("watching"))

    async def turn(self):
        while await self.tab.until(lambda: self.moves() or self.done()) is True:
            if "table" in self.state:
                self.tab.send("TableView", "start")
            else:
                details = {"carjam": {"again": False}, "eel": {"career": False}, "shamano": {}}[self.game]
                self.tab.send(self.part, "deal", **details)
            await self.tab.until(lambda: not self.done())

    async def move(self):
        """Seconds until the board shows it; None if it never does."""
        ply, sent = self.state["ply"], time.perf_counter()
        self.tab.send(self.part, "move", move=self.rng.choice(self.moves()), revision=self.state["revision"])
        try:
            await self.tab.until(lambda: self.state["ply"] != ply, LOST_AFTER)
        except TimeoutError:
            return None
        return self.tab.arrived[self.part] - sent


async def alone(url, game, seed, opponent=None):
    """In a sandbox. Opponents are set to their fastest, so that the visitor's turn comes every second."""
    tab = await Tab(keep_frames=False).open(f"{url}/apps?page={game}&seed={seed}")
    mate = Classmate(tab, game, seed)
    tab.send("Coach", "speed", speed=8)
    if opponent:
        tab.send("RulePanel", "set", name="players", value=2 if game == "eel" else 4)
        tab.send(mate.part, "seat", seat=1, player=opponent)
        await tab.until(lambda: opponent in json.dumps(mate.state["scene"]["players"]))
    return [mate]


async def settled(mates):
    """A sandbox whose rules were changed estimates their effect, for a while."""
    for mate in mates:
        await mate.tab.until(lambda tab=mate.tab: not tab.states.get("Estimate", {}).get("going"))


async def together(url, game, seed, people):
    host = await Tab(keep_frames=False).open(f"{url}/apps?page=table&open={game}")
    tabs = [host]
    code = host.states["TableView"]["code"]
    for seat in range(1, people):
        tabs.append(await Tab(keep_frames=False).open(f"{url}/apps?page=table&code={code}"))
        tabs[-1].send("TableView", "sit", seat=seat)
    await host.until(lambda: sum(bool(seat["name"]) for seat in host.states["TableView"]["seats"]) == people)
    host.send("TableView", "start")
    for tab in tabs:
        await tab.until(lambda tab=tab: BOARDS[game] in tab.states)
    return [Classmate(tab, game, seed + n, hosting=not n) for n, tab in enumerate(tabs)]


async def come_and_go(url, seed):
    """Ten sessions of every sort, which close in mid-game, some while a bot is thinking."""
    mates = [
        *await alone(url, "carjam", seed),
        *await alone(url, "eel", seed),
        *await alone(url, "eel", seed, "beam"),
        *await alone(url, "shamano", seed),
        *await alone(url, "shamano", seed, "mcts"),
        *await together(url, "shamano", seed, 2),
        *await together(url, "eel", seed, 2),
    ]
    menu = await Tab(keep_frames=False).open(f"{url}/apps?page=table")
    mates[1].tab.send("RulePanel", "set", name="lines_to_finish", value=99)
    mates[1].tab.send("Coach", "autoplay", on=True)  # this would go on for minutes, if nothing ended it
    for mate in [mates[0], *mates[2:]]:
        if mate.moves():
            assert await mate.move() is not None
    for tab in [menu, *(mate.tab for mate in mates)]:
        await tab.close()
