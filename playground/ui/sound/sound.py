"""Music and effects for any game, and the two switches that they are under."""

from collections.abc import Callable, Mapping

from playground.core.ending import ending_of
from playground.core.errors import unknown
from playground.core.faults import FAULTS
from playground.core.game import Game
from playground.core.history.timeline import Frame
from playground.core.position import Position
from playground.ui.assets import script, styles
from playground.ui.board import Board
from playground.ui.part import Part, is_served
from playground.ui.profile import Profile


class Sound(Part):
    """Call `refresh` when the game changes. Without a game, call `play`."""

    _esm = script(__file__, "sound.js")
    _stylesheets = styles(__file__, "sound.css")

    def __init__(
        self,
        game: Game | None,
        profile: Profile,
        report: Callable[[str], None] = print,
        *,
        seat: int | None = None,
        tune: str = "",
    ) -> None:
        """Play a game's sounds.

        `seat` is the listener's at a shared table. Elsewhere, any person's win is a win.
        """
        super().__init__(report, sizing_mode=None)
        self._game = game
        self._profile = profile
        self.seat = seat
        view = (game.view() if game else None) or Board
        self._effects = view.sound_effects
        self._tune = tune or view.tune
        self._served = is_served()
        self._music_asked = self._served  # a notebook's dashboard starts quiet, whatever was saved
        self._frame: Frame | None = None
        self._cue: tuple[int, list[str]] = (0, [])
        self._on: dict[str, bool] = {}
        self.refresh()

    def switches(self) -> dict[str, bool]:
        return {
            "music": self._music_asked and bool(self._profile.recall("music")),
            "effects": self._profile.recall("effects") is not False,
        }

    def refresh(self) -> None:
        if game := self._game:
            timeline, heard = game.timeline, self._frame
            self._frame = timeline.now
            if heard and timeline.before is heard and timeline.now.kind == "move":
                effects = effects_of(timeline.now.position, self._effects)
                if game.over:
                    effects.append(self._ending(game))
                self.play(*effects)
                return
        self._read_switches()

    def play(self, *effects: str) -> None:
        self._cue = (self._cue[0] + 1, list(effects))
        self._draw()

    def do_switch(self, name: str, on: bool) -> None:
        if name not in self.switches():
            raise unknown("switch", name, self.switches())
        if name == "music":
            self._music_asked = True
        self._profile.note(name, bool(on))
        self._read_switches()

    def _read_switches(self) -> None:
        """Read the sound switches from the store, which is too slow to do at every move."""
        self._on = self.switches()
        self._draw()

    def _draw(self) -> None:
        self.draw({"on": self._on, "tune": self._tune, "cue": self._cue, "served": self._served})

    def _ending(self, game: Game) -> str:
        listeners = (game.human_seats or range(game.position.seats)) if self.seat is None else [self.seat]
        try:
            ending = ending_of(game.position)
        except FAULTS:  # in somebody's own game, and the board says so
            return "lost"
        if ending.kind == "draw":
            return "chime"
        return "lost" if set(listeners).isdisjoint(ending.winners) else "won"


def effects_of(position: Position, by_event: Mapping[str, str]) -> list[str]:
    """What the move that led here sounds like. Every move makes some sound."""
    effects = [by_event[event["kind"]] for event in position.events or [] if event["kind"] in by_event]
    return list(dict.fromkeys(effects)) or ["flick"]
