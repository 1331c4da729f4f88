"""`panel serve apps/` runs this for every visit, at /apps."""

from playground.web.app import serve

serve()
