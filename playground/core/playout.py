"""Whole games between bots, at full speed: one position, changed in place, and no record or events."""

from collections.abc import Mapping, Sequence
from math import floor

from playground.core.bots import Bot, Decision, Seen, bot_fault, checked_move, random_bot, unwrapped
from playground.core.chance import MoveChance, below, stream
from playground.core.faults import FAULTS
from playground.core.history.lines import MAX_ENTRIES
from playground.core.position import Position, become


def play_out(
    position: Position, players: Sequence[Bot], bots: Mapping[str, Bot], seed: int, opening: int = 0
) -> list[int]:
    """Play a fresh deal to its end, and return where in `legal_moves()` each move stood.

    A `Game` with this seed replays those choices to the same position. The first `opening` moves are
    random, and depend on the seed alone.
    """
    chance = MoveChance(seed)
    seats, ready = [], {}
    for seat, player in enumerate(players):
        if id(player) not in ready:  # one stream for all of a bot's seats: seeding takes as long as two moves
            ready[id(player)] = unwrapped(player, bots), stream(seed, "seat", seat)
        function, rng = ready[id(player)]
        seats.append((function, Seen(position, bots, seat, False), rng))
    choices: list[int] = []
    opener = stream(seed, "opening") if opening else None
    for number in range(MAX_ENTRIES + 1):
        if not (moves := position.legal_moves()):
            return choices
        player, seen, rng = seats[position.turn]
        if opener and number < opening:
            move = moves[below(len(moves), opener)]
        elif player is random_bot:  # its move takes less time to make than to ask for
            move = moves[floor(rng.random() * len(moves))]
        else:
            try:
                move = player(seen, moves[:], rng)
            except FAULTS as error:
                raise bot_fault(players[position.turn], position, error) from error
            if isinstance(move, Decision):
                move = move.move
        try:
            choice = moves.index(move)
        except ValueError:  # its notation, or an array
            choice = moves.index(checked_move(players[position.turn], position, move))
        chance.move = number
        if (after := position.apply(moves[choice], chance)) is not None:
            become(position, after)
        choices.append(choice)
    raise ValueError(f"The game is not over after {MAX_ENTRIES:,} moves, which is all that one may hold.")
