"""The games that can be played at a table, and what a table needs to know of each."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from playground.core.game import Game
from playground.core.history.record import Record
from playground.core.position import Move
from playground.games.eel.career import rating
from playground.games.eel.game import Eel
from playground.games.eel.moves import Shift
from playground.games.shamano import words
from playground.games.shamano.game import Shamano


class TableGame:
    game: ClassVar[type[Game]]
    title: ClassVar[str]
    blurb: ClassVar[str]
    fixed: ClassVar[Mapping[str, Any]] = {}
    """Rules that have one value at every table."""

    def deal(self, rules: Mapping[str, Any]) -> Game:
        """A new game with a long seed, since a short one could be recovered from a hand of cards."""
        return self.game(self.game.Rules(**{**rules, **self.fixed}), seed=secrets.randbits(128))

    def replayed(self, record: str) -> Game:
        return self.game.from_record(Record.from_store(record))

    def role(self, position: Any, seat: int) -> str:
        raise NotImplementedError

    def outcome(self, position: Any) -> str:
        raise NotImplementedError

    def score(self, position: Any, seat: int) -> Any:
        raise NotImplementedError

    def timed(self, move: Move, seconds: float) -> Move:
        """The move with the time that the server measured, in place of any that a browser claims."""
        return move


class ShamanoKind(TableGame):
    game = Shamano
    title = "Shamano"
    blurb = "A card battle for two to six. Play your last card, or be the last one standing."

    def role(self, position: Any, seat: int) -> str:
        return words.name(position, seat)

    def outcome(self, position: Any) -> str:
        return words.ending(position)

    def score(self, position: Any, seat: int) -> Any:
        return position.players[seat].health


class ConstructionKind(TableGame):
    game = Eel
    title = "Eel’s Construction"
    blurb = "A puzzle for two. One pushes the rows and the other the columns, for one score."
    fixed: ClassVar = {"players": 2}

    def role(self, position: Any, seat: int) -> str:
        return "Rows" if seat == 0 else "Columns"

    def outcome(self, position: Any) -> str:
        how = "The Labour Bar is full" if position.outcome == "won" else "The move limit came first"
        return f"{how}, with {position.score:g} points: {rating(position)}."

    def score(self, position: Any, seat: int) -> Any:
        return position.score

    def timed(self, move: Move, seconds: float) -> Move:
        return replace(move, seconds=round(seconds, 1)) if isinstance(move, Shift) else move


KINDS = {kind.game.key: kind for kind in (ShamanoKind(), ConstructionKind())}
