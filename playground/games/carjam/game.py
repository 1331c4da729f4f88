"""Car Chaos Jam, put together."""

from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self

from playground.core.game import Game
from playground.games.carjam import start
from playground.games.carjam.bots import greedy, solver
from playground.games.carjam.deal import deal
from playground.games.carjam.engine import Jam
from playground.games.carjam.measures import MEASURES, Tally
from playground.games.carjam.recolor import recolor
from playground.games.carjam.rules import CarJamRules

if TYPE_CHECKING:
    from playground.ui.board import Board


class JamPosition(Jam):
    """The engine with its dealer, its reader and its recolouring, which are all built on it."""

    @classmethod
    def deal(cls, rules: Any, rng: Random) -> Self:
        jam = deal(rules, rng)
        return cls(rules, jam.columns, jam.reserve, jam.cars)

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: Any) -> Self:
        return start.read(cls, state, rules)

    @classmethod
    def implied_rules(cls, state: dict[str, Any]) -> dict[str, Any]:
        colors = start.colors_in(state)
        return {"colors": colors} if colors else {}

    def adopt(self, rules: Any) -> None:
        old, self.rules = self.rules, rules
        recolor(self, old.colors, rules.colors)
        self.boarding()


class MeasuredJam(Tally, JamPosition):
    pass


class CarJam(Game):
    """Send characters from a crowded board to their cars before the waiting spots run out."""

    title = "Car Chaos Jam"
    Rules = CarJamRules
    Engine = JamPosition
    bots: ClassVar = {"solver": solver, "greedy": greedy}
    measures = MEASURES
    Measured = MeasuredJam
    quick_bot = "greedy"

    @classmethod
    def view(cls) -> "type[Board]":
        from playground.games.carjam.view import JamBoard

        return JamBoard
