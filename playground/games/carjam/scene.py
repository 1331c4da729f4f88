"""What the board draws, and what a click on it means once the game has moved on."""

from typing import Any

from playground.core.watcher import Watcher
from playground.games.carjam.crowd import free_cells
from playground.games.carjam.engine import Jam
from playground.games.carjam.moves import DELETE, UNLOCK, Exchange, Move, Tap
from playground.games.carjam.rules import NAMES
from playground.pathfinding.find_path import Found
from playground.pathfinding.grid import Cell


def walk(jam: Jam, before: Jam) -> Found | None:
    """The search behind the move that led here, if somebody walked."""
    events = jam.events or []
    return before.route(events[0]["cell"]) if events and events[0]["kind"] == "walks" else None


def scene(jam: Jam, walked: Found | None) -> dict[str, Any]:
    return {
        **jam.state(),
        "capacity": jam.rules.car_capacity,
        "locked": max(0, jam.rules.max_slots - jam.rules.slots),
        "free": [tap.cell for tap in jam.legal_moves()],
        "events": jam.events or [],
        "path": walked and walked.path,
    }


def picture(jam: Jam, *lit: Tap) -> dict[str, Any]:
    """A small one, for a step of a bot's or a clip."""
    return {
        "kind": "jam",
        "board": jam.board,
        "waiting": jam.waiting,
        "slots": jam.rules.slots,
        "cars": jam.cars[:3],
        "aboard": jam.aboard,
        "capacity": jam.rules.car_capacity,
        "lit": [tap.cell for tap in lit],
    }


def who(jam: Jam, tap: Tap) -> str:
    return f"{NAMES[jam.at(tap.cell)]} at {tap.cell}"


def longest_route(jam: Jam, tries: int | None = None) -> Found | None:
    """The search with the most to see, among those who can leave or the first `tries` of them."""
    routes = (jam.route(cell) for cell in free_cells(jam.columns)[:tries])
    return max(routes, key=lambda found: found.expanded, default=None)


def follow(move: Move, events: list[dict[str, Any]]) -> Move | None:
    """A click is for a character, wherever a dropping column has taken it since."""
    if isinstance(move, Tap):
        return (cell := _tracked(move.cell, events)) and Tap(cell)
    if isinstance(move, Exchange):
        one, other = _tracked(move.one, events), _tracked(move.other, events)
        return one and other and Exchange(one, other)
    same_car = all(event["kind"] != "departs" for event in events)
    return move if move == UNLOCK or (move == DELETE and same_car) else None


def _tracked(cell: Cell, events: list[dict[str, Any]]) -> Cell | None:
    """Where the character at this cell stands after these events; None if it has left."""
    for event in events:
        if event["kind"] in ("walks", "vanishes") and event["cell"] == cell:
            return None
        if event["kind"] == "drops" and event["cell"][1] == cell[1] and event["cell"][0] > cell[0]:
            cell = (cell[0] + 1, cell[1])
        if event["kind"] == "exchanges" and cell in event["cells"]:
            one, other = event["cells"]
            cell = other if cell == one else one
    return cell


# What a move did, for the board to animate.


class Narrator(Watcher):
    def before_tap(self, jam: Jam, cell: Cell) -> None:
        jam.tell("walks", cell=cell, spot=len(jam.waiting))

    def before_refill(self, jam: Jam, cell: Cell) -> None:
        if jam.reserve:
            jam.tell("drops", cell=cell, color=jam.reserve[0])

    def before_get_in(self, jam: Jam, color: str) -> None:
        jam.tell("boards", spot=jam.waiting.index(color), seat=jam.aboard)

    def before_depart(self, jam: Jam) -> None:
        jam.tell("departs")

    def before_exchange(self, jam: Jam, one: Cell, other: Cell) -> None:
        jam.tell("exchanges", cells=[one, other])

    def before_remove(self, jam: Jam, cell: Cell) -> None:
        jam.tell("vanishes", cell=cell)
