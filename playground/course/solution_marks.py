"""The marks with which a teacher says what is a solution, and what is given to the students."""

import ast
import difflib
import re
import textwrap
from collections.abc import Collection, Iterator

from playground.course.cells import defined_by, lines_of, statements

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
        source = f"{source[: begin.start()]}*Your answer here.*{source[end.end() :]}"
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
