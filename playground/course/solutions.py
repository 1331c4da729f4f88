"""Putting solutions into a notebook, so that its text is kept only once.

A solutions file is Python in sections. `# %% NAME` starts a solution, and `# %% NAME, wrong: WORDS` a typical
wrong answer, which the check must reject with those words.
"""

import copy
import re
from typing import Any, NamedTuple

from playground.course.cells import defined_by, lines_of, statements

HEADING = re.compile(r"^# %% (\w+)(?:, wrong: (.+))?\n", re.MULTILINE)


class Section(NamedTuple):
    name: str
    rejected_with: str | None
    code: str


def sections(text: str) -> list[Section]:
    _, *parts = HEADING.split(text)
    return [Section(parts[n], parts[n + 1], parts[n + 2].strip()) for n in range(0, len(parts), 3)]


def solved(notebook: dict[str, Any], solutions: str) -> dict[str, Any]:
    """A copy of the notebook, with each solution in the place of the first definition of its name."""
    notebook = copy.deepcopy(notebook)
    for name, rejected_with, code in sections(solutions):
        if rejected_with is None:
            put(notebook, name, code)
    return notebook


def put(notebook: dict[str, Any], name: str, code: str) -> None:
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        for statement in statements(source) if cell["cell_type"] == "code" else []:
            if defined_by(statement) == name:
                lines = source.split("\n")
                lines[lines_of(statement)] = [code]
                cell["source"] = "\n".join(lines)
                return
    raise ValueError(f"No cell of the notebook defines {name}.")
