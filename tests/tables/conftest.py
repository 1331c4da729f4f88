from contextlib import closing

import pytest

from playground.store.store import Store
from playground.tables.hall import Hall


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "playground.sqlite3")) as store:
        yield store


@pytest.fixture
def hall(store, clock):
    return Hall(store, clock)
