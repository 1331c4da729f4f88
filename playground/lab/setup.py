"""What is measured: a game and its rules, on fresh deals or from one position."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import median_low
from typing import Any

from playground.core import values
from playground.core.chance import Noticing, choice, stream
from playground.core.checks import whole_number
from playground.core.errors import quoted
from playground.core.game import Game
from playground.core.history import History
from playground.core.position import Position
from playground.core.registry import GAMES
from playground.core.rules import FrozenRules, Rules, owner_of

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
        """In play, this change would deal again. So the start is read anew under it, and may be refused."""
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
        """For a person to play."""
        return self.game(self.rules.thaw(), start=copy.deepcopy(self.start))

    def under(self, rules: FrozenRules) -> "Setup":
        changes = {name: value for name, value in vars(rules).items() if value != getattr(self.rules, name)}
        return self.changed(changes) if changes else self


def _sizes(data: Any) -> Any:
    """How long its lists and texts are, at every depth."""
    if isinstance(data, dict | list | tuple):
        return [_sizes(each) for each in (data.values() if isinstance(data, dict) else data)]
    return len(data) if isinstance(data, str) else None


def setup_of(rules: Any, start: Any = None) -> Setup:
    """From a game's rules, a game in progress, or a kind of game. A `start` is read as a game reads it."""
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
            position.apply(choice(moves, picks), chance)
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
