"""The campaign's queries. Each runs inside the caller's transaction."""

import json
from dataclasses import asdict
from sqlite3 import Connection
from typing import NamedTuple

from playground.pages.campaign.player import Ad, Player
from playground.pages.campaign.points import Points
from playground.pages.campaign.rival import Rival
from playground.pages.campaign.rounds import Round
from playground.pages.campaign.stamina import Stamina

TOP = 20


class Standing(NamedTuple):
    rank: int
    name: str
    wins: int
    losses: int
    score: int
    you: bool


def load(database: Connection, profile: int) -> tuple[Player, float] | None:
    """The player, and what the clock said when they were saved."""
    row = database.execute(
        "SELECT name, stars, wins, losses, stamina, ad, ads, seen FROM players WHERE profile = ?", [profile]
    ).fetchone()
    if not row:
        return None
    name, stars, wins, losses, stamina, ad, ads, seen = row
    latest = database.execute(
        "SELECT data FROM rounds WHERE profile = ? ORDER BY number DESC LIMIT 1", [profile]
    )
    stars, stamina, ad = map(json.loads, (stars, stamina, ad))
    rounds = [_round(data) for (data,) in latest]
    return Player(name, stars, wins, losses, Stamina(**stamina), ad and Ad(**ad), ads, rounds), seen


def save(database: Connection, profile: int, player: Player, now: float) -> None:
    fields = asdict(player)
    database.execute(
        "INSERT OR REPLACE INTO players VALUES "
        "(:profile, :name, :stars, :wins, :losses, :stamina, :ad, :ads, :now)",
        fields
        | {name: json.dumps(fields[name]) for name in ("stars", "stamina", "ad")}
        | {"profile": profile, "now": now},
    )
    database.executemany(
        "INSERT INTO rounds (id, profile, mode, result, data) VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) "
        "DO UPDATE SET result = excluded.result, data = excluded.data WHERE rounds.result IS NULL",
        [(each["id"], profile, each["mode"], each["result"], json.dumps(each)) for each in fields["rounds"]],
    )


def finished_round(database: Connection, round_id: str) -> tuple[Round, str] | None:
    """With its player's name."""
    row = database.execute(
        "SELECT data, name FROM rounds JOIN players USING (profile) WHERE id = ? AND result IS NOT NULL",
        [round_id],
    ).fetchone()
    return (_round(row[0]), row[1]) if row else None


def racing(database: Connection) -> list[int]:
    query = "SELECT profile FROM rounds WHERE result IS NULL AND mode = 'race'"
    return [profile for (profile,) in database.execute(query)]


def standings(database: Connection, profile: int, points: Points) -> list[Standing]:
    """The top 20 of those who have finished a race, and then this profile if it is lower."""
    rows = database.execute(
        """
        WITH scored AS (SELECT *, wins * :win + losses * :loss AS score FROM players WHERE wins + losses),
        ranked AS (SELECT *, ROW_NUMBER() OVER (ORDER BY score DESC, wins DESC, profile) AS place FROM scored)
        SELECT place, name, wins, losses, score, profile FROM ranked
        WHERE place <= :top OR profile = :profile ORDER BY place
        """,
        points._asdict() | {"profile": profile, "top": TOP},
    )
    return [Standing._make([*row, whose == profile]) for *row, whose in rows]


def _round(data: str) -> Round:
    fields = json.loads(data)
    return Round(**fields | {"rival": fields["rival"] and Rival(**fields["rival"])})
