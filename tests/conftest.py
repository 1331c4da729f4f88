import pytest
from hypothesis import HealthCheck, settings

from playground.core.bots import GAME_BOTS
from playground.core.registry import GAMES
from playground.store.store import STORE

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAYGROUND_DATA", str(tmp_path_factory.mktemp("data")))
        yield
        STORE.close()


@pytest.fixture
def own_games():
    """Forgets the games that a test defines."""
    before = dict(GAMES), dict(GAME_BOTS)
    yield
    for table, was in zip((GAMES, GAME_BOTS), before, strict=True):
        table.clear()
        table.update(was)


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()
