"""One game of a run, played again as a Game."""

from random import Random
from typing import Any

from playground.core.bots import Bot, Seen
from playground.core.faults import BotFault
from playground.core.game import Game
from playground.core.history import History
from playground.core.timeline import Frame
from playground.lab.pickling import unpickled
from playground.lab.plan import Plan, fingerprint


def played_again(sent: Plan | bytes, number: int, expected: int) -> list[tuple[int, Any]]:
    """Each choice, and the state of the bot's generator before it.

    A run keeps no moves, so the bots are asked again, and must answer as they did.
    """
    plan = unpickled(sent)
    rng_states: list[Any] = [None] * plan.setup.opening  # no bot made those moves

    def watched(player: Bot) -> Bot:
        def play(seen: Seen, moves: list[Any], rng: Random) -> Any:
            rng_states.append(rng.getstate())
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
    return list(zip(choices, rng_states[: len(choices)], strict=True))


def as_game(plan: Plan, number: int, turns: list[tuple[int, Any]]) -> Game:
    setup, seed = plan.setup_for(number), plan.seed_of(number)
    dealt = setup.start is None
    position = setup.first_position(plan.game.Engine, seed)
    history = History(Frame("", "start", position, seed, dealt=dealt, unplayed=dealt))
    for choice, rng_state in turns:
        history.note_bot_rng(rng_state)
        frame = history.after(history.now.position.legal_moves()[choice])
        assert frame
        history.add(frame)
    game = plan.game.from_history(history)
    game.take_seats([plan.players[place] for place in plan.seating(number)])
    return game
