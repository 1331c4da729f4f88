"""SARSA: like Q-learning, but towards the Q of the move that it will really make, exploring or not."""

from collections.abc import Iterator

from playground.ai.engine.trials import QTable, Update, World
from playground.ai.q_learning import epsilon_greedy


def sarsa(q: QTable, world: World, discount: float, epsilon: float) -> Iterator[Update]:
    """Play one episode, and yield each update."""
    next_move, next_explored = epsilon_greedy(q, world, epsilon)
    while world.goes_on:
        state, move, explored = world.state, next_move, next_explored
        reward, future = world.step(move), 0.0
        if q[world.state]:
            next_move, next_explored = epsilon_greedy(q, world, epsilon)
            future = q[world.state][next_move]
        yield q.nudge(state, move, reward, discount, future, explored)
