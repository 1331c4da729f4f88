"""Entries (moves, rule changes and deals), and the timeline of the positions that they lead to."""

import hashlib
import json
import numbers
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Generic, Literal

from playground.core import values
from playground.core.chance import checked_seed, stream
from playground.core.errors import quoted
from playground.core.faults import FAULTS, raised, where
from playground.core.moves import check_notation_of
from playground.core.position import (
    Move,
    P,
    Position,
    check_it_can_be_kept,
    check_state_names,
    is_built_in,
    make_move,
    read_move,
)
from playground.core.rules import FrozenRules, Rules, rules_class
from playground.core.state_json import StateJson, names_an_object
from playground.core.watcher import narrated

# The entries that any game has beside its moves, and their notation.

MOVE_MARK = "move: "
"""In a record, it goes before a move that would be read as a deal or a rule change."""


@dataclass(frozen=True)
class Set:
    changes: dict[str, Any]

    def __str__(self) -> str:
        return "set " + "; ".join(f"{name} {values.written(value)}" for name, value in self.changes.items())


@dataclass(frozen=True)
class Deal:
    seed: int

    def __str__(self) -> str:
        return f"deal {self.seed}"


def looks_like_entry(text: str) -> bool:
    """Whether `parse_entry` would take it for a rule change or a deal."""
    return values.tidy(text).partition(" ")[0] in ("set", "deal")


def parse_entry(text: str, model: type[Rules]) -> Set | Deal | str:
    """A rule change or a deal. Anything else is left as it is, for the engine to read as a move."""
    word, _, rest = values.tidy(text).partition(" ")
    if word == "set":
        return Set(_changes(rest, model))
    if word == "deal":
        return Deal(parse_seed(rest))
    return text


def parse_changes(text: str, model: type[Rules]) -> dict[str, Any]:
    """Rules as an address gives them: 'kinds 4; size 7', with or without 'set' in front."""
    text = values.tidy(text).removeprefix("set ")
    return _changes(text, model) if text else {}


def check_notation(change: Set, model: type[Rules]) -> None:
    """Refuse a change that a saved game would read back as another, or not at all."""
    meant = Set(model.checked(change.changes))
    with suppress(ValueError):
        if not meant.changes or parse_entry(str(change), model) == meant:
            return
    raise ValueError(
        f"This change could not be saved, since {quoted(str(change))} would be read back as something else. "
        "Give the rules and their choices plainer names."
    )


def written_changes(rules: FrozenRules) -> str:
    """How they differ from the defaults, for `parse_changes`."""
    return str(Set(rules.unusual())).removeprefix("set ")


def parse_seed(text: str) -> int:
    text = text.strip()
    return checked_seed(int(text) if text.isdecimal() and len(text) < 100 else text)


def _changes(text: str, model: type[Rules]) -> dict[str, Any]:
    declared = model.declared()
    names = {name.lower(): name for name in declared}
    choices = [choice for rule in declared.values() for choice in values.choices(rule)]
    changes = {}
    for change in values.split(text, ";", choices):
        name, _, value = change.strip().partition(" ")
        if not value and "" not in choices:
            raise ValueError(
                f"Write a rule change as 'set name value; name value', not {quoted('set ' + text)}."
            )
        rule = model.rule(names.get(name, name))
        if rule.name in changes:
            raise ValueError(f"This change sets {rule.name} twice; name each rule once.")
        changes[rule.name] = values.read(rule, value)
    return changes


# A game's history, to read: each entry with the position after it, and a cursor.


@dataclass(frozen=True)
class Frame(Generic[P]):
    """An entry, and where it left the game."""

    entry: str
    kind: Literal["start", "move", "set", "deal"]
    position: P
    seed: int
    moves: int = 0
    """Since the deal. Chance is derived from this and the seed."""
    dealt: bool = False
    """Whether the dealer made this very position."""
    unplayed: bool = False
    """Whether it comes from a deal in which nobody has moved."""
    bot_rng_state: Any = None
    """In a game from the lab: the state of the bot's generator here, so that it explains the same move."""

    @cached_property
    def over(self) -> bool:
        """Whether no move is left. It is kept, so that going to a frame runs no code that could fail."""
        return bool(self.position.over)

    # As a record has them. They are kept, since a served game is recorded at every move.

    @cached_property
    def recorded_entry(self) -> str:
        return MOVE_MARK + self.entry if self.kind == "move" and looks_like_entry(self.entry) else self.entry

    @cached_property
    def recorded_position(self) -> dict[str, Any]:
        """A deal may hold any object, since its seed brings that back."""
        return StateJson(type(self.position)).written(self.position.state(), or_named=self.dealt)

    @cached_property
    def recorded_digest(self) -> int:
        return self.digest(vars(self.position.rules))

    def digest(self, rules: Iterable[str]) -> int:
        """64 bits that stand for the position, the seed and these rules.

        A record names its own rules, so that one added in a later release leaves old games whole.
        """
        position, every_rule = self.position, self.position.rules.as_json()
        state, named = position.state(), {"rules": {name: every_rule[name] for name in rules}}
        try:  # a tuple counts as a list, as it has since format 1
            text = json.dumps([state | named, self.seed], sort_keys=True)
        except (TypeError, ValueError):
            data = StateJson(type(position)).written(state, or_named=True)
            # What cannot be written shows in the moves that it allows.
            moves = sorted(map(str, position.legal_moves())) if names_an_object(data) else []
            text = json.dumps([data | named, self.seed, moves], sort_keys=True)
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])

    def snapshot(self) -> dict[str, Any]:
        chance = {"chance": {"seed": self.seed, "moves": self.moves}} if self.position.has_chance else {}
        return self.position.snapshot() | chance

    def deals_again(self, rule: str) -> bool:
        """Whether a change of this rule, made here, would deal again."""
        model = rules_class(self.position.rules)
        return rule in model.deals_again or (rule in model.deals_until_played and self.unplayed)


@dataclass(frozen=True)
class Timeline(Generic[P]):
    """The history at one moment. A game makes a new one at every change, so any thread may read it."""

    frames: Sequence[Frame[P]]
    """The start, and one for each entry, the undone ones included."""
    cursor: int
    """How many entries are in effect."""

    @property
    def now(self) -> Frame[P]:
        return self.frames[self.cursor]

    @property
    def before(self) -> Frame[P] | None:
        return self.frames[self.cursor - 1] if self.cursor else None

    @property
    def undone(self) -> Sequence[Frame[P]]:
        return self.frames[self.cursor + 1 :]

    def last_deal(self) -> int:
        """The number of entries after which the deal in play began."""
        number = max(0, self.cursor - self.now.moves)  # its moves need no look, but a start may bring some
        while number and not self.frames[number].dealt:
            number -= 1
        return number

    def since_the_deal(self) -> list[Frame[P]]:
        return list(self.frames[self.last_deal() : self.cursor + 1])

    def moves(self) -> list[tuple[P, str, P]]:
        """Each move in effect, in any deal, between the positions before and after it."""
        pairs = pairwise(self.frames[: self.cursor + 1])
        return [
            (before.position, frame.entry, frame.position) for before, frame in pairs if frame.kind == "move"
        ]

    def positions_played(self) -> list[P]:
        """The deal in play, and the position after each move since."""
        first, *later = self.since_the_deal()
        return [first.position, *(frame.position for frame in later if frame.kind == "move")]


# Where an entry leads: the frame after a move, a rule change or a deal.

Dealer = Callable[[type[Position], FrozenRules, int], Position]
"""Gives an engine's first position under these rules and this seed."""


def deal(engine: type[Position], rules: FrozenRules, seed: int) -> Position:
    return engine.deal(rules, stream(seed, "deal"))


def stored_deal(engine: type[Position], rules: FrozenRules, seed: int, stored: dict[str, Any]) -> Position:
    """The dealt position that a record holds.

    If the seed still deals the same, that deal is taken, with all that JSON cannot say of its objects.
    """
    reader = StateJson(engine)
    if engine.state is Position.state:
        dealt = deal(engine, rules, seed)
        if reader.written(dealt.state(), or_named=True) == stored:
            return dealt
        with suppress(TypeError, ValueError):
            if json.loads(json.dumps(dealt.state())) == stored:  # formats 1 and 2 wrote no types
                return dealt
    return engine.from_state(reader.read(stored), rules)


def frame_after(now: Frame, entry: Set | Deal | Move, dealer: Dealer = deal) -> Frame | None:
    """The frame that an entry leads to.

    None if the entry would change nothing. A replay's `dealer` gives the positions that were stored.
    """
    rules = now.position.rules
    if isinstance(entry, Set):
        changes = {name: value for name, value in entry.changes.items() if value != getattr(rules, name)}
        return playable(_after_set(now, Set(changes), dealer)) if changes else None
    if isinstance(entry, Deal):
        return playable(_after_deal(now, entry, rules, entry.seed, dealer))
    return playable(_after_move(now, entry))


def entry_of(frame: Frame) -> Set | Deal | str:
    """The entry that made this frame, fit to be played again."""
    return (
        frame.entry if frame.kind == "move" else parse_entry(frame.entry, rules_class(frame.position.rules))
    )


def _after_move(now: Frame, move: Move) -> Frame:
    move = now.position.legal(move)
    position = now.position.copy()
    with narrated(position):
        make_move(position, move, stream(now.seed, "move", now.moves))
    return Frame(str(move), "move", position, now.seed, now.moves + 1)


def _after_set(now: Frame, entry: Set, dealer: Dealer) -> Frame:
    rules = now.position.rules.replace(**entry.changes)
    if any(now.deals_again(name) for name in entry.changes):
        return _after_deal(now, entry, rules, now.seed, dealer)
    position = now.position.copy()
    with narrated(position):
        position.adopt(rules)
    return replace(now, entry=str(entry), kind="set", position=position, dealt=False, bot_rng_state=None)


def _after_deal(now: Frame, entry: Set | Deal, rules: FrozenRules, seed: int, dealer: Dealer) -> Frame:
    kind: Literal["set", "deal"] = "set" if isinstance(entry, Set) else "deal"
    return Frame(str(entry), kind, dealer(type(now.position), rules, seed), seed, dealt=True, unplayed=True)


def playable(frame: Frame) -> Frame:
    """A fault of the engine's shows here, before the frame is kept."""
    position = frame.position
    check_state_names(position)
    moves, _, _ = position.legal_moves(), frame.over, position.seats  # any of which may raise
    if not is_built_in(type(position)):
        check_it_can_be_kept(position)
        check_notation_of(moves, type(position).__name__)
    if not isinstance(position.turn, numbers.Integral):
        when = f"After {quoted(frame.entry)}" if frame.entry else "At the start"
        raise ValueError(
            f"{when}, {type(position).__name__}.turn is {quoted(position.turn)}. It must be the number of a "
            "seat, also once the game is over."
        )
    return frame


def in_words(before: Frame, frame: Frame) -> str:
    """The game's own words for the move that made `frame`. Empty if it has none, or if that is no move."""
    position = before.position
    if frame.kind != "move" or type(position).move_in_words is Position.move_in_words:
        return ""
    try:
        return str(position.move_in_words(read_move(position, frame.entry)))
    except FAULTS as error:  # a slip in somebody's wording must not stop their game
        return raised(error, "move_in_words()")


def in_public(before: Frame, frame: Frame) -> str:
    """A move of a game with secrets as the other seats are told it, which is never by its notation."""
    position = before.position
    try:
        if type(position).move_in_words is not Position.move_in_words:
            return str(position.move_in_words(read_move(position, frame.entry)))
    except FAULTS as error:  # whose message might name the move
        return f"move_in_words() raised {type(error).__name__}{where(error)}."
    return f"Seat {position.turn} moved"
