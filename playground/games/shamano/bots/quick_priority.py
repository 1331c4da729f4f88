"""`priority` where nobody reads its steps: the same move from the same rolls, with no tree and few samples.

priority.py is the one to read. A test holds the two together.
"""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from playground.core.bots import Seen
from playground.core.chance import skip_rolls
from playground.games.shamano.bots.card_values import (
    backfires,
    casts,
    class_of,
    color_to_name,
    rank_in_class,
    wins,
)
from playground.games.shamano.cards import CARDS, RED, Card, Glance
from playground.games.shamano.engine import Battle
from playground.games.shamano.moves import RAGE_HEAL, Move
from playground.games.shamano.rules import ShamanoRules, skills_of
from playground.games.shamano.skill import BUILT_IN, SkillSet


@dataclass(frozen=True, slots=True)
class Ranking:
    """What it makes of each card, worked out once for a shaman and the rules that bear on it."""

    in_class: dict[Card | None, int]
    overall: dict[Card | None, int]
    """Both are places, the best first. `None` stands for the moves that play no card, and comes last."""
    casting: frozenset[Card]
    to_try: frozenset[Card]
    """Against two opponents or more."""


FAR_REACHING = ("gale", "hail", "tide")
"""The built-in skills that can knock out two opponents, or backfire. Of anybody else's, nothing is known."""


def quick_priority(seen: Seen[ShamanoRules, Battle], moves: list[Move], rng: Random) -> Move:
    glance: Glance = seen.glance()
    rules = seen.rules
    if len(moves) == 1 or (len(glance.hand) == 1 and moves[0].card):
        skip_rolls(glance.unseen, rng)  # those of the sample that the tree takes
        return moves[0]

    ranking = _ranking(skills_of(glance.shaman, rules), rules.priorities, rules.skills)
    if doubtful := _doubtful(glance, moves, ranking, rules):
        world = seen.sample(rng)
        for move in doubtful:
            if wins(world, move):
                return move
        moves = [move for move in moves if move not in doubtful or not backfires(world, move)]
    else:
        skip_rolls(glance.unseen, rng)

    if RAGE_HEAL in moves and not (glance.pending and moves[0].card):
        if glance.health * 2 <= rules.max_health:
            return RAGE_HEAL
        return _aimed([move for move in moves if move.verb == "rage"], glance, rules, rng)

    places, best = ranking.in_class if glance.pending else ranking.overall, moves[-1]
    for move in moves:
        if places[move.card] < places[best.card]:
            best = move
    if best.target is not None:
        return _aimed([move for move in moves if move.card is best.card], glance, rules, rng)
    if best.color:
        color = color_to_name({card.color for card in glance.hand}, rules)
        return next(move for move in moves if move.card is best.card and move.color == color)
    return best


def _doubtful(glance: Glance, moves: list[Move], ranking: Ranking, rules: ShamanoRules) -> list[Move]:
    """The moves that may win or backfire, which only making them can tell."""
    if glance.turns + 1 >= rules.max_turns:
        return moves[:-1]
    if len(glance.opponents) > 1:
        return [move for move in moves if move.card in ranking.to_try]
    [(_, health, shield, _)] = glance.opponents

    def may_win(card: Card | None) -> bool:
        if card is None or card in ranking.casting:
            return True
        return card.color == RED and (card.number or 0) * rules.damage_multiplier >= health + shield

    return [move for move in moves[:-1] if may_win(move.card)]


def _aimed(options: list[Move], glance: Glance, rules: ShamanoRules, rng: Random) -> Move:
    """The move at the target that `Aim` would draw, found without its list of terms."""
    opponents = glance.opponents
    if len(options) < len(opponents):
        targets = [move.target for move in options]
        opponents = [opponent for opponent in opponents if opponent[0] in targets]
    weights = [
        rules.base_weight
        + rules.health_weight * (1 - health / rules.max_health)
        + rules.shield_weight / (1 + shield)
        + rules.cards_weight / cards
        for _, health, shield, cards in opponents
    ]
    roll, total, end = rng.random(), sum(weights), 0.0
    for place, weight in enumerate(weights):
        end += weight / total if total else 1 / len(weights)
        if roll < end:
            return options[place]
    return options[-1]


@lru_cache(maxsize=256)
def _ranking(skills: SkillSet, priorities: tuple[str, ...], signatures: bool) -> Ranking:
    def places(order: list[Card]) -> dict[Card | None, int]:
        return {card: place for place, card in enumerate([*order, None])}

    in_class = sorted(CARDS, key=rank_in_class, reverse=True)
    overall = sorted(in_class, key=lambda card: priorities.index(class_of(card, skills, signatures)))
    casting = frozenset(card for card in CARDS if casts(card, signatures))
    colors = [c for c, s in skills.by_color.items() if s.shaman not in BUILT_IN or s.name in FAR_REACHING]
    to_try = frozenset(card for card in casting if card.color in colors)
    return Ranking(places(in_class), places(overall), casting, to_try)
