"""What must come out the same on every Python. A test bundles this with a site, to run it in a browser."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import playground as pg
from playground.app.pages.pathfinding.editor import experiment_from
from playground.examples import ConnectFour, Gridworld, Pig, SealedBids, SlidingPuzzle

SEEDS = [1, 2**31 + 5, 2**53 - 1]
"""The browser's Python is 32-bit."""

BOTS = {
    pg.CarJam: ["random", "greedy", "solver"],
    pg.Eel: ["random", pg.bot("beam", width=8)],
    pg.Shamano: ["random", "priority", pg.bot("mcts", playouts=10)],
    ConnectFour: [pg.bot("alphabeta", depth=2), pg.bot("mcts", playouts=10)],
    Pig: ["random", pg.bot("expectimax", depth=2)],
    Gridworld: ["value_iteration"],
    SlidingPuzzle: ["astar", "idastar"],
    SealedBids: ["random", pg.bot("mcts", playouts=10)],
}


def digest(data):
    return hashlib.sha256(json.dumps(data, sort_keys=True, default=list).encode()).hexdigest()[:16]


def of_game(game):
    return digest([game.record().to_json(), game.lines, [frame.snapshot() for frame in game.timeline.frames]])


def opened(name, text):
    """A stored file's text, or a link."""
    with TemporaryDirectory() as folder:
        source = text if text.startswith("http") else Path(folder, "stored")
        Path(folder, "stored").write_text(text, encoding="utf-8")
        if "grid" in name:
            return digest(asdict(experiment_from(source, *[None] * 4)))
        return digest([*map(of_game, pg.load(source).levels if "pack" in name else [pg.load(source)])])


def played(kind, seed):
    game = kind(seed=seed)
    for bot in BOTS[kind] * 2:
        game.play(game.decide(bot).move)
    return of_game(game)


def report(stored):
    learnt = pg.q_learning(Gridworld(seed=1), episodes=30, seed=1).q(Gridworld().position)
    return (
        {"learnt": learnt}
        | {name: opened(name, text) for name, text in stored.items()}
        | {f"{kind.key} {seed}": played(kind, seed) for kind in BOTS for seed in SEEDS}
    )
