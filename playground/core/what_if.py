"""The same moves under other rules, as far as they are legal."""

from dataclasses import dataclass
from itertools import takewhile

from playground.core.entries import Set, check_notation
from playground.core.frames import entry_of, frame_after
from playground.core.rules import rules_class
from playground.core.timeline import Frame
from playground.core.words import counted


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
