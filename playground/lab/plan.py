"""What to play: rules, bots and seeds. A game's number decides all about it, whoever plays it and when."""

import copy
import zlib
from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from types import FunctionType, MethodType
from typing import Any

from playground.core.bots import Bot, NamedBot, as_bot, name_of
from playground.core.chance import below, checked_seed, shuffled, stream
from playground.core.checks import whole_number
from playground.core.game import Game
from playground.core.measures import Measure, Trial
from playground.core.playout import play_out
from playground.core.position import Position
from playground.core.rules import FrozenRules, rules_class
from playground.core.watcher import watched
from playground.core.words import counted
from playground.lab.setup import Setup

MOST_GAMES = 10_000_000
STATELESS = (NamedBot, FunctionType)

_watched: Callable[..., type[Position]] = lru_cache(maxsize=16)(watched)


@dataclass(frozen=True)
class Plan:
    setup: Setup
    names: tuple[str, ...]
    players: tuple[Bot, ...]
    seats: int
    games: int
    seed: int
    rotate: bool
    labels: Mapping[str, Any] = field(default_factory=dict)
    """What tells it from the other plans of its run. Each is a column of the table."""
    skipped: int = 0
    """Its game 0 is this game of the seed's sequence, so that plans on one seed need share no games."""
    trial: Trial = field(default_factory=Trial)
    """In a study. It may measure in its own way."""

    @property
    def game(self) -> type[Game]:
        return self.setup.game

    @property
    def rules(self) -> FrozenRules:
        return self.setup.rules

    @property
    def measures(self) -> Mapping[str, Measure]:
        return self.trial.measures or self.game.measures

    @property
    def engine(self) -> type[Position]:
        if self.trial.Tally:
            return _watched(self.game.Engine, self.trial.Tally)
        return self.game.Measured or self.game.Engine

    def seed_of(self, number: int) -> int:
        """The first game has the plan's own seed, so that a run of one game repeats any."""
        number += self.skipped
        number -= number % self.games_a_seed
        return self._later_seeds + number if number else self.seed

    @cached_property
    def games_a_seed(self) -> int:
        """With an opening, a round's seatings share their seed, and so their deal and their opening."""
        return len(self.players) if self.setup.opening and self.rotate and len(set(self.names)) > 1 else 1

    @cached_property
    def _later_seeds(self) -> int:
        """Far from the seed itself, so that runs on seeds 1 and 2 share no games."""
        return below(10**9, stream(self.seed, "lab"))

    def seating(self, number: int) -> list[int]:
        """Which player has each seat. In a round of as many games as players, each has every seat once."""
        if not self.rotate:
            return list(range(self.seats))
        return self._rotated(range(len(self.players)), self.skipped + number, "players")

    def setup_for(self, number: int) -> Setup:
        """What a deal gives to a seat, such as its character, moves on once a round."""
        by_seat = self.game.Rules.by_seat
        if not (self.rotate and by_seat) or self.setup.start is not None:
            return self.setup
        rounds = (self.skipped + number) // len(self.players)
        turned = {name: tuple(self._rotated(getattr(self.rules, name), rounds, name)) for name in by_seat}
        return replace(self.setup, rules=FrozenRules(rules_class(self.rules), vars(self.rules) | turned))

    def table_for(self, number: int) -> Hashable:
        """The bots in the seats of that game, and what the deal gives to each seat."""
        rules = self.setup_for(number).rules
        given = [tuple(getattr(rules, name)) for name in self.game.Rules.by_seat]
        return *(self.names[place] for place in self.seating(number)), *given

    def _rotated(self, items: Sequence[Any], step: int, what: str) -> list[Any]:
        # A new order after each full turn, or the same two would always be neighbours.
        turns, shift = divmod(step, len(items))
        order = shuffled(items, stream(self.seed, what, turns)) if turns else items
        return [order[(shift + seat) % len(items)] for seat in range(self.seats)]

    def who_sat(self, number: int, result: Mapping[str, Any]) -> dict[str, Any]:
        """The columns that name a game's bots."""
        names = [self.names[place] for place in self.seating(number)]
        columns: dict[str, Any] = {f"bot_{seat}": name for seat, name in enumerate(names)}
        if "winner" in result:
            columns["winner_bot"] = dict(enumerate(names)).get(result["winner"])
        return columns

    def play(self, number: int, wrap: Callable[[Bot], Bot] | None = None) -> tuple[Position, list[int]]:
        """The position at the end, and the choices that led there."""
        # An object is copied, so that what it remembers of one game cannot reach the next.
        seated = (self.players[place] for place in self.seating(number))
        players = [each if isinstance(each, STATELESS) else copy.deepcopy(each) for each in seated]
        if wrap:
            wrapped = {id(player): wrap(player) for player in players}  # a bot's seats share its stream
            players = [wrapped[id(player)] for player in players]
        seed = self.seed_of(number)
        position = self.setup_for(number).first_position(self.engine, seed)
        return position, play_out(position, players, self.game.bots, seed, self.setup.opening)


def fingerprint(choices: list[int]) -> int:
    return zlib.crc32(array("I", choices))


def plan(
    setup: Setup,
    games: int,
    bots: Any = None,
    seed: int = 0,
    rotate: bool = False,
    *,
    labels: Mapping[str, Any] | None = None,
) -> Plan:
    """Checks everything, so that nothing is refused once the work has begun."""
    games = whole_number(games, "The number of games", low=1, high=MOST_GAMES)
    game, seats = setup.game, setup.seats
    names, players = _entrants(next(iter(game.bots)) if bots is None else bots, game, seats)
    if len(players) != seats and not rotate:
        raise ValueError(
            f"These rules have {counted(seats, 'seat')}, but there are {counted(len(players), 'bot')}. Give "
            "one bot for all seats, or one for each, or rotate them."
        )
    return Plan(setup, names, players, seats, games, checked_seed(seed), bool(rotate), labels or {})


def _entrants(bots: Any, game: type[Game], seats: int) -> tuple[tuple[str, ...], tuple[Bot, ...]]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        bots = [bots] * seats
    given = list(bots.values() if isinstance(bots, Mapping) else bots)
    if not given:
        raise ValueError(f"There are no bots to play. Choose from: {', '.join(game.bots)}.")
    players: list[Bot] = []
    for player in (as_bot(each, game.bots) for each in given):
        equals = [known for known in players if isinstance(player, NamedBot | MethodType) and player == known]
        players.append(equals[0] if equals else player)  # equal bots become one object
    return (tuple(map(str, bots)) if isinstance(bots, Mapping) else _names(players)), tuple(players)


def _names(players: Sequence[Bot]) -> tuple[str, ...]:
    """Different bots that share a name are numbered."""
    namesakes: dict[str, list[int]] = {}
    names = []
    for player in players:
        known = namesakes.setdefault(name := name_of(player), [])
        if id(player) not in known:
            known.append(id(player))
        names.append(f"{name} {place + 1}" if (place := known.index(id(player))) else name)
    return tuple(names)
