"""Games that you can play, look inside and change while they run."""

from playground.ai.bots import SEARCHES
from playground.ai.engine.typed_tree import tree_game
from playground.ai.explain.own_search import trace_search
from playground.ai.plans.learning import LEARNERS, q_learning, sarsa
from playground.ai.plans.planning import PLANNERS, policy_iteration, value_iteration
from playground.ai.review.reviewer import Reviewer
from playground.ai.strong import strong
from playground.app.pages.notebook import balance_lab, pathfinding_lab, tree_lab
from playground.core.bots import Decision, Step, bot
from playground.core.errors import IllegalMove
from playground.core.game import Game
from playground.core.loading import load
from playground.core.pack import Pack
from playground.core.position import Position
from playground.core.registry import give_every_game
from playground.core.rules import Rules
from playground.drawing.board import board
from playground.drawing.cards import cards
from playground.games.carjam.game import CarJam
from playground.games.carjam.rules import CarJamRules
from playground.games.eel.game import Eel
from playground.games.eel.rules import EelRules
from playground.games.shamano.game import Shamano
from playground.games.shamano.rules import ShamanoRules
from playground.games.shamano.shaman import Shaman
from playground.lab.levels import levels
from playground.lab.simulate import simulate, sweep
from playground.lab.tuning.tune import tune
from playground.pathfinding.find_path import find_path
from playground.pathfinding.grid import Grid
from playground.pathfinding.solve import SOLVERS, solve

give_every_game(SEARCHES | {"strong": strong} | SOLVERS | PLANNERS | LEARNERS)

__all__ = [
    "CarJam",
    "CarJamRules",
    "Decision",
    "Eel",
    "EelRules",
    "Game",
    "Grid",
    "IllegalMove",
    "Pack",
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
    "cards",
    "find_path",
    "levels",
    "load",
    "pathfinding_lab",
    "policy_iteration",
    "q_learning",
    "sarsa",
    "simulate",
    "solve",
    "sweep",
    "trace_search",
    "tree_game",
    "tree_lab",
    "tune",
    "value_iteration",
]
