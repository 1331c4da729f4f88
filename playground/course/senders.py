"""Who handed a file in, from the name that Canvas or Moodle gave it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

CANVAS = re.compile(
    r"""
    (?!(?:19|20)\d\d_\d\d?_\d\d?_|\d\d?_\d\d?_(?:19|20)\d\d_)    # a date
    (?:(?=(?:LATE_|late_)?anon_)|(?P<student>[^\s.]+?)_)         # anonymous marking has no name
    (?:(?P<late>LATE|late)_)?
    (?!\d\d?_\d{4,}_\d{4,}_)                  # in team_2_4711_88213_, the 2 is part of the name
    (?P<id>[1-9]\d*|anon_[A-Za-z0-9]+)_
    (?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)
    """,
    re.VERBOSE,
)
MOODLE = re.compile(r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")


class Sender(NamedTuple):
    student: str
    id: str = ""
    late: bool = False
    file: str = ""
    """What the student called it, if the site put its own words in front of that."""


def senders(names: Iterable[str]) -> dict[str, Sender]:
    """For those of a folder's names that a site has made."""
    matches = {name: found for name in names if (found := MOODLE.fullmatch(name) or CANVAS.fullmatch(name))}
    from_canvas = [found for found in matches.values() if found.re is CANVAS]
    if _only_look_like_canvas(from_canvas):
        matches = {name: found for name, found in matches.items() if found.re is MOODLE}
    return {name: _sender(found.groupdict("")) for name, found in matches.items()}


def _only_look_like_canvas(found: list[re.Match[str]]) -> bool:
    """week_3_2026_ada.ipynb and week_3_2026_ben.ipynb are not two files of a student called week."""
    if len({each["id"] for each in found}) != 1 or any(each["late"] for each in found):
        return False
    if len({each["student"] for each in found}) == 1 and re.fullmatch(r"\d{5,}", found[0]["student"] or ""):
        return False  # a student's number, which some schools give as the name
    return all(len(each["id"]) < 2 or len(each["upload"] or "") < 5 for each in found)


def _sender(parts: dict[str, str]) -> Sender:
    return Sender(parts["student"] or parts["id"], parts["id"], bool(parts.get("late")), parts["file"])
