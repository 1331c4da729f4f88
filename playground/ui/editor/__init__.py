"""The position editor. The browser keeps the draft and its undo; the game's `from_state` judges it."""

import json
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from dataclasses import asdict
from functools import partial
from typing import Any, ClassVar, TypeVar

from playground.ai.verdict import Verdict, verdict_in_time
from playground.core.checks import shallow
from playground.core.faults import FAULTS, raised
from playground.core.game import Game
from playground.core.history.lines import locked
from playground.core.history.record import LOCAL_APP, check_size
from playground.core.position import Position
from playground.drawing.pictures import svg_of
from playground.runtime import background
from playground.runtime.pool import BOT_WORKERS
from playground.runtime.time_limit import OutOfTime, TimeLimit
from playground.ui.assets import script, styles
from playground.ui.driver import Driver
from playground.ui.editor.start_code import as_python, short_start
from playground.ui.own_pack import OwnPack
from playground.ui.part import Part, is_served
from playground.ui.profile import Profile

T = TypeVar("T")
READING_SECONDS = 5


class Editor(Part):
    """A position's editor.

    As it stands, it edits any game's start as text. A board names its own as `Editor`. A notebook may show it
    twice, so each answer carries the `ticket` of its question.
    """

    judge: ClassVar[Callable[[Any], Verdict] | None] = None
    """Whether a position can be won. It runs in a worker process."""
    warning: ClassVar[str] = "The editor shows everything that is hidden in this game."

    _esm = script(__file__, "editor_text.js")
    _stylesheets = styles(__file__, "editor.css")

    def __init__(self, driver: Driver, sees: Callable[[int], bool], report: Callable[[str], None]) -> None:
        """Edit the driver's game. `sees` tells whether a seat's secrets are on screen already."""
        super().__init__(report)
        self._driver = driver
        self._game = driver.game
        self._sees = sees
        self.replace_game: Callable[[Game], None] = self._game.restore
        """A dashboard puts its own here, which keeps the replaced game."""
        self.own_pack = OwnPack(Profile())
        self._latest = ""  # the ticket of the last draft to be checked
        self._unjudged: tuple[str, Position] | None = None
        self._judging = False

    # What a game's editor replaces

    def draft(self, game: Game) -> Any:
        """The position as JSON data, for the script to edit."""
        rows = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in short_start(game).items())
        return "{\n" + ",\n".join(rows) + "\n}"

    def start(self, draft: Any) -> Any:
        """The `start` that an edited draft stands for."""
        check_size(len(draft))
        try:
            return shallow(json.loads(draft))
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise ValueError(f"This is not valid JSON: {error.msg}, at {place}.") from None
        except RecursionError:
            raise ValueError("This nests too deeply.") from None

    def scene(self, game: Game) -> dict[str, Any]:
        """What the script needs beside the draft, such as the rules' bounds."""
        return {}

    def preview(self, game: Game) -> dict[str, Any]:
        """What is shown of a valid draft: any of a `remark`, a `text` and an `svg`."""
        return {"text": str(game.position), "svg": svg_of(game.position)}

    # What it gets

    def do_open(self, ticket: str, warned: bool) -> None:
        game = self._game
        self._refuse_a_task()
        if not (warned or all(map(self._sees, range(game.position.seats)))):
            self.send_message({"ticket": ticket, "title": game.title, "warning": self.warning})
            return
        self._driver.run(False)
        with game.lock:
            opened = {"title": game.title, "draft": self.draft(game), "scene": self.scene(game)}
        self.send_message({"ticket": ticket, **opened})

    def do_check(self, ticket: str, draft: Any) -> None:
        self._latest, self._unjudged = ticket, None

        def read() -> tuple[Game, dict[str, Any]]:
            game = self._read(draft)
            return game, self.preview(game)

        background.start(_in_time, read, then=partial(self._checked, ticket))

    def _checked(self, ticket: str, reading: Future[tuple[Game, dict[str, Any]]]) -> None:
        if ticket != self._latest:
            return
        try:
            game, preview = reading.result()
        except ValueError as error:
            self.send_message({"ticket": ticket, "trouble": str(error)})
            return
        judged = type(self).judge is not None
        self.send_message({"ticket": ticket, "preview": preview, "judging": judged, "over": game.over})
        if judged:
            self._unjudged = (ticket, game.position)
            self._judge_next()

    def _judge_next(self) -> None:
        """One search at a time, and of the drafts that came meanwhile only the last."""
        if self._unjudged and not self._judging:
            ticket, position = self._unjudged
            self._unjudged, self._judging = None, True
            then = partial(self._judged, ticket)
            background.start(verdict_in_time, type(self).judge, position, on=BOT_WORKERS, then=then)

    def _judged(self, ticket: str, search: Future[Verdict]) -> None:
        self._judging = False
        try:
            verdict = search.result()
        except BrokenExecutor:
            verdict = Verdict(None, "Cannot tell whether it can be won: the search’s process was lost.")
        except FAULTS as error:  # in somebody's own judge
            verdict = Verdict(None, raised(error))
        if ticket == self._latest:
            self.send_message({"ticket": ticket, "verdict": asdict(verdict)})
        self._judge_next()

    def do_play(self, ticket: str, draft: Any) -> None:
        def play(game: Game) -> dict[str, Any]:
            self._refuse_a_task()
            self.replace_game(game)
            return {"played": True}

        self._answer(ticket, partial(self._read, draft), play)

    def do_save(self, ticket: str, draft: Any) -> None:
        name = f"{self._game.key}-position.json"
        self._answer(ticket, lambda: {"name": name, "file": self._read(draft).record().to_json()})

    def do_link(self, ticket: str, draft: Any, address: str, task: str | None) -> None:
        served = is_served()
        base = address if served else LOCAL_APP
        self._answer(ticket, lambda: {"link": self._read(draft).link(base, task=task), "served": served})

    def do_add_level(self, ticket: str, draft: Any, address: str, task: str) -> None:
        self._answer(ticket, partial(self._read, draft), lambda game: self.own_pack.add(game, task, address))

    def do_python(self, ticket: str, draft: Any) -> None:
        self._answer(ticket, lambda: {"python": as_python(self._read(draft))})

    def _answer(
        self, ticket: str, work: Callable[[], Any], use: Callable[[Any], dict[str, Any]] = dict
    ) -> None:
        """Answer the script's question: `work` runs in the background, and `use` back on the event loop."""

        def answer(done: Future[Any]) -> None:
            try:
                self.send_message({"ticket": ticket, **use(done.result())})
            except ValueError as error:
                self.send_message({"ticket": ticket, "refusal": str(error)})

        background.start(_in_time, work, then=answer)

    def _read(self, draft: Any) -> Game:
        self._refuse_a_task()
        game = type(self._game)(start=self.start(draft))
        game.take_seats(self._game.seated)
        game.legal_moves()  # the default `from_state` checks only the keys
        return game

    def _refuse_a_task(self) -> None:
        if self._game.task:
            raise locked("the editor is")


class DrawnEditor(Editor):
    """An editor whose script edits the snapshot itself, with the game's own art."""

    left_out: ClassVar[tuple[str, ...]] = ()
    """Keys of the snapshot that an edit would make untrue."""
    _chance: dict[str, Any] | None = None  # kept here, since JavaScript would round a large seed

    def draft(self, game: Game) -> Any:
        snapshot = game.snapshot()
        self._chance = snapshot.pop("chance", None)
        return {key: value for key, value in snapshot.items() if key not in self.left_out}

    def start(self, draft: Any) -> Any:
        return draft | {"chance": self._chance or {}}

    def scene(self, game: Game) -> dict[str, Any]:
        rules = game.Rules.declared()
        return {"bounds": {name: rule.bounds for name, rule in rules.items() if hasattr(rule, "bounds")}}

    def preview(self, game: Game) -> dict[str, Any]:
        return {}


def _in_time(read: Callable[[], T]) -> T:
    """A user's engine gets whatever was typed, so it may raise anything, or never end."""
    try:
        with TimeLimit(READING_SECONDS).enforced():
            return read()
    except OutOfTime:
        raise ValueError(f"The game took over {READING_SECONDS} seconds to read this position.") from None
    except ValueError:
        raise
    except FAULTS as error:
        raise ValueError(raised(error)) from None
