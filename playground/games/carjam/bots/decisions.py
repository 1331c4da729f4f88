"""The bots `greedy`, `erring` and `solver`, and their decisions told step by step."""

from collections.abc import Iterator
from random import Random
from typing import Any

from playground.core.bots import Decision, Seen, Step, in_worker
from playground.core.chance import choice
from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.core.words import counted
from playground.games.carjam.bots.solver import BUDGET, Attempt, Solution, TapOrder, solve
from playground.games.carjam.engine import Jam
from playground.games.carjam.greedy import FAR, Option, best_tap, option
from playground.games.carjam.moves import Tap
from playground.games.carjam.rules import NAMES, CarJamRules
from playground.games.carjam.scene import picture, who

MAX_REPLAYED = 100
"""Taps of a winning order that get a step each."""


def greedy(seen: Seen[CarJamRules, Jam], moves: list[Tap], rng: Random) -> Decision[Tap]:
    """The car's colour if it can leave, else the tap that best clears the way to one."""
    jam = seen.sample(rng)
    return Decision(best_tap(jam, moves), _tell_options(jam, moves))


def erring(
    seen: Seen[CarJamRules, Jam], moves: list[Tap], rng: Random, *, slips: float = 0.1
) -> Decision[Tap]:
    """`greedy`, but it makes a share of its taps at random, as a person might."""
    if isinstance(slips, bool) or not isinstance(slips, int | float) or not 0 <= slips <= 1:
        raise ValueError(f"slips must be a share of the taps, from 0 to 1, not {quoted(slips)}.")
    if rng.random() >= slips:
        return greedy(seen, moves, rng)
    tap = choice(moves, rng)
    return Decision(tap, _tell_slip(seen.sample(rng), tap, slips))


@in_worker
def solver(
    seen: Seen[CarJamRules, Jam], moves: list[Tap], rng: Random, *, budget: int = BUDGET
) -> Decision[Tap]:
    """Searches to the end of the game. Its summary is "win", "no win" or "budget spent"."""
    jam = seen.sample(rng)
    solution = solve(jam, whole_number(budget, "The budget", low=1))
    tap = solution.best.first or moves[0]
    return Decision(tap, _tell_solution(jam, solution, tap), summary=solution.verdict)


def _tell_slip(jam: Jam, tap: Tap, slips: float) -> Iterator[Step]:
    text = f"It slips, as it does in {slips:.0%} of its taps, and sends {who(jam, tap)} at random."
    yield Step(text, picture=picture(jam, tap))


def _tell_options(jam: Jam, taps: list[Tap]) -> Iterator[Step]:
    options = [option(jam, tap) for tap in taps]
    color = NAMES[jam.cars[0]]
    head = ["Tap", "Boards", "In the way", "Cars ahead"]
    rows = [[_short(jam, o.tap), "no" if o.waits else "yes", _depth(o), o.cars_ahead] for o in options]
    yield Step(
        f"The front car is {color}, and {counted(len(options), 'character')} can leave. "
        "Greedy judges each by what happens right away, and plans nothing.",
        {"head": head, "rows": [row[:1] for row in rows]},
        picture(jam, *(o.tap for o in options)),
    )
    for n, o in enumerate(options):
        fate = (
            f"would wait, with {counted(o.cars_ahead, 'car')} ahead of its own"
            if o.waits
            else "would board at once"
        )
        table = {"head": head, "rows": rows[: n + 1] + [row[:1] for row in rows[n + 1 :]], "lit": n}
        yield Step(f"{who(jam, o.tap).capitalize()} {fate}. {_afterwards(o)}", table, picture(jam, o.tap))
    best, *others = sorted(options)
    table = {"head": head, "rows": rows, "lit": options.index(best)}
    reason = _deciding(best, others[0], color) if others else "nobody else can leave"
    yield Step(f"Send {who(jam, best.tap)}: {reason}.", table, picture(jam, best.tap))


def _depth(o: Option) -> int | str:
    return "∞" if o.in_the_way == FAR else o.in_the_way


def _afterwards(o: Option) -> str:
    if o.in_the_way == FAR:
        return "After that, the front car's passengers would all be in the reserve."
    if o.in_the_way == 0:
        return "After that, nobody would stand in the way of the next passenger."
    return f"After that, {o.in_the_way} would stand in the way of the nearest passenger."


def _deciding(best: Option, second: Option, color: str) -> str:
    if best.waits != second.waits:
        return f"it is the only {color} character that can leave"
    start = f"no {color} character can leave, and this" if best.waits else "it boards at once, and"
    if best.in_the_way != second.in_the_way:
        return f"{start} leaves the fewest in the way of the next passenger"
    if best.cars_ahead != second.cars_ahead:
        return f"{start} one has the shortest wait of those that clear the way equally well"
    return f"{start} is the first, in reading order, of several equally good taps"


def _tell_solution(jam: Jam, solution: Solution, tap: Tap) -> Iterator[Step]:
    yield Step(
        "The solver looks ahead one tap at a time, and keeps only the lines with the least trouble: "
        "characters waiting, and early passengers buried deep.",
        _table(jam, solution.attempts[0], with_fates=False),
        picture(jam, *jam.legal_moves()),
    )
    for attempt in solution.attempts:
        best = attempt.best
        text = f"Keeping {counted(attempt.width, 'line')}, it looks at {counted(attempt.nodes, 'position')}"
        if best.jam.outcome == "won":
            text += f" and finds a win, dropping {counted(attempt.dropped, 'line')} on the way. Here it is."
            yield Step(text, _table(jam, attempt, best.first), picture(jam, tap))
            yield from _tell_order(best)
            continue
        if attempt is solution.attempts[-1] and solution.verdict == "budget spent":
            text += f". The budget runs out here, {counted(best.depth, 'tap')} ahead."
        else:
            text += f". Its best line gets this far, {counted(best.depth, 'tap')} ahead, "
            text += f"and jams waiting for the {NAMES[best.jam.cars[0]]} car. Abandoned."
        yield Step(text, _table(jam, attempt, best.first), picture(best.jam))
    nodes = counted(solution.nodes, "position")
    lasting = f"{who(jam, tap).capitalize()} holds out the longest."
    verdicts = {
        "win": f"Send {who(jam, tap)}: it starts a winning order of {counted(solution.best.depth, 'tap')}.",
        "no win": f"No order of taps wins from here: it tried them all. Undo, or use a help. {lasting}",
        "budget spent": f"There is no answer within the budget of {nodes}, though a win may exist. {lasting}",
    }
    shown = next(attempt for attempt in solution.attempts if attempt.best is solution.best)
    yield Step(verdicts[solution.verdict], _table(jam, shown, tap), picture(jam, tap))


def _tell_order(win: TapOrder) -> Iterator[Step]:
    lines = win.back()
    for line in lines[:MAX_REPLAYED]:
        assert line.parent
        assert line.tap
        before = line.parent.jam
        fate = "waits" if len(line.jam.waiting) > len(before.waiting) else "boards"
        text = f"Tap {line.depth} of {len(lines)} in its plan: {who(before, line.tap)} {fate}."
        yield Step(f"{text} That leaves a trouble of {line.trouble:.1f}.", None, picture(before, line.tap))


def _table(jam: Jam, attempt: Attempt, lit: Tap | None = None, with_fates: bool = True) -> dict[str, Any]:
    """Each first tap, its trouble, and what became of the lines that began with it."""
    taps = sorted(jam.legal_moves(), key=lambda tap: attempt.openings.get(tap, float("inf")))
    rows = [
        [
            _short(jam, tap),
            f"{attempt.openings[tap]:.1f}" if tap in attempt.openings else "–",
            _fate(jam, attempt, tap),
        ]
        for tap in taps
    ]
    width = 3 if with_fates else 2
    head = ["First tap", "Trouble", "Its lines"][:width]
    return {"head": head, "rows": [row[:width] for row in rows], "lit": taps.index(lit) if lit else None}


def _fate(jam: Jam, attempt: Attempt, tap: Tap) -> str:
    if (line := attempt.furthest.get(tap)) is None:
        if jam.after(tap).outcome == "lost":
            return "jams"
        return "not kept" if tap in attempt.openings or not attempt.openings else "a repeat"
    if line.jam.outcome == "won":
        return f"win in {line.depth}"
    stuck = all(line.jam.after(onward).outcome == "lost" for onward in line.jam.legal_moves())
    return f"{'stuck' if stuck else 'left'} after {line.depth}"


def _short(jam: Jam, tap: Tap) -> str:
    return f"{tap.cell} {NAMES[jam.at(tap.cell)]}"
