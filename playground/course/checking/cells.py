"""The code in a notebook or a script."""

import ast
import json
import keyword
import re
from collections.abc import Iterable
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from playground.runtime import files

MAX_FILE = 200 * 2**20
"""Saved with its dashboards, a notebook takes over 10 MB."""

NOT_A_NOTEBOOK = "It is not a Jupyter notebook, or it is a damaged one."
MAGIC = re.compile(r"([ \t]*)([\w \t,.()\[\]]+=[ \t]*)?(?:(%%?time(?:it)?[ \t]+(?:-\S+[ \t]+)*)|[%!?])(.*)")
HELP = re.compile(r"([ \t]*)()()([\w.*]+)\?\??\s*")
MOST_MAGICS = 200
IPYTHON = "_ipython"
"""The function that a line of IPython's own is taken to call."""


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


def statements(cell: str) -> list[ast.stmt]:
    """A line of IPython's own counts as Python with the same names. A cell that is not Python has none."""
    lines = cell.split("\n")
    for _ in range(MOST_MAGICS):
        try:
            return ast.parse("\n".join(lines)).body
        except SyntaxError as error:
            index = (error.lineno or 0) - 1
            line = lines[index] if index < len(lines) else ""
            if not (magic := MAGIC.fullmatch(line) or HELP.fullmatch(line)):
                break
            lines[index] = _as_python(*magic.groups(""))
        except (ValueError, RecursionError):
            break
    return []


def _as_python(indent: str, assigned: str, timing: str, rest: str) -> str:
    if timing and statements(assigned + rest):
        return indent + assigned + rest
    names = [word for word in re.findall(r"[^\W\d]\w*", rest) if not keyword.iskeyword(word)]
    return f"{indent}{assigned}{IPYTHON}({', '.join([*names, *map(repr, rest.split())])})"


def nodes_in(cells: Iterable[str]) -> list[ast.AST]:
    """Every part of their code, statement by statement."""
    return [node for cell in cells for statement in statements(cell) for node in ast.walk(statement)]


def called(node: ast.AST) -> str:
    """The last name of what this calls, such as "open" for `path.open()`. It is empty for any other code."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def defined_by(statement: ast.stmt) -> str | None:
    match statement:
        case (
            ast.FunctionDef(name=name)
            | ast.AsyncFunctionDef(name=name)
            | ast.ClassDef(name=name)
            | ast.Assign([ast.Name(name)])
            | ast.AnnAssign(ast.Name(name))
        ):
            return name
    return None


def lines_of(statement: ast.stmt) -> slice:
    """A statement's lines, with its decorators."""
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
    return slice(first - 1, statement.end_lineno)


def only_definitions(cell: str) -> str:
    """A cell with only its imports, functions, classes, and values that call nothing."""
    kept = [ast.unparse(statement) for statement in statements(cell) if _only_defines(statement)]
    return "\n".join(code for code in kept if IPYTHON not in code)


def _only_defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)
