"""`playground mark` and `playground tournament`."""

from typing import Any


def add_to(commands: Any) -> None:
    """Each command's parser sets `run` to a function of the parsed arguments."""
