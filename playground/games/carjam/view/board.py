"""Car Chaos Jam's board, stepper and editor."""

from functools import partial
from typing import Any, ClassVar, Literal

from playground.core.bots import Step
from playground.core.errors import IllegalMove
from playground.core.game import Game
from playground.core.history.timeline import Frame
from playground.games.carjam import scene
from playground.games.carjam.bots.solver import verdict
from playground.games.carjam.crowd import EMPTY, crowd
from playground.games.carjam.engine import Jam
from playground.games.carjam.moves import Move, Tap
from playground.games.carjam.picture import PALETTE
from playground.games.carjam.rules import CarJamRules
from playground.pathfinding.find_path import Found
from playground.pathfinding.grid import Cell
from playground.pathfinding.view.scene import scene_of, steps_of
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.editor import DrawnEditor
from playground.ui.stepper.stepper import DECISION, Stepper, Story

# Car Chaos Jam's position editor.


class JamEditor(DrawnEditor):
    judge = verdict
    left_out = ("outcome",)

    _esm = script(__file__, "editor.js")
    _stylesheets = styles(__file__, "../../../ui/editor/editor.css", "editor.css")


# Car Chaos Jam on screen: the scene for its board, and A*'s search for the stepper.

ROUTE = "A* search"


class JamStepper(Stepper):
    tabs: ClassVar[tuple[str, ...]] = (ROUTE, DECISION)

    _esm = script(__file__, "stepper.js")
    _stylesheets = styles(
        __file__, "../../../ui/stepper/stepper.css", "../../../pathfinding/view/picture.css", "stepper.css"
    )


class JamBoard(Board):
    Stepper = JamStepper
    Editor = JamEditor
    swatches: ClassVar = {color["name"]: color for color in PALETTE.values()}
    sound_effects: ClassVar = {
        "walks": "steps",
        "boards": "pop",
        "departs": "horn",
        "vanishes": "sparkle",
        "exchanges": "whoosh",
    }

    _esm = script(__file__, "board.js")
    _stylesheets = styles(__file__, "board.css")
    _game: Game[Tap, CarJamRules, Jam]
    _walk: Found | None  # the one search that gives both the last walk and its steps

    def scene(self, frame: Frame[Jam], before: Frame[Jam] | None) -> dict[str, Any]:
        self._walk = scene.walk(frame.position, before.position) if before else None
        return scene.scene(frame.position, self._walk)

    def explain(self, frame: Frame[Jam], before: Frame[Jam] | None) -> None:
        jam = before.position if before and self._walk else frame.position
        if self._walk:
            self._stepper.tell(ROUTE, partial(_story, jam, self._walk, "How {who} found the way", "last"))
        else:
            self._stepper.tell(ROUTE, partial(self._longest_way, jam))

    def _longest_way(self, jam: Jam) -> Story:
        """The stepper's first story. Until somebody moves, the stepper shows a search with much to see."""
        if (route := scene.longest_route(jam, tries=3)) is None:
            return Story("Nobody is left", [Step("Go back on the timeline to see the search for any move.")])
        return self._looking_at(jam, route, "last")

    def _looking_at(self, jam: Jam, found: Found, opens: Literal["first", "last"]) -> Story:
        if not found.path:
            return _story(jam, found, "Why {who} is stuck", "playing")
        send = partial(self.do_move, str(Tap(found.start)), self._game.revision)
        return _story(jam, found, "How {who} would leave", opens, None if jam.over else ("Send", send))

    def do_move(self, move: str, revision: int) -> None:
        self._stepper.tab = ROUTE  # a person's own move is explained by its search
        super().do_move(move, revision)

    def do_look(self, move: str, revision: int) -> None:
        if isinstance(tap := self.current(move, revision), Tap):
            self._look(tap.cell)

    def _look(self, cell: Cell) -> None:
        jam = self._game.position
        self._stepper.tell(ROUTE, partial(self._looking_at, jam, jam.route(cell), "first"), open_tab=True)

    def refused(self, move: Move, reason: IllegalMove) -> None:
        jam = self._game.position
        if jam.over or not isinstance(move, Tap) or move.cell not in crowd(jam.columns).in_the_way:
            raise reason
        self._look(move.cell)

    def follow(self, move: Move, overtaking: Frame[Jam]) -> Move | None:
        return scene.follow(move, overtaking.position.events or [])

    def do_deal(self, again: bool) -> None:
        """Deal. Again means the same deal from its start, under the rules as they are now."""
        if again:
            rules = self._game.position.rules
            self._game.seek(self._game.timeline.last_deal())
            self._game.set(**vars(rules))
        else:
            self._game.deal()


def _story(
    jam: Jam, found: Found, title: str, opens: Literal["first", "last", "playing"], action: Any = None
) -> Story:
    others = jam.copy()
    others.paint(found.start, EMPTY)
    who = scene.who(jam, Tap(found.start))
    return Story(
        title.format(who=who),
        steps_of(found),
        opens,
        scene_of(found) | {"board": others.board},
        action,
        picture=found.picture,
    )
