"""Which of a class's pages an address opens: a new class, the host's board, a player's levels, or one try."""

from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from playground.app.pages.tables.classes.classroom import Classroom
from playground.app.pages.tables.classes.host_view import HostView
from playground.app.pages.tables.classes.player_view import PlayerView
from playground.app.pages.tables.classes.store import ClassStore, SavedClass
from playground.app.pages.tables.codes import new_code, person_with, read_code
from playground.core.game import Game, game_from
from playground.core.history.record import Record
from playground.core.pack import Pack
from playground.store.store import Store
from playground.ui.dashboard import Dashboard
from playground.ui.own_pack import OwnPack
from playground.ui.page import Arrival, Later
from playground.ui.part import Part

_OPEN: WeakValueDictionary[tuple[Store, str], Classroom] = WeakValueDictionary()
"""A class is in memory while a page, a review or a save that waits needs it."""


def page_for(arrival: Arrival, store: Store) -> Later[Any] | None:
    """None if the address is not a class's."""
    query, classes = arrival.query, ClassStore(store)
    if "code" in query and classes.has(code := read_code(query["code"])):
        room = _OPEN.get((store, code))
        return Later(lambda: room or classes.load(code), partial(_page, arrival, store, code))
    if "code" not in query and ("pack" in query or "game" in query):
        work = partial(_set, arrival, OwnPack(arrival.profile), classes, code := new_code())
        return Later(work, partial(_page, arrival, store, code))
    return None


def delete(store: Store, person: str, code: str) -> None:
    ClassStore(store).delete(code, person)
    if room := _OPEN.pop((store, code), None):
        room.close("The host has deleted this class.")


def _set(arrival: Arrival, own: OwnPack, classes: ClassStore, code: str) -> SavedClass:
    if "game" in arrival.query:
        game = game_from(Record.unpack(arrival.query["game"]))
        pack = Pack([game], game.task.text if game.task else game.title)
    else:
        pack = own.read() if arrival.query["pack"] == "mine" else Pack.unpack(arrival.query["pack"])
    if not pack:
        raise ValueError("This pack has no levels, so there is nothing to set.")
    classes.add(code, host := _person(arrival), pack)
    return SavedClass(host, pack, [], [])


def _page(arrival: Arrival, store: Store, code: str, found: Classroom | SavedClass) -> Part | Later[Game]:
    room = _OPEN.get((store, code))
    if room is None:
        room = found if isinstance(found, Classroom) else Classroom(code, found, ClassStore(store))
        _OPEN[store, code] = room
    person = _person(arrival)
    if "try" in arrival.query:
        return _try_to_discuss(arrival, room, person)
    if person == room.host and "play" not in arrival.query:
        return HostView(room, arrival, partial(delete, store, person, code))
    return PlayerView(room, person, arrival)


def _try_to_discuss(arrival: Arrival, room: Classroom, person: str) -> Later[Game]:
    """A copy of a player's game, with nothing locked, just before the move that lost it."""
    if person != room.host:
        raise ValueError("A player's game is opened only by the host.")
    attempt = next((each for each in room.attempts if each.id == arrival.query["try"]), None)
    if not (attempt and (mistake := attempt.mistake)):
        raise ValueError(f"Class {room.code} has no such game.")
    level = room.pack.contents[attempt.level]

    def rewound() -> Game:
        game = level.game(attempt.entries)
        game.seek(level.record.cursor + mistake.entries_before)
        return game

    def show(game: Game) -> Dashboard:
        dashboard = arrival.dashboard(
            game, links={f"?page=table&code={room.code}": "The class"} | arrival.links
        )
        if game.timeline.undone and len(game.history) == level.record.cursor + mistake.entries_before:
            dashboard.notify(f"Here, {mistake.words} threw the win away. What is better? Review tells.")
        return dashboard

    return Later(lambda: arrival.resume(level.kind, rewound), show)


def _person(arrival: Arrival) -> str:
    if not arrival.secret:
        raise ValueError("This browser blocks local storage, so a class could not know it again. Allow it.")
    return person_with(arrival.secret)
