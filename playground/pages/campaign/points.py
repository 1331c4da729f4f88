"""What a PK result is worth: the server's two settings."""

import os
import re
from typing import NamedTuple, Self

from playground.core.errors import quoted


class Points(NamedTuple):
    win: int = 20
    loss: int = -5

    @classmethod
    def from_environment(cls) -> Self:
        return cls(*(_setting(name, default) for name, default in cls._field_defaults.items()))

    def score(self, wins: int, losses: int) -> int:
        return wins * self.win + losses * self.loss


def _setting(name: str, default: int) -> int:
    variable = f"PLAYGROUND_POINTS_PER_{name.upper()}"
    text = os.environ.get(variable, "").strip() or str(default)
    if not re.fullmatch(r"[-+]?[0-9]{1,6}", text):
        raise ValueError(
            f"The server's {variable} must be a whole number of up to six digits, such as {default}, "
            f"not {quoted(text)}."
        )
    return int(text)
