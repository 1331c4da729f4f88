"""The students' copy of a teacher's worksheet, and the proof that it marks as it should."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from playground.core import files, own_files
from playground.course.blanking import STUDENTS_COPY, blanked
from playground.course.cells import code_cells, read_notebook, script_cells, topic_in
from playground.course.handout import make_folder, notebook_text
from playground.course.marking import Marks
from playground.course.worksheet import is_file, worksheet_to_mark


@dataclass(frozen=True)
class StudentsCopy:
    source: Path
    solved: dict[str, Any]
    blank: dict[str, Any]
    scripts: list[Path]
    """The exercises, the files of `--with`, and the neighbours that those import."""

    @classmethod
    def of(cls, source: Path) -> Self:
        """It runs the file that the notebook's Checker names, as `--with` would."""
        try:
            solved = read_notebook(source)
            topic = topic_in(code_cells(solved))
        except files.NoSuchFile:
            raise
        except ValueError as error:
            raise ValueError(f"{files.named(source)}: {error}") from None
        if "cells" not in solved:
            raise ValueError(f"{files.named(source)} is in an old format. Open and save it in JupyterLab.")
        if not topic:
            raise ValueError(f'No cell of {files.named(source)} makes a Checker, as in Checker("week3.py").')
        if is_file(topic):
            if Path(topic).name != topic:
                raise ValueError(
                    f'Put the exercises beside the notebook, and write Checker("{Path(topic).name}").'
                )
            own_files.run([own_files.read(source.parent / topic)])
        return cls(source, solved, blanked(solved, worksheet_to_mark(topic).exercises), _scripts())

    def check_place(self, folder: Path) -> None:
        """Only an earlier students' copy is ever replaced."""
        notebook = folder / self.source.name
        if folder.resolve() in {path.resolve().parent for path in [self.source, *self.scripts]}:
            raise ValueError(f"{files.named(folder)} holds your own files. Give --output another folder.")
        if notebook.exists() and _is_students_copy(notebook):
            return
        others = [path for path in self.scripts if _differs(folder / path.name, path)]
        if taken := [notebook] if notebook.exists() else [folder / path.name for path in others]:
            raise ValueError(
                f"{files.named(taken[0])} is there already. Move it, or give --output another folder."
            )

    def write(self, folder: Path) -> list[Path]:
        texts = {self.source.name: notebook_text(self.blank)}
        texts |= {path.name: script_cells(path)[0] for path in self.scripts}
        make_folder(folder)
        for name, text in texts.items():
            files.write_whole(folder / name, text)
        return [folder / name for name in texts]


def faults(solved: Marks, blank: Marks) -> list[str]:
    """Why the solved notebook does not get full marks, or the blank one none."""
    return [
        *(
            f"In the solved notebook, {answer.exercise.name} is not right. {answer.verdict.what}"
            for answer in solved.answers
            if not answer.verdict
        ),
        *(
            f"In the students' copy, {answer.exercise.name} is right already. Make its judge stricter, "
            "or put more between # BEGIN SOLUTION and # END SOLUTION."
            for answer in blank.answers
            if answer.verdict
        ),
    ]


def _scripts() -> list[Path]:
    folders = {file.path.parent for file in own_files.LOADED}
    imported = (
        getattr(module, "__file__", None) for name, module in sys.modules.items() if name != "__main__"
    )
    return sorted({Path(name) for name in imported if name and Path(name).parent in folders})


def _is_students_copy(path: Path) -> bool:
    try:
        return STUDENTS_COPY in read_notebook(path)["metadata"]
    except (ValueError, TypeError, KeyError):
        return False


def _differs(copy: Path, script: Path) -> bool:
    return copy.exists() and script_cells(copy) != script_cells(script)
