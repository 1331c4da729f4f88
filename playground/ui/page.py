"""A page of the served app, and what it is told of whoever opens it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from playground.core.game import Game
from playground.ui.part import Part
from playground.ui.profile import Profile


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
    resume: Callable[[type[Game], Callable[[], Game]], Game]
    """This tab's game, or else a new one. From then on it is kept in the store."""


@dataclass(frozen=True)
class Page:
    title: str
    open: Callable[[Arrival], Part]
    """A ValueError becomes a page that says what is wrong with the address."""
