"""A tree written as nested lists, as on a problem sheet, and the game of walking down it."""

import math
import numbers
import re
from collections.abc import Callable
from fractions import Fraction
from random import Random
from string import ascii_uppercase
from typing import Any, Self

from playground.core.checks import fields, whole_number
from playground.core.errors import quoted, unknown
from playground.core.game import Game
from playground.core.outcomes import outcome
from playground.core.position import Position
from playground.core.rules import FrozenRules

MOST_NODES, DEEPEST, LONGEST_TEXT, LARGEST = 400, 12, 4_000, 10**6
EXAMPLE = "[[4, 9, 6], [3, 8, 5], [7, 1, 2]]"
CLOSING = {"[": "]", "(": ")"}
TOKEN = re.compile(r"[\[\]()]|[^\[\](),\s]+")
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.ASCII)
FRACTION = re.compile(r"(\d{1,9})/([1-9]\d{0,8})", re.ASCII)
CHANCE_EXAMPLE = "[(0.25, 8), (3/4, [2, 6])]"
TOO_LARGE = f"A tree may have up to {MOST_NODES} nodes, and go {DEEPEST} moves deep."
AS_A_LEVEL = "For a level of moves, write square brackets only."

Pair = tuple[float, Any]
"""A probability, and the subtree that it leads to."""


class Chance(dict[str, float]):
    """A chance node: the probability of each outcome, by its name."""


def parsed(text: str) -> Any:
    """The tree that a text describes.

    Lists in square brackets and tuples in round ones, with commas or spaces between their items.
    """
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
            if token[0] == ")":
                lists[-2][-1] = tuple(lists[-1])
            lists.pop()
        elif NUMBER.fullmatch(token[0]):
            lists[-1].append(float(token[0]))
        elif fraction := FRACTION.fullmatch(token[0]):
            lists[-1].append(int(fraction[1]) / int(fraction[2]))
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
    """Each node's children, outcomes or number, by its name. The letters go level by level."""
    if not isinstance(tree, list | tuple):
        raise ValueError(f"A tree is a list of lists or numbers, such as {EXAMPLE}, not {quoted(tree)}.")
    nodes = _named(tree, has_chance=False)
    return (
        _named(tree, has_chance=True) if any(isinstance(node, Chance) for node in nodes.values()) else nodes
    )


def _named(tree: Any, has_chance: bool) -> dict[str, Any]:
    nodes: dict[str, Any] = {}
    found = [(tree, 0)]
    for number, (node, depth) in enumerate(found):
        pairs = _outcomes_in(node, has_chance)
        if len(pairs) == 1:  # nothing is left to chance
            node, pairs = pairs[0][1], []
        if pairs or (isinstance(node, list | tuple) and node):
            children = [child for _, child in pairs] or node
            if len(found) + len(children) > MOST_NODES or (depth == DEEPEST and not pairs):
                raise ValueError(TOO_LARGE)
            names = [letters_for(len(found) + n) for n in range(len(children))]
            nodes[letters_for(number)] = (
                Chance(zip(names, (p for p, _ in pairs), strict=True)) if pairs else names
            )
            found += [(child, depth if pairs else depth + 1) for child in children]
        elif _is_number(node) and abs(node) <= LARGEST:
            nodes[letters_for(number)] = int(float(node)) if float(node).is_integer() else float(node)
        else:
            raise ValueError(
                f"Each part of a tree is a number from -{LARGEST:,} to {LARGEST:,}, or a list that is not "
                f"empty. {quoted(node)} is neither."
            )
    return nodes


def _outcomes_in(node: Any, has_chance: bool) -> list[Pair]:
    """A node's (probability, subtree) pairs, or none if it is no chance node.

    Chance after chance is one node.
    """
    waiting = _pairs_in(node, has_chance)[::-1]
    outcomes: list[Pair] = []
    for _ in range(MOST_NODES):
        if not waiting:
            return outcomes
        probability, child = waiting.pop()
        if below := _pairs_in(child, has_chance):
            waiting += [(probability * next_one, subtree) for next_one, subtree in reversed(below)]
        else:
            outcomes.append((probability, child))
    raise ValueError(TOO_LARGE)


def _pairs_in(node: Any, has_chance: bool) -> list[Pair]:
    """The (probability, subtree) pairs directly in a node, if it is a chance node.

    Round brackets also make plain levels, so pairs are chance only if one begins with a fraction of 1. In a
    tree that `has_chance` elsewhere, a certainty such as [(1, 5)] is chance too.
    """
    if isinstance(node, dict) and isinstance(node.get("chance"), list):  # from a state
        return _checked([tuple(pair) if isinstance(pair, list) else pair for pair in node["chance"]])
    if not isinstance(node, list | tuple):
        return []
    pairs = [item for item in node if _is_pair(item)]
    firsts = [first for first, _ in pairs]
    if isinstance(node, list) and (any(0 < p < 1 for p in firsts) or (has_chance and _are_odds(firsts))):
        return _checked(node)
    seconds = [second for _, second in pairs]
    for odds in (firsts, seconds):
        if len(pairs) == len(node) and _are_odds(odds) and 1 not in odds:
            raise ValueError(
                f"Is {quoted(node)} a chance node? Then write its (probability, value) pairs inside square "
                f"brackets, as in {CHANCE_EXAMPLE}. {AS_A_LEVEL}"
            )
    return []


def _checked(pairs: list[Any]) -> list[Pair]:
    for pair in pairs:
        if not (_is_pair(pair) and 0 <= pair[0] <= 1):
            raise ValueError(
                f"A chance node holds only (probability, value) pairs, as in {CHANCE_EXAMPLE}, and "
                f"{quoted(pair)} is none. {AS_A_LEVEL}"
            )
    if not _are_odds(odds := [float(probability) for probability, _ in pairs]):
        raise ValueError(
            f"The probabilities in {quoted(pairs)} add up to {sum(odds):.10g}, not to 1. A third is "
            f"written 1/3. {AS_A_LEVEL}"
        )
    return [(float(probability), child) for probability, child in pairs]


def _is_number(item: object) -> bool:
    return isinstance(item, numbers.Real) and not isinstance(item, bool)


def _is_pair(item: object) -> bool:
    return isinstance(item, tuple) and len(item) == 2 and _is_number(item[0])


def _are_odds(items: list[Any]) -> bool:
    """Whether they are probabilities that add up to 1."""
    return all(_is_number(item) and 0 <= item <= 1 for item in items) and math.isclose(sum(items), 1)


class TypedPosition(Position[str]):
    """A node of the tree. Seat 0 is Max, and a move is the name of a child."""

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
        if isinstance(nodes[at], Chance):
            raise ValueError(
                "A tree starts with a move, so chance cannot come first. Put it inside one more list: "
                f"[{CHANCE_EXAMPLE}]."
            )
        return cls(rules, nodes=nodes, at=at, turn=whole_number(state["turn"], "The turn", 0, 1))

    def state(self) -> dict[str, Any]:
        return {"tree": self._written("A", _as_data), "at": self.at, "turn": self.turn}

    @property
    def seats(self) -> int:
        return 2

    @property
    def has_chance(self) -> bool:  # type: ignore[override]
        return any(isinstance(node, Chance) for node in self.nodes.values())

    def copy(self) -> Self:
        return type(self)(self.rules, nodes=self.nodes, at=self.at, turn=self.turn)

    def legal_moves(self) -> list[str]:
        here = self.nodes[self.at]
        return list(here) if isinstance(here, list) else []

    def apply(self, move: str, rng: Random) -> None:
        self.at, self.turn = move, 1 - self.turn
        if isinstance(chance := self.nodes[move], Chance):
            [self.at] = rng.choices(list(chance), list(chance.values()))

    def outcomes(self, move: str) -> list[tuple[float, Self]]:
        after = self.below(self.legal(move))
        if not isinstance(chance := self.nodes[after.at], Chance):
            return [(1.0, after)]
        return [outcome(probability, after.below(name), name) for name, probability in chance.items()]

    def below(self, name: str) -> Self:
        """The position at a child, which may be a chance node. Chance takes no turn."""
        child = self.copy()
        child.at = name
        if not isinstance(self.nodes[self.at], Chance):
            child.turn = 1 - self.turn
        return child

    def returns(self) -> list[float]:
        return [self.nodes[self.at], -self.nodes[self.at]]

    def estimate(self) -> list[float]:
        return [0, 0]

    def lists(self, name: str | None = None) -> Any:
        """The tree from a node down, by default this one."""
        return self._written(name or self.at, list)

    def _written(self, name: str, chance: Callable[[list[Pair]], Any]) -> Any:
        node = self.nodes[name]
        if isinstance(node, Chance):
            return chance(
                [(probability, self._written(child, chance)) for child, probability in node.items()]
            )
        return [self._written(child, chance) for child in node] if isinstance(node, list) else node

    def text(self) -> str:
        """The tree from here down, as it would be typed."""
        return re.sub(r"(?<=\()0\.\d{9,}", _as_a_fraction, str(self.lists()))

    def __str__(self) -> str:
        return f"{self.at} = {self.text()}"


def _as_data(pairs: list[Pair]) -> dict[str, Any]:
    """A chance node as JSON data, which has no tuples."""
    return {"chance": [list(pair) for pair in pairs]}


def _as_a_fraction(decimal: re.Match[str]) -> str:
    fraction = Fraction(decimal[0]).limit_denominator(10_000)
    return str(fraction) if float(fraction) == float(decimal[0]) else decimal[0]


class TypedTree(Game):
    Engine = TypedPosition
    opponent = "alphabeta"


def tree_game(tree: Any) -> Game:
    """A game made of nested lists, or of their text. Max moves first, and a number is what Max gets.

    A list of (probability, subtree) pairs is a chance node.
    """
    root = TypedPosition.from_state(
        {"tree": parsed(tree) if isinstance(tree, str) else tree, "at": "A", "turn": 0},
        TypedTree.Rules().frozen(),
    )
    return TypedTree(start=root.state(), seed=0)
