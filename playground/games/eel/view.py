"""Eel on screen: the workbench, the career, the examples and the end of a round."""

import asyncio
from collections import Counter
from concurrent.futures import BrokenExecutor, Future
from dataclasses import asdict
from functools import partial
from typing import Any, ClassVar

import panel as pn
from panel.viewable import Child

from playground.core.bots import name_of
from playground.core.game import HUMAN
from playground.core.timeline import Frame
from playground.games.eel.career import PROMOTION, STAGES, Career, points_a_line, rating
from playground.games.eel.chart import Scores
from playground.games.eel.engine import Workshop
from playground.games.eel.examples import EXAMPLES
from playground.games.eel.moves import SHUFFLE, Move, Shift, lanes
from playground.games.eel.rival import beams_round
from playground.lab import background
from playground.lab.pool import BOT_WORKERS
from playground.ui.assets import script, styles
from playground.ui.board import MOVE, Board
from playground.ui.chart import Easel
from playground.ui.profile import Profile
from playground.ui.stepper import Stepper


class SearchStepper(Stepper):
    _esm = script(__file__, "stepper.js")
    _stylesheets = styles(__file__, "../../ui/stepper.css", "stepper.css")


def career_in(profile: Profile) -> Career:
    noted = profile.recall("eel")
    return Career(noted["stage"], noted["merit"], tuple(noted["seeds"])) if noted else Career()


class Bench(Board):
    chart: Any = Child()

    Stepper = SearchStepper
    table_actions: ClassVar = MOVE
    sound_effects: ClassVar = {
        "slides": "whoosh",
        "spills": "splash",
        "clears": "sparkle",
    }

    _esm = script(__file__, "board.js")
    _stylesheets = styles(__file__, "board.css")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.chart = Easel()
        self._career = career_in(self._profile)
        self._example: str | None = None
        self._counted: Frame | None = None  # the end of the last round that counted for the career
        self._promoted = False
        self._race: tuple[object, Future[dict[str, Any]]] | None = None

    @classmethod
    def opening_rules(cls, profile: Profile) -> dict[str, Any]:
        return STAGES[career_in(profile).stage].rules()

    def scene(self, frame: Frame, before: Frame | None) -> dict[str, Any]:
        shop: Any = frame.position
        players, stage = self._game.seated, self._career.stage
        ours = (
            self._place.seat == shop.turn if self._place else players[shop.turn] == HUMAN or shop.seats == 1
        )
        moves = shop.legal_moves() if ours else []
        example = EXAMPLES[self._example] if self._example else None
        return {
            "board": shop.board,
            "size": shop.rules.size,
            "shifts": _shifts(shop, moves),
            "shuffle": SHUFFLE in moves,
            "lines": shop.lines,
            "goal": shop.rules.lines_to_finish,
            "score": shop.score,
            "moves": shop.moves,
            "turn": shop.turn,
            "players": [name_of(player) for player in players],
            "choices": list(self.players()),
            "events": shop.events or [],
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
            "examples": list(EXAMPLES),
            "example": example
            and {
                "name": self._example,
                "text": example.after if shop.lines else example.before,
                "move": None if shop.moves else example.move,
            },
            "end": self._end(shop) if shop.over and not example else None,
        }

    def _end(self, shop: Workshop) -> dict[str, Any]:
        points: Counter[str] = Counter()
        for frame in self._game.timeline.since_the_deal():
            for event in frame.position.events or []:
                if event["kind"] == "scores":
                    points[event["reason"]] += event["points"]
        breakdown = [(reason, round(total, 1)) for reason, total in points.most_common()]
        return {
            "won": shop.outcome == "won",
            "rating": rating(shop),
            "a_line": round(points_a_line(shop), 1),
            "breakdown": breakdown,
        }

    def explain(self, frame: Frame, before: Frame | None) -> None:
        if frame.position.over and not self._example:
            shops: list[Any] = self._game.timeline.positions_played()
            scores = [shop.score for shop in shops]
            self.chart.put(Scores, Scores.of(scores), height=190)

    def do_rival(self) -> None:
        """The end screen asks for this when it opens."""
        history = self._game.timeline
        race = (history.since_the_deal()[0], history.now.position.rules)
        if not self._race or self._race[0] != race:
            self._race = (race, background.start(beams_round, *race, on=BOT_WORKERS))
        pn.state.execute(partial(self._tell_rival, self._race[1], history.now))

    async def _tell_rival(self, race: Future[dict[str, Any]], end: Frame) -> None:
        try:
            result = await asyncio.wrap_future(race)
        except BrokenExecutor:
            result, self._race = {}, None
        if self._frame is end:
            self._mark("rival", result)

    def follow(self, move: Move, overtaking: Frame) -> Move | None:
        """An arrow means the same whatever has moved since, but a double click's second half is dropped."""
        return move if move in overtaking.position.legal_moves() else None

    def _in_career(self) -> bool:
        return self._career.counts(self._game.timeline.since_the_deal())

    def do_move(self, move: str, revision: int) -> None:
        """Only a person's own last move finishes a round for the career."""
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
        self.borrow(EXAMPLES[name].game() if name else None)

    def do_hint(self) -> None:
        self._driver.advise(lambda advice: self.hint(advice.decision.move))


def _shifts(shop: Workshop, moves: list[Move]) -> list[dict[str, Any]]:
    """Every arrow. A legal one has the board that its slide would leave."""
    boards = {shift: board for shift, board, _ in shop.shifts(shop.board, shop.turn) if shift in moves}
    every: dict[Shift, tuple[int, ...]] = lanes(shop.rules.size)
    return [{"move": str(shift), "lane": lane, "after": boards.get(shift)} for shift, lane in every.items()]
