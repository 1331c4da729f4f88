"""Alpha-beta and MCTS on noughts and crosses, beside OpenSpiel's. The engine has no `copy` of its own."""

import math
import statistics
import time
from collections.abc import Callable

import numpy as np
import pyspiel
from open_spiel.python import games  # noqa: F401 - which registers python_tic_tac_toe
from open_spiel.python.algorithms import mcts, minimax

import playground as pg
from playground.examples import NoughtsAndCrosses

ROUNDS, PLAYOUTS = 15, 2000


def median_seconds(searches: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Of processor time. The searches take turns, so that all meet the same load."""
    seconds: dict[str, list[float]] = {name: [] for name in searches}
    for _ in range(ROUNDS):
        for name, search in searches.items():
            started = time.process_time()
            search()
            seconds[name].append(time.process_time() - started)
    return {name: statistics.median(each) for name, each in seconds.items()}


def compare(title: str, ours: Callable[[], object], peers: dict[str, Callable[[], object]]) -> None:
    seconds = median_seconds({"Playground": ours} | peers)
    print(f"{title}: Playground takes {seconds['Playground'] * 1000:.0f} ms")
    for name in peers:
        ratio = seconds[name] / seconds["Playground"]
        print(f"  {name} takes {seconds[name] * 1000:.0f} ms, so ours is {ratio:.2f} times as fast")


def main() -> None:
    game = NoughtsAndCrosses(seed=1)
    in_python, in_cpp = pyspiel.load_game("python_tic_tac_toe"), pyspiel.load_game("tic_tac_toe")
    compare(
        "Alpha-beta from the empty board",
        lambda: game.decide(pg.bot("alphabeta", depth=9)),
        {"OpenSpiel in Python": lambda: minimax.alpha_beta_search(in_python)},
    )
    rng = np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    python_bot = mcts.MCTSBot(in_python, math.sqrt(2), PLAYOUTS, evaluator, solve=False, random_state=rng)
    cpp_evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    cpp_bot = pyspiel.MCTSBot(in_cpp, cpp_evaluator, math.sqrt(2), PLAYOUTS, 1000, False, 1, False)
    compare(
        f"MCTS with {PLAYOUTS:,} playouts",
        lambda: game.decide(pg.bot("mcts", playouts=PLAYOUTS)),
        {
            "OpenSpiel in Python": lambda: python_bot.step(in_python.new_initial_state()),
            "OpenSpiel in C++": lambda: cpp_bot.step(in_cpp.new_initial_state()),
        },
    )


if __name__ == "__main__":
    main()
