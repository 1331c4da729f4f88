"""The deepening search of `strong`, told depth by depth, with its first moves and its best line as a tree."""

from collections.abc import Iterator, Sequence
from functools import partial

from playground.ai.engine.ends import WIN
from playground.ai.engine.lookahead import Lookahead
from playground.ai.engine.negamax import Depth
from playground.ai.engine.tree import CHANCE, LEAF, MAX, MIN, Node, Path, TreeStep
from playground.ai.explain.steps import Figures, figure
from playground.ai.explain.trace import SearchDecision
from playground.core.position import Move, Position
from playground.core.words import counted

SHOWN = 8
"""Rows of the table of depths."""


class BestLineNode(Node):
    """A node of which only the best child is known, unless it is the root."""

    def __init__(self, lookahead: Lookahead, position: Position | None, move: Move, value: float) -> None:
        self.position, self.move, self.value = position, move, value
        self.known: list[BestLineNode] = []
        if position is None:
            self.kind = CHANCE
        elif not position.over:
            self.kind = MAX if position.turn == lookahead.seat else MIN

    @property
    def children(self) -> Sequence["BestLineNode"]:
        return self.known

    def grow(self, lookahead: Lookahead, move: Move, value: float) -> "BestLineNode":
        outcomes = lookahead.outcomes(self.position, move)
        self.known.append(
            BestLineNode(lookahead, outcomes[0][1] if len(outcomes) == 1 else None, move, value)
        )
        return self.known[-1]


def depths_decision(lookahead: Lookahead, depths: list[Depth]) -> SearchDecision:
    """The decision of the last of these depths."""
    last = depths[-1]
    root = BestLineNode(lookahead, lookahead.root, None, last.worth)
    children = [root.grow(lookahead, option.move, option.worth) for option in last.options]
    node = best = next(child for child in children if child.move is last.move)
    for move in last.line[1:]:
        node = node.grow(lookahead, move, last.worth)
    decision = SearchDecision(
        root, best, last.worth, last.positions, partial(_steps, root, depths), _verdict(last)
    )
    decision.proved, decision.summary = last.proved, "proved" if last.proved else "estimated"
    decision.ends_in = last.ends_in
    return decision


def _verdict(found: Depth) -> str:
    if found.ends_in is None:
        how = (
            "This is proved: with best play"
            if found.proved
            else f"Looking {counted(found.depth, 'move')} ahead,"
        )
        return f"{how} it is worth {figure(found.worth)}."
    moves = counted(found.ends_in, "move")
    if found.result == WIN:
        return f"This is proved: it wins in {moves} at most, counting this one and every seat’s."
    return f"This is proved: every move loses to best play, and this one holds out for {moves}."


def _steps(root: BestLineNode, depths: list[Depth]) -> Iterator[TreeStep]:
    last = depths[-1]
    figures = Figures([*(each.worth for each in depths), *(option.worth for option in last.options)])
    text = (
        "It searches with alpha-beta, one move deeper at a time. Each depth tries the best moves of the one "
        "before first, and a table remembers the positions that it has seen."
    )
    yield TreeStep(text, event="enter")
    rows = [[each.depth, str(each.move), figures(each.worth), f"{each.positions:,}"] for each in depths]
    for number, each in enumerate(depths):
        shown = rows[max(0, number + 1 - SHOWN) : number + 1]
        table = {
            "head": ["Depth", "Best move", "Worth", "Positions so far"],
            "rows": shown,
            "lit": len(shown) - 1,
        }
        text = f"Looking {counted(each.depth, 'move')} ahead, “{each.move}” is best: {rows[number][2]}."
        yield TreeStep(text, table, event="level", shows=figures(each.worth))
    best = next(number for number, option in enumerate(last.options) if option.move is last.move)
    for number, option in enumerate(last.options):
        if number != best:
            bound, sign = ("", "") if option.exact else ("at most ", "≤")
            text = f"“{option.move}” is worth {bound}{figures(option.worth)}, which is no better."
            if last.ends_in is not None and option.worth == last.worth:
                text = f"“{option.move}” " + (
                    "wins no sooner." if last.result == WIN else "loses at least as soon."
                )
            yield TreeStep(text, event="score", path=(number,), shows=sign + figures(option.worth))
    worth = figures(last.worth)
    yield TreeStep("Here is the play that it expects.", event="update", shows=worth, best=best)
    path: Path = (best,)
    for _ in last.line:
        node, ours = root.at(path), root.at(path[:-1]).kind == MAX
        text = f"{'It plays' if ours else 'The best reply is'} “{node.move}”"
        text += {LEAF: ", which ends the game.", CHANCE: ", and chance decides how it goes on."}.get(
            node.kind, "."
        )
        yield TreeStep(text, event="score", path=path, shows=worth, best=0 if node.children else None)
        path = (*path, 0)
