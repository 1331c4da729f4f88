"""A search's code, and the lines of it that act in each step."""

import inspect
import textwrap

from playground.core.words import counted
from playground.pathfinding.explain.steps import changes, is_last, number
from playground.pathfinding.find_path import Found
from playground.pathfinding.settings import SearchSettings

START, LOOP, TAKE, ARRIVE, LOOK, OPEN, BETTER, GIVE_UP = range(8)

CHOICES = {
    "astar": "with the lowest g + {h}",
    "dijkstra": "with the lowest g",
    "greedy": "with the lowest {h}",
    "bfs": "that was found first",
    "dfs": "that was found last",
    "jps": "with the lowest g + {h}",
}

FROM_BOTH_ENDS = [
    "open the start, and the goal",
    "while both ends have open cells:",
    "    take the one with the lowest g",
    "    close it; for each neighbour:",
    "        if new or cheaper: open it",
    "        if the ends meet there: note the path",
    "    if none can be cheaper: return it",
    "return “no way”",
]


def listing(settings: SearchSettings) -> tuple[list[str], int]:
    """The lines, and the number of the first. For somebody's own search, that is its source."""
    if callable(settings.algorithm):
        try:
            lines, first = inspect.getsourcelines(settings.algorithm)
        except (OSError, TypeError):
            return [], 0
        return textwrap.dedent("".join(lines)).splitlines(), first
    if settings.algorithm == "bidirectional":
        return FROM_BOTH_ENDS, 0
    again = {"bfs": "otherwise: leave it", "dfs": "if open: adopt it, as found now"}.get(
        settings.algorithm, f"if {'' if settings.reopens else 'open, and '}cheaper this way: adopt it"
    )
    return [
        "open the start",
        "while any cell is open:",
        f"    take the one {CHOICES[settings.algorithm].format(h=settings.h_name)}",
        "    if it is the goal: return the path",
        f"    close it; for each {'jump’s end' if settings.algorithm == 'jps' else 'neighbour'}:",
        "        if new: open it",
        f"        {again}",
        "return “no way”",
    ], 0


def lit(found: Found, step: int) -> dict[int, str]:
    """What each line of the pseudocode did in this step, by its number."""
    trace = found.trace
    cell = str(trace.taken(step).node)
    if callable(found.settings.algorithm):
        return {trace.lines[step]: cell}
    lines = {TAKE: cell} | ({START: ""} if step == 0 else {})
    last = is_last(trace, step)
    if found.settings.algorithm == "bidirectional":
        return lines | _lit_from_both_ends(found, step)
    if last and found.path:
        return lines | {ARRIVE: f"cost {number(found.cost)}"}
    new, again = changes(trace, step)
    lines |= {line: counted(len(cells), "cell") for line, cells in [(OPEN, new), (BETTER, again)] if cells}
    if not new and not again:
        lines[LOOK] = "none new"
    return lines | ({GIVE_UP: ""} if last else {})


def _lit_from_both_ends(found: Found, step: int) -> dict[int, str]:
    look, opens, meet, stop = range(3, 7)
    trace = found.trace
    count = len(trace.found_in(step))
    lines = {opens: counted(count, "cell")} if count else {look: "none new"}
    if step in trace.meetings:
        lines[meet] = number(trace.meetings[step][1])
    if is_last(trace, step):
        lines |= {stop: f"cost {number(found.cost)}"} if found.path else {GIVE_UP: ""}
    return lines
