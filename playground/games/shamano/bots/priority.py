"""Shamano's `priority` bot."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import accumulate
from random import Random
from typing import Any

from playground.core.bots import Decision, Seen, Step, instant
from playground.games.shamano import words
from playground.games.shamano.bots.behaviour_tree import Composite, Leaf, Ticks, moments, picture, tick
from playground.games.shamano.bots.card_values import (
    backfires,
    casts,
    class_of,
    color_to_name,
    rank_in_class,
    wins,
)
from playground.games.shamano.bots.quick_priority import quick_priority
from playground.games.shamano.cards import HEALING, Card, Player
from playground.games.shamano.engine import Battle
from playground.games.shamano.moves import RAGE_HEAL, Move
from playground.games.shamano.rules import ShamanoRules, skills_of

# How `priority` draws its target: at random, in proportion to a weight.

TERMS = {
    "base": "Every target starts with the base weight, {rules.base_weight:g}.",
    "health": "The wounded attract more: add {rules.health_weight:g} × (1 − health / {rules.max_health}).",
    "shield": "So do the unshielded: add {rules.shield_weight:g} / (1 + shield).",
    "cards": "And those about to run out of cards: add {rules.cards_weight:g} / cards.",
}


def terms(player: Player, rules: ShamanoRules) -> list[float]:
    return [
        rules.base_weight,
        rules.health_weight * (1 - player.health / rules.max_health),
        rules.shield_weight / (1 + player.shield),
        rules.cards_weight / len(player.hand),
    ]


@dataclass(frozen=True)
class Aim:
    targets: list[Player]
    terms: list[list[float]]
    roll: float

    @property
    def chances(self) -> list[float]:
        """The chance of picking each target. They are even if every weight is 0."""
        weights = [sum(each) for each in self.terms]
        return [weight / sum(weights) if any(weights) else 1 / len(weights) for weight in weights]

    @property
    def chosen(self) -> Player:
        ends = zip(self.targets, accumulate(self.chances), strict=True)
        return next((target for target, end in ends if self.roll < end), self.targets[-1])

    def picture(self, battle: Battle, terms: int = len(TERMS), shown: str = "roll") -> dict[str, Any]:
        rows = [
            {"name": words.name(battle, target.seat), "terms": values[:terms], "chance": chance}
            for target, values, chance in zip(self.targets, self.terms, self.chances, strict=True)
        ]
        top = max(map(sum, self.terms))
        rolled = {"roll": self.roll, "chosen": self.targets.index(self.chosen)} if shown == "roll" else {}
        return {"kind": "aim", "names": list(TERMS), "rows": rows, "top": top, "shown": shown, **rolled}

    def steps(self, battle: Battle) -> Iterator[Step]:
        for count, text in enumerate(TERMS.values(), 1):
            yield Step(text.format(rules=battle.rules), picture=self.picture(battle, count, "terms"))
        yield Step(
            "Each target’s chance is its share of all the weight.",
            picture=self.picture(battle, shown="chances"),
        )
        fallen = f"It rolls {self.roll:.2f}, which falls on {words.name(battle, self.chosen.seat)}."
        yield Step(fallen, picture=self.picture(battle))


# `priority`, the design's opponent: a behaviour tree over the classes of cards.


@dataclass
class Blackboard:
    """What the tree's leaves share. They narrow `options` down to one move."""

    world: Battle
    me: Player
    moves: list[Move]
    rng: Random
    options: list[Move] = field(default_factory=list)
    aim: Aim | None = None

    def consider(self, options: list[Move]) -> bool:
        self.options = options
        return bool(options)

    def role(self, card: Card) -> str:
        rules = self.world.rules
        return class_of(card, skills_of(self.me.shaman, rules), rules.skills)


@instant
def priority(seen: Seen[ShamanoRules, Battle], moves: list[Move], rng: Random) -> Decision[Move] | Move:
    """Wins, answers a penalty or rages if it can. Otherwise it plays by its order of priorities."""
    if not seen.explains:
        return quick_priority(seen, moves, rng)
    world = seen.sample(rng)
    blackboard = Blackboard(world, world.players[seen.seat], moves, rng)
    root = tree(seen.rules.priorities)
    trace: Ticks = []
    tick(root, blackboard, trace)
    return Decision(blackboard.options[0], _tell(root, trace, blackboard))


def can_win(blackboard: Blackboard) -> bool:
    world, me = blackboard.world, blackboard.me
    close = len(me.hand) == 1 or len(world.opponents(me)) == 1 or world.turns + 1 >= world.rules.max_turns
    # Only a skill can knock out several opponents at once, so most moves need no trying.
    signatures = world.rules.skills
    hopeful = [m for m in blackboard.moves[:-1] if close or (m.card and casts(m.card, signatures))]
    return blackboard.consider([move for move in hopeful if wins(world, move)])


def can_answer(blackboard: Blackboard) -> bool:
    return blackboard.consider([move for move in blackboard.moves if move.card and blackboard.world.pending])


def can_rage(blackboard: Blackboard) -> bool:
    return blackboard.consider([move for move in blackboard.moves if move.verb.startswith("rage")])


def heal_or_strike(blackboard: Blackboard) -> bool:
    wounded = blackboard.me.health * 2 <= blackboard.world.rules.max_health
    return blackboard.consider([move for move in blackboard.options if (move == RAGE_HEAL) == wounded])


def can_play(role: str, blackboard: Blackboard) -> bool:
    plays = [move for move in blackboard.moves if move.card and blackboard.role(move.card) == role]
    return blackboard.consider([move for move in plays if not backfires(blackboard.world, move)])


def take_best(blackboard: Blackboard) -> bool:
    best = max((move.card for move in blackboard.options if move.card), key=rank_in_class)
    return blackboard.consider([move for move in blackboard.options if move.card == best])


def choose_target_or_color(blackboard: Blackboard) -> bool:
    first, world = blackboard.options[0], blackboard.world
    if first.color:
        color = color_to_name({card.color for card in blackboard.me.hand}, world.rules)
        return blackboard.consider([move for move in blackboard.options if move.color == color])
    if first.target is not None:
        targets = [world.players[move.target] for move in blackboard.options if move.target is not None]
        blackboard.aim = Aim(
            targets, [terms(target, world.rules) for target in targets], blackboard.rng.random()
        )
        chosen = blackboard.aim.chosen.seat
        return blackboard.consider([move for move in blackboard.options if move.target == chosen])
    return True


@cache
def tree(priorities: tuple[str, ...]) -> Composite:
    def sequence(label: str, *leaves: Leaf) -> Composite:
        return Composite(label, "sequence", tuple(replace(leaf) for leaf in leaves))  # each node is its own

    def holds(role: str) -> Leaf:
        harmful = ", or only one that would cost it health" if role == HEALING else ""
        return Leaf(
            "One fits?",
            partial(can_play, role),
            f"It can play a card of the {role} class.",
            f"No {role} card fits{harmful}, so this branch fails and the selector moves on.",
        )

    win = Leaf("Can it?", can_win, "One of its moves wins the game.", "No move wins at once.")
    answer = Leaf(
        "Can it?", can_answer, "It can answer the penalty.", "It has no penalty that it can answer."
    )
    angry = Leaf("Gauge full?", can_rage, "Its anger gauge is full.", "It has no full anger gauge to spend.")
    spend = Leaf("Heal or hit", heal_or_strike, "It heals at half health or below, and otherwise strikes.")
    best = Leaf("Take best", take_best, "High numbers go first and Wilds last, so it takes {card}.")
    aim = Leaf("Aim", choose_target_or_color, "{aim}")
    rest = Leaf(
        "Draw or pass",
        lambda blackboard: blackboard.consider(blackboard.moves[-1:]),
        "Nothing else is left to do.",
    )
    branches = [
        sequence("Win now", win),
        sequence("Answer penalty", answer, best, aim),
        sequence("Rage", angry, spend, aim),
        *(sequence(role.title(), holds(role), best, aim) for role in priorities),
        sequence("Otherwise", rest),
    ]
    return Composite("Selector: the first branch that succeeds", "selector", tuple(branches))


def _tell(root: Composite, trace: Ticks, blackboard: Blackboard) -> Iterator[Step]:
    move = blackboard.options[0]
    target = "" if move.target is None else words.name(blackboard.world, move.target)
    public = {
        "card": "its best card",
        "aim": "Its move needs a target." if target else "Its move needs no target.",
    }
    private = public | {"card": move.card and words.card_name(move.card)}
    if move.color:
        private["aim"] = f"It names {move.color}, the colour of the highest priority that it still holds."

    def step(text: str, drawn: dict[str, Any]) -> Step:
        return Step(text.format(**private), picture=drawn, public=Step(text.format(**public), picture=drawn))

    for node, status, drawn in moments(root, *trace):
        if node is root:
            text = "The selector tries its branches from the top, and stops at the first that succeeds."
        elif isinstance(node, Composite):
            text = f"It tries “{node.label}”, a sequence that succeeds only if each of its nodes does."
        else:
            text = node.success if status == "success" else node.failure
        yield step(text, {"kind": "tree", "tree": drawn})
    if blackboard.aim:
        yield from (replace(each, public=each) for each in blackboard.aim.steps(blackboard.world))
    branch = trace[-2][0].label
    deed = "plays {card}" if move.card else {"draw": "draws", "pass": "passes"}.get(move.verb, "rages")
    whole = {
        "kind": "tree",
        "tree": picture(root, dict(trace)),
        "aim": blackboard.aim and blackboard.aim.picture(blackboard.world),
    }
    yield step(f"“{branch}” succeeds, so it {deed}{target and f' at {target}'}.", whole)
