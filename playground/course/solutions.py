"""Putting solutions into a notebook, so that its text is kept only once.

A solutions file is Python in sections. `# %% NAME` starts a solution, and `# %% NAME, wrong: WORDS` a typical
wrong answer, which the check must reject with those words.
"""

import ast
import copy
import re
from contextlib import suppress
from typing import Any, NamedTuple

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
        if cell["cell_type"] == "code" and (stub := _definition(source, name)):
            lines = source.split("\n")
            first = min(node.lineno for node in [stub, *getattr(stub, "decorator_list", [])])
            lines[first - 1 : stub.end_lineno] = [code]
            cell["source"] = "\n".join(lines)
            return
    raise ValueError(f"No cell of the notebook defines {name}.")


def _definition(source: str, name: str) -> ast.stmt | None:
    with suppress(SyntaxError):  # a cell with IPython's own syntax
        for node in ast.parse(source).body:
            match node:
                case ast.FunctionDef(name=found) | ast.ClassDef(name=found) | ast.Assign([ast.Name(found)]):
                    if found == name:
                        return node
    return None
