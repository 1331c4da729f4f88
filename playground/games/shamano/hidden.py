"""What a seat may know: everything but the other hands and the draw pile. The discards lie face up."""

from random import Random
from typing import Any, TypeVar

from playground.core.chance import shuffled
from playground.games.shamano import start
from playground.games.shamano.engine import Battle

B = TypeVar("B", bound=Battle)

FACE_DOWN = "?"


def seen_by(battle: Battle, seat: int) -> dict[str, Any]:
    state = start.write(battle)
    state["draw_pile"] = [FACE_DOWN] * len(battle.draw_pile)
    for other, player in enumerate(state["players"]):
        if other != seat:
            player["hand"] = [FACE_DOWN] * len(player["hand"])
    if battle.drawn and seat != battle.turn:
        state["drawn"] = FACE_DOWN
    return state


def sample(battle: B, seat: int, rng: Random) -> B:
    """Deal the unseen cards afresh. They are sorted first, so that where they lay cannot matter."""
    world = battle.copy()
    others = [player for player in world.players if player.seat != seat]
    unseen = world.draw_pile
    for player in others:
        unseen += player.hand
    unseen = shuffled(sorted(unseen), rng)
    for player in others:
        player.hand = [unseen.pop() for _ in player.hand]
    world.draw_pile = unseen
    return world
