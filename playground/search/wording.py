"""A search's numbers in words."""

import math

from playground.search.settings import Settings
from playground.search.trace import Way


def number(value: float, decimals: int = 2) -> str:
    if value == math.inf:
        return "∞"
    if 0 < value < 1e15 and value == int(value):  # as most are, on a grid
        return str(int(value))
    if 0 < abs(value) < 0.1 or abs(value) >= 1e15:
        return f"{value:.{decimals}g}"
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


def decimals_between(one: float, other: float) -> int:
    """As many as it takes to tell two numbers apart."""
    return next((count for count in range(2, 13) if number(one, count) != number(other, count)), 2)


def weighted_h(way: Way, settings: Settings) -> float:
    return settings.h_weight * way.h if settings.h_weight else 0


def score_of(way: Way, settings: Settings) -> float:
    order = way.number if settings.algorithm == "bfs" else -way.number
    h = weighted_h(way, settings)
    score = {"f": way.g + h, "g": way.g, "h": h}.get(settings.score, order)
    return round(score, 9) if abs(score) > 0.1 else score


def sum_of(way: Way, settings: Settings, decimals: int = 2) -> str:
    """Its score in words, such as 'f = g + h = 1 + 2 = 3'."""
    g, h, score = (number(value, decimals) for value in (way.g, way.h, score_of(way, settings)))
    h = settings.h_name.replace("h", h)
    if settings.score == "f":
        return f"f = g + {settings.h_name} = {g} + {h} = {score}"
    if settings.h_weight != 1:
        return f"{settings.h_name} = {h} = {score}"
    return settings.score and f"{settings.score} = {score}"


def tie_won(way: Way, rival: Way, settings: Settings) -> str:
    """What they tie on, and why the first goes first."""
    if not settings.tie_break.endswith("_h"):
        return f"{settings.score}, and was found {'first' if settings.tie_break == 'oldest' else 'last'}"
    if way.tie == rival.tie:
        return f"{'f and on h' if settings.score == 'f' else settings.score}, and was found first"
    which, decimals = "lower" if settings.tie_break == "low_h" else "higher", decimals_between(way.h, rival.h)
    both = f"{number(way.h, decimals)} against {number(rival.h, decimals)}"
    return f"{settings.score}, and the {which} h wins: {both}"
