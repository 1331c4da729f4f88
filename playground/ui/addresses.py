"""Addresses that take a game's rules to another page."""

from urllib.parse import urlencode

from playground.core.history.timeline import written_changes
from playground.core.rules import FrozenRules

LAB, TABLES = "?page=lab", "?page=table"
OWN_PACK = f"{TABLES}&pack=mine"
"""Sets the visitor's own pack for a class. It may be too long for a link."""


def lab_address(game: str, rules: FrozenRules, against: FrozenRules | None = None) -> str:
    query = {"of": game, "rules": written_changes(rules), "against": against and written_changes(against)}
    return f"{LAB}&{urlencode({name: value for name, value in query.items() if value})}"


def table_address(game: str, rules: FrozenRules) -> str:
    return f"{TABLES}&{urlencode({'open': game, 'rules': written_changes(rules)})}"


def class_address(link: str) -> str:
    """The address that sets a link's task or pack for a class."""
    return f"{TABLES}&{link.rpartition('&')[2]}"
