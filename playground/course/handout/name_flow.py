"""Which names a notebook's statements read and change, and so which statements another one rests on."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from playground.course.checking.cells import IPYTHON, called, statements

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
CHANGES_ITS_OBJECT = re.compile(
    r"(append|extend|pop)(left)?|insert|add|(\w+_)?update|setdefault|remove|discard|sort|reverse|clear"
)
CHANGES_ITS_ARGUMENT = re.compile(r"heap\w+|insort\w*|shuffle|setattr")
ONLY_SHOWS = ("print", "display", "pprint", IPYTHON)


@dataclass(frozen=True, eq=False)
class Statement:
    cell: int
    code: ast.stmt
    is_last: bool
    """Of its cell, so that its value is shown."""

    @cached_property
    def key(self) -> tuple[int, str]:
        """The same in a copy of the notebook that has this statement unchanged."""
        return self.cell, ast.dump(self.code)

    @cached_property
    def reads(self) -> set[str]:
        return set(_read_by(self.code, set()))

    @cached_property
    def binds(self) -> set[str]:
        return set(_bound_by(self.code))

    @cached_property
    def alters(self) -> set[str]:
        """The names whose values it changes in place. A function does so when it is called."""
        nodes = list(ast.walk(self.code))
        declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        return declared | ({_root(each) for node in nodes for each in _altered_by(node)} & self.reads)

    @cached_property
    def may_alter(self) -> set[str]:
        """The names that it hands to a call whose result is not used, as in `fill(table)`."""
        calls = [node.value for node in _in_scope(self.code) if isinstance(node, ast.Expr)]
        return self.reads & {
            _root(each)
            for call in calls
            if isinstance(call, ast.Call) and called(call) not in ONLY_SHOWS
            for each in [*call.args, *([call.func] if isinstance(call.func, ast.Attribute) else [])]
        }


def statements_of(cells: list[str], checkers: Collection[str]) -> list[Statement]:
    """All that the notebook does, in order. A block that holds exercises counts as the statements in it."""
    found = []
    for index, cell in enumerate(cells):
        body = statements(cell)
        found += [Statement(index, code, code is body[-1]) for code in _opened(body, checkers)]
    return found


def _opened(body: Iterable[ast.AST], checkers: Collection[str]) -> Iterator[ast.stmt]:
    for code in body:
        is_block = isinstance(code, ast.If | ast.With | ast.Try)
        if isinstance(code, ast.ExceptHandler) or (is_block and _holds_exercises(code, checkers)):
            for part in ast.iter_child_nodes(code):
                if isinstance(part, ast.expr | ast.withitem):  # the condition stays, with all that it reads
                    value = part.context_expr if isinstance(part, ast.withitem) else part
                    yield ast.copy_location(ast.Expr(ast.Tuple([value], ast.Load())), code)
                else:
                    yield from _opened([part], checkers)
        elif isinstance(code, ast.stmt):
            yield code


def _holds_exercises(block: ast.AST, checkers: Collection[str]) -> bool:
    nodes = ast.walk(block)
    return any(isinstance(node, DEFINITIONS) or called(node) in ("passed", *checkers) for node in nodes)


def rested_on(
    starts: Iterable[Statement], notebook: list[Statement], fixed: Collection[str]
) -> set[Statement]:
    """The statements that give these the values that they read, and so on. `fixed` names are left aside."""
    found: set[Statement] = set()
    waiting = list(starts)
    while waiting:
        reader = waiting.pop()
        for name in reader.reads.difference(fixed):
            new = set(_giving(name, reader, notebook)) - found
            found |= new
            waiting += new
    return found


def _giving(name: str, reader: Statement, notebook: list[Statement]) -> Iterator[Statement]:
    def changes(each: Statement) -> bool:
        return name in each.binds | each.alters or (name in each.may_alter and not each.is_last)

    place = notebook.index(reader)
    if any(isinstance(node, FUNCTIONS) for node in ast.walk(reader.code)):  # it may be called later
        yield from filter(changes, notebook[place + 1 :])
    for each in filter(changes, reversed(notebook[:place])):
        yield each
        if name in each.binds and isinstance(each.code, (ast.Assign, *DEFINITIONS)):
            return


def _in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """A node and its parts, without the insides of functions and classes."""
    yield node
    if not isinstance(node, (*DEFINITIONS, ast.Lambda)):
        for part in ast.iter_child_nodes(node):
            if not (isinstance(node, ast.comprehension) and part is node.target):
                yield from _in_scope(part)


def _bound_by(code: ast.AST) -> Iterator[str]:
    for node in _in_scope(code):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]


def _read_by(node: ast.AST, bound: set[str]) -> Iterator[str]:
    """The notebook's names that it reads before it has bound them itself."""
    parts = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Name):
        if isinstance(node.ctx, ast.Store):
            bound.add(node.id)
        elif node.id not in bound:
            yield node.id
    elif isinstance(node, FUNCTIONS):
        outside = [node.args, *getattr(node, "decorator_list", [])]
        yield from (name for part in outside for name in _read_by(part, bound))
        parts = [part for part in parts if part not in outside]
        local = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        local |= {name for part in parts for name in _bound_by(part)}
        declared = {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}
        bound = (bound | local) - declared
    elif isinstance(node, COMPREHENSIONS):
        bound, parts = set(bound), [*node.generators, *parts]
    elif isinstance(node, ast.For | ast.comprehension):
        parts.insert(0, node.iter)
    elif isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr) and node.value:
        parts.insert(0, node.value)
    elif isinstance(node, ast.AugAssign) and _root(node.target) not in bound:
        yield _root(node.target)
    for part in dict.fromkeys(parts):
        yield from _read_by(part, bound)


def _altered_by(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store() | ast.Del()):
            return [node]
        case ast.Call(ast.Attribute(value, method)) if CHANGES_ITS_OBJECT.fullmatch(method):
            return [value]
        case ast.Call(args=[first, *_]) if CHANGES_ITS_ARGUMENT.fullmatch(called(node)):
            return [first]
    return []


def _root(code: ast.AST) -> str:
    """The `table` of `table[0].cells`, or nothing."""
    while isinstance(code, ast.Subscript | ast.Attribute | ast.Starred):
        code = code.value
    return code.id if isinstance(code, ast.Name) else ""
