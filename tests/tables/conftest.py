from contextlib import closing

import pytest

from playground.app.pages.tables.registry import Registry
from playground.store.store import Store


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "playground.sqlite3")) as store:
        yield store


@pytest.fixture
def registry(store, clock):
    return Registry(store, clock)
