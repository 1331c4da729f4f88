"""The exercises of "Game trees"."""

import math
from collections.abc import Iterator
from numbers import Real
from random import Random
from typing import Any, Self, cast

from playground.ai.engine.typed_tree import TypedPosition, tree_game
from playground.ai.explain.steps import figure
from playground.ai.explain.trace import Trace
from playground.core.errors import quoted
from playground.core.words import listed
from playground.course import Wrong, exercise
from playground.course.pictures import CasePicture, captioned, plain
from playground.examples.connect_four import ConnectFour, Rack

BY_HAND = [[[3, 8], [6, 1]], [[2, 4], [9, 7]], [[5, 0], [10, 11]]]


class Watched(TypedPosition):
    """A typed tree's position that notes which leaves a search asks about."""

    read: set[str]

    def copy(self) -> Self:
        twin = super().copy()
        twin.read = self.read
        return twin

    def returns(self) -> list[float]:
        if self.legal_moves():
            raise Wrong(f"It asks for `returns()` at {self.at}, where the game is not over.")
        self.read.add(self.at)
        return super().returns()


def watched(tree: Any) -> Watched:
    position = Watched.from_state({"tree": tree, "at": "A", "turn": 0}, tree_game(tree).position.rules)
    position.read = set()
    return position


def number(given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, Real):
        raise Wrong(f"It should be a number, not `{quoted(given)}`.")
    return float(given)


def searched(tree: Any, search: str) -> Trace:
    return cast(Trace, tree_game(tree).decide(search))


def leaves_reached(tree: Any) -> set[str]:
    """The leaves that the textbook's alpha-beta reaches."""
    trace = searched(tree, "alphabeta")
    return {trace.tree.at(step.path).move for step in trace.growth.steps if step.event == "score"}


def drawn(tree: Any, search: str) -> CasePicture:
    svg = searched(tree, search).picture().svg
    scaled = svg.replace("<svg ", '<svg style="max-width:100%;width:640px;height:auto" ', 1)
    return captioned(CasePicture(scaled, str(tree)), f"What {search} does on {tree}")


def random_tree(rng: Random, depth: int) -> Any:
    def child() -> Any:
        return rng.randint(-9, 9) if depth == 1 or rng.random() < 0.15 else random_tree(rng, depth - 1)

    return [child() for _ in range(rng.randint(2, 3))]


def trees(rng: Random) -> Iterator[Any]:
    """Trees that each make a point: a choice, a reply, a cut by Min, a tie, a cut by Max, a deep cut."""
    yield from ([3, 7], [-5, -2], [[4, 9], [6, 5]], [4, [3, 8]], [4, [4, 8]], [[5, [7, 1]]], [[5, [5, 1]]])
    yield from ([5, [[[3, 9], 6], 7]], [[5, [[[8, 1], 4], 2]]])
    for depth in (2, 3, 4):
        yield from (random_tree(rng, depth) for _ in range(2))


def for_each_seat(rng: Random) -> Iterator[tuple[Any, int]]:
    for seat in (0, 1):
        yield from ((tree, seat) for tree in trees(rng))


def check_value(given: object, tree: Any, seat: int, search: str) -> None:
    for_max = searched(tree, "minimax").value
    if number(given) != (value := -for_max if seat else for_max):
        hint = "Whoever `seat` is takes the highest, and reads `returns()[seat]`." if seat else ""
        what = f"For seat {seat} it gives {figure(number(given))}, but the value is {figure(value)}."
        raise Wrong(what, hint, None if seat else drawn(tree, search))


@exercise("A tree by hand", hint="Start at the bottom. The last choice is Max's, and the one above it Min's.")
def value_by_hand(answer: Any, case: None) -> str:
    if number(answer) == 11:
        raise Wrong("Max would like 11, but Min has a say on the way there.")
    if answer != searched(BY_HAND, "minimax").value:
        raise Wrong(f"The value is not {answer}.")
    return "Min can hold the three moves to 6, 4 and 5, and Max takes the best of those."


@exercise(
    "Minimax",
    cases=for_each_seat,
    draw=lambda case: plain(f"{case[0]}, with seat = {case[1]}"),
    hint="At an end, return its worth. Otherwise take the max or the min over the positions that follow.",
)
def minimax(answer: Any, case: tuple[Any, int]) -> None:
    tree, seat = case
    check_value(answer(watched(tree), seat), tree, seat, "minimax")


@exercise("Leaves that are never seen", hint="Go from left to right, and keep α and β beside each node.")
def never_seen(answer: Any, case: None) -> str:
    nodes, reached = watched(BY_HAND).nodes, leaves_reached(BY_HAND)
    cut = {leaf for name, leaf in nodes.items() if not isinstance(leaf, list) and name not in reached}
    if not isinstance(answer, list | tuple | set):
        raise Wrong(f"The answer is a list of the leaves' numbers, not `{quoted(answer)}`.")
    if extra := [leaf for leaf in answer if leaf not in cut]:
        raise Wrong(f"Alpha-beta does not cut off {quoted(extra[0])}.")
    if set(answer) != cut:
        raise Wrong("More than that is cut off.")
    return "A third of the leaves make no difference, whatever is written on them."


@exercise(
    "Alpha-beta",
    cases=for_each_seat,
    draw=lambda case: plain(f"{case[0]}, with seat = {case[1]}"),
    hint="Pass both bounds down. Max raises `alpha`, Min lowers `beta`, and either stops at `alpha >= beta`.",
)
def alphabeta(answer: Any, case: tuple[Any, int]) -> None:
    tree, seat = case
    position, reached = watched(tree), leaves_reached(tree)
    check_value(answer(position, seat, -math.inf, math.inf), tree, seat, "alphabeta")
    if extra := position.read - reached:
        what = f"The value is right, but it looks at {listed(sorted(extra))}, which can be cut off."
        raise Wrong(what, picture=drawn(tree, "alphabeta"))
    if missed := reached - position.read:
        what = f"It never looks at {listed(sorted(missed))}, which could have changed the value."
        raise Wrong(what, picture=drawn(tree, "alphabeta"))


class Unguessed(Rack):
    def estimate(self) -> list[float]:
        raise Wrong("It asks the game for its own `estimate()`. Make a guess of your own.")


def rack(stacks: list[str], turn: int) -> Rack:
    return Unguessed(ConnectFour().position.rules, stacks=list(stacks), turn=turn, winner=None)


def racks(rng: Random) -> Iterator[tuple[list[str], bool]]:
    """The columns, and whether Red is plainly ahead. Then some from random games, to try the scale."""
    for columns in ("Y,,,R,,,", "Y,,R,R,,,Y", "YY,,R,R,R,,Y", "Y,,,RRR,,,YY", "YY,,RR,RR,,,YY"):
        stacks = columns.split(",")
        yield from ((stacks, True), (stacks[::-1], True))
    for _ in range(20):
        position = ConnectFour().position
        for _ in range(rng.randrange(4, 36)):
            if not (after := position.after(rng.choice(position.legal_moves()))).over:
                position = after
        yield position.stacks, False


@exercise(
    "A guess for Connect Four",
    cases=racks,
    draw=lambda case: plain(str(rack(case[0], 0)), "Seat 0 is R, and seat 1 is Y"),
    hint="A line of four counts for whoever alone has discs in it, and more with each disc.",
)
def evaluate(answer: Any, case: tuple[list[str], bool]) -> None:
    stacks, red_leads = case
    swapped = [stack.translate(str.maketrans("RY", "YR")) for stack in stacks]
    for columns, leader, colours in [(stacks, 0, "Here"), (swapped, 1, "With the colours swapped,")]:
        turn = ("".join(columns).count("R") + "".join(columns).count("Y") + leader) % 2
        ahead, behind = (number(answer(rack(columns, turn), seat)) for seat in (leader, 1 - leader))
        for guess in (ahead, behind):
            if not 0 < guess < 1:
                raise Wrong(
                    f"It guesses {figure(guess)}. A guess must lie between a loss, 0, and a win, 1.",
                    "`0.5 + 0.5 * lead / (abs(lead) + 50)` squeezes any lead in between.",
                )
        if red_leads and ahead <= behind:
            raise Wrong(
                f"{colours} seat {leader} is ahead, but it guesses {figure(ahead)} for that seat and "
                f"{figure(behind)} for the other."
            )
