"""Making a game's history: from a deal, a start or a record, and then an entry at a time."""

import numbers
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal, Self

from playground.core import checks
from playground.core.chance import checked_seed, stream
from playground.core.entries import Deal, Set, looks_like_entry, parse_entry
from playground.core.errors import UPGRADE, quoted
from playground.core.position import Move, Position
from playground.core.record import MAX_ENTRIES, Record, digest
from playground.core.rules import FrozenRules, Rules
from playground.core.time_limit import TimeLimit
from playground.core.timeline import Frame, Timeline
from playground.core.values import tidy
from playground.core.watcher import narrated

MOVE_MARK = "move: "
"""In a record, it goes before a move that would be read as a deal or a rule change."""


class History:
    def __init__(self, first: Frame) -> None:
        self.frames = [_playable(first)]
        self.cursor = 0

    @property
    def now(self) -> Frame:
        return self.frames[self.cursor]

    def timeline(self) -> Timeline:
        return Timeline(tuple(self.frames), self.cursor)

    @classmethod
    def dealt(cls, engine: type[Position], rules: FrozenRules, seed: int) -> Self:
        return cls(Frame("", "start", _deal(engine, rules, seed), seed, dealt=True, unplayed=True))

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
        return parse_entry(text, position.rules.declared_by)

    def after(self, entry: Set | Deal | Move, stored: Mapping[str, Any] | None = None) -> Frame | None:
        """Where an entry would lead; None if it would change nothing.

        A replay passes the `stored` positions of its record, which are used in place of the dealer.
        """
        if self.cursor >= MAX_ENTRIES:
            raise ValueError(f"A game holds up to {MAX_ENTRIES:,} entries. Go on in a new one, with start=.")
        rules = self.now.position.rules
        if isinstance(entry, Set):
            changes = {name: value for name, value in entry.changes.items() if value != getattr(rules, name)}
            return _playable(self._after_set(Set(changes), stored)) if changes else None
        if isinstance(entry, Deal):
            return _playable(self._after_deal(entry, rules, entry.seed, stored))
        return _playable(self._after_move(entry))

    def add(self, frame: Frame) -> None:
        """In place of any entries that were undone."""
        self.cursor += 1
        self.frames[self.cursor :] = [frame]

    def _after_move(self, move: Move) -> Frame:
        now = self.now
        move = now.position.legal(move)
        position = now.position.copy()
        with narrated(position):
            position.apply(move, stream(now.seed, "move", now.moves))
        return Frame(str(move), "move", position, now.seed, now.moves + 1)

    def _after_set(self, entry: Set, stored: Mapping[str, Any] | None) -> Frame:
        now = self.now
        rules = now.position.rules.replace(**entry.changes)
        if any(now.deals_again(name) for name in entry.changes):
            return self._after_deal(entry, rules, now.seed, stored)
        position = now.position.copy()
        with narrated(position):
            position.adopt(rules)
        return replace(now, entry=str(entry), kind="set", position=position, dealt=False, bot_rng_state=None)

    def _after_deal(
        self, entry: Set | Deal, rules: FrozenRules, seed: int, stored: Mapping[str, Any] | None
    ) -> Frame:
        engine = type(self.now.position)
        position = (
            _deal(engine, rules, seed) if stored is None else _stored(engine, rules, stored, self.cursor + 1)
        )
        kind: Literal["set", "deal"] = "set" if isinstance(entry, Set) else "deal"
        return Frame(str(entry), kind, position, seed, dealt=True, unplayed=True)

    def note_bot_rng(self, state: Any) -> None:
        self.frames[self.cursor] = replace(self.now, bot_rng_state=state)

    def record(self, game: str, seats: list[str]) -> Record:
        first = self.frames[0]
        positions = {
            str(n): frame.position.state() for n, frame in enumerate(self.frames) if frame.dealt or not n
        }
        if first.moves:
            positions["0"]["chance"] = {"moves": first.moves}
        return Record(
            game=game,
            engine=first.position.version,
            rules=first.position.rules.as_json(),
            seed=first.seed,
            seats=seats,
            dealt=first.dealt,
            positions=positions,
            entries=[_marked(frame) for frame in self.frames[1:]],
            cursor=self.cursor,
            digest=self._digest(vars(first.position.rules)),
        )

    @classmethod
    def replayed(cls, engine: type[Position], model: type[Rules], record: Record) -> Self:
        if record.engine > engine.version:
            raise ValueError(
                f"This game was saved by a newer Playground (engine {record.engine}; this one has "
                f"{engine.version}). {UPGRADE}"
            )
        limit = TimeLimit(record.seconds, time.thread_time)  # a busy machine does not count against it
        rules = checks.fields(record.rules, "The saved game's 'rules'", (), model.declared())
        start = _stored_state(record.positions, 0) | {"rules": rules}
        first = cls.started(engine, model, start, None, record.seed).now
        history = cls(replace(first, dealt=record.dealt, unplayed=record.dealt))
        for number, entry in enumerate(record.entries, 1):
            if limit.passed:
                record.allow_overtime(number)
            try:
                if not (frame := history.after(_unmarked(entry, model), record.positions)):
                    raise ValueError("It changes nothing.")
                history.add(frame)
            except ValueError as error:
                raise ValueError(f"Entry {number}, {quoted(entry)}, cannot be replayed. {error}") from None
        history.cursor = record.cursor
        if history._digest(record.rules) != record.digest:
            raise ValueError(
                f"Replaying to entry {record.cursor} does not reach the position that was saved (its digest "
                "differs): the rules, seed, positions, entries or cursor have been edited."
            )
        return history

    def _digest(self, recorded: Iterable[str]) -> str:
        """Over the recorded rules only, so that a rule added in a later release leaves old games whole."""
        snapshot = self.now.position.snapshot()
        snapshot["rules"] = {name: snapshot["rules"][name] for name in recorded}
        return digest([snapshot, self.now.seed])


def _playable(frame: Frame) -> Frame:
    """A fault of the engine's shows here, before the frame is kept."""
    position = frame.position
    position.legal_moves(), position.over, position.seats
    if not isinstance(position.turn, numbers.Integral):
        when = f"After {quoted(frame.entry)}" if frame.entry else "At the start"
        raise ValueError(
            f"{when}, {type(position).__name__}.turn is {quoted(position.turn)}. It must be the number of a "
            "seat, also once the game is over."
        )
    return frame


def _marked(frame: Frame) -> str:
    return MOVE_MARK + frame.entry if frame.kind == "move" and looks_like_entry(frame.entry) else frame.entry


def _unmarked(entry: str, model: type[Rules]) -> Set | Deal | str:
    move = entry.removeprefix(MOVE_MARK)
    return move if move != entry and looks_like_entry(move) else parse_entry(entry, model)


def _as_played(model: type[Rules], stored: dict[str, Any]) -> dict[str, Any]:
    """A whole set of rules from an earlier release gets the later ones as they were then, not as defaults."""
    whole = model.declared().keys() <= stored.keys() | model.formerly.keys()
    return model.formerly | stored if whole else stored


def _deal(engine: type[Position], rules: FrozenRules, seed: int) -> Position:
    return engine.deal(rules, stream(seed, "deal"))


def _stored_state(positions: Mapping[str, Any], number: int) -> dict[str, Any]:
    if not isinstance(state := positions.get(str(number)), dict):
        raise ValueError(f"The saved game's 'positions' has no position under '{number}'.")
    return state


def _stored(
    engine: type[Position], rules: FrozenRules, positions: Mapping[str, Any], number: int
) -> Position:
    return engine.from_state(_stored_state(positions, number), rules)
