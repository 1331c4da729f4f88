"""Eel's board, stepper and editor."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future
from dataclasses import asdict
from functools import cache, partial
from typing import Any, ClassVar, NamedTuple

from panel.viewable import Child

from playground.core.bots import name_of
from playground.core.errors import unknown
from playground.core.game import HUMAN, Game
from playground.core.history.timeline import Frame
from playground.drawing.pictures import Picture
from playground.games.eel.bots.decisions import candidates
from playground.games.eel.bots.review import verdict
from playground.games.eel.career import PROMOTION, STAGES, Career, beams_round, points_a_line, rating
from playground.games.eel.engine import Puzzle
from playground.games.eel.moves import SHUFFLE, Move, Shift, lanes
from playground.games.eel.picture import picture_of
from playground.games.eel.rules import EelRules
from playground.runtime import background
from playground.runtime.pool import BOT_WORKERS
from playground.ui.assets import script, styles
from playground.ui.board import MOVE, Board
from playground.ui.chart import BLUE, Chart, ChartSlot, span
from playground.ui.editor import DrawnEditor
from playground.ui.profile import Profile
from playground.ui.stepper.stepper import CANDIDATES, DECISION, Stepper

# The end screen's chart: the score by move.


class ScoreChart(Chart):
    @staticmethod
    def of(scores: Sequence[float]) -> dict[str, Any]:
        return {"columns": {"move": list(range(len(scores))), "score": list(scores)}}

    def build(self, plot: Any, source: Any) -> None:
        plot.line("move", "score", source=source, line_width=2.5, color=BLUE)
        plot.xaxis.axis_label, plot.yaxis.axis_label = "Move", "Score"

    def arrange(self, plot: Any) -> None:
        scores = self.data["columns"]["score"]
        plot.x_range.end = max(1, len(scores) - 1)
        plot.y_range.start, plot.y_range.end = span(scores)


# Eel's position editor.


class EelEditor(DrawnEditor):
    judge = verdict
    left_out = ("outcome", "trail")

    _esm = script(__file__, "editor.js")
    _stylesheets = styles(__file__, "../../../ui/editor/editor.css", "editor.css")


# A small playable example of each special piece.


class Example(NamedTuple):
    board: list[str]
    move: str
    before: str
    after: str

    def game(self, eel: type[Game]) -> Game:
        rules = EelRules(kinds=2, holes=False, buckets=False, immovables=False)
        return eel(start={"board": self.board, "rules": rules.as_json()})


EXAMPLES = {
    "Lines": Example(
        ["aaaa.", "b...a", ".b...", "..b..", "b...."],
        "col 4 up",
        "An arrow pushes its whole row or column to the edge. Push the last column up, to fill the top row.",
        "A full row or column of one kind clears, adds a notch to the Labour Bar, and is refilled.",
    ),
    "Immovables": Example(
        ["aa#a.", "b...a", ".b...", "..b..", "b.#b."],
        "col 4 up",
        "An Immovable never moves, and a push stops at it. But it matches any kind: push the last column up.",
        "It cleared with the line. Now push the bottom row right: what is beyond an Immovable stays.",
    ),
    "Buckets": Example(
        ["aa*a.", "b.b.a", "..a..", ".ba..", "b.a.."],
        "col 4 up",
        "A Bucket matches any kind, and spills its line’s kind on its neighbours. Push the last column up.",
        "The spill turned the piece below the Bucket, which completed a second line.",
    ),
    "Holes": Example(
        ["aaaaO", "b...b", ".b..a", "..b..", "b...."],
        "col 4 up",
        "A Hole swallows the first piece that reaches it, and closes. Push the last column up.",
        "The piece in the way fell in, and the next slid on. A Hole and a line in one move earn a bonus.",
    ),
}


# Eel on screen: the board, the career, the examples and the end of a round.

LOOKS = ("Furnishing", "Tailoring")
"""The crafts that art.js draws."""


class BeamStepper(Stepper):
    tabs = (CANDIDATES, DECISION)

    _esm = script(__file__, "stepper.js")
    _stylesheets = styles(__file__, "../../../ui/stepper/stepper.css", "stepper.css")


def career_in(profile: Profile) -> Career:
    noted = profile.recall("eel")
    return Career(noted["stage"], noted["merit"], tuple(noted["seeds"])) if noted else Career()


class EelBoard(Board):
    chart: Any = Child()

    Stepper = BeamStepper
    Editor = EelEditor
    candidates = candidates
    table_actions: ClassVar = MOVE | {"look": {"name": str}}
    tune = "calm"
    sound_effects: ClassVar = {
        "slides": "whoosh",
        "spills": "splash",
        "clears": "sparkle",
    }

    _esm = script(__file__, "board.js")
    _stylesheets = styles(__file__, "board.css")

    _game: Game[Move, EelRules, Puzzle]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.chart = ChartSlot()
        self._career = career_in(self._profile)
        self._example: str | None = None
        self._counted: Frame | None = None  # the end of the last round that counted for the career
        self._promoted = False
        self._rival_asked: object = None  # the deal and the rules that `beam` was given
        self._rival_for: Frame | None = None
        self._rival: dict[str, Any] | None = None
        self._look = self._profile.recall("eel look")

    @classmethod
    def opening_rules(cls, profile: Profile) -> dict[str, Any]:
        return STAGES[career_in(profile).stage].rules()

    def picture(self) -> Picture:
        return picture_of(self._game.position, self._look if self._look in LOOKS else LOOKS[0])

    def scene(self, frame: Frame[Puzzle], before: Frame[Puzzle] | None) -> dict[str, Any]:
        puzzle = frame.position
        players, stage = self._game.seated, self._career.stage
        ours = (
            self._place.seat == puzzle.turn
            if self._place
            else players[puzzle.turn] == HUMAN or puzzle.seats == 1
        )
        moves = puzzle.legal_moves() if ours else []
        example = EXAMPLES[self._example] if self._example else None
        return {
            "board": puzzle.board,
            "size": puzzle.rules.size,
            "shifts": _shifts(puzzle, moves),
            "shuffle": SHUFFLE in moves,
            "lines": puzzle.lines,
            "goal": puzzle.rules.lines_to_finish,
            "score": puzzle.score,
            "moves": puzzle.moves,
            "turn": puzzle.turn,
            "players": [name_of(player) for player in players],
            "choices": list(self.players()),
            "events": puzzle.events or [],
            "career": {
                "stage": stage + 1,
                "stages": len(STAGES),
                "news": STAGES[stage].news,
                "merit": self._career.merit if stage + 1 < len(STAGES) else None,
                "promotion": PROMOTION,
                "counts": frame is self._counted or self._in_career(),
                "counted": frame is self._counted,
                "promoted": frame is self._counted and self._promoted,
            },
            "look": self._look,
            "examples": list(EXAMPLES),
            "example": example
            and {
                "name": self._example,
                "text": example.after if puzzle.lines else example.before,
                "move": None if puzzle.moves else example.move,
            },
            "end": self._end(puzzle) if puzzle.over and not example else None,
        }

    def _end(self, puzzle: Puzzle) -> dict[str, Any]:
        points: Counter[str] = Counter()
        for frame in self._game.timeline.since_the_deal():
            for event in frame.position.events or []:
                if event["kind"] == "scores":
                    points[event["reason"]] += event["points"]
        breakdown = [(reason, round(total, 1)) for reason, total in points.most_common()]
        return {
            "won": puzzle.outcome == "won",
            "rating": rating(puzzle),
            "a_line": round(points_a_line(puzzle), 1),
            "breakdown": breakdown,
        }

    def explain(self, frame: Frame[Puzzle], before: Frame[Puzzle] | None) -> None:
        if frame.position.over and not self._example:
            puzzles = self._game.timeline.positions_played()
            scores = [puzzle.score for puzzle in puzzles]
            self.chart.put(ScoreChart, ScoreChart.of(scores), height=190)

    def do_rival(self) -> None:
        """The end screen asks for this when it opens."""
        history = self._game.timeline
        self._rival_for = history.now
        asked = (history.since_the_deal()[0], history.now.position.rules)
        if asked != self._rival_asked:
            self._rival_asked, self._rival = asked, None
            background.start(beams_round, *asked, on=BOT_WORKERS, then=partial(self._rival_played, asked))
        self._show_rival()

    def _rival_played(self, asked: object, played: Future[dict[str, Any]]) -> None:
        if asked is self._rival_asked:
            try:
                self._rival = played.result()
            except BrokenExecutor:
                self._rival, self._rival_asked = {}, None  # the next end screen asks again
            self._show_rival()

    def _show_rival(self) -> None:
        if self._rival is not None and self._frame is self._rival_for:
            self._mark("rival", self._rival)

    def follow(self, move: Move, overtaking: Frame[Puzzle]) -> Move | None:
        """An arrow means the same whatever has moved since, but a double click's second half is dropped."""
        return move if move in overtaking.position.legal_moves() else None

    def _in_career(self) -> bool:
        return self._career.counts(self._game.timeline)

    def do_move(self, move: str, revision: int) -> None:
        """Play a move. Only a person's own last move finishes a round for the career."""
        before = self._game.revision
        super().do_move(move, revision)
        if self._game.position.outcome == "won" and self._game.revision != before and self._in_career():
            old = career_in(self._profile)
            self._career = old.after(self._game.position, self._game.seed)
            self._profile.note("eel", asdict(self._career))
            self._counted, self._promoted = self._game.timeline.now, self._career.stage > old.stage
            self._mark("scene", self.scene(self._counted, None))

    def do_deal(self, career: bool) -> None:
        game = self._own_game
        if career:
            game.set(**STAGES[self._career.stage].rules())
        game.deal()

    def do_example(self, name: str | None) -> None:
        self._example = name
        self.show_lesson(EXAMPLES[name].game(type(self._own_game)) if name else None)

    def do_look(self, name: str) -> None:
        if name not in LOOKS:
            raise unknown("look", name, LOOKS)
        self._look = name
        self._profile.note("eel look", name)
        self._mark("scene", self._state["scene"] | {"look": name})

    def do_hint(self) -> None:
        self._driver.advise(lambda advice: self.hint(advice.decision.move))


def _shifts(puzzle: Puzzle, moves: list[Move]) -> list[dict[str, Any]]:
    """Every arrow. A legal one has the board that its slide would leave."""
    slides = puzzle.slides() if moves else {}
    return [
        {"move": name, "after": slid[0] if (slid := slides.get(shift)) else None}
        for shift, name in _arrows(puzzle.rules.size)
    ]


@cache
def _arrows(size: int) -> list[tuple[Shift, str]]:
    return [(shift, str(shift)) for shift in lanes(size)]
