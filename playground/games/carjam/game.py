"""Car Chaos Jam, put together."""

from typing import ClassVar

from playground.core.game import Game
from playground.games.carjam.bots import erring, greedy, solver
from playground.games.carjam.engine import Jam
from playground.games.carjam.events import Narrator
from playground.games.carjam.measures import MEASURES, Tally
from playground.games.carjam.moves import Tap
from playground.games.carjam.review import JamReviewer
from playground.games.carjam.rules import CarJamRules


class CarJam(Game[Tap, CarJamRules, Jam]):
    """Send characters from a crowded board to their cars before the waiting spots run out."""

    title = "Car Chaos Jam"
    Rules = CarJamRules
    Engine = Jam
    bots: ClassVar = {"solver": solver, "greedy": greedy, "erring": erring}
    measures = MEASURES
    Tally = Tally
    Narrator = Narrator
    Reviewer = JamReviewer
    quick_bot = "greedy"

    @classmethod
    def view(cls) -> type:
        from playground.games.carjam.view import JamBoard

        return JamBoard
