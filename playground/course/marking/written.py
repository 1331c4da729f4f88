"""What students have written where their notebook said "Your answer here"."""

import re
from difflib import SequenceMatcher
from typing import Any, NamedTuple

PLACEHOLDER = "*Your answer here.*"
LONGEST = 20_000


class WrittenAnswer(NamedTuple):
    question: str
    text: str
    """Empty if there is none."""


class Cell(NamedTuple):
    id: str | None
    is_text: bool
    source: str


def written_answers(blank: Any, handed_in: Any) -> list[WrittenAnswer]:
    """An answer for each cell that asks for one: what was put in it, and in new cells of text below it."""
    ours, theirs = _cells(blank), _cells(handed_in)
    places = _places(ours, theirs)
    answers: list[WrittenAnswer] = []
    for number, cell in enumerate(ours):
        if not (cell.is_text and PLACEHOLDER in cell.source):
            continue
        # If the cell is gone, whatever stands between its neighbours has taken its place.
        start = places.get(number, max((places[each] + 1 for each in places if each < number), default=0))
        stop = min((places[each] for each in places if each > number), default=len(theirs))
        texts = [_added(cell.source, each.source) for each in theirs[start:stop] if each.is_text]
        asked = cell.source.replace(PLACEHOLDER, "").strip()
        if len(asked.split()) < 3 and number and ours[number - 1].is_text:  # such as "**Answer:**"
            asked = f"{ours[number - 1].source.strip()}\n\n{asked}".strip()
        question = f"{len(answers) + 1}. {asked or 'A written answer'}"
        answers.append(WrittenAnswer(question, "\n\n".join(filter(None, texts))[:LONGEST]))
    return answers


def _cells(notebook: Any) -> list[Cell]:
    """Students write prose in raw cells too."""
    cells = notebook.get("cells") or [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]
    return [Cell(each.get("id"), each["cell_type"] != "code", _text(each.get("source"))) for each in cells]


def _text(source: object) -> str:
    return "".join(map(str, source)).replace("\r\n", "\n") if isinstance(source, str | list) else ""


def _places(ours: list[Cell], theirs: list[Cell]) -> dict[int, int]:
    """Where each of our cells is in their notebook: by its id, or by its first line if ids were dropped."""
    ids = {cell.id for cell in ours if cell.id} & {cell.id for cell in theirs if isinstance(cell.id, str)}

    def key(cell: Cell) -> object:
        return (
            cell.id
            if isinstance(cell.id, str) and cell.id in ids
            else (cell.is_text, cell.source.strip().partition("\n")[0])
        )

    blocks = SequenceMatcher(
        None, [*map(key, ours)], [*map(key, theirs)], autojunk=False
    ).get_matching_blocks()
    return {a + n: b + n for a, b, size in blocks for n in range(size)}


def _added(blank: str, written: str) -> str:
    """A student's cell without the words that the blank one had."""
    for given in filter(None, map(str.strip, blank.split(PLACEHOLDER))):
        written = written.replace(given, "\n\n", 1)
    return re.sub(r"\s*\n\n\s*", "\n\n", written.replace(PLACEHOLDER, "")).strip()
