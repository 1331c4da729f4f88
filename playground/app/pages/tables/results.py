"""A table's finished games, what people thought of them, and both as a spreadsheet."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Self

import msgspec

from playground.app.pages.tables import limits
from playground.app.pages.tables.seating import Seating
from playground.core.checks import fields, whole_number
from playground.core.ending import has_won
from playground.core.faults import FAULTS, explained
from playground.core.game import HUMAN, Game
from playground.core.history.timeline import written_changes
from playground.runtime.files import csv_text

STOPPED = "The host stopped the game."

OF_THE_GAME = ("table", "game", "number", "ended", "rules", "rule_changes", "moves", "outcome")
OF_A_PERSON = ("seat", "role", "name", "played_by", "won", "score", "rating", "comment")

Columns = dict[str, str | int | float | None]


@dataclass
class Result:
    number: int
    about: Columns
    seats: list[Columns]
    record: str
    ratings: dict[str, Columns] = field(default_factory=dict)
    """By person."""

    @classmethod
    def of(cls, game: Game, seating: Seating, number: int, now: float) -> Self:
        kind, frames, position = game.AtTable(type(game)), game.timeline.frames, game.position
        places = range(position.seats)
        won: list[int | None] = [None] * position.seats
        outcome, scores = STOPPED, [None] * position.seats
        try:
            scores = [kind.score(position, place) for place in places]
            if game.over:
                outcome = kind.outcome(position, seating.labels())
                won = [int(has_won(position, [place])) for place in places]
        except FAULTS as error:  # in somebody's own `returns`, which must not cost the table its game
            outcome = explained(error)
        about: Columns = {
            "game": kind.title,
            "ended": datetime.fromtimestamp(now, UTC).isoformat(timespec="seconds"),
            "rules": written_changes(frames[0].position.rules),
            "rule_changes": " | ".join(
                f"after move {frame.moves}: {frame.entry}" for frame in frames if frame.kind == "set"
            ),
            "moves": frames[-1].moves,
            "outcome": outcome,
        }
        seats: list[Columns] = []
        for place, seat in enumerate(seating.seats):
            seats.append(
                {
                    "person": seat.person,
                    "seat": place,
                    "role": kind.role(position, place),
                    "name": seating.names[seat.person] if seat.person else None,
                    "played_by": "person" if seat.player == HUMAN else seat.bot,
                    "won": won[place],
                    "score": scores[place],
                }
            )
        return cls(number, about, seats, game.record().to_json(compact=True))

    def to_json(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        result = msgspec.convert(json.loads(text), cls)
        if "outcome" not in result.about or any("person" not in seat for seat in result.seats):
            raise ValueError("It lacks its outcome or a seat's person.")
        for rating in result.ratings.values():
            fields(rating, "A rating", ("name", "rating", "comment"))
        return result

    def rate(self, person: str, name: str, rating: int, comment: str) -> None:
        """One rating a person: a second replaces the first."""
        rating = whole_number(rating, "A rating", low=1, high=5)
        if len(comment) > limits.COMMENT_LENGTH:
            raise ValueError(
                f"A comment has up to {limits.COMMENT_LENGTH} characters, and this one has {len(comment):,}."
            )
        played = any(seat["person"] == person for seat in self.seats)
        if not played and person not in self.ratings and len(self.ratings) >= limits.RATINGS_A_GAME:
            raise ValueError(f"This game has {limits.RATINGS_A_GAME} ratings, which is the limit.")
        self.ratings[person] = {"name": name, "rating": rating, "comment": comment.strip()}

    def people(self) -> Iterator[Columns]:
        """Each seat with its rating, and then each watcher who left one."""
        ratings = dict(self.ratings)
        for seat in self.seats:
            yield seat | ratings.pop(str(seat["person"]), {})
        for rating in ratings.values():
            yield {"role": "watcher", **rating}


def results_csv(tables: Mapping[str, Iterable[Result]]) -> str:
    head = [*OF_THE_GAME, *OF_A_PERSON]
    rows = (
        {"table": code, "number": result.number, **result.about, **person}
        for code, results in tables.items()
        for result in results
        for person in result.people()
    )
    return csv_text(head, [[row.get(column) for column in head] for row in rows])
