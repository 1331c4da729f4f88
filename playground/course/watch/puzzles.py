"""A student's depth-first search and beam."""

from collections.abc import Callable, Iterator
from typing import Any

from playground.core.bots import Step, name_of
from playground.core.words import counted
from playground.course.limited import run_to_watch
from playground.course.visits import Visit, by_depth, in_play, noting_visits
from playground.course.watch.stepper import stepper
from playground.games.carjam import scene
from playground.games.carjam.engine import Jam
from playground.games.carjam.game import CarJam
from playground.games.eel import bots as eel_bots
from playground.games.eel.beam import Node
from playground.games.eel.game import Eel
from playground.games.eel.promise import LINE

ROWS = 8


def depth_first(search: Callable[[Any], Any], start: Jam) -> Any:
    """Each tap that `search(start)` tries."""
    visits: list[Visit] = []
    plan = run_to_watch(search, noting_visits(start, visits))
    return stepper(CarJam, f"Your {name_of(search)}", _tell_taps(start, visits, plan))


def _tell_taps(start: Jam, visits: list[Visit], plan: Any) -> Iterator[Step]:
    yield Step(
        f"It starts here, with a choice of {counted(len(start.legal_moves()), 'tap')}.",
        picture=scene.picture(start, *start.legal_moves()),
    )
    depth = 0
    for visit in visits:
        assert visit.parent
        before, tap = visit.parent.position, visit.moves[-1]
        back = depth - len(visit.moves) + 1
        text = f"It takes back {counted(back, 'tap')}, and tries" if back > 0 else "It tries"
        ending = {"lost": " That fills the last spot: a dead end.", "won": " That wins."}
        depth = len(visit.moves)
        rows = [[number, str(move)] for number, move in enumerate(visit.moves, 1)]
        yield Step(
            f"{text} {scene.who(before, tap)}.{ending.get(visit.position.outcome, '')}",
            {"head": ["Depth", "Its plan"], "rows": rows, "lit": depth - 1},
            scene.picture(before, tap),
        )
    yield Step(_ending(visits, plan), picture=scene.picture(start, *(plan or [])[:1]))


def beam(search: Callable[..., Any], start: Any, trouble: Callable[[Any], float], width: int) -> Any:
    """What `search(start, trouble, width)` keeps and drops at each depth, in Car Chaos Jam or Eel."""
    visits: list[Visit] = []
    plan = run_to_watch(search, noting_visits(start, visits), trouble, width)
    game = CarJam if isinstance(start, Jam) else Eel
    return stepper(game, f"Your {name_of(search)}, {width} wide", _tell_levels(visits, trouble, plan))


def _tell_levels(visits: list[Visit], trouble: Callable[[Any], float], plan: Any) -> Iterator[Step]:
    step = Step("")
    for depth, level in enumerate(by_depth(visits), 1):
        ranked = sorted(in_play(level), key=lambda visit: trouble(visit.position))
        won = [visit for visit in ranked if visit.position.outcome == "won"]
        kept = won or [visit for visit in ranked if visit.continued]
        dropped = [visit for visit in ranked if visit not in kept]
        text = f"Depth {depth}: it tries {counted(len(level), 'move')}"
        if not ranked:
            yield Step(f"{text} from here, and finds only losses.", picture=step.picture)
            continue
        if won:
            text += ", and finds a win."
        else:
            text += f", which give {counted(len(ranked), 'position')} still in play. "
            text += f"It keeps {len(kept)} and drops {len(dropped)}."
        tell_level = _jam_level if isinstance(ranked[0].position, Jam) else _eel_level
        step = tell_level(text, kept, dropped, trouble)
        yield step
    yield Step(_ending(visits, plan), picture=step.picture)


def _jam_level(text: str, kept: list[Visit], dropped: list[Visit], trouble: Callable[[Any], float]) -> Step:
    rows = [
        [str(visit.moves[-1]), f"{trouble(visit.position):g}", "kept" if visit in kept else "dropped"]
        for visit in [*kept, *dropped][: len(kept) + ROWS]
    ]
    table = {"head": ["Last tap", "Trouble", ""], "rows": rows, "lit": 0}
    return Step(f"{text} This is its best.", table, scene.picture([*kept, *dropped][0].position))


def _eel_level(text: str, kept: list[Visit], dropped: list[Visit], trouble: Callable[[Any], float]) -> Step:
    rules = [*kept, *dropped][0].position.rules

    def thumbnail(visit: Visit) -> dict[str, Any]:
        assert visit.parent
        puzzle, before = visit.position, visit.parent.position
        # The board as it slid, since a line that is made is cleared at once.
        slid = {shift: board for shift, (board, _) in before.slides().items()}
        shifts = visit.moves[-1:] if visit.moves[-1] in slid else ()
        drawn = eel_bots.thumbnail(Node(LINE, slid.get(visit.moves[-1], puzzle.board), 0, shifts))
        return drawn if puzzle.lines > before.lines else drawn | {"value": f"{trouble(puzzle):.0f}"}

    groups = [
        {"name": name, "count": len(some), "boards": [*map(thumbnail, some[: eel_bots.SHOWN])]}
        for name, some in {"Kept": kept, "Dropped": dropped}.items()
        if some
    ]
    return Step(text, picture={"kind": "boards", "size": rules.size, "groups": groups})


def _ending(visits: list[Visit], plan: Any) -> str:
    looked = f"After looking at {counted(len(visits), 'position')}, it returns"
    return f"{looked} None." if plan is None else f"{looked} a plan of {counted(len(plan), 'move')}."
