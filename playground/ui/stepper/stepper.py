"""The stepper: the reason for a move, a step at a time, in a sentence and a picture."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, Literal

from panel.viewable import Child

from playground.ai.explain.trace import Trace
from playground.ai.plans.learning import Learned
from playground.ai.plans.plan import PlanDecision
from playground.core.bots import Step
from playground.core.faults import explained
from playground.drawing.pictures import Picture, text_picture
from playground.runtime import background
from playground.ui.assets import script, styles
from playground.ui.chart import ChartSlot
from playground.ui.part import Part
from playground.ui.stepper.plan_view import PlanView, Returns
from playground.ui.stepper.tree_view import TreeView

CARD = {"background": "var(--card)", "border": "1px solid var(--line)", "border-radius": "12px"}
"""The styles of a stepper that stands by itself."""

DECISION = "Bot’s decision"
CANDIDATES = "Candidates"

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
    tree: Trace | PlanDecision | None = None
    """It takes the place of `steps`. Its own are sent one at a time, each with its picture."""
    quiz: bool = False
    picture: Callable[[int], Picture] | None = field(default=None, compare=False)
    """A step, counted from 1, as a still picture. A tree needs none."""


def tree_story(name: str, trace: Trace, quiz: bool = False) -> Story:
    title = f"{name}: {trace.headline}"
    return Story(name if quiz else title, [], tree=trace, quiz=quiz)


class Stepper(Part):
    """Steps through a story.

    Has a tab for each kind of story. A story is put into words only when its tab is open.
    """

    tabs: ClassVar[tuple[str, ...]] = (DECISION,)
    chart: Any = Child()

    _esm = script(__file__, "stepper.js") + "\nexport const render = stepper({})\n"
    _stylesheets = styles(__file__, "stepper.css")

    def __init__(self, report: Callable[[str], None] = print, **params: Any) -> None:
        # Not among `_stylesheets`, which each game's stepper replaces.
        super().__init__(report, stylesheets=styles(__file__, "tree.css")[1:], chart=ChartSlot(), **params)
        self.tab = self.tabs[0]
        self.on_open: dict[str, Callable[[], None]] = {}
        self._tellers: dict[str, Callable[[], Story]] = {}
        self._story: Story | None = None
        self._tree: TreeView | PlanView | None = None
        self._told = 0
        self._openings: list[bool] | None = None  # during `one_story`: whether each was asked for

    def tell(self, tab: str, teller: Callable[[], Story], *, open_tab: bool = False) -> None:
        self._tellers[tab] = teller
        if open_tab or tab == self.tab:
            self._open(tab, asked=open_tab)

    def turn_to(self, tab: str) -> None:
        if tab != self.tab:
            self._open(tab)

    @contextmanager
    def one_story(self) -> Iterator[None]:
        """Put into words and send only the last of the stories that open inside this block."""
        if self._openings is not None:
            yield
            return
        openings: list[bool] = []
        self._openings = openings
        try:
            yield
        finally:
            self._openings = None
        if openings:
            self._open(self.tab, openings[-1])

    def _open(self, tab: str, asked: bool = False) -> None:
        if (openings := self._openings) is not None:
            self.tab = tab
            openings.append(asked)
            return
        story = self._tellers[tab]()
        self.tab, self._story = tab, story
        self._tree = None
        if isinstance(story.tree, PlanDecision):
            self._tree = PlanView(story.tree)
        elif story.tree:
            self._tree = TreeView(story.tree)
        plan = story.tree.plan if isinstance(story.tree, PlanDecision) else None
        if charted := isinstance(plan, Learned) and len(plan.returns) > 1:
            self.chart.put(Returns, Returns.of(plan), Returns.HEIGHT)
        elif self.chart.objects:
            self.chart.objects = []
        self._told += 1
        self.draw(
            {
                "number": self._told,
                "tabs": self.tabs,
                "tab": tab,
                "title": story.title,
                **self.steps_and_scene(story),
                "opens": story.opens,
                "asked": asked and story.opens == "first",
                "action": story.action and story.action[0],
                "dial": story.dial and story.dial[0],
                "tree": bool(story.tree),
                "charted": charted,
                "quiz": story.quiz,
                "saves": bool(story.tree or story.picture),
            }
        )

    def steps_and_scene(self, story: Story) -> dict[str, Any]:
        """A story's steps and scene, as they are sent.

        A game's stepper may move into the scene what its pictures repeat.
        """
        steps = [{"text": step.text, "table": step.table, "picture": step.picture} for step in story.steps]
        return {"steps": steps, "scene": story.scene}

    def do_open(self, tab: str) -> None:
        self._open(tab)
        if tab in self.on_open:
            self.on_open[tab]()

    def do_tree(self, reader: float, number: int, **wanted: Any) -> None:
        """Send a frame of the tree. Always answers, since the script waits for that before it asks again."""
        reply = {"reader": reader, "number": number}

        def answer(done: Future[dict[str, Any]]) -> None:
            if number != self._told:  # its cards may have been hidden meanwhile
                self.send_message(reply)
            elif error := done.exception():
                self.send_message(reply | {"error": explained(error)})
            else:
                self.send_message(reply | {"frame": done.result()})

        if self._tree and number == self._told:
            background.start(partial(self._tree.frame, **wanted), then=answer)
        else:
            self.send_message(reply)

    def picture(self) -> Picture | None:
        """The last step. For a quiz it is the first, which gives nothing away."""
        story = self._story
        if not story or (not story.tree and not story.steps):
            return None
        if story.tree:
            return story.tree.picture(1 if story.quiz else None)
        if story.picture:
            return story.picture(len(story.steps))
        return text_picture(f"{story.title}\n\n{textwrap.fill(story.steps[-1].text)}")

    def needs_python(self) -> bool:
        return self._tree is not None

    def do_picture(self, number: int, step: int, inside: Sequence[str] = ()) -> None:
        """Send a step's picture. `step` counts from 0, as in the script."""
        if number != self._told or not self._story:
            return
        if self._tree:
            self.send_picture(f"tree-step-{step + 1}", partial(self._tree.picture, step + 1, inside))
        elif self._story.picture:
            self.send_picture(f"search-step-{step + 1}", partial(self._story.picture, step + 1))

    def do_dial(self, value: int) -> None:
        if self._story and self._story.dial:
            self._story.dial[1](value)

    def do_act(self, number: int) -> None:
        if number == self._told and self._story and self._story.action:
            self._story.action[1]()


def stepper_for_tree(trace: Trace) -> Stepper:
    """What a notebook shows for a search's decision."""
    stepper = Stepper(height=560, styles=CARD)
    stepper.tell(DECISION, lambda: tree_story(trace.name, trace))
    return stepper


def stepper_for_plan(decision: PlanDecision) -> Stepper:
    """What a notebook shows for a plan."""
    stepper = Stepper(height=680 if isinstance(decision.plan, Learned) else 560, styles=CARD)
    stepper.tell(DECISION, lambda: Story(decision.plan.title, [], tree=decision))
    return stepper
