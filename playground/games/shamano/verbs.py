"""What a skill may ask of the battle, and do in it. Whatever a skill does with these, the rules hold."""

from collections.abc import Iterable
from typing import Any, Protocol

from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.games.shamano.player import Player

MOST = 100_000


class Engine(Protocol):
    """The battle, which cannot be imported here, since it imports the skills."""

    rules: Any

    @property
    def over(self) -> bool: ...
    def opponents(self, me: Player) -> list[Player]: ...
    def neighbours(self, me: Player) -> list[Player]: ...
    def next_after(self, player: Player) -> Player: ...
    def attack(self, me: Player, targets: list[Player], damage: int, piercing: bool) -> None: ...
    def hurt(self, player: Player, damage: int, by: Player, piercing: bool) -> int: ...
    def heal(self, player: Player, health: int) -> int: ...
    def swap_health(self, me: Player, target: Player) -> None: ...
    def raise_shield(self, player: Player, shield: int) -> None: ...
    def drop_shield(self, player: Player) -> None: ...
    def draw(self, player: Player, count: int) -> int: ...
    def stun(self, player: Player) -> None: ...
    def play_again(self, me: Player) -> None: ...


class Verbs:
    """A skill's `battle`. A verb does nothing to a player who is out."""

    __slots__ = ("_engine", "rules")

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.rules = engine.rules

    def opponents(self, me: Player) -> list[Player]:
        return self._engine.opponents(_player(me))

    def neighbours(self, me: Player) -> list[Player]:
        return self._engine.neighbours(_player(me))

    def next_after(self, player: Player) -> Player:
        return self._engine.next_after(_player(player))

    def attack(
        self, me: Player, targets: Player | Iterable[Player], damage: int, piercing: bool = False
    ) -> None:
        listed = dict.fromkeys(targets) if isinstance(targets, Iterable) else [targets]
        standing = [target for target in listed if _player(target).health]
        self._engine.attack(_player(me), standing, _amount(damage, "The damage"), piercing)

    def hurt(self, player: Player, damage: int, by: Player, piercing: bool = False) -> int:
        """Damage that is no attack, so that no shield burns back. Returns the health lost."""
        if not _player(player).health:
            return 0
        return self._engine.hurt(player, _amount(damage, "The damage"), _player(by), piercing)

    def heal(self, player: Player, health: int) -> int:
        return self._engine.heal(player, _amount(health, "The healing")) if _player(player).health else 0

    def swap_health(self, me: Player, target: Player) -> None:
        if _player(me).health and _player(target).health:
            self._engine.swap_health(me, target)

    def raise_shield(self, player: Player, shield: int, burning: bool = False) -> None:
        """A burning one burns for `fire_wall_burn`, read when it is attacked, so that the rule stays live."""
        if _player(player).health:
            self._engine.raise_shield(player, _amount(shield, "The shield"))
            if burning and player.shield:
                player.burning = True

    def drop_shield(self, player: Player) -> None:
        self._engine.drop_shield(_player(player))

    def draw(self, player: Player, count: int) -> int:
        if not _player(player).health:
            return 0
        return self._engine.draw(player, _amount(count, "The number of cards"))

    def stun(self, player: Player) -> None:
        if _player(player).health:
            self._engine.stun(player)

    def play_again(self, me: Player) -> None:
        self._engine.play_again(_player(me))


VERBS = [name for name in vars(Verbs) if not name.startswith("_")]


def _player(given: object) -> Player:
    if not isinstance(given, Player):
        raise ValueError(f"It must give one player, such as me or target, not {quoted(given, 30)}.")
    return given


def _amount(given: int, name: str) -> int:
    return given if type(given) is int and 0 <= given <= MOST else whole_number(given, name, high=MOST)
