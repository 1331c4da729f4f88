"""A run's measures: the game's own, and those that any table has."""

from collections.abc import Iterator
from typing import Any

from playground.core.ending import result_of
from playground.core.errors import quoted
from playground.core.faults import FAULTS
from playground.core.measures import Wins
from playground.lab.plan import Plan
from playground.lab.statistics import Repeats, Sample

NO_MEASURE = ("seed", "winner")


def measured(plan: Plan, table: Any, repeats: Repeats) -> dict[str, Sample]:
    """Each measure, with a value for every game that it applies to."""
    found = {}
    for name, (values, seats) in columns_measured(plan, table).items():
        held = 1 if seats is None else float(seats.mean())
        found[name] = Sample(values, held, repeats, plan.games_a_seed)
    return found


def columns_measured(plan: Plan, table: Any) -> dict[str, tuple[Any, Any]]:
    """Each measure's Series, and beside it the seats held, if it is of somebody's wins, or else None."""
    found = {}
    for name, given in () if table.empty else _all(plan, table):
        values, seats = (
            (given.won[given.seats > 0], given.seats[given.seats > 0])
            if isinstance(given, Wins)
            else (given, None)
        )
        values = values.dropna().infer_objects()
        if len(values) and values.dtype.kind in "biuf":
            found[name] = values, seats
    return found


def measure_names(plan: Plan) -> list[str]:
    """The measures that a plan's games can have, found without playing one."""
    names, columns = list(plan.measures), _result_columns(plan)
    if not names:
        names += [_name_of(column) for column in columns if column not in NO_MEASURE]
    if "winner" in columns:
        names += [f"seat {seat} wins" for seat in range(plan.seats)]
    if len(set(plan.names)) > 1 and ("winner" in columns or "won" in columns):
        names += [f"{name} wins" for name in plan.names]
    return list(dict.fromkeys([*names, "moves"]))


def _result_columns(plan: Plan) -> list[str]:
    if plan.measures and plan.seats == 1:  # a puzzle's deal can take a second
        return []
    position = plan.setup.first_position(plan.engine, 0)
    try:
        result = result_of(position)
    except FAULTS:  # a game's own may make sense only at the end, so there one game must be played
        result = result_of(plan.play(0)[0])
    return [name for name, value in result.items() if not isinstance(value, str)]


def _name_of(column: str) -> str:
    return "win rate" if column == "won" else column.replace("_", " ")


def _all(plan: Plan, table: Any) -> Iterator[tuple[str, Any]]:
    for name, measure in plan.measures.items():
        if not (isinstance(values := measure(table), Wins) or hasattr(values, "dropna")):
            raise ValueError(
                f"The measure {quoted(name)} must give a column with a value for each game, as "
                f"`lambda games: games.moves > 30` does, not {quoted(values)}."
            )
        yield name, values
    columns = list(table.columns)[len(plan.labels) :]  # the labels come first, and are no results
    if not plan.measures:
        yield from ((_name_of(column), table[column]) for column in columns if column not in NO_MEASURE)
    if "winner" in columns:
        for seat in range(plan.seats):
            yield f"seat {seat} wins", table.winner == seat
    if "moves" not in plan.measures:
        yield "moves", table.moves
    if len(names := dict.fromkeys(plan.names)) > 1 and ("winner" in columns or "won" in columns):
        for name in names:
            seats = sum((table[f"bot_{seat}"] == name).astype(int) for seat in range(plan.seats))
            # With no winner, all the seats win or lose together.
            wins = Wins(table.winner_bot == name, seats) if "winner" in columns else table.won[seats > 0]
            yield f"{name} wins", wins
