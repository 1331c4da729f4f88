"""The rules of Shamano that can be changed."""

from collections.abc import Sequence
from typing import Any, ClassVar

import param

from playground.core.rules import Rules, rules_class
from playground.core.values import Lineup, Names, Order, whole_rule
from playground.games.shamano.cards import CLASSES, COLORS, RED
from playground.games.shamano.shaman import Roster, Shaman, joined, lineup_with, rules_for, skills_in
from playground.games.shamano.skill import SkillSet, without
from playground.games.shamano.skills import ROSTER

ENDINGS = LAST_CARD, LAST_STANDING, TURN_LIMIT = "last card", "last standing", "turn limit"


def _weight(default: float, label: str, doc: str) -> "param.Number[float]":
    return param.Number(default, bounds=(0, 10), step=0.25, label=label, doc=doc)


def _lineup(default: list[str], roster: Roster) -> Lineup:
    return Lineup(default, objects=roster, label="Shamans", doc="By seat, repeated as needed.")


def _removals(roster: Roster) -> Names:
    return Names([], objects=skills_in(roster), fewest=0, label="Without", doc="Skills that do nothing.")


class ShamanoRules(Rules):
    shield_duration = whole_rule(1, 1, 10, "Shield duration", "Turns until a shield drops.")
    stacking = param.Boolean(True, label="Stacking", doc="A penalty can be passed on.")
    anger = param.Boolean(False, label="Anger", doc="Health lost fills a gauge, to be spent on rage.")
    players = whole_rule(4, 2, 6, "Players", "Seats at the table.")
    max_health = whole_rule(25, 1, 200, "Health", "What everybody starts with.")

    priorities = Order(CLASSES, objects=CLASSES, label="Priorities", doc="What the AI tries first.")
    base_weight = _weight(0.25, "Base weight", "Every target's share.")
    health_weight = _weight(3, "Health weight", "Aims at the wounded.")
    shield_weight = _weight(1, "Shield weight", "Aims at the unshielded.")
    cards_weight = _weight(2, "Cards weight", "Aims at small hands.")

    damage_multiplier = whole_rule(2, 0, 5, "Red: damage", "Times the card's number.")
    heal_multiplier = whole_rule(1, 0, 5, "Blue: healing", "Times the card's number.")
    shield_multiplier = whole_rule(1, 0, 5, "Green: shield", "Times the card's number.")
    forced_draw = whole_rule(1, 0, 5, "Yellow: draw", "Cards that the target draws.")

    shamans = _lineup(list(ROSTER), ROSTER)
    hand_size = whole_rule(7, 1, 12, "Hand size", "Cards dealt to each.")
    skills = param.Boolean(True, label="Skills", doc="Skill cards, and signatures on Wilds.")
    reverse_colors = Names([RED], objects=COLORS, fewest=0, label="Reverses", doc="Colours that have them.")
    max_turns = whole_rule(1000, 1, 5000, "Turn limit", "Then the fewest cards win.")

    anger_limit = whole_rule(10, 1, 50, "Full gauge", "Health lost to fill it.")
    rage_damage = whole_rule(8, 0, 30, "Rage: damage", "What a full gauge deals.")
    rage_heal = whole_rule(8, 0, 30, "Rage: healing", "What a full gauge heals.")

    without_skills = _removals(ROSTER)
    fire_wall_burn: int  # like every skill's numbers, it is added below

    roster: ClassVar[Roster] = ROSTER
    formerly: ClassVar = {"without_skills": ()}
    deals_again = ("players", "shamans", "hand_size", "skills", "reverse_colors", "max_health")
    settled_by_a_start = ("players", "shamans", "hand_size", "reverse_colors")
    presets: ClassVar = {
        "fair start": {"anger": True, "health_weight": 0},
        "vengeance": {  # found by `playground tune`: see docs/shamano-findings.md
            "anger": True,
            "anger_limit": 4,
            "rage_damage": 30,
            "rage_heal": 30,
            "max_health": 30,
            "hand_size": 8,
            "health_weight": 0,
            "cards_weight": 10,
            "hail_damage": 4,
            "lightning_damage": 16,
        },
    }
    by_seat = ("shamans",)
    groups: ClassVar = {
        "priorities": "How the AI chooses",
        "damage_multiplier": "Number cards",
        "shamans": "The deal",
        "anger_limit": "Rage",
        "without_skills": "Removed skills",
    }


def _add_skill_rules() -> None:
    rules, headings = rules_for(skills_in(ROSTER).values(), taken=ShamanoRules.declared())
    for name, rule in rules.items():
        ShamanoRules.param.add_parameter(name, rule)
    ShamanoRules.groups |= headings


_add_skill_rules()


def with_shamans(model: type[ShamanoRules], shamans: Sequence[Shaman], game: type) -> type[ShamanoRules]:
    """The rules of a game that adds these shamans."""
    roster, known = joined(model.roster, shamans), skills_in(model.roster)
    new = [skill for name, skill in skills_in(roster).items() if name not in known]
    rules, headings = rules_for(new, taken=dir(model))
    body = {
        "__module__": game.__module__,
        "__qualname__": f"{game.__qualname__}.Rules",  # where pickle finds it
        "roster": roster,
        "groups": model.groups | headings,
        "shamans": _lineup(lineup_with(shamans, model.rule("shamans").default), roster),
        "without_skills": _removals(roster),
    }
    return type(f"{game.__name__}.Rules", (model,), body | rules)


def skills_of(shaman: str, rules: Any) -> SkillSet:
    """A shaman's skills, as these rules have them."""
    skills: SkillSet = rules_class(rules).roster[shaman]
    return without(skills, rules.without_skills) if rules.without_skills else skills
