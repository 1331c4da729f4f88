"""What a notebook shows for a search's decision. Panel is imported only then."""

from typing import TYPE_CHECKING

from playground.ai.trace import Trace

if TYPE_CHECKING:
    from playground.ui.stepper import Stepper


def open_tree(trace: Trace) -> "Stepper":
    from playground.ui.stepper import CARD, DECISION, Stepper, tree_story

    stepper = Stepper(height=560, styles=CARD)
    stepper.tell(DECISION, lambda: tree_story(trace.name, trace))
    return stepper
