"""Solving a small game: list every position that can follow, then work back from the ends."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from playground.ai.review.deepening import cost_of
from playground.ai.review.judgements import Proof, Work
from playground.core.outcomes import Sampled
from playground.core.position import Move, Position, outcomes_after, state_key

Returns = tuple[float, ...]

SETTLED, EQUAL = 1e-11, 1e-8
SWEEPS_A_NODE = 25
"""Working out a value is quicker than making a node's positions, and counts this much less than one."""


@dataclass(eq=False, slots=True)
class ListedPosition:
    turn: int
    returns: Returns | None = None
    moves: list[tuple[Move, list[tuple[float, "ListedPosition"]]]] = field(default_factory=list)

    def options(self) -> list[Returns]:
        """What each move is worth, on average over its outcomes."""
        return [_mean([(chance, after.returns) for chance, after in outcomes]) for _, outcomes in self.moves]

    def backed_up(self) -> Returns:
        """The mover plays for itself, and is as likely to take one of equal moves as another."""
        options = self.options()
        most = max(option[self.turn] for option in options)
        best = [option for option in options if option[self.turn] > most - SETTLED]
        return _mean([(1 / len(best), option) for option in best])


class Exhaustive:
    """Proves values by listing every position that can follow.

    All its proofs share one cache, and one budget of positions.
    """

    def __init__(self, budget: int) -> None:
        self._left: float = budget
        self._solved: dict[Hashable, ListedPosition] = {}
        self.ends: set[Returns] = set()
        self.met_chance = False

    def prove(self, position: Position) -> Work[Proof | None]:
        if (key := _key(position)) not in self._solved:
            yield from self._solve(position)
        if not (node := self._solved.get(key)) or node.returns is None:
            return None
        worths = [option[node.turn] for option in node.options()]
        best = next(n for n, worth in enumerate(worths) if worth > max(worths) - EQUAL)
        return node.returns, node.moves[best][0]

    def forget(self) -> None:
        self._solved = {}

    def _solve(self, position: Position) -> Work[None]:
        if not (nodes := (yield from self._listed(position))):
            return
        order, circular = _children_first(next(iter(nodes.values())))
        if circular:
            yield from self._settle(order, position.seats)
        else:
            for node in order:
                node.returns = node.backed_up()
                yield
        known = {key: node for key, node in nodes.items() if node.returns is not None}
        self._solved |= known
        for node in known.values():  # a move into endless play has no value to compare
            node.moves = [move for move in node.moves if all(after.returns for _, after in move[1])]

    def _listed(self, root: Position) -> Work[dict[Hashable, ListedPosition] | None]:
        """The new positions, the root first. None if there are too many, or if chance cannot be listed."""
        nodes = {_key(root): (first := ListedPosition(root.turn))}
        waiting, cost = [(first, root)], cost_of(root)
        while waiting:
            node, position = waiting.pop()
            if not (moves := position.legal_moves()):
                node.returns = tuple(map(float, position.returns()))
                self.ends.add(node.returns)
            for move in moves:
                if self._left <= 0 or isinstance(outcomes := outcomes_after(position, move), Sampled):
                    return None
                branches = []
                for chance, after in outcomes:
                    key = _key(after)
                    if not (child := self._solved.get(key) or nodes.get(key)):
                        child = nodes[key] = ListedPosition(after.turn)
                        waiting.append((child, after))
                    branches.append((chance, child))
                self._left -= cost * len(branches)
                self.met_chance |= len(branches) > 1
                node.moves.append((move, branches))
            yield
        return nodes

    def _settle(self, order: list[ListedPosition], seats: int) -> Work[None]:
        """Find the values of positions that lie on cycles.

        Where positions can come round again, values are improved in sweeps until they stop changing. That is
        done from the first seat's worst end and from its best. A value is proved where the two agree, so that
        endless play does not matter. For a lone player, never ending is the worst.
        """
        if not self.ends:
            return
        ends = sorted(self.ends)
        found = []
        for start in ends[:1] if seats == 1 else [ends[0], ends[-1]]:
            found.append((yield from self._swept(order, start)))
        for node, values in zip(order, zip(*found, strict=True), strict=True):
            first, last = values[0], values[-1]
            node.returns = first if first and last and _apart(first, last) < EQUAL else None

    def _swept(self, order: list[ListedPosition], start: Returns) -> Work[list[Returns | None]]:
        for node in order:
            node.returns = start
        while self._left > 0:
            self._left -= len(order) / SWEEPS_A_NODE
            change = 0.0
            for node in order:
                old, node.returns = node.returns or start, node.backed_up()
                change = max(change, _apart(old, node.returns))
                yield
            if change < SETTLED:
                return [node.returns for node in order]
        return [None] * len(order)


def _children_first(root: ListedPosition) -> tuple[list[ListedPosition], bool]:
    """The nodes that have no value yet, and whether any of them can follow itself."""
    order: list[ListedPosition] = []
    entered, finished, circular = set(), set(), False
    stack = [(root, False)]
    while stack:
        node, leaving = stack.pop()
        if leaving:
            order.append(node)
            finished.add(node)
        elif node in entered:
            circular |= node not in finished
        elif node.returns is None:
            entered.add(node)
            stack.append((node, True))
            stack += [(after, False) for _, outcomes in node.moves for _, after in outcomes]
    return order, circular


def _key(position: Position) -> Hashable:
    return position.rules, position.turn, state_key(position)


def _mean(weighted: Sequence[tuple[float, Returns | None]]) -> Returns:
    first = weighted[0][1]
    assert first is not None
    if all(returns == first for _, returns in weighted):
        return first
    total = [0.0] * len(first)
    for weight, returns in weighted:
        for seat, worth in enumerate(returns or ()):
            total[seat] += weight * worth
    return tuple(total)


def _apart(one: Returns, other: Returns) -> float:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))
