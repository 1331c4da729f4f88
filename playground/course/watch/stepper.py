"""A game's stepper by itself, without its dashboard."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from playground.ai.trace import Trace
from playground.core.bots import Bot, Step, name_of
from playground.core.game import Game

MAX_STEPS = 1000


def decision(game: Game, bot: str | Bot) -> Any:
    """What a bot would play now, step by step."""
    if isinstance(decided := game.decide(bot), Trace):
        return decided.__panel__()
    steps = decided.steps or [Step("It gives no reasons.")]
    return stepper(type(game), f"How {name_of(bot)} decides", steps, height=440)


def stepper(game: type[Game], title: str, steps: Iterable[Step], height: int = 500) -> Any:
    from playground.ui.board import Board
    from playground.ui.stepper import CARD, DECISION, Story

    told = list(islice(steps, MAX_STEPS + 1))
    if len(told) > MAX_STEPS:
        told[-1] = Step(f"It goes on, but the stepper shows only the first {MAX_STEPS:,} steps.")
    part = (game.view() or Board).Stepper(height=height, max_width=600, styles=CARD)
    vars(part).update(tabs=(DECISION,), tab=DECISION)  # its other tabs need a board
    part.tell(DECISION, lambda: Story(title, told))
    return part
