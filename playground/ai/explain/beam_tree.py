"""Beam search on any game. A line ends in a move, which is worth the average over its outcomes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from playground.ai.beam import BeamLevel, beam_search
from playground.ai.engine.lookahead import Lookahead, legal_moves
from playground.ai.engine.tree import CHANCE, LEAF, MAX, MIN, Node, Path, TreeStep
from playground.ai.explain.steps import Figures
from playground.core.ending import ending_of
from playground.core.outcomes import Sampled, what_fell
from playground.core.position import Move, Position, state_key
from playground.core.words import counted

SHOWN = 8
"""Rows of a level's table."""


class BeamNode(Node):
    value: float
    guess: float
    """What it was worth when it was ranked, before any value was backed up."""

    def __init__(self, path: Path, depth: int, by_chance: bool) -> None:
        self.path, self.depth = path, depth
        self.by_chance = by_chance
        self.over = False
        self.haste = 0.0
        """Higher for a line that wins sooner, and lower for one that loses sooner."""
        self.reached: list[BeamNode] = []
        self.followed: list[BeamNode] = []
        """Those children with a line that was never dropped."""

    @property
    def children(self) -> Sequence["BeamNode"]:
        return self.reached

    def best_child(self) -> "BeamNode":
        return max(self.followed or self.reached, key=lambda child: (child.value, child.haste))


class GameBeam:
    def __init__(self, lookahead: Lookahead, spend: Callable[[], None] = lambda: None) -> None:
        """`spend` is called for each position, and may stop the search by raising."""
        self.lookahead, self._spend = lookahead, spend
        self.bonus = lookahead.ends.bonus()
        self.nodes = 0
        self.levels: list[BeamLevel[BeamNode]] = []
        self.root = self._position_node(lookahead.root, (), 0, by_chance=False)
        self._met = {state_key(lookahead.root)}

    def run(self, width: int, depth: int, budget: float) -> bool:
        """Whether the budget sufficed."""
        for level in islice(beam_search(self.root, self._expand, lambda node: node.value, width), depth):
            self.levels.append(level)
            for node in level.dropped:
                node.pruned = True
            if self.nodes > budget:
                return len(self.levels) == depth
        return True

    def _expand(self, line: BeamNode) -> Iterator[BeamNode]:
        """Make the lines that are one move longer. One that ends the game takes no place in the beam."""
        for node in line.reached if line.kind == CHANCE else [line]:
            position = node.position
            moves = legal_moves(position)
            if not moves:
                continue
            ours = position.turn == self.lookahead.seat
            tried = moves if ours else [self._best_at_a_glance(position, moves)]
            node.reached = [self._move_node(node, move, number) for number, move in enumerate(tried)]
            node.kind = MAX if ours else MIN
            yield from (child for child in node.reached if not child.over and not self._repeats(child))

    def _best_at_a_glance(self, position: Position, moves: list[Move]) -> Move:
        """What another seat is taken to play."""

        def worth(move: Move) -> float:
            return sum(p * seen_by_the_mover(after) for p, after in self.lookahead.outcomes(position, move))

        def seen_by_the_mover(after: Position) -> float:
            score = self.lookahead.score(after, after.over, position.turn)
            if self.bonus and after.over and (ending := ending_of(after)).kind != "draw":
                return score + (self.bonus if position.turn in ending.winners else -self.bonus)
            return score

        return max(moves, key=worth)

    def _repeats(self, node: BeamNode) -> bool:
        """Whether the node's position has been met before.

        Only where no chance lies on the way: an average needs each outcome's own lines.
        """
        if not node.by_chance:
            node.pruned = (state := state_key(node.position)) in self._met
            self._met.add(state)
        return node.pruned

    def _move_node(self, parent: BeamNode, move: Move, number: int) -> BeamNode:
        outcomes, path = self.lookahead.outcomes(parent.position, move), (*parent.path, number)
        depth = parent.depth + 1
        if len(outcomes) == 1:
            node = self._position_node(outcomes[0][1], path, depth, parent.by_chance)
        else:
            node = BeamNode(path, depth, by_chance=True)
            node.kind, node.sampled = CHANCE, isinstance(outcomes, Sampled)
            for index, outcome in enumerate(outcomes):
                probability, after = outcome
                child = self._position_node(after, (*path, index), depth, by_chance=True)
                child.probability, child.fell = probability, what_fell(outcome)
                node.reached.append(child)
            node.value = node.guess = sum(child.probability * child.value for child in node.reached)
            node.over = all(child.over for child in node.reached)
        node.move = move
        return node

    def _position_node(self, position: Position, path: Path, depth: int, by_chance: bool) -> BeamNode:
        if depth:
            self._spend()
        self.nodes += 1
        node = BeamNode(path, depth, by_chance)
        node.position, node.over = position, not legal_moves(position)
        node.value = node.guess = self.lookahead.with_bonus(position, node.over, self.bonus)
        node.haste = self.lookahead.result(position) / depth if node.over else 0
        return node


def back_up(node: BeamNode) -> bool:
    """Give each node the value of its best line. Returns whether any of its lines was followed through."""
    if node.pruned or node.kind == LEAF:
        return not node.pruned
    node.followed = [child for child in node.reached if back_up(child)]
    if node.kind == CHANCE:
        node.value = sum(child.probability * child.value for child in node.reached)
        node.haste = sum(child.probability * child.haste for child in node.reached)
    else:
        best = node.best_child()
        node.value, node.haste = best.value, best.haste
    return bool(node.followed)


def steps_of(beam: GameBeam, width: int) -> Iterator[TreeStep]:
    text = f"It looks one move further at a time, and keeps only the {counted(width, 'line')} worth most."
    if beam.root.position.seats > 1:
        text += " Another seat is taken to play what looks best for it at a glance."
    yield TreeStep(text, event="enter")
    for depth, (kept, dropped) in enumerate(beam.levels, 1):
        text = f"Depth {depth}: of {counted(len(kept) + len(dropped), 'new line')}, it keeps {len(kept)}."
        if any(node.sampled for node in kept + dropped):
            text += " Chance that cannot be listed is sampled."
        shown = (kept + dropped)[:SHOWN]
        figure = Figures(node.guess for node in shown)
        rows = [
            [
                _line(beam.root, node.path),
                figure(node.guess),
                "dropped" if node.pruned else "kept",
            ]
            for node in shown
        ]
        table = {"head": ["Line", "Worth", ""], "rows": rows}
        yield TreeStep(text, table, event="level", path=kept[0].path, numbers={"depth": depth})


def _line(root: Node, path: Path) -> str:
    nodes = (root.at(path[:length]) for length in range(1, len(path) + 1))
    moves = [str(node.move) for node in nodes if node.move is not None]
    return ", ".join(moves if len(moves) <= 4 else [moves[0], "…", *moves[-2:]])
