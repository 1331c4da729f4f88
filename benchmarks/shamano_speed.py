"""Decisions a second in four-player games of random bots through `pg.simulate`, beside two peers."""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import pyspiel
import rlcard
from rlcard.agents.random_agent import RandomAgent

import playground as pg
from playground.core.bots import Bot

ROUNDS, SECONDS = 15, 0.7

Games = Callable[[int], int]
"""Plays from one seed, deals included, and returns how many decisions that took."""


def shamano(bot: Bot) -> Games:
    def play(seed: int) -> int:
        run = pg.simulate(pg.ShamanoRules(), games=2_000, bots=bot, seed=seed, workers=1)
        run.summary()
        return int(run.table.moves.sum())

    return play


def own_bot(seen: Any, moves: list[Any], rng: random.Random) -> Any:
    return rng.choice(moves)


def rlcard_uno(training: bool) -> Games:
    env = rlcard.make("uno", config={"seed": 0})
    # Its `game_num_players` setting is ignored for UNO, so the game is configured directly.
    env.game.configure({"game_num_players": 4})
    env.num_players = 4
    env.set_agents([RandomAgent(env.num_actions) for _ in range(4)])

    def play(seed: int) -> int:
        before = env.timestep
        trajectories, _ = env.run(is_training=training)  # in training it works out no probabilities
        assert len(env.game.players) == len(trajectories) == 4
        return int(env.timestep - before)

    return play


def crazy_eights(weighted: bool) -> Games:
    """Chance is drawn by `chance_outcomes`, or by the shortcut that each card is as likely as the next."""
    game = pyspiel.load_game("crazy_eights", {"players": 4})
    rng = random.Random(0)

    def play(seed: int) -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            chance = state.is_chance_node()
            decisions += not chance
            if chance and weighted:
                actions, odds = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(actions, odds)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        return decisions

    return play


def speed(play: Games) -> float:
    started, decisions, seed = time.process_time(), 0, 0
    while (seconds := time.process_time() - started) < SECONDS:
        decisions += play(seed)
        seed += 1
    return decisions / seconds


def main() -> None:
    runs = {
        "Shamano, random": shamano(pg.bot("random")),
        "Shamano, a function": shamano(own_bot),
        "RLCard uno": rlcard_uno(training=False),
        "  in training mode": rlcard_uno(training=True),
        "OpenSpiel crazy_eights": crazy_eights(weighted=True),
        "  with the shortcut": crazy_eights(weighted=False),
    }
    rounds = [{name: speed(play) for name, play in runs.items()} for _ in range(ROUNDS)]
    for name in runs:
        rate = statistics.median(each[name] for each in rounds)
        ratio = statistics.median(each["Shamano, random"] / each[name] for each in rounds)
        print(f"{name:24} {rate:9,.0f} decisions a second   ours / this {ratio:5.2f}")


if __name__ == "__main__":
    main()
