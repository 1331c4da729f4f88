"""A* and Dijkstra across a large grid, keeping no trace. They take the very cells that `best_first` would."""

from bisect import insort_left
from heapq import heappop, heappush
from math import inf

from playground.pathfinding.grid import Cell
from playground.pathfinding.grid_moves import SLANT, GridMoves, manhattan, octile
from playground.pathfinding.settings import SearchSettings

CLOSED = -1.0


def suits(space: GridMoves, start: Cell, goal: Cell, settings: SearchSettings) -> bool:
    grid = space.grid
    # Setting up takes time in proportion to the grid, which a short search would not win back.
    if manhattan(start, goal) < max(24, (grid.rows + grid.cols) / 32):
        return False
    tightest = settings.heuristic_on(space) is (octile if space.diagonal else manhattan)
    usual = settings.algorithm == "dijkstra" or (settings.algorithm == "astar" and tightest)
    return (
        usual
        and (settings.weight, settings.tie_break) == (1, "low_h")
        and not callable(settings.heuristic)
        and grid.in_digits
        and grid.cost_range[0] >= 1
        and space.is_open(start)
        and space.is_open(goal)
    )


def search(space: GridMoves, start: Cell, goal: Cell, informed: bool) -> tuple[list[Cell] | None, int]:
    """The path, and how many cells were expanded.

    With a consistent heuristic f never falls, so open cells wait in a plain list for each f, and a list is
    sorted only when its turn comes. At equal f, the highest g is the lowest h.
    """
    costs, width, first, last = space.costs, space.width, space.place(start), space.place(goal)
    exits, moves = space.exits, space.flat_moves
    weight = 1.0 if informed else 0.0
    rows_away = [weight * abs(row - goal[0]) for row in range(space.grid.rows)]
    cols_away = [weight * abs(col - goal[1]) for col in range(space.grid.cols)]
    slant = SLANT if space.diagonal else 1.0

    best = [inf] * len(costs)
    best[first] = 0.0
    g_of = best.__getitem__
    parents: dict[int, int] = {}
    levels, waiting = [0.0], {0.0: [first]}
    expanded = 0
    while levels:
        stack = waiting.pop(level := heappop(levels))
        stack.reverse()  # the sort is stable, so the oldest ends on top
        stack.sort(key=g_of)
        while stack:
            here = stack.pop()
            so_far = best[here]
            if so_far == CLOSED:
                continue
            expanded += 1
            if here == last:
                path = [goal]
                while here != first:
                    path.append(divmod(here := parents[here], width))
                return path[::-1], expanded
            best[here] = CLOSED
            top = len(stack)
            for step, length in moves[exits[here]]:
                if so_far + length < best[here + step]:  # no cell costs less than 1
                    there = here + step
                    g = so_far + length * costs[there]
                    if g < best[there]:
                        best[there] = g
                        parents[there] = here
                        down, across = rows_away[there // width], cols_away[there % width]
                        f = g + (down + slant * across if down > across else across + slant * down)
                        if f == level:
                            insort_left(stack, there, top, key=g_of)
                        elif f in waiting:
                            waiting[f].append(there)
                        else:
                            waiting[f] = [there]
                            heappush(levels, f)
    return None, expanded
