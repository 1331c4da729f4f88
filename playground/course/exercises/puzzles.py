"""The exercises of "Searching a puzzle"."""

import math
import numbers
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from playground.core.chance import LazyRandom
from playground.core.errors import quoted
from playground.core.words import counted
from playground.course import Wrong, exercise
from playground.course.checking.visits import ReachedPosition, by_depth, in_play, noting_visits
from playground.course.pictures import CasePicture, captioned, stacked, tiles
from playground.games.carjam.bots.solver import solve
from playground.games.carjam.engine import Jam
from playground.games.carjam.game import CarJam
from playground.games.carjam.picture import PALETTE
from playground.games.carjam.rules import NAMES
from playground.games.eel.game import Eel
from playground.games.eel.start import rows_of
from playground.games.eel.view.board import EXAMPLES

COLORS = {letter: color["fill"] for letter, color in PALETTE.items()}
COLORS |= {kind: COLORS[letter] for kind, letter in zip("abc", "RBY", strict=True)}

TRAP = {"board": ["GBY", "BGR", "RYG"], "reserve": "RYB", "cars": "RBGY", "slots": 3}


def drawn(position: Any, caption: str = "", lit: Any = ()) -> CasePicture:
    if not isinstance(position, Jam):
        return tiles(rows_of(position.board, position.rules.size), COLORS, caption)
    seats = f"{position.aboard} of {position.rules.car_capacity} in the first"
    queues = {
        "waiting spots": position.waiting.ljust(position.rules.slots, "."),
        f"cars ({seats})": position.cars,
        "reserve": position.reserve,
    }
    parts = [tiles([queue], COLORS, name) for name, queue in queues.items() if queue]
    return captioned(stacked([tiles(position.board, COLORS, lit=lit), *parts]), caption)


def written(moves: Any) -> str:
    return f"`{', '.join(map(str, moves))}`" if moves else "`[]`"


def small_jams(rng: Random) -> list[Jam]:
    """Every position of some random games on a tiny board, those with the fewest characters first."""
    found = {}
    for cars in ["R", "RB", "RBG", "RBGY"] * 8:
        rules = CarJam.Rules().replace(rows=3, cols=3, car_capacity=2, slots=rng.choice([2, 2, 3]))
        cells = "".join(rng.sample(cars * 2, 2 * len(cars))).rjust(9, ".")
        jam = CarJam.Engine(rules, [cells[col::3] for col in range(3)], "", cars)
        found[str(jam)] = jam
        while not jam.over:
            jam = jam.after(rng.choice(jam.legal_moves()))
            found[str(jam)] = jam
    return sorted(found.values(), key=lambda jam: (len(jam.everybody()), len(jam.waiting)))


def replayed(start: Any, moves: Any) -> Any:
    """The position that a plan leads to."""
    if not isinstance(moves, list | tuple):
        raise Wrong(f"It gave `{quoted(moves)}` where a list of moves belongs.")
    position = start
    for number, move in enumerate(moves, 1):
        try:
            position = position.after(move, LazyRandom())  # Eel refills only after the line that wins
        except ValueError as error:
            raise Wrong(
                f"Move {number} of its plan {written(moves)} cannot be played. {error}",
                hint="A plan is one flat list, from first move to last. No two plans may share a list.",
            ) from None
    return position


def must_win(start: Any, moves: Any) -> None:
    if (end := replayed(start, moves)).outcome != "won":
        raise Wrong(
            f"It returned {written(moves)}, which leaves the game {end.outcome or 'unfinished'}.",
            hint="Return all the moves of a plan whose outcome is `'won'`, or `None` if there is none.",
            picture=[drawn(start, "The start"), drawn(end, "After its plan")],
        )


@exercise(
    "The one tap that wins", hint='Write it as text, such as `"tap 2 0"`. Only the bottom row can leave.'
)
def opening(answer: Any, case: None) -> str:
    start = CarJam(start=TRAP).position
    try:
        after = start.after(answer)
        cell = start.legal(answer).cell
    except (ValueError, AttributeError):
        raise Wrong(f"`{quoted(answer)}` is not a tap that can be made.", picture=drawn(start)) from None
    solution = solve(after)
    if solution.verdict != "win":
        raise Wrong(
            f"After the {NAMES[start.at(cell)]} character leaves, every order of taps jams.",
            hint="The first car needs three reds. Where does the one from the reserve land, and behind whom?",
            picture=[
                drawn(start, "Your tap", [cell]),
                drawn(after, "What it leaves"),
                drawn(solution.best.jam, "The furthest that anybody gets"),
            ],
        )
    return "It frees one red, and drops the reserve’s red into a column that opens in time."


@exercise(
    "Depth-first search",
    cases=small_jams,
    draw=drawn,
    hint="A won game needs no taps, so its plan is `[]`. A lost one has no legal moves, and gets `None`.",
)
def winning_taps(answer: Any, jam: Jam) -> None:
    plan = answer(theirs := jam.copy())
    if theirs != jam:
        raise Wrong("It changed the position that it was given.", "`jam.after(tap)` makes a new position.")
    if plan is not None:
        must_win(jam, plan)
    elif jam.outcome == "won":
        raise Wrong("It returned `None` for a game that is already won.")
    elif (solution := solve(jam)).verdict == "win":
        taps = [line.tap for line in solution.best.back()]
        hint = "When one tap leads nowhere, go on to the next. Give up only after the loop."
        if len(taps) == 1:
            hint = "`[]` is a plan, but `if rest:` takes it for a failure. Ask whether `rest is not None`."
        raise Wrong(f"It returned `None`, but {written(taps)} wins.", hint)


class Puzzle(NamedTuple):
    start: Jam
    plans: list[list[Any]]


def levels(rng: Random) -> list[Puzzle]:
    starts = [jam for jam in small_jams(rng) if not jam.over]
    first = [Puzzle(jam, [[]]) for jam in starts[:20]]
    second = [Puzzle(jam, [[tap] for tap in jam.legal_moves() if not jam.after(tap).over]) for jam in starts]
    return sorted(first + [level for level in second if level.plans], key=lambda level: len(level.plans))


def _drawn_plans(level: Puzzle) -> list[CasePicture]:
    return [
        drawn(replayed(level.start, moves), f"Plan [{', '.join(map(str, moves))}]") for moves in level.plans
    ]


@exercise(
    "One move deeper",
    cases=levels,
    draw=_drawn_plans,
    hint="Return a list of pairs, `(moves + [move], position.after(move))`, for every plan and every move.",
)
def one_deeper(answer: Any, level: Puzzle) -> None:
    given = answer([(moves[:], replayed(level.start, moves)) for moves in level.plans])
    if not isinstance(given, list) or not all(isinstance(p, tuple | list) and len(p) == 2 for p in given):
        raise Wrong(f"It returned `{quoted(given)}`, which is not a list of (moves, position) pairs.")
    met: dict[str, Any] = {}
    for moves, position in given:
        if replayed(level.start, moves) != position or len(moves) != len(level.plans[0]) + 1:
            raise Wrong(
                f"The plan {written(moves)} is not one move longer, with the position that it leads to."
            )
        if position.outcome == "lost":
            raise Wrong(
                f"It keeps {written(moves)}, which has lost.",
                hint="Leave out a plan whose position has the outcome `'lost'`.",
                picture=[drawn(level.start, "The start"), drawn(position, "After that plan")],
            )
        if str(position) in met:
            raise Wrong(
                f"It keeps {written(met[str(position)])} and {written(moves)}, which lead to one position.",
                hint="Collect all plans in one dictionary, by `str(position)`, and list its values.",
                picture=[drawn(level.start, "The start"), drawn(position, "After either")],
            )
        met[str(position)] = moves
    for moves in level.plans:
        for move in (before := replayed(level.start, moves)).legal_moves():
            if (after := before.after(move)).outcome != "lost" and str(after) not in met:
                raise Wrong(
                    f"It leaves out {written([*moves, move])}, which has not lost, and is no repeat.",
                    hint="A won game is over too, but that is the plan we want."
                    if after.outcome == "won"
                    else "",
                )


def _trouble(position: Any) -> int:
    if isinstance(position, Jam):
        return len(position.waiting)
    rows = rows_of(position.board, position.rules.size)
    return 0 if position.lines else -max(row.count("a") for row in rows)  # a line that is made is gone


def searches(rng: Random) -> Iterator[tuple[Any, int]]:
    for number, jam in enumerate(jam for jam in small_jams(rng) if not jam.over):
        yield jam, 1 + number % 3
    rules = Eel.Rules().replace(size=5, kinds=2, lines_to_finish=1, move_limit=4)
    yield Eel.Engine(rules, "".join(EXAMPLES["Lines"].board)), 1
    for number in range(6):
        yield Eel.Engine.deal(rules, rng), 1 + number % 3


@exercise(
    "Beam search",
    cases=searches,
    draw=lambda case: drawn(case[0], f"With a width of {case[1]}"),
    hint="Begin with the one plan `([], start)`. `trouble` takes a position, which is `plan[1]`.",
)
def beam(answer: Any, case: tuple[Any, int]) -> None:
    start, width = case
    visits: list[ReachedPosition] = []
    plan = answer(noting_visits(start, visits), _trouble, width)
    if plan is not None:
        must_win(start, plan)
    elif won := next((visit for visit in visits if visit.position.outcome == "won"), None):
        raise Wrong(
            f"It reached a win, by {written(won.moves)}, and yet returned `None`.",
            hint="Look for a win before you drop plans: in Eel, a won board may have much trouble.",
        )
    elif not visits:
        raise Wrong("It returned `None` without trying a move.")
    reached = by_depth(visits)
    for depth, level in enumerate(reached, 1):
        ranked = sorted(in_play(level), key=lambda visit: _trouble(visit.position))
        kept, wanted = [visit for visit in ranked if visit.continued], ranked[:width]
        cut_short = plan is not None and depth >= len(reached) - 1  # it may stop as soon as it sees the win
        if len(kept) > width or (len(kept) < len(wanted) and not cut_short):
            raise Wrong(
                f"At depth {depth} it went on from {counted(len(kept), 'position')} of {len(ranked)}, "
                f"but the width is {width}.",
                hint="Keep the first `width` plans at every depth, and go on for as long as any is left.",
            )
        if kept and _trouble(kept[-1].position) > _trouble(wanted[-1].position):
            better = next(visit for visit in wanted if not visit.continued)
            raise Wrong(
                f"At depth {depth}, {width} wide, it kept a plan and dropped one with less trouble.",
                hint="Sort the plans by their positions’ trouble, lowest first, before you cut the list.",
                picture=[
                    drawn(visit.position, f"{fate}, with a trouble of {_trouble(visit.position)}")
                    for fate, visit in [("Kept", kept[-1]), ("Dropped", better)]
                ],
            )


def lanes(rng: Random) -> list[str]:
    chance = {"".join(rng.choices("abc..", k=length)) for length in [3, 4, 5, 6] * 25}
    return ["a", "aa", "ab", "a.", "a..", "baa", "abc", "...", *sorted(chance, key=lambda x: (len(x), x))]


@exercise(
    "What a lane is worth",
    cases=lanes,
    draw=lambda lane: tiles([lane], COLORS, f'"{lane}"'),
    hint="An empty cell is no piece: it neither matches nor is in the way. A lane may have no pieces at all.",
)
def worth(answer: Any, lane: str) -> None:
    matching, *others = sorted(map(lane.count, "abc"), reverse=True)
    given, right = answer(lane), math.ldexp(1, 2 * matching - sum(others))
    if not isinstance(given, numbers.Real) or not math.isclose(given, right):
        raise Wrong(
            f"It gave `{quoted(given)}`. With {matching} matching and {sum(others)} in the way, "
            f"this lane is worth {right:g}.",
            hint="" if "." in lane else "The commonest kind matches, and every other piece halves the worth.",
        )
