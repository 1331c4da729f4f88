"""`panel serve apps/` runs this for every visit, at /apps."""

from playground.app.server.app import serve

serve()
