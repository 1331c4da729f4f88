"""Blanking a solved notebook for students."""

import ast
import builtins
import copy
import difflib
import re
import textwrap
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from playground.core.errors import quoted
from playground.core.words import listed
from playground.course.checking.cells import called, defined_by, lines_of, statements
from playground.course.checking.checker_calls import checker_calls, checker_variables
from playground.course.handout.materials import files_of
from playground.course.handout.name_flow import DEFINITIONS, Statement, rested_on, statements_of
from playground.course.marking.written import PLACEHOLDER

# The marks with which a teacher says what is a solution, and what is given to the students.

STUB = "raise NotImplementedError"
WORDS = r"(BEGIN|END)[ \t_-]*SOLUTIONS?(?![A-Z])"
IN_CODE = re.compile(rf"(?im)^([ \t]*)(?:#+|<!--)[ \t]*{WORDS}.*")
IN_TEXT = re.compile(rf"(?im)<!--+\s*{WORDS}[^\w>]*-->|^[ \t]*(?:#+|<!--)[ \t]*{WORDS}.*")
GIVEN = re.compile(r"(?i)#[ \t]*GIVEN\s*$")

LOOK_ALIKES = [
    " ".join(words)
    for edge in ("begin", "start", "end", "stop")
    for what in ("solution", "answer", "hidden tests", "mark scheme")
    for words in ((edge, what), (what, edge), (edge, "of", what))
]
SAYS_SOLUTION = re.compile(
    r"#[ \t]*SOLUTION\b|(?:BEGIN|END)[ _-]*SOLUTION"
    r"|(?i:#[ \t]*solution:[ \t]*\S|<!--\s*(?:solution|answer)\b)"
)


def is_marked_inside(statement: ast.stmt, lines: list[str]) -> bool:
    return any(map(IN_CODE.match, lines[lines_of(statement)]))


def is_given(statement: ast.stmt, lines: list[str]) -> bool:
    """Whether `# GIVEN` ends its first line, or stands alone above it."""
    first = lines_of(statement).start
    return bool(GIVEN.search(lines[first]) or (first and GIVEN.match(lines[first - 1].lstrip())))


def code_without_marked(source: str, names: Collection[str]) -> str:
    """The answers among what is marked have been blanked already, and their blanks stay."""
    for begin, end in reversed(list(_pairs(IN_CODE, source))):
        inside, indent = textwrap.dedent(source[begin.end() : end.start()]), begin[1]
        lines = inside.split("\n")
        answers = [
            "\n".join(lines[lines_of(each)]) for each in statements(inside) if defined_by(each) in names
        ]
        blanks = [code for code in answers if STUB in code or code.endswith("= ...")]
        instead = "\n\n\n".join(blanks) or (STUB if indent else "# Your code here.")
        source = source[: begin.start()] + textwrap.indent(instead, indent) + source[end.end() :]
    return source


def text_without_marked(source: str) -> str:
    for begin, end in reversed(list(_pairs(IN_TEXT, source))):
        source = f"{source[: begin.start()]}{PLACEHOLDER}{source[end.end() :]}"
    return source


def _pairs(mark: re.Pattern[str], source: str) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    begin = None
    for found in mark.finditer(source):
        word = found[found.lastindex or 0].upper()
        if word == "BEGIN" and begin is None:
            begin = found
        elif word == "END" and begin is not None:
            yield begin, found
            begin = None
        else:
            raise ValueError(f"has {word} SOLUTION out of turn. Each BEGIN needs its END.")
    if begin is not None:
        raise ValueError("has BEGIN SOLUTION without END SOLUTION.")


def stray_mark(source: str) -> str | None:
    """A line that seems meant as a mark, but is misspelt, misplaced, or of another tool."""
    for line in source.split("\n"):
        comments = re.findall(r"(?:#|<!-+|===)([^#>]*)", line)
        words = [" ".join(re.findall(r"[a-z]+", comment.lower())) for comment in comments]
        starts = [" ".join(each.split()[:count]) for each in words for count in (2, 3)]
        is_like = any(difflib.get_close_matches(each, LOOK_ALIKES, cutoff=0.88) for each in words)
        if is_like or SAYS_SOLUTION.search(line) or {"begin solution", "end solution"} & set(starts):
            return line.strip()
    return None


# Taking the solutions out of a solved notebook. What may be part of one goes, or is asked about.

STUDENTS_COPY = "playground_students_copy"
"""A key in the notebook's metadata."""

EITHER_MARK = (
    "Put # GIVEN above it if students get it, or else # BEGIN SOLUTION and # END SOLUTION around it."
)


@dataclass
class Findings:
    remarks: list[str] = field(default_factory=list)
    """What was decided without a mark."""
    doubts: list[str] = field(default_factory=list)
    """What the teacher must decide, before the copy is fit to hand out."""

    def doubt(self, cell: int, words: str) -> None:
        self.doubts.append(f"Cell {cell + 1} {words}")


def blanked(
    notebook: dict[str, Any],
    names: Collection[str],
    findings: Findings | None = None,
    folder: Path | None = None,
) -> dict[str, Any]:
    """A copy without outputs, and without the answers of these names. The notebook lies in `folder`."""
    findings, notebook = findings or Findings(), copy.deepcopy(notebook)
    cells = notebook["cells"]
    sources = [re.sub(r"\r\n?", "\n", "".join(cell["source"])) for cell in cells]
    is_code = [cell["cell_type"] == "code" for cell in cells]
    code = _Code([each * is_code[index] for index, each in enumerate(sources)], names, findings, folder)
    texts = [""] * len(cells)
    code.take_out_answers()
    for index, source in enumerate(sources):
        try:
            if is_code[index]:
                code.cells[index] = code_without_marked(code.cells[index], names)
            else:
                texts[index] = text_without_marked(source)
        except ValueError as error:
            raise ValueError(f"Cell {index + 1} {error}") from None
    code.take_out_helpers("\n".join(texts))
    code.check_what_is_left()
    code.take_out_signature()
    for index, cell in enumerate(cells):
        left = code.cells[index] or texts[index]
        if stray := stray_mark(left):
            right = "# BEGIN SOLUTION, on a line of its own" if is_code[index] else "<!-- BEGIN SOLUTION -->"
            findings.doubt(index, f"has {quoted(stray, 80)}, which is no mark. Write {right}, or reword it.")
        elif left == sources[index] and _is_tagged_as_solution(cell):
            findings.doubt(index, "is tagged as a solution. Mark that with BEGIN SOLUTION and END SOLUTION.")
        _refill(cell, left)
    notebook.setdefault("metadata", {}).pop("widgets", None)  # the saved state of what was displayed
    notebook["metadata"][STUDENTS_COPY] = True
    return notebook


def _is_tagged_as_solution(cell: dict[str, Any]) -> bool:
    metadata = cell.get("metadata", {})
    return "solution" in metadata.get("tags", []) or bool(metadata.get("nbgrader", {}).get("solution"))


def _refill(cell: dict[str, Any], source: str) -> None:
    """Give it this source, no outputs, and only the pasted pictures that it still shows."""
    cell["source"] = source.splitlines(keepends=True)
    if cell["cell_type"] == "code":
        cell.update(outputs=[], execution_count=None)
    pasted = cell.pop("attachments", {})
    if shown := {
        name: each for name, each in pasted.items() if f"attachment:{name}" in source + unquote(source)
    }:
        cell["attachments"] = shown


class _Code:
    """A notebook's code while it is blanked. A cell of text counts as an empty one."""

    def __init__(
        self, cells: list[str], names: Collection[str], findings: Findings, folder: Path | None
    ) -> None:
        self.cells, self._original = list(cells), cells
        self._answers, self._findings, self._folder = set(names), findings, folder
        self._checkers = checker_variables(cells)
        self._solved = self._statements()
        defined = {name for each in self._solved if isinstance(each.code, DEFINITIONS) for name in each.binds}
        self._values = self._answers - defined
        self._unbound: set[str] = set()
        """Other names, which the statements that were taken out had bound."""

    def _statements(self) -> list[Statement]:
        return statements_of(self.cells, self._checkers)

    def take_out_answers(self) -> None:
        """Each answer becomes a blank, and the steps that built it go."""
        edits: dict[Statement, list[str]] = {}
        has_blank: set[tuple[int, str]] = set()
        for each in self._solved:
            lines = self._original[each.cell].split("\n")
            has_block = hasattr(each.code, "body")
            if is_given(each.code, lines) or (has_block and is_marked_inside(each.code, lines)):
                continue
            if isinstance(each.code, DEFINITIONS) and each.binds & self._answers:
                edits[each] = _stubbed(each.code, lines)
            elif checked := self._checked_in_place(each):
                edits[each] = [f"{' ' * each.code.col_offset}{checked}"]
            elif not (built := self._answers_built_by(each)):
                continue
            elif isinstance(each.code, DEFINITIONS):
                self._findings.doubt(
                    each.cell, f"has {each.code.name}, which builds {_all(built)}. {EITHER_MARK}"
                )
            else:
                new = (built & each.binds) - each.reads
                blanks = sorted(name for name in new if (each.cell, name) not in has_blank)
                has_blank |= {(each.cell, name) for name in new}
                edits[each] = [f"{' ' * each.code.col_offset}{name} = ..." for name in blanks]
                self._unbound |= each.binds - self._answers
                if has_block or not blanks:
                    self._remark(each.cell, f"took out the steps that build {_all(built)}.")
        self._edit(edits, self._solved)

    def _checked_in_place(self, each: Statement) -> str | None:
        """The blank for a check that holds its answer, as `check(guess=17)` does."""
        match each.code:
            case ast.Expr(ast.Call(ast.Name(check), [], [ast.keyword(str(name), value)])):
                if check in self._checkers and name in self._answers and ast.unparse(value) != name:
                    return f"{check}({name}=...)"
        return None

    def _answers_built_by(self, each: Statement) -> set[str]:
        match each.code:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name(function))) if name == function:
                return set()  # as in `bfs = bfs(maze)`, which only uses the name again
            case ast.Assert():
                return each.reads & self._values
            case ast.FunctionDef(body=body):
                inner = {code.name for code in body if isinstance(code, DEFINITIONS)}
                return (each.alters | inner) & self._answers
            case ast.Assign([ast.Name(alias)], ast.Name(name)) if name in self._values:
                if any(alias in other.alters for other in self._solved):
                    self._findings.doubt(each.cell, f"builds {name} as {alias}. {EITHER_MARK}")
        later = self._solved[self._solved.index(each) + 1 :]
        unfinished = {name for name in each.may_alter & self._values if self._is_unfinished(name, later)}
        return (each.binds | each.alters | unfinished) & self._answers

    def _is_unfinished(self, name: str, later: list[Statement]) -> bool:
        """Whether this value has its last check still to come, or has none at all."""
        checks = [each for each in self._solved if name in each.reads and each.reads & self._checkers]
        checks = [each for each in checks if any(called(n) in self._checkers for n in ast.walk(each.code))]
        return not checks or checks[-1] in later

    def take_out_helpers(self, text: str) -> None:
        """What only answers used goes, if it shares a cell with one and the `text` does not name it."""
        left = self._statements()
        kept = {each.key for each in left}
        gone = [each for each in self._solved if each.key not in kept]
        fixed = self._answers | self._checkers | self._libraries()
        used = {each.key for each in rested_on(gone, self._solved, fixed)}
        helpers = [each for each in left if each.key in used and not self._is_given(each)]
        needed = rested_on([each for each in left if each not in helpers], left, fixed)
        text += "\n".join(_docstrings(each for each in left if each not in helpers))
        edits: dict[Statement, list[str]] = {}
        for each in helpers:
            names = (each.binds or each.alters or each.may_alter) - fixed
            is_named = any(re.search(rf"`{name}\b|\b(?=\w\w\w){name}\b", text) for name in names)
            if each in needed:
                self._remark(each.cell, f"kept {_all(names)}, which answers use, but other code too.")
            elif each.cell in {other.cell for other in gone} and not is_named:
                self._remark(each.cell, f"took out {_all(names)}, which only answers use.")
                edits[each] = []
            else:
                self._findings.doubt(each.cell, f"has {_all(names)}, which only answers use. {EITHER_MARK}")
        self._edit(edits, left)
        self._check_unreadable({name for each in gone for name in each.reads}, left)

    def _libraries(self) -> set[str]:
        """The names that are imported from elsewhere than beside the notebook."""
        imports = [each for each in self._solved if isinstance(each.code, ast.Import | ast.ImportFrom)]
        own = [each for each in imports if self._folder and files_of([ast.unparse(each.code)], self._folder)]
        return {name for each in imports if each not in own for name in each.binds}

    def _is_given(self, each: Statement) -> bool:
        return is_given(each.code, self.cells[each.cell].split("\n"))

    def _check_unreadable(self, used: set[str], left: list[Statement]) -> None:
        unknown = used - {name for each in left for name in each.binds} - set(dir(builtins))
        for index, cell in enumerate(self.cells):
            lines = [line for line in cell.split("\n") if line.strip()]
            if statements(cell) or all(line.lstrip().startswith("#") for line in lines):
                continue
            named = set(re.findall(r"\w+", cell)) & (self._answers | unknown)
            if statements(self._original[index]):
                self._findings.doubt(
                    index, "is no longer Python without its solution. Mark whole statements."
                )
            elif named and not any(map(GIVEN.search, lines)):
                self._findings.doubt(
                    index, f"cannot be read as Python, and names {_all(named)}. {EITHER_MARK}"
                )

    def check_what_is_left(self) -> None:
        left = self._statements()
        missing = self._unbound - {name for each in left for name in each.binds}
        for each in left:
            if names := each.reads & missing:
                self._findings.doubt(
                    each.cell, f"needs {_all(names)}, which is made together with an answer."
                )
        for index, cell in enumerate(self.cells):
            for found in re.finditer(r"(?m)^[ \t]*#[# \t]*((?:def|class) +(\w+).*:|(\w+) *=.*)$", cell):
                is_code = found[2] or (statements(found[1]) and "..." not in found[1])
                if (name := found[2] or found[3]) in self._answers and is_code:
                    self._findings.doubt(
                        index, f"has {name} in a comment. Delete that, or mark it as a solution."
                    )

    def take_out_signature(self) -> None:
        signatures = dict.fromkeys(call.student for call in checker_calls(self.cells) if call.student)
        for index, code in reversed(signatures):
            if isinstance(code, ast.Constant) and isinstance(code.value, str):
                lines = self.cells[index].encode().split(b"\n")
                first, last = code.lineno - 1, (code.end_lineno or 0) - 1
                lines[first : last + 1] = [
                    lines[first][: code.col_offset] + b'""' + lines[last][code.end_col_offset :]
                ]
                self.cells[index] = b"\n".join(lines).decode()

    def _edit(self, edits: dict[Statement, list[str]], notebook: list[Statement]) -> None:
        """Put these lines in the place of each statement."""
        for each in sorted(edits, key=lambda each: -each.code.lineno):
            lines = self.cells[each.cell].split("\n")
            place = _with_last_comments(each.code, lines)
            start, stop = place.start, place.stop
            if _shares_a_line(each, notebook, lines):
                self._findings.doubt(
                    each.cell, f"has a solution in line {start + 1}. Give it a line of its own."
                )
                continue
            if not edits[each]:
                while (
                    start
                    and lines[start - 1].lstrip().startswith("#")
                    and not IN_CODE.match(lines[start - 1])
                ):
                    start -= 1  # a comment may give the answer away
                if not any(line.strip() for line in lines[start - 1 : start]):
                    while stop < len(lines) and not lines[stop].strip():
                        stop += 1
            cell = "\n".join([*lines[:start], *edits[each], *lines[stop:]])
            if each.code.col_offset and not statements(cell):  # it was all that its block held
                cell = "\n".join([*lines[:start], " " * each.code.col_offset + "pass", *lines[stop:]])
            self.cells[each.cell] = cell

    def _remark(self, cell: int, words: str) -> None:
        if (remark := f"Cell {cell + 1}: {words}") not in self._findings.remarks:
            self._findings.remarks.append(remark)


def _all(names: Iterable[str]) -> str:
    return listed(sorted(names) or ["a statement"])


def _docstrings(code: Iterable[Statement]) -> list[str]:
    return [ast.get_docstring(each.code) or "" for each in code if isinstance(each.code, DEFINITIONS)]


def _shares_a_line(statement: Statement, notebook: list[Statement], lines: list[str]) -> bool:
    code = statement.code
    neighbours = [each.code for each in notebook if each.cell == statement.cell and each is not statement]
    is_after_something = lines[code.lineno - 1].encode()[: code.col_offset].strip()
    return bool(is_after_something) or any(other.lineno == code.end_lineno for other in neighbours)


def _stubbed(definition: ast.stmt, lines: list[str]) -> list[str]:
    """A function keeps its signature and its docstring. A class keeps all but the bodies of its methods."""
    stubbed = list(lines)
    _stub(definition, stubbed)
    place = _with_last_comments(definition, lines)
    return stubbed[place.start : place.stop + len(stubbed) - len(lines)]


def _stub(code: ast.AST, lines: list[str]) -> None:
    if isinstance(code, ast.Assign) and isinstance(code.value, ast.Lambda):  # a method all the same
        lines[lines_of(code)] = [f"{' ' * code.col_offset}{ast.unparse(code.targets[0])} = ..."]
    elif not isinstance(code, ast.FunctionDef | ast.AsyncFunctionDef):
        for member in reversed(list(ast.iter_child_nodes(code))):
            _stub(member, lines)
    else:
        _stub_function(code, lines)


def _stub_function(definition: ast.FunctionDef | ast.AsyncFunctionDef, lines: list[str]) -> None:
    first, end = definition.body[0], _with_last_comments(definition, lines).stop
    indent = lines[definition.lineno - 1][: definition.col_offset] + "    "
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
    lines[start:end] = [indent + STUB]


def _with_last_comments(code: ast.stmt, lines: list[str]) -> slice:
    """A statement's lines, and the comments that end its block."""
    place = lines_of(code)
    stop = place.stop
    for number in range(stop, len(lines)):
        if re.match(rf"[ \t]{{{code.col_offset + 1},}}#", lines[number]) and not IN_CODE.match(lines[number]):
            stop = number + 1
        elif lines[number].strip():
            break
    return slice(place.start, stop)
