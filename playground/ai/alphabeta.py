"""Alpha-beta: minimax's value, without the moves that cannot change it."""

from math import inf

from playground.ai.engine.depth_first import SearchNode, recorded
from playground.ai.engine.tree import CHANCE, LEAF, MAX


@recorded
def alphabeta(node: SearchNode, alpha: float = -inf, beta: float = inf) -> float:
    """The node's minimax value, found without the branches that cannot change the choice.

    Higher up, the mover can already make sure of `alpha`, and the others can hold it to `beta`.
    """
    if node.kind == LEAF:
        return node.score()
    if node.kind == CHANCE:  # an average needs exact values, so the bounds start afresh
        return sum(child.probability * alphabeta(child) for child in node.expand())
    if node.kind == MAX:
        best = -inf
        for child in node.expand():
            best = max(best, alphabeta(child, alpha, beta))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best
    worst = inf
    for child in node.expand():
        worst = min(worst, alphabeta(child, alpha, beta))
        beta = min(beta, worst)
        if alpha >= beta:
            break
    return worst
