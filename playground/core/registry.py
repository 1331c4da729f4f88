"""The games that have been defined: their keys, and the bots that all of them get."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from playground.core.bots import GAME_BOTS, Bot, NamedBot, random_bot, with_defaults
from playground.core.errors import quoted
from playground.core.values import tidy
from playground.core.words import listed

GameClass = type[Any]
"""A subclass of `Game`, which registers here as it is defined."""

GAMES: dict[str, GameClass] = {}
"""Every game that has been defined, by the name that its records carry."""

COMMON_BOTS: dict[str, Bot] = {"random": random_bot}
"""What every game has after its own."""

OWN = "own-"
"""Goes before the key of a user's game that is named like a built-in one."""

_REPLACING = ContextVar("replacing", default=True)
"""Whether a new class may take over a key, as it must when a notebook's cell is run again."""


def register(game: GameClass) -> None:
    game.key = vars(game).get("key") or _key_of(game)
    game.title = vars(game).get("title", game.__name__)
    if not _REPLACING.get():
        _check_key(game)
    GAMES[game.key] = game
    _add_common_bots(game)


def give_every_game(bots: Mapping[str, Bot]) -> None:
    COMMON_BOTS.update(bots)
    for game in GAMES.values():
        _add_common_bots(game)


def share_bot(name: str, bot: Bot) -> str | None:
    """Give every game a user's bot. Where its name is taken it gets another, and the result says so."""
    taken = [game.title for game in GAMES.values() if _is_taken(name, game.bots)]
    for game in GAMES.values():
        game.bots = GAME_BOTS[game.key] = {
            **game.bots,
            OWN + name if _is_taken(name, game.bots) else name: bot,
        }
    COMMON_BOTS[OWN + name if _is_taken(name, COMMON_BOTS) else name] = bot
    return (
        f"Your bot {name} is called {OWN + name} in {listed(taken)}, where that name is taken."
        if taken
        else None
    )


def own_bots(game: GameClass) -> list[str]:
    """The names of those that not every game has."""
    return [name for name, bot in game.bots.items() if bot not in COMMON_BOTS.values()]


def _add_common_bots(game: GameClass) -> None:
    # Those that it has inherited may not suit its own engine.
    bots = {
        name: bot for name, bot in game.bots.items() if bot is not COMMON_BOTS.get(name) or _suits(bot, game)
    }
    for name, bot in game.bots.items():
        # Left to be looked up in play, {"mcts": pg.bot("mcts", playouts=50)} would find only itself.
        if isinstance(bot, NamedBot) and bot.name in COMMON_BOTS and game.bots.get(bot.name, bot) is bot:
            bots[name] = with_defaults(bot.find(COMMON_BOTS), dict(bot.settings))
    common = {name: bot for name, bot in COMMON_BOTS.items() if name not in bots and _suits(bot, game)}
    game.bots = GAME_BOTS[game.key] = bots | common


def _suits(bot: Any, game: GameClass) -> bool:
    return not hasattr(bot, "suits") or (hasattr(game, "Engine") and bot.suits(game))


def _is_taken(name: str, bots: Mapping[str, Bot]) -> bool:
    return name in bots and not (hasattr(bots[name], "suits") and bots[name] is COMMON_BOTS.get(name))


@contextmanager
def one_game_to_a_key() -> Iterator[None]:
    """Refuse, inside this block, a game whose key is taken."""
    before = _REPLACING.set(False)
    try:
        yield
    finally:
        _REPLACING.reset(before)


def _check_key(game: GameClass) -> None:
    if game.key != tidy(str(game.key)):
        raise ValueError(f'A key is in lower case, as in key = "{tidy(str(game.key))}".')
    if other := GAMES.get(game.key):
        raise ValueError(
            f"{other.__name__} in {other.__module__} has the key {game.key!r} already. "
            f'Give this game one of its own, as in key = "my-{game.key}".'
        )


def missing_game(key: str) -> str:
    return (
        f"There is no game {quoted(key)} here, and this needs it. Give the command its file, as in "
        "`playground serve --with mine.py`. In Python, first define or import its class; "
        "the examples are in playground.examples."
    )


def _key_of(game: GameClass) -> str:
    key = game.__name__.lower()
    taken = key in GAMES and GAMES[key].__module__.startswith("playground.games.")
    return OWN + key if taken and GAMES[key].__module__ != game.__module__ else key
