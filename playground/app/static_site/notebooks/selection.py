"""What is published of a folder of notebooks: blank ones, with the files that they need, and no solution."""

import ast
import json
from pathlib import Path
from typing import Any

from playground.app.static_site.contents import Files
from playground.core.errors import quoted
from playground.course.checking.cells import (
    called,
    code_cells,
    defined_by,
    read_notebook,
    script_cells,
    statements,
)
from playground.course.checking.checker_calls import topic_in
from playground.course.checking.worksheet import exercises_of, is_file
from playground.course.handout import materials
from playground.course.handout.blanking import STUB, stray_mark
from playground.course.handout.hidden_cases import has_hidden_cases
from playground.course.handout.notebooks import NOTEBOOKS
from playground.course.marking.unpacking import is_clutter
from playground.runtime import files

KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
MAKE_A_HANDOUT = "A site is public. Publish the folder that `playground handout` writes."


def selected(folder: Path) -> Files:
    """By their places in the folder, with the notebooks first. No code is run."""
    folder = folder.resolve()
    paths = [
        path for path in folder.rglob("*.ipynb") if not any(map(is_clutter, path.relative_to(folder).parts))
    ]
    if not paths:
        raise ValueError(f"{files.named(folder)} is no folder with notebooks in it.")
    notebooks: Files = {}
    others: Files = {}
    for path in sorted(paths, key=lambda path: (len(path.parts), path)):
        try:
            notebook = read_notebook(path)
            needed = _needed_by(notebook, path.parent)
            _check_is_blank(notebook, path, needed)
        except ValueError as error:
            raise ValueError(f"{files.named(path)}: {error}") from None
        notebooks[path.relative_to(folder).as_posix()] = _without_outputs(notebook)
        others |= {each.relative_to(folder).as_posix(): files.read_up_to(each, -1) for each in needed}
    return notebooks | others


def check_has_no_hidden_cases(script: Path) -> None:
    if script.suffix == ".py" and has_hidden_cases(script_cells(script)[0]):
        raise ValueError(f"{files.named(script)} has hidden cases. {MAKE_A_HANDOUT}")


def _needed_by(notebook: Any, folder: Path) -> list[Path]:
    needed = materials.files_of(code_cells(notebook), folder)
    if "cells" not in notebook:
        raise ValueError("It is in an old format. Open and save it in JupyterLab.")
    texts = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    linked = ((folder / link.path).resolve() for text in texts for link in materials.links_in(text))
    needed += [
        path for path in linked if path.is_relative_to(folder) and path.is_file() and path.suffix != ".ipynb"
    ]
    return [
        each
        for path in needed
        for each in (materials.files_of_script(path) if path.suffix == ".py" else [path])
    ]


def _check_is_blank(notebook: Any, path: Path, needed: list[Path]) -> None:
    for number, cell in enumerate(notebook["cells"], 1):
        if mark := stray_mark("".join(cell["source"])):
            raise ValueError(f"Cell {number} has {quoted(mark)}. {MAKE_A_HANDOUT}")
    for script in needed:
        check_has_no_hidden_cases(script)
    cells = code_cells(notebook)
    if not (topic := topic_in(cells)):
        return
    names = _judges_in(path.parent / topic) if is_file(topic) else set(exercises_of(topic))
    blanks = {
        code
        for ours in NOTEBOOKS.glob("*.ipynb")
        for code in _answers(code_cells(read_notebook(ours)), names)
    }
    scripts = [script_cells(each)[0] for each in needed if each.suffix == ".py" and each.name != topic]
    for name, code in _answers([*cells, *scripts], names):
        if not (STUB in code or code.endswith("= ...") or (name, code) in blanks):
            raise ValueError(f"It has an answer to the exercise {name}. {MAKE_A_HANDOUT}")


def _judges_in(worksheet: Path) -> set[str]:
    definitions = statements(script_cells(worksheet)[0])
    judges = (each for each in definitions if any(map(called, getattr(each, "decorator_list", []))))
    return {str(defined_by(each)) for each in judges}


def _answers(cells: list[str], names: set[str]) -> list[tuple[str, str]]:
    """Each statement, at any depth of `if`, that defines one of the names."""
    found = []
    for cell in cells:
        waiting = statements(cell)
        while waiting:
            if (name := defined_by(statement := waiting.pop())) in names:
                found.append((str(name), ast.unparse(statement)))
            elif name is None:
                waiting += [*getattr(statement, "body", []), *getattr(statement, "orelse", [])]
    return found


def _without_outputs(notebook: Any) -> bytes:
    """Under the browser's kernel, or JupyterLite would ask every student which one to use."""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    notebook["metadata"] = {"kernelspec": KERNEL}
    return json.dumps(notebook, indent=1).encode()
