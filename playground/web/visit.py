"""One visit to a page. The browser first says who it is, and then gets its game."""

from collections.abc import Mapping
from typing import Any

from panel.viewable import Child

from playground.core.entries import parse_seed
from playground.core.errors import unknown
from playground.core.game import Game
from playground.core.record import Record
from playground.store.store import Store
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.dashboard import Dashboard
from playground.ui.part import Part
from playground.ui.profile import Profile
from playground.web.keeper import Keeper


class Visit(Part):
    dashboard: Any = Child()

    _esm = script(__file__, "visit.js")
    _stylesheets = styles(__file__, "visit.css")
    _render_policy = "manual"

    def __init__(self, pages: Mapping[str, type[Game]], query: Mapping[str, str], store: Store) -> None:
        super().__init__(sizing_mode="stretch_both")
        self._pages = pages
        self._query = query
        self._store = store
        self._page = query.get("page", next(iter(pages))).strip().lower()
        self.title = f"{pages[self._page].title} · Playground" if self._page in pages else "Playground"

    def do_hello(self, secret: str | None, tab: str | None, copied: bool) -> None:
        if self.dashboard is not None:
            return
        keeper: Keeper = Keeper(
            self._store, secret, lambda text: self.draw({"tab": keeper.tab, "warning": text})
        )
        profile = Profile(keeper.secret)
        try:
            if self._page not in self._pages:
                raise unknown("page", self._page, self._pages)
            kind = self._pages[self._page]
            game = keeper.find(kind, tab, copied) or self._new_game(kind, profile)
        except ValueError as error:
            self.draw({"error": str(error), "pages": {key: page.title for key, page in self._pages.items()}})
            return
        keeper.keep(game)
        links = {f"?page={key}": page.title for key, page in self._pages.items() if key != self._page}
        self.dashboard = Dashboard(game, served=True, profile=profile, links=links)

    def _new_game(self, kind: type[Game], profile: Profile) -> Game:
        if "game" in self._query:
            return kind._from_record(Record.unpack(self._query["game"]))
        if "seed" in self._query:
            return kind(seed=parse_seed(self._query["seed"]))
        return kind(kind.Rules(**(kind.view() or Board).opening_rules(profile)))
