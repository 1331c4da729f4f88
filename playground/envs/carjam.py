"""Car Chaos Jam as a Gymnasium environment."""

from typing import Any

from numpy.typing import ArrayLike

from playground.envs.adapter import SoloEnv, one_hot
from playground.envs.frames import HEIGHT, MARGIN, Canvas, Tile
from playground.games.carjam.game import CarJam
from playground.games.carjam.moves import Tap
from playground.games.carjam.picture import PALETTE
from playground.games.carjam.rules import LETTERS


class CarJamEnv(SoloEnv):
    """An action taps a cell, in reading order. Each character who boards earns 1."""

    _Game = CarJam

    def _all_moves(self, seat: int) -> list[Tap]:
        return [Tap((row, col)) for row in range(self.rules.rows) for col in range(self.rules.cols)]

    def _encode(self, seen: dict[str, Any], seat: int) -> dict[str, ArrayLike]:
        rules = self.rules
        colors = [LETTERS[name] for name in rules.colors]
        return {
            "board": [one_hot(row, colors, rules.cols) for row in seen["board"]],
            "waiting": one_hot(seen["waiting"], colors, rules.slots),
            "cars": one_hot(seen["cars"], colors, len(self._first_deal.cars)),
            "reserve": one_hot(seen["reserve"], colors, len(self._first_deal.reserve)),
            "aboard": seen["aboard"] / rules.car_capacity,
        }

    def _score(self) -> float:
        return -float(len(self._position.everybody()))

    def _draw(self, canvas: Canvas) -> None:
        jam, x = self._position.state(), HEIGHT
        canvas.board([_tiles(row) for row in jam["board"]])
        canvas.write("waiting", x, MARGIN)
        canvas.queue(_tiles(jam["waiting"].ljust(self.rules.slots)), x, 42, 54)
        canvas.write(f"cars ({jam['aboard']} of {self.rules.car_capacity} aboard the first)", x, 104)
        canvas.queue(_tiles(jam["cars"]), x, 130, 128)
        canvas.write("reserve", x, 268)
        canvas.queue(_tiles(jam["reserve"]), x, 294, 160)
        canvas.write(jam["outcome"] or "", x, 462, 30)


def _tiles(letters: str) -> list[Tile]:
    return [Tile(letter, letter) if letter in PALETTE else Tile() for letter in letters]
