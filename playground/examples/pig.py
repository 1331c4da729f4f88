"""Pig. Roll to add to the pot, or hold to bank it. A 1 loses the pot and the turn."""

import math
from random import Random
from typing import Any, Self

import param

import playground as pg


class PigRules(pg.Rules):
    target = param.Integer(50, bounds=(10, 100), doc="The score that wins.")
    sides = param.Integer(6, bounds=(2, 12), doc="How many sides the die has.")

    deals_again = ("target",)


class Race(pg.Position[str, PigRules]):
    seats = 2
    counters = ("die",)  # it is only shown, so a plan need not tell its faces apart
    scores: list[int]
    pot: int
    die: int | None
    winner: int | None

    @classmethod
    def deal(cls, rules: PigRules, rng: Random) -> Self:
        return cls(rules, scores=[0, 0], pot=0, die=None, turn=0, winner=None)

    def legal_moves(self) -> list[str]:
        if self.winner is not None:
            return []
        return ["roll", "hold"] if self.pot else ["roll"]

    def apply(self, move: str, rng: Random) -> None:
        if move == "roll":
            self.die = rng.randint(1, self.rules.sides)
            self.pot = 0 if self.die == 1 else self.pot + self.die
        if self.scores[self.turn] + self.pot >= self.rules.target:
            self.winner = self.turn
        if move == "hold" or self.die == 1 or self.winner is not None:
            self.scores[self.turn] += self.pot
            self.pot, self.turn = 0, 1 - self.turn

    def estimate(self) -> list[float]:
        """The lead in points. The pot counts as banked, and having the die is worth a few more."""
        if self.over:
            return list(self.returns())
        lead = self.scores[0] - self.scores[1] + (self.pot + 4) * (1 if self.turn == 0 else -1)
        share = 1 / (1 + math.exp(-2 * lead / self.rules.target))
        return [share, 1 - share]

    def move_in_words(self, move: str) -> str:
        if move == "hold":
            return f"Hold {self.pot} points"
        return f"Roll, risking {self.pot} points" if self.pot else "Roll"

    def picture(self) -> str:
        """SVG of our own. A click on the die rolls, and one on the pot holds."""
        return f"""<svg width="340" height="250" font-family="system-ui, sans-serif" font-weight="700">
          <rect width="340" height="250" rx="14" fill="#17593a"/>{self.track(0)}{self.track(1)}
          <g data-move="roll" text-anchor="middle">
            <rect x="50" y="135" width="100" height="100" rx="18" fill="#fff"/>
            <text x="100" y="197" font-size="52">{self.die or "?"}</text>
            <text x="100" y="223">Roll</text>
          </g>
          <g data-move="hold" text-anchor="middle">
            <circle cx="240" cy="185" r="50" fill="#ffc933"/>
            <text x="240" y="195" font-size="40">{self.pot}</text>
            <text x="240" y="219">Hold</text>
          </g>
        </svg>"""

    def track(self, seat: int) -> str:
        score, target = self.scores[seat], self.rules.target
        pot = self.pot if seat == self.turn else 0
        bars = [(target, "#0c3522"), (score + pot, "#ffc933"), (score, "#fff")]
        shapes = f'<text y="-9" fill="#fff">Seat {seat}: {score} of {target}</text>'
        for points, fill in bars:
            shapes += f'<rect width="{300 * min(points / target, 1):g}" height="18" rx="4" fill="{fill}"/>'
        return f'<g transform="translate(20 {39 + 55 * seat})">{shapes}</g>'


class Pig(pg.Game[str, PigRules, Race]):
    """Roll again, or bank the pot? A search that averages over the die knows."""

    key = "pig-dice"
    title = "Pig"
    Rules = PigRules
    Engine = Race
    opponent = "expectimax"

    class Reviewer(pg.Reviewer[Race]):
        def describe(self, state: dict[str, Any]) -> dict[str, str]:
            banked = {
                f"Seat {seat} has banked": f"{score} points" for seat, score in enumerate(state["scores"])
            }
            return banked | {"In the pot": f"{state['pot']} points"}
