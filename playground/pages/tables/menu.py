"""The page without a table: open one, type a code, or go back to one's own, or fetch their results."""

from playground.pages.tables.kinds import KINDS
from playground.pages.tables.registry import EXPIRY, KEPT, Registry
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
            "expiry": f"{EXPIRY} {KEPT}",
            "tables": [],
            "closed": [],
        }
        self._list_tables(refusal)

    def _list_tables(self, refusal: str = "") -> None:
        registry, person = self._registry, self._person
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
            self._scene["closed"] = [
                table._asdict() | {"title": KINDS[table.game].title if table.game in KINDS else "Damaged"}
                for table in registry.closed_tables_of(person)
            ]
            self._refuse(refusal)

    def _refuse(self, text: str) -> None:
        self.draw(self._scene | {"refusal": text})

    def do_download(self, code: str | None = None) -> None:
        name = f"table-{code}.csv" if code else "tables.csv"
        self.send_message({"name": name, "file": self._registry.results_of(self._person, code)})

    def do_delete(self, code: str) -> None:
        self._registry.delete_results(self._person, code)
        self._list_tables()
