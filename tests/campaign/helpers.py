from itertools import count
from random import Random

from playground.core.chance import stream
from playground.games.carjam.engine import deal_with_solution
from playground.games.carjam.moves import Tap


def winning_taps(played):
    """The rest of the dealer's own solution, for a round that has kept to it."""
    _, cells = deal_with_solution(played.deal.rules, stream(played.game.seed, "deal"))
    return [str(Tap(cell)) for cell in cells][len(played.game.history) :]


def losing_taps(played):
    for attempt in count():
        assert attempt < 1000, "this deal cannot be lost"
        jam, taps, rng = played.game.position.copy(), [], Random(attempt)
        while moves := jam.legal_moves():
            taps.append(rng.choice([tap for tap in moves if jam.at(tap.cell) != jam.cars[0]] or moves))
            jam.apply(taps[-1])
        if jam.outcome == "lost":
            return [str(tap) for tap in taps]
    return None


def play(player, taps):
    for tap in taps:
        player.move(player.latest.id, len(player.latest.game.history), tap)


def latest_id(player):
    return player.latest and player.latest.id
