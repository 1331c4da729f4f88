"""The code in a notebook or a script."""

import ast
import json
import re
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from playground.core import files

MAX_FILE = 200 * 2**20
"""Saved with its dashboards, a notebook takes over 10 MB."""

NOT_A_NOTEBOOK = "It is not a Jupyter notebook, or it is a damaged one."
CHECKER = re.compile(r"""^[^#\n]*?\bChecker\(\s*(?:topic\s*=\s*)?(?:Path\()?r?(["'])(.+?)\1""", re.MULTILINE)


def read_notebook(path: Path) -> Any:
    content = _read(path)
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError(NOT_A_NOTEBOOK) from None


def code_cells(notebook: Any) -> list[str]:
    try:
        if "worksheets" in notebook:  # nbformat 3
            cells, key = [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]], "input"
        else:
            cells, key = notebook["cells"], "source"
        return ["".join(cell[key]) for cell in cells if cell["cell_type"] == "code"]
    except (TypeError, KeyError):
        raise ValueError(NOT_A_NOTEBOOK) from None


def notebook_cells(path: Path) -> list[str]:
    return code_cells(read_notebook(path))


def script_cells(path: Path) -> list[str]:
    content = _read(path)
    try:
        return [decode_source(content)]
    except (SyntaxError, UnicodeError):
        raise ValueError("It is not Python saved as UTF-8.") from None


def _read(path: Path) -> bytes:
    content = files.read_up_to(path, MAX_FILE + 1)
    if len(content) > MAX_FILE:
        raise ValueError(f"It is larger than {MAX_FILE // 2**20} MB. Clear its outputs.")
    return content


def topic_in(cells: list[str]) -> str | None:
    """What its Checker names: which worksheet this is, whatever its file is called."""
    found = CHECKER.search("\n".join(cells))
    return found[2] if found else None


def statements(cell: str) -> list[ast.stmt]:
    """IPython's own lines count as `pass`, and a cell that is not Python has none."""
    for source in (cell, re.sub(r"(?m)^([ \t]*)(?:[%!].*|.*\w\?\??)$", r"\1pass", cell)):
        try:
            return ast.parse(source).body
        except (SyntaxError, ValueError, RecursionError):
            continue
    return []


def defined_by(statement: ast.stmt) -> str | None:
    match statement:
        case (
            ast.FunctionDef(name=name)
            | ast.ClassDef(name=name)
            | ast.Assign([ast.Name(name)])
            | ast.AnnAssign(ast.Name(name))
        ):
            return name
    return None


def lines_of(statement: ast.stmt) -> slice:
    """With its decorators."""
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
    return slice(first - 1, statement.end_lineno)


def only_definitions(cell: str) -> str:
    """Its imports, functions, classes, and values that call nothing."""
    return "\n".join(ast.unparse(statement) for statement in statements(cell) if _only_defines(statement))


def _only_defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)
