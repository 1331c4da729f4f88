"""A game's entries with the position after each, and a cursor: undo, replay and saving in one."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from playground.core import checks
from playground.core.chance import checked_seed, stream
from playground.core.entries import Deal, Set, parse_entry
from playground.core.errors import quoted
from playground.core.position import Move, Position
from playground.core.record import LOAD_SECONDS, MAX_ENTRIES, Record, digest
from playground.core.rules import FrozenRules, Rules


@dataclass(frozen=True)
class Frame:
    """An entry, and where it left the game."""

    entry: str
    kind: Literal["start", "move", "set", "deal"]
    position: Position
    seed: int
    moves: int = 0
    """Since the deal. Chance is derived from this and the seed."""
    dealt: bool = False
    """Whether the dealer made this very position."""
    unplayed: bool = False
    """Whether it comes from a deal in which nobody has moved."""
    luck: Any = None
    """In a game from the lab: the state of the bot's generator here, so that it explains the same move."""

    def snapshot(self) -> dict[str, Any]:
        chance = {"chance": {"seed": self.seed, "moves": self.moves}} if self.position.has_chance else {}
        return self.position.snapshot() | chance


class History:
    def __init__(self, first: Frame) -> None:
        self.frames = [first]
        self.cursor = 0

    @property
    def now(self) -> Frame:
        return self.frames[self.cursor]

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

    def add(self, entry: Set | Deal | Move, stored: Mapping[str, Any] | None = None) -> bool:
        """Add an entry in place of any that were undone; False if it would change nothing.

        A replay passes the `stored` positions of its record, which are used in place of the dealer.
        """
        if self.cursor >= MAX_ENTRIES:
            raise ValueError(f"A game holds up to {MAX_ENTRIES:,} entries. Go on in a new one, with start=.")
        if isinstance(entry, str):
            entry = parse_entry(entry, self.now.position.rules._model)
        if isinstance(entry, Set):
            rules = self.now.position.rules
            entry = Set(
                {name: value for name, value in entry.changes.items() if value != getattr(rules, name)}
            )
            if not entry.changes:
                return False
            frame = self._after_set(entry, stored)
        elif isinstance(entry, Deal):
            frame = self._after_deal(entry, self.now.position.rules, entry.seed, stored)
        else:
            frame = self._after_move(entry)
        self.cursor += 1
        self.frames[self.cursor :] = [frame]
        return True

    def _after_move(self, move: Move) -> Frame:
        now = self.now
        move = now.position.legal(move)
        position = self._watched_copy()
        position.apply(move, stream(now.seed, "move", now.moves))
        return Frame(str(move), "move", position, now.seed, now.moves + 1)

    def _after_set(self, entry: Set, stored: Mapping[str, Any] | None) -> Frame:
        now = self.now
        rules = now.position.rules.replace(**entry.changes)
        if any(self.deals_again(name) for name in entry.changes):
            return self._after_deal(entry, rules, now.seed, stored)
        position = self._watched_copy()
        position.adopt(rules)
        return replace(now, entry=str(entry), kind="set", position=position, dealt=False, luck=None)

    def _after_deal(
        self, entry: Set | Deal, rules: FrozenRules, seed: int, stored: Mapping[str, Any] | None
    ) -> Frame:
        engine = type(self.now.position)
        position = (
            _deal(engine, rules, seed) if stored is None else _stored(engine, rules, stored, self.cursor + 1)
        )
        kind: Literal["set", "deal"] = "set" if isinstance(entry, Set) else "deal"
        return Frame(str(entry), kind, position, seed, dealt=True, unplayed=True)

    def _watched_copy(self) -> Position:
        position = self.now.position.copy()
        position.events = []
        return position

    def last_deal(self) -> int:
        """The number of entries after which the deal in play began."""
        return next((n for n in range(self.cursor, 0, -1) if self.frames[n].dealt), 0)

    def since_the_deal(self) -> list[Frame]:
        return self.frames[self.last_deal() : self.cursor + 1]

    def positions_played(self) -> list[Position]:
        """The deal in play, and the position after each move since."""
        first, *later = self.since_the_deal()
        return [first.position, *(frame.position for frame in later if frame.kind == "move")]

    def deals_again(self, rule: str) -> bool:
        """Whether a change of this rule, made now, would deal again."""
        model = self.now.position.rules._model
        return rule in model.deals_again or (rule in model.deals_until_played and self.now.unplayed)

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
            entries=[frame.entry for frame in self.frames[1:]],
            cursor=self.cursor,
            digest=self._digest(vars(first.position.rules)),
        )

    @classmethod
    def replayed(cls, engine: type[Position], model: type[Rules], record: Record) -> Self:
        if record.engine > engine.version:
            raise ValueError(
                f"This game was saved by a newer Playground (engine {record.engine}; this one has "
                f"{engine.version}). Upgrade Playground to open it."
            )
        deadline = time.thread_time() + record.seconds  # a busy machine does not count against it
        rules = checks.fields(record.rules, "The saved game's 'rules'", (), model.declared())
        start = _stored_state(record.positions, 0) | {"rules": rules}
        first = cls.started(engine, model, start, None, record.seed).now
        history = cls(replace(first, dealt=record.dealt, unplayed=record.dealt))
        for number, entry in enumerate(record.entries, 1):
            if time.thread_time() > deadline:
                raise ValueError(
                    f"This game takes too long to replay: {record.seconds:.0f} seconds reached only entry "
                    f"{number:,} of {len(record.entries):,}. In Python, pg.load waits up to {LOAD_SECONDS}."
                )
            try:
                if not history.add(entry, record.positions):
                    raise ValueError("It changes nothing.")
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
