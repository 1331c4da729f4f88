"""A tree written as nested lists, as on a problem sheet, and the game of walking down it."""

import numbers
import re
from random import Random
from string import ascii_uppercase
from typing import Any, Self

from playground.core.checks import fields, whole_number
from playground.core.errors import quoted, unknown
from playground.core.game import Game
from playground.core.position import Position
from playground.core.rules import FrozenRules

MOST_NODES, DEEPEST, LONGEST_TEXT, LARGEST = 400, 12, 4_000, 10**6
EXAMPLE = "[[4, 9, 6], [3, 8, 5], [7, 1, 2]]"
CLOSING = {"[": "]", "(": ")"}
TOKEN = re.compile(r"[\[\]()]|[^\[\](),\s]+")
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.ASCII)


def parsed(text: str) -> Any:
    """Lists in square or round brackets, with commas or spaces between their items."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"A tree may have up to {LONGEST_TEXT:,} characters, not {len(text):,}.")
    lists: list[list[Any]] = [[]]
    opened: list[re.Match[str]] = []
    for token in TOKEN.finditer(re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", text)):
        where = f"{quoted(token[0], 20)} at character {token.start() + 1}"
        if token[0] in CLOSING:
            lists[-1].append([])
            lists.append(lists[-1][-1])
            opened.append(token)
        elif token[0] in CLOSING.values():
            if not opened or CLOSING[opened.pop()[0]] != token[0]:
                raise ValueError(f"The {where} has no opening bracket to match it.")
            lists.pop()
        elif NUMBER.fullmatch(token[0]):
            lists[-1].append(float(token[0]))
        else:
            raise ValueError(f"{where} is not a number. Write only numbers and brackets, as in {EXAMPLE}.")
    if opened:
        raise ValueError(f"The {opened[-1][0]!r} at character {opened[-1].start() + 1} is never closed.")
    if len(lists[0]) != 1:
        raise ValueError(f"Write the whole tree inside one pair of brackets, as in {EXAMPLE}.")
    return lists[0][0]


def letters_for(number: int) -> str:
    """A to Z, and then AA."""
    before, letter = divmod(number, len(ascii_uppercase))
    return (letters_for(before - 1) if before else "") + ascii_uppercase[letter]


def named(tree: Any) -> dict[str, Any]:
    """Each node's children or its number, by its name. The letters go level by level."""
    if not isinstance(tree, list | tuple):
        raise ValueError(f"A tree is a list of lists or numbers, such as {EXAMPLE}, not {quoted(tree)}.")
    nodes: dict[str, Any] = {}
    found = [(tree, 0)]
    for number, (node, depth) in enumerate(found):
        if isinstance(node, list | tuple) and node:
            if len(found) + len(node) > MOST_NODES or depth == DEEPEST:
                raise ValueError(f"A tree may have up to {MOST_NODES} nodes, and go {DEEPEST} moves deep.")
            nodes[letters_for(number)] = [letters_for(len(found) + n) for n in range(len(node))]
            found += [(child, depth + 1) for child in node]
        elif isinstance(node, numbers.Real) and not isinstance(node, bool) and abs(node) <= LARGEST:
            nodes[letters_for(number)] = int(float(node)) if float(node).is_integer() else float(node)
        else:
            raise ValueError(
                f"Each part of a tree is a number from -{LARGEST:,} to {LARGEST:,}, or a list that is not "
                f"empty. {quoted(node)} is neither."
            )
    return nodes


class TypedPosition(Position[str]):
    """A node of the tree. Seat 0 is Max, and a move is the name of a child."""

    has_chance = False
    nodes: dict[str, Any]
    at: str

    @classmethod
    def deal(cls, rules: FrozenRules, rng: Random) -> Self:
        return cls.from_state({"tree": parsed(EXAMPLE), "at": "A", "turn": 0}, rules)

    @classmethod
    def from_state(cls, state: dict[str, Any], rules: FrozenRules) -> Self:
        nodes = named(fields(state, "The position", ["tree", "at", "turn"])["tree"])
        if (at := str(state["at"])) not in nodes:
            raise unknown("node", at, nodes)
        return cls(rules, nodes=nodes, at=at, turn=whole_number(state["turn"], "The turn", 0, 1))

    def state(self) -> dict[str, Any]:
        return {"tree": self.lists("A"), "at": self.at, "turn": self.turn}

    @property
    def seats(self) -> int:
        return 2

    def copy(self) -> Self:
        return type(self)(self.rules, nodes=self.nodes, at=self.at, turn=self.turn)

    def legal_moves(self) -> list[str]:
        here = self.nodes[self.at]
        return list(here) if isinstance(here, list) else []

    def apply(self, move: str, rng: Random) -> None:
        self.at, self.turn = move, 1 - self.turn

    def returns(self) -> list[float]:
        return [self.nodes[self.at], -self.nodes[self.at]]

    def estimate(self) -> list[float]:
        return [0, 0]

    def lists(self, name: str | None = None) -> Any:
        """The tree from a node down, by default this one."""
        node = self.nodes[name or self.at]
        return [self.lists(child) for child in node] if isinstance(node, list) else node

    def __str__(self) -> str:
        return f"{self.at} = {self.lists()}"


class TypedTree(Game):
    Engine = TypedPosition


def tree_game(tree: Any) -> Game:
    """A game made of nested lists, or of their text. Max moves first, and a number is what Max gets."""
    root = TypedPosition.from_state(
        {"tree": parsed(tree) if isinstance(tree, str) else tree, "at": "A", "turn": 0},
        TypedTree.Rules().frozen(),
    )
    return TypedTree(start=root.state(), seed=0)
