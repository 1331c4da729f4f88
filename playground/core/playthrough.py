"""A history as a Param model: every change goes into it, to the store, and out to watchers."""

import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, ClassVar, Generic, cast

import param
from param.parameterized import batch_call_watchers, edit_constant

from playground.core.chance import checked_seed, new_seed
from playground.core.entries import Deal, Set
from playground.core.errors import quoted
from playground.core.history import History
from playground.core.lines import Lines
from playground.core.position import M, P
from playground.core.rules import (
    FrozenRules,
    R,
    Rules,
    check_change,
    mirror_record,
    rules_class,
    send_changes_to,
)
from playground.core.task import Task, locked
from playground.core.timeline import Timeline
from playground.core.what_if import WhatIf, played_again


class Playthrough(param.Parameterized, Generic[M, R, P]):
    """The part of a `Game` that is played, undone and branched, whoever plays it."""

    title: ClassVar[str]
    Rules: ClassVar[type[Rules]] = Rules

    if TYPE_CHECKING:

        @property
        def position(self) -> P: ...
    else:
        position = param.Parameter(constant=True, doc="The position now.")
    history = param.List(constant=True, doc="The entries up to now, in notation.")
    over = param.Boolean(constant=True, doc="Whether no move is left to make.")
    seed = param.Integer(constant=True, doc="The seed of the deal in play.")
    turn = param.Integer(constant=True, doc="The seat to move.")
    revision = param.Integer(constant=True, doc="Grows with every change, undo included.")

    def _begin(self, history: History) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._history = history
        self._lock = threading.RLock()  # a notebook runs clicks and cells in different threads
        self._rules = history.now.position.rules.thaw()
        send_changes_to(self._rules, self)
        self._timeline = history.timeline()
        self._store: Callable[[], None] = lambda: None
        self._publish()

    # Playing

    @property
    def rules(self) -> R:
        """This game's own rules. Assigning to one changes the game."""
        return cast(R, self._rules)

    def legal_moves(self) -> list[M]:
        return self.position.legal_moves()

    def play(self, move: M | str | Set | Deal) -> None:
        """Make a move, or any entry given in notation."""
        with self._lock:
            entry = self._history.read(move) if isinstance(move, str) else move
            if frame := self._history.after(entry):
                if frame.position.rules is not self._history.now.position.rules:
                    check_change(self._rules, vars(frame.position.rules))
                self._history.add(frame)
                self._publish()

    def set(self, **rules: Any) -> None:
        """Change rules: all or nothing, and one entry."""
        self.play(Set(self.Rules.checked(rules)))

    def deal(self, seed: int | None = None) -> None:
        self.play(Deal(new_seed() if seed is None else checked_seed(seed)))

    def snapshot(self) -> dict[str, Any]:
        """The whole position and its rules as JSON data, fit to be a `start`."""
        return self._timeline.now.snapshot()

    # The timeline

    @property
    def timeline(self) -> Timeline[P]:
        """Every entry with the position after it, and how many of them are in effect."""
        return self._timeline

    @property
    def lock(self) -> "threading.RLock":
        """Hold it to look at the game and change it in one step."""
        return self._lock

    def undo(self) -> None:
        """Go back one entry, if there is one."""
        self.seek(max(self._history.cursor - 1, 0))

    def redo(self) -> None:
        """Go forward one undone entry, if there is one."""
        self.seek(min(self._history.cursor + 1, len(self._history.frames) - 1))

    def seek(self, entries: int) -> None:
        """Go to where the game stood after this many entries."""
        with self._lock:
            cursor = self._history.place(entries, "The place to seek")
            if cursor != self._history.cursor:
                self._history.cursor = cursor
                self._publish()

    # Lines

    @property
    def lines(self) -> list[list[str]]:
        """Every line that has been tried, the oldest first, each as its entries from the start."""
        with self._lock:
            return [[node.frame.entry for node in end.path()[1:]] for end in self._history.lines.ends]

    @property
    def tree(self) -> Lines:
        """The lines with their positions, to read while holding `lock`."""
        return self._history.lines

    def follow(self, line: int) -> None:
        """Go to the end of `lines[line]`."""
        with self._lock:
            self._history.follow(line)
            self._publish()

    def delete_line(self, line: int) -> None:
        """Forget the entries that `lines[line]` alone has."""
        with self._lock:
            self._history.delete(line)
            self._publish()

    @property
    def deleted_lines(self) -> int:
        """How many lines `undo_delete_line` can bring back."""
        return len(self._history.deleted)

    def undo_delete_line(self) -> None:
        """Bring back the line that was deleted last."""
        with self._lock:
            self._history.undo_delete()
            self._publish()

    def what_if(self, at: int | None = None, /, **rules: Any) -> WhatIf:
        """Start a line with these rules, at the deal or after `at` entries, and play the same moves in it."""
        with self._lock:
            history = self._history
            at = history.place(self._timeline.last_deal() if at is None else at, "The place to branch")
            frames, outcome = played_again(history.frames[at:], Set(self.Rules.checked(rules)))
            check_change(self._rules, vars(frames[0].position.rules))
            history.add(*frames, at=at)
            self._publish()
            return outcome

    # Tasks

    @property
    def task(self) -> Task | None:
        return self._history.task

    def check_hints(self) -> None:
        """Before anything that would tell a person what to play."""
        if self._history.task:
            raise locked("hints are")

    # After every change

    def store_with(self, store: Callable[[], None]) -> None:
        """`store` is called at every change, before any watcher: what is on screen is already stored."""
        self._store = store

    def _publish(self) -> None:
        """After every change: mirror the history in the Parameters, store it, and only then tell watchers."""
        rules_before = self._timeline.now.position.rules
        self._timeline = timeline = self._history.timeline()
        now = timeline.now
        # Setting a Parameter is slow, and these seldom change.
        seldom = {"over": now.over, "seed": now.seed, "turn": int(now.position.turn)}
        values = {
            "position": now.position,
            "history": [frame.entry for frame in timeline.frames[1 : timeline.cursor + 1]],
            **{name: value for name, value in seldom.items() if value != getattr(self, name)},
            "revision": self.revision + 1,
        }
        new_rules = now.position.rules is not rules_before
        # Watchers run when these end.
        with batch_call_watchers(self._rules) if new_rules else nullcontext(), batch_call_watchers(self):
            if new_rules:
                mirror_record(self._rules, now.position.rules)
            with edit_constant(self):
                for name, value in values.items():
                    super().__setattr__(name, value)
            self._store()

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "rules":
            self.set(**self._values_of(value))
        elif name.startswith("_"):
            super().__setattr__(name, value)
        elif name in self.Rules.declared():
            raise ValueError(f"{name} is a rule: set game.rules.{name}.")
        elif name != "name" and name in Playthrough.param and value is not getattr(self, name):
            # Param would refuse it too, but with a TypeError that does not say what to do.
            raise ValueError(f"game.{name} follows the game. Change that with play, set, deal, undo or seek.")
        else:
            super().__setattr__(name, value)

    def _values_of(self, rules: Any) -> dict[str, Any]:
        if not (isinstance(rules, Rules | FrozenRules) and issubclass(rules_class(rules), self.Rules)):
            raise ValueError(
                f"The rules of {self.title} are a {self.Rules.__name__}(...), not {quoted(rules)}."
            )
        return {name: getattr(rules, name) for name in self.Rules.declared()}
