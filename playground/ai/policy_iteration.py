"""Policy iteration: work out what a policy is worth, then improve it by those values, until it stays."""

from collections.abc import Iterator

from playground.ai.engine.process import TIE, Policy, Process, Values
from playground.ai.engine.quick_sweeps import evaluate, shortest_way_out
from playground.ai.value_iteration import q


def policy_iteration(process: Process, discount: float) -> Iterator[tuple[Policy, Values]]:
    """Yield each policy with its values. The first heads for an end, so even undiscounted it has some."""
    policy = shortest_way_out(process)
    while True:
        values = evaluate(process, policy, discount)
        yield policy, values
        better = {state: improved(process, values, state, move, discount) for state, move in policy.items()}
        if better == policy:
            return
        policy = better


def improved(process: Process, values: Values, state: int, move: int, discount: float) -> int:
    """The best move by these values. The present one stays in a tie, or the policy might change for ever."""
    worths = [
        process.preference(state)(q(process, values, state, each, discount)) for each in process.moves(state)
    ]
    return move if worths[move] >= max(worths) - TIE else worths.index(max(worths))
