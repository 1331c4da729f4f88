"""Small games, written with the public names alone. Copy one to start a game of your own."""

from playground.examples.connect_four import ConnectFour
from playground.examples.gridworld import Gridworld
from playground.examples.noughts_and_crosses import NoughtsAndCrosses
from playground.examples.pig import Pig
from playground.examples.sealed_bids import SealedBids
from playground.examples.sliding_puzzle import SlidingPuzzle

__all__ = ["ConnectFour", "Gridworld", "NoughtsAndCrosses", "Pig", "SealedBids", "SlidingPuzzle"]
