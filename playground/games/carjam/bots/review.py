"""Reviewing Car Chaos Jam: a position is won if some order of taps wins, and lost if all of them jam."""

from collections.abc import Hashable, Iterator
from typing import Any

from playground.ai.review.judgements import Proof, Work
from playground.ai.review.reviewer import Reviewer
from playground.core.bots import Step
from playground.core.words import counted
from playground.games.carjam.bots.decisions import MAX_REPLAYED
from playground.games.carjam.bots.solver import solve
from playground.games.carjam.crowd import EMPTY
from playground.games.carjam.engine import Jam
from playground.games.carjam.moves import Exchange, Move, Tap
from playground.games.carjam.rules import NAMES
from playground.games.carjam.scene import picture, who

ROUNDS = ((500, 2_000), (15_000, 10_000), (120_000, 40_000), (400_000, 150_000), (1_500_000, 0))
"""Positions for trying every order, which proves a loss, then for the solver, which finds a win sooner."""


class JamReviewer(Reviewer[Jam]):
    budget = 2_000_000
    effort = 0

    def __init__(self, entries: int = 1) -> None:
        super().__init__(entries)
        self._left = self.budget
        self._lost: set[Hashable] = set()
        self._winning: dict[Hashable, Tap] = {}

    def prove(self, position: Jam) -> Work[Proof | None]:
        """Prove whether a position can be won.

        Once the budget is spent, a position still gets the first round, and for a while the solver.
        """
        key = _key(position)
        for tap in position.legal_moves():  # the game may have gone on to a position that is known
            if key not in self._winning and self._is_won(_after(position, tap)):
                self._winning[key] = tap
        for number, (for_every_order, for_the_solver) in enumerate(ROUNDS):
            if number and self._left < -self.budget / 10:
                break
            if not self._is_known(key):
                allowed = min(for_every_order, self._left) if number else for_every_order
                yield from self._try_every_order(position, allowed)
            if for_the_solver and not self._is_known(key):
                self._ask_the_solver(position, for_the_solver)
                yield
        if key in self._winning:
            return [1.0], self._winning[key]
        return ([0.0], position.legal_moves()[0]) if key in self._lost else None

    def _is_known(self, key: Hashable) -> bool:
        return key in self._lost or key in self._winning

    def _is_won(self, jam: Jam) -> bool:
        return jam.outcome == "won" or _key(jam) in self._winning

    def _try_every_order(self, start: Jam, budget: int) -> Work[None]:
        """Search every order of taps, depth first.

        What it proves is kept, so the next round goes on where this one stops.
        """
        path = [(start, start.legal_moves())]  # each with the taps still to try, the present one last
        while path and budget > 0:
            jam, taps = path[-1]
            if not taps:
                self._lost.add(_key(jam))
                path.pop()
                yield
                continue
            budget, self._left = budget - 1, self._left - 1
            after = _after(jam, taps[-1])
            if after.outcome == "lost" or _key(after) in self._lost:
                taps.pop()
            elif self._is_won(after):
                self._winning |= {_key(each): left[-1] for each, left in path}
                return
            else:
                path.append((after, after.legal_moves()))

    def _ask_the_solver(self, jam: Jam, budget: int) -> None:
        solution = solve(jam, budget)
        self._left -= solution.nodes
        if solution.verdict == "no win":
            self._lost.add(_key(jam))
        elif solution.verdict == "win":
            for line in solution.attempts[-1].best.back():
                assert line.parent
                assert line.tap
                self._winning[_key(line.parent.jam)] = line.tap

    def forget_proofs(self) -> None:
        """The winning taps stay, for `explain`."""
        self._lost = set()

    def name_move(self, position: Jam, move: Move) -> str:
        if isinstance(move, Tap):
            return f"sending {who(position, move)}"
        if isinstance(move, Exchange):
            return f"exchanging {who(position, Tap(move.one))} and {who(position, Tap(move.other))}"
        return f"pressing {move.capitalize()}"

    def describe(self, state: dict[str, Any]) -> dict[str, str]:
        return {
            "On the board": counted(
                sum(cell != EMPTY for row in state["board"] for cell in row), "character"
            ),
            "In the reserve": counted(len(state["reserve"]), "character"),
            "Waiting": ", ".join(NAMES[letter] for letter in state["waiting"]) or "nobody",
            "Free spots": counted(max(0, state["slots"] - len(state["waiting"])), "spot"),
            "Cars to fill": counted(len(state["cars"]), "car"),
            "Front car": f"{NAMES[state['cars'][0]]}, with {state['aboard']} aboard"
            if state["cars"]
            else "none",
        }

    def explain(self, position: Jam, better: Tap) -> Iterator[Step]:
        order = [(position, better)]
        while (jam := _after(*order[-1])).outcome != "won":
            order.append((jam, self._winning[_key(jam)]))
        yield Step(
            f"It starts an order of {counted(len(order), 'tap')} that wins. "
            "After the move that was played, every order jams.",
            picture=picture(position, better),
        )
        for number, (jam, tap) in enumerate(order[:MAX_REPLAYED], 1):
            fate = "waits" if len(_after(jam, tap).waiting) > len(jam.waiting) else "boards"
            yield Step(f"Tap {number} of {len(order)}: {who(jam, tap)} {fate}.", picture=picture(jam, tap))


def _after(jam: Jam, tap: Tap) -> Jam:
    after = jam.copy()
    after.apply(tap)
    return after


def _key(jam: Jam) -> Hashable:
    """The order in which characters wait makes no difference to taps."""
    waiting = "".join(sorted(jam.waiting))
    return f"{''.join(jam.columns)} {jam.reserve} {jam.cars} {jam.aboard} {waiting} {jam.rules.slots}"
