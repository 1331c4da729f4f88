"""What one person is told of a table, beside the board. It reads no hand, pile or seed."""

from typing import Any

from playground.app.pages.tables import limits
from playground.app.pages.tables.results import Result
from playground.app.pages.tables.table import Table
from playground.core.checks import LONGEST


def scene(table: Table, person: str) -> dict[str, Any]:
    seating = table.seating
    playing = seating.phase == "playing"
    return {
        "title": table.kind.title,
        "game": seating.game,
        "code": table.code,
        "phase": seating.phase,
        "number": len(table.results) if seating.phase == "over" else len(table.results) + 1,
        "host": seating.names[seating.host],
        "hosting": person == seating.host,
        "name": seating.names[person],
        "seat": seating.seat_of(person),
        "turn": table.game.turn if playing else None,
        "your_turn": playing and table.seat_played_by(person) == table.game.turn,
        "seats": [_seat(table, number, person) for number in range(len(seating.seats))],
        "bots": list(table.bots),
        "watchers": [seating.names[watcher] for watcher in table.tabs.watchers()],
        "results": [_result(result, person) for result in table.results],
        "log": seating.log,
        "stalled": playing and table.driver.stalled(),
        "warning": table.warning,
        "limits": {
            "name": LONGEST,
            "comment": limits.COMMENT_LENGTH,
            "grace": limits.GRACE_SECONDS,
        },
    }


def _seat(table: Table, number: int, person: str) -> dict[str, Any]:
    seat = table.seating.seats[number]
    return {
        "role": table.role(number),
        "name": seat.person and table.seating.names[seat.person],
        "bot": seat.bot,
        "host": seat.person == table.seating.host,
        "away": seat.person is not None and table.tabs.is_away(seat.person),
        "handed_over": seat.handed_over,
        "may_hand_over": table.overdue(number) and seat.person != person and table.may_hand_over(person),
    }


def _result(result: Result, person: str) -> dict[str, Any]:
    """A result as this person is told it. Others' ratings are for the host's spreadsheet alone."""
    return {
        "number": result.number,
        "outcome": result.about["outcome"],
        "ratings": len(result.ratings),
        "yours": result.ratings.get(person),
    }
