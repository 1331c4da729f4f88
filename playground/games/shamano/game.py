"""Shamano, put together."""

from typing import ClassVar

from playground.core.game import Game
from playground.games.shamano.eager import eager
from playground.games.shamano.engine import Battle
from playground.games.shamano.events import Narrator
from playground.games.shamano.mcts import mcts
from playground.games.shamano.measures import MEASURES, Tally
from playground.games.shamano.moves import Move
from playground.games.shamano.priority import priority
from playground.games.shamano.review import BattleReviewer
from playground.games.shamano.rules import ShamanoRules
from playground.games.shamano.studies import STUDIES


class Shamano(Game[Move, ShamanoRules, Battle]):
    """A tribal card battle: play your last card, or be the last one standing."""

    Rules = ShamanoRules
    Engine = Battle
    bots: ClassVar = {"priority": priority, "mcts": mcts, "eager": eager}
    measures = MEASURES
    Tally = Tally
    Narrator = Narrator
    Reviewer = BattleReviewer
    studies = STUDIES

    @classmethod
    def view(cls) -> type:
        from playground.games.shamano.view import BattleBoard

        return BattleBoard
