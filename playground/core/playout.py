"""Whole games between bots, at full speed: one position, changed in place, and no record or events."""

from collections.abc import Mapping, Sequence

from playground.core.bots import Bot, Decision, Seen, checked_move, fault, unwrapped
from playground.core.chance import MoveChance, stream
from playground.core.position import Move, Position


def play_out(position: Position, players: Sequence[Bot], bots: Mapping[str, Bot], seed: int) -> list[Move]:
    """Play a fresh deal to its end. A `Game` with this seed replays the moves to the same position."""
    chance = MoveChance(seed)
    seats = [
        (unwrapped(player, bots), Seen(position, bots, seat, heard=False), stream(seed, "seat", seat))
        for seat, player in enumerate(players)
    ]
    played: list[Move] = []
    while moves := position.legal_moves():
        player, seen, rng = seats[position.turn]
        try:
            move = player(seen, moves[:], rng)
        except Exception as error:
            raise fault(players[position.turn], position, error) from error
        if type(move) is Decision:
            move = move.move
        if move not in moves:
            move = checked_move(players[position.turn], position, move)
        position.apply(move, chance)
        chance.move += 1
        played.append(move)
    return played
