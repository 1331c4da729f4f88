"""A game's history: its lines, and the place in one of them where it stands."""

import copy
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from playground.core import checks
from playground.core.chance import checked_seed
from playground.core.entries import Deal, Set, check_notation, looks_like_entry, parse_entry
from playground.core.errors import quoted
from playground.core.frames import deal, frame_after, playable
from playground.core.lines import Lines, Node
from playground.core.position import Move, Position
from playground.core.record import MAX_ENTRIES
from playground.core.rules import FrozenRules, Rules, rules_class
from playground.core.task import Task, locked
from playground.core.timeline import Frame, Timeline
from playground.core.values import tidy

MOST_DELETED = 50


class DeletedLine(NamedTuple):
    number: int
    end: Node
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
        cls, engine: type[Position], model: type[Rules], start: object, rules: Rules | None, seed: int | None
    ) -> Self:
        """Play on from a snapshot. Given rules or a seed replace its own, but not what its position sets."""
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
        return cls(Frame("", "start", engine.from_state(state, frozen), seed, moves))

    def read(self, text: str) -> Set | Deal | str:
        """What somebody means by this notation. A game's own "deal 1" or "set trap" is a move."""
        position, text = self.now.position, tidy(text)
        if looks_like_entry(text):
            moves = [tidy(str(move)) for move in position.legal_moves()]
            deals_as_a_move = any(move.startswith("deal ") for move in moves)
            if text in moves or (deals_as_a_move and text.startswith("deal ")):
                return text
        return parse_entry(text, rules_class(position.rules))

    def after(self, entry: Set | Deal | Move) -> Frame | None:
        """Where an entry would lead; None if it would change nothing."""
        if isinstance(entry, Set):
            check_notation(entry, rules_class(self.now.position.rules))
        return frame_after(self.now, entry)

    def add(self, *frames: Frame, at: int | None = None) -> None:
        """After `at` entries, or at the cursor; all or none. What they replace stays, as another line."""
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
        node: Node | None = self.lines.path[at]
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
        """From the present line, the game goes to the one that is most like it."""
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
