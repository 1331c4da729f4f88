"""Whether a position can be won, for the editor."""

from playground.ai.verdict import Verdict
from playground.core.words import counted
from playground.games.carjam.engine import Jam
from playground.games.carjam.solver import solve

BUDGET = 40_000
"""Positions to look at."""


def verdict(jam: Jam, budget: int = BUDGET) -> Verdict:
    """By taps alone. Everybody is tapped once, so all winning orders are equally long."""
    if jam.outcome == "won":
        return Verdict(None, "It is won before the first tap: no car has anybody to wait for.")
    if jam.outcome == "lost":
        return Verdict(False, "It is lost before the first tap: every waiting spot is taken.")
    solution = solve(jam, budget)
    if solution.verdict == "win":
        way = tuple(str(line.tap) for line in solution.best.back())
        text = f"It can be won in {counted(len(way), 'tap')}, and no fewer: each character takes one."
        return Verdict(True, text, way)
    if solution.verdict == "no win":
        return Verdict(False, "It cannot be won without a help: every order of taps jams.")
    return Verdict(
        None, f"Cannot tell whether it can be won. No win was found in {counted(solution.nodes, 'position')}."
    )
