"""A second copy of the profile's secret, in a cookie. cookie.js is the other end.

After seven days without a visit, Safari deletes what scripts have stored, but not a server's cookie.
"""

from typing import Any

from bokeh.server.urls import per_app_patterns
from tornado.web import HTTPError, RequestHandler

from playground.app.server.tab_game import SECRET

DAYS = 400
"""The longest that browsers allow. Each visit starts it again."""


class SecretCookie(RequestHandler):
    """Keeps a profile's secret in a cookie.

    Another site can neither read the answer to a GET nor send a PUT, since no CORS header lets it.
    """

    def initialize(self, **unused: Any) -> None:
        # Browsers share cookies between a host's ports, but each port has profiles of its own.
        port = self.request.host.rpartition(":")[2]
        self._name = f"playground-{port}" if port.isdecimal() else "playground"
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Type", "text/plain")

    def get(self) -> None:
        secret = self.get_cookie(self._name) or ""
        self.write(secret if SECRET.fullmatch(secret) else "")

    def put(self) -> None:
        secret = self.request.body.decode(errors="replace")
        if not SECRET.fullmatch(secret):
            raise HTTPError(400)
        https = self.request.headers.get("Origin", "").startswith("https:")
        # With this path it goes along with no other request, so Panel never writes it into a page.
        self.set_cookie(
            self._name,
            secret,
            path=self.request.path,
            expires_days=DAYS,
            httponly=True,
            samesite="Strict",
            secure=https,
        )


_ROUTE = ("/profile", SecretCookie)


def add_route() -> None:
    """Add the cookie's route, which must be done before the server is made."""
    if not has_route():
        per_app_patterns.append(_ROUTE)


def has_route() -> bool:
    return _ROUTE in per_app_patterns
