"""The campaign's queries. Each runs inside the caller's transaction."""

import json
from dataclasses import asdict
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from playground.games.carjam.game import CarJam
from playground.pages.campaign.player import Player
from playground.pages.campaign.points import Points
from playground.pages.campaign.rounds import Round, record_of
from playground.store.database import decoding

TOP = 20
AS_JSON = ("stars", "stamina", "ad")


class Standing(NamedTuple):
    rank: int
    name: str
    wins: int
    losses: int
    score: int
    you: bool


def load(database: Connection, profile: int) -> tuple[Player, float] | None:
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
        player = msgspec.convert(fields | {name: json.loads(fields[name]) for name in AS_JSON}, Player)
        player.rounds = [_round(data, record) for data, record in latest]
        return player, float(fields["seen"])


def save(database: Connection, profile: int, player: Player, now: float) -> None:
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
    """With its player's name."""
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


def standings(database: Connection, profile: int, points: Points) -> list[Standing]:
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
        return msgspec.convert([[*row, whose == profile] for *row, whose in rows], list[Standing])


def _round(data: str, record: str | None) -> Round:
    return msgspec.convert(json.loads(data) | {"record": record or _record_before_schema_5(data)}, Round)


@lru_cache(maxsize=256)
def _record_before_schema_5(data: str) -> str:
    """Such a row has a seed, a deal and moves. A record's digest takes a replay, which SQL cannot do."""
    fields = json.loads(data)
    game = CarJam(start=json.loads(fields["deal"]), seed=fields["seed"])
    for move in fields["moves"]:
        game.play(move)
    return record_of(game)
