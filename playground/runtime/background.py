"""Running work in the background."""

import asyncio
import math
import pickle
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import cloudpickle

from playground.core.faults import raised
from playground.runtime.time_limit import TimeLimit

# Whether this thread is the one that runs the pages.


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


# The one way to run work in the background: in a thread, in a `Pool` of processes, or inline.

T = TypeVar("T")

HAS_THREADS = sys.platform != "emscripten"
"""A browser's Python has none. There, long work belongs in a `Pool`, or in steps."""

PAUSE_SECONDS = 0.01


class Inline(Executor):
    """Does the work at once, for where there are no threads or processes."""

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        _fill(future, partial(work, *args, **kwargs), Exception)  # an interrupt goes on up to the caller
        return future


class Threads(Executor):
    """A thread for each task. None waits for another, and none keeps the process from ending."""

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        task = partial(_fill, future, partial(work, *args, **kwargs), BaseException)
        threading.Thread(target=task, daemon=True).start()
        return future


class StoppableThreads(Executor):
    """Like `Threads`, but cancelling a future stops its task at any line. So a task must take no lock."""

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()  # it stays pending while it runs, or it could not be cancelled
        limit = TimeLimit(math.inf)
        future.add_done_callback(lambda _: limit.expire())

        def until_cancelled() -> T:
            with limit.enforced():
                return work(*args, **kwargs)

        THREADS.submit(until_cancelled).add_done_callback(
            lambda done: _fill(future, done.result, BaseException)
        )
        return future


class Soon(Executor):
    """In place of threads: the event loop does each task, after a pause for whatever else is waiting."""

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        task = partial(_fill, future, partial(work, *args, **kwargs), BaseException)
        asyncio.get_running_loop().call_later(PAUSE_SECONDS, task)
        return future


INLINE = Inline()
THREADS = Threads() if HAS_THREADS else Soon()
STOPPABLE_THREADS = StoppableThreads() if HAS_THREADS else THREADS

_all_inline = False


def start(
    work: Callable[..., T],
    *arguments: Any,
    on: Executor = THREADS,
    then: Callable[[Future[T]], object] | None = None,
) -> Future[T]:
    """Start `work(*arguments)`. `then` gets the finished future, on the caller's event loop if it has one."""
    future = (INLINE if _all_inline else on).submit(work, *arguments)
    if then:
        loop = running_loop()
        future.add_done_callback(lambda done: call_on(loop, partial(then, done)))
    return future


def start_steps(steps: Iterator[object]) -> Future[Any]:
    """Start work that mostly waits in `wait_for_any`, and yields after each wait."""
    loop = running_loop()
    if HAS_THREADS or loop is None:
        return start(list, steps)

    async def take_steps() -> None:
        for _ in steps:
            await asyncio.sleep(PAUSE_SECONDS)

    return asyncio.run_coroutine_threadsafe(take_steps(), loop)


def wait_for_any(futures: Collection[Future[T]], seconds: float) -> set[Future[T]]:
    """Wait until a future is done, and return those that are.

    Without threads it does not wait, since none could finish meanwhile.
    """
    if HAS_THREADS:
        return wait(futures, seconds, FIRST_COMPLETED).done
    return {future for future in futures if future.done()}


def each(work: Callable[[Any], T], items: Iterable[Any], at_once: int) -> Iterator[T]:
    """`map`, in up to this many threads at a time."""
    waiting = deque(items)
    started: deque[Future[T]] = deque()
    while waiting or started:
        running = [future for future in started if not future.done()]
        if started and started[0] not in running:
            yield started.popleft().result()
        elif waiting and len(running) < at_once:
            started.append(start(work, waiting.popleft()))
        else:
            wait(running, return_when=FIRST_COMPLETED)


@contextmanager
def all_inline() -> Iterator[None]:
    """Make `start` use no thread and no process inside this block, whatever it is asked for."""
    global _all_inline
    before, _all_inline = _all_inline, True
    try:
        yield
    finally:
        _all_inline = before


def call_on(loop: asyncio.AbstractEventLoop | None, call: Callable[[], object]) -> None:
    """Have a loop make a call, from any thread. With no loop, it is called here."""
    if loop is None:
        call()
        return
    with suppress(RuntimeError):  # the loop has closed
        loop.call_soon_threadsafe(call)


def answer(task: bytes) -> bytes:
    """In a worker: do a pickled task. The answer is its result and its error, of which one is None."""
    try:
        return bytes(cloudpickle.dumps((pickle.loads(task)(), None)))
    except (SystemExit, MemoryError) as error:
        return pickle.dumps((None, ValueError(raised(error))))
    except Exception as error:
        if not isinstance(error, ValueError):  # not written for people, so the log should say where it was
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return bytes(cloudpickle.dumps((None, error)))


def _fill(future: Future[T], work: Callable[[], T], caught: type[BaseException]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            result = work()
        except caught as error:
            future.set_exception(error)
        else:
            future.set_result(result)
