"""The one gate to a player: load, let the time that has passed pass, act, and save, all or nothing.

Nothing of a player is kept in memory. So two tabs, two servers and a restart all see the same one.
"""

import copy
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from playground.pages.campaign import ledger
from playground.pages.campaign.player import Player
from playground.pages.campaign.points import Points
from playground.pages.campaign.rounds import Round
from playground.store.store import Store


@dataclass(frozen=True)
class Campaign:
    store: Store
    clock: Callable[[], float] = time.time
    points: Points = field(default_factory=Points)

    @contextmanager
    def player(self, profile: int, *, arriving: bool = False) -> Iterator[Player]:
        """What is done to the player is saved on leaving the block, unless it raises."""
        with self.store.transaction() as database:
            now = self.clock()
            saved = ledger.load(database, profile)
            player, seen = copy.deepcopy(saved) or (Player(f"Driver {profile}"), now)
            if arriving and player.ad and player.ad.left:
                player.ad = None  # closing the page closed it early
            player.elapse(max(0, now - seen))  # when the clock goes back, time goes on from there
            yield player
            if not saved or player != saved[0] or now < seen:
                ledger.save(database, profile, player, now)

    def leaderboard(self, profile: int) -> list[ledger.Standing]:
        with self.store.transaction() as database:
            now = self.clock()
            for racer in ledger.racing(database):  # who walked away has lost, even if they never return
                if saved := ledger.load(database, racer):
                    player, seen = saved
                    player.elapse(max(0, now - seen))
                    if not player.playing:
                        ledger.save(database, racer, player, now)
            return ledger.standings(database, profile, self.points)

    def challenge(self, round_id: str) -> tuple[Round, str]:
        """A finished round, and who played it."""
        with self.store.transaction() as database:
            if found := ledger.finished_round(database, round_id.strip()):
                return found
        raise ValueError("This link names no finished game on this server. Copy the whole of it again.")
