"""The served app, with a campaign whose clock is a file in the data folder."""

from playground.pages.campaign.page import page
from playground.store.database import default_path
from playground.web import app

app.PAGES["campaign"] = page(clock=lambda: float(default_path().with_name("clock").read_text()))
app.serve()
