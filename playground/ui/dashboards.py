"""What `game.dashboard()` opens. Panel is imported only then."""

from typing import TYPE_CHECKING

from playground.core.game import Game
from playground.lab.driver import Driver
from playground.ui.recent_games import RecentGames

if TYPE_CHECKING:
    from playground.ui.dashboard import Dashboard


class Dashboards:
    """All the dashboards of one game. They share one driver, so that no two of them move a bot."""

    def __init__(self, game: Game) -> None:
        self._driver = Driver(game)
        self._recent = RecentGames()

    def open(self, reveal: bool) -> "Dashboard":
        from playground.ui.dashboard import Dashboard

        self._driver.follow_seats()
        return Dashboard(self._driver, reveal=reveal, recent=self._recent)
