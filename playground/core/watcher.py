"""Following an engine from outside, so that animating and measuring stay out of its rules."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from playground.core.position import Position


class Watcher:
    """Follows an engine's methods from outside, to animate or measure a move.

    Its methods are named for the engine's, and change nothing of the game. `before_tap(position, *arguments)`
    is called as the engine's `tap` begins, and `after_tap(position, returned, *arguments)` once it has
    returned. Each position has a watcher of its own.
    """

    def result(self, position: Any) -> dict[str, Any]:
        """What it adds to the engine's `result`."""
        return {}


NARRATED: dict[type[Position], type[Position]] = {}
"""For an engine whose game has a `Narrator`: the same engine, watched by it."""


@contextmanager
def narrated(position: Position) -> Iterator[None]:
    """What happens to the position meanwhile becomes its `events`."""
    engine, position.events = type(position), []
    if engine not in NARRATED:  # it may call `tell` itself
        yield
        return
    position.__class__ = NARRATED[engine]
    try:
        yield
    finally:
        position.__class__ = engine
        vars(position).pop("watcher", None)


def watched(engine: type[Position], kind: type[Watcher]) -> type[Position]:
    """The engine, calling this kind of watcher. The engine itself stays as it is, and as quick."""

    def result(position: Any) -> dict[str, Any]:
        return engine.result(position) | (position.watcher or kind()).result(position)

    steps = {name.partition("_")[2] for name in dir(kind) if name.startswith(("before_", "after_"))}
    methods = {step: _watched_step(engine, kind, step) for step in steps}
    return type(engine.__name__, (engine,), {**methods, "result": result, "watcher": None})


def _watched_step(engine: type[Position], kind: type[Watcher], name: str) -> Callable[..., Any]:
    step = getattr(engine, name)
    before, after = getattr(kind, f"before_{name}", None), getattr(kind, f"after_{name}", None)

    def watched_step(position: Any, *arguments: Any, **named: Any) -> Any:
        if position.watcher is None:
            position.watcher = kind()
        if before:
            before(position.watcher, position, *arguments, **named)
        returned = step(position, *arguments, **named)
        if after:
            after(position.watcher, position, returned, *arguments, **named)
        return returned

    return watched_step
