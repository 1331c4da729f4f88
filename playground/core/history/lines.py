"""A game's history: every line of moves that has been tried, and the place where it stands."""

import copy
import unicodedata
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple, Self, TypedDict

from playground.core import checks
from playground.core.chance import checked_seed
from playground.core.errors import quoted
from playground.core.history.timeline import (
    Deal,
    Frame,
    Set,
    Timeline,
    check_notation,
    deal,
    entry_of,
    frame_after,
    looks_like_entry,
    parse_entry,
    playable,
    stored_deal,
)
from playground.core.position import Move, Position
from playground.core.rules import FrozenRules, Rules, rules_class
from playground.core.state_json import StateJson
from playground.core.values import tidy
from playground.core.words import counted

MAX_ENTRIES = 20_000
StoredLine = TypedDict(
    "StoredLine", {"from": int | None, "after": int, "entries": list[str], "positions": dict[str, Any]}
)


# A task: a line of text that comes with a game, whose rules and hints are then locked.

MAX_TASK = 200


@dataclass(frozen=True)
class Task:
    text: str
    start: int
    """The number of entries that set the task up. They cannot be undone."""


def task_text(text: object) -> str:
    """`text` on one line, with an accented letter as one character however it was typed."""
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f"A task is a line of text, such as 'Win in five taps', not {quoted(text)}.")
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(line) > MAX_TASK:
        raise ValueError(f"This task has {len(line):,} characters; the limit is {MAX_TASK}.")
    for character in line:
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise ValueError(f"A task must be printable text, but this one holds {character!a}.")
    return line


def locked(what: str) -> ValueError:
    return ValueError(f"This game is a task, so {what} locked.")


# Every line that has been tried, as a tree of frames in which a shared beginning is held once.


@dataclass(eq=False, repr=False, slots=True)
class LineNode:
    frame: Frame
    parent: "LineNode | None" = None
    depth: int = 0
    """The number of entries that lead here."""
    children: dict[tuple[str, str], "LineNode"] = field(default_factory=dict)
    line: int = 0
    """The oldest line that passes here."""

    def child(self, frame: Frame) -> "LineNode | None":
        """The node that the entry of `frame` already leads to from here, if any."""
        return self.children.get((frame.kind, frame.entry))

    def path(self) -> list["LineNode"]:
        """The nodes from the start to here."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def latest_end(self) -> "LineNode":
        node = self
        while node.children:
            node = next(reversed(node.children.values()))
        return node


@dataclass(frozen=True, eq=False)
class Branch:
    """The part of a line that no line before it has."""

    source: int | None
    """The line that it leaves, or None for the trunk."""
    fork: LineNode
    """The last node that it shares."""
    end: LineNode

    @property
    def nodes(self) -> list[LineNode]:
        nodes, node = [], self.end
        while node.parent and node is not self.fork:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    @cached_property
    def recorded(self) -> StoredLine:
        """This branch as a record has it. It is kept, since a served game is recorded at every move."""
        nodes = self.nodes
        return {
            "from": self.source,
            "after": self.fork.depth,
            "entries": [node.frame.recorded_entry for node in nodes],
            "positions": {
                str(node.depth): node.frame.recorded_position for node in nodes if node.frame.dealt
            },
        }


class Lines:
    def __init__(self, first: Frame) -> None:
        self.path = [LineNode(first)]
        """The present line, from the start to its end."""
        self.ends = [self.path[0]]
        """The last node of each line, the oldest line first."""
        self.present = 0
        self.entries = 0
        """In all lines together."""
        self._branches = [Branch(None, self.path[0], self.path[0])]
        """Each line off the earlier ones. A move changes only one, however many there are."""

    def grow(self, parent: LineNode, frame: Frame) -> LineNode:
        """A new node. The caller then calls `set_ends`."""
        node = parent.children[frame.kind, frame.entry] = LineNode(frame, parent, parent.depth + 1)
        self.entries += 1
        return node

    def enter(self, depth: int, frame: Frame) -> Frame:
        """Go from this depth of the present line into a line that has `frame` next. Returns the one kept."""
        parent = self.path[depth]
        if known := parent.child(frame):
            if known is not self.path[depth + 1]:
                self.follow(known.latest_end().line)
            return known.frame
        node = self.grow(parent, frame)
        if parent is self.ends[self.present]:
            self.ends[self.present] = node
            self._branches[self.present] = replace(self._branches[self.present], end=node)
        else:
            self.present = len(self.ends)
            self.ends.append(node)
            self._branches.append(Branch(parent.line if parent.depth else None, parent, node))
        node.line = self.present
        self.path[depth + 1 :] = [node]
        return frame

    def set_ends(self, ends: list[LineNode]) -> None:
        """Make these the lines. The caller then calls `follow`."""
        self.ends, self._branches = ends, []
        taken: set[LineNode] = set()
        for line, end in enumerate(ends):
            node = end
            while node.parent and node not in taken:
                taken.add(node)
                node.line, node = line, node.parent
            self._branches.append(Branch(node.line if node.depth else None, node, end))

    def follow(self, line: int) -> None:
        self.present, self.path = line, self.ends[line].path()

    def delete(self, line: int) -> int:
        """Drop what this line alone has. Returns how many of its entries stay, as part of others."""
        present, node = self.ends[self.present], self.ends.pop(line)
        while node.parent and not node.children:
            del node.parent.children[node.frame.kind, node.frame.entry]
            self.entries -= 1
            node = node.parent
        self.set_ends(self.ends)
        self.follow(self.ends.index(node.latest_end() if line == self.present else present))
        return node.depth

    def branches(self, trunk: int) -> list[Branch]:
        """One for each line, off the first `trunk` entries of the present line or off an earlier branch."""
        branches, shared = list(self._branches), self.path[: trunk + 1]
        for node, following in zip(shared, [*shared[1:], None], strict=True):
            for child in node.children.values():
                if child is not following:
                    branches[child.line] = Branch(None, node, self.ends[child.line])
        if not shared[-1].children:
            branches[self.present] = Branch(None, shared[-1], shared[-1])
        return branches

    def copy(self) -> Self:
        """The frames are shared, since they never change."""
        twin = type(self)(self.path[0].frame)
        twins = {self.path[0]: twin.path[0]}
        for branch in self.branches(0):
            last = twins[branch.fork]
            for node in branch.nodes:
                last = twins[node] = twin.grow(last, node.frame)
        twin.set_ends([twins[end] for end in self.ends])
        twin.follow(self.present)
        return twin


# The same moves under other rules, as far as they are legal.


@dataclass(frozen=True, repr=False)
class WhatIf:
    played: int
    """How many of the moves were made again."""
    moves: int
    stopped_at: str | None = None
    """The first entry that could not be."""
    reason: str = ""

    def __repr__(self) -> str:
        if self.stopped_at is None:
            return f"Played {self.played} of {counted(self.moves, 'move')} again."
        return (
            f"Played {self.played} of {counted(self.moves, 'move')} again, and stopped at the next entry, "
            f"“{self.stopped_at}”. {self.reason}"
        )


def played_again(frames: list[Frame], change: Set) -> tuple[list[Frame], WhatIf]:
    """A branch off the first of `frames`: the change, and then their entries up to the next deal."""
    check_notation(change, rules_class(frames[0].position.rules))
    if not (changed := frame_after(frames[0], change)):
        raise ValueError("Those are the rules that were in force there. Change at least one.")
    originals = list(takewhile(lambda frame: not frame.dealt, frames[1:]))
    branch, moves = [changed], _moves_in(originals)
    for original in originals:
        try:
            frame = frame_after(branch[-1], entry_of(original))
        except ValueError as error:
            reason = "The game is over by then." if branch[-1].position.over else str(error)
            return branch, WhatIf(_moves_in(branch), moves, original.entry, reason)
        if frame:
            branch.append(frame)
    return branch, WhatIf(moves, moves)


def _moves_in(frames: list[Frame]) -> int:
    return sum(frame.kind == "move" for frame in frames)


# A game's history: its lines, and the place in one of them where it stands.

MOST_DELETED = 50


class DeletedLine(NamedTuple):
    number: int
    end: LineNode
    cursor: int | None
    """Where the game stood in it, if it was the present line."""


class History:
    def __init__(self, first: Frame) -> None:
        self.frames = [playable(first)]
        """As far as redo goes. Playing an entry leaves nothing to redo, even in a line that goes on."""
        self.cursor = 0
        self.lines = Lines(first)
        self.task: Task | None = None
        self.deleted: list[DeletedLine] = []
        """The lines that `undo_delete` can bring back, the latest last."""

    @property
    def now(self) -> Frame:
        return self.frames[self.cursor]

    def timeline(self) -> Timeline:
        return Timeline(tuple(self.frames), self.cursor)

    @classmethod
    def dealt(cls, engine: type[Position], rules: FrozenRules, seed: int) -> Self:
        return cls(Frame("", "start", deal(engine, rules, seed), seed, dealt=True, unplayed=True))

    @classmethod
    def started(
        cls,
        engine: type[Position],
        model: type[Rules],
        start: object,
        rules: Rules | None,
        seed: int | None,
        dealt: bool = False,
    ) -> Self:
        """Play on from a snapshot. Given rules or a seed replace its own, but not what its position sets.

        `dealt` says that it is the seed's own deal, as a record holds it.
        """
        if not isinstance(start, Mapping):
            raise ValueError(f"A start must be a dictionary like game.snapshot(), not {quoted(start)}.")
        state = dict(start)
        brought = checks.fields(state.pop("rules", {}), "The start's 'rules'", (), model.declared())
        chance = checks.fields(state.pop("chance", {}), "The start's 'chance'", (), ("seed", "moves"))
        frozen = (rules or model(**_as_played(model, brought))).frozen()
        if not brought:
            frozen = frozen.replace(**engine.implied_rules(state))
        seed = checked_seed(chance.get("seed", 0) if seed is None else seed)
        moves = checks.whole_number(chance.get("moves", 0), "The start's 'moves'", high=checks.MAX_COUNT)
        if dealt:
            position = stored_deal(engine, frozen, seed, state)
        else:
            position = engine.from_state(StateJson(engine).read(state), frozen)
            position.snapshot()  # which refuses now what could not be saved later
        return cls(Frame("", "start", position, seed, moves, dealt=dealt, unplayed=dealt))

    def read(self, text: str) -> Set | Deal | str:
        """What somebody means by this notation. A game's own "deal 1" or "set trap" is a move."""
        position = self.now.position
        if looks_like_entry(text):
            moves = [tidy(str(move)) for move in position.legal_moves()]
            deals_as_a_move = any(move.startswith("deal ") for move in moves)
            if tidy(text) in moves or (deals_as_a_move and tidy(text).startswith("deal ")):
                return text
        return parse_entry(text, rules_class(position.rules))

    def after(self, entry: Set | Deal | Move) -> Frame | None:
        """The frame that an entry would lead to, or None if it would change nothing."""
        if isinstance(entry, Set):
            check_notation(entry, rules_class(self.now.position.rules))
        return frame_after(self.now, entry)

    def add(self, *frames: Frame, at: int | None = None) -> None:
        """Add frames after `at` entries, or at the cursor: all or none.

        What they replace stays, as another line.
        """
        at = self.cursor if at is None else at
        self._check(frames, at)
        self.cursor = at
        for frame in frames:
            self.frames[self.cursor + 1 :] = [self.lines.enter(self.cursor, frame)]
            self.cursor += 1

    def _check(self, frames: Sequence[Frame], at: int) -> None:
        rules = self.frames[at].position.rules  # which a move can change too
        if self.task and any(frame.kind != "move" or frame.position.rules != rules for frame in frames):
            raise locked("its rules and its deal are")
        node: LineNode | None = self.lines.path[at]
        entries = self.lines.entries
        for frame in frames:
            if not (node := node and node.child(frame)):
                entries += 1
        if entries > MAX_ENTRIES:
            raise ValueError(
                f"A game holds up to {MAX_ENTRIES:,} entries, in all its lines together. Delete a line, or "
                "go on in a new game, with start=."
            )

    def place(self, entries: object, name: str) -> int:
        """`entries` as a place for the cursor. A task goes back no further than its start."""
        place = checks.whole_number(entries, name, high=len(self.frames) - 1)
        return max(place, self.task.start) if self.task else place

    def line(self, number: object) -> int:
        return checks.whole_number(number, "The line", high=len(self.lines.ends) - 1)

    def follow(self, line: int) -> None:
        self.lines.follow(self.line(line))
        self.frames = [node.frame for node in self.lines.path]
        self.cursor = len(self.frames) - 1

    def delete(self, line: int) -> None:
        """Delete a line. From the present line, the game goes to the one that is most like it."""
        was_present = self.line(line) == self.lines.present
        if len(self.lines.ends) == 1:
            raise ValueError("This is the game's only line, so it cannot be deleted.")
        gone = DeletedLine(line, self.lines.ends[line], self.cursor if was_present else None)
        self.deleted = [*self.deleted, gone][-MOST_DELETED:]
        shared = self.lines.delete(line)
        if was_present and shared < len(self.frames) - 1:
            self.frames = [node.frame for node in self.lines.path]
            self.cursor = min(self.cursor, shared)

    def undo_delete(self) -> None:
        """Bring back the line that was deleted last, under its number. What was played since stays."""
        if not self.deleted:
            raise ValueError("No line has been deleted, so there is none to bring back.")
        gone, lines = self.deleted[-1], self.lines
        frames, cursor, place, count = list(self.frames), self.cursor, lines.path[-1], len(lines.ends)
        start = self.task.start if self.task else 0
        self.add(*(node.frame for node in gone.end.path()[start + 1 :]), at=start)
        self.deleted = self.deleted[:-1]
        back, ends = lines.path[-1], lines.ends
        if len(ends) > count:  # or else it was played again meanwhile, or goes on from a line's end
            lines.set_ends([*ends[:-1][: gone.number], back, *ends[gone.number : -1]])
        if gone.cursor is None:
            lines.follow(place.latest_end().line)
            self.frames, self.cursor = frames, cursor
        else:
            self.follow(back.line)
            self.cursor = gone.cursor

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.frames, twin.lines = list(self.frames), self.lines.copy()
        return twin

    def cut(self, entries: int) -> Self:
        """A history of the first entries alone."""
        part = type(self)(self.frames[0])
        part.add(*self.frames[1 : entries + 1])
        return part

    def note_bot_rng(self, state: Any) -> None:
        frame = replace(self.now, bot_rng_state=state)
        self.frames[self.cursor] = self.lines.path[self.cursor].frame = frame


def _as_played(model: type[Rules], stored: dict[str, Any]) -> dict[str, Any]:
    """A whole set of rules from an earlier release gets the later ones as they were then, not as defaults."""
    # Somebody's subclass of a game's rules names only the rules that it has added itself.
    formerly = dict(ChainMap(*(vars(each).get("formerly", {}) for each in model.__mro__)))
    whole = model.declared().keys() <= stored.keys() | formerly.keys()
    return formerly | stored if whole else stored
