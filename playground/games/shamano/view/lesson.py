"""A guided first game: a scripted deal, played through the real engine."""

from typing import Any, NamedTuple

from playground.core.game import Game
from playground.games.shamano.rules import ShamanoRules

START: dict[str, Any] = {
    "players": [
        {"shaman": "fire", "hand": ["R5", "G6", "B4", "RDraw2", "RSkill", "Wild", "R4"]},
        {"shaman": "rain", "hand": ["G5", "R6", "Y4", "YDraw2", "B1", "B2"], "health": 22},
        {"shaman": "wind", "hand": ["G2", "B6", "Y1", "BDraw2", "R2", "G8", "G9"], "health": 4},
    ],
    "top": "R3",
    "draw_pile": ["B3", "G1", "Y8", "B5", "Y2", "G3", "B7", "Y6", "G4", "B8", "Y9", "B9", "G7"],
}


class Instruction(NamedTuple):
    text: str
    move: str | None
    """The move that leads on: the learner's to make if it is seat 0's turn, and else made by Next."""


INSTRUCTIONS = [
    Instruction(
        "You are Fire. A card fits if it has the colour or the number of the one on the pile. "
        "Red cards attack, for twice their number. Click your red 5, and then Rain.",
        "play R5 at 1",
    ),
    Instruction("Rain lost 10 health. Now watch Rain match the number, which changes the colour.", "play G5"),
    Instruction("A green 5 on a red 5. Green cards raise a shield: Rain has 5 now. Wind is next.", "play G2"),
    Instruction("The colour is green. Raise your own shield with the green 6.", "play G6"),
    Instruction(
        "A shield lasts until its owner’s next turn, so Rain’s has dropped. Here comes an attack.",
        "play R6 at 0",
    ),
    Instruction(
        "Your shield took 6 of the 12 damage. Blue cards heal, and Wind needs that badly.", "play B6"
    ),
    Instruction("The colour is blue. Heal yourself with the blue 4.", "play B4"),
    Instruction(
        "One way to win is to play your last card. Yellow cards push that away: they force a draw.",
        "play Y4 at 2",
    ),
    Instruction("Wind had to draw a card, and takes revenge.", "play Y1 at 1"),
    Instruction("You have no yellow and no 1. Keep your Wild for later: click the draw pile.", "draw"),
    Instruction(
        "A yellow 8! A drawn card that fits may be played at once, or you may pass. Aim it at Wind.",
        "play Y8 at 2",
    ),
    Instruction("Cards with a symbol match by colour or by symbol. Rain has a nasty one.", "play YDraw2"),
    Instruction(
        "A Draw2! Wind must draw 2 cards, or stack another Draw2 to pass the penalty on.", "play BDraw2"
    ),
    Instruction("Now the penalty is 4, and it is yours. Stack your own Draw2.", "play RDraw2"),
    Instruction("Rain has no answer, and must draw all 6.", "draw"),
    Instruction("Paying a penalty ends the turn. Wind is next.", "play R2 at 0"),
    Instruction(
        "A Skill card’s effect depends on its colour and on who plays it. Your red one is Inferno: "
        "12 damage, just what Rain has left. Cast it at Rain.",
        "play RSkill at 1",
    ),
    Instruction("Rain is out. Wind has no card that fits, and must draw.", "draw"),
    Instruction(
        "A Wild always fits, names the colour and casts your signature skill. Play it, and name red.",
        "play Wild red",
    ),
    Instruction("Your Spark hurt Wind, who still has no red.", "draw"),
    Instruction(
        "The other way to win is to be the last one standing. Your red 4 does both at once: finish it.",
        "play R4 at 2",
    ),
    Instruction(
        "You won, both ways. In a real game, point at any card, or hold it down, to read what it does.",
        None,
    ),
]


class Lesson:
    def __init__(self, shamano: type[Game]) -> None:
        self.game = shamano(start=START | {"rules": ShamanoRules().as_json()})

    @property
    def instruction(self) -> Instruction:
        return INSTRUCTIONS[len(self.game.history)]

    def scene(self) -> dict[str, Any]:
        mine = self.game.turn == 0 and self.instruction.move is not None
        step = len(self.game.history) + 1
        return {
            "text": self.instruction.text,
            "step": step,
            "steps": len(INSTRUCTIONS),
            "move": self.instruction.move if mine else None,
        }
