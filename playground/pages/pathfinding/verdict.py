"""Whether a setting keeps to the cheapest path, and by how much a search missed it."""

import math

from playground.search.grid import Grid
from playground.search.heuristics import manhattan, zero
from playground.search.moves import moves_on
from playground.search.path import Found
from playground.search.settings import Settings
from playground.search.space import cost_of
from playground.search.wording import decimals_between, number


def verdict(found: Found, cheapest: Found) -> tuple[str, str]:
    """A grade ("sure", "lucky", "missed" or "none"), and the sentence that goes with it."""
    if not cheapest.path:
        return "none", "No path exists."
    sure, reason = promise(found.settings, found.grid)
    if callable(found.settings.heuristic) and found.settings.score == "f":
        reason = _overestimate(found, cheapest) or reason
    if not found.path:
        return "missed", f"It found no way, but there is one that costs {number(cheapest.cost)}."
    if (extra := found.cost - cheapest.cost) > found.space.resolution:
        decimals = decimals_between(found.cost, cheapest.cost)
        costs = f"{number(found.cost, decimals)} against {number(cheapest.cost, decimals)}"
        share = (
            f" ({extra / cheapest.cost:.{0 if extra * 100 > cheapest.cost else 2}%})" if cheapest.cost else ""
        )
        return "missed", f"Misses the cheapest path by {number(extra)}{share}: {costs}. {reason}"
    return (
        ("sure", f"Sure to be the cheapest. {reason}")
        if sure
        else ("lucky", f"The cheapest, this time. {reason}")
    )


def promise(settings: Settings, grid: Grid) -> tuple[bool, str]:
    """Whether these settings find the cheapest path between any two cells of this grid, and why."""
    if callable(settings.algorithm):
        return False, ""
    if settings.algorithm == "bfs":
        if settings.diagonal:
            return False, "It counts steps, but a diagonal step costs more."
        if len(set(grid.cost_range)) > 1:
            return False, "It counts steps, and ignores what they cost."
        return True, "It counts steps, and here all cost the same."
    if settings.score == "f":
        return _astar_promise(settings, grid)
    return {
        "dijkstra": (True, "It takes cells in order of their cost."),
        "bidirectional": (True, "It is Dijkstra from both ends, and goes on past their first meeting."),
        "greedy": (False, "It ignores the cost so far."),
        "dfs": (False, "It follows the newest cell, whatever that costs."),
    }[settings.algorithm]


def _astar_promise(settings: Settings, grid: Grid) -> tuple[bool, str]:
    estimate, weight = settings.heuristic_on(moves_on(grid, settings.diagonal)), float(settings.weight)
    if callable(settings.heuristic) and not settings.reopens:
        return False, f"A weight of {weight:g} gives up the promise."
    if callable(settings.heuristic):
        return False, "No estimate that it made along the cheapest path was too high."
    if estimate is zero or weight == 0:
        return True, "With h = 0, A* is Dijkstra."
    if settings.heuristic and (lowest := grid.cost_range[0]) < 1:
        return False, f"Some cells cost {number(lowest)}, so a distance may overestimate."
    slanted = settings.diagonal and estimate is manhattan
    worst = weight * (math.sqrt(2) if slanted else 1)
    if worst <= 1:
        return True, "Its estimate is never too high."
    cause = "Manhattan overestimates diagonals" if slanted else f"A weight of {weight:g} may overestimate"
    return False, f"{cause}: a path may cost up to {number(worst)} times the least."


def _overestimate(found: Found, cheapest: Found) -> str:
    """A* can miss the cheapest path only if h is too high somewhere on it."""
    assert cheapest.path
    trace, left = found.trace, 0.0
    for place, here in reversed(list(enumerate(cheapest.path))):
        left += cost_of(cheapest.path[place : place + 2], found.space)
        if here in trace.firsts and (h := trace.h[trace.firsts[here]]) > left + found.space.resolution:
            decimals = decimals_between(h, left)
            said, true = number(h, decimals), number(left, decimals)
            return f"It overestimates: h is {said} at {here}, where the true cost is {true}."
    return ""
