"""A small playable example of each special piece."""

from typing import NamedTuple

from playground.core.game import Game
from playground.games.eel.rules import EelRules


class Example(NamedTuple):
    board: list[str]
    move: str
    before: str
    after: str

    def game(self, eel: type[Game]) -> Game:
        rules = EelRules(kinds=2, holes=False, buckets=False, immovables=False)
        return eel(start={"board": self.board, "rules": rules.as_json()})


EXAMPLES = {
    "Lines": Example(
        ["aaaa.", "b...a", ".b...", "..b..", "b...."],
        "col 4 up",
        "An arrow pushes its whole row or column to the edge. Push the last column up, to fill the top row.",
        "A full row or column of one kind clears, adds a notch to the Labour Bar, and is refilled.",
    ),
    "Immovables": Example(
        ["aa#a.", "b...a", ".b...", "..b..", "b.#b."],
        "col 4 up",
        "An Immovable never moves, and a push stops at it. But it matches any kind: push the last column up.",
        "It cleared with the line. Now push the bottom row right: what is beyond an Immovable stays.",
    ),
    "Buckets": Example(
        ["aa*a.", "b.b.a", "..a..", ".ba..", "b.a.."],
        "col 4 up",
        "A Bucket matches any kind, and spills its line’s kind on its neighbours. Push the last column up.",
        "The spill turned the piece below the Bucket, which completed a second line.",
    ),
    "Holes": Example(
        ["aaaaO", "b...b", ".b..a", "..b..", "b...."],
        "col 4 up",
        "A Hole swallows the first piece that reaches it, and closes. Push the last column up.",
        "The piece in the way fell in, and the next slid on. A Hole and a line in one move earn a bonus.",
    ),
}
