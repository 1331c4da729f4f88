"""The moves, and their notation."""

import re
from functools import cache
from typing import NamedTuple

from playground.core.errors import quoted
from playground.shamano.cards import CARDS, COLORS, RED, SKILL, YELLOW, Card, card
from playground.shamano.skills import SKILLS


class Move(NamedTuple):
    verb: str
    card: Card | None = None
    target: int | None = None
    color: str | None = None

    def __str__(self) -> str:
        aim = None if self.target is None else f"at {self.target}"
        return " ".join(word for word in (self.verb, self.card, aim, self.color) if word)


DRAW, PASS, RAGE_HEAL = Move("draw"), Move("pass"), Move("rage heal")

_NOTATION = re.compile(rf"(?:rage|play (\S+))(?: at (-?[0-9]{{1,9}}))?(?: ({'|'.join(COLORS)}))?")


def parse(text: str) -> Move:
    if text in (DRAW.verb, PASS.verb, RAGE_HEAL.verb):
        return Move(text)
    match = _NOTATION.fullmatch(text)
    if not match or not (match[1] or (match[2] and not match[3])):
        raise ValueError(
            f"{quoted(text)} is not a move. Write 'play G4', 'play R7 at 2', 'play Wild4 blue', 'draw', "
            "'pass', 'rage at 2' or 'rage heal'."
        )
    target = int(match[2]) if match[2] else None
    return Move("play", card(match[1]), target, match[3]) if match[1] else Move("rage", target=target)


def needs_target(played: Card, shaman: str) -> bool:
    if played.rank == SKILL:
        return SKILLS[shaman][played.color].targeted
    return played.number is not None and played.color in (RED, YELLOW)


@cache
def ways_to_play(shaman: str, opponents: tuple[int, ...]) -> dict[Card, tuple[Move, ...]]:
    """Every card's moves, made once: listing moves is what a simulation does most."""

    def ways(each: Card) -> tuple[Move, ...]:
        if needs_target(each, shaman):
            return tuple(Move("play", each, target) for target in opponents)
        return (Move("play", each),) if each.color else tuple(Move("play", each, color=c) for c in COLORS)

    return {each: ways(each) for each in CARDS}
