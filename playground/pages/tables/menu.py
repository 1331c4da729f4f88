"""The page without a table: open one, type a code, or go back to one of one's own."""

from playground.pages.tables.kinds import KINDS
from playground.pages.tables.registry import EXPIRY, Registry
from playground.ui.assets import script, styles
from playground.ui.page import Arrival
from playground.ui.part import Part

PHASES = {"gathering": "taking seats", "playing": "in play", "over": "game over"}


class TableMenu(Part):
    _esm = script(__file__, "door.js")
    _stylesheets = styles(__file__, "../../ui/menu.css", "door.css")

    def __init__(self, registry: Registry, person: str, arrival: Arrival, refusal: str = "") -> None:
        super().__init__(self._refuse)
        self._registry = registry
        self._person = person
        self._scene = {
            "links": arrival.links,
            "typed": arrival.query.get("code", "")[:200],
            "games": [{"key": key, "title": kind.title, "blurb": kind.blurb} for key, kind in KINDS.items()],
            "expiry": EXPIRY,
            "tables": [],
        }
        self._refuse(refusal)
        with self.reporting():
            self._scene["tables"] = [
                {
                    "code": code,
                    "title": KINDS[seating.game].title,
                    "phase": PHASES[seating.phase],
                    "hosting": seating.host == person,
                }
                for code, seating in registry.tables_of(person).items()
            ]
            self._refuse(refusal)

    def _refuse(self, text: str) -> None:
        self.draw(self._scene | {"refusal": text})

    def do_download(self) -> None:
        self.send_message({"name": "tables.csv", "file": self._registry.results_of(self._person)})
