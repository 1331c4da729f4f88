"""The files that go with a worksheet or a script: those that its code imports or names, or its text links to.

`handout` copies them and a site publishes them. They are all that a hand-in may read of the teacher's folder.
"""

import ast
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from playground.course.checking.cells import called, nodes_in, script_cells
from playground.course.marking.unpacking import is_clutter

TAKES_A_PATH = re.compile(r"Path|with_name|join|joinpath|listdir|scandir|walk|append|insert")
LISTS_A_FOLDER = re.compile(r"[ir]?glob|iterdir|listdir|scandir|walk")
WRITES = re.compile(r"save\w*|to_\w+|write\w*|dump")
AS_A_PROGRAM = ("__name__ == '__main__'", "'__main__' == __name__")
FILE_NAME = re.compile(r"[^\n]{1,250}")
PATTERN = re.compile(r"(?:\*\*/)?(?:\*?[\w?/ -])*\*?\.\w+")
"""Such as maze*.txt. It must have an ending, or any text that is put together would fit every file."""


class Link(NamedTuple):
    path: str
    is_shown: bool
    """As a picture is, so that the text is broken without it."""


def files_of(code: Iterable[str], folder: Path) -> list[Path]:
    """The files in `folder` and below that this code imports or names, with those that they need in turn."""
    return _needed_by(nodes_in(code), folder)


def _needed_by(nodes: list[ast.AST], folder: Path) -> list[Path]:
    found: dict[Path, None] = {}
    waiting = [(nodes, folder)]
    while waiting:
        nodes, place = waiting.pop()
        for path in [*_imported(nodes, place, folder), *_named(nodes, place), *_named(nodes, folder)]:
            is_ours = path.is_relative_to(folder) and not any(
                map(is_clutter, path.parts[len(folder.parts) :])
            )
            if is_ours and path not in found and path.suffix.lower() != ".ipynb":  # which may be solved
                found[path] = None
                if path.suffix == ".py":
                    waiting.append((_nodes_of(path), path.parent))
    return sorted(found)


def files_of_script(script: Path) -> list[Path]:
    """A script, and all the files that it needs."""
    nodes = _nodes_of(script)
    endings = [text for node in nodes if called(node) == "with_suffix" for text in _texts(ast.walk(node))]
    twins = [script.with_name(script.stem + ending) for ending in endings if re.fullmatch(r"\.\w+", ending)]
    needed = _needed_by([*nodes, *(ast.Constant(twin.name) for twin in twins)], script.parent)
    return sorted({script, *needed})


def lists_folders(scripts: Iterable[Path]) -> bool:
    """Whether any looks at what a folder holds. Were that forbidden, it would find nothing, in silence."""
    return any(LISTS_A_FOLDER.fullmatch(called(node)) for script in scripts for node in _nodes_of(script))


def _nodes_of(script: Path) -> list[ast.AST]:
    """The parts of its code that count when it is imported."""
    try:
        nodes = nodes_in(script_cells(script))
    except ValueError:  # Python says what is wrong with it, if it is ever run
        return []
    guards = [node for node in nodes if isinstance(node, ast.If) and ast.unparse(node.test) in AS_A_PROGRAM]
    unused = {id(part) for guard in guards for statement in guard.body for part in ast.walk(statement)}
    if not any(called(node) == "main" and id(node) not in unused for node in nodes):
        mains = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == "main"]
        unused |= {id(part) for main in mains for part in ast.walk(main)}
    return [node for node in nodes if id(node) not in unused]


def _imported(nodes: list[ast.AST], place: Path, folder: Path) -> Iterator[Path]:
    """The files that these nodes import.

    `place` is the folder of the importing script, and `folder` is on Python's path.
    """
    for node in nodes:
        match node:
            case ast.Import(names):
                start, modules = folder, [each.name for each in names]
            case ast.ImportFrom(module, names, level):
                start = [folder, place, *place.parents][min(level, len(place.parts))]
                modules = [f"{module or ''}.{each.name}" for each in names]
            case ast.Call(args=[ast.Constant(str(name)), *_]) if called(node) == "import_module":
                start, modules = folder, [name]
            case _:
                continue
        for dotted in modules:
            if start == folder and dotted.partition(".")[0] in (*sys.stdlib_module_names, "playground"):
                continue
            path = start
            for part in filter(str.isidentifier, dotted.split(".")):
                path /= part
                yield from filter(Path.is_file, [path.with_suffix(".py"), path / "__init__.py"])


def _named(nodes: list[ast.AST], folder: Path) -> list[Path]:
    """The files whose names stand in quotes. A named folder gives those named in it, or else all."""
    written = {id(part) for node in nodes for target in _written_by(node) for part in ast.walk(target)}
    nodes = [node for node in nodes if id(node) not in written]
    names = [name for name in _texts(nodes) if FILE_NAME.fullmatch(name) and _stays_inside(name)]
    as_paths = {*_texts(part for node in nodes for part in _paths_in(node)), *(n for n in names if "/" in n)}
    found: list[Path] = []
    used: set[str] = set()
    for inner in {folder / name for name in names if name in as_paths and _is(Path.is_dir, folder / name)}:
        inside = {name: _fitting(inner, name) for name in names}
        used |= {name for name, paths in inside.items() if paths and "*" in name}
        found += [path for paths in inside.values() for path in paths] or filter(
            Path.is_file, inner.rglob("*")
        )
    return [*found, *(path for name in names if name not in used for path in _fitting(folder, name))]


def _texts(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Each text in quotes. In an f-string, a star stands for whatever is filled in."""
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.JoinedStr):
            yield "".join(str(part.value) if isinstance(part, ast.Constant) else "*" for part in node.values)


def _paths_in(node: ast.AST) -> list[ast.expr]:
    """The parts of a node in which a word may be a folder's name. Elsewhere, "back" is only a word."""
    match node:
        case ast.BinOp(left, ast.Div(), right):
            return [left, right]
        case ast.Assign([ast.Name(name)], value) if name.isupper():
            return [value]
        case ast.Call(args=arguments) if TAKES_A_PATH.fullmatch(called(node)):
            return arguments
    return []


def _written_by(node: ast.AST) -> list[ast.expr]:
    """What names a file that this call writes. The teacher's copy of such a file may hold answers."""
    if not isinstance(node, ast.Call):
        return []
    if WRITES.fullmatch(called(node)):
        if called(node).startswith("write"):  # what it is given is mostly the content
            return [node.func, *(first for first in node.args[:1] if isinstance(first, ast.Constant))]
        return node.args[:1]
    modes = _texts([*node.args, *(keyword.value for keyword in node.keywords)])
    writes = called(node) == "open" and any(re.fullmatch(r"[wxa][bt]*|[wx][bt+]*", mode) for mode in modes)
    return [node.func, *node.args] if writes else []


def _fitting(folder: Path, name: str) -> list[Path]:
    if "*" in name and PATTERN.fullmatch(name):
        return [path for path in folder.glob(name) if path.is_file() and path.suffix not in (".py", ".zip")]
    return [folder / name] if _is(Path.is_file, folder / name) else []


def _is(kind: Callable[[Path], bool], path: Path) -> bool:
    try:
        return kind(path)
    except OSError:  # too long for a name
        return False


def _stays_inside(name: str) -> bool:
    path = Path(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts


def apart_from(paths: Iterable[Path], private: Collection[Path]) -> list[Path]:
    """The paths that are not private, and in no private folder."""
    return [path for path in paths if not any(map(path.resolve().is_relative_to, private))]


def links_in(markdown: str) -> list[Link]:
    """The links that lead to a file, and not to the web or to a place in the notebook."""
    links = []

    class Reader(HTMLParser):
        def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
            for name, value in attributes:
                if name in ("src", "href") and value and not re.match(r"#|//|(?!file:)\w[\w+.-]+:", value):
                    links.append(Link(unquote(urlsplit(value).path), name == "src"))

    Reader().feed(MarkdownIt().render(markdown))
    return links
