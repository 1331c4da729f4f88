"""The board: draws the position and takes moves. A game's own view subclasses it."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from playground.core.bots import NamedBot, Step, dial_of, name_of
from playground.core.checks import whole_number
from playground.core.errors import IllegalMove
from playground.core.game import HUMAN, Game
from playground.core.history.timeline import Frame
from playground.core.position import Move, Position, read_move
from playground.drawing.pictures import Picture, svg_of, text_picture
from playground.ui import editor
from playground.ui.assets import script, styles
from playground.ui.board.scene import choice_of, common_knowledge, drawing, seats, status, status_at_a_table
from playground.ui.driver import Driver
from playground.ui.part import Part
from playground.ui.profile import Profile
from playground.ui.stepper import stepper
from playground.ui.wording import told


@dataclass(frozen=True)
class Place:
    """Who is looking at a board of a shared table."""

    seat: int | None
    """Whose secrets it shows, and whose moves it offers. None for a watcher."""
    names: list[str]
    move: Callable[[str, int], None] = field(compare=False)
    """Takes a move and its revision to the table, which decides."""


MOVE = {"move": {"move": str, "revision": int}}


class Board(Part):
    """A game's board.

    As it stands, it shows any game by its picture or its text, with a button for any other move.
    """

    Stepper: ClassVar[type[stepper.Stepper]] = stepper.Stepper
    Editor: ClassVar[type[editor.Editor]] = editor.Editor
    candidates: ClassVar[Callable[[Any], Step] | None] = None
    """A position's moves with their values, for its stepper's `CANDIDATES` tab. It must be quick."""
    swatches: ClassVar[Mapping[str, dict[str, str]]] = {}
    """A fill, an ink and a mark for names that rules hold, such as colours."""
    table_actions: ClassVar[Mapping[str, Mapping[str, Any]]] = MOVE
    """All that it may send at a shared table, with the arguments' types."""
    sound_effects: ClassVar[Mapping[str, str]] = {}
    """The effect in sound-scores.js for each kind of event. Only its name is sent, so no secret can be."""
    tune: ClassVar[str] = "bouncy"
    """Its music in sound-scores.js: "bouncy", "calm" or "drumming"."""

    _esm = script(__file__, "board.js")
    _stylesheets = styles(__file__, "board.css")

    def __init__(
        self,
        driver: Driver,
        steps: stepper.Stepper,
        report: Callable[[str], None],
        reveal: bool,
        profile: Profile,
    ) -> None:
        super().__init__(report)
        self._driver = driver
        self._game = game = driver.game
        self._stepper = steps
        self._asked_to_reveal = reveal
        self._profile = profile
        self._own_game = game  # while a lesson is on, `_game` is the lesson's
        self._place: Place | None = None
        self._viewer: int | None = None  # of several people at one screen, the last to lift the curtain
        self._known: dict[str, Any] = {HUMAN: HUMAN} | {name: NamedBot(name) for name in game.bots}
        self.on_redraw: list[Callable[[], None]] = []
        self._frame: Frame | None = None
        self._tip: Frame | None = None  # the last of the line, undone or not
        self._endings: deque[tuple[Frame, list[Any]]] = deque(maxlen=16)  # seen here, with who had the seats
        self._shown_since = 0  # the first revision with this frame: a change of seats makes another
        self._state: dict[str, Any] = {}
        self._moves: deque[tuple[int, Frame]] = deque(maxlen=64)  # the latest unbroken run, by revision

    # What a game's view replaces

    @classmethod
    def opening_rules(cls, profile: Profile) -> dict[str, Any]:
        """The rules of a visitor's new game, unless the address names a deal."""
        return {}

    def scene(self, frame: Frame, before: Frame | None) -> dict[str, Any]:
        """What the script needs to draw this frame. `before` is the one that it follows in the history."""
        position = frame.position
        ours = position.seats == 1 or self._game.seated[position.turn] == HUMAN
        if self._place:
            ours = self._place.seat == position.turn
        moves = [str(move) for move in position.legal_moves()] if ours and self.may_see(position.turn) else []
        entry = told(before, frame, self.may_see)
        last = entry.notation or entry.words
        if before and frame.kind == "move" and position.seats > 1 and entry.notation:
            last = f"{self.seat_name(before.position.turn)}: {last}"
        game, moved = self._game, before if frame.kind == "move" else None
        finishers = next((players for end, players in self._endings if end is frame), None)
        scene = {
            "moves": moves,
            "last": last,
            "played": entry.notation if moved else None,
            "over": bool(position.over),
            "turn": game.turn,
            "status": status(position, game.seated, finishers),
            "seats": seats(game),
            "choices": list(self._choices()),
            "reveal": self._reveal if position.has_secrets and not self._place else None,
        }
        seat = None
        if self._place:
            scene |= {"status": status_at_a_table(position, self._place.seat, self._place.names)}
            if position.has_secrets and (seat := self._place.seat) is None:
                return scene | {"text": common_knowledge(position)}
        elif position.has_secrets and not self._reveal:
            seat = self.viewer() if game.human_seats else 0
            if seat is None:
                return scene | {"text": "Pass the screen on.", "curtain": ours and not position.over}
        return scene | drawing(position, moved.position if moved else None, seat, moves)

    def picture(self) -> Picture:
        """The position on screen, with no more of its secrets than the board shows."""
        if self.shows_all():
            svg = self.revealed(self._game.position)
            return Picture(svg) if svg else text_picture(str(self._game.position))
        seat = self.viewer() if self._game.human_seats else 0
        if seat is None:
            raise ValueError("There is no picture while the screen is being passed on.")
        return self._game.picture(seat)

    def revealed(self, position: Position) -> str | None:
        """SVG of a position with nothing hidden."""
        return svg_of(position)

    def seat_name(self, seat: int) -> str:
        return self._place.names[seat] if self._place else f"seat {seat}"

    def explain(self, frame: Frame, before: Frame | None) -> None:
        """Tell the stepper the game's own stories. This comes last, so that the board is drawn first."""

    def follow(self, move: Move, overtaking: Frame) -> Move | None:
        """What a move means after another has overtaken it; None if it no longer means anything."""
        return None

    def refused(self, move: Move, reason: IllegalMove) -> None:
        raise reason

    # What it gets

    def refresh(self) -> None:
        timeline, revision = self._game.timeline, self._game.revision
        if revision == self._state.get("revision"):
            return
        frame, before = timeline.now, timeline.before
        follows = before is not None and before is self._frame and revision == self._state["revision"] + 1
        if follows and frame.kind == "move":
            self._moves.append((revision, frame))
        else:
            self._moves.clear()
        if frame is not self._frame:
            self._shown_since = revision
        if follows and frame is timeline.frames[-1] and frame is not self._tip and frame.position.over:
            self._endings.append((frame, list(self._game.seated)))
        self._frame, self._tip = frame, timeline.frames[-1]
        self._state = {
            "ply": timeline.cursor,
            "revision": revision,
            "entry": told(before, frame, self.may_see).notation,
        }
        self._state |= {"follows": follows and not frame.dealt, "scene": self.scene(frame, before)}
        self._state["task"] = bool(self._own_game.task)
        if self._place:
            self._state["table"] = {"seat": self._place.seat, "names": self._place.names}
        self.draw(self._state)
        self.explain(frame, before)

    def redraw(self) -> None:
        """The game is the same, but what may be shown of it has changed."""
        self._state, self._frame = {}, None
        self.refresh()
        for callback in self.on_redraw:
            callback()

    def show_from(self, place: Place) -> None:
        """Show the game as it is seen from a place at a shared table."""
        if place != self._place:
            self._place = place
            self.redraw()
        self.refresh()

    def show_lesson(self, lesson: Game | None) -> None:
        """Show a lesson's game while the real one waits. None goes back to the real one."""
        self._game = lesson if lesson else self._own_game
        self._driver.held = lesson is not None
        self._driver.wake()
        self.redraw()

    def hint(self, move: Move) -> None:
        if self.may_see(self._game.turn):
            self._mark("mistake", None)
            self._mark("hint", str(move))

    def mark_mistake(self, played: str | None, better: Move = None) -> None:
        """Show a mistake beside its better move. None takes both marks away."""
        if played is not None and self.may_see(self._game.turn):
            self._state |= {"mistake": played, "hint": str(better)}
        elif self._state.get("mistake"):
            self._state |= {"mistake": None, "hint": None}
        self.draw(self._state)

    def mark_votes(self, votes: Mapping[str, int] | None) -> None:
        """Show how many of a class chose each move."""
        self._mark("votes", votes)

    def paused(self, paused: bool) -> None:
        self._mark("paused", paused or None)

    def say(self, notice: str) -> None:
        """Show a notice on a board that is on screen without its dashboard."""
        self._mark("notice", notice or None)

    def _mark(self, name: str, value: object) -> None:
        """Add to what is shown of this position."""
        if self._state.get(name) != value:
            self._state[name] = value
            self.draw(self._state)

    def viewer(self) -> int | None:
        """Whose secrets are on screen. None while people who share it are handing it over."""
        if self._place:
            return self._place.seat
        people = self._game.human_seats
        if len(people) == 1:
            return people[0]
        waiting = self._game.turn in people and self._game.turn != self._viewer and not self._game.over
        return self._viewer if self._viewer in people and not waiting else None

    def may_see(self, seat: int) -> bool:
        return self.shows_all() or seat == self.viewer()

    @property
    def _reveal(self) -> bool:
        """Whether all hands are shown. Never in a task, which may be uploaded while all hands are on show."""
        return self._asked_to_reveal and not self._own_game.task

    def shows_all(self) -> bool:
        return self._reveal or not self._game.position.has_secrets

    def players(self) -> dict[str, Any]:
        """Who can take a seat, by name: a person, our bots, and any of the user's own that has had one."""
        self._known |= {name_of(player): player for player in self._game.seated}
        return self._known

    def _choices(self) -> dict[str, Any]:
        return {choice_of(player, self._game): player for player in self.players().values()}

    def do_seat(self, seat: int, player: str) -> None:
        if self._game.task:
            self._send()  # it is refused below, and this puts the control back
        self._game.change_seat(seat, (self._choices() | self.players())[player])

    def do_setting(self, seat: int, value: int | None) -> None:
        """Turn the dial of a seat's bot. None leaves it to the bot."""
        game = self._game
        player = game.seated[whole_number(seat, "The seat", high=game.position.seats - 1)]
        if not (isinstance(player, NamedBot) and (dial := dial_of(player, game.bots))):
            raise ValueError(f"{name_of(player)} has no setting.")
        if value is not None:
            value = whole_number(value, f"The {dial['setting']}", dial["min"], dial["max"])
        if player.settings:
            self._known.pop(name_of(player), None)  # or every value tried would stay in the lists
        game.change_seat(seat, player.with_setting(dial["setting"], value))

    def do_restart(self) -> None:
        """Go back to where a task begins."""
        self._own_game.seek(0)

    def do_lift(self, seat: int) -> None:
        self._viewer = seat
        self.redraw()

    def do_reveal(self, on: bool) -> None:
        if on and self._own_game.task:
            self._send()  # which unticks the box
            self._own_game.check_hints()
        self._asked_to_reveal = bool(on)
        self.redraw()

    def current(self, move: str, revision: int) -> Move | None:
        """A move that was aimed at the position of `revision`, as it reads now."""
        if self._frame is self._game.timeline.now and self._shown_since <= revision < self._game.revision:
            revision = self._game.revision
        missed = [frame for number, frame in self._moves if number > revision]
        if revision + len(missed) != self._game.revision:
            raise ValueError("The game changed before that click arrived, so it was not played.")
        meant = read_move(self._game.position, move)
        for frame in missed:
            meant = None if meant is None else self.follow(meant, frame)
        return meant

    def do_move(self, move: str, revision: int) -> None:
        if self._place:
            self._place.move(move, revision)
            return
        game = self._game
        with game.lock:
            # These come first, since a refused move is answered with the legal ones.
            if game.position.seats > 1 and game.seated[game.turn] != HUMAN and not game.over:
                raise ValueError("It is a bot's turn.")
            if game is self._own_game and not (game.over or self.may_see(game.turn)):
                raise ValueError("Lift the curtain first.")
            if (meant := self.current(move, revision)) is None:
                return
            try:
                game.play(meant)
            except IllegalMove as reason:
                self.refused(meant, reason)
            self.refresh()  # nobody else watches a lesson's game
