"""The one gate to a player: load, let the time that has passed pass, act, and save, all or nothing.

No player is kept in memory. So two tabs, two servers and a restart all see the same one.
"""

import copy
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from playground.pages.campaign import queries
from playground.pages.campaign.player import Player
from playground.pages.campaign.points import Points
from playground.pages.campaign.rounds import Round
from playground.store.database import DamagedRow, Locked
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
            saved = queries.load(database, profile)
            player, seen = copy.deepcopy(saved) or (Player(f"Driver {profile}"), now)
            if arriving and player.ad and player.ad.left:
                player.ad = None  # closing the page closed it early
            player.elapse(max(0, now - seen))  # when the clock goes back, time goes on from there
            yield player
            if not saved or player != saved[0] or now < seen:
                queries.save(database, profile, player, now)

    def look(self, profile: int, *, arriving: bool = False) -> Player:
        """Only time passes, which the next look can work out again: so a locked database is no bar."""
        player = None
        try:
            with self.player(profile, arriving=arriving) as player:
                pass
        except Locked:
            if player is None:
                raise
        return player

    def leaderboard(self, profile: int) -> list[queries.Standing]:
        with suppress(Locked), self.store.transaction() as database:
            now = self.clock()
            for racer in queries.racing(database):  # who walked away has lost, even if they never return
                with suppress(DamagedRow):  # which is for its own player to be told
                    if saved := queries.load(database, racer):
                        player, seen = saved
                        player.elapse(max(0, now - seen))
                        if not player.playing:
                            queries.save(database, racer, player, now)
        with self.store.transaction() as database:
            return queries.standings(database, profile, self.points)

    def challenge(self, round_id: str) -> tuple[Round, str]:
        """A finished round, and who played it."""
        with self.store.transaction() as database:
            if found := queries.finished_round(database, round_id.strip()):
                return found
        raise ValueError("This link names no finished game on this server. Copy the whole of it again.")
