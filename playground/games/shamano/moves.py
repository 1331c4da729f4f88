"""The moves, and their notation."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from playground.core.errors import IllegalMove, quoted
from playground.games.shamano.cards import CARDS, COLORS, RED, YELLOW, Card, card

MOST_SEATS = 6


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """A move. Made by `move`, which keeps one of each, so that comparing two is as quick as can be."""

    verb: str
    card: Card | None
    target: int | None
    color: str | None

    def __reduce__(self) -> tuple[Any, ...]:
        return move, (self.verb, self.card, self.target, self.color)

    def __str__(self) -> str:
        aim = None if self.target is None else f"at {self.target}"
        return " ".join(word for word in (self.verb, self.card, aim, self.color) if word)


_one_of = cache(Move)


def move(verb: str, card: Card | None = None, target: int | None = None, color: str | None = None) -> Move:
    return _one_of(verb, card, target, color)


DRAW, PASS, RAGE_HEAL = move("draw"), move("pass"), move("rage heal")

_NOTATION = re.compile(rf"(?:rage|play (\S+))(?: at (-?[0-9]{{1,9}}))?(?: ({'|'.join(COLORS)}))?")


def parse(text: str) -> Move:
    if text in (DRAW.verb, PASS.verb, RAGE_HEAL.verb):
        return move(text)
    match = _NOTATION.fullmatch(text)
    if not match or not (match[1] or (match[2] and not match[3])):
        raise ValueError(
            f"{quoted(text)} is not a move. Write 'play G4', 'play R7 at 2', 'play Wild4 blue', 'draw', "
            "'pass', 'rage at 2' or 'rage heal'."
        )
    target = int(match[2]) if match[2] else None
    if target is not None and not 0 <= target < MOST_SEATS:
        raise IllegalMove(f"There is no seat {target}. Aim at an opponent who is still in the game.")
    return move("play", card(match[1]), target, match[3]) if match[1] else move("rage", target=target)


def needs_target(played: Card, targeted_skills: frozenset[Card]) -> bool:
    return played in targeted_skills or (played.number is not None and played.color in (RED, YELLOW))


@cache
def ways_to_play(
    targeted_skills: frozenset[Card], opponents: tuple[int, ...]
) -> dict[Card, tuple[Move, ...]]:
    """Every card's moves, made once: listing moves is what a simulation does most."""

    def ways(each: Card) -> tuple[Move, ...]:
        if needs_target(each, targeted_skills):
            return tuple(move("play", each, target) for target in opponents)
        return (move("play", each),) if each.color else tuple(move("play", each, color=c) for c in COLORS)

    return {each: ways(each) for each in CARDS}


def rage_at(seat: int) -> Move:
    return move("rage", target=seat)


Ways = dict[Card, tuple[Move, ...]]


@lru_cache(maxsize=1024)
def seating(
    living: tuple[int, ...], targeted_skills: tuple[frozenset[Card], ...]
) -> tuple[dict[int, list[int]], list[Ways]]:
    """For each direction and seat, the next seat that is still in the game; and each seat's ways to play."""
    seats = range(len(targeted_skills))

    def following(seat: int, way: int) -> int:
        return min(living, key=lambda other: (way * (other - seat) - 1) % len(seats), default=seat)

    ways = [
        ways_to_play(targeted_skills[seat], tuple(other for other in living if other != seat))
        for seat in seats
    ]
    return {way: [following(seat, way) for seat in seats] for way in (1, -1)}, ways
