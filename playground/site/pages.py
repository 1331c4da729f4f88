"""Which page an address opens on a static site, and why some of the served app's are not there."""

from collections.abc import Sequence

from playground.core.game import Game
from playground.ui.page import Page
from playground.web import catalogue
from playground.web.catalogue import Listing

ELSEWHERE = "so it is not on this site. It is in the app that “playground serve” starts."
ABSENT = {
    "campaign": f"The campaign needs a server for its leaderboard, {ELSEWHERE}",
    "table": f"A shared table needs a server, {ELSEWHERE}",
    "lab": f"The balance lab needs pandas, {ELSEWHERE}",
}


def games_and_listings(own: Sequence[type[Game]]) -> tuple[dict[str, type[Game]], dict[str, Listing]]:
    games = catalogue.GAMES | {game.key: game for game in own}
    listings = catalogue.LISTINGS | {game.key: catalogue.of_game(game) for game in own}
    return games, {key: listing for key, listing in listings.items() if key not in ABSENT}


def loaded_on_opening(listing: Listing) -> Page:
    """A visit opens one page, and need not wait for the others' imports."""
    return Page(listing.title, lambda arrival: listing.load().open(arrival))
