"""What the engine's own helpers know of it. They cannot import it, since it imports them."""

from typing import Protocol, TypeVar

from playground.games.shamano.cards import Card
from playground.games.shamano.moves import Move
from playground.games.shamano.player import Player
from playground.games.shamano.rules import ShamanoRules


class Layout(Protocol):
    """What lies on the table, and whose turn it is."""

    rules: ShamanoRules
    players: list[Player]
    top: Card
    color: str
    draw_pile: list[Card]
    discards: list[Card]
    turn: int
    turns: int
    direction: int
    pending: int
    pending_from: int | None
    drawn: Card | None
    winner: int | None
    won_by: str | None

    def update_seating(self) -> None: ...
    def next_after(self, player: Player, way: int) -> Player: ...
    def fitting(self, me: Player) -> frozenset[Card]: ...
    def legal_moves(self) -> list[Move]: ...


B = TypeVar("B", bound=Layout)
