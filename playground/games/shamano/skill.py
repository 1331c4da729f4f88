"""Skills, and the verbs that they act with."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Protocol

from playground.core.checks import whole_number
from playground.core.errors import quoted, unknown
from playground.core.faults import FAULTS, Fault, explained
from playground.core.words import counted
from playground.games.shamano.cards import CARDS, SKILL, Card, Player

# What a skill may ask of the battle, and do in it. Whatever a skill does with these, the rules hold.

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


# A skill, and the five that a shaman has.

BUILT_IN = ("wind", "rain", "fire", "thunder")

Effect = Callable[..., object]


@dataclass(frozen=True)
class Skill:
    name: str
    shaman: str
    color: str | None
    """None for the signature, which a Wild casts."""
    role: str
    text: str
    numbers: dict[str, int]
    effect: Effect
    targeted: bool
    reflects: bool

    @cached_property
    def title(self) -> str:
        return self.name.replace("_", " ").title()

    def rule(self, number: str) -> str:
        return f"{self.name}_{number}"

    def values(self, rules: object) -> dict[str, int]:
        return {number: getattr(rules, rule) for number, rule in self._rules}

    @cached_property
    def _rules(self) -> list[tuple[str, str]]:
        return [(number, self.rule(number)) for number in self.numbers]

    def describe(self, rules: object) -> str:
        text = self.text.format(**self.values(rules))
        return (
            f"Sends a penalty back. With none pending, {text[0].lower()}{text[1:]}" if self.reflects else text
        )

    def cast(self, engine: Engine, me: Player, target: Player | None) -> None:
        standing = None if self.shaman in BUILT_IN else [me, *engine.opponents(me)]  # tests check ours
        try:
            if self.targeted:
                self.effect(Verbs(engine), me, target, **self.values(engine.rules))
            else:
                self.effect(Verbs(engine), me, **self.values(engine.rules))
            if standing:
                _check_rules_hold(engine, standing)
        except FAULTS as error:
            raise Fault(f"The skill {self.name} went wrong. {_explained(error)}") from error

    def removed(self) -> "Skill":
        text = "It has been removed, and does nothing."
        return replace(self, text=text, numbers={}, effect=_nothing, targeted=False, reflects=False)


def _nothing(battle: Verbs, me: Player) -> None:
    pass


def _check_rules_hold(engine: Engine, players: list[Player]) -> None:
    """The verbs keep them. A skill that assigns to a player may not."""
    most = engine.rules.max_health
    for player in players:
        in_play = 0 < player.health <= most and (player.hand or engine.over)
        if not in_play and (player.health or player.hand):
            raise ValueError(
                f"It left a player with {player.health} health and {counted(len(player.hand), 'card')}. "
                "Change a player only through the battle, as in battle.heal(me, 3)."
            )


def _explained(error: BaseException) -> str:
    if isinstance(error, AttributeError) and isinstance(error.obj, Verbs):
        return str(unknown("verb", error.name, VERBS))
    return explained(error, "It")


class SkillSet:
    """A shaman's skills, as a game has taken them."""

    def __init__(self, by_color: Mapping[str | None, Skill]) -> None:
        self.by_color = dict(by_color)
        cast_by: dict[Card, Skill] = {card: by_color[card.color] for card in CARDS if card.rank == SKILL}
        self.targeted = frozenset(card for card, skill in cast_by.items() if skill.targeted)
        self.reflecting = frozenset(card for card, skill in cast_by.items() if skill.reflects)


@lru_cache(maxsize=256)
def without(skills: SkillSet, names: tuple[str, ...]) -> SkillSet:
    return SkillSet({color: s.removed() if s.name in names else s for color, s in skills.by_color.items()})
