"""The toolbar: the seed and a new deal, download and upload, recent games, and a link."""

import base64
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TypeVar

import panel as pn
from panel.io.state import set_curdoc

from playground.core.game import Game
from playground.core.history.lines import MAX_TASK
from playground.core.history.record import LOCAL_APP, MAX_FILE, Record, check_size, game_link
from playground.core.history.timeline import parse_seed
from playground.core.pack import Level
from playground.ui import replays
from playground.ui.addresses import TABLES, class_address, lab_address, table_address
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.own_pack import OwnPack
from playground.ui.part import Part, is_served
from playground.ui.toolbar.recent_games import RecentGames

T = TypeVar("T")
REPLACED = "The game that was here is now under Recent."


class Toolbar(Part):
    _esm = script(__file__, "toolbar.js")
    _stylesheets = styles(__file__, "menu.css", "sharing.css", "recent_games.css", "toolbar.css")

    def __init__(
        self,
        game: Game,
        board: Board,
        report: Callable[[str], None],
        links: dict[str, str],
        recent: RecentGames,
        own_pack: OwnPack,
    ) -> None:
        super().__init__(report)
        self._own_pack = own_pack
        self._game = game
        self._board = board
        self._recent = recent
        self._links_to = links  # other pages' titles, by their address
        self._linked_revision: int | None = None
        self._drawn: object = None

    def refresh(self) -> None:
        game = self._game
        key, rules, linked = game.key, game.position.rules, self._linked_revision == game.revision
        if (news := (rules, game.seed, game.task, linked)) == self._drawn:
            return  # as after most moves, and the addresses are long to write out
        self._drawn, suits = news, game.AtTable(type(game)).suits(game.position)
        # The seed goes as text: JavaScript would round a large one.
        self.draw(
            {
                "title": self._game.title,
                "seed": str(self._game.seed),
                "limit": MAX_FILE,
                "task_limit": MAX_TASK,
                "locked": bool(self._game.task),
                "links": self._links_to,
                "together": TABLES in self._links_to and suits and table_address(key, rules),
                "for_a_class": game.task and self._class_address(),
                "lab": lab_address(key, rules),
                "link_is_current": linked,
            }
        )

    def _class_address(self) -> str | None:
        if TABLES in self._links_to:
            with suppress(ValueError):  # too long for a link
                return class_address(Level.of(self._game).record.to_link(""))
        return None

    def do_add_level(self, address: str, task: str) -> None:
        added = self._own_pack.add(self._game, task, address)
        self._linked_revision = self._game.revision
        self.refresh()
        self.send_message(added | {"added": True})

    def do_deal(self, seed: str | None = None) -> None:
        self._game.deal(None if seed is None else parse_seed(seed))
        self._report("")

    def do_download(self) -> None:
        name = f"{self._game.key}-{self._game.seed}.json"
        self.send_message({"name": name, "file": self._game.record().to_json()})

    def do_picture(self) -> None:
        name = f"{self._game.key}-after-{len(self._game.history)}.svg"  # no seed: it would tell the hands
        self.send_message({"name": name, "file": self._board.picture().svg})

    def do_link(self, address: str, task: str | None = None) -> None:
        served = is_served()
        built_in = type(self._game).__module__.startswith("playground.games.")
        base = address if served else LOCAL_APP
        with self._game.lock:
            if task is None:
                link, note = game_link(self._game.record(), self._game.timeline, base)
            else:
                link, note = self._game.link(base, task=task), "This is a task."
        self._linked_revision = self._game.revision
        self.refresh()
        answer = {"link": link, "served": served, "built_in": built_in, "note": note}
        self.send_message(answer | {"for_a_class": task and TABLES in self._links_to and class_address(link)})

    def do_upload(self, name: str, size: int, content: str) -> None:
        def read() -> Game:
            check_size(size)
            return self._game.from_record(Record.from_json(base64.b64decode(content)))

        self._in_background(read, self.replace_game, f"{name} was not opened.")

    def do_recent(self, count: int) -> None:
        work = partial(self._recent.listed, {self._game.key: type(self._game)}, count)
        self._in_background(work, lambda listed: self.send_message({"recent": listed}), "None was listed.")

    def do_reopen(self, its_id: str) -> None:
        work = partial(self._recent.open, type(self._game), its_id)
        self._in_background(work, partial(self.replace_game, its_id=its_id), "That game was not opened.")

    def replace_game(self, other: Game, its_id: str | None = None) -> None:
        self._recent.replace(self._game, other, its_id)
        self._report(REPLACED)

    def _in_background(self, work: Callable[[], T], then: Callable[[T], None], failure: str) -> None:
        """A long game takes seconds to replay."""
        doc = pn.state.curdoc

        def finish(done: Future[T]) -> None:
            with set_curdoc(doc), self.reporting():
                try:
                    result = done.result()
                except ValueError as error:
                    raise ValueError(f"{failure} {error}") from None
                then(result)

        replays.start(work, finish)
