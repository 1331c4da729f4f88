"""Somebody's own recursive search, watched call by call so that it can be drawn."""

import numbers
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from inspect import CO_GENERATOR, unwrap
from types import CodeType, FrameType
from typing import Any, NamedTuple

from playground.ai.engine.tree import MAX, MIN, Node, NotTried, Path, TreeStep
from playground.ai.explain.steps import BOUND_LETTERS, Figures, moves_cut_at, name_of_node
from playground.ai.explain.trace import Trace
from playground.core.bots import name_of
from playground.core.errors import quoted
from playground.core.outcomes import what_fell
from playground.core.position import Position, outcomes_after, state_key

MOST_CALLS, DEEPEST = 25_000, 100
Window = dict[str, float]


class Site(NamedTuple):
    """A place in the search's code that makes calls."""

    function: CodeType
    """The one that is called."""
    callers: tuple[tuple[CodeType, int], ...]
    """Each function on the way from the node above, and how far it had got."""
    sorting: bool
    """Whether it is a sort's key."""


class Call(Node):
    def __init__(self, position: Position, site: Site, window: Window, window_above: Window) -> None:
        self.position, self.site = position, site
        self.window = self.last_window = window
        self.window_above = window_above
        """The caller's alpha and beta, as it made this call."""
        self.calls: list[Call] = []
        self.untried: list[Node] = []

    @cached_property
    def state(self) -> Hashable:
        return state_key(self.position)

    @property
    def children(self) -> list[Node]:
        return [*self.calls, *self.untried]

    def with_all_below(self) -> Iterator["Call"]:
        yield self
        for call in self.calls:
            yield from call.with_all_below()


@dataclass
class OpenCall:
    frame: FrameType
    position: Position
    call: Call
    sorts: int = 0
    """How many sorts it is in the middle of."""


class CallRecorder:
    """Records the calls of a user's search as a tree.

    Takes a call of a function from the search's own file, with a new position, for a node. The engine's calls
    are left out, and so are those of helpers that only look at a position.
    """

    def __init__(self, search: Callable[..., Any], engine: type[Position]) -> None:
        self.root: Call | None = None
        function = unwrap(search)
        self._globals = function.__globals__
        self._engine_code = set(_code_of(engine)) - {function.__code__}
        self._in_engine: FrameType | None = None
        self._running: list[OpenCall] = []
        self._recursive = {function.__code__}
        self._helping: set[Site] = set()
        self._calls = 0

    def __call__(self, frame: FrameType, event: str, argument: object) -> None:
        if self._in_engine:
            if event == "return" and frame is self._in_engine:
                self._in_engine = None
        elif event == "call":
            if frame.f_code in self._engine_code:
                self._in_engine = frame
            elif frame.f_globals is self._globals:
                self._called(frame)
        elif event == "return":
            if self._running and frame is self._running[-1].frame:
                self._returned(self._running.pop().call, frame, argument)
        elif self._running and getattr(argument, "__name__", "") in ("sorted", "sort"):
            self._running[-1].sorts += 1 if event == "c_call" else -1

    def _called(self, frame: FrameType) -> None:
        code, above = frame.f_code, self._running[-1] if self._running else None
        if code.co_flags & CO_GENERATOR:
            return
        arguments = (frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount])
        position = next((each for each in arguments if isinstance(each, Position)), None)
        if position is None or (above and position is above.position):
            return
        self._calls += 1
        if self._calls > MOST_CALLS or len(self._running) > DEEPEST:
            raise ValueError(
                f"A search can be drawn up to {MOST_CALLS:,} positions and {DEEPEST} moves deep. "
                "Give it a smaller depth, or a later position."
            )
        if any(running.frame.f_code is code for running in self._running):
            self._recursive.add(code)
        if above:
            site = Site(code, tuple(_callers(frame, above.frame)), above.sorts > 0)
            call = Call(position.copy(), site, _window_in(frame), _window_in(above.frame))
            above.call.calls.append(call)
        else:
            call = self.root = Call(position.copy(), Site(code, (), False), _window_in(frame), {})
        self._running.append(OpenCall(frame, position, call))

    def _returned(self, call: Call, frame: FrameType, result: object) -> None:
        call.value, call.last_window = _number_in(result), _window_in(frame)
        self._find_helpers(call)
        # A site may have shown itself to be a helper only after some of its calls had been kept.
        for each in [call] if self._running else call.with_all_below():
            dropped = [child for child in each.calls if child.site in self._helping]
            self._calls -= sum(1 for child in dropped for _ in child.with_all_below())
            each.calls = [child for child in each.calls if child.site not in self._helping]

    def _find_helpers(self, call: Call) -> None:
        """Tell the calls that search from those that only help.

        Where two sites visit one position, one of them searches it. The other orders moves, or the like. The
        one that recurses is the search. Failing that, it is the last to give a number.
        """
        visits = defaultdict(list)
        for child in call.calls:
            visits[child.state].append(child)
        for children in visits.values():
            search = max(
                reversed(children), key=lambda child: (self._recurses(child), child.value is not None)
            )
            others = (child for child in children if child.site != search.site)
            self._helping.update(child.site for child in others if not self._recurses(child))

    def _recurses(self, call: Call) -> bool:
        return call.site.function in self._recursive and not call.site.sorting


def _code_of(engine: type[Position]) -> Iterator[CodeType]:
    """The code of each of an engine's methods, whatever they call their first argument."""
    for kind in engine.__mro__:
        for member in vars(kind).values():
            method: Any = member.fget if isinstance(member, property) else member
            method = method.func if isinstance(method, cached_property) else method
            if code := getattr(unwrap(method), "__code__", None):
                yield code


def _callers(frame: FrameType, outermost: FrameType) -> Iterator[tuple[CodeType, int]]:
    while frame is not outermost and frame.f_back:
        frame = frame.f_back
        yield frame.f_code, frame.f_lasti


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
    recorder, start, before = CallRecorder(search, type(position)), position.copy(), sys.getprofile()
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
    trace = Trace(root, root.value, 1 + root.below, partial(_steps_from, root))
    trace.name = f"Your {name_of(search)}"
    return trace


def _name_moves(call: Call, seat: int) -> None:
    """A call tells only of a position, so its move is the one that leads there."""
    if not call.calls:
        return
    position = call.position
    call.kind = MAX if position.turn == seat else MIN
    ways = defaultdict(list)
    for move in position.legal_moves():
        for outcome in outcomes_after(position, move):
            ways[state_key(outcome[1])].append((move, what_fell(outcome), outcome[0]))
    for child in call.calls:
        child.move = "?"
        if there := ways[child.state]:
            child.move, child.fell, child.probability = there[0]
            there.append(there.pop(0))  # another way to the same position is taken next
        _name_moves(child, seat)
        call.below += 1 + child.below
    if "?" not in (tried := [child.move for child in call.calls]):
        call.untried = [NotTried(move) for move in position.legal_moves() if move not in tried]


def _steps_from(root: Call) -> Iterator[TreeStep]:
    calls = list(root.with_all_below())
    bounds = (bound for call in calls for bound in (*call.window.values(), *call.last_window.values()))
    return _steps(root, (), Figures([*(call.value for call in calls), *bounds]))


def _steps(call: Call, path: Path, figure: Figures) -> Iterator[TreeStep]:
    """What it did, without judging it."""

    def shown(call: Call) -> str:
        return "?" if call.value is None else figure(call.value)

    def step(event: str, text: str, window: Window, **details: Any) -> TreeStep:
        return TreeStep(text, event=event, path=path, numbers=window, notes=figure.notes(window), **details)

    name, window = name_of_node(call, path), call.window
    returned = "no number" if call.value is None else shown(call)
    if not call.calls:
        how = "the game is over" if call.position.over else "it looks no further"
        yield step("score", f"At {name} {how}, and it returns {returned}.", {}, shows=shown(call))
        return
    text = f"It is called at {name}, where {'Max' if call.kind == MAX else 'Min'} moves"
    yield step("enter", f"{text}, with {figure.bounds(window)}." if window else f"{text}.", window)
    windows = [*(child.window_above for child in call.calls[1:]), call.last_window]
    for number, (child, after) in enumerate(zip(call.calls, windows, strict=True)):
        yield from _steps(child, (*path, number), figure)
        text = f"{name_of_node(child, (*path, number))} gives {shown(child)}."
        if changed := {bound: at for bound, at in after.items() if window.get(bound) != at}:
            text += f" Now {figure.bounds(changed)}."
        window = after
        yield step("update", text, window, source=number)
    if call.untried:
        here = f": here {figure.bounds(window)}" if window else ""
        yield step("cut", f"It does not try {moves_cut_at(call)}{here}.", window)
    best = next((n for n, child in enumerate(call.calls) if child.value == call.value), None)
    yield step("return", f"At {name} it returns {returned}.", window, shows=shown(call), best=best)
