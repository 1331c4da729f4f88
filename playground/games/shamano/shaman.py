"""Defining a shaman, a skill at a time. A mistake is refused on the line that makes it."""

import inspect
import unicodedata
from collections.abc import Callable, Collection, Mapping
from string import Formatter
from typing import Any, TypeVar

from playground.core.checks import whole_number
from playground.core.errors import quoted, unknown
from playground.core.values import LONGEST_LINEUP, NONE, tidy, whole_rule
from playground.games.shamano.cards import CLASSES, COLORS
from playground.games.shamano.skill import BUILT_IN, Effect, Skill, SkillSet

SIGNATURE = "wild"
"""In place of a colour."""
CARDS: dict[str, str | None] = {**{color: color for color in COLORS}, SIGNATURE: None}

LONGEST_NAME, LONGEST_TEXT, LARGEST_NUMBER = 24, 200, 1000

E = TypeVar("E", bound=Effect)


class Shaman:
    """A character of Shamano. It takes the skills that it does not define from the one that it is `like`."""

    def __init__(self, name: str, like: "str | Shaman | None" = None) -> None:
        self.name = _shamans_name(name)
        self.like = like if like is None or isinstance(like, Shaman) else _one_of(BUILT_IN, like, "shaman")
        self._own: dict[str | None, Skill] = {}

    def skill(
        self, color: str, role: str, text: str, *, reflects: bool = False, **numbers: int
    ) -> Callable[[E], E]:
        """Decorates what this colour's Skill card does, or with "wild" the signature.

        The function takes the battle, its caster, a `target` if it needs one, and the numbers. Each number
        becomes a rule, named after the function, and may stand in the text as `{name}`.
        """
        card, role = _one_of(tuple(CARDS), color, "card for a skill"), _one_of(CLASSES, role, "class")
        numbers = {name: _number(name, value) for name, value in numbers.items()}
        _check_text(text, numbers)

        def define(effect: E) -> E:
            name, targeted = _skills_name(effect), _is_targeted(effect, numbers)
            if card == SIGNATURE and (targeted or reflects):
                raise ValueError(
                    f"{name} is cast by a Wild, which takes no target and answers no penalty. "
                    "Give it a colour, or aim it at battle.next_after(me)."
                )
            taken = self._own.get(CARDS[card])
            if taken and taken.name != name:  # with the same name, a notebook's cell has been run again
                raise ValueError(
                    f"{self.name} has a {card} skill already, {taken.name}. Give {name} another card, "
                    "or make the Shaman again to start afresh."
                )
            made = Skill(name, self.name, CARDS[card], role, text, numbers, effect, targeted, bool(reflects))
            self._own = {key: skill for key, skill in self._own.items() if skill.name != name}
            self._own[made.color] = made
            return effect

        return define

    def skill_set(self, roster: Mapping[str, SkillSet]) -> SkillSet:
        """Its skills as they stand, with what it takes from a shaman of the roster."""
        skills = self._own
        if self.like:
            model = self.like.skill_set(roster) if isinstance(self.like, Shaman) else roster[self.like]
            skills = model.by_color | skills
        if missing := [card for card, color in CARDS.items() if color not in skills]:
            raise ValueError(
                f"{self.name} has no skill for {', '.join(missing)}. Define all five before the game, "
                f"or take the rest from another shaman: Shaman({self.name!r}, like='rain')."
            )
        return SkillSet({color: skills[color] for color in CARDS.values()})

    def __repr__(self) -> str:
        like = f", like={self.like!r}" if self.like else ""
        return f"Shaman({self.name!r}{like})"


def _one_of(known: tuple[str, ...], given: object, kind: str) -> str:
    if (name := tidy(str(given))) not in known:
        raise unknown(kind, given, known)
    return name


def _shamans_name(given: object) -> str:
    """A new shaman's name, checked.

    It must be fit to stand in a rule change, such as `set shamans frost, wind`.
    """
    name = tidy(unicodedata.normalize("NFC", given)) if isinstance(given, str) else ""
    plain = all(unicodedata.category(each)[0] in "LMN" or each in " -_" for each in name)
    if not (plain and name[:1].isalpha() and len(name) <= LONGEST_NAME) or name == NONE:
        raise ValueError(
            f"{quoted(given)} cannot be a shaman's name. Begin with a letter, and use up to {LONGEST_NAME} "
            "letters, digits, spaces and hyphens."
        )
    return name


def _fits_a_rule(name: str) -> bool:
    return name.isidentifier() and name == name.lower() and name[0] != "_" and len(name) <= LONGEST_NAME


def _skills_name(effect: object) -> str:
    name = getattr(effect, "__name__", "")
    if not (callable(effect) and _fits_a_rule(name)):
        raise ValueError(
            f"A skill is a function with a lower-case name of up to {LONGEST_NAME} characters, such as "
            f"`def ice_wall(battle, me)`, not {quoted(name or effect)}. Its rules are named after it."
        )
    return name


def _number(name: str, value: object) -> int:
    if not _fits_a_rule(name) or name == "target":
        raise ValueError(
            f"{quoted(name)} cannot name a skill's number. Use a lower-case word, such as damage."
        )
    return whole_number(value, f"A skill's {name}", high=LARGEST_NUMBER)


def _check_text(text: object, numbers: Mapping[str, int]) -> None:
    if not (isinstance(text, str) and text.strip() and len(text) <= LONGEST_TEXT):
        raise ValueError(f"A skill's text must be 1 to {LONGEST_TEXT} characters, not {quoted(text)}.")
    try:
        gaps = [parts[1:] for parts in Formatter().parse(text) if parts[1] is not None]
    except ValueError:
        raise ValueError(f"The text {quoted(text)} has a lone brace. Write {{{{ or }}}} for one.") from None
    for name, form, conversion in gaps:
        if name not in numbers or form or conversion:
            raise ValueError(
                f"In the text {quoted(text)}, braces must hold just the name of one of the skill's numbers "
                f"({', '.join(numbers) or 'it has none'}). A number is given after the text, as in damage=6."
            )


def _is_targeted(effect: Effect, numbers: Mapping[str, int]) -> bool:
    """Whether a skill takes a target. A function that could not be called is refused."""
    signature = inspect.signature(effect)
    targeted = "target" in signature.parameters
    leading = ["battle", "me", "target"] if targeted else ["battle", "me"]
    try:
        fits = signature.bind(*leading, **numbers).arguments.get("target", "target") == "target"
    except TypeError:
        fits = False
    if not fits or inspect.isgeneratorfunction(effect) or inspect.iscoroutinefunction(effect):
        raise ValueError(
            f"Write `def {effect.__name__}({', '.join([*leading, *numbers])})`, as a plain function: it gets "
            "the battle, its caster, a `target` if it needs one, and each number given after the text."
        )
    return targeted


# A game's roster of shamans, and the rules that their skills bring.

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
    """The skills of a roster, by name. One that several shamans share is one skill, with one set of rules."""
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
