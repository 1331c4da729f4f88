"""Stamina: what a game costs, and how it comes back."""

from dataclasses import dataclass

MOST = 10
SECONDS_A_POINT = 120


@dataclass
class Stamina:
    points: int = MOST
    charge: float = 0
    """Seconds towards the next point."""

    @property
    def next_in(self) -> float | None:
        return None if self.points == MOST else SECONDS_A_POINT - self.charge

    def elapse(self, seconds: float) -> None:
        points, self.charge = divmod(self.charge + seconds, SECONDS_A_POINT)
        self.gain(int(points))

    def gain(self, points: int) -> None:
        self.points = min(MOST, self.points + points)
        if self.points == MOST:
            self.charge = 0

    def spend(self) -> None:
        if not self.points:
            raise ValueError("You have no stamina left. Wait for it to come back, or watch an ad.")
        self.points -= 1
