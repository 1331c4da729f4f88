"""The sliding puzzle. A move names the way that a tile slides into the gap, which is 0."""

from collections.abc import Callable
from math import isqrt
from random import Random
from typing import Any, ClassVar, Self

import param

import playground as pg

SLIDES = {"up": (1, 0), "down": (-1, 0), "left": (0, 1), "right": (0, -1)}
"""Where the tile comes from, seen from the gap."""


def misplaced(position: "Tiles") -> int:
    """How many tiles are not at home."""
    return sum(tile not in (0, place) for place, tile in enumerate(position.tiles))


def manhattan(position: "Tiles") -> int:
    """How far all tiles are from home, if each could slide through the others."""
    size = position.rules.size
    return sum(
        abs(place // size - tile // size) + abs(place % size - tile % size)
        for place, tile in enumerate(position.tiles)
        if tile
    )


HEURISTICS: dict[str, Callable[["Tiles"], int]] = {
    "manhattan": manhattan,
    "misplaced": misplaced,
    "none": lambda position: 0,
    "three times manhattan": lambda position: 3 * manhattan(position),
}


def chosen_heuristic(position: "Tiles") -> int:
    return HEURISTICS[position.rules.heuristic](position)


class TileRules(pg.Rules):
    heuristic: Any = param.Selector(
        objects=list(HEURISTICS), doc="The bots' guess at how many moves are left."
    )
    size = param.Integer(3, bounds=(2, 5), doc="How many tiles make a side.")
    scramble = param.Integer(12, bounds=(1, 100), doc="How many slides mix it up.")

    deals_again = ("size", "scramble")
    settled_by_a_start = ("size", "scramble")


class Tiles(pg.Position[str, TileRules]):
    has_chance = False
    tiles: list[int]

    @classmethod
    def deal(cls, rules: TileRules, rng: Random) -> Self:
        """Slides away from the goal, so that there is a way back."""
        line = [cls(rules, tiles=list(range(rules.size**2)))]
        for _ in range(rules.scramble):
            options = [line[-1].slid(move) for move in line[-1].slides()]
            if fresh := [each for each in options if each not in line]:
                line.append(rng.choice(fresh))
        return line[-1]

    @classmethod
    def implied_rules(cls, state: dict[str, Any]) -> dict[str, Any]:
        return {"size": isqrt(len(state["tiles"]))} if isinstance(state.get("tiles"), list | tuple) else {}

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: TileRules) -> Self:
        tiles, count = state.get("tiles"), rules.size**2
        if not isinstance(tiles, list | tuple) or len(tiles) != count or set(tiles) != set(range(count)):
            raise ValueError(
                f"tiles must list the numbers from 0 to {count - 1}, row by row, with 0 for the gap."
            )
        return cls(rules, tiles=list(map(int, tiles)))

    @property
    def won(self) -> bool:
        return self.tiles == sorted(self.tiles)

    @property
    def over(self) -> bool:
        return self.won

    def slides(self) -> dict[str, int]:
        """For each way to slide, the place of the tile that would."""
        size = self.rules.size
        row, col = divmod(self.tiles.index(0), size)
        sources = ((move, row + down, col + right) for move, (down, right) in SLIDES.items())
        return {move: r * size + c for move, r, c in sources if 0 <= r < size and 0 <= c < size}

    def legal_moves(self) -> list[str]:
        return [] if self.over else list(self.slides())

    def apply(self, move: str, rng: Random) -> None:
        gap, (down, right) = self.tiles.index(0), SLIDES[move]
        source = gap + down * self.rules.size + right
        self.tiles[gap], self.tiles[source] = self.tiles[source], 0

    def slid(self, move: str) -> Self:
        after = self.copy()
        after.apply(move, Random(0))
        return after

    def estimate(self) -> list[float]:
        return [10 / (10 + manhattan(self))]

    def move_in_words(self, move: str) -> str:
        return f"{self.tiles[self.slides()[move]]} slides {move}"

    def picture(self) -> object:
        size, moves = self.rules.size, {place: move for move, place in self.slides().items()}
        rows = [
            [tile or None for tile in self.tiles[start : start + size]] for start in range(0, size**2, size)
        ]
        return pg.board(rows, move=lambda row, col: moves.get(row * size + col))


class SlidingPuzzle(pg.Game[str, TileRules, Tiles]):
    """Put the tiles in order, with the gap first. Change the heuristic, and see how much A* has to search."""

    key = "sliding-puzzle"
    title = "Sliding puzzle"
    Rules = TileRules
    Engine = Tiles
    bots: ClassVar = {
        name: pg.bot(name, heuristic=chosen_heuristic) for name in ("astar", "idastar", "greedy")
    }
    bots |= {"astar-misplaced": pg.bot("astar", heuristic=misplaced)}
