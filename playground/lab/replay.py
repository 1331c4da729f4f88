"""One game of a run, played again as a Game."""

from dataclasses import replace
from random import Random
from typing import Any

from playground.core.bots import Bot, BotFault, Seen
from playground.core.game import Game
from playground.lab.parcel import unpacked
from playground.lab.plan import Plan, fingerprint


def played_again(parcel: Plan | bytes, number: int, expected: int) -> list[tuple[int, Any]]:
    """Each choice, and the state of the bot's generator before it.

    A run keeps no moves, so the bots are asked again, and must answer as they did.
    """
    plan = unpacked(parcel)
    luck: list[Any] = []

    def watched(player: Bot) -> Bot:
        def play(seen: Seen, moves: list[Any], rng: Random) -> Any:
            luck.append(rng.getstate())
            return player(seen, moves, rng)

        return play

    changed = ValueError(
        f"The game with seed {plan.seed_of(number)} cannot be replayed: a bot has changed since the run, "
        "or takes its chance from somewhere other than its rng. Run the simulation again."
    )
    try:
        _, choices = plan.play(number, watched)
    except BotFault as error:
        raise changed from error
    if fingerprint(choices) != expected:
        raise changed
    return list(zip(choices, luck, strict=True))


def as_game(plan: Plan, number: int, turns: list[tuple[int, Any]]) -> Game:
    game = plan.game(plan.rules_of(number).thaw(), plan.seed_of(number))
    game._seats = [plan.players[place] for place in plan.seating(number)]
    history = game._history
    for choice, state in turns:
        history.frames[-1] = replace(history.now, luck=state)
        history.add(history.now.position.legal_moves()[choice])
    game._publish()
    return game
