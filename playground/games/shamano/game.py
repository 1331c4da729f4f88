"""Shamano, put together."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from playground.core.game import Game
from playground.games.shamano.at_table import BattleAtTable
from playground.games.shamano.bots.eager import eager
from playground.games.shamano.bots.mcts import mcts
from playground.games.shamano.bots.priority import priority
from playground.games.shamano.bots.review import BattleReviewer
from playground.games.shamano.engine import Battle
from playground.games.shamano.events import Narrator
from playground.games.shamano.measures import MEASURES, STUDIES, Tally, studies_of_the_shamans, wins_of
from playground.games.shamano.moves import Move
from playground.games.shamano.rules import ShamanoRules, with_shamans
from playground.games.shamano.shaman import Shaman


class Shamano(Game[Move, ShamanoRules, Battle]):
    """A tribal card battle: play your last card, or be the last one standing."""

    Rules = ShamanoRules
    Engine = Battle
    bots: ClassVar = {"priority": priority, "mcts": mcts, "eager": eager}
    measures = MEASURES
    Tally = Tally
    Narrator = Narrator
    Reviewer = BattleReviewer
    AtTable = BattleAtTable
    studies = STUDIES | studies_of_the_shamans(ShamanoRules)

    shamans: ClassVar[Sequence[Shaman]] = ()
    """A subclass lists its own here. It takes them as they are when the class is defined."""

    def __init_subclass__(cls) -> None:
        if own := vars(cls).get("shamans"):
            if not any(isinstance(each, Shaman) for each in (own if isinstance(own, Collection) else [own])):
                raise ValueError(
                    f"{cls.__name__}.shamans must list what pg.Shaman has made. To choose who plays, set the "
                    "rule: Rules(shamans=['wind', 'fire']). If it is something else, rename it."
                )
            cls.Rules = with_shamans(cls.Rules, cls.shamans, cls)
            cls.measures = {**cls.measures, **wins_of(cls.Rules.roster)}
            if "studies" not in vars(cls):
                cls.studies = {**cls.studies, **studies_of_the_shamans(cls.Rules)}
        super().__init_subclass__()

    @classmethod
    def view(cls) -> type:
        from playground.games.shamano.view.board import BattleBoard

        return BattleBoard
