"""What `game.dashboard()` opens. Panel is imported only then."""

from typing import TYPE_CHECKING

from playground.core.game import Game
from playground.lab.driver import Driver

if TYPE_CHECKING:
    from playground.ui.dashboard import Dashboard


class Dashboards:
    """All the dashboards of one game. It owns their one driver, so that no two of them move a bot."""

    def __init__(self, game: Game) -> None:
        self._driver = Driver(game)

    def open(self, reveal: bool) -> "Dashboard":
        from playground.ui.dashboard import Dashboard

        self._driver.follow_seats()
        return Dashboard(self._driver, reveal=reveal)
