"""A* over positions beside simpleai, value iteration beside aima, and Pig to 100. Nobody reads the steps."""

import resource
import time
from typing import Any

from aima3 import mdp
from simpleai.search import SearchProblem, astar

import playground as pg
from benchmarks.game_search import compare
from playground.examples import Gridworld, Pig, SlidingPuzzle
from playground.examples.sliding_puzzle import manhattan

START, SIDE, DISCOUNT = (7, 2, 4, 5, 0, 6, 8, 3, 1), 40, 0.99


class Tiles(SearchProblem):  # type: ignore[misc]
    """The same puzzle on bare tuples, which is simpleai's quickest way."""

    def actions(self, tiles: tuple[int, ...]) -> list[int]:
        gap = tiles.index(0)
        return [place for place in range(9) if abs(place // 3 - gap // 3) + abs(place % 3 - gap % 3) == 1]

    def result(self, tiles: tuple[int, ...], place: int) -> tuple[int, ...]:
        return tuple(0 if tile == tiles[place] else tile or tiles[place] for tile in tiles)

    def is_goal(self, tiles: tuple[int, ...]) -> bool:
        return tiles == tuple(range(9))

    def heuristic(self, tiles: tuple[int, ...]) -> int:
        return sum(abs(at // 3 - tile // 3) + abs(at % 3 - tile % 3) for at, tile in enumerate(tiles) if tile)


def gridworld(side: int) -> Gridworld:
    rows = [". " * (side - 1) + "+1", *[". " * side] * (side - 2), "S " + ". " * (side - 1)]
    return Gridworld(start={"rows": rows})


def aimas() -> Any:
    """Building its table of transitions counts, as listing our states does. It stops at its own default."""
    grid = [[-0.04] * (SIDE - 1) + [1], *([-0.04] * SIDE for _ in range(SIDE - 1))]
    return mdp.value_iteration(mdp.GridMDP(grid, terminals=[(SIDE - 1, SIDE - 1)], gamma=DISCOUNT))


def main() -> None:
    puzzle = SlidingPuzzle(start={"tiles": list(START)})
    compare(
        "A*, 26 moves deep",
        lambda: pg.solve(puzzle, heuristic=manhattan),
        {"simpleai": lambda: astar(Tiles(START), graph_search=True)},
    )
    compare(
        f"Value iteration on {SIDE}×{SIDE}",
        lambda: pg.value_iteration(gridworld(SIDE), DISCOUNT),
        {"aima": aimas},
    )
    for target in (25, 50, 100):
        started = time.process_time()
        plan = pg.value_iteration(game := Pig(Pig.Rules(target=target)))
        seconds, megabytes = (
            time.process_time() - started,
            resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
        )
        print(
            f"Pig to {target}: {len(plan.states):,} states, {plan.sweeps} sweeps, {seconds:.0f} s, "
            f"{megabytes:.0f} MB; the first player wins {plan.value(game):.2%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
