"""A table as one browser tab sees it: the game's own board, with the seats, rules and log round it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import panel as pn
from bokeh.document import Document
from panel.viewable import Child

from playground.app.pages.tables.limits import SOUND_ACTIONS, Actions, MessageGuard
from playground.app.pages.tables.registry import Registry
from playground.app.pages.tables.results import results_csv
from playground.app.pages.tables.scene import scene
from playground.app.pages.tables.seating import OpenTab
from playground.app.pages.tables.table import Table, locked
from playground.ui.assets import script, styles
from playground.ui.board import Board, Place
from playground.ui.page import Arrival
from playground.ui.part import Part
from playground.ui.rules.rule_panel import RulePanel, Swatches
from playground.ui.sound.sound import Sound
from playground.ui.workarounds import call_soon, is_connected

SEAT = {"seat": int}
TABLE_ACTIONS: Actions = {
    "rename": {"name": str},
    "sit": SEAT,
    "free": SEAT,
    "choose_bot": SEAT | {"bot": str},
    "hand_over": SEAT,
    "rate": {"number": int, "rating": int, "comment": str},
    **{action: {} for action in ("take_back", "start", "gather", "retry", "download", "close")},
}
RULE_ACTIONS: Actions = {
    "set": {"name": str, "value": object},
    "toggle": {"name": str, "option": str},
    "preset": {"name": str},
    "reset": {"name": str | None},
}


class TableRulePanel(RulePanel):
    """A table's rules. Everybody reads them, and the table decides who may change which."""

    def __init__(self, table: Table, person: str, swatches: Swatches, report: Callable[[str], None]) -> None:
        self._table, self._person = table, person
        super().__init__(table.game, swatches, report)

    def change(self, rules: dict[str, Any]) -> None:
        self._table.set_rules(self._person, rules)

    def locked(self) -> list[str]:
        return locked(self._table.game, self._table.seating, self._person)


class TableView(Part):
    """One tab's view of a table.

    It has no toolbar, timeline, coach or stepper: they would tell the seed, or a hand.
    """

    board: Any = Child()
    rule_panel: Any = Child()
    sound: Any = Child()

    _esm = script(__file__, "room.js")
    _stylesheets = styles(__file__, "../../../ui/frame.css", "../../../ui/toolbar/menu.css", "room.css")

    def __init__(self, registry: Registry, table: Table, person: str, arrival: Arrival) -> None:
        tab = OpenTab(person)
        table.enter(tab, arrival.profile.recall("name"))
        game = table.game
        view = game.view() or Board
        super().__init__(
            self._notify,
            board=view(table.driver, view.Stepper(), self._notify, False, arrival.profile),
            rule_panel=TableRulePanel(table, person, view.swatches, self._notify),
            sound=Sound(game, arrival.profile, self._notify),
        )
        self._registry, self._table, self._tab, self._person = registry, table, tab, person
        self._arrival = arrival
        self._notice: tuple[int, str] = (0, "")
        self._doc: Any = None
        self._refresh_due = False
        self._message_guard = MessageGuard()
        self.guard = partial(self._check_message, TABLE_ACTIONS)
        self.board.guard = partial(self._check_message, view.table_actions)
        self.rule_panel.guard = partial(self._check_message, RULE_ACTIONS)
        self.sound.guard = partial(self._check_message, SOUND_ACTIONS)
        tab.changed, tab.connected = self._changed, lambda: is_connected(self._doc)
        self._refresh()

    def _check_message(self, actions: Actions, message: Any) -> None:
        self._message_guard.check(actions, message)
        if self._tab.dismissed:
            raise ValueError(self._tab.dismissed)

    def _notify(self, text: str) -> None:
        self._notice = (self._notice[0] + 1, text)
        self._refresh()

    def _refresh(self) -> None:
        table, person = self._table, self._person
        if self._tab.dismissed:
            self.draw({"dismissed": self._tab.dismissed})
            return
        if table.seating.phase != "gathering":
            self.sound.seat = seat = table.seat_played_by(person)
            self.board.show_from(Place(seat, table.seating.labels(), partial(table.move, person)))
        self.sound.refresh()
        self.rule_panel.refresh()
        own = {"notice": self._notice, "links": self._arrival.links, "known": bool(self._arrival.secret)}
        self.draw(scene(table, person) | own)

    def _changed(self) -> None:
        """Redraw after a change to the table.

        Another tab's change is drawn in this tab's own turn, so that two states cannot cross.
        """
        if not (self._doc and self._doc.session_context) or pn.state.curdoc is self._doc:
            self._refresh()
        elif not self._refresh_due:
            self._refresh_due = True
            call_soon(self._doc, self._catch_up)

    def _catch_up(self) -> None:
        self._refresh_due = False
        self._refresh()

    def do_mount(self, number: int) -> None:
        super().do_mount(number)
        self._table.driver.wake()

    def do_rename(self, name: str) -> None:
        self._table.rename(self._person, name)
        self._arrival.profile.note("name", self._table.seating.names[self._person])

    def do_sit(self, seat: int) -> None:
        if not self._arrival.secret:
            raise ValueError("This browser blocks local storage, so it could not find its seat again.")
        self._table.sit(self._person, seat)

    def do_free(self, seat: int) -> None:
        self._table.free(self._person, seat)

    def do_choose_bot(self, seat: int, bot: str) -> None:
        self._table.choose_bot(self._person, seat, bot)

    def do_hand_over(self, seat: int) -> None:
        self._table.hand_over(self._person, seat)

    def do_take_back(self) -> None:
        self._table.take_back(self._person)

    def do_start(self) -> None:
        self._table.start(self._person)

    def do_gather(self) -> None:
        self._table.gather(self._person)

    def do_retry(self) -> None:
        self._table.driver.retry()
        self._table.tick()

    def do_rate(self, number: int, rating: int, comment: str) -> None:
        self._table.rate(self._person, number, rating, comment)

    def do_download(self) -> None:
        code, results = self._table.code, self._table.results
        self._table.check_host(self._person, "Results are downloaded")
        self.send_message({"name": f"table-{code}.csv", "file": results_csv({code: results})})

    def do_close(self) -> None:
        self._registry.close(self._table, self._person)

    # It is at the table only while it is displayed, so that a closed page leaves nothing behind.

    def on_shown(self, doc: Document) -> None:
        self._doc = doc
        self._table.driver.join()

    def on_closed(self) -> None:
        self._doc = None
        self._table.driver.leave()
        self._table.leave(self._tab)
