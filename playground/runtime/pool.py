"""Worker processes for work that takes long. In a thread, it would slow every visitor's page."""

import asyncio
import pickle
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from typing import Any

import cloudpickle

from playground.runtime import background

if background.HAS_THREADS:
    from playground.runtime import worker_processes as workers
else:
    from playground.runtime import web_workers as workers  # type: ignore[no-redef]

CORES = workers.CORES
SPARE_CORES = max(1, min(4, CORES - 1))
"""What a server can give away and still answer."""

TURN_SECONDS = 2 if background.HAS_THREADS else None
"""How long one visitor's task may keep the next waiting. A static site has only one visitor."""
GRACE_SECONDS = 1
"""How long a cancelled task may go on. Most end sooner than a new worker would start."""

_ARE_YOU_THERE = pickle.dumps(bool)


class Pool(Executor):
    """Runs `size` tasks at a time, in the order asked. Cancelling a future stops even a running task.

    With `turn_seconds`, a task that takes longer gives its place to the next, and goes on in one of `size`
    more places, which are for long tasks. If those are full, it is stopped, and starts again when one is
    free. So a task must have no effect but its result. The nicer a pool, the more it yields to others.
    """

    def __init__(self, size: int, niceness: int = 0, turn_seconds: float | None = None) -> None:
        self.size = size
        self._niceness, self._turn_seconds = niceness, turn_seconds
        self._places, self._long_places = asyncio.Semaphore(size), asyncio.Semaphore(size)
        self._idle = workers.idle_workers()
        self._tasks: set[Future[Any]] = set()
        self._waiting: set[Future[Any]] = set()
        self._busy: set[workers.Worker] = set()

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()  # it stays pending while it runs, or it could not be cancelled
        self._tasks.add(future)
        asyncio.run_coroutine_threadsafe(self._fill(future, partial(work, *args, **kwargs)), workers.loop())
        return future

    def kill(self) -> None:
        """Cancel every task, and end the workers at once. The next task starts new ones."""
        for future in list(self._tasks):
            future.cancel()
        for worker in [*self._busy, *self._idle]:
            worker.end()

    async def _fill(self, future: Future[Any], work: Callable[[], Any]) -> None:
        try:
            result, error = pickle.loads(await self._take_turns(future, cloudpickle.dumps(work)))
        except (Exception, asyncio.CancelledError) as failure:
            result, error = None, failure
        self._tasks.discard(future)
        if not future.set_running_or_notify_cancel():
            return
        if error is None:
            future.set_result(result)
        else:
            future.set_exception(error)

    async def _take_turns(self, future: Future[Any], task: bytes) -> bytes:
        self._waiting.add(future)
        async with self._places:
            self._waiting.remove(future)
            answer = await self._start(future, task)
            await asyncio.wait([answer], timeout=self._turn_seconds)
            while not answer.done() and self._long_places.locked():
                if not all(other.cancelled() for other in self._waiting):
                    answer.cancel()
                await asyncio.wait([answer], timeout=0.1)
        if future.cancelled() or (answer.done() and not answer.cancelled()):
            return await answer
        async with self._long_places:
            return await (await self._start(future, task) if answer.cancelled() else answer)

    async def _start(self, future: Future[Any], task: bytes) -> asyncio.Task[bytes]:
        """Give a task to a worker that is ready. Cancelling what this returns ends that worker."""
        if future.cancelled():
            raise asyncio.CancelledError
        worker = await self._ready_worker()
        if future.cancelled():
            self._idle.append(worker)
            raise asyncio.CancelledError

        async def do() -> bytes:
            answered = await self._ask(worker, task)
            self._idle.append(worker)
            return answered

        def stop_if_cancelled(_: object) -> None:
            if future.cancelled():
                background.call_on(loop, partial(loop.call_later, GRACE_SECONDS, answer.cancel))

        loop = asyncio.get_running_loop()
        answer = loop.create_task(do())
        future.add_done_callback(stop_if_cancelled)
        return answer

    async def _ready_worker(self) -> workers.Worker:
        """One that has answered just now. So starting takes none of a turn, and a dead one fails no task."""
        while self._idle:
            with suppress(BrokenExecutor):
                await self._ask(worker := self._idle.pop(), _ARE_YOU_THERE)
                return worker
        await self._ask(worker := workers.Worker(self._niceness), _ARE_YOU_THERE)
        return worker

    async def _ask(self, worker: workers.Worker, task: bytes) -> bytes:
        self._busy.add(worker)
        try:
            return await worker.run(task)
        except asyncio.CancelledError:
            worker.end()
            raise
        except Exception as error:
            worker.end()
            raise BrokenExecutor(str(error) or "A worker has died.") from error
        finally:
            self._busy.remove(worker)


BOT_WORKERS = Pool(max(2, SPARE_CORES), niceness=10, turn_seconds=TURN_SECONDS)
"""Where a dashboard's bots think."""
