"""How `tangle` sets the difficulty: wins of `greedy`, beside `random` on the same deals."""

import playground as pg
from benchmarks.solver import DEALS, whole_games


def main() -> None:
    print(f"tangle  greedy  random   (wins in {DEALS} deals)")
    for tangle in (0, 0.25, 0.5, 0.75, 0.9, 1):
        greedy, random = (whole_games(pg.CarJamRules(tangle=tangle), bot)[0] for bot in ("greedy", "random"))
        print(f"{tangle:6}  {greedy:6}  {random:6}", flush=True)


if __name__ == "__main__":
    main()
