"""Bots: what one may see, what it answers, and how it is named."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import floor
from random import Random
from typing import Any, Generic, TypeVar

from playground.core.errors import Unsuited, quoted, unknown
from playground.core.faults import FAULTS, BotFault, Fault, raised
from playground.core.position import M, Move, NeedsSample, P, Position
from playground.core.rules import R


@dataclass(frozen=True)
class Step:
    """One step of an explanation: a sentence, and what the stepper shows beside it."""

    text: str
    table: dict[str, Any] | None = field(default=None, repr=False)
    picture: dict[str, Any] | None = field(default=None, repr=False)
    public: "Step | None" = field(default=None, repr=False)
    """The same step for somebody who may not know this seat's secrets."""


class Decision(Generic[M]):
    """A move, and the steps that led to it.

    `steps` are sentences or `Step`s. A generator is not run until somebody reads them.
    """

    # A search fills these in.
    value: float | None = None
    nodes: int | None = None
    tree: Any = None
    proved = False
    """Whether `strong` has shown that this is the value with best play."""
    follows = False
    """Whether a dashboard should ask again after every change, as for a plan that is on show."""
    ends_in: int | None = None
    """The moves until a win or a loss that it has proved, counting every seat's."""

    def __init__(self, move: M, steps: Iterable[str | Step] = (), *, summary: str = "") -> None:
        self.move = move
        self.summary = summary
        self._steps = [steps] if isinstance(steps, str) else steps

    @cached_property
    def steps(self) -> list[Step]:
        return [step if isinstance(step, Step) else Step(str(step)) for step in self._steps]

    def __getstate__(self) -> dict[str, Any]:
        """A generator cannot leave its process, so its steps go instead."""
        return vars(self) | {"_steps": self.steps}

    def __repr__(self) -> str:
        return f"Decision({str(self.move)!r})"


class Seen(Generic[R, P]):
    """What one seat may know of a position."""

    seconds: float | None = None
    """On a dashboard, how long `strong` may compute."""
    played: str | None = None
    """There too, the move that this bot once made here, which a search by the clock might not repeat."""
    past: Sequence[tuple[Any, Any, Any]] = ()
    """For a bot that `looks_back`: each move so far, between the positions before and after it."""

    def __init__(self, position: P, bots: Mapping[str, "Bot"], seat: int, explains: bool = True) -> None:
        self.seat = seat
        self.rules: R = position.rules
        self._position = position
        self.bots = bots
        self.explains = explains
        """False in a simulation, where nobody can ask for a decision's steps."""

    def snapshot(self) -> dict[str, Any]:
        return self._position.seen_by(self.seat) | {"rules": self.rules.as_json()}

    def glance(self) -> Any:
        """What the game shows this seat at little cost, for a bot that needs no whole position."""
        return self._position.glance(self.seat)

    def sample(self, rng: Random) -> P:
        """A whole position that agrees with all that this seat knows, to look ahead in."""
        return self._position.sample(self.seat, rng)


Bot = Callable[[Seen[R], list[M], Random], M | Decision[M] | str]
"""Returns a move, its notation or a `Decision`. Its keyword-only parameters are its settings."""

B = TypeVar("B", bound=Bot)

GAME_BOTS: dict[str, Mapping[str, Bot]] = {}
"""The bots of every game that has been defined."""


@dataclass(frozen=True)
class NamedBot:
    """A game's own bot, with settings. Several games have a `greedy`, so the name is looked up in play."""

    name: str
    settings: tuple[tuple[str, Any], ...] = ()

    def __call__(self, seen: Seen, moves: list[Move], rng: Random) -> Any:
        return self.find(seen.bots)(seen, moves, rng, **dict(self.settings))

    def find(self, bots: Mapping[str, Bot]) -> Callable[..., Any]:
        if self.name not in bots:
            raise unknown("bot", self.name, bots)
        for name, _ in self.settings:
            if name not in (known := _settings(bots[self.name])):
                raise unknown(f"{self.name} setting", name, known)
        return bots[self.name]

    def with_setting(self, name: str, value: object) -> "NamedBot":
        """This bot with one setting changed. None leaves the setting to the bot."""
        others = tuple(setting for setting in self.settings if setting[0] != name)
        return NamedBot(self.name, others if value is None else ((name, value), *others))

    def __str__(self) -> str:
        settings = ", ".join(
            f"{name}={name_of(value) if callable(value) else repr(value)}" for name, value in self.settings
        )
        return f"{self.name}({settings})" if settings else self.name


def bot(name: str, **settings: Any) -> NamedBot:
    """A named bot with settings, such as `bot("solver", budget=5_000)`."""
    named = NamedBot(name, tuple(settings.items()))
    error = unknown("bot", name, dict.fromkeys(known for bots in GAME_BOTS.values() for known in bots))
    for bots in GAME_BOTS.values():
        if name in bots:
            try:
                named.find(bots)
            except ValueError as wrong_setting:
                error = wrong_setting
            else:
                return named
    raise error


def as_bot(player: object, bots: Mapping[str, Bot]) -> Bot:
    """A name, a named bot or a function as a checked `Bot`, the one form that the package passes on."""
    if isinstance(player, str):
        player = NamedBot(player)
    if isinstance(player, NamedBot):
        player.find(bots)
    if not callable(player):
        raise ValueError(f"A bot is a name or a function of (seen, moves, rng), not {quoted(player)}.")
    return player


def name_of(player: object) -> str:
    return (
        str(player)
        if isinstance(player, str | NamedBot)
        else getattr(player, "__name__", type(player).__name__)
    )


def unwrapped(player: Bot, bots: Mapping[str, Bot]) -> Bot:
    """The function behind a named bot, so that a long run does not look it up at every move."""
    if not isinstance(player, NamedBot):
        return player
    return partial(player.find(bots), **dict(player.settings)) if player.settings else player.find(bots)


def in_worker(function: B) -> B:
    """Marks a bot that thinks for long: a dashboard runs it in a worker process."""
    vars(function)["in_worker"] = True
    return function


def with_dial(setting: str, low: int, high: int) -> Callable[[B], B]:
    """Marks a bot's setting that the stepper lets a student turn."""

    def mark(function: B) -> B:
        vars(function)["dial"] = (setting, low, high)
        return function

    return mark


def dial_of(player: Bot, bots: Mapping[str, Bot]) -> dict[str, Any] | None:
    """The bot's name, and its dial's setting, value and range."""
    if not isinstance(player, NamedBot) or not hasattr(function := player.find(bots), "dial"):
        return None
    setting, low, high = function.dial
    value = dict(player.settings).get(setting, inspect.signature(function).parameters[setting].default)
    return {"bot": player.name, "setting": setting, "value": value, "min": low, "max": max(high, value or 0)}


def read_bot(written: str, bots: Mapping[str, Bot]) -> NamedBot | None:
    """A bot as a record names it, if this game has it. Only its dial's setting is kept, within range."""
    name, _, settings = written.partition("(")
    if name not in bots:
        return None
    dial = dial_of(NamedBot(name), bots)
    if not (dial and (found := re.search(rf"\b{dial['setting']}=([0-9]{{1,18}})[,)]", settings))):
        return NamedBot(name)
    return NamedBot(name, ((dial["setting"], min(max(int(found[1]), dial["min"]), dial["max"])),))


def with_defaults(function: Bot, settings: Mapping[str, Any]) -> Bot:
    """The same bot, with its dial and its marks, under other defaults."""
    preset = partial(function, **settings)
    vars(preset).update(vars(function))
    return preset


def instant(function: B) -> B:
    """Marks a bot that always decides in less time than a thread takes to start, so that it gets none."""
    vars(function)["instant"] = True
    return function


def looks_back(function: B) -> B:
    """Marks a bot for one seat that is told the moves so far, and whose reasons follow the game on screen."""
    vars(function)["looks_back"] = True
    return function


def only_for(suits: Callable[[Any], bool]) -> Callable[[B], B]:
    """Marks a bot of ours that only some games list. A user's bot of the same name takes its place."""

    def mark(function: B) -> B:
        vars(function)["suits"] = suits
        return function

    return mark


def function_of(player: Bot, bots: Mapping[str, Bot]) -> Bot:
    """The function that plays, on which its marks are."""
    return player.find(bots) if isinstance(player, NamedBot) else player


def is_instant(player: Bot, bots: Mapping[str, Bot]) -> bool:
    return hasattr(function_of(player, bots), "instant")


def wants_the_past(player: Bot, bots: Mapping[str, Bot]) -> bool:
    return hasattr(function_of(player, bots), "looks_back")


def wants_worker(player: Bot, bots: Mapping[str, Bot]) -> bool:
    return hasattr(function_of(player, bots), "in_worker")


def ask(player: Bot, position: Position, bots: Mapping[str, Bot], rng: Random, **told: Any) -> Decision:
    """The bot's decision, with one of the legal moves in it. Any fault of the bot's is a ValueError.

    `told` gives `seconds`, `played` or `past`, as `Seen` has them.
    """
    if not (moves := position.legal_moves()):
        raise ValueError("The game is over, so there is nothing to decide.")
    seen: Seen = Seen(position, bots, position.turn)
    vars(seen).update(told)
    try:
        answer = player(seen, moves, rng)
    except FAULTS as error:
        raise bot_fault(player, position, error) from error
    decision = answer if isinstance(answer, Decision) else Decision(answer)
    decision.move = checked_move(player, position, decision.move)
    return decision


def checked_move(player: Bot, position: Position, answer: object) -> Move:
    moves = position.legal_moves()
    try:
        return moves[moves.index(position.legal(answer))]
    except ValueError:
        raise bot_fault(
            player, position, f"chose {quoted(str(answer))}, which is not among its moves"
        ) from None


def bot_fault(player: Bot, position: Position, what: str | BaseException) -> BotFault:
    """The error for a bot that has raised `what`, or has done what it says."""
    who = f"The bot {name_of(player)}"
    if isinstance(what, Fault | NeedsSample | Unsuited):  # a search has said whose code it was, and where
        return BotFault(f"{who} stopped. {what}")
    return BotFault(f"{who} {what}" if isinstance(what, str) else raised(what, who), position)


def _settings(function: Bot) -> list[str]:
    return [p.name for p in inspect.signature(function).parameters.values() if p.kind is p.KEYWORD_ONLY]


def random_bot(seen: Seen, moves: list[Move], rng: Random) -> Any:
    """Any legal move, each as likely as the next."""
    roll = rng.random()
    move = moves[floor(roll * len(moves))]
    return Decision(move, _explain_roll(moves, roll)) if seen.explains else move


def _explain_roll(moves: list[Move], roll: float) -> Iterable[Step]:
    chosen, share = int(roll * len(moves)), 1 / len(moves)
    rows = [
        [str(move), f"{share:.0%}", f"{n * share:.2f}–{(n + 1) * share:.2f}"] for n, move in enumerate(moves)
    ]
    table = {"head": ["Move", "Chance", "Rolls"], "rows": rows}
    yield Step(f"It does not look at the position: each legal move has a chance of 1 in {len(moves)}.", table)
    yield Step(f"It rolls {roll:.2f}, which picks {moves[chosen]}.", table | {"lit": chosen})
