"""The rules of Shamano that can be changed."""

from typing import ClassVar

import param

from playground.core.rules import Rules
from playground.core.values import Lineup, Names, Order, whole_rule
from playground.games.shamano.cards import CLASSES, COLORS, RED
from playground.games.shamano.skills import SKILLS

ENDINGS = LAST_CARD, LAST_STANDING, TURN_LIMIT = "last card", "last standing", "turn limit"


def _weight(default: float, label: str, doc: str) -> "param.Number[float]":
    return param.Number(default, bounds=(0, 10), step=0.25, label=label, doc=doc)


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

    shamans = Lineup(list(SKILLS), objects=SKILLS, label="Shamans", doc="By seat, repeated as needed.")
    hand_size = whole_rule(7, 1, 12, "Hand size", "Cards dealt to each.")
    skills = param.Boolean(True, label="Skills", doc="Skill cards, and signatures on Wilds.")
    reverse_colors = Names([RED], objects=COLORS, fewest=0, label="Reverses", doc="Colours that have them.")
    max_turns = whole_rule(1000, 1, 5000, "Turn limit", "Then the fewest cards win.")

    anger_limit = whole_rule(10, 1, 50, "Full gauge", "Health lost to fill it.")
    rage_damage = whole_rule(8, 0, 30, "Rage: damage", "What a full gauge deals.")
    rage_heal = whole_rule(8, 0, 30, "Rage: healing", "What a full gauge heals.")

    fire_wall_burn: int  # like every skill's numbers, it is added below

    deals_again = ("players", "shamans", "hand_size", "skills", "reverse_colors", "max_health")
    presets: ClassVar = {"fair start": {"anger": True, "health_weight": 0}}
    by_seat = ("shamans",)
    groups: ClassVar = {
        "priorities": "How the AI chooses",
        "damage_multiplier": "Number cards",
        "shamans": "The deal",
        "anger_limit": "Rage",
    }


def _add_skill_rules(shaman: str) -> None:
    """A rule for each number of this shaman's skills, under one heading."""
    numbers = [(skill, number) for skill in SKILLS[shaman].values() for number in skill.numbers]
    for skill, number in numbers:
        doc = skill.text.format(**dict.fromkeys(skill.numbers, "…") | {number: "N"})
        rule = whole_rule(skill.numbers[number], 0, 30, f"{skill.title}: {number}", doc)
        ShamanoRules.param.add_parameter(skill.rule(number), rule)
    skill, number = numbers[0]
    ShamanoRules.groups[skill.rule(number)] = f"{shaman.title()}’s skills"


for _shaman in SKILLS:
    _add_skill_rules(_shaman)
