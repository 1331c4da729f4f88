"""Which rules a table's host may change, and when."""

from typing import Any

from playground.core import values
from playground.core.game import Game
from playground.pages.tables import limits
from playground.pages.tables.kinds import KINDS
from playground.pages.tables.seating import Seating


def locked(seating: Seating, person: str) -> list[str]:
    kind = KINDS[seating.game]
    if person != seating.host or seating.phase == "over":
        return list(kind.game.Rules.declared())
    if seating.phase == "playing":
        # Dealing again in mid-game would keep the seed, under which everybody has seen some of the cards.
        return [*kind.fixed, *kind.game.Rules.deals_again]
    return list(kind.fixed)


def check(game: Game, seating: Seating, changes: dict[str, Any]) -> None:
    kind = KINDS[seating.game]
    for name in changes:
        label = game.Rules.rule(name).label
        if name in kind.fixed:
            raise ValueError(f"{kind.title} always has {label} at {kind.fixed[name]}.")
        if name in locked(seating, seating.host):
            raise ValueError(f"{label} can be changed only before a game starts.")
    if sum(frame.kind == "set" for frame in game.timeline.frames) >= limits.RULE_CHANGES_A_GAME:
        raise ValueError(f"A game at a table takes up to {limits.RULE_CHANGES_A_GAME} rule changes.")
    seated = len(seating.seated())
    if "players" in changes and changes["players"] < seated:
        raise ValueError(f"{seated} people are seated. Free a seat before you take one away.")


def described(game: Game, changes: dict[str, Any]) -> str:
    old = vars(game.position.rules)
    return "; ".join(
        f"{game.Rules.rule(name).label} from {values.shown(old[name])} to {values.shown(value)}"
        for name, value in changes.items()
    )
