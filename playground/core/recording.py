"""From a history to its record, and back by replaying it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from playground.core import checks
from playground.core.entries import MOVE_MARK, Deal, Set, looks_like_entry, parse_entry
from playground.core.errors import UPGRADE, quoted
from playground.core.faults import explained
from playground.core.frames import frame_after
from playground.core.history import History
from playground.core.lines import Branch, Lines, Node
from playground.core.position import Position
from playground.core.record import Record, ReplayTooSlow, in_line
from playground.core.rules import FrozenRules, Rules
from playground.core.task import Task, task_text
from playground.core.time_limit import TimeLimit, thread_time
from playground.core.timeline import Frame

EDITED = " Its rules, seed, positions, entries or cursor have been edited."


class _Diverged(ValueError):
    """Every entry was played, but led somewhere else."""


def recorded(history: History, game: str, seats: list[str]) -> Record:
    first, trunk = history.frames[0], len(history.frames) - 1
    start = first.recorded_position | ({"chance": {"moves": first.moves}} if first.moves else {})
    lines = history.lines
    present = Branch(None, lines.path[0], lines.path[trunk]).recorded
    branches = lines.branches(trunk) if lines.entries > trunk else []
    rules = vars(first.position.rules)
    return Record(
        game=game,
        engine=first.position.version,
        rules=first.position.rules.as_json(),
        seed=first.seed,
        seats=seats,
        dealt=first.dealt,
        positions={"0": start} | present["positions"],
        entries=present["entries"],
        cursor=history.cursor,
        digest=_digest(history, rules),
        ends=_digest_of_ends(history, rules),
        lines=[branch.recorded for branch in branches],
        line=lines.present,
        task={"text": task.text, "start": task.start} if (task := history.task) else None,
    )


def replayed(engine: type[Position], model: type[Rules], record: Record) -> History:
    """The history that a record holds. Whatever keeps it from being the same as was saved is a ValueError."""
    ours = all(kind.__module__.startswith("playground.") for kind in (engine, model))
    if record.engine > engine.version:
        versions = f"(engine {record.engine}; this one has {engine.version})"
        raise ValueError(
            f"This game was saved by a newer Playground {versions}. {UPGRADE}"
            if ours
            else f"This game was saved by a newer {engine.__name__} {versions}. Open it with that code."
        )
    try:
        return _replayed(engine, model, record)
    except ReplayTooSlow:
        raise
    except Exception as error:
        fault = explained(error)
        if ours:
            raise ValueError(fault + (EDITED if isinstance(error, _Diverged) else "")) from error
        raise ValueError(
            f"This game does not replay with {engine.__name__} as it is now. {fault} If the game's code has "
            "changed since this was saved, open it with the earlier code. If not, the saved game is damaged."
        ) from error


def _replayed(engine: type[Position], model: type[Rules], record: Record) -> History:
    limit = TimeLimit(record.seconds, thread_time)  # a busy machine does not count against it
    rules = checks.fields(record.rules, "The saved game's 'rules'", (), model.declared())
    start = _stored_state(record.positions, 0) | {"rules": rules}
    first = History.started(engine, model, start, None, record.seed).now
    history = History(replace(first, dealt=record.dealt, unplayed=record.dealt))
    lines = history.lines

    def replay(node: Node, entries: Sequence[str], positions: Mapping[str, Any]) -> list[Node]:
        """`node`, and one for each entry."""
        nodes = [node]
        for entry in entries:
            if limit.passed:
                record.allow_overtime(lines.entries + 1)
            nodes.append(lines.grow(nodes[-1], _replay_entry(nodes[-1], entry, model, positions)))
        return nodes

    trunk = replay(lines.path[0], record.entries, record.positions)
    history.frames, history.cursor = [node.frame for node in trunk], record.cursor
    if _digest(history, record.rules) != record.digest:
        raise _Diverged(
            f"Replaying to entry {record.cursor} does not reach the position that was saved "
            "(its digest differs)."
        )
    if record.task:
        history.task = Task(task_text(record.task["text"]), record.task["start"])

    branches: list[list[Node]] = []
    for number, line in enumerate(record.lines):
        source = trunk if line["from"] is None else branches[line["from"]]
        with in_line(number):
            after = checks.whole_number(line["after"], "'after'", source[0].depth, source[-1].depth)
            branches.append(replay(source[after - source[0].depth], line["entries"], line["positions"]))
    _set_ends(lines, [nodes[-1] for nodes in branches or [trunk]], record.line, trunk[-1])
    if record.ends is not None and _digest_of_ends(history, record.rules) != record.ends:
        raise _Diverged(
            "Replaying its undone entries and other lines does not reach the positions that were saved "
            "(the digest in 'ends' differs)."
        )
    return history


def _replay_entry(node: Node, entry: str, model: type[Rules], positions: Mapping[str, Any]) -> Frame:
    number = node.depth + 1
    try:
        if not (
            frame := frame_after(node.frame, _unmarked(entry, model), partial(_stored, positions, number))
        ):
            raise ValueError("It changes nothing.")
        if node.child(frame):
            raise ValueError("Another line has it there already.")
    except Exception as error:
        fault = explained(error)
        raise ValueError(f"Entry {number}, {quoted(entry)}, cannot be replayed. {fault}") from error
    return frame


def _set_ends(lines: Lines, ends: list[Node], present: int, trunk: Node) -> None:
    if len(set(ends)) < len(ends) or any(end.children for end in ends):
        raise ValueError("In 'lines', one line is the same as another, or only its beginning.")
    lines.set_ends(ends)
    lines.follow(present)
    if trunk not in lines.path:
        raise ValueError(f"'line' is {present}, but that line does not begin with the game's 'entries'.")


def _digest(history: History, rules: Collection[str]) -> str:
    return f"{history.now.digest(rules):016x}"


def _digest_of_ends(history: History, rules: Collection[str]) -> str:
    """The sum of the digests at the ends of all lines, but for one at the cursor."""
    now = history.now
    frames = [end.frame for end in history.lines.ends if end.frame is not now]
    every_rule = len(rules) == len(vars(now.position.rules))
    digests = (frame.recorded_digest if every_rule else frame.digest(rules) for frame in frames)
    return f"{sum(digests) % 2**64:016x}"


def _unmarked(entry: str, model: type[Rules]) -> Set | Deal | str:
    move = entry.removeprefix(MOVE_MARK)
    return move if move != entry and looks_like_entry(move) else parse_entry(entry, model)


def _stored_state(positions: Mapping[str, Any], number: int) -> dict[str, Any]:
    if not isinstance(state := positions.get(str(number)), dict):
        raise ValueError(f"The saved game's 'positions' has no position under '{number}'.")
    return state


def _stored(
    positions: Mapping[str, Any], number: int, engine: type[Position], rules: FrozenRules, seed: int
) -> Position:
    return engine.from_state(_stored_state(positions, number), rules)
