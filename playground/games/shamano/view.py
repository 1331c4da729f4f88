"""Shamano on screen: the board, its lesson and its end screen."""

from itertools import pairwise
from typing import Any, ClassVar

from panel.viewable import Child

from playground.core.bots import name_of
from playground.core.game import Game
from playground.core.pictures import Picture
from playground.core.timeline import Frame
from playground.games.shamano import log, palette, scene, words
from playground.games.shamano.candidates import candidates
from playground.games.shamano.chart import MEASURES, ByMove
from playground.games.shamano.editor import BattleEditor
from playground.games.shamano.engine import Battle
from playground.games.shamano.lesson import Lesson
from playground.games.shamano.moves import Move, parse
from playground.games.shamano.picture import picture_of
from playground.games.shamano.rules import ShamanoRules
from playground.ui.assets import script, styles
from playground.ui.board import MOVE, Board
from playground.ui.chart import ChartSlot
from playground.ui.stepper import CANDIDATES, DECISION, Stepper, Story
from playground.ui.wording import worded

LOG_LINES = 30


class BattleStepper(Stepper):
    tabs = (CANDIDATES, DECISION)

    _esm = script(__file__, "stepper.js")
    _stylesheets = styles(__file__, "../../ui/stepper.css", "stepper.css")

    def steps_and_scene(self, story: Story) -> dict[str, Any]:
        """A step changes one branch of the behaviour tree. So each is sent once, and then named by number."""
        sent = super().steps_and_scene(story)
        numbers: dict[int, int] = {}
        branches: list[dict[str, Any]] = []

        def number_of(branch: dict[str, Any]) -> int:
            if id(branch) not in numbers:
                numbers[id(branch)] = len(branches)
                branches.append(branch)
            return numbers[id(branch)]

        for step in sent["steps"]:
            if (picture := step["picture"]) and picture.get("kind") == "tree":
                tree = picture["tree"]
                step["picture"] = picture | {"tree": tree | {"children": [*map(number_of, tree["children"])]}}
        if branches:
            sent["scene"] = (story.scene or {}) | {"branches": branches}
        return sent


class BattleBoard(Board):
    health_chart: Any = Child()
    cards_chart: Any = Child()

    Stepper = BattleStepper
    Editor = BattleEditor
    candidates = candidates
    table_actions: ClassVar = MOVE | {"skip": {}}
    tune = "drumming"
    sound_effects: ClassVar = {
        "draws": "flick",
        "reshuffles": "riffle",
        "reverses": "whoosh",
        "swaps": "whoosh",
        "reflects": "clang",
        "resists": "clang",
        "shields": "clang",
        "casts": "sparkle",
        "heals": "chime",
        "burns": "splash",
        "is hurt": "thud",
        "is skipped": "wobble",
        "is stunned": "wobble",
        "is out": "fall",
    }

    _esm = script(__file__, "board.js")
    _stylesheets: ClassVar = [*styles(__file__, "board.css", "cards.css"), palette.STYLE]

    _game: Game[Move, ShamanoRules, Battle]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.health_chart, self.cards_chart = ChartSlot(), ChartSlot()
        self._charted: Frame | None = None
        self._lines: list[str] = []
        self._logged: Frame | None = None  # the last frame in the log
        self._lesson: Lesson | None = None

    def scene(self, frame: Frame[Battle], before: Frame[Battle] | None) -> dict[str, Any]:
        battle = frame.position
        players, viewer = self._game.seated, self.viewer()
        people = self._game.human_seats
        if self._reveal and battle.turn in people:
            viewer = battle.turn  # with every hand on show, there is nothing to hand over
        moves = battle.legal_moves() if viewer == battle.turn else []
        if self._lesson:
            moves = [move for move in moves if str(move) == self._lesson.instruction.move]
        return scene.table(battle) | {
            "players": [
                scene.player_at(battle, player, self._reveal) | {"player": name_of(players[player.seat])}
                for player in battle.players
            ],
            "choices": list(self.players()),
            "viewer": viewer,
            "curtain": viewer is None and battle.turn in people and not (battle.over or self._place),
            "hand": [] if viewer is None else scene.hand(battle, battle.players[viewer], moves),
            "others": [scene.way(battle, move) for move in moves if not move.card],
            "mover": before.position.turn if before and frame.kind == "move" else None,
            "watching": self._only_bots_are_left(),
            "reveal": self._reveal,
            "log": self._log_lines(),
            "lesson": self._lesson and self._lesson.scene(),
        }

    def picture(self) -> Picture:
        viewer = self.viewer()
        if self._reveal:
            return super().picture()
        return picture_of(self._game.position, [] if viewer is None else [viewer])

    def revealed(self, position: Any) -> str:
        return picture_of(position, range(position.seats)).svg

    def _only_bots_are_left(self) -> bool:
        people = [self._game.position.players[seat] for seat in self._game.human_seats]
        return bool(people) and not any(player.health for player in people)

    def _log_lines(self) -> list[str]:
        timeline = self._game.timeline
        last, now = self._logged, timeline.now
        if last and last is timeline.before and not now.dealt:
            self._lines = [*self._lines, _log_line(last, now)][-LOG_LINES:]
        else:
            self._lines = [_log_line(*pair) for pair in pairwise(timeline.since_the_deal()[-LOG_LINES - 1 :])]
        self._logged = now
        return self._lines

    def explain(self, frame: Frame[Battle], before: Frame[Battle] | None) -> None:
        if frame.position.over and frame is not self._charted and not self._lesson:
            self._charted = frame
            battles = self._game.timeline.positions_played()
            for slot, measure in zip((self.health_chart, self.cards_chart), MEASURES, strict=True):
                slot.put(ByMove, ByMove.of(battles, measure), height=190)

    def seat_name(self, seat: int) -> str:
        battle = self._own_game.timeline.now.position
        return words.name(battle, seat)

    def may_see(self, seat: int) -> bool:
        return not self._lesson and super().may_see(seat)

    def do_deal(self) -> None:
        self._own_game.deal()

    def do_skip(self) -> None:
        if not self._only_bots_are_left() or (self._place and self._place.seat is None):
            raise ValueError("The players can skip to the end once only bots are left.")
        self._driver.hurry()

    def do_lesson(self, on: bool) -> None:
        self._lesson = Lesson(type(self._own_game)) if on else None
        self.show_lesson(self._lesson.game if self._lesson else None)

    def do_next(self, ply: int) -> None:
        """In a lesson, the others move when the learner has read on."""
        move = self._lesson.instruction.move if self._lesson else None
        if move and ply == len(self._game.history) and self._game.turn != 0:
            self._game.play(move)
            self.refresh()

    def do_move(self, move: str, revision: int) -> None:
        if not self._lesson or move == self._lesson.instruction.move:
            super().do_move(move, revision)


def _log_line(before: Frame[Battle], frame: Frame[Battle]) -> str:
    if frame.kind != "move":
        return f"Rule change: {worded(frame)}."
    return log.log_line(before.position, parse(frame.entry.lower()), frame.position)
