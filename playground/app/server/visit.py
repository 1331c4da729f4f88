"""One visit to a page. The browser first says who it is, and then gets the page."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from panel.viewable import Child

from playground.app.server.tab_game import TabGame
from playground.core.errors import unknown
from playground.core.faults import FAULTS, raised
from playground.core.game import Game
from playground.core.registry import missing_game
from playground.store.store import VisitorStore
from playground.ui import replays
from playground.ui.assets import script, styles
from playground.ui.page import Arrival, Later, Page
from playground.ui.part import Part
from playground.ui.profile import Profile


class Visit(Part):
    dashboard: Any = Child()

    _esm = script(__file__, "visit.js")
    _stylesheets = styles(__file__, "visit.css")
    _render_policy = "manual"

    def __init__(
        self,
        pages: Mapping[str, Page],
        games: Mapping[str, type[Game]],
        query: Mapping[str, str],
        store: VisitorStore,
        absent: Mapping[str, str] | None = None,
    ) -> None:
        """Begin a visit. `absent` says of some pages why they are not here."""
        super().__init__(sizing_mode="stretch_both")
        self._pages = pages
        self._games = games
        self._query = query
        self._store = store
        self._absent = absent or {}
        self._greeted = False
        self._warnings = {"game": "", "profile": ""}
        self._tab = ""
        usual = games if "seed" in query else pages
        self.page = query.get("page", next(iter(usual))).strip().lower()
        self.title = f"{pages[self.page].title} · Playground" if self.page in pages else "Playground"

    def do_hello(self, secret: str | None, tab: str | None, copied: bool, search: str = "") -> None:
        """Open the page for the browser that has just said who it is.

        `search` is the address's query, of which the session knows only the short parts.
        """
        if self._greeted:
            return
        self._greeted = True

        query = {**self._query, **dict(parse_qsl(search.removeprefix("?"), keep_blank_values=True))}

        def tell_tab(warning: str) -> None:
            self._tab = tab_game.id
            self.warn("game", warning)

        tab_game: TabGame = TabGame(self._store, secret, tell_tab, tab or query.get("recent"), copied)
        self._tab = tab or tab_game.id
        profile = Profile(tab_game.secret, warn=partial(self.warn, "profile"), store=self._store)
        links = {f"?page={key}": page.title for key, page in self._pages.items() if key != self.page}
        with self._showing_errors():
            if self.page in self._absent:
                raise ValueError(self._absent[self.page])
            if self.page not in self._pages and "game" in query:
                raise ValueError(missing_game(self.page))
            if self.page not in self._pages:
                raise unknown("page", self.page, self._pages)
            arrival = Arrival(query, tab_game.secret, profile, links, self._games, tab_game, self._absent)
            self._show(self._pages[self.page].open(arrival))

    def warn(self, about: str, text: str) -> None:
        """Show a warning in the banner, until "" takes it back."""
        self._warnings[about] = text
        self.draw({"tab": self._tab, "warning": next(filter(None, self._warnings.values()), "")})

    def _show(self, page: Part | Later[Any]) -> None:
        if isinstance(page, Later):
            replays.start(page.work, partial(self._show_result, page))
        else:
            self.dashboard = page

    def _show_result(self, later: Later[Any], done: Future[Any]) -> None:
        with self._showing_errors():
            self._show(later.show(done.result()))

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        pages = {key: page.title for key, page in self._pages.items()}
        try:
            yield
        except ValueError as error:
            self.draw({"error": str(error), "pages": pages})
        except FAULTS as error:
            self.draw({"error": raised(error), "pages": pages})
            if isinstance(error, Exception):
                raise  # for the log
