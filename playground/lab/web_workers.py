"""A `Pool`'s workers in a browser: Web Workers, each with a Python of its own. See site/worker.js."""

import asyncio
import pickle
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial
from typing import Any, Protocol

import cloudpickle

CORES = 2
"""However many there are: each worker takes seconds to start, and a phone has little memory."""


class Worker(Protocol):
    async def run(self, task: bytes) -> bytes:
        """What `answer(task)` returns there. It raises if the worker has died."""

    def end(self) -> None: ...


class WebWorkers(Executor):
    """Starts a worker only when none is `idle`. Several pools may share that list."""

    def __init__(self, size: int, start_worker: Callable[[], Worker], idle: list[Worker]) -> None:
        self._start_worker = start_worker
        self._places = asyncio.Semaphore(size)
        self._idle = idle
        self._tasks: set[asyncio.Task[None]] = set()

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        task = asyncio.ensure_future(self._fill(future, partial(work, *args, **kwargs)))
        self._tasks.add(task)  # the loop holds its tasks only weakly
        task.add_done_callback(self._tasks.discard)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False, kill_workers: bool = True) -> None:
        for task in self._tasks:
            task.cancel()

    async def _fill(self, future: Future[Any], work: Callable[[], Any]) -> None:
        try:
            async with self._places:
                if future.set_running_or_notify_cancel():
                    result, error = pickle.loads(await self._ask_a_worker(cloudpickle.dumps(work)))
                    if error:
                        raise error
                    future.set_result(result)
        except asyncio.CancelledError:
            if not future.cancel():
                future.set_exception(BrokenExecutor("The workers were ended."))
        except Exception as error:
            future.set_exception(error)

    async def _ask_a_worker(self, task: bytes) -> bytes:
        worker = self._idle.pop() if self._idle else self._start_worker()
        try:
            answered = await worker.run(task)
        except BaseException as error:
            worker.end()
            raise BrokenExecutor(str(error)) from error
        self._idle.append(worker)
        return answered


def answer(task: bytes) -> bytes:
    """In a worker: the task's result and its error, of which one is None."""
    try:
        return bytes(cloudpickle.dumps((pickle.loads(task)(), None)))
    except Exception as error:
        return bytes(cloudpickle.dumps((None, error)))


class _InBrowser:
    started = False

    def __init__(self) -> None:
        import browser

        self._worker = browser.startWorker()
        _InBrowser.started = True

    async def run(self, task: bytes) -> bytes:
        from pyodide.ffi import to_js

        return bytes((await self._worker.run(to_js(task))).to_bytes())

    def end(self) -> None:
        self._worker.end()


_IDLE: list[Worker] = []


def start_one_ahead() -> None:
    """So that the first bot or estimate need not wait for it."""
    if not _InBrowser.started:
        _IDLE.append(_InBrowser())


def executor(size: int, niceness: int) -> WebWorkers:
    """A browser has no niceness."""
    return WebWorkers(size, _InBrowser, _IDLE)
