"""The games that somebody has left, to list with their pictures and to come back to."""

import json
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from playground.core.game import Game
from playground.core.history.record import Record
from playground.core.words import counted
from playground.drawing.pictures import text_picture
from playground.ui.timeline.lines import ending

MOST_IN_MEMORY = 20
GONE = "That game is not among this browser's recent games."


class RecentGames:
    """The game in play, and those before it, each under a random id.

    This keeps them in memory, as a notebook does. A page's `TabGame` adds those in the visitor's profile.
    """

    def __init__(self) -> None:
        self.id = new_id()
        """Of the game in play."""
        self._in_memory: dict[str, tuple[float, Game]] = {}

    def resume(self, kind: type[Game]) -> Game | None:
        """The game that was in play before a reload, which is then in play again."""
        return None

    def keep(self, game: Game) -> None:
        """Make this the game in play."""

    def leave(self, game: Game) -> None:
        """The game in play becomes a recent one."""
        self._in_memory[self.id] = time.time(), game.copy()
        self._in_memory = dict([*self._in_memory.items()][-MOST_IN_MEMORY:])
        self.id = new_id()

    def replace(self, game: Game, other: Game, its_id: str | None = None) -> None:
        """`game` becomes `other`, which has an id if it was recent, and what it was becomes recent."""
        with game.lock:
            self.leave(game)
            self.id = its_id or self.id
            self._in_memory.pop(self.id, None)
            game.restore(other)
            self.keep(game)

    def open(self, kind: type[Game], its_id: str) -> Game:
        """Open a recent game. Slow, since a stored game is replayed."""
        if its_id not in self._in_memory:
            raise ValueError(GONE)
        return self._in_memory[its_id][1]

    def listed(self, kinds: Mapping[str, type[Game]], count: int) -> dict[str, Any]:
        """The latest games of these kinds, for recent_games.js. Slow, since each is replayed."""
        found = list(islice(self._cards(kinds), count + 1))
        return {"games": found[:count], "more": len(found) > count}

    def _stored(self) -> Iterator[tuple[str, float, Record]]:
        """Each stored game's id, time and record, the latest first."""
        return iter(())

    def _cards(self, kinds: Mapping[str, type[Game]]) -> Iterator[dict[str, Any]]:
        in_memory = dict(self._in_memory)
        for its_id, (touched, game) in reversed(in_memory.items()):
            if game.key in kinds:
                yield {"id": its_id, "touched": touched, **_card(game, len(game.tree.ends))}
        seen = set()
        for its_id, touched, record in self._stored():
            if its_id != self.id and its_id not in in_memory and record.game in kinds:
                if (content := _content(record)) not in seen:
                    yield {"id": its_id, "touched": touched, **_stored_card(kinds[record.game], record)}
                seen.add(content)


def new_id() -> str:
    return secrets.token_hex(16)


def _content(record: Record) -> str:
    """What tells one recent game from another.

    Games that agree in this are listed once: copies, and deals under the same rules that nobody played.
    """
    if record.dealt and not record.size and not record.task:
        return json.dumps([record.game, record.rules])
    return record.to_json(compact=True)


def _stored_card(kind: type[Game], record: Record) -> dict[str, Any]:
    so_far = replace(record, entries=record.entries[: record.cursor], lines=[], line=0, ends=None)
    try:
        return _card(kind.from_record(so_far), len(record.lines))
    except ValueError:  # opening it tells why
        svg = text_picture("?").svg
        return {"page": kind.key, "title": kind.title, "about": "It no longer opens", "svg": svg}


def _card(game: Game, lines: int) -> dict[str, Any]:
    timeline = game.timeline
    origin = f"Seed {game.seed}" if timeline.frames[timeline.last_deal()].dealt else "A set position"
    about = [
        f"Task: {game.task.text}" if game.task else origin,
        ending(game, game.tree.path[timeline.cursor]),
    ]
    if lines > 1:
        about.append(counted(lines, "line"))
    return {"page": game.key, "title": game.title, "about": " · ".join(about), "svg": _picture(game)}


def _picture(game: Game) -> str:
    """A game's picture, as its player sees it. Where several share a screen, it shows nobody's hand."""
    people = game.human_seats
    if len(people) > 1 and game.position.has_secrets and not game.over:
        return text_picture("Hands hidden").svg
    with suppress(ValueError):  # a fault in somebody's own picture is told on its page
        return game.picture(people[0] if people else 0).svg
    return text_picture(game.title).svg
