"""Q-learning: try a move, and nudge its Q towards the reward plus the best Q of where it led."""

from collections.abc import Iterator

from playground.ai.engine.trials import QTable, Update, World


def epsilon_greedy(q: QTable, world: World, epsilon: float) -> tuple[int, bool]:
    """A move, and whether it is exploration: any move with the chance `epsilon`, and otherwise a best one."""
    worths = q[world.state]
    if world.rng.random() < epsilon:
        return world.any_of(range(len(worths))), True
    return world.any_of([move for move, worth in enumerate(worths) if worth == max(worths)]), False


def q_learning(q: QTable, world: World, discount: float, epsilon: float) -> Iterator[Update]:
    """Play one episode, and yield each update."""
    while world.goes_on:
        state = world.state
        move, explored = epsilon_greedy(q, world, epsilon)
        reward = world.step(move)
        future = max(q[world.state], default=0.0)
        yield q.nudge(state, move, reward, discount, future, explored)
