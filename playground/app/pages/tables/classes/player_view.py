"""A class as one player sees it: its levels and a board. Tries count, so there is no undo, link or hint."""

from functools import partial
from typing import Any

from bokeh.document import Document
from panel.viewable import Child

from playground.app.pages.tables.classes.classroom import AtLevel, Classroom
from playground.app.pages.tables.limits import SOUND_ACTIONS, Actions, MessageGuard
from playground.core.bots import name_of
from playground.core.game import HUMAN
from playground.ui.assets import script, styles
from playground.ui.board import Board, Place
from playground.ui.driver import Driver
from playground.ui.pack.pack_view import level_title
from playground.ui.page import Arrival
from playground.ui.part import Part
from playground.ui.sound.sound import Sound
from playground.ui.workarounds import call_soon, one_message

ACTIONS: Actions = {"join": {"name": str}, "open": {"level": int}, "start_again": {}, "retry": {}}


class PlayerView(Part):
    board: Any = Child()
    sound: Any = Child()

    _esm = script(__file__, "player.js")
    _stylesheets = styles(__file__, "../../../../ui/frame.css", "../../../../ui/pack/pack.css", "classes.css")
    _render_policy = "manual"

    def __init__(self, room: Classroom, person: str, arrival: Arrival) -> None:
        super().__init__(self._notify)
        self._room, self._person, self._profile = room, person, arrival.profile
        self._notice: tuple[int, str] = (0, "")
        self._dismissed = ""
        self._doc: Any = None
        self._at: AtLevel | None = None
        self._driver: Driver | None = None
        self._message_guard = MessageGuard()
        self.guard = partial(self._check_message, ACTIONS)
        room.enter(person, self._dismiss)
        if person in room.players:
            self.do_open(room.players[person].level)
        self._refresh()

    def _check_message(self, actions: Actions, message: Any) -> None:
        self._message_guard.check(actions, message)
        if self._dismissed:
            raise ValueError(self._dismissed)

    def _notify(self, text: str) -> None:
        self._notice = (self._notice[0] + 1, text)
        self._refresh()

    def _dismiss(self, why: str) -> None:
        self._dismissed = why
        self._leave_the_level()
        if self._doc:
            call_soon(self._doc, self._refresh)

    def _refresh(self, *events: object) -> None:
        room, at = self._room, self._at
        state: dict[str, Any] = {
            "title": room.pack.title,
            "notice": self._notice,
            "dismissed": self._dismissed,
        }
        if not at:
            self.draw(state | {"name": self._profile.recall("name") or ""})
            return
        game = at.game
        names = [room.players[self._person].name if each == HUMAN else name_of(each) for each in game.seated]
        seat = game.turn if game.turn in game.human_seats else game.human_seats[0]
        with one_message():
            self.board.show_from(Place(seat, names, self._move))
            self.sound.refresh()
            self.draw(
                state
                | {
                    "name": names[seat],
                    "levels": [self._listed(number) for number in range(len(room.pack))],
                    "number": at.number,
                    "task": room.pack.contents[at.number].text,
                    "outcome": at.attempt.outcome if at.attempt else "lost" if game.over else None,
                    "tries": len(room.attempts_of(self._person, at.number)) + (at.attempt is None),
                    "stalled": bool(self._driver and self._driver.stalled()),
                    "warning": room.warning,
                }
            )

    def _listed(self, number: int) -> dict[str, str]:
        outcomes = {each.outcome for each in self._room.attempts_of(self._person, number)}
        outcome = "won" if "won" in outcomes else "begun" if outcomes else "new"
        return {"about": level_title(self._room.pack.contents[number]), "outcome": outcome}

    def _move(self, move: str, revision: int) -> None:
        if self._at and (meant := self.board.current(move, revision)) is not None:
            self._at.move(meant)

    def do_join(self, name: str) -> None:
        self._room.join(self._person, name)
        self._profile.note("name", self._room.players[self._person].name)
        if not self._at:
            self.do_open(0)
        self._refresh()

    def do_open(self, level: int) -> None:
        if self._person not in self._room.players:
            raise ValueError("Give your name first.")
        at = self._room.open_level(self._person, level)
        self._leave_the_level()
        self._at, self._driver = at, Driver(at.game)
        view = at.game.view() or Board
        board = view(self._driver, view.Stepper(), self._notify, False, self._profile)
        sound = Sound(at.game, self._profile, self._notify)
        board.guard = partial(self._check_board_message, board, view.table_actions)
        sound.guard = partial(self._check_message, SOUND_ACTIONS)
        self.param.update(board=board, sound=sound)
        at.game.param.watch(self._refresh, "revision")
        self._driver.param.watch(self._refresh, "fault", onlychanged=False)
        self._refresh()
        self._driver.join()
        self._driver.wake()

    def _check_board_message(self, board: Board, actions: Actions, message: Any) -> None:
        self._check_message(actions, message)
        if board is not self.board:
            raise ValueError("That move was for the level before, so it was not played.")

    def do_start_again(self) -> None:
        if self._at:
            self._at.start_again()

    def do_retry(self) -> None:
        if self._driver:
            self._driver.retry()
            self._refresh()

    def _leave_the_level(self) -> None:
        if self._at and self._driver:
            self._at.stop()
            self._driver.leave()
        self._at = self._driver = None

    def on_shown(self, doc: Document) -> None:
        self._doc = doc

    def on_closed(self) -> None:
        self._doc = None
        self._leave_the_level()
        self._room.leave(self._person, self._dismiss)
