"""The served app, with a campaign whose clock is a file in the data folder."""

from playground.app.pages.campaign.page import page
from playground.app.server import app
from playground.store.database import default_path

app.PAGES["campaign"] = page(clock=lambda: float(default_path().with_name("clock").read_text()))
app.serve()
