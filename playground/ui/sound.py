"""Music and effects for any game, and the two switches that they are under."""

from collections.abc import Callable

from playground.core.errors import unknown
from playground.core.game import Game
from playground.core.position import Position
from playground.core.timeline import Frame
from playground.ui.assets import script, styles
from playground.ui.notebook import is_served
from playground.ui.part import Part
from playground.ui.profile import Profile

EFFECTS = {
    "walks": "steps",
    "boards": "pop",
    "departs": "horn",
    "vanishes": "sparkle",
    "exchanges": "whoosh",
    "slides": "whoosh",
    "spills": "splash",
    "clears": "sparkle",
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
"""The effect in sound-scores.js for each kind of event. Only its name is sent, so no secret can be."""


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
        """`seat` is the listener's at a shared table. Elsewhere, any person's win is a win."""
        super().__init__(report, sizing_mode=None)
        self._game = game
        self._profile = profile
        self.seat = seat
        self._tune = tune or (game.key if game else "")
        self._served = is_served()
        self._music_asked = self._served  # a notebook's dashboard starts quiet, whatever was saved
        self._frame: Frame | None = None
        self._cue: tuple[int, list[str]] = (0, [])
        self.refresh()

    def switches(self) -> dict[str, bool]:
        return {
            "music": self._music_asked and bool(self._profile.recall("music")),
            "effects": self._profile.recall("effects") is not False,
        }

    def refresh(self) -> None:
        if game := self._game:
            history, heard = game.timeline, self._frame
            self._frame = history.now
            if history.cursor and history.frames[history.cursor - 1] is heard and history.now.kind == "move":
                position = history.now.position
                self.play(*effects_of(position), *([self._ending(game)] if position.over else []))
                return
        self._draw()

    def play(self, *effects: str) -> None:
        self._cue = (self._cue[0] + 1, list(effects))
        self._draw()

    def do_switch(self, name: str, on: bool) -> None:
        if name not in self.switches():
            raise unknown("switch", name, self.switches())
        self._music_asked |= name == "music"
        self._profile.note(name, bool(on))
        self._draw()

    def _draw(self) -> None:
        self.draw({"on": self.switches(), "tune": self._tune, "cue": self._cue, "served": self._served})

    def _ending(self, game: Game) -> str:
        if (winner := getattr(game.position, "winner", None)) is None:
            lost = getattr(game.position, "outcome", None) == "lost" or not getattr(
                game.position, "won", True
            )
            return "lost" if lost else "won"
        listeners = game.human_seats if self.seat is None else [self.seat]
        return "won" if winner in listeners or not listeners else "lost"


def effects_of(position: Position) -> list[str]:
    """What the move that led here sounds like. Every move makes some sound."""
    effects = [EFFECTS[event["kind"]] for event in position.events or [] if event["kind"] in EFFECTS]
    return list(dict.fromkeys(effects)) or ["flick"]
