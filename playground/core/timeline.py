"""A game's history, to read: each entry with the position after it, and a cursor."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal

from playground.core.entries import MOVE_MARK, looks_like_entry
from playground.core.position import P
from playground.core.rules import rules_class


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
        return self.position.state()

    @cached_property
    def recorded_digest(self) -> int:
        return self.digest(vars(self.position.rules))

    def digest(self, rules: Iterable[str]) -> int:
        """64 bits that stand for the position, the seed and these rules.

        A record names its own rules, so that one added in a later release leaves old games whole.
        """
        snapshot = self.position.snapshot()
        snapshot["rules"] = {name: snapshot["rules"][name] for name in rules}
        return int.from_bytes(
            hashlib.sha256(json.dumps([snapshot, self.seed], sort_keys=True).encode()).digest()[:8]
        )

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

    def positions_played(self) -> list[P]:
        """The deal in play, and the position after each move since."""
        first, *later = self.since_the_deal()
        return [first.position, *(frame.position for frame in later if frame.kind == "move")]
