"""Eel, put together."""

from typing import ClassVar

from playground.core.bots import NamedBot
from playground.core.game import Game
from playground.games.eel.at_table import Construction
from playground.games.eel.bots.decisions import beam, greedy
from playground.games.eel.bots.review import PuzzleReviewer
from playground.games.eel.engine import Puzzle
from playground.games.eel.events import Narrator
from playground.games.eel.measures import MEASURES, Tally
from playground.games.eel.moves import Move
from playground.games.eel.rules import EelRules


class Eel(Game[Move, EelRules, Puzzle]):
    """Push rows and columns against an edge to line up equal pieces, until the Labour Bar is full."""

    Rules = EelRules
    Engine = Puzzle
    bots: ClassVar = {"beam": beam, "greedy": greedy}
    measures = MEASURES
    Tally = Tally
    Narrator = Narrator
    Reviewer = PuzzleReviewer
    AtTable = Construction
    quick_bot = NamedBot("beam", (("width", 8),))

    @classmethod
    def view(cls) -> type:
        from playground.games.eel.view.board import EelBoard

        return EelBoard
