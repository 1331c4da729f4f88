"""A class as its host sees it, on a projector. What is hidden there is not sent."""

from collections.abc import Callable
from contextvars import Context
from typing import Any

import segno
from bokeh.document import Document
from panel.viewable import Child

from playground.ai.review.review import reviewer_of
from playground.app.pages.tables.classes import results
from playground.app.pages.tables.classes.classroom import Classroom
from playground.core.checks import whole_number
from playground.runtime.background import running_loop
from playground.ui.assets import script, styles
from playground.ui.board import Board, Place
from playground.ui.driver import Driver
from playground.ui.page import Arrival
from playground.ui.part import Part
from playground.ui.workarounds import call_soon

REDRAW_SECONDS = 0.4
"""A class makes a hundred moves a second, and the page need not show each."""


class HostView(Part):
    board: Any = Child()

    _esm = script(__file__, "host.js")
    _stylesheets = styles(
        __file__, "../../../../ui/frame.css", "../../../../ui/toolbar/menu.css", "classes.css"
    )
    _render_policy = "manual"

    def __init__(self, room: Classroom, arrival: Arrival, delete: Callable[[], None]) -> None:
        super().__init__(self._notify)
        self._room, self._arrival, self._delete = room, arrival, delete
        self._notice: tuple[int, str] = (0, "")
        self._doc: Any = None
        self._redraw_due = self._shows_names = False
        self._open_polls: set[int] = set()
        self._qr = ""
        room.measure_the_bots()
        self.do_open(0)

    def _notify(self, text: str) -> None:
        self._notice = (self._notice[0] + 1, text)
        self._refresh()

    def _changed(self) -> None:
        if not self._redraw_due and (loop := running_loop()):
            self._redraw_due = True
            loop.call_later(REDRAW_SECONDS, call_soon, self._doc, self._refresh, context=Context())

    def _refresh(self) -> None:
        room, self._redraw_due = self._room, False
        if room.closed:
            self.draw({"dismissed": room.closed})
            return
        votes, shown = results.first_moves(room, self._chosen), self._chosen in self._open_polls
        self.board.mark_votes(dict(votes) if shown else None)
        self.draw(
            {
                "title": room.pack.title,
                "code": room.code,
                "qr": self._qr,
                "links": self._arrival.links,
                "joined": len(room.players),
                "names": self._shows_names,
                "levels": results.level_rows(room, self._shows_names),
                "number": self._chosen,
                "voters": votes.total(),
                "votes": [[self._in_words(move), count] for move, count in votes.most_common()]
                if shown
                else None,
                "mistakes": self._mistakes(),
                "unreviewed": sum(each.needs_review for each in room.attempts),
                "warning": room.warning,
                "notice": self._notice,
            }
        )

    def _in_words(self, move: str) -> str:
        """A first move in the game's words, if it can be made at the start, and not only after a bot's."""
        position = self._start.position
        listed = next((each for each in position.legal_moves() if str(each) == move), None)
        ours = listed is not None and position.turn in self._start.human_seats
        return reviewer_of(self._start).name_move(position, listed) if ours else move

    def _mistakes(self) -> list[dict[str, Any]]:
        listed = []
        for attempts in results.worst_mistakes(self._room):
            mistakes, level = [each.mistake for each in attempts if each.mistake], attempts[0].level
            tells = level not in self._open_polls and any(each.entries_before == 0 for each in mistakes)
            words = "a first move, hidden until you show them" if tells else mistakes[0].words
            numbers = sorted({each.entries_before + 1 for each in mistakes})
            when = f"move {numbers[0]}" if len(numbers) == 1 else f"moves {numbers[0]} to {numbers[-1]}"
            listed.append(
                {"text": f"Level {level + 1}, {when}: {words}", "id": attempts[0].id, "games": len(attempts)}
            )
        return listed

    def do_open(self, level: int) -> None:
        self._chosen = whole_number(level, "The level", high=len(self._room.pack) - 1)
        self._start = game = self._room.pack.contents[level].task()
        view = game.view() or Board
        board = view(Driver(game), view.Stepper(), self._notify, False, self._arrival.profile)
        board.guard = _only_to_look_at
        names = [f"Seat {seat}" for seat in range(game.position.seats)]
        board.show_from(Place(game.human_seats[0], names, lambda move, revision: None))
        self.board = board
        self._refresh()

    def do_invite(self, link: str) -> None:
        """Only the browser knows the address by which the server is reached."""
        self._qr = segno.make(link[:1000], micro=False).svg_data_uri(light="#fff", border=2, omitsize=True)
        self._refresh()

    def do_show_names(self, on: bool) -> None:
        self._shows_names = bool(on)
        self._refresh()

    def do_show_votes(self, on: bool) -> None:
        (self._open_polls.add if on else self._open_polls.discard)(self._chosen)
        self._refresh()

    def do_download(self) -> None:
        self.send_message({"name": f"class-{self._room.code}.csv", "file": results.results_csv(self._room)})

    def do_delete(self) -> None:
        self._delete()
        self._refresh()

    def on_shown(self, doc: Document) -> None:
        self._doc = doc
        self._room.watchers.append(self._changed)

    def on_closed(self) -> None:
        self._room.watchers.remove(self._changed)


def _only_to_look_at(message: Any) -> None:
    if message["do"] != "mount":
        raise ValueError("This board shows the start of the level. To try it, press Play it.")
