"""Stops a served `--with` file's code when it takes too long or too much memory, so that others play on.

Twenty times a second it looks at what each thread is running. So it costs a search nothing, and it covers
every method, bot and measure without a list of them.
"""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any, ClassVar

from playground.core.faults import Stopped, function_in
from playground.core.position import Position
from playground.core.registry import GAMES
from playground.runtime.background import running_loop
from playground.runtime.time_limit import TICK, TimeLimit, every, raise_in

SECONDS = 1
"""For a method of an engine, and for whatever else all visitors would have to wait for."""
ON_A_SITE = 10
"""There, nobody else waits, and Python is slower."""
THINKING = 30
"""Other code, such as a bot's or an import, may take this many times as long."""
AGAIN, AGAIN_SECONDS = 0.1, 60
"""A method that has held up every visitor gets this share of its time, for this long."""
MEMORY = 2**30

seconds_in_force: float | None = None
"""For this process's workers, which are watched alike."""


@contextmanager
def watching(files: Sequence[Path], seconds: float | None, in_worker: bool = False) -> Iterator[None]:
    """Limit, inside this block, the code of these files and of the neighbours that they import."""
    global seconds_in_force
    with ExitStack() as stack:
        if files and seconds:
            seconds_in_force = seconds
            watchdog = Watchdog(files, seconds, in_worker)
            watchdog.look()  # the limits must hold before the first tick, which endless code can prevent
            stack.enter_context(_every_tick(watchdog.look))
        try:
            yield
        finally:
            seconds_in_force = None


class Watchdog:
    """Knows how long each call of the user's code has been running."""

    def __init__(self, files: Sequence[Path], seconds: float, in_worker: bool) -> None:
        self._files, self._seconds = tuple(files), seconds
        self._may_end_process = in_worker and sys.platform not in ("win32", "emscripten")
        self._limits: dict[FrameType, TimeLimit] = {}
        self._on_the_loop: dict[str, TimeLimit] = {}
        self._stopped_at: dict[str, float] = {}
        self._told_to_stop: list[FrameType] = []

    def look(self) -> None:
        """Raise `Stopped` in each thread whose call has run out of time, this one last."""
        if self._may_end_process:  # if the next look never comes, since one call of C has no end
            signal.setitimer(signal.ITIMER_PROF, THINKING * self._seconds)
        earlier, self._limits = self._limits, {}
        threads = sys._current_frames()  # noqa: SLF001 - documented, despite its name
        here = self._own_calls(threads.pop(threading.get_ident()))
        for thread, frame in threads.items():
            if why := self._out_of_time(self._own_calls(frame), earlier):
                _StoppedThread.reasons[thread] = why
                raise_in(thread, _StoppedThread)
        if not (here or self._limits):
            self._told_to_stop = []
            _limit_memory(MEMORY)
            return
        shared = running_loop() and sys.platform != "emscripten"  # a site's loop has one visitor
        if why := self._holds_up_the_loop(here) if shared else self._out_of_time(here, earlier):
            self._stop([frame for frame, _ in here], why)

    def _own_calls(self, frame: FrameType | None) -> list[tuple[FrameType, bool]]:
        """A thread's frames of the user's code, outermost first, and whether each waits for an import."""
        calls, importing = [], False
        while frame:
            importing |= frame.f_code.co_filename.startswith("<frozen importlib")
            if _is_own(frame.f_code.co_filename, frame.f_globals.get("__name__"), self._files):
                calls.append((frame, importing))
            frame = frame.f_back
        return calls[::-1]

    def _out_of_time(self, calls: list[tuple[FrameType, bool]], earlier: dict[FrameType, TimeLimit]) -> str:
        """Each call is timed alone, and by what it computes: a worker may have to wait for a core."""
        for frame, importing in calls:
            quick = not importing and frame.f_code.co_qualname in _engine_methods(frozenset(GAMES.values()))
            allowed = self._seconds if quick else THINKING * self._seconds
            limit = earlier.get(frame)
            limit = self._limits[frame] = limit if limit and limit.seconds == allowed else TimeLimit(allowed)
            limit.tick()
            if limit.passed:
                return _reason(frame, calls[-1][0], allowed)
        return ""

    def _holds_up_the_loop(self, calls: list[tuple[FrameType, bool]]) -> str:
        """Why the running code has held up the event loop for too long, or "".

        On the event loop, waiting counts in full, and all of a method's calls for one click add up.
        """
        if not (calls and (loop := running_loop())):
            return ""
        frame, importing = calls[0]
        name, now = f"{frame.f_code.co_filename} {frame.f_code.co_qualname}", time.monotonic()
        again = name in self._stopped_at and now < self._stopped_at[name] + AGAIN_SECONDS
        allowed = self._seconds * (THINKING if importing else AGAIN if again else 1)
        if not self._on_the_loop:
            loop.call_soon_threadsafe(self._on_the_loop.clear)
        if name not in self._on_the_loop or self._on_the_loop[name].seconds != allowed:
            self._on_the_loop[name] = TimeLimit(allowed, time.monotonic)
        if not self._on_the_loop[name].passed:
            return ""
        self._stopped_at[name] = now
        why_less = " It had less time, as it has only just been stopped." if again else ""
        return _reason(frame, calls[-1][0], allowed) + why_less

    def _stop(self, frames: list[FrameType], why: str) -> None:
        """Raise here. If an `except` swallowed the last attempt, raise again from inside that."""

        def raise_at_next_line(frame: FrameType, event: str, details: Any) -> Any:
            if event == "line":
                raise error
            return raise_at_next_line

        error = Stopped(why)
        swallowed, self._told_to_stop = any(frame in self._told_to_stop for frame in frames), frames
        if swallowed:
            for frame in frames:
                frame.f_trace = raise_at_next_line
            sys.settrace(lambda *call: sys.settrace(None))  # frames are traced only while this is set
        raise error


class _StoppedThread(Stopped):
    """Raised in a thread that has run too long.

    Only a class can be raised in another thread, so it fetches its reason there.
    """

    reasons: ClassVar[dict[int, str]] = {}

    def __init__(self, why: str = "") -> None:
        super().__init__(why or self.reasons.get(threading.get_ident(), ""))


def _reason(late: FrameType, innermost: FrameType, seconds: float) -> str:
    within = "" if innermost is late else f", in {function_in(innermost)}"
    where = f"line {innermost.f_lineno} of {Path(innermost.f_code.co_filename).name}{within}"
    return f"{function_in(late)} took more than {seconds:g} s, and was stopped at {where}."


@cache
def _is_own(filename: str, module: object, files: tuple[Path, ...]) -> bool:
    """Whether this is one of the files, or a neighbour. A virtual environment beside them is neither."""
    path, package = Path(filename or "?"), str(module).partition(".")[0]
    neighbours = [file.parent / package for file in files if package not in ("", "playground")]
    return path in files or any((path.parent / path.stem).is_relative_to(each) for each in neighbours)


@cache
def _engine_methods(games: frozenset[Any]) -> set[str]:
    classes = [kind for game in games for kind in getattr(game, "Engine", Position).__mro__]
    return {f"{kind.__qualname__}.{name}" for kind in classes for name in vars(Position)}


@contextmanager
def _every_tick(call: Callable[[], None]) -> Iterator[None]:
    """Call `call` at every tick inside this block.

    Where there are signals, `call` also gets through a sleep, an input() or a regular expression.
    """
    if sys.platform == "emscripten":
        with every(TICK, call):
            yield
    elif sys.platform == "win32":
        ended = threading.Event()

        def keep_calling() -> None:
            while not ended.wait(TICK):
                call()

        threading.Thread(target=keep_calling, daemon=True).start()
        try:
            yield
        finally:
            ended.set()
    else:
        signal.signal(signal.SIGALRM, lambda *details: call())
        signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, signal.SIG_IGN)
            _limit_memory(None)


def _limit_memory(more: int | None) -> None:
    """Let the process take this many bytes more than it has, or any number. Only Linux enforces it."""
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        with suppress(OSError, ValueError):  # out of open files, or a lower limit is set already
            in_use = int(Path("/proc/self/statm").read_bytes().split()[5]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_DATA, (hard if more is None else in_use + more, hard))
