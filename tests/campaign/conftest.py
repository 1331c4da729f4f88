from contextlib import closing

import pytest

from playground.app.pages.campaign.campaign import Campaign
from playground.store.store import Store


@pytest.fixture
def campaign(tmp_path, clock):
    with closing(Store(tmp_path / "playground.sqlite3")) as store:
        yield Campaign(store, clock)


@pytest.fixture
def ada(campaign):
    return campaign.store.profile("ada")
