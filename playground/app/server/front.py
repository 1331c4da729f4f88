"""The front page: the games and the labs, as pictures."""

import inspect
import time
from contextlib import suppress
from functools import cache, partial
from random import Random

from playground.core.faults import FAULTS
from playground.core.game import Game
from playground.drawing.pictures import svg_of, text_of, text_picture
from playground.examples import ConnectFour, Gridworld, NoughtsAndCrosses, Pig, SealedBids, SlidingPuzzle
from playground.runtime.time_limit import TimeLimit
from playground.ui import replays
from playground.ui.assets import script, styles
from playground.ui.page import Arrival, Page
from playground.ui.part import Part

EXAMPLES: list[type[Game]] = [NoughtsAndCrosses, ConnectFour, Pig, SealedBids, SlidingPuzzle, Gridworld]
MOVES_SHOWN, RECENT_AT_FIRST = 14, 6


class FrontPage(Part):
    _esm = script(__file__, "front.js")
    _stylesheets = styles(__file__, "../../ui/toolbar/recent_games.css", "front.css")

    def __init__(self, arrival: Arrival) -> None:
        super().__init__()
        self._arrival = arrival
        own = [game for game in arrival.games.values() if not game.__module__.startswith("playground.")]
        tiles = {"own": [tile(game) for game in own], "examples": [tile(game) for game in EXAMPLES]}
        self._fixed = {**tiles, "absent": dict(arrival.absent)}
        self.draw(self._fixed | {"recent": {"games": [], "more": False}})

    def do_mount(self, number: int) -> None:
        super().do_mount(number)
        self.do_recent(RECENT_AT_FIRST)

    def do_recent(self, count: int) -> None:
        work = partial(self._arrival.recent.listed, self._arrival.games, count)
        replays.start(work, lambda done: self.draw(self._fixed | {"recent": done.result()}))


@cache
def tile(game: type[Game]) -> dict[str, str]:
    """A game's tile on the front page.

    Its picture is from a game under way, since an empty board says little.
    """
    rng, positions = Random(3), [game(seed=1).position]
    limit = TimeLimit(1, time.monotonic)
    with suppress(*FAULTS):  # a fault in somebody's own game is told on its page
        while len(positions) <= MOVES_SHOWN and not limit.passed and (moves := positions[-1].legal_moves()):
            positions.append(positions[-1].after(rng.choice(moves), rng))
    position, svg = positions[len(positions) * 2 // 3], None
    with suppress(ValueError):
        svg = svg_of(position, seat=0)
    about = inspect.cleandoc(vars(game).get("__doc__") or "").partition("\n\n")[0]
    picture = svg or text_picture(text_of(position, seat=0)).svg
    return {"page": game.key, "title": game.title, "about": about, "svg": picture}


PAGE = Page("Front page", FrontPage)
