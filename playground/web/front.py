"""The front page: the games and the labs, as pictures."""

from playground.ui.assets import script, styles
from playground.ui.page import Page
from playground.ui.part import Part


class FrontPage(Part):
    _esm = script(__file__, "front.js")
    _stylesheets = styles(__file__, "front.css")


PAGE = Page("Front page", lambda arrival: FrontPage())
