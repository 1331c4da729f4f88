"""`?page=pack`, with a link's `pack=` or without."""

from functools import partial

from playground.core.pack import Pack
from playground.core.registry import GAMES
from playground.ui.own_pack import OwnPack
from playground.ui.pack.pack_view import PackView
from playground.ui.page import Arrival, Later, Page

for game in GAMES.values():
    game.view()  # a pack may hold any game, and a page learns the kinds of component only as it opens


def open_page(arrival: Arrival) -> Later[Pack]:
    show = partial(PackView, profile=arrival.profile, links=arrival.links)
    if "pack" in arrival.query:
        return Later(partial(Pack.unpack, arrival.query["pack"]), show)
    own = OwnPack(arrival.profile)
    return Later(own.read, partial(show, own=own))


PAGE = Page("Packs", open_page)
