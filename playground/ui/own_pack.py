"""The pack that a visitor is putting together, from the editor, the Link box and uploads."""

from playground.core.game import Game
from playground.core.history.record import LOCAL_APP
from playground.core.pack import Level, Pack
from playground.ui.part import is_served
from playground.ui.profile import Profile

NOTE = "pack"
_OF_THIS_KERNEL = Profile()
"""A notebook has no page on which to empty a pack, so its pack ends with the kernel."""


class OwnPack:
    """It is read afresh for each change, since another tab may have added a level."""

    def __init__(self, profile: Profile) -> None:
        self._served = is_served()
        self._profile = profile if self._served else _OF_THIS_KERNEL

    def read(self) -> Pack:
        stored = self._profile.recall(NOTE)
        return Pack.from_json(stored) if isinstance(stored, str) else Pack([], "My pack")

    def write(self, pack: Pack) -> Pack:
        self._profile.note(NOTE, pack.to_json())
        return pack

    def add(self, game: Game, text: str | None, address: str) -> dict[str, str]:
        """Add a game as the last level. The result tells of it, with a link."""
        so_far = self.read()
        pack = Pack([*so_far.contents, Level.of(game, text=text and text.strip())], so_far.title)
        link = f"{address}?page=pack" if self._served else pack.link(LOCAL_APP)
        self.write(pack)
        where = "Find it under Go to, Packs." if self._served else "pg.load(link) gives the pack so far."
        return {"link": link, "note": f"This is level {len(pack)} of your pack. {where}"}
