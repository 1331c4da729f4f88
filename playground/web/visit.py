"""One visit to a page. The browser first says who it is, and then gets the page."""

from collections.abc import Callable, Mapping
from typing import Any

from panel.viewable import Child

from playground.core.errors import unknown
from playground.core.game import Game
from playground.store.store import Store
from playground.ui.assets import script, styles
from playground.ui.page import Arrival, Page
from playground.ui.part import Part
from playground.ui.profile import Profile
from playground.web.keeper import Keeper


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
        store: Store,
    ) -> None:
        super().__init__(sizing_mode="stretch_both")
        self._pages = pages
        self._games = games
        self._query = query
        self._store = store
        usual = games if "seed" in query else pages
        self._page = query.get("page", next(iter(usual))).strip().lower()
        self.title = f"{pages[self._page].title} · Playground" if self._page in pages else "Playground"

    def do_hello(self, secret: str | None, tab: str | None, copied: bool) -> None:
        if self.dashboard is not None:
            return
        keeper: Keeper = Keeper(
            self._store, secret, lambda text: self.draw({"tab": keeper.tab, "warning": text})
        )

        def resume(kind: type[Game], new: Callable[[], Game]) -> Game:
            game = keeper.find(kind, tab, copied) or new()
            keeper.keep(game)
            return game

        links = {f"?page={key}": page.title for key, page in self._pages.items() if key != self._page}
        arrival = Arrival(self._query, keeper.secret, Profile(keeper.secret), links, self._games, resume)
        try:
            if self._page not in self._pages:
                raise unknown("page", self._page, self._pages)
            self.dashboard = self._pages[self._page].open(arrival)
        except ValueError as error:
            self.draw({"error": str(error), "pages": {key: page.title for key, page in self._pages.items()}})
