"""The rules of Car Chaos Jam that can be changed."""

import param

from playground.core.rules import Rules
from playground.core.values import Names

LETTERS = {
    "red": "R",
    "blue": "B",
    "green": "G",
    "yellow": "Y",
    "pink": "P",
    "purple": "V",
    "orange": "O",
    "light blue": "L",
    "gray": "A",
    "black": "K",
}
NAMES = {letter: name for name, letter in LETTERS.items()}


class CarJamRules(Rules):
    slots = param.Integer(
        5, bounds=(1, 10), label="Waiting spots", doc="The game is lost when every spot is taken."
    )
    colors = Names(
        ["red", "blue", "green", "yellow"],
        objects=LETTERS,
        label="Colours",
        doc="In mid-game, everybody stays put and some change colour.",
    )
    tangle = param.Number(
        0.5, bounds=(0, 1), step=0.05, label="Tangle", doc="Difficulty. Every deal can be won."
    )
    characters = param.Integer(48, bounds=(1, 600), label="Characters", doc="Rounded up to whole cars.")
    car_capacity = param.Integer(3, bounds=(1, 6), label="Seats in a car", doc="A full car drives off.")
    gaps = param.Integer(8, bounds=(0, 72), label="Gaps", doc="Cells left empty, up to half of the board.")
    rows = param.Integer(6, bounds=(3, 12), label="Rows", doc="The height of the board.")
    cols = param.Integer(6, bounds=(3, 12), label="Columns", doc="The width of the board.")
    max_slots = param.Integer(
        6, bounds=(1, 10), label="Most spots", doc="Unlock adds waiting spots up to this many."
    )

    deals_again = ("tangle", "characters", "car_capacity", "gaps", "rows", "cols")
    settled_by_a_start = ("tangle", "characters", "gaps", "rows", "cols")
    deals_until_played = ("colors",)
