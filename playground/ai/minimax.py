"""Minimax: the mover takes the best move, and everybody else the one that is worst for the mover."""

from playground.ai.engine.depth_first import SearchNode, recorded
from playground.ai.engine.tree import CHANCE, LEAF, MAX


@recorded
def minimax(node: SearchNode) -> float:
    if node.kind == LEAF:
        return node.score()
    if node.kind == CHANCE:
        return sum(child.probability * minimax(child) for child in node.expand())
    choose = max if node.kind == MAX else min
    return choose(minimax(child) for child in node.expand())
