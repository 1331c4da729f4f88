"""The default A* across a large grid, keeping no trace. It takes the very cells that `best_first` would."""

from bisect import insort_left
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from playground.search.grid import BLOCKED, Cell, Grid
from playground.search.heuristics import SLANT, manhattan

CLOSED = -1.0
IS_OPEN = bytes(cost != BLOCKED for cost in range(256))


def suits(grid: Grid, start: Cell, goal: Cell) -> bool:
    # Setting up takes time in proportion to the grid, which a short search would not win back.
    far = manhattan(start, goal) >= max(32, (grid.rows + grid.cols) / 16)
    return far and grid.is_open(*start) and grid.is_open(*goal) and not grid._has_free_cells


def astar(grid: Grid, start: Cell, goal: Cell, diagonal: bool) -> tuple[list[Cell] | None, int]:
    """The path, and how many cells were expanded.

    With a consistent heuristic f never falls, so open cells wait in a plain list for each f, and a list is
    sorted only when its turn comes. At equal f, the highest g is the lowest h.
    """
    costs, width, first, last = grid._costs, grid._width, grid._place(start), grid._place(goal)
    exits, moves = _exits(grid, diagonal)
    rows_away = [float(abs(row - goal[0])) for row in range(grid.rows)]
    cols_away = [float(abs(col - goal[1])) for col in range(grid.cols)]
    slant = SLANT if diagonal else 1.0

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


@lru_cache(maxsize=4)
def _exits(grid: Grid, diagonal: bool) -> tuple[bytes, list[tuple[tuple[int, float], ...]]]:
    """A byte for each place, with a bit for each move that is allowed there; and each byte's moves."""
    # As one huge integer, the whole grid is shifted and compared at once.
    ground = int.from_bytes(grid._costs.translate(IS_OPEN), "little")
    exits = 0
    moves: list[tuple[tuple[int, float], ...]] = [()]
    for bit, (step, length, corners) in enumerate(grid._moves(diagonal)):
        allowed = ground
        for by in (step, *corners):
            allowed &= ground >> 8 * by if by > 0 else ground << -8 * by
        exits |= allowed << bit
        moves += [(*others, (step, float(length))) for others in moves]
    return exits.to_bytes(len(grid._costs), "little"), moves
