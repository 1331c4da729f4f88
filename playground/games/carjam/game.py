"""Car Chaos Jam, put together."""

from typing import ClassVar

from playground.core.game import Game
from playground.games.carjam.bots.decisions import erring, greedy, solver
from playground.games.carjam.bots.review import JamReviewer
from playground.games.carjam.engine import Jam
from playground.games.carjam.measures import MEASURES, Tally
from playground.games.carjam.moves import Tap
from playground.games.carjam.rules import CarJamRules
from playground.games.carjam.scene import Narrator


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
        from playground.games.carjam.view.board import JamBoard

        return JamBoard
