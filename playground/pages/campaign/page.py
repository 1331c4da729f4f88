"""`?page=campaign`."""

import time
from collections.abc import Callable
from functools import partial

from playground.pages.campaign.campaign import Campaign
from playground.pages.campaign.points import Points
from playground.pages.campaign.view import CampaignView
from playground.store.database import StoreError
from playground.store.store import STORE, Store
from playground.ui.page import Arrival, Page
from playground.ui.part import Part


def page(clock: Callable[[], float] = time.time) -> Page:
    return Page("Campaign", partial(_open, clock))


def _open(clock: Callable[[], float], arrival: Arrival) -> Part:
    points = Points.from_environment()
    why = "This browser blocks local storage."
    if arrival.secret:
        try:
            return CampaignView(Campaign(STORE, clock, points), STORE.profile(arrival.secret), arrival)
        except StoreError as error:
            why = str(error)
    if "challenge" in arrival.query:
        raise ValueError(f"A challenge needs a saved profile. {why}")
    store = Store.in_memory()
    return CampaignView(Campaign(store, clock, points), store.local_profile(), arrival, unsaved=why)


PAGE = page()
