"""A position as text, and reading one that somebody wrote or saved."""

from collections.abc import Callable
from typing import Any

from playground.core.checks import fields, whole_number
from playground.core.errors import quoted
from playground.core.words import counted
from playground.games.carjam.crowd import EMPTY, J, JamState
from playground.games.carjam.rules import LETTERS, NAMES, CarJamRules

MAX_QUEUE = 1000
QUEUES = ("reserve", "cars", "waiting")


def text(state: dict[str, Any], rules: CarJamRules) -> str:
    lines = ["   " + " ".join(str(col % 10) for col in range(rules.cols))]
    lines += [f"{r:>2} {' '.join(row)}" for r, row in enumerate(state["board"])]
    lines.append("waiting  " + " ".join(state["waiting"].ljust(rules.slots, "_")))
    seats = f"  ({state['aboard']} of {rules.car_capacity} aboard the first)" if state["cars"] else "none"
    lines += [f"cars     {state['cars']}{seats}", f"reserve  {state['reserve'] or 'none'}"]
    return "\n".join([*lines, state["outcome"]] if state["outcome"] else lines)


def read(engine: Callable[..., J], state: dict[str, Any], rules: CarJamRules) -> J:
    board, queues = _board_and_queues(state)
    present = colors_in(state)
    rules = rules.replace(
        rows=len(board),
        cols=len(board[0]),
        slots=state.get("slots", rules.slots),
        colors=[*rules.colors, *(name for name in present if name not in rules.colors)],
    )
    aboard = whole_number(
        state.get("aboard", 0), "'aboard'", high=rules.car_capacity - 1 if queues["cars"] else 0
    )
    columns = ["".join(column) for column in zip(*board, strict=True)]
    jam = engine(rules, columns, queues["reserve"], queues["cars"], aboard, queues["waiting"])
    _check_playable(jam)
    return jam


def colors_in(state: dict[str, Any]) -> list[str]:
    board, queues = _board_and_queues(state)
    letters = "".join([*board, *queues.values()])
    return [name for name, letter in LETTERS.items() if letter in letters]


def _board_and_queues(state: dict[str, Any]) -> tuple[list[str], dict[str, str]]:
    fields(state, "The position", ("board", "cars"), ("reserve", "aboard", "waiting", "slots", "outcome"))
    board = state["board"]
    if not isinstance(board, list | tuple) or not 3 <= len(board) <= 12:
        raise ValueError(
            f"'board' must list 3 to 12 rows, such as ['RB.', 'GR.', 'BRG'], not {quoted(board)}."
        )
    rows = [_letters(row, f"Row {r} of 'board'", EMPTY) for r, row in enumerate(board)]
    for r, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"Row {r} of 'board' has {counted(len(row), 'cell')}, but row 0 has {len(rows[0])}."
            )
    return rows, {name: _letters(state.get(name, ""), repr(name)) for name in QUEUES}


def _letters(text: object, name: str, also: str = "") -> str:
    if not isinstance(text, str) or len(text) > MAX_QUEUE:
        raise ValueError(
            f"{name} must be text of up to {MAX_QUEUE} letters, such as 'RGB', not {quoted(text)}."
        )
    for letter in text.upper():
        if letter not in NAMES and letter not in also:
            known = ", ".join(f"{letter} {name}" for letter, name in NAMES.items())
            raise ValueError(f"{name} holds {letter!r}, which is no colour. The colours are: {known}.")
    return text.upper()


def _check_playable(jam: JamState) -> None:
    everybody = jam.everybody()
    for letter, name in NAMES.items():
        aboard = jam.aboard if jam.cars.startswith(letter) else 0
        seats = jam.cars.count(letter) * jam.rules.car_capacity - aboard
        if (count := everybody.count(letter)) > seats:
            lack = f"{counted(count, f'{name} character')} but {counted(seats, f'free {name} seat')}"
            raise ValueError(f"The position has {lack}. It needs more {name} cars ({letter}).")
    if jam.reserve and not "".join(jam.columns).strip(EMPTY):
        raise ValueError("The board is empty, so the reserve could never enter. Put somebody on it.")
