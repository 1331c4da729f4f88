"""A page of the served app, and what it is told of whoever opens it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from playground.core.game import Game
from playground.ui.dashboard import Dashboard
from playground.ui.driver import Driver
from playground.ui.part import Part
from playground.ui.profile import Profile
from playground.ui.toolbar.recent_games import RecentGames

T = TypeVar("T")


@dataclass(frozen=True)
class Arrival:
    query: Mapping[str, str]
    secret: str | None
    """The key to the visitor's profile; None if their browser blocks local storage."""
    profile: Profile
    links: dict[str, str]
    """The other pages' titles, by their address."""
    games: Mapping[str, type[Game]]
    """The games that the app serves, by their keys."""
    recent: RecentGames
    absent: Mapping[str, str] = field(default_factory=dict)
    """Why a static site lacks some pages, by their keys."""

    def resume(self, kind: type[Game], new: Callable[[], Game]) -> Game:
        """This tab's game, or else a new one. From then on it is kept. It belongs in a `Later`."""
        if not (game := self.recent.resume(kind)):
            self.recent.keep(game := new())
        return game

    def dashboard(self, game: Game, reveal: bool = False, links: dict[str, str] | None = None) -> Dashboard:
        """A game's dashboard, as this visitor's whole page."""
        shown = Dashboard(Driver(game), reveal, True, self.profile, links or self.links, self.recent)
        shown.review.open_when_shown(self.query.get("review"))
        return shown


@dataclass(frozen=True)
class Later(Generic[T]):
    """A page that must first do something slow, such as a replay. Meanwhile it says "Opening"."""

    work: Callable[[], T]
    """Runs in the background."""
    show: Callable[[T], "Part | Later[Any]"]
    """Runs on the event loop, with the result."""


@dataclass(frozen=True)
class Page:
    title: str
    open: Callable[[Arrival], Part | Later[Any]]
    """A ValueError becomes a page that says what is wrong with the address."""
