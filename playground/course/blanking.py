"""Taking the solutions out of a solved notebook."""

import ast
import copy
import re
from collections.abc import Collection
from typing import Any

from playground.course.cells import defined_by, lines_of, statements

MARK = re.compile(r"^([ \t]*)(?:#+|<!--)[ \t]*(BEGIN|END) SOLUTION\b", re.IGNORECASE)
SIGNED = re.compile(r"""(\bChecker\([^()]*?,\s*(?:student\s*=\s*)?)(["']).*?\2""")
STUB = "raise NotImplementedError"
STUDENTS_COPY = "playground_students_copy"
"""A key in the notebook's metadata."""


def blanked(notebook: dict[str, Any], names: Collection[str]) -> dict[str, Any]:
    """A copy without outputs, and without the answers of these names."""
    notebook = copy.deepcopy(notebook)
    for number, cell in enumerate(notebook["cells"], 1):
        source = "".join(cell["source"])
        is_code = cell["cell_type"] == "code"
        if is_code:
            source = SIGNED.sub(r'\1""', _without_answers(source, names))
            cell.update(outputs=[], execution_count=None)
        try:
            cell["source"] = _without_marked(source, names, is_code).splitlines(keepends=True)
        except ValueError as error:
            raise ValueError(f"Cell {number} {error}") from None
    notebook.setdefault("metadata", {}).pop("widgets", None)  # the saved state of what was displayed
    notebook["metadata"][STUDENTS_COPY] = True
    return notebook


def _without_answers(source: str, names: Collection[str]) -> str:
    """But for those in which the teacher has marked what goes."""
    lines = source.split("\n")
    for statement in reversed(statements(source)):
        if (name := defined_by(statement)) not in names:
            continue
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            if not _is_marked_inside(statement, lines):
                _stub(statement, lines)
        elif not _reads(statement, name):  # as `bfs = bfs(maze)` does
            lines[lines_of(statement)] = [f"{name} = ..."]
    return "\n".join(lines)


def _reads(statement: ast.stmt, name: str | None) -> bool:
    read = (
        node for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    )
    return any(node.id == name for node in read)


def _is_marked_inside(statement: ast.stmt, lines: list[str]) -> bool:
    return any(map(MARK.match, lines[lines_of(statement)]))


def _stub(definition: ast.FunctionDef | ast.ClassDef, lines: list[str]) -> None:
    """A function keeps its signature and its docstring. A class keeps all but the bodies of its methods."""
    if isinstance(definition, ast.ClassDef):
        for member in reversed(definition.body):
            if isinstance(member, ast.FunctionDef | ast.ClassDef):
                _stub(member, lines)
        return
    first, end = definition.body[0], definition.end_lineno or 0
    indent = " " * (definition.col_offset + 4)
    if before := lines[first.lineno - 1].encode()[: first.col_offset].decode().rstrip():  # all on one line
        lines[first.lineno - 1 : end] = [before, indent + STUB]
        return
    indent = lines[first.lineno - 1][: first.col_offset]
    if ast.get_docstring(definition) is not None:
        start = first.end_lineno or 0
    else:
        start = lines_of(first).start
        while lines[start - 1].lstrip().startswith("#") or not lines[start - 1].strip():
            start -= 1  # a comment may give the answer away
    while end < len(lines) and lines[end].startswith(indent + "#"):
        end += 1
    lines[start:end] = [indent + STUB]


def _without_marked(source: str, names: Collection[str], is_code: bool) -> str:
    kept: list[str] = []
    solution: list[str] | None = None
    for line in source.split("\n"):
        if not (mark := MARK.match(line)):
            (kept if solution is None else solution).append(line)
        elif mark[2].upper() == "BEGIN" and solution is None:
            solution = []
        elif mark[2].upper() == "END" and solution is not None:
            kept.append(_in_place_of(solution, mark[1], names) if is_code else "*Your answer here.*")
            solution = None
        else:
            raise ValueError(f"has {mark[2]} SOLUTION out of turn. Each BEGIN needs its END.")
    if solution is not None:
        raise ValueError("has BEGIN SOLUTION without END SOLUTION.")
    return "\n".join(kept)


def _in_place_of(solution: list[str], indent: str, names: Collection[str]) -> str:
    if indent:
        return indent + STUB
    answers = [each for each in statements("\n".join(solution)) if defined_by(each) in names]
    return "\n\n\n".join("\n".join(solution[lines_of(each)]) for each in answers) or "# Your code here."
