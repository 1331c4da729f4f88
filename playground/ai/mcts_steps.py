"""Monte Carlo tree search, told by running its first playouts again."""

import copy
from collections.abc import Callable, Iterator, Sequence
from math import log, sqrt
from random import Random
from typing import Any

from playground.ai.lookahead import Lookahead
from playground.ai.mcts import MctsNode
from playground.ai.mcts_for_any_game import MctsForAnyGame
from playground.ai.tree import Path, TreeStep
from playground.ai.words import Figures, figure
from playground.core.position import Move, Position
from playground.core.words import counted

TOLD_PLAYOUTS = 60


class ToldMcts(MctsForAnyGame):
    """The same search, with a step for each thing that it does."""

    def __init__(self, lookahead: Lookahead) -> None:
        super().__init__(lookahead)
        self.steps: list[TreeStep] = []
        self._path: Path = ()

    def descend(self, world: Position, rng: Random) -> list[MctsNode]:
        self._path = ()
        return super().descend(world, rng)

    def select(self, options: list[MctsNode]) -> MctsNode:
        best = super().select(options)
        bonuses = [self.exploration * sqrt(log(node.offered) / node.visits) for node in options]
        ucb = Figures(node.value + bonus for node, bonus in zip(options, bonuses, strict=True))
        rows = [
            [str(node.move), node.visits, figure(node.value), figure(bonus), ucb(node.value + bonus)]
            for node, bonus in zip(options, bonuses, strict=True)
        ]
        lit = options.index(best)
        text = (
            f"Selection: “{best.move}” has the highest UCB for seat {best.seat}: {figure(best.value)} + "
            f"{figure(self.exploration)} × √(ln {best.offered} / {best.visits}) = {rows[lit][-1]}."
        )
        table = {"head": ["Move", "Visits", "Mean", "Bonus", "UCB"], "rows": rows, "lit": lit}
        self._go_down_to(best, "select", text, table)
        return best

    def expand(self, parent: MctsNode, seat: int, move: Move) -> MctsNode:
        new = super().expand(parent, seat, move)
        self._go_down_to(new, "expand", f"Expansion: “{move}” has not been tried here, so it joins the tree.")
        return new

    def _go_down_to(self, node: MctsNode, event: str, text: str, table: dict[str, Any] | None = None) -> None:
        if not self._path:
            text = f"Playout {self.root.visits + 1}. {text}"
        self._path = (*self._path, self.root.at(self._path).children.index(node))
        self.steps.append(TreeStep(text, table, event=event, path=self._path))

    def make_move(self, node: MctsNode, world: Position, rng: Random) -> list[MctsNode]:
        nodes = super().make_move(node, world, rng)
        for outcome in nodes[1:]:
            how = "one that it has met before" if outcome.visits else "a new one, which joins the tree"
            self._go_down_to(outcome, "chance", f"Chance picks an outcome of “{node.move}”: {how}.")
        return nodes

    def play_out(self, world: Position, rng: Random) -> None:
        ended = world.over
        super().play_out(world, rng)
        if ended:
            text = "Playout: the game is over here already, and is worth"
        elif world.over:
            text = "Playout: it plays on to the end, which is worth"
        else:
            text = f"Playout: after {self.longest_playout} moves it stops, and guesses"
        worth = figure(self.worth(world)[self.root.seat])
        text += f" {worth} to the mover."
        self.steps.append(TreeStep(text, event="playout", path=self._path, shows=worth))

    def back_up(self, path: list[MctsNode], returns: Sequence[float]) -> None:
        super().back_up(path, returns)
        text = (
            "Backing up: each node on the way gets a visit, and what the playout gave to the seat that moved "
            f"there. “{path[1].move}” now has {counted(path[1].visits, 'visit')} and a mean of "
            f"{figure(path[1].value)}."
        )
        numbers = {f"seat {seat}": worth for seat, worth in enumerate(returns)}
        self.steps.append(TreeStep(text, event="back up", path=self._path, numbers=numbers))


def steps_of(done: MctsForAnyGame, sample: Callable[[Random], Position], rng: Random) -> Iterator[TreeStep]:
    """`rng` is as it was when the search began."""
    rng = copy.copy(rng)  # two dashboards may ask at once
    told = ToldMcts(done.lookahead)
    if done.lookahead.hidden:
        text = "It cannot see everything, so what is hidden is sampled afresh for each playout."
        yield TreeStep(text, event="enter")
    for _ in range(min(TOLD_PLAYOUTS, done.root.visits)):
        told.iterate(sample(rng), rng)
    yield from told.steps
    if rest := done.root.visits - told.root.visits:
        yield TreeStep(f"It makes {counted(rest, 'more playout')} in the same way.", event="rest")
