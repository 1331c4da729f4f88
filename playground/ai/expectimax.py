"""Expectimax: the mover takes the best move, and the other seats count as chance."""

from playground.ai.engine.depth_first import SearchNode, recorded
from playground.ai.engine.tree import LEAF, MAX


@recorded
def expectimax(node: SearchNode) -> float:
    if node.kind == LEAF:
        return node.score()
    if node.kind == MAX:
        return max(expectimax(child) for child in node.expand())
    return sum(child.probability * expectimax(child) for child in node.expand())
