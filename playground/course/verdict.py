"""What a check says, as text and as a card in a notebook."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from html import escape
from typing import Any, Literal, Self

from playground.course.pictures import Picture, plain

LONGEST = 2_000

State = Literal["right", "wrong", "to do"]

LOOKS: dict[State, tuple[str, str, str]] = {
    "right": ("✓", "Right", "#2e9e5b"),
    "wrong": ("✗", "Not yet", "#d9480f"),
    "to do": ("○", "Still to do", "#8590a6"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    state: State
    title: str
    what: str = ""
    hint: str = ""
    pictures: Sequence[Picture] = ()
    printed: str = ""

    def as_json(self) -> dict[str, Any]:
        """Cut short, since a judge may quote an answer of any size."""
        return asdict(self) | {"what": self.what[:LONGEST]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return replace(cls(**data), pictures=[Picture(**picture) for picture in data["pictures"]])

    @property
    def heading(self) -> str:
        sign, words, _ = LOOKS[self.state]
        return f"{sign} {words}: {self.title}"

    def __bool__(self) -> bool:
        return self.state == "right"

    def __repr__(self) -> str:
        parts = [self.heading, self.what, *(picture.text for picture in self.pictures)]
        parts += [self.printed and f"It printed:\n{self.printed}", self.hint and f"Hint: {self.hint}"]
        return "\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        return self.card(self.heading)

    def card(self, heading: str) -> str:
        pictures = [*self.pictures, *([plain(self.printed, "What it printed last")] if self.printed else [])]
        drawn = "".join(picture.html for picture in pictures)
        parts = [
            f"<b>{_marked_up(heading)}</b>",
            _marked_up(self.what),
            drawn
            and f'<div style="display:flex;flex-wrap:wrap;gap:12px 28px;align-items:start">{drawn}</div>',
            self.hint and f"<b>Hint.</b> {_marked_up(self.hint)}",
        ]
        body = "".join(f"<div>{part}</div>" for part in parts if part)
        # The text's colour is the notebook's own, so the card suits a light or a dark theme.
        color = LOOKS[self.state][2]
        return (
            f'<div data-verdict="{self.state}" style="display:grid;gap:8px;max-width:760px;padding:10px 14px;'
            f"border-left:5px solid {color};border-radius:6px;background:{color}14;line-height:1.45;"
            f'white-space:pre-line;overflow-wrap:anywhere">{body}</div>'
        )


def _marked_up(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
