"""The stepper: the reason for a move, a step at a time, in a sentence and a picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from playground.core.bots import Step
from playground.ui.assets import script, styles
from playground.ui.part import Part

CARD = {"background": "var(--card)", "border": "1px solid var(--line)", "border-radius": "12px"}
"""The styles of a stepper that stands by itself."""

DECISION = "Bot’s decision"

Opens = Literal["first", "last", "same", "playing"]


@dataclass(frozen=True)
class Story:
    title: str
    steps: Sequence[Step]
    opens: Opens = "first"
    scene: dict[str, Any] | None = None
    """What all its pictures share. Its "kind", or a picture's own, names the script that draws it."""
    action: tuple[str, Callable[[], None]] | None = field(default=None, compare=False)
    """A button's label, and what it does."""
    dial: tuple[dict[str, Any], Callable[[int], None]] | None = field(default=None, compare=False)
    """A slider's setting, value and range, and what turning it does."""


class Stepper(Part):
    """Has a tab for each kind of story. A story is put into words only when its tab is open."""

    tabs: ClassVar[tuple[str, ...]] = (DECISION,)

    _esm = script(__file__, "stepper.js") + "\nexport const render = stepper({})\n"
    _stylesheets = styles(__file__, "stepper.css")

    def __init__(self, report: Callable[[str], None] = print, **params: Any) -> None:
        super().__init__(report, **params)
        self.tab = self.tabs[0]
        self.on_open: dict[str, Callable[[], None]] = {}
        self._tellers: dict[str, Callable[[], Story]] = {}
        self._story: Story | None = None
        self._told = 0

    def tell(self, tab: str, teller: Callable[[], Story], *, open_tab: bool = False) -> None:
        self._tellers[tab] = teller
        if open_tab or tab == self.tab:
            self._open(tab, asked=open_tab)

    def _open(self, tab: str, asked: bool = False) -> None:
        story = self._tellers[tab]()
        self.tab, self._story = tab, story
        self._told += 1
        self.draw(
            {
                "number": self._told,
                "tabs": self.tabs,
                "tab": tab,
                "title": story.title,
                "steps": [{"text": s.text, "table": s.table, "picture": s.picture} for s in story.steps],
                "opens": story.opens,
                "asked": asked and story.opens == "first",
                "scene": story.scene,
                "action": story.action and story.action[0],
                "dial": story.dial and story.dial[0],
            }
        )

    def do_open(self, tab: str) -> None:
        self._open(tab)
        if tab in self.on_open:
            self.on_open[tab]()

    def do_dial(self, value: int) -> None:
        if self._story and self._story.dial:
            self._story.dial[1](value)

    def do_act(self, number: int) -> None:
        if number == self._told and self._story and self._story.action:
            self._story.action[1]()
