"""Workers drop what nobody waits for, and keep no short task behind long ones."""

import os
import socket
import sys
import threading
from contextlib import ExitStack

import pytest

from playground.runtime import background, pool
from playground.runtime.pool import Pool

PATIENCE = 60


@pytest.fixture
def pools(monkeypatch):
    monkeypatch.setattr(pool, "GRACE_SECONDS", 0)
    with ExitStack() as stack:

        def make(*arguments, **options):
            stack.callback((made := Pool(*arguments, **options)).kill)
            return made

        yield make


@pytest.fixture
def long_task():
    """A task that lasts until it is sent a byte, and a way to wait for its start and get hold of it."""
    with socket.create_server(("127.0.0.1", 0)) as server, ExitStack() as stack:
        server.settimeout(PATIENCE)
        address = server.getsockname()

        def task():
            with socket.create_connection(address) as line:
                return line.recv(1)

        def started():
            line = stack.enter_context(server.accept()[0])
            line.settimeout(PATIENCE)
            return line

        yield task, started


def test_cancelling_a_running_task_ends_its_worker_and_frees_its_place(pools, long_task):
    task, started = long_task
    workers = pools(1)
    running, waiting = workers.submit(task), workers.submit(task)
    line = started()
    assert waiting.cancel()
    assert running.cancel()
    assert line.recv(1) == b""
    assert workers.submit(abs, -1).result(PATIENCE) == 1


def test_a_short_task_gets_its_turn_however_many_long_ones_came_first(pools, long_task):
    task, started = long_task
    workers = pools(1, turn_seconds=0.05)
    first, second, short = workers.submit(task), workers.submit(task), workers.submit(abs, -1)
    goes_on, gives_way = started(), started()
    assert short.result(PATIENCE) == 1
    assert gives_way.recv(1) == b""
    goes_on.send(b"a")
    started().send(b"b")
    assert (first.result(PATIENCE), second.result(PATIENCE)) == (b"a", b"b")


def test_a_worker_outlives_an_exit_and_one_that_died_idle_fails_no_task(pools):
    workers = pools(1)
    pid = workers.submit(os.getpid).result(PATIENCE)
    with pytest.raises(ValueError, match=r"called exit\(\), at line \d+ in <lambda>"):
        workers.submit(lambda: sys.exit()).result(PATIENCE)
    assert workers.submit(os.getpid).result(PATIENCE) == pid
    os.kill(pid, 9)
    assert workers.submit(os.getpid).result(PATIENCE) != pid


def test_cancelling_stops_a_thread():
    began, ended = threading.Event(), threading.Event()

    def spin():
        try:
            began.set()
            while True:
                pass
        finally:
            ended.set()

    future = background.start(spin, on=background.STOPPABLE_THREADS)
    assert began.wait(PATIENCE)
    assert future.cancel()
    assert ended.wait(PATIENCE)
