"""What to play: rules, bots and seeds. A game's number decides all about it, whoever plays it and when."""

import copy
import zlib
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import FunctionType, MethodType
from typing import Any

from playground.core.bots import Bot, NamedBot, as_bot, name_of
from playground.core.chance import below, checked_seed, shuffled, stream
from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.core.game import GAMES, Game
from playground.core.playout import play_out
from playground.core.position import Position
from playground.core.rules import FrozenRules, Rules
from playground.core.words import counted

MOST_GAMES = 10_000_000
STATELESS = (NamedBot, FunctionType)


@dataclass(frozen=True)
class Plan:
    game: type[Game]
    rules: FrozenRules
    names: tuple[str, ...]
    players: tuple[Bot, ...]
    seats: int
    games: int
    seed: int
    rotate: bool
    labels: Mapping[str, Any] = field(default_factory=dict)
    """What tells it from the other plans of its run. Each is a column of the table."""

    def seed_of(self, number: int) -> int:
        """The first game has the plan's own seed, so that a run of one game repeats any."""
        return self._later_seeds + number if number else self.seed

    @cached_property
    def _later_seeds(self) -> int:
        """Far from the seed itself, so that runs on seeds 1 and 2 share no games."""
        return below(10**9, stream(self.seed, "lab"))

    def seating(self, number: int) -> list[int]:
        """Which player has each seat. In a round of as many games as players, each has every seat once."""
        if not self.rotate:
            return list(range(self.seats))
        return self._rotated(range(len(self.players)), number, "players")

    def rules_of(self, number: int) -> FrozenRules:
        """What the rules give to a seat, such as its character, moves on once a round."""
        if not (self.rotate and (by_seat := self.game.Rules.by_seat)):
            return self.rules
        rounds = number // len(self.players)
        turned = {name: tuple(self._rotated(getattr(self.rules, name), rounds, name)) for name in by_seat}
        return FrozenRules(self.rules.declared_by, vars(self.rules) | turned)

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
            columns["winner_bot"] = None if result["winner"] is None else names[result["winner"]]
        return columns

    def play(self, number: int, wrap: Callable[[Bot], Bot] | None = None) -> tuple[Position, list[int]]:
        """The position at the end, and the choices that led there."""
        # An object is copied, so that what it remembers of one game cannot reach the next.
        seated = (self.players[place] for place in self.seating(number))
        players = [each if isinstance(each, STATELESS) else copy.deepcopy(each) for each in seated]
        if wrap:
            wrapped = {id(player): wrap(player) for player in players}  # a bot's seats share its stream
            players = [wrapped[id(player)] for player in players]
        seed, engine = self.seed_of(number), self.game.Measured or self.game.Engine
        position = engine.deal(self.rules_of(number), stream(seed, "deal"))
        return position, play_out(position, players, self.game.bots, seed)


def fingerprint(choices: list[int]) -> int:
    return zlib.crc32(array("I", choices))


def plan(
    rules: Any,
    games: int,
    bots: Any = None,
    seed: int = 0,
    rotate: bool = False,
    *,
    game: type[Game] | None = None,
    labels: Mapping[str, Any] | None = None,
) -> Plan:
    """Checks everything, so that nothing is refused once the work has begun."""
    owner, frozen = game_and_rules(rules)
    game = game or owner
    games = whole_number(games, "The number of games", low=1, high=MOST_GAMES)
    seats = seats_of(game, frozen)
    names, players = _entrants(next(iter(game.bots)) if bots is None else bots, game, seats)
    if len(players) != seats and not rotate:
        raise ValueError(
            f"These rules have {counted(seats, 'seat')}, but there are {counted(len(players), 'bot')}. Give "
            "one bot for all seats, or one for each, or rotate them."
        )
    return Plan(game, frozen, names, players, seats, games, checked_seed(seed), bool(rotate), labels or {})


def seats_of(game: type[Game], rules: FrozenRules) -> int:
    if game.Engine.seats is Position.seats:  # a puzzle's deal can take a second
        return 1
    return game.Engine.deal(rules, stream(0, "deal")).seats


def game_and_rules(rules: Any) -> tuple[type[Game], FrozenRules]:
    """From a game's rules, a game in progress, or a kind of game with its defaults."""
    if isinstance(rules, type) and issubclass(rules, Game):
        return rules, rules.Rules().frozen()
    if isinstance(rules, Game):
        return type(rules), rules.rules.frozen()
    if isinstance(rules, Rules | FrozenRules):
        frozen = rules.frozen() if isinstance(rules, Rules) else rules
        for model in frozen.declared_by.__mro__:
            if owners := [game for game in GAMES.values() if game.Rules is model]:
                return owners[0], frozen
        raise ValueError(
            f"No game has these {frozen.declared_by.__name__}. Define the game, then make its rules."
        )
    raise ValueError(f"A simulation starts from rules, such as pg.ShamanoRules(), not {quoted(rules)}.")


def _entrants(bots: Any, game: type[Game], seats: int) -> tuple[tuple[str, ...], tuple[Bot, ...]]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        bots = [bots] * seats
    given = list(bots.values() if isinstance(bots, Mapping) else bots)
    if not given:
        raise ValueError(f"There are no bots to play. Choose from: {', '.join(game.bots)}.")
    players: list[Bot] = []
    for player in (as_bot(each, game.bots) for each in given):
        equals = [known for known in players if isinstance(player, NamedBot | MethodType) and player == known]
        players.append([*equals, player][0])  # equal bots become one object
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
