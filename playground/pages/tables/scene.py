"""What one person is told of a table, beside the board. It reads no hand, pile or seed."""

from typing import Any

from playground.core import names
from playground.pages.tables import limits
from playground.pages.tables.results import Result
from playground.pages.tables.table import Table


def scene(table: Table, person: str) -> dict[str, Any]:
    company = table.company
    playing = company.phase == "playing"
    return {
        "title": table.kind.title,
        "game": company.game,
        "code": table.code,
        "phase": company.phase,
        "number": len(table.results) + (company.phase != "over"),
        "host": company.names[company.host],
        "hosting": person == company.host,
        "name": company.names[person],
        "seat": company.seat_of(person),
        "your_turn": playing and table.seat_played_by(person) == table.game.turn,
        "seats": [_seat(table, number, person) for number in range(len(company.seats))],
        "bots": list(table.game.bots),
        "watchers": [company.names[watcher] for watcher in table.guests.watchers()],
        "results": [_result(result, person) for result in table.results],
        "log": company.log,
        "stalled": playing and table.driver.stalled(),
        "warning": table.warning,
        "limits": {
            "name": names.LONGEST,
            "comment": limits.COMMENT_LENGTH,
            "grace": limits.GRACE_SECONDS,
        },
    }


def _seat(table: Table, number: int, person: str) -> dict[str, Any]:
    seat = table.company.seats[number]
    return {
        "role": table.role(number),
        "name": seat.person and table.company.names[seat.person],
        "bot": seat.bot,
        "host": seat.person == table.company.host,
        "away": bool(seat.person) and table.guests.away_for(seat.person or "") is not None,
        "handed_over": seat.handed_over,
        "may_hand_over": table.overdue(number) and seat.person != person and table.may_hand_over(person),
    }


def _result(result: Result, person: str) -> dict[str, Any]:
    """Others' ratings are for the host's spreadsheet alone."""
    return {
        "number": result.number,
        "outcome": result.about["outcome"],
        "ratings": len(result.ratings),
        "yours": result.ratings.get(person),
    }
