"""The students' copy of a teacher's worksheet, and the proof that it marks as it should."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from playground.core.errors import quoted
from playground.core.words import listed
from playground.course.checking.cells import code_cells, defined_by, read_notebook, script_cells, statements
from playground.course.checking.checker_calls import checker_calls, topic_in
from playground.course.checking.exercise import exercises_in
from playground.course.checking.worksheet import check_given, is_file, worksheet_to_mark
from playground.course.handout import materials
from playground.course.handout.blanking import STUDENTS_COPY, Findings, blanked
from playground.course.handout.hidden_cases import has_hidden_cases, without_hidden_cases
from playground.course.handout.notebooks import notebook_text
from playground.course.marking import confinement
from playground.course.marking.marking import Marker, Marks
from playground.course.marking.processes import StudentProcesses
from playground.course.marking.student import Provisions
from playground.course.marking.unpacking import copy_files
from playground.runtime import files, own_files

Places = dict[Path, Path]
"""The teacher's files, by their places in a student's folder."""

LIST_HIDDEN = """
import runpy, sys
defined = runpy.run_path(sys.argv[1]).values()
left = [each.name for each in defined if getattr(each, "judge", None) and each.hidden]
sys.exit(f"{left[0]} still has some." if left else 0)
"""


@dataclass(frozen=True)
class StudentsCopy:
    source: Path
    solved: dict[str, Any]
    blank: dict[str, Any]
    findings: Findings
    files: Places
    """The exercises, the files of `--with`, and all that they and the blank notebook need."""
    scripts: dict[Path, str]
    """The text of those that had hidden cases, without them."""

    @classmethod
    def of(cls, source: Path) -> Self:
        """The students' copy of a solved notebook.

        It runs the file that the notebook's Checker names, as `--with` would.
        """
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
        if len({call.topic for call in checker_calls(code_cells(solved))}) > 1:
            raise ValueError(f"{files.named(source)} has Checkers for two worksheets. Give each a notebook.")
        if is_file(topic):
            if Path(topic).name != topic:
                raise ValueError(
                    f'Put the exercises beside the notebook, and write Checker("{Path(topic).name}").'
                )
            own_files.run([own_files.read(source.parent / topic)])
        check_given()
        folder, names, findings = source.parent.resolve(), worksheet_to_mark(topic).exercises, Findings()
        blank = blanked(solved, names, findings, folder)
        (of_scripts, scripts), of_notebook = _students_scripts(), _files_of_notebook(blank, folder)
        of_notebook = {
            place: path
            for place, path in of_notebook.items()
            if place in of_scripts or place not in _files_of_scripts()
        }
        findings.doubts += _holding_answers(
            [path for path in of_notebook.values() if path not in of_scripts.values()], names
        )
        return cls(
            source,
            solved,
            blank,
            findings,
            of_scripts | of_notebook | _linked(blank, source, findings),
            scripts,
        )

    def check_place(self, folder: Path) -> None:
        """Refuse a folder that the copy may not be written to.

        Only an earlier students' copy is ever replaced.
        """
        notebook, own = folder / self.source.name, [self.source, *self.files.values()]
        if folder.resolve() in {path.resolve().parent for path in own}:
            raise ValueError(f"{files.named(folder)} holds your own files. Give --output another folder.")
        if notebook.exists() and _is_students_copy(notebook):
            return
        others = [folder / place for place, path in self.files.items() if _differs(folder / place, path)]
        if taken := [notebook] if notebook.exists() else others:
            raise ValueError(
                f"{files.named(taken[0])} is there already. Move it, or give --output another folder."
            )

    def marks(self, seconds: float, seed: int, unconfined: bool) -> tuple[Marks, Marks]:
        """The marks of the solved notebook and the blank one, with only the hand-out's files."""
        for_solutions = _files_of_notebook(self.solved, self.source.parent.resolve())
        with tempfile.TemporaryDirectory(prefix="playground-", ignore_cleanup_errors=True) as scratch:
            handed_out, extra = Path(scratch, "handout").resolve(), Path(scratch, "extra")
            places = self.files | _files_of_scripts()  # with those of the hidden cases, as in marking
            copy_files(places, handed_out)
            copy_files(for_solutions, extra)
            scripts = [replace(file, path=handed_out / file.path.name) for file in own_files.LOADED]
            provisions = _provisions(scripts, places, [handed_out], [self.source], unconfined)
            with StudentProcesses(provisions) as processes:
                marker = Marker(processes, seconds, seed)
                return marker.notebook(code_cells(self.solved), extra), marker.notebook(
                    code_cells(self.blank), None
                )

    def write(self, folder: Path) -> list[Path]:
        files.make_folder(folder)
        files.write_whole(folder / self.source.name, notebook_text(self.blank))
        copy_files({place: path for place, path in self.files.items() if place not in self.scripts}, folder)
        for place, text in self.scripts.items():
            files.make_folder((folder / place).parent)
            files.write_whole(folder / place, text)
        for place, path in _files_of_scripts().items():  # of a case that was not yet hidden last time
            if place not in self.files and (folder / place).is_file() and not _differs(folder / place, path):
                (folder / place).unlink()
        return [folder / place for place in [Path(self.source.name), *self.files]]


def faults(solved: Marks, blank: Marks) -> list[str]:
    """Why the solved notebook does not get full marks, or the blank one none, or what the copy lacks."""
    said = [*solved.problems, *(answer.verdict.what for answer in solved.answers)]
    lacks_a_file = any("FileNotFoundError" in each for each in said)
    return [
        *(
            f"In the solved notebook, {answer.exercise.name} is not right. {answer.verdict.what}"
            for answer in solved.answers
            if not answer.verdict
        ),
        *(
            f"In the students' copy, {answer.exercise.name} is {'' if answer.verdict else 'partly '}right "
            "already. Make its judge stricter, or put more between # BEGIN SOLUTION and # END SOLUTION."
            for answer in blank.answers
            if answer.verdict.share
        ),
        *["A file is missing from the copy. Put it beside the notebook, and its name in quotes."]
        * lacks_a_file,
    ]


def blank_notebooks(private: Collection[Path]) -> Iterator[tuple[str, dict[str, Any], Path]]:
    """For each notebook beside a file of `--with`: its worksheet's name, its blank copy, its folder."""
    for folder in {file.path.parent for file in own_files.LOADED}:
        for path in materials.apart_from(sorted(folder.glob("*.ipynb")), private):
            with suppress(ValueError, KeyError):  # a notebook of something else
                notebook = read_notebook(path)
                if is_file(topic := topic_in(code_cells(notebook)) or ""):
                    worksheet = worksheet_to_mark(topic)
                    yield worksheet.name, blanked(notebook, worksheet.exercises, folder=folder), folder


def provisions_for_marking(private: Collection[Path], unconfined: bool) -> Provisions:
    """What hand-ins may use: the files that `handout` gave the class, and none that is `private`."""
    folders = {file.path.parent for file in own_files.LOADED}
    places = _files_of_scripts()
    for _, blank, folder in blank_notebooks(private):
        places |= _files_of_notebook(blank, folder)
    # A worksheet that lies among the hand-ins has its files there too.
    apart = [path for path in private if not any(folder.is_relative_to(path) for folder in folders)]
    allowed = materials.apart_from(places.values(), apart)
    places = {place: path for place, path in places.items() if path in allowed}
    listable = {path.parent for path in allowed} - folders  # or a package's modules could not be found
    if materials.lists_folders(path for path in allowed if path.suffix == ".py"):
        listable |= folders
    return replace(
        _provisions(own_files.LOADED, places, allowed, private, unconfined), listable=list(listable)
    )


def _provisions(
    scripts: list[own_files.OwnFile],
    copies: Places,
    readable: list[Path],
    private: Collection[Path],
    unconfined: bool,
) -> Provisions:
    folders = {file.path.parent for file in own_files.LOADED}
    python_path = [folder for folder in sys.path if Path(folder).resolve() not in folders]
    if unconfined or not confinement.landlock_version():
        return Provisions(scripts, python_path, copies)
    return Provisions(
        scripts, python_path, copies, [*readable, *confinement.what_python_needs([*private, *folders])]
    )


def _files_of_scripts() -> Places:
    return {
        path.relative_to(file.path.parent): path
        for file in own_files.LOADED
        for path in materials.files_of_script(file.path)
    }


def _students_scripts() -> tuple[Places, dict[Path, str]]:
    """The scripts' files that students need once the hidden cases are gone, and the scripts that had some."""
    every, texts = _files_of_scripts(), {}
    for place, path in every.items():
        if path.suffix == ".py" and has_hidden_cases(source := script_cells(path)[0]):
            texts[place] = without_hidden_cases(source)
    if not any(
        each.hidden for file in own_files.LOADED for each in exercises_in(own_files.module_of(file)).values()
    ):
        return every, {}
    with tempfile.TemporaryDirectory(prefix="playground-") as scratch:
        folder = Path(scratch).resolve()
        copy_files(every, folder)
        for place, text in texts.items():
            files.write_whole(folder / place, text)
        scripts = [folder / file.path.name for file in own_files.LOADED]
        _check_nothing_is_hidden_in(scripts)
        needed = {
            path.relative_to(folder) for script in scripts for path in materials.files_of_script(script)
        }
    kept = {place: path for place, path in every.items() if place in needed}
    return kept, {place: text for place, text in texts.items() if place in kept}


def _check_nothing_is_hidden_in(scripts: list[Path]) -> None:
    """Run them as a student would, in a Python that has not imported the teacher's own modules."""
    for script in scripts:
        command = [sys.executable, "-c", LIST_HIDDEN, script.name]
        done = subprocess.run(command, cwd=script.parent, capture_output=True, text=True, errors="replace")
        if done.returncode:
            why = done.stderr.strip().rpartition("\n")[2]
            raise ValueError(
                f"The hidden cases could not be taken out of {script.name}. {why} Write them in "
                "@exercise itself, as hidden=lambda rng: [...], or in a function that nothing else uses."
            )


def _files_of_notebook(notebook: dict[str, Any], folder: Path) -> Places:
    return {path.relative_to(folder): path for path in materials.files_of(code_cells(notebook), folder)}


def _linked(notebook: dict[str, Any], source: Path, findings: Findings) -> Places:
    """The files that its text shows or links to."""
    folder, places = source.parent.resolve(), {}
    for index, cell in enumerate(notebook["cells"]):
        for link in materials.links_in("".join(cell["source"])) if cell["cell_type"] == "markdown" else []:
            path, name = Path(os.path.normpath(folder / link.path)), quoted(link.path, 100)
            if path.is_relative_to(folder) and os.path.isfile(path) and path.suffix.lower() != ".ipynb":  # noqa: PTH113
                places[path.relative_to(folder)] = path
            elif link.is_shown:
                findings.doubt(index, f"shows {name}, which is not in the notebook's folder. Put it there.")
            elif path != folder / source.name:
                findings.remarks.append(f"Cell {index + 1}: it links to {name}, which is not handed out.")
    return places


def _holding_answers(paths: list[Path], names: Collection[str]) -> list[str]:
    doubts = []
    for path in (path for path in paths if path.suffix == ".py"):
        if held := sorted({str(defined_by(each)) for each in statements(script_cells(path)[0])} & set(names)):
            doubts.append(
                f"The notebook needs {files.named(path)}, which defines {listed(held)}. Move that out."
            )
    return doubts


def _is_students_copy(path: Path) -> bool:
    try:
        return STUDENTS_COPY in read_notebook(path)["metadata"]
    except (ValueError, TypeError, KeyError):
        return False


def _differs(copy: Path, original: Path) -> bool:
    return copy.exists() and files.read_up_to(copy, -1) != files.read_up_to(original, -1)
