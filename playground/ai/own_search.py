"""Somebody's own recursive search, watched call by call so that it can be drawn."""

import numbers
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from inspect import CO_GENERATOR, unwrap
from types import FrameType
from typing import Any

from playground.ai.trace import Trace
from playground.ai.tree import MAX, MIN, Node, NotTried, Path, TreeStep
from playground.ai.words import BOUND_LETTERS, bounds, figure, moves_cut_at, name_of_node
from playground.core.bots import name_of
from playground.core.errors import quoted
from playground.core.position import Position, outcomes_method

MOST_CALLS, DEEPEST = 25_000, 100
Window = dict[str, float]


class Call(Node):
    def __init__(self, position: Position, window: Window) -> None:
        self.position, self.window = position, window
        self.calls: list[Call] = []
        self.untried: list[Node] = []
        self.windows: list[Window] = []
        """Its alpha and beta after each of its calls."""

    @property
    def children(self) -> list[Node]:
        return [*self.calls, *self.untried]


class CallRecorder:
    """Takes a call of a function from the search's own file, with a new position, for a node."""

    def __init__(self, search: Callable[..., Any]) -> None:
        self.root: Call | None = None
        self._globals = unwrap(search).__globals__
        self._running: list[tuple[FrameType, Position, Call]] = []
        self._calls = 0

    def __call__(self, frame: FrameType, event: str, result: object) -> None:
        if event == "call" and frame.f_globals is self._globals:
            self._called(frame)
        elif event == "return" and self._running and frame is self._running[-1][0]:
            call = self._running.pop()[2]
            call.value = _number_in(result)
            if call.calls:
                call.windows.append(_window_in(frame))

    def _called(self, frame: FrameType) -> None:
        code = frame.f_code
        if code.co_flags & CO_GENERATOR or code.co_varnames[:1] in [("self",), ("cls",)]:
            return
        arguments = (frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount])
        position = next((each for each in arguments if isinstance(each, Position)), None)
        if position is None or (self._running and position is self._running[-1][1]):
            return
        self._calls += 1
        if self._calls > MOST_CALLS or len(self._running) > DEEPEST:
            raise ValueError(
                f"A search can be drawn up to {MOST_CALLS:,} positions and {DEEPEST} moves deep. "
                "Give it a smaller depth, or a later position."
            )
        call = Call(position.copy(), _window_in(frame))
        if self._running:
            above, _, parent = self._running[-1]
            if parent.calls:
                parent.windows.append(_window_in(above))
            parent.calls.append(call)
        else:
            self.root = call
        self._running.append((frame, position, call))


def _window_in(frame: FrameType) -> Window:
    found = {name: frame.f_locals.get(name) for name in BOUND_LETTERS}
    return {name: float(bound) for name, bound in found.items() if isinstance(bound, numbers.Real)}


def _number_in(result: object) -> float | None:
    """A search may return its move along with its value."""
    parts = result if isinstance(result, tuple) else [result]
    return next((float(part) for part in parts if isinstance(part, numbers.Real)), None)


def trace_search(search: Callable[..., Any], position: Position, /, *arguments: Any, **named: Any) -> Trace:
    """Call `search(position, ...)`, and give the tree of the positions that it called itself with."""
    if not callable(search) or not hasattr(unwrap(search), "__globals__"):
        raise ValueError(f"The search must be a function, not {quoted(search)}.")
    if not isinstance(position, Position):
        raise ValueError(f"A search starts from a position, such as game.position, not {quoted(position)}.")
    recorder, start, before = CallRecorder(search), position.copy(), sys.getprofile()
    sys.setprofile(recorder)
    try:
        result = search(start, *arguments, **named)
    finally:
        sys.setprofile(before)
    if (root := recorder.root) is None or root.value is None:
        raise ValueError(
            f"{name_of(search)} must take a position first and return its value, but gave {quoted(result)}."
        )
    _name_moves(root, position.turn)
    trace = Trace(root, root.value, 1 + root.below, partial(_steps, root, ()))
    trace.name = f"Your {name_of(search)}"
    return trace


def _name_moves(call: Call, seat: int) -> None:
    """A call tells only of a position, so its move is the one that leads there."""
    if not call.calls:
        return
    position = call.position
    call.kind = MAX if position.turn == seat else MIN
    outcomes = outcomes_method(position)
    ways = [(move, after) for move in position.legal_moves() for _, after in outcomes(position, move)]
    states = [repr(after.state()) for _, after in ways]
    for child in call.calls:
        child.move = "?"
        if (state := repr(child.position.state())) in states:
            child.move = ways[number := states.index(state)][0]
            states[number] = ""
        _name_moves(child, seat)
        call.below += 1 + child.below
    if "?" not in (tried := [child.move for child in call.calls]):
        call.untried = [NotTried(move) for move in position.legal_moves() if move not in tried]


def _shown(call: Call) -> str:
    return "?" if call.value is None else figure(call.value)


def _steps(call: Call, path: Path) -> Iterator[TreeStep]:
    """What it did, without judging it."""
    name, window = name_of_node(call, path), call.window
    returned = "no number" if call.value is None else _shown(call)
    if not call.calls:
        how = "the game is over" if call.position.over else "it looks no further"
        yield TreeStep(
            f"At {name} {how}, and it returns {returned}.", event="score", path=path, shows=_shown(call)
        )
        return
    text = f"It is called at {name}, where {'Max' if call.kind == MAX else 'Min'} moves"
    step = TreeStep(
        f"{text}, with {bounds(window)}." if window else f"{text}.",
        event="enter",
        path=path,
        numbers=window,
    )
    yield step
    for number, (child, after) in enumerate(zip(call.calls, call.windows, strict=True)):
        yield from _steps(child, (*path, number))
        text = f"“{child.move}” gives {_shown(child)}."
        if changed := {bound: at for bound, at in after.items() if window.get(bound) != at}:
            text += f" Now {bounds(changed)}."
        window = after
        yield replace(step, text=text, event="update", numbers=window, source=number)
    if call.untried:
        text = f"It does not try {moves_cut_at(call)}" + (f": here {bounds(window)}." if window else ".")
        yield replace(step, text=text, event="cut", numbers=window)
    best = next((n for n, child in enumerate(call.calls) if child.value == call.value), None)
    text = f"At {name} it returns {returned}."
    yield replace(step, text=text, event="return", numbers=window, shows=_shown(call), best=best)
