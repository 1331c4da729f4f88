"""Games that you can play, look inside and change while they run."""

from playground.ai.bots import SEARCHES
from playground.ai.own_search import trace_search
from playground.ai.review.reviewer import Reviewer
from playground.ai.typed_tree import tree_game
from playground.core.bots import Decision, Step, bot
from playground.core.errors import IllegalMove
from playground.core.game import Game
from playground.core.grid_picture import board
from playground.core.loading import load
from playground.core.position import Position
from playground.core.registry import give_every_game
from playground.core.rules import Rules
from playground.games.carjam.game import CarJam
from playground.games.carjam.rules import CarJamRules
from playground.games.eel.game import Eel
from playground.games.eel.rules import EelRules
from playground.games.shamano.game import Shamano
from playground.games.shamano.rules import ShamanoRules
from playground.games.shamano.shaman import Shaman
from playground.lab.simulate import simulate, sweep
from playground.lab.tune import tune
from playground.pages.balance.notebook import balance_lab
from playground.pages.pathfinding.notebook import pathfinding_lab
from playground.pages.trees.notebook import tree_lab
from playground.search.grid import Grid
from playground.search.path import find_path

give_every_game(SEARCHES)

__all__ = [
    "CarJam",
    "CarJamRules",
    "Decision",
    "Eel",
    "EelRules",
    "Game",
    "Grid",
    "IllegalMove",
    "Position",
    "Reviewer",
    "Rules",
    "Shaman",
    "Shamano",
    "ShamanoRules",
    "Step",
    "balance_lab",
    "board",
    "bot",
    "find_path",
    "load",
    "pathfinding_lab",
    "simulate",
    "sweep",
    "trace_search",
    "tree_game",
    "tree_lab",
    "tune",
]
