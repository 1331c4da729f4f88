"""A pack being played: a list of its levels, above the dashboard of one of them."""

import base64
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any

import panel as pn
from panel.io.state import set_curdoc
from panel.viewable import Child

from playground.core.checks import whole_number
from playground.core.game import Game
from playground.core.history.record import LOCAL_APP, MAX_FILE, SERVED_SECONDS, check_size
from playground.core.loading import opened
from playground.core.pack import Effort, Level, Pack, id_of_the_start
from playground.drawing.pictures import Picture, text_picture
from playground.ui import replays
from playground.ui.addresses import OWN_PACK, TABLES, class_address
from playground.ui.assets import script, styles
from playground.ui.dashboard import Dashboard
from playground.ui.driver import Driver
from playground.ui.own_pack import OwnPack
from playground.ui.part import Part, is_served
from playground.ui.profile import Profile


class Progress:
    """A profile's play at one level, in whichever pack: the entries so far, and those of a win."""

    def __init__(self, profile: Profile, level: Level) -> None:
        self._profile, self._level, self._name = profile, level, f"level {level.id}"
        noted = profile.recall(self._name)
        self._noted: dict[str, Any] = noted if isinstance(noted, dict) else {}

    @property
    def outcome(self) -> str:
        return "won" if "won" in self._noted else "begun" if self._noted.get("now") else "new"

    def game(self, best: bool = False) -> Game:
        """The level as it was left, or as it was won."""
        with suppress(ValueError, TypeError):  # the game's code has changed since
            return self._level.task((best and self._noted.get("won")) or self._noted.get("now", ()))
        return self._level.task()

    def note(self, game: Game) -> None:
        if not game.task or id_of_the_start(game) != self._level.id:
            return  # an upload has taken its place
        now = game.history[game.task.start :]
        won = {"won": now} if game.over and Effort.of(game).passes else {}
        stored = self._profile.recall(self._name)  # another tab may have won it
        self._noted = (stored if isinstance(stored, dict) else self._noted) | {"now": now} | won
        self._profile.note(self._name, self._noted)


class PackView(Part):
    dashboard: Any = Child()

    _esm = script(__file__, "pack.js")
    _stylesheets = styles(
        __file__, "../frame.css", "../toolbar/menu.css", "../toolbar/sharing.css", "pack.css"
    )
    _render_policy = "manual"

    def __init__(
        self, pack: Pack, profile: Profile, links: dict[str, str], own: OwnPack | None = None
    ) -> None:
        """Show a pack. If it is the visitor's `own`, they can change it."""
        super().__init__(self._notify)
        self._profile, self._pages, self._own, self._served = profile, links, own, is_served()
        self._notice: tuple[int, str] = (0, "")
        self._level: Level | None = None
        self._show_pack(pack)

    def _show_pack(self, pack: Pack) -> None:
        """Stay at the level on screen, or else go to the one under way, or the first that is not won."""
        self._pack = pack
        self._progress = [Progress(self._profile, level) for level in pack.contents]
        for level in pack.contents:
            level.kind.view()  # a page learns the kinds of component once, when it opens
        outcomes = [each.outcome for each in self._progress]
        if self._level in pack.contents:
            self._chosen = pack.contents.index(self._level)
        elif outcomes:
            self.do_open(next((outcomes.index(each) for each in ("begun", "new") if each in outcomes), 0))
        else:
            self._chosen, self._level = 0, None
        self._refresh()

    def _notify(self, text: str) -> None:
        self._notice = (self._notice[0] + 1, text)
        self._refresh()

    def _refresh(self) -> None:
        pairs = zip(self._pack.contents, self._progress, strict=True)
        self.draw(
            {
                "title": self._pack.title,
                "levels": [{"about": level_title(level), "outcome": each.outcome} for level, each in pairs],
                "number": self._chosen,
                "own": bool(self._own),
                "served": self._served,
                "has_classes": TABLES in self._pages,
                "links": self._pages,
                "limit": MAX_FILE,
                "notice": self._notice,
            }
        )

    def picture(self) -> Picture:
        return self.dashboard.picture() if self._level else text_picture("This pack has no levels.")

    def do_open(self, level: int) -> None:
        self._chosen = whole_number(level, "The level", high=len(self._pack) - 1)
        self._level = self._pack.contents[level]
        game = self._progress[level].game()
        game.param.watch(partial(self._played, game, self._level), "revision")
        # The pack's bar sets all its levels for a class, so the dashboard need not offer to set one.
        links = {address: title for address, title in self._pages.items() if address != TABLES}
        self.dashboard = Dashboard(Driver(game), served=self._served, profile=self._profile, links=links)
        self._refresh()

    def _played(self, game: Game, level: Level, event: object) -> None:
        with self.reporting():
            for each, progress in zip(self._pack.contents, self._progress, strict=True):
                if each.id == level.id:
                    progress.note(game)
            self._refresh()

    def do_download(self) -> None:
        self.send_message({"name": "pack.json", "file": self._pack.to_json()})

    def do_attempts(self) -> None:
        attempts = [Progress(self._profile, level).game(best=True).record() for level in self._pack.contents]
        self.send_message({"name": "attempts.json", "file": self._pack.to_json(attempts)})

    def do_link(self, address: str) -> None:
        self.send_message({"link": self._pack.link(address if self._served else LOCAL_APP)})

    def do_set_for_a_class(self) -> None:
        self.send_message({"go": OWN_PACK if self._own else class_address(self._pack.link(""))})

    # Changing one's own pack

    def _change(self, change: Callable[[Pack], Pack]) -> None:
        if not self._own:
            raise ValueError("Only your own pack can be changed. Download this one, and add it there.")
        stored = self._own.read()
        if stored.to_json() != self._pack.to_json():
            self._show_pack(stored)
            raise ValueError("Another tab has changed your pack, and this is how it stands now. Try again.")
        self._show_pack(self._own.write(change(self._pack)))

    def do_rename(self, title: str) -> None:
        self._change(lambda pack: Pack(pack.contents, title))

    def do_remove(self, every: bool) -> None:
        kept = [level for number, level in enumerate(self._pack.contents) if number != self._chosen]
        self._change(lambda pack: Pack([] if every else kept, pack.title))

    def do_shift(self, by: int) -> None:
        levels = list(self._pack.contents)
        levels.insert(max(0, self._chosen + by), levels.pop(self._chosen))
        self._change(lambda pack: Pack(levels, pack.title))

    def do_upload(self, name: str, size: int, content: str) -> None:
        """Add a pack's levels, or a saved game as one, so that an upload replaces nothing."""
        doc = pn.state.curdoc

        def read() -> Pack:
            check_size(size)
            found = opened(base64.b64decode(content), SERVED_SECONDS)
            return found if isinstance(found, Pack) else Pack([found], self._pack.title)

        def add(done: Future[Pack]) -> None:
            with set_curdoc(doc), self.reporting():
                if isinstance(error := done.exception(), ValueError):
                    raise ValueError(f"{name} was not opened. {error}")
                new = done.result()
                self._change(lambda pack: Pack([*pack.contents, *new.contents], (pack or new).title))

        replays.start(read, add)


def level_title(level: Level) -> str:
    return f"{level.kind.title}: {level.text}"


def in_a_notebook(pack: Pack) -> PackView:
    return PackView(pack, Profile(local=True), {})
