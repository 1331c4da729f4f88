"""A skill, and the five that a shaman has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from playground.core.errors import unknown
from playground.core.faults import FAULTS, Fault, explained
from playground.core.words import counted
from playground.games.shamano.cards import CARDS, SKILL, Card
from playground.games.shamano.player import Player
from playground.games.shamano.verbs import VERBS, Engine, Verbs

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
