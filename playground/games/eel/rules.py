"""The rules of Eel that can be changed."""

from typing import ClassVar

import param

from playground.core.rules import Rules
from playground.core.values import whole_rule


def _points(default: float, label: str, doc: str) -> "param.Number[float]":
    return param.Number(default, bounds=(0, 30), step=0.1, label=label, doc=doc)


class EelRules(Rules):
    kinds = whole_rule(3, 2, 6, "Kinds", "Of regular pieces.")
    lines_to_finish = whole_rule(24, 1, 99, "Lines to finish", "Notches in the Labour Bar.")
    buckets = param.Boolean(True, label="Buckets", doc="Refills may bring wilds that spill.")
    holes = param.Boolean(True, label="Holes", doc="Holes open, and swallow a piece.")
    immovables = param.Boolean(True, label="Immovables", doc="Refills may bring wilds that stay put.")
    size = whole_rule(6, 5, 10, "Size", "Rows and columns.")
    players = whole_rule(1, 1, 2, "Players", "Two is Construction: rows and columns.")

    wild_chance = param.Number(
        0.08, bounds=(0, 0.5), step=0.01, label="Wild chance", doc="For each refilled cell."
    )
    bucket_after = whole_rule(8, 0, 99, "Buckets after", "Lines made before one may come.")
    immovable_after = whole_rule(4, 0, 99, "Immovables after", "Lines made before one may come.")
    hole_every = whole_rule(12, 1, 99, "A Hole every", "Moves between new Holes.")
    immovable_shields = param.Boolean(True, label="Immovables shield", doc="Their far side does not slide.")

    patience = whole_rule(20, 1, 100, "Patience", "Moves without a line before a shuffle.")
    move_limit = whole_rule(500, 1, 2000, "Move limit", "Then the round is lost.")

    line_points = _points(10, "A line", "For each.")
    combo_points = _points(10, "Several at once", "For each line beyond the first.")
    spill_points = _points(10, "A spilled line", "For each that a spill completed.")
    plain_points = _points(3, "No wilds", "For each line without one.")
    chain_points = _points(5, "A chain", "For each link, up to Vegas.")
    patch_points = _points(5, "Hole and line", "For both in one move.")
    shift_cost = _points(1, "A shift", "Lost for each.")
    second_cost = _points(0.1, "A second", "Lost for each since the last move.")
    most_time_cost = _points(3, "Time, at most", "Lost in one move.")
    fall_cost = _points(2, "A fall", "Lost for a piece in a Hole.")
    bucket_fall_cost = _points(5, "A Bucket’s fall", "Lost on top of that.")

    deals_again = ("size", "kinds", "players")
    settled_by_a_start = ("size",)
    groups: ClassVar = {"wild_chance": "Special pieces", "patience": "Aimless play", "line_points": "Points"}
