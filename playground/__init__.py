"""Games that you can play, look inside and change while they run."""

from playground.carjam.game import CarJam
from playground.carjam.rules import CarJamRules
from playground.core.bots import Decision, bot
from playground.core.errors import IllegalMove
from playground.core.game import Game, load
from playground.core.position import Position
from playground.core.rules import Rules
from playground.eel.game import Eel
from playground.eel.rules import EelRules
from playground.lab.simulate import simulate, sweep
from playground.pathfinding import pathfinding_lab
from playground.search.grid import Grid
from playground.search.path import find_path
from playground.shamano.game import Shamano
from playground.shamano.rules import ShamanoRules
from playground.ui.lab.notebook import balance_lab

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
    "Rules",
    "Shamano",
    "ShamanoRules",
    "balance_lab",
    "bot",
    "find_path",
    "load",
    "pathfinding_lab",
    "simulate",
    "sweep",
]
