"""Shamano's board, stepper and editor."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, ClassVar

from panel.viewable import Child

from playground.core.bots import name_of
from playground.core.game import Game
from playground.core.history.timeline import Frame
from playground.core.words import listed
from playground.drawing.pictures import Picture
from playground.games.shamano import words
from playground.games.shamano.cards import CARDS, SKILL, Player
from playground.games.shamano.engine import Battle
from playground.games.shamano.events import log_line
from playground.games.shamano.moves import Move, parse
from playground.games.shamano.picture import STYLE, color_of, picture_of
from playground.games.shamano.rules import ShamanoRules
from playground.games.shamano.view import scene
from playground.games.shamano.view.lesson import Lesson
from playground.games.shamano.view.scene import candidates
from playground.ui.assets import script, styles
from playground.ui.board import MOVE, Board
from playground.ui.chart import TEXT, Chart, ChartSlot, columns
from playground.ui.editor import DrawnEditor
from playground.ui.stepper.stepper import CANDIDATES, DECISION, Stepper, Story
from playground.ui.wording import worded

# The end screen's chart: health and hand size over the game.

MEASURES: dict[str, Callable[[Player], int]] = {
    "Health": lambda player: player.health,
    "Cards in hand": lambda player: len(player.hand),
}

DASHES = ("solid", "dashed", "dotted", "dashdot", "dotdash", "14 4")
"""By seat, since two seats may have the same shaman, and colour is never the only cue."""


class ByMove(Chart):
    @staticmethod
    def of(battles: Sequence[Battle], measure: str) -> dict[str, Any]:
        lines = [
            {
                "name": words.name(battles[-1], seat),
                "moves": list(range(len(battles))),
                "values": [MEASURES[measure](battle.players[seat]) for battle in battles],
                "color": color_of(battles[-1].players[seat].shaman),
                "dash": dash,
            }
            for seat, dash in enumerate(DASHES[: battles[-1].seats])
        ]
        return {"columns": columns(lines, *lines[0]), "measure": measure}

    def build(self, plot: Any, source: Any) -> None:
        """The upper chart has the legend, and the lower one names the axis that they share."""
        upper = self.data["measure"] == next(iter(MEASURES))
        style = {"color": "color", "line_dash": "dash", "line_width": 2.5}
        plot.multi_line(
            "moves", "values", source=source, **style, **({"legend_field": "name"} if upper else {})
        )
        plot.yaxis.axis_label, plot.xaxis.axis_label = self.data["measure"], None if upper else "Move"
        for legend in list(plot.legend):
            legend.update(orientation="horizontal", padding=0, margin=0, spacing=14, border_line_color=None)
            legend.update(background_fill_color=None, label_text_color=TEXT, label_text_font_size="12px")
            plot.add_layout(legend, "above")

    def arrange(self, plot: Any) -> None:
        lines = self.data["columns"]["values"]
        plot.x_range.end = max([1, *(len(line) - 1 for line in lines)])
        plot.y_range.end = 1.05 * max([1, *map(max, lines)])


# Shamano's position editor.


class BattleEditor(DrawnEditor):
    left_out = ("winner", "won_by")
    warning = "The editor shows every hand and the draw pile. If you play on afterwards, you will know them."

    _esm = script(__file__, "editor.js")
    _stylesheets: ClassVar = [*styles(__file__, "../../../ui/editor/editor.css", "editor.css"), STYLE]

    def scene(self, game: Game) -> dict[str, Any]:
        cards = [card for card in CARDS if game.rules.skills or card.rank != SKILL]
        return super().scene(game) | {
            "cards": {card: scene.face(card) for card in cards},
            "shamans": list(game.Rules.rule("shamans").objects),
            "people": game.human_seats,
        }

    def preview(self, game: Game) -> dict[str, Any]:
        cards = dict.fromkeys(words.card_name(move.card) for move in game.legal_moves() if move.card)
        mover = words.name(game.position, game.turn)
        return {
            "remark": f"{mover} can play {listed(cards)}." if cards else f"{mover} has no card that fits."
        }


# Shamano on screen: the board, its lesson and its end screen.

LOG_LINES = 30


class BattleStepper(Stepper):
    tabs = (CANDIDATES, DECISION)

    _esm = script(__file__, "stepper.js")
    _stylesheets = styles(__file__, "../../../ui/stepper/stepper.css", "stepper.css")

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
    _stylesheets: ClassVar = [*styles(__file__, "board.css", "cards.css"), STYLE]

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
            "laid": frame.kind == "move" and frame.entry.startswith("play"),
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
        """Make the lesson's next move. In a lesson, the others move when the learner has read on."""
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
    return log_line(before.position, parse(frame.entry.lower()), frame.position)
