"""What a notebook shows for a `Found`. Panel is imported only then."""

from typing import TYPE_CHECKING

from playground.search.path import Found

if TYPE_CHECKING:
    from playground.ui.stepper import Stepper


def open_stepper(found: Found) -> "Stepper":
    from playground.search.view import stepper_for

    return stepper_for(found)
