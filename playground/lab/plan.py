"""The plan of a run."""

import copy
import zlib
from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from statistics import median_low
from types import FunctionType, MethodType
from typing import Any

from playground.core import values
from playground.core.bots import Bot, NamedBot, as_bot, name_of
from playground.core.chance import Noticing, below, checked_seed, choice, shuffled, stream
from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.core.game import Game
from playground.core.history.lines import History
from playground.core.measures import Measure, Trial
from playground.core.playout import play_out
from playground.core.position import Position, make_move
from playground.core.registry import GAMES
from playground.core.rules import FrozenRules, Rules, owner_of, rules_class
from playground.core.watcher import watched
from playground.core.words import counted

# What is measured: a game and its rules, on fresh deals or from one position.

USUAL_OPENING, MOST_OPENING = 4, 1000


@dataclass(frozen=True)
class Setup:
    game: type[Game]
    rules: FrozenRules
    start: dict[str, Any] | None = None
    """The state that every game begins in. Without one, each is dealt."""
    opening: int = 0
    """How many random moves are made before the bots take over."""

    @classmethod
    def at(cls, game: type[Game], position: Position) -> "Setup":
        return cls(game, position.rules, position.state())

    def first_position(self, engine: type[Position], seed: int) -> Position:
        if self.start is None:
            return engine.deal(self.rules, stream(seed, "deal"))
        return engine.from_state(copy.deepcopy(self.start), self.rules)

    @property
    def seats(self) -> int:
        if self.game.Engine.seats is Position.seats:  # a puzzle's deal can take a second
            return 1
        return self.first_position(self.game.Engine, 0).seats

    def can_change(self, rule: str) -> bool:
        return self.start is None or rule not in self.game.Rules.settled_by_a_start

    def changed(self, changes: Mapping[str, Any]) -> "Setup":
        """A start takes on the new rules as a game in play would."""
        rules = self.rules.replace(**changes)
        if self.start is None:
            return replace(self, rules=rules)
        for name in changes:
            if not self.can_change(name):
                raise ValueError(
                    f"{name} shapes the deal, and these games begin from a given start. "
                    "Change another rule, or measure fresh deals by giving only the rules."
                )
        fitted = self
        for name in changes:
            if name in self.game.Rules.deals_again and getattr(rules, name) != getattr(self.rules, name):
                fitted = fitted._fitted(name, getattr(rules, name))
        position = fitted.first_position(self.game.Engine, 0)
        position.adopt(rules)
        return Setup.at(self.game, position).opened(self.opening)

    def opened(self, moves: object) -> "Setup":
        """The same, with this many random moves first."""
        return replace(self, opening=whole_number(moves, "The number of opening moves", high=MOST_OPENING))

    def _fitted(self, rule: str, value: Any) -> "Setup":
        """The start under one changed rule.

        In play, this change would deal again. So the start is read anew under it, and may be refused.
        """
        engine, new = self.game.Engine, replace(self, rules=self.rules.replace(**{rule: value}))
        misfit = f"{rule} {values.shown(value)} does not fit the start"
        try:
            found = getattr(new.first_position(engine, 0).rules, rule)
        except ValueError as error:
            raise ValueError(f"{misfit}. {error}") from None
        if found != value:
            raise ValueError(f"{misfit}, which needs {values.shown(found)}.")
        if _sizes(new.first_position(engine, 0).state()) == _sizes(self.start):
            # It was read as it stood, so two deals must show whether the rule changes the board.
            before, after = (engine.deal(each.rules, stream(0, "deal")).state() for each in (self, new))
            if _sizes(before) != _sizes(after):
                raise ValueError(f"{misfit}: it shapes the deal, which would be of another size.")
        return new

    def new_game(self) -> Game:
        """A game under this setup, for a person to play."""
        return self.game(self.rules.thaw(), start=copy.deepcopy(self.start))

    def under(self, rules: FrozenRules) -> "Setup":
        changes = {name: value for name, value in vars(rules).items() if value != getattr(self.rules, name)}
        return self.changed(changes) if changes else self


def _sizes(data: Any) -> Any:
    """How long its lists and texts are, at every depth."""
    if hasattr(data, "shape"):
        return data.shape
    if isinstance(data, dict | list | tuple):
        return [_sizes(each) for each in (data.values() if isinstance(data, dict) else data)]
    return len(data) if isinstance(data, str) else None


def setup_of(rules: Any, start: Any = None) -> Setup:
    """A setup from a game's rules, a game in progress, or a kind of game.

    A `start` is read as a game reads it.
    """
    if isinstance(rules, type) and issubclass(rules, Game):
        game, given = rules, None
    elif isinstance(rules, Game):
        if start is None and (position := given_start(rules)) is not None:
            rules.check_hints()  # a game from the results would show a task's solution
            return Setup.at(type(rules), position).under(rules.rules.frozen())
        game, given = type(rules), rules.rules
    elif isinstance(rules, Rules | FrozenRules):
        given = rules if isinstance(rules, Rules) else rules.thaw()
        game = owner_of(given) or _game_with(type(given))
    else:
        raise ValueError(f"A simulation starts from rules, such as pg.ShamanoRules(), not {quoted(rules)}.")
    if start is None:
        return Setup(game, (given or game.Rules()).frozen())
    return Setup.at(game, History.started(game.Engine, game.Rules, start, given, None).now.position)


def usual_opening(setup: Setup) -> int:
    """The random moves that a tournament needs so that its games differ: none, if the game has chance.

    A short game gets fewer, so that the bots still make two thirds of the moves.
    """
    if setup.seats == 1:
        return 0
    chance, picks = Noticing(stream(0, "deal")), stream(0, "opening")
    engine, lengths = setup.game.Engine, []
    for _ in range(5):
        position = setup.first_position(engine, 0) if setup.start else engine.deal(setup.rules, chance)
        length = 0
        while not chance.rolled and length < MOST_OPENING and (moves := position.legal_moves()):
            make_move(position, choice(moves, picks), chance)
            length += 1
        if chance.rolled:
            return 0
        lengths.append(length)
    return min(USUAL_OPENING, median_low(lengths) // 3)


def given_start(game: Game) -> Position | None:
    """The position that it began in, unless it was dealt, then or since."""
    timeline = game.timeline
    first = timeline.frames[timeline.last_deal()]
    return None if first.dealt else first.position


def _game_with(rules: type[Rules]) -> type[Game]:
    # Every class of rules derives from `Rules`, which is also that of each game that has none.
    for model in [rules, *(base for base in rules.__mro__ if base is not Rules)]:
        if owners := [game for game in GAMES.values() if game.Rules is model]:
            return owners[0]
    raise ValueError(f"No game has these {rules.__name__}. Define the game, then make its rules.")


# What to play: rules, bots and seeds. A game's number decides all about it, whoever plays it and when.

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
        """How many games share a seed.

        With an opening, a round's seatings share their seed, and so their deal and their opening.
        """
        return len(self.players) if self.setup.opening and self.rotate and len(set(self.names)) > 1 else 1

    @cached_property
    def _later_seeds(self) -> int:
        """Where the seeds of the later games begin.

        Far from the seed itself, so that runs on seeds 1 and 2 share no games.
        """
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
    """A plan for a run. It checks everything, so that nothing is refused once the work has begun."""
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
    """The players' names. Different bots that share a name are numbered."""
    namesakes: dict[str, list[int]] = {}
    names = []
    for player in players:
        known = namesakes.setdefault(name := name_of(player), [])
        if id(player) not in known:
            known.append(id(player))
        names.append(f"{name} {place + 1}" if (place := known.index(id(player))) else name)
    return tuple(names)
