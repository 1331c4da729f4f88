"""The solver's wins and decision times, beside `greedy` on the same deals."""

import statistics
import time

import playground as pg
from playground.games.carjam.rules import LETTERS

DEALS = 200


def first_decisions(rules: pg.CarJamRules) -> tuple[int, list[float]]:
    """For how many deals the first decision has a winning order, and how long each took."""
    wins, seconds = 0, []
    for seed in range(DEALS):
        game = pg.CarJam(rules, seed)
        started = time.perf_counter()
        wins += game.decide("solver").summary == "win"
        seconds.append(time.perf_counter() - started)
    return wins, seconds


def whole_games(rules: pg.CarJamRules, bot: str, deals: int = DEALS) -> tuple[int, list[float]]:
    """How many games the bot wins, deciding each move from the position alone, and how long each took."""
    wins, seconds = 0, []
    for seed in range(deals):
        game = pg.CarJam(rules, seed)
        started = time.perf_counter()
        while not game.over:
            game.play(game.decide(bot).move)
        seconds.append(time.perf_counter() - started)
        wins += game.position.outcome == "won"
    return wins, seconds


def report(name: str, wins: int, seconds: list[float]) -> None:
    median, p95 = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    times = f"median {median * 1000:6.0f} ms   p95 {p95 * 1000:6.0f} ms   max {max(seconds) * 1000:6.0f} ms"
    print(f"  {name:24} {wins:3} of {len(seconds)}   {times}", flush=True)


def main() -> None:
    hard = pg.CarJamRules(colors=list(LETTERS), characters=90)
    # A whole hard game is 90 searches, so fewer of those are played.
    for title, rules, games in [
        ("Default", pg.CarJamRules(), DEALS),
        ("10 colours, 90 characters", hard, 40),
    ]:
        print(title)
        report("solver, first decision", *first_decisions(rules))
        report("greedy, whole game", *whole_games(rules, "greedy"))
        report("solver, whole game", *whole_games(rules, "solver", games))


if __name__ == "__main__":
    main()
