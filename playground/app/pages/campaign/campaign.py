"""The one gate to a player: load, let the time that has passed pass, act, and save, all or nothing.

No player is kept in memory. So two tabs, two servers and a restart all see the same one.
"""

import copy
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from playground.app.pages.campaign.player import Campaigner
from playground.app.pages.campaign.rounds import Round, record_of
from playground.app.pages.campaign.rules import Points
from playground.games.carjam.game import CarJam
from playground.store.database import DamagedRow, Locked, decoding
from playground.store.store import Store

# The campaign's queries. Each runs inside the caller's transaction.

TOP = 20
AS_JSON = ("stars", "stamina", "ad")


class Rank(NamedTuple):
    rank: int
    name: str
    wins: int
    losses: int
    score: int
    you: bool


def load(database: Connection, profile: int) -> tuple[Campaigner, float] | None:
    """The player, and what the clock said when they were saved."""
    columns = ["name", "stars", "wins", "losses", "stamina", "ad", "ads", "seen"]
    row = database.execute(
        f"SELECT {', '.join(columns)} FROM players WHERE profile = ?", [profile]
    ).fetchone()
    if not row:
        return None
    query = "SELECT data, record FROM rounds WHERE profile = ? ORDER BY number DESC LIMIT 1"
    latest = database.execute(query, [profile]).fetchall()
    with decoding("this player"):
        fields = dict(zip(columns, row, strict=True))
        player = msgspec.convert(fields | {name: json.loads(fields[name]) for name in AS_JSON}, Campaigner)
        player.rounds = [_round(data, record) for data, record in latest]
        return player, float(fields["seen"])


def save(database: Connection, profile: int, player: Campaigner, now: float) -> None:
    fields = asdict(player)
    database.execute(
        "INSERT OR REPLACE INTO players VALUES "
        "(:profile, :name, :stars, :wins, :losses, :stamina, :ad, :ads, :now)",
        fields | {name: json.dumps(fields[name]) for name in AS_JSON} | {"profile": profile, "now": now},
    )
    for each in fields["rounds"]:
        record = each.pop("record")
        database.execute(
            "INSERT INTO rounds (id, profile, mode, result, data, record) "
            "VALUES (:id, :profile, :mode, :result, :data, :record) ON CONFLICT (id) "
            "DO UPDATE SET result = :result, data = :data, record = :record WHERE rounds.result IS NULL",
            each | {"profile": profile, "data": json.dumps(each), "record": record},
        )


def finished_round(database: Connection, round_id: str) -> tuple[Round, str] | None:
    """A finished round, with its player's name."""
    row = database.execute(
        "SELECT data, record, name FROM rounds JOIN players USING (profile) "
        "WHERE id = ? AND result IS NOT NULL",
        [round_id],
    ).fetchone()
    if not row:
        return None
    data, record, name = row
    with decoding("this round"):
        return _round(data, record), msgspec.convert(name, str)


def racing(database: Connection) -> list[int]:
    query = "SELECT profile FROM rounds WHERE result IS NULL AND mode = 'race'"
    return [profile for (profile,) in database.execute(query)]


def standings(database: Connection, profile: int, points: Points) -> list[Rank]:
    """The top 20 of those who have finished a race, and then this profile if it is lower."""
    rows = database.execute(
        """
        WITH scored AS (SELECT *, wins * :win + losses * :loss AS score FROM players
            WHERE wins + losses > 0),
        ranked AS (SELECT *, ROW_NUMBER() OVER (ORDER BY score DESC, wins DESC, profile) AS place FROM scored)
        SELECT place, name, wins, losses, score, profile FROM ranked
        WHERE place <= :top OR profile = :profile ORDER BY place
        """,
        points._asdict() | {"profile": profile, "top": TOP},
    ).fetchall()
    with decoding("the leaderboard"):
        return msgspec.convert([[*row, whose == profile] for *row, whose in rows], list[Rank])


def _round(data: str, record: str | None) -> Round:
    return msgspec.convert(json.loads(data) | {"record": record or _record_before_schema_5(data)}, Round)


@lru_cache(maxsize=256)
def _record_before_schema_5(data: str) -> str:
    """The record of a round that was stored under schema 4.

    Such a row has a seed, a deal and moves. A record's digest takes a replay, which SQL cannot do.
    """
    fields = json.loads(data)
    game = CarJam(start=json.loads(fields["deal"]), seed=fields["seed"])
    for move in fields["moves"]:
        game.play(move)
    return record_of(game)


# The one gate to a player: load, let the time that has passed pass, act, and save, all or nothing.
#
# No player is kept in memory. So two tabs, two servers and a restart all see the same one.


@dataclass(frozen=True)
class Campaign:
    store: Store
    clock: Callable[[], float] = time.time
    points: Points = field(default_factory=Points)

    @contextmanager
    def player(self, profile: int, *, arriving: bool = False) -> Iterator[Campaigner]:
        """What is done to the player is saved on leaving the block, unless it raises."""
        with self.store.transaction() as database:
            now = self.clock()
            saved = load(database, profile)
            player, seen = copy.deepcopy(saved) or (Campaigner(f"Driver {profile}"), now)
            if arriving and player.ad and player.ad.left:
                player.ad = None  # closing the page closed it early
            player.elapse(max(0, now - seen))  # when the clock goes back, time goes on from there
            yield player
            if not saved or player != saved[0] or now < seen:
                save(database, profile, player, now)

    def look(self, profile: int, *, arriving: bool = False) -> Campaigner:
        """The player as they are now.

        Only time passes, which the next look can work out again: so a locked database is no bar.
        """
        player = None
        try:
            with self.player(profile, arriving=arriving) as player:
                pass
        except Locked:
            if player is None:
                raise
        return player

    def leaderboard(self, profile: int) -> list[Rank]:
        with suppress(Locked), self.store.transaction() as database:
            now = self.clock()
            for racer in racing(database):  # who walked away has lost, even if they never return
                with suppress(DamagedRow):  # which is for its own player to be told
                    if saved := load(database, racer):
                        player, seen = saved
                        player.elapse(max(0, now - seen))
                        if not player.playing:
                            save(database, racer, player, now)
        with self.store.transaction() as database:
            return standings(database, profile, self.points)

    def challenge(self, round_id: str) -> tuple[Round, str]:
        """A finished round, and who played it."""
        with self.store.transaction() as database:
            if found := finished_round(database, round_id.strip()):
                return found
        raise ValueError("This link names no finished game on this server. Copy the whole of it again.")
