"""Taking the hidden cases out of a worksheet's source, with whatever only they use."""

import ast
import re
from collections.abc import Iterable
from typing import Any

from playground.course.checking.cells import called, defined_by, lines_of, statements


def has_hidden_cases(source: str) -> bool:
    return bool(_hidden_in(statements(source)))


def _hidden_in(code: Iterable[ast.AST]) -> list[tuple[ast.Call, ast.keyword]]:
    calls = (node for each in code for node in ast.walk(each) if isinstance(node, ast.Call))
    return [
        (call, keyword)
        for call in calls
        for keyword in call.keywords
        if keyword.arg == "hidden" and (called(call) == "exercise" or "exercise" in _read_by(call.args))
    ]


def without_hidden_cases(source: str) -> str:
    """The source as students get it. It refuses where a hidden case might stay behind."""
    used: set[str] = set()
    sliced: set[str] = set()
    while found := _hidden_in(statements(source)):
        call, keyword = found[-1]
        used |= _read_by([keyword])
        sliced |= _read_by(node.value for node in ast.walk(keyword) if isinstance(node, ast.Subscript))
        source = _without_keyword(source, call, keyword)
    while unused := _only_for_them(statements(source), used):
        used |= _read_by(unused)
        lines = source.split("\n")
        for statement in reversed(unused):
            start, stop = lines_of(statement).start, lines_of(statement).stop
            while start and lines[start - 1].startswith("#"):
                start -= 1
            del lines[start:stop]
        source = re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines))
    if shared := sorted(sliced & {str(defined_by(each)) for each in statements(source)}):
        raise ValueError(f"Hidden cases are taken from {shared[0]}, which students get. Give them their own.")
    return source


def _without_keyword(source: str, call: ast.Call, keyword: ast.keyword) -> str:
    """Cut it out, with its comments: all from the end of the argument before it to the start of the next."""
    content = source.encode()  # the tree counts columns in bytes
    starts = [0, *(found.end() for found in re.finditer(b"\n", content))]

    def span(node: Any) -> tuple[int, int]:
        return starts[node.lineno - 1] + node.col_offset, starts[(node.end_lineno or 0) - 1] + (
            node.end_col_offset or 0
        )

    others = [span(each) for each in (*call.args, *call.keywords) if each is not keyword]
    start, end = span(keyword)
    before = max((stop for _, stop in others if stop <= start), default=start)
    after = min((begin for begin, _ in others if begin >= end), default=span(call)[1] - 1)
    # Brackets around a neighbour lie outside its span, and must stay.
    left, right = (re.sub(rb"#.*", b"", part) for part in (content[before:start], content[end:after]))
    gap = left.rpartition(b",")[0] + right if b"," in left else right.partition(b",")[2]
    return (content[:before] + re.sub(rb"[ \t]+\n", b"\n", gap) + content[after:]).decode()


def _only_for_them(code: list[ast.stmt], used: set[str]) -> list[ast.stmt]:
    """The statements that define or fill something which hidden cases use, and nothing else does."""
    found = []
    for name in used:
        own = [each for each in code if name in _made_by(each)]
        if name not in _read_by(each for each in code if each not in own):
            others = {other for each in own for other in _made_by(each)} - {name}
            if not others & _read_by(each for each in code if each not in own):
                found += own
    return [each for each in code if each in found]


def _made_by(statement: ast.stmt) -> set[str]:
    """The names that a statement defines, or adds to as `SECRET.append(7)` does. A judge is never unused."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return set() if "exercise" in map(called, statement.decorator_list) else {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.Subscript(ast.Name(name), _, ast.Store()):
                names.add(name)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
                names.add(name)
    return names - _local_names(statement)


def _local_names(code: ast.AST) -> set[str]:
    loops = (node.target for node in ast.walk(code) if isinstance(node, ast.comprehension | ast.For))
    return {node.id for target in loops for node in ast.walk(target) if isinstance(node, ast.Name)}


def _read_by(code: Iterable[ast.AST]) -> set[str]:
    """The names of the file that this code reads, and not those of a function's own."""
    names: set[str] = set()
    for each in code:
        nodes = list(ast.walk(each))
        own = {node.arg for node in nodes if isinstance(node, ast.arg)} | _local_names(each)
        if isinstance(each, ast.FunctionDef):
            own |= {
                node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            }
            names |= _read_by(each.decorator_list)
        names |= {
            node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
        } - own
    return names
