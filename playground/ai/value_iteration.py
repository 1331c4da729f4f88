"""Value iteration: a state is worth its best move, and a move the average of what it leads to."""

from collections.abc import Iterator

from playground.ai.engine.process import Process, Values, Worth, is_settled


def q(process: Process, values: Values, state: int, move: int, discount: float) -> Worth:
    """What a move is worth, if the states that it may lead to are worth `values`."""
    return sum(
        probability * (reward + discount * values[after])
        for probability, reward, after in process.outcomes(state, move)
    )


def value_iteration(process: Process, discount: float) -> Iterator[Values]:
    """Yield the values after each sweep, until no state's changes."""
    values = dict.fromkeys(process.states, process.nothing)
    while True:
        before, values = values, {}
        for state in process.states:
            options = (q(process, before, state, move, discount) for move in process.moves(state))
            values[state] = max(options, key=process.preference(state), default=process.nothing)
        yield values
        if is_settled(before, values):
            return
