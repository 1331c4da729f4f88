"""Finding the Checker in a notebook's code, without running it."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from playground.course.checking.cells import called, nodes_in, statements

IN_BROKEN_CODE = re.compile(r"""(?m)^[^#\n]*?\bChecker\(\s*(?:topic\s*=\s*)?(?:Path\()?r?(["'])(.+?)\1""")
MAKES_A_PATH = ("Path", "PurePath", "str", "fspath", "join", "joinpath", "abspath", "with_name")


class Written(NamedTuple):
    """An expression, and the index of its cell."""

    cell: int
    code: ast.expr


class CheckerCall(NamedTuple):
    topic: str | None
    """None if only running the notebook would tell."""
    student: Written | None = None


def topic_in(cells: list[str]) -> str | None:
    """What its first Checker names: which worksheet this is, whatever its file is called."""
    calls = list(checker_calls(cells))
    topic = next((call.topic for call in calls if call.topic), None)
    if calls and not topic:
        raise ValueError('Its Checker does not name the exercises in quotes, as in Checker("week3.py").')
    return topic


def checker_calls(cells: list[str]) -> Iterator[CheckerCall]:
    """Each of them, in order, with a variable followed to what was last assigned to it."""
    names = {"Checker"}
    known: dict[str, Written] = {}
    for index, cell in enumerate(cells):
        if not statements(cell) and (found := IN_BROKEN_CODE.search(cell)):
            yield CheckerCall(found[2])
        for node in nodes_in([cell]):
            match node:
                case ast.alias("Checker", str(alias)):
                    names.add(alias)
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ):
                    known[name] = _followed(Written(index, value), known)
                case ast.Call(_, arguments, keywords) if called(node) in names:
                    given = dict(zip(("topic", "student"), arguments, strict=False))
                    given |= {keyword.arg: keyword.value for keyword in keywords if keyword.arg}
                    student = given.get("student")
                    signed = _followed(Written(index, student), known) if student else None
                    yield CheckerCall(_text_of(given.get("topic"), known), signed)


def checker_variables(cells: list[str]) -> set[str]:
    """What the notebook calls its Checker."""
    assignments = (node for node in nodes_in(cells) if isinstance(node, ast.Assign))
    return {
        "check",
        *(ast.unparse(each.targets[0]) for each in assignments if called(each.value) == "Checker"),
    }


def _followed(written: Written, known: dict[str, Written]) -> Written:
    return known.get(written.code.id, written) if isinstance(written.code, ast.Name) else written


def _text_of(code: ast.expr | None, known: dict[str, Written]) -> str | None:
    """The text that it comes to. Of a path that is put together, that is the last part."""
    match code:
        case ast.Constant(str(value) | int(value)):
            return str(value)
        case ast.Name(name) if name in known:
            return _text_of(known[name].code, {key: each for key, each in known.items() if key != name})
        case ast.FormattedValue(last, -1, None) | ast.BinOp(_, ast.Div(), last):
            return _text_of(last, known)
        case ast.Call(args=[*_, last]) if called(code) in MAKES_A_PATH:
            return _text_of(last, known)
        case ast.Call(ast.Attribute(path, "resolve" | "absolute" | "expanduser")):
            return _text_of(path, known)
        case ast.BinOp(left, ast.Add(), right):
            return _text_of(ast.JoinedStr([left, right]), known)
        case ast.JoinedStr(parts):
            text = "".join("\0" if (each := _text_of(part, known)) is None else each for part in parts)
            text = re.sub(r".*\0.*[/\\]", "", text)  # the folder does not matter
            return None if "\0" in text else text
    return None
