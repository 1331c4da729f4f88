"""A game's roster of shamans, and the rules that their skills bring."""

from collections.abc import Collection, Mapping
from typing import Any

from playground.core.errors import quoted
from playground.core.values import LONGEST_LINEUP, whole_rule
from playground.games.shamano.shaman import Shaman
from playground.games.shamano.skill import Skill, SkillSet

Roster = Mapping[str, SkillSet]
"""By the shaman's name."""

USUAL_LIMIT = 30


def joined(roster: Roster, shamans: object) -> Roster:
    """A new roster, with these too."""
    if not isinstance(shamans, list | tuple) or not all(isinstance(each, Shaman) for each in shamans):
        raise ValueError(
            f"A game's shamans are a list of its own, each made by pg.Shaman, not {quoted(shamans)}. "
            "To choose who plays, set the rule: Rules(shamans=['wind', 'fire'])."
        )
    grown = dict(roster)
    for shaman in shamans:
        skills = shaman.skill_set(roster)
        if grown.setdefault(shaman.name, skills).by_color != skills.by_color:
            raise ValueError(f"There is a shaman called {shaman.name} already. Give yours another name.")
    return grown


def skills_in(roster: Roster) -> dict[str, Skill]:
    """By name. One that several shamans share is one skill, with one set of rules."""
    found: dict[str, Skill] = {}
    for skills in roster.values():
        for skill in skills.by_color.values():
            if (first := found.setdefault(skill.name, skill)) != skill:
                raise ValueError(
                    f"{first.shaman} has a skill called {skill.name} already. Give {skill.shaman}'s function "
                    "another name, since its rules are named after it."
                )
    return found


def rules_for(skills: Collection[Skill], taken: Collection[str]) -> tuple[dict[str, Any], dict[str, str]]:
    """A rule for each of their numbers, and a heading before each shaman's first."""
    rules, firsts = {}, dict[str, str]()
    for skill in skills:
        for number, default in skill.numbers.items():
            if (name := skill.rule(number)) in taken or name in rules:
                raise ValueError(
                    f"The {number} of {skill.name} would be the rule {name}, and that name is taken. "
                    "Rename the function or the number."
                )
            doc = skill.text.format(**dict.fromkeys(skill.numbers, "…") | {number: "N"})
            rules[name] = whole_rule(
                default, 0, max(USUAL_LIMIT, 2 * default), f"{skill.title}: {number}", doc
            )
            firsts.setdefault(skill.shaman, name)
    return rules, {name: f"{shaman.title()}’s skills" for shaman, name in firsts.items()}


def lineup_with(shamans: Collection[Shaman], usual: tuple[str, ...]) -> list[str]:
    """The newcomers sit first, and those that they are like are the first to make room."""
    own = list(dict.fromkeys(shaman.name for shaman in shamans))
    models = [shaman.like for shaman in shamans]
    others = sorted((name for name in usual if name not in own), key=lambda name: name in models)
    return [*own, *others][: min(max(len(usual), len(own)), LONGEST_LINEUP)]
